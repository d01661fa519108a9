"""Setting the table: the seats, the board, the set of tiles and which digits match."""

from __future__ import annotations

import itertools
from collections.abc import Iterator
from contextlib import contextmanager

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
from .context import Context, Scope
from .expressions import typed


def set_seats(context: Context, wanted: int | None) -> None:
    context.seats = Seats(("p1", "p2"), 2, 2)
    with _settling(
        context, s.Players, "nothing says how many play this game", "players 2"
    ) as entry:
        if entry:
            context.seats = _seats(context, entry, wanted)


def set_table(context: Context) -> None:
    """What is wrong or absent is marked unknown, and the rules are checked without it."""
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
    context.table_is_set = True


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
    context.unknown.add(kind.kind)
    with context.recovering():
        yield entry
        # A game may have no board, but a base without one may yet be given one.
        known = entry or not (missing or excused)
        if known and kind.kind not in merged.broken_names:
            context.unknown.remove(kind.kind)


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
        and "players" not in context.unknown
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
        context.fixed(typed(context, side, Scope.of(entry), T.NUMBER), side.span, hint)
        for side in written.size
    ]
    try:
        return empty_board(written.shape, context.tiles, *size)
    except WrongSize as refusal:
        raise error("limit", str(refusal), written.span) from None


def _refuse_other_shapes(context: Context, written: s.Tiles) -> None:
    allowed = [kind.name for kind in context.board.takes]
    if written.shape not in allowed:
        context.unknown.add("tiles")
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
    context.spend(len(one_set) * copies * len(owners) // 10, written.span)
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
    context.spend(len(found) // 4, written.span)
    if written.kept is None or len(found) > most:
        return found
    if len(written.digit_names) != len(found[0]):
        message = f"these tiles have {len(found[0])} digits, so `as` needs that many names"
        raise error("wrong-arguments", message, written.digit_names[0].span)
    digits, test = _test_of_digits(context, written.digit_names, written.kept, scope)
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


def accepts(context: Context) -> tuple[int, ...]:
    entry = context.merged.one(s.Match) or context.merged.prelude["match", "match"]
    written = entry.definition
    assert isinstance(written, s.Match)
    names = (written.new, written.old)
    (new, old), test = _test_of_digits(context, names, written.test, Scope.of(entry))
    digits = range(context.tiles.digits)
    _spend_on(context, test, len(digits) ** 2, written.test.span)
    return tuple(
        collect(a for a in digits if constant(test, written.test.span, {new: a, old: b}))
        for b in digits
    )


def _spend_on(context: Context, test: core.Expr, times: int, span: Span) -> None:
    """Working a part out is about ten times as quick as checking it."""
    context.spend(times * sum(1 for _ in core.walk(test)) // 10, span)


def _test_of_digits(
    context: Context, names: tuple[s.Name, ...], test: s.Expression, scope: Scope
) -> tuple[list[core.Local], core.Expr]:
    for index, name in enumerate(names):
        if name in names[:index]:
            raise error("duplicate", f"two digits are called `{name.text}`", name.span)
    digits = [context.local(T.NUMBER, name.text) for name in names]
    scope = evolve(scope, names={digit.name: digit for digit in digits})
    return digits, typed(context, test, scope, T.TRUTH)


def _number(context: Context, node: s.Expression, scope: Scope) -> int:
    return constant(typed(context, node, scope, T.NUMBER), node.span)
