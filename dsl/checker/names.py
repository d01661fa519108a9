"""What a name means: a local, the variant's own definition, or else a built-in.

That order is why a new built-in can never break a name that an author already uses.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Any

from attrs import evolve

from .. import core
from ..bitsets import NONE
from ..core.builtins import BY_NAME
from ..core.types import NAMED
from ..core.types import Type as T
from ..diagnostics import error, nearest
from ..diagnostics.source import Span
from ..modules.merge import VALUE, Entry
from ..parsing import syntax as s
from . import expressions, forms, storage
from .context import AlreadyReported, Context, Postponed, Scope
from .conversions import Argument, convert, converted, plain, primitive
from .unknown import unknown_value


def resolve(
    context: Context, name: s.Name, written: Sequence[s.Expression], scope: Scope, node: s.Node
) -> core.Expr:
    if not written and name.text in scope.names:
        return _local(context, name, scope)
    own = context.own_value(name.text, scope)
    if own:
        context.used.add(own)
    if name.text in context.merged.broken_names and not scope.call_site:
        raise AlreadyReported
    if own and own.definition.arity != len(written):
        own = None
    if not own:
        if not written and (value := _player_or_choice(context, name.text, scope)):
            return value
        if value := forms.form(context, name, written, scope, node):
            return value
        if (
            written
            and name.text not in BY_NAME
            and (VALUE, name.text) not in context.merged.prelude
        ):
            raise unknown_value(context, name, len(written), scope)
    arguments = [(expressions.expression(context, a, scope), scope.place(a)) for a in written]
    if own:
        return defined(context, own, arguments, scope, node)
    return _built_in(context, name, arguments, scope, node)


def named_type(name: s.Name) -> T:
    if name.text not in NAMED:
        hint = nearest(name.text, NAMED, or_list=True)
        raise error("unknown-name", f"there is no type called `{name.text}`", name.span, hint)
    return NAMED[name.text]


def defined(
    context: Context, entry: Entry[Any], arguments: list[Argument], scope: Scope, node: s.Node
) -> core.Expr:
    context.used.add(entry)
    match entry.definition:
        case s.Option():
            return storage.option(context, entry, scope.place(node))
        case s.Zone():
            return storage.zone(context, entry, arguments)
        case s.Var():
            return storage.variable(context, entry, arguments)
    with context.expanding(entry, scope.place(node)):
        inner = context.inside(entry, scope, node)
        return _expand(context, entry.definition, arguments, inner, 0)


def _expand(
    context: Context, let: s.Let, arguments: list[Argument], scope: Scope, done: int
) -> core.Expr:
    if done == len(arguments):
        return expressions.expression(context, let.value, scope)
    parameter, (value, span) = let.parameters[done], arguments[done]
    if parameter.type and plain(value.type) is not (wanted := named_type(parameter.type)):
        value = convert(value, wanted, span)

    def rest(argument: core.Expr) -> core.Expr:
        inner = scope.binding(parameter.name, argument)
        # Each argument that is kept in a local nests the core one deeper.
        nests = done > 0 and argument is not value
        context.depth += nests
        try:
            return _expand(context, let, arguments, inner, done + 1)
        finally:
            context.depth -= nests

    if value.type is T.ZONE and isinstance(value, core.Call):
        first, holder = value.arguments
        return expressions.shared(
            context, holder, lambda p: rest(evolve(value, arguments=(first, p)))
        )
    return expressions.shared(context, value, rest, parameter.name.text)


def _local(context: Context, name: s.Name, scope: Scope) -> core.Expr:
    binding = scope.names[name.text]
    if binding is None:
        raise AlreadyReported
    if isinstance(binding, Postponed):
        return expressions.expression(context, binding.value, binding.scope)
    if isinstance(binding, core.Call):
        context.spend(len(binding.arguments), scope.place(name))
    return binding


def _player_or_choice(context: Context, name: str, scope: Scope) -> core.Expr | None:
    if name in context.seats.names and context.find("players", "players", scope):
        return core.Const(T.PLAYER, context.seats.names.index(name))
    if name in context.choices and any(map(scope.layer.sees, context.choices[name][1])):
        return storage.choice(context, name)
    return None


def _built_in(
    context: Context, name: s.Name, arguments: list[Argument], scope: Scope, node: s.Node
) -> core.Expr:
    """Primitives and the prelude can share a name; the types of the arguments decide."""
    span = scope.place(node)
    named = [p for p in BY_NAME.get(name.text, ()) if len(p.parameters) == len(arguments)]
    found = [plain(value.type) for value, _ in arguments]
    exact = [p for p in named if list(map(plain, p.parameters)) == found]
    shared = context.merged.prelude.get((VALUE, name.text))
    if not exact and shared and shared.definition.arity == len(arguments):
        if name.text == "opponent" and not shared.replaced and len(context.seats) > 2:
            message = "with more than two players, `opponent` is only the next seat"
            context.doubt(
                message, span, "write `opponents` for all of them, or `next` for that one"
            )
        return defined(context, shared, arguments, scope, node)
    usable = [
        p
        for p in named
        if all(
            converted(v, kind, at) for (v, at), kind in zip(arguments, p.parameters, strict=True)
        )
    ]
    for chosen in exact or usable or named:
        context.need_board("" if scope.call_site else name.text, chosen.needs, span)
        if chosen.op == "me":
            return scope.me
        pairs = zip(arguments, chosen.parameters, strict=True)
        values = [convert(value, kind, at) for (value, at), kind in pairs]
        if chosen.op == "agreeing" and arguments[0][0].type is T.TILE:
            _doubt_one_way_round(context, span)
        if chosen.op == "end_digit" and _is_the_centre(*arguments[0]):
            hint = "for the tile there, write `first(centre.tile).high` or `.low`"
            raise error("wrong-type", "the centre is laid against no digit", span, hint)
        if chosen.op == "top":
            storage.keep_order(context, values[0])
        return primitive(chosen.op, *values, span=span)
    if not arguments and (seat := _numbered_seat(context, name.text)) != NONE:
        return core.Const(T.PLAYER, seat)
    raise unknown_value(context, name, len(arguments), scope)


def _is_the_centre(cell: core.Expr, span: Span) -> bool:
    """As written: a definition may well be given the centre among other cells."""
    return cell == core.Const(T.CELL, 0) and span.text.lower() == "centre"


def _doubt_one_way_round(context: Context, span: Span) -> None:
    """On squares, games do ask where a tile fits as it lies."""
    if not context.board.has_edge:
        hint = "take it from `turned(...)`, as in `pick tile in turned(me.hand)`"
        context.doubt("this tries the tile only one way round", span, hint)


def _numbered_seat(context: Context, name: str) -> int:
    if not re.fullmatch("p[1-9][0-9]?", name):
        return NONE
    if "players" in context.unknown:
        raise AlreadyReported
    return int(name[1:]) - 1 if int(name[1:]) <= len(context.seats) else NONE
