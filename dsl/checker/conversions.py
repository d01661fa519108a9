"""Where one type may stand for another: a tile for its cell, one thing for a collection."""

from __future__ import annotations

import re

from .. import core
from ..core.builtins import BY_OP, OPERATIONS
from ..core.types import Type as T
from ..diagnostics import VariantError, error
from ..diagnostics.source import Span

# A value, and where it is written.
Argument = tuple[core.Expr, Span]

_ROUTES: dict[tuple[T, T], tuple[str, ...]] = {
    (T.POSE, T.TILE): ("tile_of",),
    (T.TILE, T.POSE): ("pose_of",),
    (T.TILE, T.CELL): ("cell_of",),
    (T.POSE, T.CELL): ("tile_of", "cell_of"),
    (T.POSES, T.TILES): ("tiles_of",),
    (T.TILES, T.POSES): ("poses_of",),
    (T.ZONE, T.TILES): ("contents",),
    (T.ZONE, T.POSES): ("contents", "poses_of"),
}

_HINTS = {
    (T.CELL, T.TILES): "the tile on a cell is `CELL.tile`",
    (T.CELLS, T.TILES): "the tiles on some cells are `tiles(CELLS)`",
    (T.TILES, T.CELLS): "the cells under some tiles are `cells(TILES)`",
    (T.TILES, T.NUMBER): "use `count(...)` for how many, or `.pips` for their digits",
    (T.NUMBER, T.TRUTH): "compare it with something, as in `> 0`",
}


def call(kind: T, op: str, *arguments: core.Expr, span: Span | None = None) -> core.Call:
    faults = OPERATIONS[op].faults
    return core.Call(kind, op, arguments, span if faults else None)


def primitive(op: str, *arguments: core.Expr, span: Span | None = None) -> core.Call:
    return call(BY_OP[op].result, op, *arguments, span=span)


def converted(value: core.Expr, wanted: T, span: Span) -> core.Expr | None:
    if value.type is wanted:
        return value
    if value.type is T.NOTHING and wanted.member:
        return core.Const(wanted, 0)
    if route := _ROUTES.get((value.type, wanted)):
        for op in route:
            value = primitive(op, value)
        return value
    if wanted.member and (member := converted(value, wanted.member, span)):
        return call(wanted, "numbers" if wanted is T.NUMBERS else "single", member, span=span)
    return None


def convert(value: core.Expr, wanted: T, span: Span) -> core.Expr:
    result = converted(value, wanted, span)
    if result is None:
        hint = _hint(value.type, wanted)
        if plain(wanted) is T.TILE and value.type is T.TILES and len(span.text) < 40:
            why = "a cell may be empty" if span.text.endswith(".tile") else "there may be none"
            hint = f"{why}, so ask like this: `any({span.text} where it.double)`"
            hint += "" if span.text.endswith(".tile") else "; if there is one, it is `first(...)`"
        raise mismatch(described(wanted), value.type, span, hint)
    return result


def mismatch(wanted: str, found: T, span: Span, hint: str = "") -> VariantError:
    if found is T.NUMBER and "tile" in wanted and re.fullmatch(r"[0-9]+( ?- ?[0-9]+)+", span.text):
        hint = f"in an expression, a tile is written `{re.sub(' ?- ?', '/', span.text)}`"
    message = f"expected {wanted}, but `{span.text[:60]}` is {described(found)}"
    return error("wrong-type", message, span, hint)


def plain(kind: T) -> T:
    """The type as an author thinks of it."""
    return {T.POSE: T.TILE, T.POSES: T.TILES}.get(kind, kind)


def described(kind: T) -> str:
    return plain(kind).value


def collection(value: core.Expr, span: Span) -> core.Expr:
    """Something to count or loop over."""
    if value.type in (T.ZONE, T.NOTHING):
        return convert(value, T.TILES, span)
    if not value.type.member:
        raise mismatch("a collection", value.type, span)
    return value


def gathered(value: core.Expr, span: Span) -> core.Expr:
    """A collection, or the collection of just this one thing."""
    if kind := plain(value.type).collection:
        return convert(value, kind, span)
    return collection(value, span)


def member_type(value: core.Expr) -> T:
    assert value.type.member
    return value.type.member


def unified(a: core.Expr, b: core.Expr, span: Span) -> tuple[core.Expr, core.Expr]:
    """Both as one type, keeping the way round of a turned tile. `span` is that of `b`."""
    own = [a.type, b.type]
    for kind in (*(k for k in (T.POSES, T.POSE) if k in own), *own, T.TILES):
        first, second = converted(a, kind, span), converted(b, kind, span)
        if first and second and kind not in (T.ZONE, T.NOTHING):
            return first, second
    raise mismatch(described(a.type), b.type, span, _hint(b.type, a.type))


def _hint(found: T, wanted: T) -> str:
    found, wanted = T.TILES if found is T.ZONE else plain(found), plain(wanted)
    if found.member is wanted:
        return "`first(...)` gives one of them, and `for` goes through them all"
    if found.member and wanted is T.TRUTH:
        return "ask `any(...)` or `... is empty`"
    return _HINTS.get((found, wanted), "")
