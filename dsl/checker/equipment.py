"""Settling the equipment: the seats, the board, the set of tiles and which digits match."""

from __future__ import annotations

import itertools
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from attrs import evolve

from .. import core, limits
from ..bitsets import NONE, collect
from ..core.constants import constant
from ..core.types import Type as T
from ..diagnostics import Note, error, warning
from ..diagnostics.source import Span
from ..equipment import Face, Seats, TileSet, rotations
from ..equipment.boards import Board, WrongSize, empty_board
from ..equipment.tiles import TILE_KINDS, faces
from ..modules.merge import D, Entry
from ..parsing import syntax as s
from . import scopes
from . import typed as t
from .context import Context
from .scopes import Scope


def settle_seats(context: Context, wanted: int | None) -> None:
    with _settling(
        context, s.Players, "nothing says how many play this game", "players 2"
    ) as entry:
        if entry:
            context.seats = _seats(context, entry, wanted)


def settle_the_rest(context: Context) -> None:
    """What is wrong or absent is marked as unsettled, and the rules are checked without it."""
    with context.recovering():
        context.seats = _with_teams(context)
    missing = "nothing says which tiles this game uses"
    with _settling(context, s.Tiles, missing, "tiles dominoes 0..6") as tiles:
        if tiles:
            context.tiles = _tiles(context, tiles)
    with _settling(context, s.Board) as board:
        if board:
            context.board = _board(context, board)
    if tiles:
        with context.recovering():
            _refuse_other_shapes(context, tiles.definition)
    context.has_equipment = True


@contextmanager
def _settling(
    context: Context, kind: type[D], missing: str = "", sample: str = ""
) -> Iterator[Entry[D] | None]:
    merged = context.merged
    entry = merged.one(kind)
    excused = merged.is_base or merged.has_broken_parts
    if not entry and missing and not excused:
        hint = f"add a line such as `{sample}`, or `extends` a game"
        context.report(error("missing", missing, merged.stack.main.file.source.start, hint))
    context.unsettled.add(kind.kind)
    with context.recovering():
        yield entry
        # A game may have no board, but a base without one may yet be given one.
        known = entry or not (missing or excused)
        if known and kind.kind not in merged.broken_names:
            context.unsettled.remove(kind.kind)


def _seats(context: Context, entry: Entry[s.Players], wanted: int | None) -> Seats:
    written = entry.definition
    if written.most > limits.PLAYERS:
        raise error("limit", f"a game has at most {limits.PLAYERS} players", written.span)
    if not 1 <= written.least <= written.default <= written.most:
        hint = "write the least, the most and the usual number, as in `players 2..4 = 2`"
        raise error("players", "these numbers of players do not fit together", written.span, hint)
    count = written.default if wanted is None else wanted
    if not written.least <= count <= written.most:
        allowed = " to ".join(map(str, sorted({written.least, written.most})))
        noun = "player" if written.most == 1 else "players"
        message = f"{context.merged.stack.name} is for {allowed} {noun}, not {count}"
        raise error("players", message, None, "", Note("it says so here", written.span))
    for index, name in enumerate(written.names):
        if name in written.names[:index]:
            raise error("duplicate", f"two players are called `{name.text}`", name.span)
    names = [name.text for name in written.names] or [f"p{seat + 1}" for seat in range(count)]
    return Seats(tuple(names), written.least, written.most)


def _with_teams(context: Context) -> Seats:
    entry = context.merged.one(s.Teams)
    teams = _number(context, entry.definition.count, Scope.of(entry)) if entry else 0
    if (
        entry
        and "players" not in context.unsettled
        and (teams < 0 or (teams and len(context.seats) % teams))
    ):
        message = f"{len(context.seats)} players cannot form {teams} equal teams"
        hint = "`teams 0` is no teams, as in `teams 2 if count(players) == 4 else 0`"
        raise error("players", message, entry.definition.span, hint)
    return evolve(context.seats, teams=teams)


def _board(context: Context, entry: Entry[s.Board]) -> Board:
    written = entry.definition
    hint = "use numbers, options, `count(players)`, `count(tiles)` and arithmetic"
    size = [
        context.fixed(context.expect(side, Scope.of(entry), T.NUMBER), side.span, hint)
        for side in written.size
    ]
    try:
        return empty_board(written.shape, context.tiles, *size)
    except WrongSize as refusal:
        raise error("limit", str(refusal), written.span) from None


def _refuse_other_shapes(context: Context, written: s.Tiles) -> None:
    allowed = [kind.name for kind in context.board.takes]
    if written.shape not in allowed:
        context.unsettled.add("tiles")
        hint = f"this board takes {' or '.join(allowed)}"
        raise error("wrong-board", f"{written.shape} cannot lie on this board", written.span, hint)


def _tiles(context: Context, entry: Entry[s.Tiles]) -> TileSet:
    written = entry.definition
    copies = _number(context, written.copies, Scope.of(entry)) if written.copies else 1
    owners = range(len(context.seats)) if written.per_player else [NONE]
    one_set = _faces(context, entry)
    if not 1 <= len(one_set) * copies * len(owners) <= limits.TILES:
        found = "more" if copies > 0 and one_set else "none"
        message = f"a game has 1 to {limits.TILES} tiles, and this set has {found}"
        raise error("limit", message, written.span)
    context.budget.spend(len(one_set) * copies * len(owners) // 10, written.span)
    every = [(owner, face) for owner in owners for face in one_set for _ in range(copies)]
    held, shown = zip(*every, strict=True)
    return TileSet(TILE_KINDS[written.shape], shown, held, written.both_ways)


def _faces(context: Context, entry: Entry[s.Tiles]) -> list[Face]:
    written, scope = entry.definition, Scope.of(entry)
    kind = TILE_KINDS[written.shape]
    if not kind.ports:
        return [()]
    low, high = (_number(context, digit, scope) for digit in written.digits)
    if not 0 <= low <= high <= limits.HIGHEST_DIGIT:
        message = f"digits run upwards, from 0 to at most {limits.HIGHEST_DIGIT}"
        raise error("limit", message, written.span)
    most = 8 * limits.TILES
    found = list(itertools.islice(faces(kind, low, high, written.both_ways), most + 1))
    context.budget.spend(len(found) // 4, written.span)
    if written.kept is None or len(found) > most:
        return found
    if len(written.digit_names) != len(found[0]):
        message = f"these tiles have {len(found[0])} digits, so `as` needs that many names"
        raise error("wrong-arguments", message, written.digit_names[0].span)
    context.kept = _digit_test(context, entry, written.kept)
    digits, test = _lowered(context, context.kept)
    span = written.kept.span
    _spend_on(context, test, len(found) * len(digits), span)
    passes = {
        face: [
            constant(test, span, dict(zip(digits, way, strict=True)))
            for way in ([face] if written.both_ways else rotations(face))
        ]
        for face in found
    }
    if all(map(any, passes.values())) and not all(map(all, passes.values())):
        message = "this leaves out no tile, as each passes the test one way round"
        hint = "test the digits alike, as in `min(a, b) > 0`"
        context.warnings.append(warning("unused", message, span, hint))
    return [face for face in found if any(passes[face])]


def matching(context: Context) -> tuple[t.DigitTest, tuple[int, ...]]:
    """The test, and for each digit the set of those that may be laid against it."""
    entry: Entry[Any] = context.merged.one(s.Match) or context.merged.prelude["match", "match"]
    written = entry.definition
    match = _digit_test(context, entry, written.test)
    (new, old), test = _lowered(context, match)
    digits = range(context.tiles.digits)
    _spend_on(context, test, len(digits) ** 2, written.test.span)
    return match, tuple(
        collect(a for a in digits if constant(test, written.test.span, {new: a, old: b}))
        for b in digits
    )


def _spend_on(context: Context, test: core.Expr, times: int, span: Span) -> None:
    """Working a part out is about ten times as quick as checking it."""
    context.budget.spend(times * sum(1 for _ in core.walk(test)) // 10, span)


def _digit_test(context: Context, entry: Entry[Any], test: s.Expression) -> t.DigitTest:
    digits = scopes.parameters(entry.definition)
    for index, digit in enumerate(digits):
        if any(digit.name == other.name for other in digits[:index]):
            raise error("duplicate", f"two digits are called `{digit.name.text}`", digit.name.span)
        digit.type = T.NUMBER
    return t.DigitTest(entry, digits, context.expect(test, Scope.of(entry, digits), T.TRUTH))


def _lowered(context: Context, test: t.DigitTest) -> tuple[list[core.Local], core.Expr]:
    """The test, and locals for its digits, in slots that lowering itself never gives out."""
    digits = {digit: core.Local(T.NUMBER, -10 - n) for n, digit in enumerate(test.digits)}
    return list(digits.values()), context.lower(test.test, digits)


def _number(context: Context, node: s.Expression, scope: Scope) -> int:
    return context.constant(context.expect(node, scope, T.NUMBER), node.span)
