"""The library's front: load a variant, and step through a game of it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cached_property
from typing import Literal

from attrs import field, frozen

from ..dsl.analysis import merged_rules
from ..dsl.bitsets import members
from ..dsl.core import Options, OptionValue, Program
from ..dsl.diagnostics import VariantError, error
from ..dsl.files.reading import legible
from ..dsl.lowering import lower
from ..dsl.modules.finder import Location
from ..dsl.modules.merge import Merged
from ..dsl.releases import fallback
from .machine.notation import Notation
from .machine.position import Choice, Outcome, Position
from .machine.view import View, view
from .reference.evaluation import FaultAt
from .reference.legality import read_move
from .reference.referee import GameFault, Referee
from .views.diagram import diagram

Verdict = Literal["win", "draw", "loss"]
_OUTCOMES: dict[Outcome, Verdict] = {Outcome.WIN: "win", Outcome.DRAW: "draw", Outcome.LOSS: "loss"}


def load(
    variant: Location,
    *,
    options: Options | None = None,
    players: int | None = None,
    house_rules: Sequence[Location] = (),
) -> Variant:
    """A built-in name or the path of a file. Raises VariantError if anything is wrong with it."""
    merged = merged_rules(variant, options=options, players=players, house_rules=house_rules)
    if merged.is_base:
        message = f"{merged.stack.name} is a base for other variants, not a game"
        hint = "`explain --source` shows it, and `new NAME --from` starts a game on it"
        raise error("base", message, None, hint)
    return Variant(merged, lower(merged, options, players), (dict(options or {}), players))


def on_one_release(wanted: Sequence[tuple[Variant, Options, int | None]]) -> list[Variant]:
    """Each variant with these options and players, all read against the same built-in files."""
    sides = [fallback.Side(merged_of(each), options, players) for each, options, players in wanted]
    lowered = zip(fallback.on_one_release(sides), sides, strict=True)
    return [Variant(*rules, (side.options, side.players)) for rules, side in lowered]


class Variant:
    """A game's rules, with its options and number of players fixed. Made by `load`."""

    def __init__(
        self, merged: Merged, program: Program, given: tuple[Options, int | None] = ({}, None)
    ) -> None:
        self._merged = merged
        self._program = program
        self._given = given

    @property
    def name(self) -> str:
        return self._program.name

    @property
    def title(self) -> str:
        return self._program.title

    @property
    def players(self) -> tuple[str, ...]:
        """The name of each seat."""
        return self._program.seats.names

    @property
    def options(self) -> dict[str, OptionValue]:
        return {name: option.value for name, option in self._program.options.items()}

    def start(self, seed: int = 0) -> State:
        """The position after the setup. The seed fixes every shuffle of the game."""
        with addressed(seed):
            return State(self, self._referee.start(seed), seed)

    @cached_property
    def _referee(self) -> Referee:
        return Referee(self._program)

    def __reduce__(self) -> tuple[object, ...]:
        """Without the referee, whose closures cannot go to another process."""
        return Variant, (self._merged, self._program, self._given)

    def __repr__(self) -> str:
        return f"<Variant {self.name} for {len(self.players)}>"


@frozen
class Move:
    """A legal move. `text` is what `State.play` reads, and `name` the kind of move."""

    text: str
    name: str
    _choice: Choice = field(eq=False, repr=False)

    def __str__(self) -> str:
        return self.text


@frozen
class Result:
    """`winners` are seats, from 0. `reason` names what ended the last round."""

    outcome: Verdict
    winners: tuple[int, ...]
    scores: tuple[int, ...]
    reason: str


class State:
    """One moment of a game. It never changes: `play` returns the next one."""

    def __init__(self, variant: Variant, position: Position, seed: int) -> None:
        self.variant = variant
        self._position = position
        self._seed = seed

    @property
    def to_move(self) -> int:
        """The seat whose turn it is, from 0."""
        return self._position.me

    @cached_property
    def moves(self) -> tuple[Move, ...]:
        """Empty only once the game is over."""
        position = self._position
        notation, moves = Notation(position, position.me), position.program.moves
        listed = [Move(notation.move(c), moves[c[0]].name, c) for c in position.choices]
        # The engine lists tiles in the order of their digits, which would give hidden ones away.
        if any(map(notation.picks_unseen, position.choices)):
            listed.sort(key=str)
        return tuple(listed)

    @property
    def result(self) -> Result | None:
        position = self._position
        if not position.over:
            return None
        winners = tuple(members(position.winners))
        reason = position.program.reasons[position.reason]
        return Result(_OUTCOMES[position.outcome], winners, tuple(position.scores), reason)

    def play(self, move: Move | str) -> State:
        """Raises IllegalMove, which says which rule refused the move."""
        with addressed(self._seed):
            if isinstance(move, Move) and any(move is own for own in self.moves):
                choice = move._choice
            else:
                choice = read_move(self._position, str(move))
            position = self._position.copy()
            self.variant._referee.play(position, choice)
        return State(self.variant, position, self._seed)

    def view(self, seat: int) -> View:
        """What the player in this seat knows."""
        if seat not in range(len(self.variant.players)):
            raise ValueError(f"seats run from 0 to {len(self.variant.players) - 1}, not {seat!r}")
        return view(self._position, seat)

    def __str__(self) -> str:
        """The whole position, secrets included."""
        return "\n".join(diagram(self._position, None))

    def _repr_svg_(self) -> str:
        """How a notebook draws the position."""
        from .views.pictures import picture

        return picture(self._position)


# What the rest of the package needs of these classes. As attributes, they would be public.


def program_of(variant: Variant) -> Program:
    return variant._program


def merged_of(variant: Variant) -> Merged:
    return variant._merged


def given_to(variant: Variant) -> tuple[Options, int | None]:
    """The options and the number of players that the user asked for."""
    return variant._given


def idle_options(variant: Variant) -> Iterator[str]:
    """Those that the user changed, and without which the rules would be just the same."""
    (options, players), program = variant._given, variant._program
    for given in options:
        name, others = legible(given).lower(), {k: v for k, v in options.items() if k != given}
        with suppress(VariantError):
            usual = lower(variant._merged, others, players)
            if usual.options[name] != program.options[name] and usual.plays_like(program):
                yield name


@contextmanager
def addressed(seed: int, game: int = 0) -> Iterator[None]:
    """Reports a fault with the seed that repeats it."""
    try:
        yield
    except FaultAt as stop:
        raise GameFault.at(stop.fault, stop.span, seed, game) from None
