"""Folding constants, inlining definitions and unrolling short loops, from the leaves up."""

from __future__ import annotations

from functools import reduce

from attrs import evolve

from ...dsl import core, limits
from ...dsl.bitsets import members
from ...dsl.core import Call, Cond, Const, Expr, Fold, Let
from ...dsl.core.types import Type as T
from ..machine.stop import heeded
from ..reference.evaluation import FaultAt, value
from .facts import Facts
from .filters import Filters
from .identities import rewritten
from .tables import Tables, substituted

# Steps that are cheaper to repeat than to name, and the most that a loop may unroll to.
_TRIVIAL = 3
_UNROLLED = 200
# A direction that is known makes a shift far quicker.
_UNROLLED_SHIFTS = 400
_MOST_FOLDED_WORK = 200_000


class Simplifier:
    def __init__(self, facts: Facts, tables: Tables) -> None:
        self.facts = facts
        self.filters = Filters(facts, tables)

    def simplified(self, expr: Expr) -> Expr:
        heeded().check()
        match expr:
            case Cond():
                return self._condition(expr)
            case Let():
                return self._let(expr)
            case Fold():
                return self._fold(expr)
        expr = core.rebuilt(expr, self.simplified)
        if isinstance(expr, Call | core.Lookup) and (constant := self._constant(expr)):
            return constant
        if isinstance(expr, Call) and (better := rewritten(expr, self.facts)):
            return self.simplified(core.placed(better, expr.place))
        return expr

    def _constant(self, expr: Expr) -> Const | None:
        facts = self.facts
        if facts.free(expr) or facts.cost(expr) > _MOST_FOLDED_WORK:
            return None
        if not facts.is_all_static(expr):
            return None
        try:
            return Const(expr.type, int(value(expr)(facts.blank, {})))
        except FaultAt:
            return None

    def _condition(self, expr: Cond) -> Expr:
        test = self.simplified(expr.test)
        if isinstance(test, Const):
            return self.simplified(expr.then if test.value else expr.otherwise)
        then, otherwise = self.simplified(expr.then), self.simplified(expr.otherwise)
        if then == otherwise and not self.facts.can_fault(test):
            return then
        if (then, otherwise) == (core.YES, core.NO):
            return test
        return Cond(expr.type, test, then, otherwise)

    def _let(self, expr: Let) -> Expr:
        bound = self.simplified(expr.value)
        if self._is_worth_inlining(expr, bound):
            return self.simplified(substituted(expr.body, {expr.local: bound}))
        with self.facts.bound(expr.local, bound):
            return Let(expr.type, expr.local, bound, self.simplified(expr.body))

    def _is_worth_inlining(self, expr: Let, bound: Expr) -> bool:
        if self.facts.can_fault(bound):
            return False
        # A value used inside a loop is inlined too: hoisting takes it out again.
        uses = sum(part == expr.local for part in core.walk(expr.body))
        return uses <= 1 or self.facts.cost(bound) <= _TRIVIAL

    def _fold(self, expr: Fold) -> Expr:
        facts, local = self.facts, expr.local
        source = self.simplified(expr.source)
        with facts.member(local, source):
            body = self.simplified(expr.body)
        expr = evolve(expr, source=source, body=body)
        if constant := self._constant(expr):
            return constant
        if expr.kind == "sum" and expr.span:
            low, high = facts.bounds(expr)
            expr = evolve(expr, span=None) if max(-low, high) <= limits.NUMBER else expr
        better = self._unrolled(expr) or self._filtered(expr)
        return self.simplified(core.placed(better, expr.place)) if better else expr

    def _filtered(self, expr: Fold) -> Expr | None:
        if expr.kind not in ("where", "any"):
            return None
        if expr.body == core.YES:
            return expr.source if expr.kind == "where" else Call(T.TRUTH, "any", (expr.source,))
        source = expr.source
        if expr.kind == "any" and isinstance(source, Fold) and self._is_of_directions(source):
            test = Let(T.TRUTH, source.local, expr.local, source.body)
            return evolve(expr, source=source.source, body=core.both(test, expr.body))
        # Every tile is still asked in order, so the first fault stays the first.
        is_asked_whole = expr.kind == "where" and self.facts.can_fault(expr.body)
        if is_asked_whole and (turned := self.filters.by_tile(expr.local, source, expr.body)):
            return turned
        narrowed = self.filters.narrowed(expr.local, expr.source, expr.body)
        return evolve(expr, source=narrowed[0], body=narrowed[1]) if narrowed else None

    def _is_of_directions(self, chosen: Fold) -> bool:
        """Whether it is a choice of directions that can as well be made one by one."""
        is_safe = not self.facts.can_fault(chosen.body)
        return chosen.kind == "where" and chosen.type is T.DIRECTIONS and is_safe

    def _unrolled(self, expr: Fold) -> Expr | None:
        items: list[Expr]
        match expr.source:
            case Call(op="single", arguments=(item,)) if not self.facts.may_be_none(item):
                items = [item]
            case Const(value=group) if 0 < self.facts.cost(expr) <= _most_unrolled(expr):
                items = [Const(expr.local.type, member) for member in members(group)]
            case _:
                return None
        parts: list[Expr] = [Let(expr.body.type, expr.local, item, expr.body) for item in items]
        joins = {"sum": "add", "max": "larger", "min": "smaller", "union": "union"}
        if expr.kind == "any":
            return reduce(core.either, parts or [core.NO])
        # A sum that may overflow is checked once, at the end.
        if expr.kind not in joins or not parts or (expr.kind == "sum" and expr.span and parts[1:]):
            return None
        return reduce(lambda a, b: Call(expr.type, joins[expr.kind], (a, b)), parts)


def _most_unrolled(loop: Fold) -> int:
    shifts = (part for part in core.walk(loop.body) if isinstance(part, Call))
    is_by_direction = loop.local.type is T.DIRECTION and any(s.op == "step_to" for s in shifts)
    return _UNROLLED_SHIFTS if is_by_direction else _UNROLLED
