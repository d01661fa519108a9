"""Definitions that no rule reaches. The others are checked where they are used."""

from __future__ import annotations

from attrs import evolve

from ..core.types import Type as T
from ..diagnostics import error
from ..modules.library import prelude
from ..modules.merge import Entry
from ..parsing import syntax as s
from . import diagrams, recovery
from .context import STUCK, Binding, Context, Scope
from .expressions import expression
from .names import named_type


def check_unused(context: Context) -> None:
    merged = context.merged
    replaced = [entry for entry in merged.prelude.values() if entry.layer is not prelude()]
    for entry in (*merged.all(s.Let), *replaced):
        if isinstance(entry.definition, s.Let):
            _check_let(context, entry, entry.definition)
    for diagram in merged.all(s.Diagram):
        if diagram not in context.arranged and _drawn_for_this_table(context, diagram):
            diagrams.arrange(context, diagram.definition.rows, Scope.of(diagram))
    picks = {
        node.name.text: None
        for move in merged.all(s.Move)
        for node in move.definition.body
        if isinstance(node, s.Pick)
    }
    for rule in merged.all(s.Rule):
        if rule in context.orphans:
            recovery.check_the_rest(context, rule.definition, evolve(Scope.of(rule), names=picks))


def _drawn_for_this_table(context: Context, diagram: Entry[s.Diagram]) -> bool:
    """A diagram that is not set out may be for a board that a house rule or an option changed."""
    merged = context.merged
    table = [e for kind in ("players", "board", "tiles") if (e := merged.entries.get((kind, kind)))]
    if not all(diagram.layer.sees(entry.layer) for entry in table):
        return False
    sizes = [part for entry in merged.all(s.Board) for part in entry.definition.size]
    sizes += [part for entry in merged.all(s.Tiles) for part in entry.definition.digits]
    varies = context.seats.least < context.seats.most
    return not (varies and diagram in context.used) and all(isinstance(x, s.Number) for x in sizes)


def _check_let(context: Context, entry: Entry[s.Definition], let: s.Let) -> None:
    """A parameter with no type could be anything, so what uses it is checked for names alone."""
    scope = evolve(Scope.of(entry), stuck=STUCK)
    for parameter in let.parameters:
        stand_in: Binding = None
        with context.recovering():
            if parameter.name.text in scope.names:
                message = f"two parameters are called `{parameter.name.text}`"
                raise error("duplicate", message, parameter.name.span)
            if parameter.type and (kind := named_type(parameter.type)) is not T.ZONE:
                stand_in = context.local(kind, parameter.name.text)
        scope = scope.binding(parameter.name, stand_in)
    if id(let.value) not in context.reached:
        with context.recovering(), context.expanding(entry, let.name.span):
            # A stand-in says nothing of how the definition would be used.
            known = len(context.warnings)
            expression(context, let.value, scope)
            del context.warnings[known:]
