"""Calls that can be written more cheaply. Each rule takes a call whose arguments are simplified."""

from __future__ import annotations

from functools import reduce

from ...dsl import core, limits
from ...dsl.bitsets import NONE
from ...dsl.core import Call, Cond, Const, Expr, Fold, Local
from ...dsl.core.types import Type as T
from ...dsl.equipment.boards import Grid
from ..machine.schema import words
from .facts import Facts

OCCUPIED = Call(T.CELLS, "occupied")
NOWHERE = Const(T.CELL, NONE)


def both_of(a: Expr, b: Expr) -> Call:
    return Call(a.type, "intersection", (a, b))


def without(a: Expr, b: Expr) -> Call:
    return Call(a.type, "difference", (a, b))


def own_cell(pose: Expr) -> Call:
    return Call(T.CELL, "cell_of", (Call(T.TILE, "tile_of", (pose,)),))


def touching_but(own: Expr) -> Call:
    return Call(T.CELLS, "touching_but", (own,))


def agreeing_but(pose: Expr, own: Expr) -> Call:
    return Call(T.CELLS, "agreeing_but", (pose, own))


def cells_under(tiles: Expr, facts: Facts) -> Expr | None:
    """The cells that hold exactly these tiles, where the state keeps them at hand."""
    match tiles:
        case Call(op="on_board"):
            return OCCUPIED
        case Call(op="pieces", arguments=player):
            return Call(T.CELLS, "held", player)
        case Call(op="tiles_on", arguments=(cells,)) if not facts.tiles.spread:
            return both_of(cells, OCCUPIED)
    return None


def rewritten(call: Call, facts: Facts) -> Expr | None:
    return (
        _without_check(call, facts)
        or _of_sets(call, facts)
        or _of_groups(call, facts)
        or _of_tiles(call, facts)
        or _of_lines(call, facts)
        or (_of_open_grids(call) if facts.keeps_surroundings else None)
        or _of_folds(call, facts)
    )


def _without_check(call: Call, facts: Facts) -> Expr | None:
    """The same call, once it is known that it cannot fault."""
    if call.span is None:
        return None
    limit, safe = (-limits.NUMBER, limits.NUMBER), False
    if call.op in ("add", "subtract", "multiply"):
        safe = _within(facts.bounds(call), limit)
    elif call.op in ("divide", "remainder"):
        safe = facts.bounds(call.arguments[1])[0] > 0
    elif call.op in ("numbers", "range"):
        safe = all(_within(facts.bounds(n), (0, limits.HIGHEST_MEMBER)) for n in call.arguments)
    elif call.op == "digit":
        safe = _within(facts.bounds(call.arguments[1]), (1, facts.tiles.kind.digits))
    return Call(call.type, call.op, call.arguments) if safe else None


def _within(bounds: tuple[int, int], limit: tuple[int, int]) -> bool:
    return limit[0] <= bounds[0] and bounds[1] <= limit[1]


def _of_sets(call: Call, facts: Facts) -> Expr | None:
    def is_all(group: Expr) -> bool:
        return group.type.member is not None and group == facts.everything(group.type.member)

    match call.op, call.arguments:
        case "not", (Call(op="not", arguments=(test,)),):
            return test
        case "list", (item,):
            return Call(call.type, "single", (item,))
        case "equal", (item, Const(value=-1, type=T.PLAYER | T.CELL)) if not (
            facts.may_be_none(item) or facts.can_fault(item)
        ):
            return core.NO
        case ("union", (Const(value=0), other)) | ("union" | "difference", (other, Const(value=0))):
            return other
        case "intersection", (a, b) if is_all(a) or is_all(b):
            return b if is_all(a) else a
        case "intersection", (a, b) if a == b:
            return a
        case "intersection", (Call(op="intersection", arguments=(_, inner)) as a, b) if inner == b:
            return a
        case "intersection", (Call(op="chain" | "matching" | "held") as a, Call(op="occupied")):
            return a
        case "intersection", (a, Call(op="difference", arguments=(everything, b))) if is_all(
            everything
        ):
            return without(a, b)
        case ("intersection", (other, Const(value=0))) | (
            "intersection" | "difference",
            (Const(value=0), other),
        ) if not facts.can_fault(other):
            return Const(call.type, 0)
        case "any", (Call(op="intersection", arguments=(Call(op="single") as one, group)),) if (
            not facts.can_fault(one)
        ):
            return Call(T.TRUTH, "contains", (group, *one.arguments))
        case "any" | "count", (Call(op="single", arguments=(item,)),) if not (
            facts.may_be_none(item) or facts.can_fault(item)
        ):
            return Const(call.type, 1)
    return None


def _of_groups(call: Call, facts: Facts) -> Expr | None:
    """A group is the union of its picks, which rise until they start to repeat."""
    match call.op, call.arguments:
        case "union", _ if (picks := _picks_of(call)) and len(set(picks)) < len(picks):
            singles = (Call(call.type, "single", (each,)) for each in dict.fromkeys(picks))
            return reduce(lambda a, b: Call(call.type, "union", (a, b)), singles)
        case "count", (group,) if (picks := _picks_of(group)) and facts.are_rising(picks):
            return Const(T.NUMBER, len(picks))
    return None


def _picks_of(group: Expr) -> list[Local]:
    """Empty unless the group is made of single locals."""
    match group:
        case Call(op="single", arguments=(Local() as pick,)):
            return [pick]
        case Call(op="union", arguments=(a, b)) if (some := _picks_of(a)) and (
            more := _picks_of(b)
        ):
            return some + more
    return []


def _of_tiles(call: Call, facts: Facts) -> Expr | None:
    """Sets of cells are kept ready, while the tiles on them must be gathered one by one."""
    match call.op, call.arguments:
        case "tile_of", (Call(op="pose_of", arguments=(tile,)),):
            return tile
        case "poses_of", (Call(op="single", arguments=tile),):
            return Call(T.POSES, "single", (Call(T.POSE, "pose_of", tile),))
        case "tiles_of", (Call(op="single", arguments=pose),):
            return Call(T.TILES, "single", (Call(T.TILE, "tile_of", pose),))
        case "cell_of", (tile,) if facts.whereabouts(tile) == "zone" and not facts.can_fault(tile):
            return NOWHERE
        case "touching" | "agreeing", (pose,) if not facts.tiles.spread:
            own = own_cell(pose)
            return touching_but(own) if call.op == "touching" else agreeing_but(pose, own)
        case "intersection", (
            Call(op="sight", arguments=start),
            Call(op="lines", arguments=(*same, Const(value=1))) as one_step,
        ) if list(start) == same:
            return one_step
        case "cells_of", (tiles,):
            return cells_under(tiles, facts)
        case "count" | "any", (Call(op="tiles_on") as tiles,) if cells := cells_under(tiles, facts):
            return Call(call.type, call.op, (cells,))
        case "any", (Call(op="turned" | "tiles_of" | "poses_of", arguments=tiles),):
            return Call(T.TRUTH, "any", tiles)
        case "intersection" | "difference", (Call(op="tiles_on", arguments=(cells,)), other):
            if isinstance(other, Call) and other.op == "owned":
                other = Call(T.TILES, "pieces", other.arguments)
            if under := cells_under(other, facts):
                return Call(T.TILES, "tiles_on", (Call(T.CELLS, call.op, (cells, under)),))
        case "unlike_tiles" | "unlike_poses", (tiles,) if not _may_hold_twins(tiles, facts):
            return tiles
        case "unlike_poses", (Call(op="turned", arguments=tiles),) if _turn_alike(facts):
            return Call(T.POSES, "turned", (Call(T.TILES, "unlike_tiles", tiles),))
    return None


def _turn_alike(facts: Facts) -> bool:
    """Whether poses are many, and look the same only as the same turn of equal tiles."""
    tiles = facts.tiles
    turns = {
        (tiles.aspects[tile * tiles.ways + turn], tiles.aspects[tile * tiles.ways], turn)
        for tile, looks in enumerate(tiles.looks)
        for turn in range(looks)
    }
    return words(facts.program, T.POSES) > 1 and len(turns) == len({each[0] for each in turns})


def _may_hold_twins(group: Expr, facts: Facts) -> bool:
    tiles = facts.program.tiles
    if facts.whereabouts(group) == "board":
        return False
    owners = tiles.owners if facts.fixed_owners else [NONE] * len(tiles)
    if group.type is T.TILES:
        return len(set(zip(tiles.faces, owners, strict=True))) < len(tiles)
    kinds = [twins | 1 << tile for tile, twins in enumerate(tiles.twins)]
    return len(set(zip(kinds, owners, strict=True))) < len(tiles)


def _of_lines(call: Call, facts: Facts) -> Expr | None:
    match call.op, call.arguments:
        case "row", (cell, way, Call(op="union", arguments=parts)) if not facts.can_fault(call):
            if (own := Call(T.CELLS, "single", (cell,))) in parts:
                return Call(T.CELLS, "row_with", (cell, way, parts[parts[0] == own]))
        case "intersection", (
            Call(op="row_with", arguments=(cell, way, _)) as row,
            Call(op="lines", arguments=(start, ways, Const(value=steps))),
        ) if _crosses_the_board(steps, facts):
            only = Call(T.DIRECTIONS, "single", (way,))
            only_one = Const(T.DIRECTIONS, 1 << way.value) if isinstance(way, Const) else only
            if (start, ways) == (cell, only_one):
                return Call(T.CELLS, "along", row.arguments)
        case "intersection", (
            Call(op="sight") as sight,
            Call(op="lines", arguments=(*same, Const(value=steps))),
        ) if list(sight.arguments) == same and _crosses_the_board(steps, facts):
            return sight
        case "run_to", (targets, _, among) if targets == among and not facts.can_fault(call):
            return targets
    return None


def _of_open_grids(call: Call) -> Expr | None:
    match call.op, call.arguments:
        case "tiles_on", (Call(op="row_with", arguments=(cell, way, Call(op="occupied"))),):
            return Call(T.TILES, "tiles_in_row", (cell, way))
        case "intersection" | "difference", (
            Call(op="touching_but" | "ends") as empty,
            Call(op="around", arguments=(Call(op="cells_of", arguments=tiles),)),
        ):
            return Call(T.CELLS, call.op, (empty, Call(T.CELLS, "beside_tiles", tiles)))
    return None


def _crosses_the_board(steps: int, facts: Facts) -> bool:
    board = facts.board
    return isinstance(board, Grid) and steps >= max(board.files, board.ranks) - 1


def _of_folds(call: Call, facts: Facts) -> Expr | None:
    match call.op, call.arguments:
        case "count", (Fold(kind="where") as passing,):
            one = Cond(T.NUMBER, passing.body, Const(T.NUMBER, 1), Const(T.NUMBER, 0))
            return Fold(T.NUMBER, "sum", passing.local, passing.source, one)
        case "any", (Fold(kind="where") as passing,) if not facts.can_fault(passing.body):
            return Fold(T.TRUTH, "any", passing.local, passing.source, passing.body)
        case "any", (Fold(kind="union") as parts,) if not facts.can_fault(parts.body):
            some_part = Call(T.TRUTH, "any", (parts.body,))
            return Fold(T.TRUTH, "any", parts.local, parts.source, some_part)
        case "any", (Fold(kind="highest" | "lowest" | "distinct") as some,) if not facts.can_fault(
            some.body
        ):
            return Call(T.TRUTH, "any", (some.source,))
    return None
