"""A function of the position for each primitive in the table of built-ins."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from typing import TypeVar, cast

from ...dsl.bitsets import NONE, collect, members, single
from ...dsl.core import builtins
from ...dsl.diagnostics.faults import Fault, Faulted
from ...dsl.equipment import directions
from ...dsl.equipment.boards import Grid, Line, OpenGrid, Triangles
from ..machine.position import Position
from . import matching, regions, repetition, shapes

Function = TypeVar("Function", bound=Callable[..., int])


def _of_equipment(fixed: Callable[..., int], arguments: int) -> Callable[..., int]:
    # Most take one argument, and passing it by name is much quicker.
    if arguments == 1:
        return lambda position, value: fixed(position.program, value)
    return lambda position, *values: fixed(position.program, *values)


PRIMITIVES: dict[str, Callable[..., int]] = {
    **{
        each.op: _of_equipment(each.fixed, len(each.parameters))
        for each in builtins.PRIMITIVES
        if each.fixed and each.static
    },
    "me": lambda position: position.me,
    "moves": lambda position: position.moves,
    "round": lambda position: position.round,
    "passes": lambda position: position.passes,
    "quiet_moves": lambda position: position.quiet_moves,
    "winners": lambda position: position.winners,
    "over": lambda position: position.over,
    "going_on": lambda position: position.again,
    "occurrences": repetition.occurrences,
    "on_board": lambda position: position.on_board,
    "face_down": lambda position: position.face_down,
    "occupied": lambda position: position.occupied,
    "all_cells": lambda position: position.board.cells,
    "owner": lambda position, tile: position.owner_of[tile],
    "owned": Position.owned,
    "cell_of": lambda position, tile: position.cell_of[tile],
    "pose_of": lambda position, tile: position.pose_of[tile],
    "cell_at": lambda position, x, y: position.board.cell_at(x, y),
    "open_file": lambda position, cell: position.board.place(cell)[0],
    "open_rank": lambda position, cell: position.board.place(cell)[1],
    "ends": Position.ends,
    "touching": matching.touching,
    "touching_but": matching.touching_but,
    "agreeing": matching.agreeing,
    "agreeing_but": matching.agreeing_but,
    "may_fit": matching.may_fit,
    "matching": matching.matching,
    "chain": matching.chain,
    "around": regions.around,
    "region": regions.region,
    "region_by": regions.region_by,
    "along": regions.along,
    "beyond": regions.beyond,
    "step_to": regions.step_to,
    "run_to": regions.run_to,
    "room": shapes.room,
    "joining": shapes.joining,
    "covered": shapes.covered,
    "covering": shapes.covering,
    "digit_on": shapes.digit_on,
    "rotated": lambda position, pose: position.program.tiles.rotated(pose),
}


def primitive(function: Function) -> Function:
    PRIMITIVES[function.__name__] = function
    return function


# Players


@primitive
def score(position: Position, player: int) -> int:
    return 0 if player == NONE else position.scores[player]


@primitive
def pieces(position: Position, player: int) -> int:
    return collect(tile for tile in position.tile_at.values() if position.owner_of[tile] == player)


@primitive
def held(position: Position, player: int) -> int:
    laid = position.tile_at.items()
    return sum(1 << cell for cell, tile in laid if position.owner_of[tile] == player)


# Tiles


@primitive
def digit(position: Position, pose: int, nth: int) -> int:
    tiles = position.program.tiles
    if not 1 <= nth <= tiles.kind.digits:
        raise Faulted(Fault.NO_DIGIT)
    # A single half shows its one digit at both ends.
    return tiles.poses[pose][:nth][-1]


@primitive
def turned(position: Position, tiles: int) -> int:
    every = position.program.tiles
    return sum((1 << every.looks[tile]) - 1 << tile * every.ways for tile in members(tiles))


@primitive
def tiles_of(position: Position, poses: int) -> int:
    return collect(pose // position.program.tiles.ways for pose in members(poses))


@primitive
def poses_of(position: Position, tiles: int) -> int:
    return collect(position.pose_of[tile] for tile in members(tiles))


@primitive
def contents(position: Position, zone: int) -> int:
    return 0 if zone == NONE else position.contents[zone]


@primitive
def top(position: Position, zone: int) -> int:
    return collect(position.piles.get(zone, [])[-1:])


@primitive
def unlike_tiles(position: Position, tiles: int) -> int:
    return tiles_of(position, unlike_poses(position, poses_of(position, tiles)))


@primitive
def unlike_poses(position: Position, poses: int) -> int:
    """Of the poses that show one face, with one owner, in one heap in sight: the first."""
    program = position.program
    first: dict[Hashable, int] = {}
    for pose in members(poses):
        tile = pose // program.tiles.ways
        zone = position.zone_of[tile]
        alike = zone != NONE and program.zones[zone].is_heap
        alike = alike and bool(
            program.zones[zone].shows_to(position.me) or position.shown >> tile & 1
        )
        look = (zone, position.owner_of[tile], program.tiles.aspects[pose]) if alike else pose
        first.setdefault(look, pose)
    return collect(first.values())


# Cells


@primitive
def tiles_on(position: Position, cells: int) -> int:
    return collect(position.tile_at[cell] for cell in members(cells & position.occupied))


@primitive
def cells_of(position: Position, tiles: int) -> int:
    return collect(cell for tile in members(tiles) for cell in position.cells_under(tile))


@primitive
def holder(position: Position, cell: int) -> int:
    return position.owner_of[position.tile_at[cell]] if cell in position.tile_at else NONE


@primitive
def beside(position: Position, cell: int) -> int:
    return position.board.beside(cell) if position.board.has(cell) else 0


# Squares and hexagons


@primitive
def lines(position: Position, cell: int, ways: int, steps: int) -> int:
    board = cast("Grid | OpenGrid", position.board)
    return collect(c for way in members(ways) for c in board.line(cell, way, max(steps, 0)))


PRIMITIVES["open_lines"] = lines


@primitive
def sight(position: Position, cell: int, ways: int) -> int:
    board, seen = cast("Grid | OpenGrid", position.board), 0
    for way in members(ways):
        for other in board.line(cell, way):
            seen |= 1 << other
            if other in position.tile_at:
                break
    return seen


@primitive
def exits(position: Position, edge: int, ways: int, steps: int) -> int:
    board, found = cast(Grid, position.board), 0
    for way in members(ways):
        for last in board.last_cells(edge, way):
            for cell in [last, *board.ray(last, directions.opposite(way))][: max(steps, 0)]:
                found |= 1 << cell
                if cell in position.tile_at:
                    break
    return found


@primitive
def row(position: Position, cell: int, way: int, among: int) -> int:
    if not single(cell) & among:
        return 0
    back = regions.along(position, cell, directions.opposite(way), among)
    return back | 1 << cell | regions.along(position, cell, way, among)


@primitive
def row_with(position: Position, cell: int, way: int, among: int) -> int:
    return row(position, cell, way, among | single(cell))


@primitive
def tiles_in_row(position: Position, cell: int, way: int) -> int:
    return tiles_on(position, row_with(position, cell, way, position.occupied))


@primitive
def beside_tiles(position: Position, tiles: int) -> int:
    cells = members(cells_of(position, tiles))
    return collect(near for cell in cells for near in members(position.board.beside(cell)))


# Triangles


@primitive
def corners(position: Position, cell: int) -> int:
    board = cast(Triangles, position.board)
    return collect(board.corners[cell]) if board.has(cell) else 0


@primitive
def filled(position: Position, corner: int) -> int:
    around = cast(Triangles, position.board).around.get(corner, ())
    return sum(cell in position.tile_at for cell, _ in around)


# Lines of play


@primitive
def end_digit(position: Position, cell: int) -> int:
    board = cast(Line, position.board)
    before, port = board.parents[cell] if board.has(cell) else (NONE, 0)
    if before not in position.tile_at:
        return 0
    return position.program.tiles.poses[position.pose_of[position.tile_at[before]]][port]


@primitive
def parent(position: Position, cell: int) -> int:
    return cast(Line, position.board).parents[cell][0] if position.board.has(cell) else NONE


@primitive
def arm(position: Position, cell: int) -> int:
    return position.board.place(cell)[0]


@primitive
def depth(position: Position, cell: int) -> int:
    return position.board.place(cell)[1]
