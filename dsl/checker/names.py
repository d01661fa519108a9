"""What a name means: a local, the variant's own definition, or else a built-in.

That order is why a new built-in can never break a name that an author already uses.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Any

from attrs import evolve

from .. import core
from .. import syntax as s
from ..builtins import FORMS, PRIMITIVES
from ..diagnostics import Note, VariantError, error, nearest, similar
from ..merge import VALUE, Entry
from ..types import NAMED, NONE
from ..types import Type as T
from . import expressions, forms, storage
from .context import AlreadyReported, Context, Postponed, Scope
from .conversions import Argument, convert, converted, plain, primitive

_OTHER_WORDS = {"true": "yes", "false": "no", "len": "count", "none": "nobody"}
_NAMED = {each.name: [p for p in PRIMITIVES if p.name == each.name] for each in PRIMITIVES}


def resolve(
    context: Context, name: s.Name, written: Sequence[s.Expression], scope: Scope, node: s.Node
) -> core.Expr:
    if not written and name.text in scope.names:
        return _local(context, name, scope)
    own = context.own_value(name.text, scope)
    if own:
        context.used.add(own)
    if name.text in context.merged.doubtful_names and not scope.call_site:
        raise AlreadyReported
    if own and arity(own.definition) != len(written):
        own = None
    if not own:
        if not written and (value := _player_or_choice(context, name.text, scope)):
            return value
        if value := forms.form(context, name, written, scope, node):
            return value
        if written and name.text not in _NAMED and (VALUE, name.text) not in context.merged.prelude:
            raise _unknown(context, name, len(written), scope)
    arguments = [(expressions.expression(context, a, scope), scope.place(a)) for a in written]
    if own:
        return defined(context, own, arguments, scope, node)
    return _built_in(context, name, arguments, scope, node)


def arity(definition: s.Definition) -> int:
    match definition:
        case s.Let():
            return len(definition.parameters)
        case s.Zone():
            return int(definition.per_player)
        case s.Var():
            return int(definition.holder is not None)
    return 0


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
    named = [p for p in _NAMED.get(name.text, ()) if len(p.parameters) == len(arguments)]
    found = [plain(value.type) for value, _ in arguments]
    exact = [p for p in named if list(map(plain, p.parameters)) == found]
    shared = context.merged.prelude.get((VALUE, name.text))
    if not exact and shared and arity(shared.definition) == len(arguments):
        return defined(context, shared, arguments, scope, node)
    usable = [
        p
        for p in named
        if all(
            converted(v, kind, at) for (v, at), kind in zip(arguments, p.parameters, strict=True)
        )
    ]
    for chosen in exact or usable or named:
        context.need_board("" if scope.call_site else name.text, chosen.boards, span)
        if chosen.op == "me":
            return scope.me
        pairs = zip(arguments, chosen.parameters, strict=True)
        values = [convert(value, kind, at) for (value, at), kind in pairs]
        if chosen.op == "top":
            storage.keep_order(context, values[0])
        return primitive(chosen.op, *values, span=span)
    if not arguments and (seat := _numbered_seat(context, name.text)) != NONE:
        return core.Const(T.PLAYER, seat)
    raise _unknown(context, name, len(arguments), scope)


def _numbered_seat(context: Context, name: str) -> int:
    if not re.fullmatch("p[1-9][0-9]?", name):
        return NONE
    if "players" in context.unknown:
        raise AlreadyReported
    return int(name[1:]) - 1 if int(name[1:]) <= len(context.seats) else NONE


def _unknown(context: Context, name: s.Name, given: int, scope: Scope) -> VariantError:
    span, word = scope.place(name), name.text
    known = {key[1]: entry for key, entry in context.merged.prelude.items() if key[0] == VALUE}
    known |= context.visible(VALUE, scope)
    arities = {len(p.parameters) for p in _NAMED.get(word, ())}
    if word in known:
        arities.add(arity(known[word].definition))
    # Written alone, these are far likelier meant as a pick than as the built-in.
    meant_local = not given and (word in ("tile", "cell") or similar(word, scope.names))
    if arities and not meant_local:
        counts = " or ".join(map(str, sorted(arities)))
        hint = f"say whose or which, as in `me.{word}`" if given == 0 and 1 in arities else ""
        if given == 1 and word in ("up", "down", "left", "right"):
            hint = f"`{word}` is a direction: the cell that way is `step(tile, {word})`"
        message = f"`{word}` takes {counts} argument{'s' * (arities != {1})}, not {given}"
        own = context.own_value(word, scope)
        notes = [Note("defined here", own.definition.name.span)] if own else []
        return error("wrong-arguments", message, span, hint, *notes)
    usage = next((form.usage for form in FORMS if form.name == word), None)
    if usage and not meant_local:
        return error("wrong-arguments", f"`{word}` is not used like this", span, f"write `{usage}`")
    if word in scope.names:
        return error("wrong-arguments", f"`{word}` takes no arguments", span)
    others = [*known, *filter(None, _NAMED), *(form.name for form in FORMS), *context.choices]
    hint = nearest(word, [*scope.names, *([] if arities else [*others, *context.seats.names])])
    if word == "it":
        hint = "`it` is the member being tested after `where`, `with highest` or `distinct by`"
    elif word in _OTHER_WORDS:
        hint = f"write `{_OTHER_WORDS[word]}`"
    elif context.board.coordinates(word) and not re.fullmatch("p[0-9]+", word):
        hint = f"a cell is written `@{word}`"
    elif arities and not hint:
        hint = "a pick is known only in its own move, and in the rules before and after that move"
    notes = [] if arities else context.whereabouts(VALUE, word)
    message = f"nothing is called `{word}` here"
    return error("unknown-name", message, span, "" if notes else hint, *notes)
