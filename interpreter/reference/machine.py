"""The reference interpreter as a `Machine`."""

from __future__ import annotations

from array import array
from collections.abc import Callable, Iterable
from functools import cached_property
from itertools import chain

from ...dsl.core import Program
from ..machine.chance import Chance, game_key
from ..machine.events import NOTHING, Watching
from ..machine.interface import Engine, Machine
from ..machine.observation import Observer
from ..machine.picks import Described, described
from ..machine.position import Choice, Position
from ..machine.result import Result, result
from ..machine.secrets import seen
from .legality import read_move
from .referee import Referee, addressed


class ReferenceEngine(Engine):
    def __init__(self, program: Program) -> None:
        self.program = program
        self.referee = Referee(program)

    def start(
        self, seed: int, game: int = 0, watching: Watching = NOTHING, chance: Chance | None = None
    ) -> ReferenceMachine:
        """`chance` takes the place of the seed's own, as when a record is followed."""
        position = Position(self.program, chance or Chance(game_key(seed, game)))
        machine = ReferenceMachine(self, position, seed, game, watching)
        machine.run(self.referee.begin)
        return machine

    def resume(
        self, position: Position, seed: int, game: int = 0, watching: Watching = NOTHING
    ) -> ReferenceMachine:
        machine = ReferenceMachine(self, position.copy(), seed, game, watching)
        machine.run(self.referee.relist)
        return machine

    @cached_property
    def observer(self) -> Observer:
        return Observer(self.program)


class ReferenceMachine(Machine):
    engine: ReferenceEngine

    def __init__(
        self, engine: ReferenceEngine, position: Position, seed: int, game: int, watching: Watching
    ) -> None:
        self.engine, self.seed, self.game, self.watching = engine, seed, game, watching
        self.events = ()
        self._position, position.watching = position, watching

    @property
    def to_move(self) -> int:
        return self._position.me

    @property
    def total_moves(self) -> int:
        return self._position.total_moves

    @property
    def move_count(self) -> int:
        return len(self._position.choices)

    @property
    def result(self) -> Result | None:
        end = self._position
        return (
            result(end.program, end.outcome, end.winners, end.reason, *end.scores)
            if end.over
            else None
        )

    @property
    def position(self) -> Position:
        return self._position

    def described_moves(self) -> tuple[Described, ...]:
        in_sight = seen(self._position, self.to_move)
        return tuple(described(self._position, choice, in_sight) for choice in self.moves)

    def read(self, text: str, *, sees_all: bool = False) -> Choice:
        with addressed(self.seed, self.game):
            return read_move(self._position, text, sees_all=sees_all)

    def play(self, move: int | Choice) -> None:
        choice = self.moves[move] if isinstance(move, int) else move
        self.run(lambda position: self.engine.referee.play(position, choice))

    def play_all(self, indices: Iterable[int]) -> None:
        def play_each(position: Position) -> None:
            for index in indices:
                self.engine.referee.play(position, position.choices[index])

        self.run(play_each)

    def run(self, step: Callable[[Position], None]) -> None:
        """Lets the referee change the position, and keeps the events that come of it."""
        self.events = self._position.events = []
        with addressed(self.seed, self.game):
            step(self._position)

    def copy(self) -> ReferenceMachine:
        position = self._position.copy()
        return ReferenceMachine(self.engine, position, self.seed, self.game, self.watching)

    def observation(self, seat: int) -> array[int]:
        parts = self.engine.observer.parts(self._position, seat)
        return array("i", chain.from_iterable(numbers for _, numbers in parts))
