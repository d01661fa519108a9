"""Options, zones and variables: the names that stand for something kept."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import contextmanager

from attrs import evolve

from .. import core, limits
from ..bitsets import NONE
from ..core.constants import constant
from ..core.types import Type as T
from ..diagnostics import Note, VariantError, either, error, nearest
from ..diagnostics.source import Span
from ..equipment.boards import Feature
from ..equipment.directions import STANDING_STILL
from ..files.reading import legible
from ..modules.merge import Entry
from ..parsing import syntax as s
from . import expressions, names
from .context import AlreadyReported, Context, Scope
from .conversions import Argument, call, convert, primitive

_SWITCH = {"yes": True, "no": False}


def choice(context: Context, name: str) -> core.Const:
    return core.Const(T.CHOICE, context.choices[name][0])


def option(context: Context, entry: Entry[s.Option], span: Span) -> core.Const:
    name = entry.definition.name.text
    if name not in context.options:
        with context.expanding(entry, span):
            context.options[name] = _settle(context, entry)
    value = context.options[name].value
    if isinstance(value, str):
        return choice(context, value)
    return core.Const(T.TRUTH if isinstance(value, bool) else T.NUMBER, int(value))


def _settle(context: Context, entry: Entry[s.Option]) -> core.Option:
    """The default, then a file's `set`, then the caller's value. Each must be valid."""
    written = entry.definition
    name, choices = written.name.text, tuple(c.text for c in written.choices)
    _check_allowed(written)
    first = written.bounds[0] if written.bounds else choices[0] if choices else False
    settled = core.Option(name, first, written.bounds, choices, written.description)
    if not (written.bounds or choices) and isinstance(number := written.default, s.Number):
        hint = f"write `option {name} in 0..{max(2 * number.value, 10)} = {number.value}`"
        raise error("option-value", "an option that is a number needs a range", number.span, hint)
    with context.recovering():
        settled = _written(context, settled, written.default, Scope.of(entry))
    if name in context.merged.settings:
        setting, layer = context.merged.settings[name]
        with context.recovering(), _declared_at(written):
            settled = _written(context, settled, setting.value, Scope(layer))
    if name in context.overrides:
        with context.recovering(), _declared_at(written):
            settled = with_value(settled, context.overrides[name], None)
    return settled


def _check_allowed(written: s.Option) -> None:
    if written.bounds and written.bounds[0] > written.bounds[1]:
        hint = f"write `{written.bounds[1]}..{written.bounds[0]}`"
        raise error("option-value", "this option's range runs downwards", written.span, hint)
    seen = set()
    for each in written.choices:
        if each.text in seen:
            raise error("duplicate", f"this option offers `{each.text}` twice", each.span)
        seen.add(each.text)


@contextmanager
def _declared_at(option: s.Option) -> Iterator[None]:
    try:
        yield
    except VariantError as problem:
        first = problem.diagnostics[0]
        if first.code != "option-value":
            raise
        note = Note("the option is defined here", option.name.span)
        raise VariantError(evolve(first, notes=(note,))) from None


def _written(context: Context, old: core.Option, node: s.Expression, scope: Scope) -> core.Option:
    if isinstance(node, s.Name) and (
        node.text in old.choices or not context.own_value(node.text, scope)
    ):
        if node.text in context.merged.broken_names:
            raise AlreadyReported
        return with_value(old, node.text, node.span)
    value = expressions.expression(context, node, scope)
    number = constant(value, node.span)
    if value.type is T.CHOICE:
        chosen = next(name for name, (each, _) in context.choices.items() if each == number)
        return with_value(old, chosen, node.span)
    if value.type is T.TRUTH:
        return with_value(old, bool(number), node.span)
    convert(value, T.NUMBER, node.span)
    return with_value(old, number, node.span)


def with_value(old: core.Option, value: core.OptionValue, span: Span | None) -> core.Option:
    """Text is read as it would be in a file, so that `--set` can pass it straight on."""
    if isinstance(value, int) and abs(value) > limits.NUMBER:
        value = f"a number beyond {limits.NUMBER:,}"
    shown = legible(core.spelt(value))
    text = shown.strip().lower()
    if old.bounds:
        low, high = old.bounds
        if re.fullmatch(r"[0-9]{1,10}", text) and low <= int(text) <= high:
            return evolve(old, value=int(text))
        hint = f"give a whole number from {low} to {high}"
    elif old.choices:
        if text in old.choices:
            return evolve(old, value=text)
        hint = nearest(text, old.choices, or_list=True)
    else:
        if text in _SWITCH:
            return evolve(old, value=_SWITCH[text])
        hint = f"it is a switch: give {either(_SWITCH)}"
    raise error("option-value", f"the option `{old.name}` cannot be `{shown}`", span, hint)


def declare_zone(context: Context, entry: Entry[s.Zone]) -> int:
    if entry not in context.first_zone:
        written = entry.definition
        _refuse_many(context, written)
        context.first_zone[entry] = len(context.zones)
        holders = range(len(context.seats)) if written.per_player else [NONE]
        context.zones += [core.Zone(written.name.text, p, written.visibility) for p in holders]
    return context.first_zone[entry]


def zone(context: Context, entry: Entry[s.Zone], arguments: list[Argument]) -> core.Expr:
    first = core.Const(T.ZONE, declare_zone(context, entry))
    if not arguments:
        return first
    return call(T.ZONE, "own_zone", first, convert(arguments[0][0], T.PLAYER, arguments[0][1]))


def keep_order(context: Context, which: core.Expr) -> None:
    """A zone is a stack once some rule shuffles it or looks at its top."""
    first = which.arguments[0] if isinstance(which, core.Call) else which
    assert isinstance(first, core.Const)
    count = 1 if context.zones[first.value].holder == NONE else len(context.seats)
    for index in (
        [] if context.zones[first.value].ordered else range(first.value, first.value + count)
    ):
        context.zones[index] = evolve(context.zones[index], ordered=True)


def declare_variable(context: Context, entry: Entry[s.Var]) -> int:
    if entry not in context.variables:
        written = entry.definition
        _refuse_many(context, written)
        kind = names.named_type(written.type)
        if kind in (T.TILE, T.ZONE, T.CORNER):
            hint = "use `corners`" if kind is T.CORNER else "use `tiles`, which can be empty"
            raise error("wrong-type", f"a variable cannot be {kind.value}", written.type.span, hint)
        if written.holder == "cell":
            context.need_board("per cell", Feature.CELLS, written.span)
        initial = {T.PLAYER: NONE, T.CELL: NONE, T.DIRECTION: STANDING_STILL}.get(kind, 0)
        if written.initial:
            with context.expanding(entry, written.span), context.recovering():
                value = expressions.typed(context, written.initial, Scope.of(entry), kind)
                hint = "give it this value in a `setup`, with `set`"
                initial = context.fixed(value, written.initial.span, hint)
        name = written.name.text
        context.variable_numbers[entry] = len(context.variables)
        context.variables[entry] = core.Variable(
            name, kind, written.holder, written.lifetime, initial
        )
    return context.variable_numbers[entry]


def _refuse_many(context: Context, definition: s.Definition) -> None:
    if len(context.variables) + len(context.first_zone) >= limits.VARIABLES_AND_ZONES:
        message = f"a game has at most {limits.VARIABLES_AND_ZONES} variables and zones"
        raise error("limit", message, definition.name.span)


def variable(context: Context, entry: Entry[s.Var], arguments: list[Argument]) -> core.Read:
    index = declare_variable(context, entry)
    kept = context.variables[entry]
    holder: core.Expr = core.Const(T.NUMBER, 0)
    for value, span in arguments:
        holder = convert(value, T.CELL if kept.holder == "cell" else T.PLAYER, span)
    if kept.holder == "team":
        holder = call(T.PLAYER, "first_or_none", primitive("team", holder))
    return core.Read(kept.type, index, holder)
