"""A board of squares. Cell 0 is a1, and numbers run along the ranks."""

from __future__ import annotations

from ... import limits
from ...bitsets import NONE, members
from ..directions import direction, offset
from ..tiles import DOMINOES, PIECES, SQUARES, TileSet
from .board import Feature, WrongSize, letters
from .bounded import BoundedBoard, Cell, refuse_many_cells

_CLOCKWISE = ((0, 1), (1, 0), (0, -1), (-1, 0))
_MATCHING = {
    DOMINOES: "a domino stands upright in one cell, and is turned only where a rule says so. It "
    "touches only the tiles directly above and below it. Two halves that touch match",
    SQUARES: "a tile touches the tiles above, below and beside it. Two sides that touch match",
}


class Grid(BoundedBoard):
    """A cell's place is its file and rank, from 1."""

    features = frozenset({Feature.CELLS, Feature.FILES_AND_RANKS})
    takes = (DOMINOES, SQUARES, PIECES)

    def __init__(self, tiles: TileSet, files: int, ranks: int) -> None:
        if not (1 <= files <= limits.BOARD_SIDE and 1 <= ranks <= limits.BOARD_SIDE):
            raise WrongSize(f"a side of the board has 1 to {limits.BOARD_SIDE} cells")
        refuse_many_cells(files * ranks)
        # Dominoes touch only above and below; other tiles on all four sides.
        steps = _CLOCKWISE[::2] if tiles.kind == DOMINOES else _CLOCKWISE
        super().__init__(_square(x + 1, y + 1, steps) for y in range(ranks) for x in range(files))
        self.files, self.ranks = files, ranks
        self.description = (
            f"{files} by {ranks} cells, from a1 at the bottom left to {self.plan[-1].name} at the "
            "top right. A row is a rank, and a column is a file"
        )
        self.matching = _MATCHING.get(tiles.kind, "")
        self._rays: dict[tuple[int, int], list[int]] = {}
        self._fans: dict[tuple[int, int], list[list[int]]] = {}
        self._last_cells: dict[tuple[int, int], list[int]] = {}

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
        beyond_x = (x + dx > self.files) - (x + dx < 1)
        beyond_y = (y + dy > self.ranks) - (y + dy < 1)
        return direction(beyond_x, beyond_y) if beyond_x or beyond_y else NONE


def _square(x: int, y: int, steps: tuple[tuple[int, int], ...]) -> Cell:
    outline = (x - 1, y), (x, y), (x, y - 1), (x - 1, y - 1)
    sides = tuple(((x + dx, y + dy), steps.index((-dx, -dy))) for dx, dy in steps)
    return Cell(f"{letters(x)}{y}", (x, y), outline, sides)
