"""Checking a whole variant, with its options and number of players fixed."""

from __future__ import annotations

import sys

from attrs import evolve, frozen

from .. import core, limits
from ..core import Options, work
from ..core.types import Type as T
from ..diagnostics import Diagnostic, VariantError, error, nearest
from ..files.reading import legible
from ..modules.merge import Entry, Merged
from ..parsing import syntax as s
from . import moves, storage, table
from .context import STUCK, Context, Scope
from .conversions import convert
from .expressions import expression, typed
from .statements import Phase, Where, block
from .unused import check_unused

# Python frames that the checker, the optimiser or an engine may need for one level of nesting.
_FRAMES_PER_LEVEL = 40


@frozen
class Checked:
    """`program` is None unless it can be played; `context` is None if checking had to stop."""

    problems: tuple[Diagnostic, ...]
    context: Context | None = None
    program: core.Program | None = None


def lower(
    merged: Merged, options: Options | None = None, players: int | None = None
) -> core.Program:
    """Raises a VariantError that lists every mistake found."""
    result = checked(merged, options or {}, players)
    if result.program is None:
        unfinished = Diagnostic(
            "base", f"{merged.stack.name} is a base that lacks players, a board or tiles"
        )
        raise VariantError(*result.problems or [unfinished])
    return result.program


def checked(
    merged: Merged, options: Options, players: int | None, *, setup_only: bool = False
) -> Checked:
    context = _new_context(merged, options)
    try:
        _prepare(context, players)
        if not merged.is_base and not merged.is_equipped:
            # Most likely an `extends` is missing, and with it any name at all.
            return Checked(_in_order(context)[:1])
        program = completed(context, _program(context, setup_only))
        if context.problems or context.unknown or merged.has_broken_parts:
            return Checked(_in_order(context), context)
        work.refuse_heavy(program, context.loops)
    except VariantError as limit:
        return Checked((*_in_order(context), *limit.diagnostics))
    context.sound = True
    return Checked((), context, program)


def prepared(merged: Merged, options: Options, players: int | None) -> Context:
    """A context in which to ask the types of a sound variant's expressions."""
    context = _new_context(merged, options)
    _prepare(context, players)
    return context


def _new_context(merged: Merged, options: Options) -> Context:
    needed = 1000 + _FRAMES_PER_LEVEL * limits.EXPANDED_NESTING
    sys.setrecursionlimit(max(sys.getrecursionlimit(), needed))
    context = Context(merged, {legible(name).lower(): value for name, value in options.items()})
    moves.allow_can(context)
    return context


def completed(context: Context, program: core.Program) -> core.Program:
    variables = tuple(context.variables.values())
    return evolve(program, zones=tuple(context.zones), variables=variables, slots=context.slots)


def _prepare(context: Context, players: int | None) -> None:
    merged = context.merged
    context.spend(len(merged.entries) // 2, merged.stack.main.file.source.start)
    table.set_seats(context, players)
    declared = {entry.definition.name.text: entry for entry in merged.all(s.Option)}
    for name in sorted(context.overrides.keys() - declared.keys() - merged.broken_words):
        hint = nearest(name, declared, or_list=True) or "it has no options"
        context.report(
            error("unknown-option", f"{merged.stack.name} has no option `{name}`", None, hint)
        )
    for entry in declared.values():
        with context.recovering():
            storage.option(context, entry, entry.definition.span)
    table.set_table(context)


def _in_order(context: Context) -> tuple[Diagnostic, ...]:
    return tuple(sorted(context.problems, key=context.merged.stack.order))


def _program(context: Context, setup_only: bool) -> core.Program:
    merged = context.merged
    accepts: tuple[int, ...] = ()
    with context.recovering():
        accepts = table.accepts(context)
    for zone in merged.all(s.Zone):
        storage.declare_zone(context, zone)
    for variable in merged.all(s.Var):
        with context.recovering():
            storage.declare_variable(context, variable)
    setup = tuple(each for e in merged.in_order(s.Setup) for each in _scoped(context, e, "setup"))
    heading = merged.stack.main.file.heading
    program = core.Program(
        name=merged.stack.name,
        title=merged.title,
        span=heading.span if heading else merged.stack.main.file.source.start,
        options=context.options,
        seats=context.seats,
        board=context.board,
        tiles=context.tiles,
        accepts=accepts,
        setup=setup,
    )
    return program if setup_only else _with_play(context, program)


def _with_play(context: Context, program: core.Program) -> core.Program:
    before_turn = _rules(context, "before", "turn", "turn")
    lowered_moves = moves.lower_moves(context)
    after_turn = _rules(context, "after", "turn", "turn")
    endings, stuck_endings = _endings(context)
    after_round = _rules(context, "after", "round", "after round")
    match_over, result = _result(context)
    measures, invariants = _observations(context)
    check_unused(context)
    return evolve(
        program,
        before_turn=before_turn,
        moves=lowered_moves,
        offers=moves.offers(lowered_moves),
        optional_offers=moves.optional_offers(lowered_moves),
        after_turn=after_turn,
        endings=endings,
        stuck_endings=stuck_endings,
        after_round=after_round,
        match_over=match_over,
        result=result,
        measures=measures,
        invariants=invariants,
        rules=tuple(context.rules),
        reasons=tuple(context.reasons),
    )


def _scoped(context: Context, entry: Entry[s.Procedure], phase: Phase) -> core.Block:
    where = Where(phase, entry.definition.name.text)
    return (core.If(core.YES, block(context, entry.definition.body, Scope.of(entry), where)),)


def _rules(context: Context, timing: str, event: str, phase: Phase) -> core.Block:
    return tuple(
        statement
        for entry in moves.rules(context, timing, event)
        for statement in moves.fired(
            context, entry, Scope.of(entry), Where(phase, entry.definition.name.text)
        )
    )


def _endings(context: Context) -> tuple[core.Block, core.Block]:
    """The endings tried after every move, and those tried when a player has no move."""
    ordinary, stuck = [], []
    for entry in context.merged.in_order(s.End):
        body = _scoped(context, entry, "end")
        with context.recovering():
            test = moves.condition(context, entry.definition, evolve(Scope.of(entry), stuck=STUCK))
            if STUCK in core.walk(test):
                stuck.append(core.If(_knowing_stuck(test, core.YES), body))
            ordinary.append(core.If(_knowing_stuck(test, core.NO), body))
            if not _decides(entry):
                message, name = "this ending does not end the round", entry.definition.name
                raise error("missing", message, name.span, "finish with `win`, `lose` or `tie`")
    return tuple(ordinary), tuple(stuck)


def _knowing_stuck(test: core.Expr, answer: core.Const) -> core.Expr:
    return answer if test == STUCK else core.rebuilt(test, lambda e: _knowing_stuck(e, answer))


def _decides(entry: Entry[s.End]) -> bool:
    parts = list(s.walk(entry.definition))
    if any(isinstance(part, s.Action) and part.verb in ("win", "lose", "tie") for part in parts):
        return True
    inherits = any(isinstance(part, s.Inherited) for part in parts)
    return inherits and (entry.replaced is None or _decides(entry.replaced))


def _result(context: Context) -> tuple[core.Expr, core.Block]:
    if entry := context.merged.one(s.Result):
        body = _scoped(context, entry, "result")
        with context.recovering():
            return moves.condition(context, entry.definition, Scope.of(entry)), body
    return core.YES, ()


def _observations(context: Context) -> tuple[tuple[core.Measure, ...], tuple[core.Invariant, ...]]:
    measures, invariants = [], []
    for entry in context.merged.all(s.Measure):
        with context.recovering():
            measure, scope = entry.definition, Scope.of(entry)
            value = expression(context, measure.value, scope)
            if value.type is not T.TRUTH:
                value = convert(value, T.NUMBER, measure.value.span)
            measures.append(core.Measure(measure.name.text, value, measure.description))
    for claim in context.merged.all(s.Invariant):
        with context.recovering():
            invariant = claim.definition
            test = typed(context, invariant.test, Scope.of(claim), T.TRUTH)
            requirement = core.Requirement(test, invariant.message, invariant.span)
            invariants.append(core.Invariant(invariant.name.text, requirement))
    return tuple(measures), tuple(invariants)
