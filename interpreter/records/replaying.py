"""Playing a record again, a step at a time, and what each seat saw of each step."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from attrs import frozen

from ...dsl.core.types import Type
from ...dsl.diagnostics import VariantError, error
from ..machine.notation import Onlooker
from ..machine.position import Choice, Position
from ..machine.secrets import seen
from ..reference.legality import IllegalMove, read_move
from .format import Luck, Step
from .luck import Mismatch, ReplayedChance
from .recording import Recording


@frozen
class Moment:
    """One step, with copies of the position. The setup is number 0, and has no `choice`."""

    number: int
    choice: Choice | None
    luck: tuple[Luck, ...]
    before: Position
    # The table as the move left it, before chance could mix up what it showed.
    played: Position
    # The last position of each round that ended, if another followed it.
    finished_rounds: tuple[Position, ...]
    after: Position

    def move(self, seat: int | None) -> str:
        """As this seat saw it; NONE is someone with no seat, and None sees every tile."""
        assert self.choice
        return self.onlooker(seat).move(self.choice)

    def onlooker(self, seat: int | None) -> Onlooker:
        revealed = 0 if seat is None else seen(self.played, seat)
        return Onlooker(self.before, seat, revealed)


class _WatchedChance(ReplayedChance):
    """The referee goes straight on to the next deal, so only chance can look in between."""

    def __init__(self, key: int) -> None:
        super().__init__(key)
        self.untouched: Position | None = None
        self.finished_rounds: list[Position] = []

    def start_round(self, number: int) -> None:
        self._look()
        if number > 1:
            self.finished_rounds.append(self.position.copy())
            self.finished_rounds[-1].round = number - 1
        super().start_round(number)

    def shuffle(self, pile: list[int]) -> None:
        self._look()
        super().shuffle(pile)

    def scatter(self, tiles: list[int], free: int) -> list[int]:
        self._look()
        return super().scatter(tiles, free)

    def roll(self, kind: Type, choices: int) -> int:
        self._look()
        return super().roll(kind, choices)

    def _look(self) -> None:
        self.untouched = self.untouched or self.position.copy()


class Replay(Recording):
    """Follows written steps, and can then go on with new ones."""

    chance: _WatchedChance

    def follow(self, steps: Iterable[Step], *, discreet: bool = False) -> Iterator[Moment]:
        """From the setup on. Raises a VariantError at the first step that the rules refuse.

        If `discreet`, the error gives the number of the move and keeps its tiles secret.
        """
        for number, step in enumerate(steps):
            try:
                choice = read_move(self.position, step.move, sees_all=True) if step.move else None
                self.chance.follow(step.luck)
                moment = self.advance(choice)
            except (IllegalMove, Mismatch) as refusal:
                raise _no_longer_plays(number, step.move, refusal, discreet) from None
            yield moment

    def advance(self, choice: Choice | None) -> Moment:
        """Plays a move, or with None the setup."""
        before, chance = self.position.copy(), self.chance
        chance.untouched, chance.finished_rounds = None, []
        if choice is None:
            self.begin()
        else:
            self.play(choice)
        after, rounds = self.position.copy(), tuple(chance.finished_rounds)
        number, luck = len(self.steps) - 1, self.steps[-1].luck
        return Moment(number, choice, luck, before, chance.untouched or after, rounds, after)

    def _new_chance(self, key: int) -> _WatchedChance:
        return _WatchedChance(key)

    def _note(self, move: str) -> None:
        self.chance.finish()
        super()._note(move)


def _no_longer_plays(number: int, move: str, refusal: Exception, discreet: bool) -> VariantError:
    what = f"move {number}" if move else "the setup"
    if discreet:
        hint = "`tilewright replay` says why, when it may show every tile"
        return error("replay", f"{what} no longer plays", None, hint)
    what += f", `{move[:80]}`," if move else ""
    if isinstance(refusal, IllegalMove):
        return error("replay", f"{what} no longer plays: {refusal.reason}", refusal.span)
    return error("replay", f"{what} no longer plays: {refusal}")
