"""Checking and lowering the statements that change a game."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from typing import Any, Literal

from attrs import evolve, frozen

from .. import core
from ..bitsets import NONE
from ..core.builtins import ACTIONS
from ..core.constants import constant
from ..core.types import Type as T
from ..diagnostics import VariantError, error
from ..diagnostics.source import Span
from ..modules.merge import VALUE, Entry
from ..parsing import syntax as s
from . import diagrams, recovery, storage
from .context import AlreadyReported, Context, Scope
from .conversions import convert, member_type, mismatch
from .expressions import drawn_from, expression, listed, typed

Phase = Literal["setup", "move", "turn", "end", "after round", "result", "example"]


@frozen
class Where:
    """When a block runs, and the name that a round which it ends is said to end by."""

    phase: Phase
    name: str
    # In a branch that the options rule out.
    idle: bool = False
    # The variable of a loop over players that this is inside.
    player: str = ""


def spliced(context: Context, body: s.Block, scope: Scope) -> Iterator[tuple[s.Statement, Scope]]:
    """The statements, with the old body in place of `inherited`, each with its file's scope."""
    for statement in body:
        context.spend(1, statement.span)
        if not isinstance(statement, s.Inherited):
            yield statement, scope
            continue
        old = scope.entry.replaced if scope.entry else None
        if old is None:
            message = "`inherited` belongs inside a definition that starts with `replace`"
            context.report(error("misplaced", message, statement.span))
            continue
        inner = evolve(scope, layer=old.layer, entry=old)
        yield from spliced(context, old.definition.body, inner)


def block(context: Context, body: s.Block, scope: Scope, where: Where) -> core.Block:
    lowered: list[core.Statement] = []
    for node, home in spliced(context, body, scope):
        statements, scope = statement(context, node, evolve(home, names=scope.names), where)
        lowered += statements
    return tuple(lowered)


def statement(
    context: Context, node: s.Statement, scope: Scope, where: Where
) -> tuple[core.Block, Scope]:
    """The lowered statement, and the scope for those that follow it."""
    context.enter(node.span)
    try:
        match node:
            case s.Bind():
                return _bind(context, node, scope)
            case s.Roll():
                source = drawn_from(context, node.name, node.source, scope)
                local = context.local(member_type(source), node.name.text)
                return (core.Roll(local, source, node.span),), scope.binding(node.name, local)
        return _effect(context, node, scope, where), scope
    except (VariantError, AlreadyReported) as problem:
        context.report(problem)
        recovery.check_the_rest(context, node, scope)
    finally:
        context.depth -= 1
    if isinstance(node, s.Bind | s.Roll | s.Pick):
        return (), scope.binding(node.name, None)
    return (), scope


def _bind(context: Context, node: s.Bind, scope: Scope) -> tuple[core.Block, Scope]:
    name, value = node.name.text, expression(context, node.value, scope)
    if isinstance(value, core.Const):
        return (), scope.binding(node.name, value)
    if isinstance(value, core.Call) and (value.type is T.ZONE or listed(value)):
        # A zone or a list stays recognisable, with its parts as they are now.
        binds = [core.Bind(context.local(part.type, name), part) for part in value.arguments]
        parts = [b.value if isinstance(b.value, core.Const) else b.local for b in binds]
        return tuple(binds), scope.binding(node.name, evolve(value, arguments=tuple(parts)))
    local = context.local(value.type, name)
    return (core.Bind(local, value),), scope.binding(node.name, local)


def _effect(context: Context, node: s.Statement, scope: Scope, where: Where) -> core.Block:
    match node:
        case s.Action():
            return (_action(context, node, scope, where),)
        case s.Assign():
            return (_assignment(context, node, scope, where),)
        case s.If():
            test: core.Expr = core.YES
            fixed = None
            with context.recovering():
                test = typed(context, node.test, scope, T.TRUTH)
                with suppress(VariantError):
                    fixed = bool(constant(test, node.span))
            then, otherwise = (
                block(context, body, scope, evolve(where, idle=where.idle or fixed is ruled_out))
                for body, ruled_out in ((node.then, False), (node.otherwise, True))
            )
            return (core.If(test, then, otherwise),)
        case s.For():
            source = drawn_from(context, node.variable, node.source, scope)
            local = context.local(member_type(source), node.variable.text, node.source.span)
            inside = evolve(where, player=local.name) if local.type is T.PLAYER else where
            body = block(context, node.body, scope.binding(node.variable, local), inside)
            return (core.For(local, source, body),)
        case s.Arrange(diagram=name):
            entry = context.find("diagram", name.text, scope)
            if entry is None:
                raise context.unknown_name("diagram", name, scope)
            context.used.add(entry)
            if where.idle:
                return ()
            context.arranged.add(entry)
            return diagrams.arrange(context, entry.definition.rows, Scope.of(entry))
        case s.Require() if where.phase == "setup":
            refused = core.negated(typed(context, node.test, scope, T.TRUTH))
            return (core.If(refused, (core.Do("redeal", (), node.span),)),)
        case s.Require():
            hint = "put it before a move's effects, in a rule `before` a move, or in a setup"
            raise error("misplaced", "`require` cannot stand here", node.span, hint)
    hint = "picks come first in a move, before anything changes"
    raise error("misplaced", "`pick` cannot stand here", node.span, hint)


def _action(context: Context, node: s.Action, scope: Scope, where: Where) -> core.Do:
    action, verb = ACTIONS[node.verb], node.verb
    context.need_board(action.usage.split()[0], action.needs, node.span)
    pairs = zip(node.arguments, action.parameters, strict=False)
    if action.parameters[-1:] == (T.ZONE,):
        _refuse_the_board(context, node.arguments[-1], scope)
    values = [typed(context, argument, scope, kind) for argument, kind in pairs]
    match verb:
        case "put_on" if isinstance(values[0], core.Call) and values[0].op == "turned":
            message = "this is the tile in every way round, and it can lie in only one"
            hint = "pick one, as in `pick tile in turned(me.hand)`, or write `tile.rotated`"
            raise error("wrong-type", message, node.arguments[0].span, hint)
        case "put_on" | "scatter":
            values.append(core.YES if node.face_down else core.NO)
        case "take":
            verb = "put_into"
            values.append(_taken(context, scope, node.span))
        case "remove":
            verb = "put_into"
            values.append(core.Const(T.ZONE, core.BOX))
        case "shuffle" | "deal" | "put_under":
            storage.keep_order(context, values[1])
        case "score" if len(values) == 1:
            _ask_whose_score(context, where, node.span)
            values.append(convert(scope.me, T.PLAYERS, node.span))
        case "again" if where.phase != "move":
            message = "`again` belongs in a move, or in a rule after a move"
            raise error("misplaced", message, node.span, "`next me` gives a whole new turn")
        case "win" | "lose" | "tie":
            values.append(core.Const(T.NUMBER, _reason(context, where, node.span)))
    return core.Do(verb, tuple(values), node.span)


def _ask_whose_score(context: Context, where: Where, span: Span) -> None:
    """Where a bare `score` would pay someone other than it seems to."""
    if (where.player or where.phase in ("after round", "result")) and context.seats.most > 1:
        hint = f"add `for {where.player or 'winners'}`, or `for me` for whoever moved last"
        raise error("missing", "this does not say whose score it is", span, hint)


def _taken(context: Context, scope: Scope, span: Span) -> core.Expr:
    """Where `take` puts tiles. An author's own `taken` counts only if it is such a zone."""
    shared: Entry[Any] | None = context.merged.prelude.get((VALUE, "taken"))
    for entry in (context.own_value("taken", scope), shared):
        if entry and isinstance(entry.definition, s.Zone) and entry.definition.per_player:
            context.used.add(entry)
            return storage.zone(context, entry, [(scope.me, span)])
    hint = "add `zone taken per player open`, or write `put ... into ...`"
    raise error("unknown-name", "`take` needs each player to have a zone `taken`", span, hint)


def _refuse_the_board(context: Context, zone: s.Expression, scope: Scope) -> None:
    if isinstance(zone, s.Name) and zone.text == "board":
        found = expression(context, zone, scope).type
        if found is not T.ZONE:
            hint = "to lay tiles, write `scatter TILES on CELLS` or `put TILE on CELL`"
            raise mismatch(T.ZONE.value, found, zone.span, hint)


def _reason(context: Context, where: Where, span: Span) -> int:
    if where.phase in ("after round", "example"):
        hint = "`result` decides the whole game" if where.phase == "after round" else ""
        raise error("misplaced", "a round cannot be ended from here", span, hint)
    if where.phase == "result":
        return NONE
    return context.reasons.setdefault(where.name, len(context.reasons))


def _assignment(context: Context, node: s.Assign, scope: Scope, where: Where) -> core.Statement:
    target = expression(context, node.target, scope)
    match target:
        case core.Read():
            value = typed(context, node.value, scope, target.type)
            return core.Assign(target.variable, target.holder, value)
        case core.Call(op=op) if op in ("score", "quiet_moves") or (
            op in ("moves", "passes", "round") and where.phase == "example"
        ):
            value = typed(context, node.value, scope, T.NUMBER)
            return core.Do(f"set_{target.op}", (*target.arguments, value), node.span)
    hint = "`set` changes a `var`, a player's `score` or `quiet_moves`"
    message = f"`{node.target.span.text}` cannot be changed during play"
    raise error("not-variable", message, node.target.span, hint)
