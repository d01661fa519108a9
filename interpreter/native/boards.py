"""The C of a board: its sizes, its tables, and the files of the runtime that work on it."""

from __future__ import annotations

from collections.abc import Iterator
from typing import assert_never

from attrs import field, frozen

from ...dsl.bitsets import NONE
from ...dsl.core.types import Type as T
from ...dsl.equipment.boards import BoundedBoard, Grid, Line, OpenGrid, Triangles
from ...dsl.equipment.boards.tilings import Touching
from ...dsl.equipment.directions import direction
from ..optimiser.facts import Facts
from .c_types import array, initialiser

# The values of BOARD, which are also the names of the runtime's files.
_KINDS = ("grid", "triangles", "line", "bounded", "open_grid")


@frozen
class BoardInC:
    kind: str
    has_edge: bool
    own_sizes: dict[str, int] = field(factory=dict)
    tables: tuple[str, ...] = ()

    @property
    def sizes(self) -> dict[str, int]:
        kinds = {kind.upper(): number for number, kind in enumerate(_KINDS)}
        return (
            kinds | {"BOARD": _KINDS.index(self.kind), "HAS_EDGE": self.has_edge} | self.own_sizes
        )

    @property
    def files(self) -> tuple[str, ...]:
        shared = ["directions"] * ("SIDES" in self.own_sizes) + ["edgeless"] * (not self.has_edge)
        return *shared, self.kind, *["grid_lines", "grid_matching"] * (self.kind == "grid")


def board_in_c(facts: Facts) -> BoardInC:
    match board := facts.program.board:
        case Grid():
            return _grid(board, facts.program.tiles.ways)
        case BoundedBoard():
            return BoardInC("bounded", True, tables=tuple(_tables(facts, board)))
        case OpenGrid():
            return _open_grid(board, facts.program.tiles.ways)
        case Triangles():
            return BoardInC("triangles", False, {"CORNER_SLOTS": 2 << board.capacity.bit_length()})
        case Line():
            return BoardInC("line", False)
        case _:
            assert_never(board)


def touching_in_c(touching: Touching, ports: int) -> tuple[dict[str, int], tuple[str, ...]]:
    """Sizes and tables. Each port has MEETS contacts: the way to the other cell, and its port."""
    ways = [direction(*step) for step in touching.steps]
    contacts = [(direction(*each.step), each.other) for each in touching.contacts]
    tables = (
        array("int", "SIDE_WAY", ways),
        "typedef struct { int way, other; } Contact;",
        array("Contact", "CONTACT", map(_braced, contacts or [(ways[0], 0)])),
    )
    return {"SIDES": len(ways), "MEETS": len(contacts) // ports}, tables


def _grid(board: Grid, ports: int) -> BoardInC:
    sizes, tables = touching_in_c(board.touching, ports)
    sizes |= {
        "FILES": board.files,
        "RANKS": board.ranks,
        "AREAS": board.areas,
        "AREA_CELLS": board.area_cells,
        "AREA_PITCH": board.pitch,
        "HAS_HOLES": not board.is_whole,
    }
    if not board.is_whole:
        files, ranks = range(1, board.files + 1), range(1, board.ranks + 1)
        tables += (
            array("int16_t", "CELL_AT", (board.cell_at(x, y) for y in ranks for x in files)),
            array("int", "PLACE", map(_braced, [(0, 0), *board.places]), "[][2]"),
        )
    return BoardInC("grid", True, sizes, tables)


def _open_grid(board: OpenGrid, ports: int) -> BoardInC:
    sizes, tables = touching_in_c(board.touching, ports)
    sizes |= {
        "FARTHEST": board.farthest,
        "MARGIN_STEPS": len(board.margin),
        "SLOT_BITS": (2 * board.capacity - 1).bit_length(),
    }
    margin = array("int", "MARGIN", map(_braced, board.margin), "[][2]")
    return BoardInC("open_grid", False, sizes, (*tables, margin))


def _tables(facts: Facts, board: BoundedBoard) -> Iterator[str]:
    cells, ports = range(board.capacity), range(facts.program.tiles.ports)
    beside = (initialiser(facts, T.CELLS, near) for near in (0, *map(board.beside, cells)))
    yield array("Cells", "BESIDE", beside)
    yield array("int", "PLACE", map(_braced, [(0, 0), *board.places]), "[][2]")
    edge = (NONE, 0)
    met = ([(*board.meets(cell, port), edge)[0] for port in ports] for cell in cells)
    rows = (_braced(tuple(map(_braced, row or [edge]))) for row in ([], *met))
    yield array("Small", "ACROSS", rows, "[][PORT_SLOTS][2]")


def _braced(items: tuple[object, ...]) -> str:
    return "{" + ",".join(map(str, items)) + "}"
