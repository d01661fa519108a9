"""A board of squares. Cell 0 is a1, and numbers run along the ranks."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Self

from ...bitsets import NONE, collect, members
from .. import BoardPlan
from ..directions import direction, offset
from .board import Board, Port

_CLOCKWISE = ((0, 1), (1, 0), (0, -1), (-1, 0))


class Grid(Board):
    has_edge = True

    def __init__(self, plan: BoardPlan, ports: int) -> None:
        super().__init__(plan, plan.files * plan.ranks)
        for rank in range(1, plan.ranks + 1):
            for file in range(1, plan.files + 1):
                self._add((file, rank))
        # Dominoes touch only above and below; other tiles on all four sides.
        self.sides = _CLOCKWISE[::2] if ports == 2 else _CLOCKWISE
        across = [[self.cell_at(x + dx, y + dy) for dx, dy in self.sides] for x, y in self.places]
        self._beside = [collect(cells) for cells in across]
        self._meets = [
            [
                [(cells[port], (port + ports // 2) % ports)] if cells[port] != NONE else []
                for port in range(ports)
            ]
            for cells in across
        ]
        self._rays: dict[tuple[int, int], list[int]] = {}
        self._fans: dict[tuple[int, int], list[list[int]]] = {}
        self._last_cells: dict[tuple[int, int], list[int]] = {}

    def meets(self, cell: int, port: int) -> Sequence[Port]:
        return self._meets[cell][port]

    def beside(self, cell: int) -> int:
        return self._beside[cell]

    def uncover(self, cell: int) -> None:
        pass

    def copy(self) -> Self:
        return self

    def ray(self, cell: int, way: int) -> list[int]:
        """The cells from this one to the edge, nearest first, without this one."""
        if (cell, way) not in self._rays:
            dx, dy = offset(way)
            cells, last = [], cell
            while last != NONE and (dx or dy):
                x, y = self.places[last]
                cells.append(last := self.cell_at(x + dx, y + dy))
            self._rays[cell, way] = cells[:-1]
        return self._rays[cell, way]

    def rays(self, cell: int, ways: int) -> list[list[int]]:
        if (cell, ways) not in self._fans:
            self._fans[cell, ways] = [self.ray(cell, way) for way in members(ways)]
        return self._fans[cell, ways]

    def last_cells(self, edge: int, way: int) -> list[int]:
        """The cells from which one step this way crosses that edge. A diagonal is a corner."""
        if (edge, way) not in self._last_cells:
            cells = range(self.capacity)
            self._last_cells[edge, way] = [c for c in cells if self._edge_crossed(c, way) == edge]
        return self._last_cells[edge, way]

    def _edge_crossed(self, cell: int, way: int) -> int:
        (x, y), (dx, dy) = self.places[cell], offset(way)
        beyond_x = (x + dx > self.plan.files) - (x + dx < 1)
        beyond_y = (y + dy > self.plan.ranks) - (y + dy < 1)
        return direction(beyond_x, beyond_y) if beyond_x or beyond_y else NONE
