"""Checking an expression, and lowering it. Names and calls are resolved in names.py."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from attrs import evolve

from .. import core
from ..bitsets import collect
from ..core.types import Type as T
from ..diagnostics import VariantError, alphabets, error
from ..diagnostics.source import Span
from ..equipment import face_name
from ..equipment.boards import Feature
from ..parsing import syntax as s
from . import forms, names, recovery
from .context import AlreadyReported, Context, Scope
from .conversions import (
    call,
    collection,
    convert,
    converted,
    gathered,
    member_type,
    mismatch,
    plain,
    primitive,
    unified,
)

_ARITHMETIC = {"+": "add", "-": "subtract", "*": "multiply", "//": "divide", "%": "remainder"}
_SET_OPERATORS = {"+": "union", "-": "difference", "&": "intersection"}


def typed(context: Context, node: s.Expression, scope: Scope, wanted: T) -> core.Expr:
    return convert(expression(context, node, scope), wanted, scope.place(node))


def collected(context: Context, node: s.Expression, scope: Scope) -> core.Expr:
    return collection(expression(context, node, scope), scope.place(node))


def drawn_from(context: Context, name: s.Name, source: s.Expression, scope: Scope) -> core.Expr:
    """The collection of `name in source`."""
    return collected(context, source, evolve(scope, choosing=name.text))


def expression(context: Context, node: s.Expression, scope: Scope) -> core.Expr:
    """A mistake is noted here, and reaches the caller as AlreadyReported."""
    if id(node) in context.failed:
        raise AlreadyReported
    span = scope.place(node)
    context.reached.add(id(node))
    context.enter(span)
    try:
        return _lowered(context, node, scope, span)
    except (VariantError, AlreadyReported) as problem:
        context.report(problem)
        # The prelude is never wrong in itself, only in how it is called.
        if not scope.call_site:
            if isinstance(problem, VariantError):
                context.failed.add(id(node))
            recovery.check_the_rest(context, node, scope)
        raise AlreadyReported from None
    finally:
        context.depth -= 1


def _lowered(context: Context, node: s.Expression, scope: Scope, span: Span) -> core.Expr:
    match node:
        case s.Number():
            return core.Const(T.NUMBER, node.value)
        case s.Name():
            return names.resolve(context, node, (), scope, node)
        case s.Call():
            return names.resolve(context, node.name, node.arguments, scope, node)
        case s.Aggregate():
            return forms.aggregate(context, node, scope)
        case s.CellName():
            return cell(context, node.text, span)
        case s.TileName():
            return _tile(context, node.digits, span)
        case s.Unary():
            return _unary(context, node, scope)
        case s.Binary():
            return _binary(context, node, scope)
        case s.Conditional():
            then = expression(context, node.then, scope)
            test = typed(context, node.test, scope, T.TRUTH)
            otherwise = expression(context, node.otherwise, scope)
            then, otherwise = unified(then, otherwise, scope.place(node.otherwise))
            return core.Cond(then.type, test, then, otherwise)
        case s.Selection():
            return _selection(context, node, scope)
        case s.ListOf():
            return _list(context, node, scope)
        case s.Index():
            return _index(context, node, scope)


def cell(context: Context, name: str, span: Span) -> core.Expr:
    board = context.board
    context.need("board", span)
    context.need_board(name, Feature.CELLS, span)
    place = board.coordinates(name)
    if place is None:
        message = f"the board has no cell `{name}`"
        if not name.isascii() and board.coordinates(alphabets.latin(name)):
            letter = next(letter for letter in name if not letter.isascii())
            message += f", which is written with {alphabets.described(letter)}"
        raise error("unknown-cell", message, span, f"cells are {board.cell_names}")
    return primitive("cell_at", *(core.Const(T.NUMBER, number) for number in place))


def listed(value: core.Expr) -> tuple[core.Expr, ...] | None:
    """The entries of a written list, which keeps its order and its repeats."""
    is_list = isinstance(value, core.Call) and value.op in ("list", "numbers")
    return core.children(value) if is_list else None


def shared(
    context: Context, value: core.Expr, use: Callable[[core.Expr], core.Expr], name: str = ""
) -> core.Expr:
    """`use(value)`, with the value worked out once however often it is used."""
    if isinstance(value, core.Const | core.Local):
        return use(value)
    local = context.local(value.type, name)
    body = use(local)
    if body.type is T.ZONE:
        # A zone stays recognisable: it is a constant, or some player's copy of one.
        if not isinstance(body, core.Call):
            return body
        zone, holder = body.arguments
        return call(T.ZONE, "own_zone", zone, core.Let(T.PLAYER, local, value, holder))
    return core.Let(body.type, local, value, body)


def _tile(context: Context, digits: tuple[int, ...], span: Span) -> core.Expr:
    context.need("tiles", span)
    poses = context.tiles.showing(digits)
    if not poses:
        hint = "" if len(digits) == context.tiles.ports else "to divide, write `//`"
        raise error("unknown-tile", f"the set has no tile {face_name(digits)}", span, hint)
    if len(poses) == 1:
        return core.Const(T.POSE, poses[0])
    return core.Const(T.TILES, collect(pose // context.tiles.ways for pose in poses))


def _unary(context: Context, node: s.Unary, scope: Scope) -> core.Expr:
    if node.operator == "not":
        return core.negated(typed(context, node.operand, scope, T.TRUTH))
    if node.operator == "-":
        return call(T.NUMBER, "negative", typed(context, node.operand, scope, T.NUMBER))
    value = expression(context, node.operand, scope)
    if value.type is T.CELL:
        filled = call(T.TRUTH, "contains", primitive("occupied"), value)
    else:
        filled = call(T.TRUTH, "any", collection(value, scope.place(node.operand)))
    return core.negated(filled) if node.operator == "is empty" else filled


def _binary(context: Context, node: s.Binary, scope: Scope) -> core.Expr:
    def operands(kind: T) -> list[core.Expr]:
        return [typed(context, side, scope, kind) for side in (node.left, node.right)]

    match node.operator:
        case "and":
            return core.both(*operands(T.TRUTH))
        case "or":
            return core.either(*operands(T.TRUTH))
        case "<" | ">=":
            test: core.Expr = call(T.TRUTH, "less", *operands(T.NUMBER))
        case ">" | "<=":
            test = call(T.TRUTH, "less", *reversed(operands(T.NUMBER)))
        case "==" | "!=":
            test = _equal(context, node, scope)
        case "in" | "not in":
            test = _within(context, node, scope)
        case "..":
            return call(T.NUMBERS, "range", *operands(T.NUMBER), span=scope.place(node))
        case "+" | "-" | "&":
            return _combination(context, node, scope)
        case operator:
            return call(
                T.NUMBER, _ARITHMETIC[operator], *operands(T.NUMBER), span=scope.place(node)
            )
    return core.negated(test) if node.operator in (">=", "<=", "!=", "not in") else test


def _equal(context: Context, node: s.Binary, scope: Scope) -> core.Expr:
    left, right = (expression(context, side, scope) for side in (node.left, node.right))
    span = scope.place(node.right)
    for written, copies, other in ((node.left, left, right), (node.right, right, left)):
        if isinstance(written, s.TileName) and copies.type is T.TILES:
            other = convert(other, T.TILES, span)
            alone = call(T.TRUTH, "equal", call(T.NUMBER, "count", other), core.Const(T.NUMBER, 1))
            return core.both(alone, _overlap(other, copies))
    left, right = (convert(side, plain(side.type), span) for side in (left, right))
    return call(T.TRUTH, "equal", *unified(left, right, span))


def _overlap(a: core.Expr, b: core.Expr) -> core.Expr:
    return call(T.TRUTH, "any", call(a.type, "intersection", a, b))


def _within(context: Context, node: s.Binary, scope: Scope) -> core.Expr:
    item, span = expression(context, node.left, scope), scope.place(node.left)
    group = expression(context, node.right, scope)
    if group.type is T.NOTHING and item.type.collection:
        group = core.Const(item.type.collection, 0)
    group = collection(group, scope.place(node.right))
    if isinstance(node.left, s.TileName) and item.type is T.TILES:
        return _overlap(item, convert(group, T.TILES, scope.place(node.right)))
    if item.type.member:
        hint = "to ask whether two collections overlap, write `any(a & b)`"
        raise mismatch("one thing", item.type, span, hint)
    item = convert(item, member_type(group), span)
    # Written out like this, ranges and lists may hold numbers too large for a collection.
    if isinstance(group, core.Call) and group.op == "range":
        low, high = group.arguments
        return shared(context, item, lambda x: core.negated(_outside(x, low, high)))
    if group.type is T.NUMBERS and (entries := listed(group)):
        return shared(
            context,
            item,
            lambda x: balanced(core.either, [call(T.TRUTH, "equal", x, e) for e in entries]),
        )
    return call(T.TRUTH, "contains", group, item)


def _outside(number: core.Expr, low: core.Expr, high: core.Expr) -> core.Expr:
    return core.either(call(T.TRUTH, "less", number, low), call(T.TRUTH, "less", high, number))


def balanced(
    join: Callable[[core.Expr, core.Expr], core.Expr], parts: Sequence[core.Expr]
) -> core.Expr:
    """Joins in halves, so that a long list makes a shallow tree."""
    half = len(parts) // 2
    return join(balanced(join, parts[:half]), balanced(join, parts[half:])) if half else parts[0]


def _combination(context: Context, node: s.Binary, scope: Scope) -> core.Expr:
    left, right = (expression(context, side, scope) for side in (node.left, node.right))
    left_span, right_span = scope.place(node.left), scope.place(node.right)
    if node.operator in _ARITHMETIC and left.type is T.NUMBER:
        right = convert(right, T.NUMBER, right_span)
        return call(T.NUMBER, _ARITHMETIC[node.operator], left, right, span=scope.place(node))
    if left.type is not T.NOTHING:
        left = gathered(left, left_span)
    if left.type is T.POSES and node.operator != "+" and right.type is not T.POSES:
        right = primitive("turned", convert(right, T.TILES, right_span))
    if left.type is T.NOTHING or (right.type is T.POSES and node.operator == "+"):
        left, right = unified(left, gathered(right, right_span), right_span)
    return call(
        left.type, _SET_OPERATORS[node.operator], left, convert(right, left.type, right_span)
    )


def _selection(context: Context, node: s.Selection, scope: Scope) -> core.Expr:
    source = collected(context, node.source, scope)
    it = context.local(member_type(source), "it", scope.place(node))
    inner = scope.binding(s.Name(node.span, "it"), it)
    body, span = expression(context, node.body, inner), scope.place(node.body)
    if node.kind != "distinct":
        body = convert(body, T.TRUTH if node.kind == "where" else T.NUMBER, span)
    elif body.type.member or body.type in (T.ZONE, T.NOTHING):
        raise mismatch("one thing", body.type, span)
    return core.Fold(source.type, node.kind, it, source, body)


def _list(context: Context, node: s.ListOf, scope: Scope) -> core.Expr:
    if not node.items:
        return core.Const(T.NOTHING, 0)
    items = [(expression(context, item, scope), scope.place(item)) for item in node.items]
    kind = plain(items[0][0].type)
    if kind.collection and all(converted(item, kind, span) for item, span in items):
        entries = (convert(item, kind, span) for item, span in items)
        op = "numbers" if kind is T.NUMBER else "list"
        return call(kind.collection, op, *entries, span=scope.place(node))
    kind = gathered(*items[0]).type
    parts = [convert(item, kind, span) for item, span in items]
    return balanced(lambda a, b: call(kind, "union", a, b), parts)


def _index(context: Context, node: s.Index, scope: Scope) -> core.Expr:
    table = expression(context, node.table, scope)
    entries = listed(table)
    if entries is None:
        hint = "only a written list, such as `[1, 2, 4][n]`, has positions"
        raise mismatch("a list", table.type, scope.place(node.table), hint)
    position = typed(context, node.position, scope, T.NUMBER)
    return call(entries[0].type, "entry", position, *entries, span=scope.place(node))
