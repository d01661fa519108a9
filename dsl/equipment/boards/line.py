"""A line of play: a tree that grows from the centre. A cell's place is its arm and depth."""

from __future__ import annotations

from collections.abc import Sequence

from ...bitsets import NONE, collect
from .. import BoardPlan
from .board import Board, Place, Port

INNER, OUTER = 0, 1


class Line(Board):
    """The first tile's inner digit faces arm a, and its outer digit arm b."""

    def __init__(self, plan: BoardPlan, capacity: int) -> None:
        super().__init__(plan, capacity)
        self.arms = 0
        self.parents: list[Port] = [(NONE, INNER)]
        self.links: dict[Port, tuple[Port, ...]] = {}
        self._add((0, 0))

    def meets(self, cell: int, port: int) -> Sequence[Port]:
        return self.links.get((cell, port), ())

    def beside(self, cell: int) -> int:
        return collect(other for port in (INNER, OUTER) for other, _ in self.meets(cell, port))

    def uncover(self, cell: int) -> None:
        if self.meets(cell, OUTER):
            return
        if cell == 0:
            self._open_arm((cell, INNER))
            self._open_arm((cell, OUTER))
        else:
            arm, depth = self.places[cell]
            self._attach((cell, OUTER), (arm, depth + 1))

    def branch(self, cell: int) -> None:
        self._open_arm((cell, OUTER))

    def _open_arm(self, parent: Port) -> None:
        self.arms += 1
        self._attach(parent, (self.arms, self.places[parent[0]][1] + 1))

    def _attach(self, parent: Port, place: Place) -> None:
        cell = self._add(place)
        self.parents.append(parent)
        self.links[cell, INNER] = (parent,)
        self.links[parent] = (*self.meets(*parent), (cell, INNER))
