"""A move and the rules round it: what makes it legal, and what it then does."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from attrs import evolve

from .. import core, limits
from ..core.types import Type as T
from ..diagnostics import Note, error
from ..modules.merge import Entry
from ..parsing import syntax as s
from .context import ME, Binding, Context, Postponed, Scope
from .conversions import member_type, primitive
from .expressions import balanced, drawn_from, expression, typed
from .statements import Where, block, spliced, statement

EVENTS = {"before": ("turn",), "after": ("turn", "round")}


def lower_moves(context: Context) -> tuple[core.Move, ...]:
    for entry in context.merged.all(s.Rule):
        _check_events(context, entry)
    moves = []
    for move in context.merged.all(s.Move):
        with context.recovering():
            moves.append(_move(context, move))
    return tuple(moves)


def allow_can(context: Context) -> None:
    context.can = _can


def rules(context: Context, timing: str, event: str) -> list[Entry[s.Rule]]:
    return context.rules_by_event.get((timing, event), [])


def fired(context: Context, entry: Entry[s.Rule], scope: Scope, where: Where) -> core.Block:
    rule = entry.definition
    number = context.rules.setdefault(rule.name.text, len(context.rules))
    body = core.Fire(number, block(context, rule.body, scope, where))
    with context.recovering():
        return (core.If(condition(context, rule, scope), (body,)),)
    return ()


def condition(context: Context, definition: s.Procedure, scope: Scope) -> core.Expr:
    return typed(context, definition.when, scope, T.TRUTH) if definition.when else core.YES


def offers(moves: Sequence[core.Move]) -> tuple[core.Block, ...]:
    """For each tier, the statements that list its moves."""
    tiered = [(index, move) for index, move in enumerate(moves) if not move.optional]
    return tuple(
        tuple(_offer(index, move) for index, move in tiered if move.tier == tier)
        for tier in sorted({move.tier for _, move in tiered})
    )


def optional_offers(moves: Sequence[core.Move]) -> core.Block:
    return tuple(_offer(index, move) for index, move in enumerate(moves) if move.optional)


def candidates(pick: core.Pick) -> core.Expr:
    """What can be picked: the members that meet the requirements, with equal tiles merged."""
    allowed = _meeting(pick)
    merge = {T.TILES: "unlike_tiles", T.POSES: "unlike_poses"}.get(allowed.type)
    return primitive(merge, allowed) if merge else allowed


def _meeting(pick: core.Pick) -> core.Expr:
    if not pick.requirements:
        return pick.source
    return core.Fold(pick.source.type, "where", pick.local, pick.source, _all(pick.requirements))


def _all(requirements: Sequence[core.Requirement]) -> core.Expr:
    return balanced(core.both, [core.YES, *(requirement.test for requirement in requirements)])


def _offer(index: int, move: core.Move) -> core.Statement:
    earlier = move.picks[:-1]
    last = candidates(move.picks[-1]) if move.picks else None
    listing: core.Statement = core.Offer(index, tuple(pick.local for pick in earlier), last)
    for pick in reversed(earlier):
        listing = core.For(pick.local, candidates(pick), (listing,))
    return core.If(_all(move.guards), (listing,))


def _check_events(context: Context, entry: Entry[s.Rule]) -> None:
    scope, general = Scope.of(entry), EVENTS[entry.definition.timing]
    for event in entry.definition.events:
        dropped = ("move", event.text) in context.merged.dropped
        if not (event.text in general or dropped or context.find("move", event.text, scope)):
            context.report(context.unknown_name("move", event, scope, *general))
            context.orphans.add(entry)


def _move(context: Context, entry: Entry[s.Move]) -> core.Move:
    name = entry.definition.name
    if name.text in EVENTS["after"]:
        hint = f"`after {name.text}` already has a meaning"
        raise error("misplaced", f"a move cannot be called `{name.text}`", name.span, hint)
    legality = _Legality(context, entry, ME)
    where = Where("move", name.text)
    effects: list[core.Statement] = []
    scope = evolve(legality.scope, names={})
    for position, (node, home) in enumerate(spliced(context, entry.definition.body, scope)):
        if position < legality.length and isinstance(node, s.Pick):
            scope = scope.binding(node.name, legality.names[node.name.text])
        elif position >= legality.length or isinstance(node, s.Bind):
            lowered, scope = statement(context, node, evolve(home, names=scope.names), where)
            effects += lowered
    for rule in rules(context, "after", name.text):
        inner = evolve(Scope.of(rule), names=legality.names)
        effects += fired(context, rule, inner, Where("move", rule.definition.name.text))
    guards, picks = legality.sorted()
    tier, is_pass = _tier(context, entry), _is_pass(context, entry)
    optional = entry.definition.optional
    return core.Move(name.text, tier, is_pass, guards, picks, tuple(effects), name.span, optional)


def _is_pass(context: Context, entry: Entry[s.Move]) -> bool:
    body = spliced(context, entry.definition.body, Scope.of(entry))
    return all(isinstance(node, s.Require | s.Bind) for node, _ in body)


def _tier(context: Context, entry: Entry[s.Move]) -> int:
    return 1 + _is_pass(context, entry) if entry.definition.otherwise else 0


def _can(context: Context, entry: Entry[s.Move], me: core.Expr) -> core.Expr:
    tier = _tier(context, entry)
    others = context.merged.all(s.Move) if tier else []
    context.spend(len(others) // 10, entry.definition.name.span)
    earlier = [e for e in others if not e.definition.optional and _tier(context, e) < tier]
    tests = [core.negated(_has_picks(context, other, me)) for other in earlier]
    return balanced(core.both, [*tests, _has_picks(context, entry, me)])


def _has_picks(context: Context, entry: Entry[s.Move], me: core.Expr) -> core.Expr:
    guards, picks = _Legality(context, entry, me).sorted()
    test: core.Expr = core.YES
    for pick in reversed(picks):
        test = core.Fold(T.TRUTH, "any", pick.local, _meeting(pick), test)
    return core.both(_all(guards), test)


class _Legality:
    """A move's picks and requirements: its own, then those of the rules before it."""

    def __init__(self, context: Context, entry: Entry[s.Move], me: core.Expr) -> None:
        self.context = context
        self.scope = evolve(Scope.of(entry), me=me)
        self.picks: list[core.Pick] = []
        self.requirements: list[core.Requirement] = []
        self.names: dict[str, Binding] = {}
        # How many of the move's statements come before its first effect.
        self.length = 0
        move = entry.definition
        with context.expanding(entry, move.name.span):
            if move.when:
                with context.recovering():
                    test = condition(context, move, self.scope)
                    self.requirements.append(core.Requirement(test, "", move.when.span))
            self._own(move.body)
            for rule in rules(context, "before", move.name.text):
                scope = evolve(Scope.of(rule), me=me, names=self.names)
                when: core.Expr = core.YES
                with context.recovering():
                    when = condition(context, rule.definition, scope)
                self.requirements += self._required(rule.definition.body, scope, when)

    def sorted(self) -> tuple[tuple[core.Requirement, ...], tuple[core.Pick, ...]]:
        """Each requirement is tested as soon as the picks that it names are made."""
        stages: list[list[core.Requirement]] = [[] for _ in range(len(self.picks) + 1)]
        for requirement in self.requirements:
            parts = {part for part in core.walk(requirement.test) if isinstance(part, core.Local)}
            named = [stage for stage, pick in enumerate(self.picks, 1) if pick.local in parts]
            stages[max(named, default=0)].append(requirement)
        pairs = zip(self.picks, stages[1:], strict=True)
        return tuple(stages[0]), tuple(evolve(p, requirements=tuple(own)) for p, own in pairs)

    def _own(self, body: s.Block) -> None:
        names = self.scope.names
        for node, home in spliced(self.context, body, self.scope):
            scope = evolve(home, names=names)
            match node:
                case s.Pick():
                    self.names[node.name.text] = self._pick(node, scope)
                    names = scope.binding(node.name, self.names[node.name.text]).names
                case s.Bind():
                    names = scope.binding(node.name, self._postponed(node, scope)).names
                case s.Require():
                    self.requirements += self._required((node,), scope, core.YES)
                case _:
                    return
            self.length += 1

    def _pick(self, node: s.Pick, scope: Scope) -> Binding:
        with self.context.recovering():
            if node.name.text in self.names:
                message = f"this move already picks `{node.name.text}`"
                first = [Note("here", p.span) for p in self.picks if p.local.name == node.name.text]
                raise error("duplicate", message, node.name.span, "", *first)
            if len(self.names) >= limits.PICKS:
                raise error("limit", f"a move has at most {limits.PICKS} picks", node.span)
            source = drawn_from(self.context, node.name, node.source, scope)
            local = self.context.local(member_type(source), node.name.text, node.span)
            self.picks.append(core.Pick(local, source, (), node.message, node.span))
            return local
        return None

    def _postponed(self, node: s.Bind, scope: Scope) -> Binding:
        with self.context.recovering():
            expression(self.context, node.value, scope)
            return Postponed(node.value, scope)
        return None

    def _required(self, body: s.Block, scope: Scope, when: core.Expr) -> Iterator[core.Requirement]:
        for node, home in spliced(self.context, body, scope):
            scope = evolve(home, names=scope.names)
            with self.context.recovering():
                match node:
                    case s.Require():
                        test = typed(self.context, node.test, scope, T.TRUTH)
                        if when != core.YES:
                            self.context.spend(sum(1 for _ in core.walk(when)), node.span)
                            test = core.Cond(T.TRUTH, when, test, core.YES)
                        yield core.Requirement(test, node.message, node.span)
                    case s.Bind():
                        scope = scope.binding(node.name, self._postponed(node, scope))
                    case s.If():
                        test = core.YES
                        with self.context.recovering():
                            test = typed(self.context, node.test, scope, T.TRUTH)
                        yield from self._required(node.then, scope, core.both(when, test))
                        unless = core.both(when, core.negated(test))
                        yield from self._required(node.otherwise, scope, unless)
                    case _:
                        hint = "to change the game, use a rule `after` the move"
                        message = "a rule before a move can only `require` things"
                        raise error("misplaced", message, node.span, hint)
