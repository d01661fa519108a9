"""Where one type may stand for another: a tile for its cell, one thing for a collection."""

from __future__ import annotations

import re

from ..core.types import NAMED
from ..core.types import Type as T
from ..diagnostics import VariantError, error, suggest
from ..diagnostics.source import Span
from ..parsing import syntax as s
from . import typed as t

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


def route(found: T, wanted: T) -> tuple[str, ...] | None:
    """The operations that turn one type into the other, or None if it cannot stand for it."""
    if found is wanted or (found is T.NOTHING and wanted.member):
        return ()
    if direct := _ROUTES.get((found, wanted)):
        return direct
    if wanted.member and (to_member := route(found, wanted.member)) is not None:
        return (*to_member, "numbers" if wanted is T.NUMBERS else "single")
    return None


def converts(value: t.Expr, wanted: T) -> bool:
    return route(value.type, wanted) is not None


def convert(value: t.Expr, wanted: T, span: Span | None = None) -> t.Expr:
    """A mistake is shown at `span`, or else at the value."""
    if value.type is wanted:
        return value
    span = span or value.span
    if converts(value, wanted):
        return t.Convert(span, wanted, value)
    hint = _hint(value.type, wanted)
    if plain(wanted) is T.TILE and value.type is T.TILES and len(span.text) < 40:
        why = "a cell may be empty" if span.text.endswith(".tile") else "there may be none"
        hint = f"{why}, so ask like this: `any({span.text} where it.double)`"
        hint += "" if span.text.endswith(".tile") else "; if there is one, it is `first(...)`"
    raise mismatch(described(wanted), value.type, span, hint)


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


def named_type(name: s.Name) -> T:
    if name.text not in NAMED:
        hint = suggest(name.text, NAMED, or_list=True)
        raise error("unknown-name", f"there is no type called `{name.text}`", name.span, hint)
    return NAMED[name.text]


def collection(value: t.Expr) -> t.Expr:
    """Something to count or loop over."""
    if value.type in (T.ZONE, T.NOTHING):
        return convert(value, T.TILES)
    if not value.type.member:
        raise mismatch("a collection", value.type, value.span)
    return value


def gathered(value: t.Expr) -> t.Expr:
    """A collection, or the collection of just this one thing."""
    kind = plain(value.type).collection
    return convert(value, kind) if kind else collection(value)


def member_type(value: t.Expr) -> T:
    assert value.type.member
    return value.type.member


def unified(a: t.Expr, b: t.Expr) -> tuple[t.Expr, t.Expr]:
    """Both as one type, keeping the way round of a turned tile."""
    own = [a.type, b.type]
    for kind in (*(k for k in (T.POSES, T.POSE) if k in own), *own, T.TILES):
        if kind not in (T.ZONE, T.NOTHING) and converts(a, kind) and converts(b, kind):
            return convert(a, kind, b.span), convert(b, kind)
    raise mismatch(described(a.type), b.type, b.span, _hint(b.type, a.type))


def _hint(found: T, wanted: T) -> str:
    found, wanted = T.TILES if found is T.ZONE else plain(found), plain(wanted)
    if found.member is wanted:
        return "`first(...)` gives one of them, and `for` goes through them all"
    if found.member and wanted is T.TRUTH:
        return "ask `any(...)` or `... is empty`"
    return _HINTS.get((found, wanted), "")
