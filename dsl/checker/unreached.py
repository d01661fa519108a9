"""Definitions that no rule reaches. The others are checked where they are used."""

from __future__ import annotations

from attrs import evolve

from ..core.types import Type as T
from ..diagnostics import error
from ..modules.library import prelude
from ..modules.merge import Entry
from ..parsing import syntax as s
from . import diagrams, scopes
from .context import Context
from .conversions import named_type
from .scopes import Scope


def check_unreached(context: Context, orphans: list[Entry[s.Rule]]) -> None:
    """`orphans` are the rules that name a move that does not exist."""
    merged = context.merged
    replaced = [entry for entry in merged.prelude.values() if entry.layer is not prelude()]
    for entry in (*merged.all(s.Let), *replaced):
        if isinstance(entry.definition, s.Let):
            _check_let(context, entry, entry.definition)
    for diagram in merged.all(s.Diagram):
        if diagram not in context.arranged and _suits_the_equipment(context, diagram):
            diagrams.placements(context, diagram.definition.rows, Scope.of(diagram))
    picks = list(scopes.picks(merged.all(s.Move), context.budget)) if orphans else []
    for rule in orphans:
        context.invalid(rule.definition, Scope.of(rule, picks))


def _suits_the_equipment(context: Context, diagram: Entry[s.Diagram]) -> bool:
    """A diagram that is not set out may be for a board that a house rule or an option changed."""
    merged = context.merged
    given = [e for kind in ("players", "board", "tiles") if (e := merged.entries.get((kind, kind)))]
    if not all(diagram.layer.sees(entry.layer) for entry in given):
        return False
    sizes = [part for entry in merged.all(s.Board) for part in entry.definition.size]
    sizes += [part for entry in merged.all(s.Tiles) for part in entry.definition.digits]
    varies = context.seats.least < context.seats.most
    return not (varies and diagram in context.used) and all(isinstance(x, s.Number) for x in sizes)


def _check_let(context: Context, entry: Entry[s.Definition], let: s.Let) -> None:
    """A parameter with no type could be anything, so what uses it is checked for names alone."""
    scope = evolve(Scope.of(entry), allows_stuck=True)
    for parameter, local in zip(let.parameters, scopes.parameters(let), strict=True):
        with context.recovering():
            if parameter.name.text in scope.names:
                message = f"two parameters are called `{parameter.name.text}`"
                raise error("duplicate", message, parameter.name.span)
            if parameter.type and (kind := named_type(parameter.type)) is not T.ZONE:
                local.type = kind
        scope = scope.binding(local)
    if id(let.value) not in context.reached:
        with context.recovering(), context.budget.expanding(entry, let.name.span):
            # With no call to go by, a warning about how it is used would be a guess.
            known = len(context.warnings)
            context.expression(let.value, scope)
            del context.warnings[known:]
