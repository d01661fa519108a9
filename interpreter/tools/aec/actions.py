"""Action numbers. A move is spelt as a few actions, so that picks add to their count.

Numbering whole moves would multiply the picks, and a board with no edge has too many cells.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import assert_never

from ....dsl import limits
from ....dsl.bitsets import NONE
from ....dsl.core import Program
from ....dsl.core.types import Type as T
from ....dsl.equipment import directions, face_name
from ....dsl.equipment.boards import BoundedBoard, Line, Triangles
from ....dsl.equipment.boards.board import letters
from ...machine.notation import Notation, zone_name
from ...machine.position import Choice, Position

Spelling = tuple[int, ...]

# A tile in a zone takes the most: the zone, a place in it, the digits and the owner.
_LONGEST_PICK = 4


class Actions:
    def __init__(self, program: Program) -> None:
        self.names = tuple(dict.fromkeys(_vocabulary(program)))
        self.longest = 1 + _LONGEST_PICK * max((len(m.picks) for m in program.moves), default=0)
        self._numbers = {name: number for number, name in enumerate(self.names)}

    def spell(self, position: Position) -> dict[Spelling, list[Choice]]:
        """The legal moves. Those that the mover cannot tell apart have one spelling."""
        notation, spellings = Notation(position, position.me), dict[Spelling, list[Choice]]()
        known: dict[tuple[T, int], Spelling] = {}
        for choice in position.choices:
            move = position.program.moves[choice[0]]
            spelling: Spelling = (self._numbers[f"move {move.name}"],)
            for pick, value in zip(move.picks, choice[1], strict=True):
                if (key := (pick.local.type, value)) not in known:
                    known[key] = tuple(self._numbers[word] for word in _words(notation, *key))
                spelling += known[key]
            spellings.setdefault(spelling, []).append(choice)
        return spellings


def _vocabulary(program: Program) -> Iterator[str]:
    kinds = {pick.local.type for move in program.moves for pick in move.picks}
    picks_tiles = bool(kinds & {T.TILE, T.POSE})
    yield from (f"move {move.name}" for move in program.moves)
    if picks_tiles or kinds & {T.CELL, T.CORNER}:
        yield from _all_places(program)
    if picks_tiles:
        yield from (f"from {zone_name(program, zone)}" for zone in range(len(program.zones)))
        yield from (_tile_word(face) for face in sorted(program.tiles.poses))
        yield "unseen"
        if any(zone.ordered for zone in program.zones):
            yield from (f"place {place + 1}" for place in range(len(program.tiles)))
    if picks_tiles or T.PLAYER in kinds:
        yield from (f"player {name}" for name in (*program.seats.names, "nobody"))
    if T.DIRECTION in kinds:
        yield from (_direction_word(way) for way in range(directions.DIRECTIONS))
    if T.NUMBER in kinds:
        yield from (f"number {number}" for number in range(limits.HIGHEST_MEMBER + 1))


def _all_places(program: Program) -> Iterator[str]:
    """Cells are uncovered next to each other, so none is farther out than there are cells."""
    board, reach = program.board, program.board.capacity
    match board:
        case BoundedBoard():
            yield from (f"cell {cell.name}" for cell in board.plan)
        case Triangles():
            yield from (f"x {x}" for x in range(-reach, reach + 1))
            yield from (f"y {y}" for y in range(-(reach // 2) - 1, reach // 2 + 2))
        case Line():
            arms = reach if program.uses("branch") else 3
            yield "cell centre"
            yield from (f"arm {letters(arm)}" for arm in range(1, arms))
            yield from (f"depth {depth}" for depth in range(1, reach))
        case _:
            assert_never(board)


def _words(notation: Notation, kind: T, value: int) -> list[str]:
    position = notation.position
    match kind:
        case T.TILE:
            return _tile_words(notation, position.pose_of[value])
        case T.POSE:
            return _tile_words(notation, value)
        case T.CELL:
            return _cell_words(position, value)
        case T.CORNER:
            assert isinstance(position.board, Triangles)
            x, y = list(position.board.points)[value]
            return [f"x {x}", f"y {y}"]
        case T.DIRECTION:
            return [_direction_word(value)]
    return [f"{kind.name.lower()} {notation.value(kind, value)}"]


def _cell_words(position: Position, cell: int) -> list[str]:
    board, (x, y) = position.board, position.board.places[cell]
    match board:
        case BoundedBoard():
            return [f"cell {board.name(cell)}"]
        case Triangles():
            return [f"x {x}", f"y {y}"]
        case Line():
            return [f"arm {letters(x)}", f"depth {y}"] if cell else ["cell centre"]


def _tile_words(notation: Notation, pose: int) -> list[str]:
    position, tiles = notation.position, notation.program.tiles
    tile = pose // tiles.ways
    look = _tile_word(tiles.poses[pose]) if notation.seen >> tile & 1 else "unseen"
    if (zone := position.zone_of[tile]) == NONE:
        return [*_cell_words(position, position.cell_of[tile]), look]
    pile = position.piles.get(zone)
    place = [f"place {len(pile) - pile.index(tile)}"] if pile else []
    owner = f"player {notation.value(T.PLAYER, position.owner_of[tile])}"
    return [f"from {zone_name(position.program, zone)}", *place, look, owner]


def _tile_word(face: tuple[int, ...]) -> str:
    return f"tile {face_name(face)}" if face else "piece"


def _direction_word(way: int) -> str:
    return "direction {},{}".format(*directions.offset(way))
