"""A table of triangles with no edge, and digits in the corners.

Cell (x, y) is the xth triangle of row y. It points up when x + y is even, as the centre does.
"""

from __future__ import annotations

from collections.abc import Sequence

from ...bitsets import collect
from .. import BoardPlan
from .board import Board, Place, Port


def corner_points(x: int, y: int) -> tuple[Place, Place, Place]:
    """Clockwise, from the top or the top left. A point's x is in half sides."""
    if (x + y) % 2 == 0:
        return (x, y + 1), (x + 1, y), (x - 1, y)
    return (x - 1, y + 1), (x + 1, y + 1), (x, y)


def _neighbours(x: int, y: int) -> tuple[Place, Place, Place]:
    return (x - 1, y), (x + 1, y), (x, y + 1 if (x + y) % 2 else y - 1)


class Triangles(Board):
    def __init__(self, plan: BoardPlan, capacity: int) -> None:
        super().__init__(plan, capacity)
        self.points: dict[Place, int] = {}
        self.corners: list[tuple[int, ...]] = []
        self.around: dict[int, tuple[Port, ...]] = {}
        self._add_triangle((0, 0))

    def meets(self, cell: int, port: int) -> Sequence[Port]:
        return [other for other in self.around[self.corners[cell][port]] if other[0] != cell]

    def beside(self, cell: int) -> int:
        return collect(self.cell_at(*place) for place in _neighbours(*self.places[cell]))

    def uncover(self, cell: int) -> None:
        for place in _neighbours(*self.places[cell]):
            if place not in self.numbers:
                self._add_triangle(place)

    def _add_triangle(self, place: Place) -> None:
        cell = self._add(place)
        corners = [self.points.setdefault(p, len(self.points)) for p in corner_points(*place)]
        self.corners.append(tuple(corners))
        for port, corner in enumerate(corners):
            self.around[corner] = (*self.around.get(corner, ()), (cell, port))
