"""Cells, their neighbours, and which digits meet where."""

from functools import lru_cache

from .. import BoardPlan, TileSet
from .board import Board
from .grid import Grid
from .line import Line
from .triangles import Triangles

__all__ = ["Board", "Grid", "Line", "Triangles", "new_board"]


def new_board(plan: BoardPlan, tiles: TileSet) -> Board:
    # A tile laid against others uncovers at most two cells. Rounded up to whole machine words.
    room = -(-(2 * len(tiles) + 8) // 64) * 64
    if plan.shape == "triangles":
        # There are up to two more corners than cells.
        return Triangles(plan, room - 2)
    if plan.shape == "line":
        return Line(plan, room)
    return _grid(plan, tiles.ports)


# A grid never changes, so every game on it shares what it has worked out.
_grid = lru_cache(maxsize=16)(Grid)
