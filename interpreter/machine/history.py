"""The moves that led to a position, from which a bot works out what its player has seen."""

from __future__ import annotations

from array import array
from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from .position import Choice, Position

if TYPE_CHECKING:
    from .interface import Machine

# The earlier links and the last move. Plain tuples are freed without recursion, however many.
_Link: TypeAlias = "tuple[_Link, int | Choice] | None"


class History(NamedTuple):
    """It never changes, so the states of one game share their earlier moves.

    A move is a choice, or an index into the moves of its position. `start` must not be played on.
    """

    start: Position | Machine
    last: _Link = None

    @classmethod
    def of(cls, start: Position | Machine, moves: Iterable[int | Choice]) -> History:
        last: _Link = None
        for move in moves:
            last = last, move
        return cls(start, last)

    def then(self, move: int | Choice) -> History:
        return History(self.start, (self.last, move))

    @property
    def first_position(self) -> Position:
        return self.start if isinstance(self.start, Position) else self.start.position

    def moves(self) -> list[int | Choice]:
        moves, link = [], self.last
        while link:
            link, move = link
            moves.append(move)
        return moves[::-1]

    def numbers(self) -> array[int]:
        """For each move its index, or else -1 less its kind, and then its picks."""
        numbers = array("i")
        for move in self.moves():
            numbers.extend([move] if isinstance(move, int) else [-1 - move[0], *move[1]])
        return numbers
