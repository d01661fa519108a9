"""The built-ins that work on several types, or on something that is not a value."""

from __future__ import annotations

from collections.abc import Sequence

from attrs import evolve

from .. import core
from ..bitsets import NONE
from ..core.types import Type as T
from ..diagnostics import error, nearest
from ..diagnostics.source import Span
from ..equipment.boards import Feature
from ..parsing import syntax as s
from . import expressions, names
from .context import Context, Scope
from .conversions import call, collection, convert, gathered, member_type, mismatch

_CONSTANTS = {
    "yes": core.YES,
    "no": core.NO,
    "nobody": core.Const(T.PLAYER, NONE),
    "nowhere": core.Const(T.CELL, NONE),
    "box": core.Const(T.ZONE, core.BOX),
}
_TOTALS: dict[str, tuple[core.FoldKind, str]] = {
    "sum": ("sum", "add"),
    "max": ("max", "larger"),
    "min": ("min", "smaller"),
}
_AGGREGATES = ("any", "all", "count", "union", *_TOTALS)


def form(
    context: Context, name: s.Name, arguments: Sequence[s.Expression], scope: Scope, node: s.Node
) -> core.Expr | None:
    span = scope.place(node)
    match name.text, arguments:
        case word, [] if word in _CONSTANTS:
            return _CONSTANTS[word]
        case "players", []:
            return core.Const(T.PLAYERS, (1 << len(context.seats)) - 1)
        case "centre", []:
            context.need_board("centre", Feature.CENTRE, span)
            return core.Const(T.CELL, 0)
        case "stuck", []:
            if scope.stuck is None:
                hint = "elsewhere, ask `not can(MOVE)`"
                raise error("misplaced", "`stuck` belongs in the `when` of an ending", span, hint)
            return scope.stuck
        case "inherited", []:
            return _inherited(context, scope, node)
        case "can", [s.Name() as move, *player] if len(player) < 2:
            return _can(context, move, player, scope)
        case "count", [things]:
            return call(T.NUMBER, "count", expressions.collected(context, things, scope))
        case "any", [things]:
            return call(T.TRUTH, "any", expressions.collected(context, things, scope))
        case "first", [things]:
            group = expressions.collected(context, things, scope)
            op = "first_or_none" if group.type in (T.PLAYERS, T.CELLS) else "first"
            return call(member_type(group), op, group, span=span)
        case ((("sum" | "max" | "min") as word), [numbers]):
            return _total(
                context, word, expressions.typed(context, numbers, scope, T.NUMBERS), span
            )
        case ((("max" | "min") as word), [_, _, *_]):
            values = [expressions.typed(context, each, scope, T.NUMBER) for each in arguments]
            return _joined(word, values, span)
    return None


def aggregate(context: Context, node: s.Aggregate, scope: Scope) -> core.Expr:
    if node.name.text not in _AGGREGATES:
        hint = nearest(node.name.text, _AGGREGATES, or_list=True)
        message = f"`{node.name.text}` cannot be used with `for`"
        raise error("unknown-name", message, scope.place(node.name), hint)
    source = expressions.drawn_from(context, node.variable, node.source, scope)
    local = context.local(member_type(source), node.variable.text, scope.place(node))
    body = expressions.expression(context, node.body, scope.binding(node.variable, local))
    span, body_span = scope.place(node), scope.place(node.body)
    match node.name.text:
        case "any":
            return core.Fold(T.TRUTH, "any", local, source, _holds(body, body_span))
        case "all":
            fails = core.negated(_holds(body, body_span))
            return core.negated(core.Fold(T.TRUTH, "any", local, source, fails))
        case "count":
            if body.type.member or body.type is T.ZONE:
                hint = "to count them all, write `sum(count(...) for ...)`"
                raise mismatch(T.TRUTH.value, body.type, body_span, hint)
            body = convert(body, T.TRUTH, body_span)
            passing = core.Fold(source.type, "where", local, source, body)
            return call(T.NUMBER, "count", passing)
        case "union":
            body = gathered(body, body_span)
            return core.Fold(body.type, "union", local, source, body)
        case word:
            body = convert(body, T.NUMBER, body_span)
            return core.Fold(T.NUMBER, _TOTALS[word][0], local, source, body, span)


def _holds(value: core.Expr, span: Span) -> core.Expr:
    if value.type.member or value.type is T.ZONE:
        return call(T.TRUTH, "any", collection(value, span))
    return convert(value, T.TRUTH, span)


def _total(context: Context, word: str, numbers: core.Expr, span: Span) -> core.Expr:
    if word == "sum" and isinstance(numbers, core.Call) and numbers.op == "digits":
        message = "`digits` has a double's digit only once, so this is not the tile's total"
        raise error("wrong-type", message, span, "write `tile.pips`")
    if entries := expressions.listed(numbers):
        return _joined(word, entries, span)
    local = context.local(T.NUMBER, "it")
    return core.Fold(T.NUMBER, _TOTALS[word][0], local, numbers, local, span)


def _joined(word: str, values: Sequence[core.Expr], span: Span) -> core.Expr:
    return expressions.balanced(
        lambda a, b: call(T.NUMBER, _TOTALS[word][1], a, b, span=span), values
    )


def _inherited(context: Context, scope: Scope, node: s.Node) -> core.Expr:
    span = scope.place(node)
    old = scope.entry.replaced if scope.entry else None
    if old and isinstance(old.definition, s.Procedure):
        when, before = old.definition.when, evolve(scope, layer=old.layer, entry=old)
        return expressions.typed(context, when, before, T.TRUTH) if when else core.YES
    if not (scope.entry and old and isinstance(old.definition, s.Let)):
        message = "`inherited` as a value belongs in `replace let`, or in a replacement's `when`"
        raise error("misplaced", message, span)
    parameters = [p.name for p in getattr(scope.entry.definition, "parameters", ())]
    if len(parameters) != len(old.definition.parameters):
        message = "`inherited` needs as many parameters here as the old definition had"
        raise error("wrong-arguments", message, span)
    arguments = [(expressions.expression(context, name, scope), span) for name in parameters]
    return names.defined(context, old, arguments, scope, node)


def _can(context: Context, move: s.Name, player: list[s.Expression], scope: Scope) -> core.Expr:
    context.reached.add(id(move))
    entry = context.find("move", move.text, scope)
    if entry is None:
        if ("move", move.text) in context.merged.dropped:
            return core.NO
        raise context.unknown_name("move", move, scope)
    mover = expressions.typed(context, player[0], scope, T.PLAYER) if player else scope.me
    return expressions.shared(context, mover, lambda me: context.can(context, entry, me))
