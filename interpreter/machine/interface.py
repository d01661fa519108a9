"""What both engines offer: an `Engine` for a program, and a `Machine` for each game of it."""

from __future__ import annotations

from abc import ABC, abstractmethod
from array import array
from collections.abc import Hashable, Iterable, Sequence

from ...dsl.core import Program
from .chance import Stream
from .events import NOTHING, Event, Watching
from .key import key
from .picks import Described
from .position import Choice, Position
from .result import Result
from .secrets import guess
from .view import View, view


class Engine(ABC):
    """It holds no game, so threads may share it."""

    program: Program

    @abstractmethod
    def start(self, seed: int, game: int = 0, watching: Watching = NOTHING) -> Machine:
        """Game number `game` of this seed, after its setup. Raises GameFault."""

    @abstractmethod
    def resume(
        self, position: Position, seed: int, game: int = 0, watching: Watching = NOTHING
    ) -> Machine:
        """Goes on from a copy of a position of either engine, and lists its moves afresh.

        The position brings its own chance: the seed is only for the report of a fault.
        """


class Machine(ABC):
    """One game, which changes as it is played. After a GameFault it cannot be played on."""

    engine: Engine
    seed: int
    game: int
    watching: Watching
    # Those that came of the last `start`, `play` or `play_all`, of the kinds being watched.
    events: Sequence[Event]

    @property
    @abstractmethod
    def to_move(self) -> int: ...

    @property
    @abstractmethod
    def total_moves(self) -> int: ...

    @property
    @abstractmethod
    def move_count(self) -> int:
        """0 only once the game is over."""

    @property
    @abstractmethod
    def result(self) -> Result | None: ...

    @property
    @abstractmethod
    def position(self) -> Position:
        """The whole state, to read and not to change. Copy it to keep it past the next move."""

    @property
    def moves(self) -> Sequence[Choice]:
        """The legal moves. Their order follows the tiles' digits, so it can give secrets away."""
        return self.position.choices

    @abstractmethod
    def described_moves(self) -> tuple[Described, ...]:
        """`moves`, as far as the mover can see what they pick."""

    @abstractmethod
    def read(self, text: str, *, sees_all: bool = False) -> Choice:
        """The move that was typed. Raises IllegalMove, which names the rule that refuses it."""

    @abstractmethod
    def play(self, move: int | Choice) -> None:
        """A legal move, or its index in `moves`. Raises GameFault."""

    @abstractmethod
    def play_all(self, indices: Iterable[int]) -> None: ...

    @abstractmethod
    def copy(self) -> Machine: ...

    @abstractmethod
    def observation(self, seat: int) -> array[int]:
        """The seat's view as 32-bit numbers, laid out as observation.py says."""

    def view(self, seat: int | None) -> View:
        return view(self.position, seat)

    def key(self) -> Hashable:
        """Equal for positions of one program that play alike, on either engine: see key.py."""
        return key(self.position)

    def guess(self, seat: int, stream: Stream) -> Machine:
        """A game that this seat cannot tell from the true one, with other luck to come."""
        return self.engine.resume(guess(self.position, seat, stream), self.seed, self.game)

    def perft(self, depth: int) -> int:
        """How many sequences of exactly so many moves there are from here."""
        if depth < 2:
            return self.move_count if depth else 1
        total = 0
        for index in range(self.move_count):
            after = self.copy()
            after.play(index)
            total += after.perft(depth - 1)
        return total
