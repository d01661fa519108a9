"""A game that writes itself down as it is played."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from ..game import Result, State, Variant, addressed, program_of
from ..machine.chance import game_key
from ..machine.notation import Notation
from ..machine.position import Choice, Position
from .format import Record, Rules, Step
from .luck import RecordedChance


class Recording:
    """`begin` deals. `position` changes in place: copy it to keep it."""

    def __init__(self, variant: Variant, seed: int, game: int = 0) -> None:
        self.variant, self.seed, self.game = variant, seed, game
        self.referee = variant._referee
        self.chance = self._new_chance(game_key(seed, game))
        self.position = self.chance.position = Position(program_of(variant), self.chance)
        self.steps: list[Step] = []

    def begin(self) -> None:
        with addressed(self.seed, self.game):
            self.referee.begin(self.position)
        self._note("")

    def play(self, choice: Choice) -> None:
        # Written with every tile in sight, so that a blind pick says which tile it got.
        text = Notation(self.position, None).move(choice)
        with addressed(self.seed, self.game):
            self.referee.play(self.position, choice)
        self._note(text)

    @property
    def result(self) -> Result | None:
        return State(self.variant, self.position, self.seed).result

    def record(self, rules: Rules, bots: Sequence[str]) -> Record:
        """`bots` names who played each seat, or all of them."""
        seats = tuple(bots) * (rules.players if len(bots) == 1 else 1)
        return Record(rules, self.seed, self.game, seats, tuple(self.steps), self.result)

    def _new_chance(self, key: int) -> RecordedChance:
        return RecordedChance(key)

    def _note(self, move: str) -> None:
        self.steps.append(Step(move, tuple(self.chance.log)))
        self.chance.log.clear()


def record_line(
    variant: Variant,
    seed: int,
    game: int,
    indices: Iterable[int],
    bots: Sequence[str],
    rules: Rules | None = None,
) -> str:
    """Game number `game`, from 0, where each move is an index into `Position.choices`.

    For many games, work out `rules` once, with `Rules.of(variant, the record's folder)`.
    """
    recording = Recording(variant, seed, game)
    recording.begin()
    for index in indices:
        recording.play(recording.position.choices[index])
    return recording.record(rules or Rules.of(variant), bots).line()
