"""Working out beforehand whatever depends only on a cell, a tile or a player or two."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterable, Iterator

from attrs import evolve

from ...dsl import core
from ...dsl.core.builtins import BY_OP
from ...dsl.core.types import Type as T
from ..machine.stop import heeded
from ..reference.evaluation import FaultAt, value
from .facts import Facts
from .memo import Memo

# A table should stay in the processor's cache, and take well under a second to fill.
_MOST_ENTRIES = 4500
_MOST_WORK = 200_000
_MOST_NUMBERS = 64
_CHEAP = 8

_INDEX_TYPES = (T.PLAYER, T.TILE, T.POSE, T.CELL, T.DIRECTION)
# A set that keeps its order.
Indices = dict[core.Expr, None]


def substituted(expr: core.Expr, new: dict[core.Expr, core.Expr]) -> core.Expr:
    return new[expr] if expr in new else core.rebuilt(expr, lambda part: substituted(part, new))


def is_table_only(op: str) -> bool:
    """These have no C function, since a table can always stand for them."""
    known = BY_OP.get(op)
    if known is None or op == "tile_of":
        return False
    return known.static and all(kind in _INDEX_TYPES for kind in known.parameters)


class Tables:
    def __init__(self, facts: Facts) -> None:
        self.facts = facts
        self._with_no_locals = Memo[Indices | None]()
        self._made: dict[tuple[core.Expr, tuple[range, ...]], tuple[int, ...] | None] = {}

    def everywhere(self, expr: core.Expr) -> core.Expr:
        """The expression with its largest static parts as tables."""
        heeded().check()
        if self._is_worth_a_table(expr) and (table := self.table(expr)):
            expr = table
        match expr:
            case core.Let():
                bound = self.everywhere(expr.value)
                with self.facts.bound(expr.local, bound):
                    return core.Let(expr.type, expr.local, bound, self.everywhere(expr.body))
            case core.Fold():
                source = self.everywhere(expr.source)
                with self.facts.member(expr.local, source):
                    body = self.everywhere(expr.body)
                return evolve(expr, source=source, body=body)
        expr = core.rebuilt(expr, self.everywhere)
        if isinstance(expr, core.Call) and is_table_only(expr.op):
            return self._filled(expr, list(expr.arguments)) or expr
        return expr

    def table(self, expr: core.Expr) -> core.Expr | None:
        """A lookup or a constant, unless the table would be too large or an entry would fault."""
        indices = self._indices(expr, frozenset())
        if indices is None or expr in indices or expr.type is T.ZONE:
            return None
        entries = math.prod(len(self.facts.values(index) or ()) for index in indices)
        if entries > _MOST_ENTRIES or entries * self.facts.cost(expr) > _MOST_WORK:
            return None
        return self._filled(expr, list(indices))

    def _is_worth_a_table(self, expr: core.Expr) -> bool:
        match expr:
            case core.Const() | core.Local() | core.Read():
                return False
            case core.Call() if not self.facts.is_static(expr):
                return False
            case core.Call(op=op) if op in BY_OP:
                return op != "tile_of"
            case core.Call(span=None) | core.Cond() | core.Lookup() | core.Let():
                return any(map(self._is_slow_or_table, core.children(expr)))
        return True

    def _is_slow_or_table(self, expr: core.Expr) -> bool:
        return isinstance(expr, core.Lookup) or self._is_worth_a_table(expr)

    def _indices(self, expr: core.Expr, inner: frozenset[core.Local]) -> Indices | None:
        """The few small values that this depends on. `inner` are bound within the table."""
        if self.facts.free(expr):
            return self._find_indices(expr, inner)
        return self._with_no_locals.of(expr, lambda _: self._find_indices(expr, frozenset()))

    def _find_indices(self, expr: core.Expr, inner: frozenset[core.Local]) -> Indices | None:
        if isinstance(expr, core.Local) and expr in inner:
            return {}
        found: Indices | None = None
        if self.facts.is_static(expr) and not isinstance(expr, core.Local):
            found = {}
            within = inner | {expr.local} if isinstance(expr, core.Let | core.Fold) else inner
            for part in core.children(expr):
                more = self._indices(part, within)
                if more is None:
                    found = None
                    break
                found |= more
        if found is None and not self.facts.free(expr) & inner and self._can_index(expr):
            return {expr: None}
        return found

    def _can_index(self, expr: core.Expr) -> bool:
        if self.facts.can_fault(expr) or self.facts.cost(expr) > _CHEAP:
            return False
        if expr.type is T.NUMBER:
            return len(self.facts.values(expr) or ()) <= _MOST_NUMBERS
        return expr.type in _INDEX_TYPES

    def _filled(self, expr: core.Expr, indices: list[core.Expr]) -> core.Expr | None:
        ranges = tuple(self.facts.values(index) or range(0) for index in indices)
        # Negative slots cannot clash with the program's, and let equal tables be made once.
        slots = [-2 - position for position in range(len(indices))]
        stand_ins: dict[core.Expr, core.Expr] = {
            index: core.Local(index.type, slot) for index, slot in zip(indices, slots, strict=True)
        }
        key = substituted(expr, stand_ins), ranges
        if key not in self._made:
            rows = (dict(zip(slots, row, strict=True)) for row in itertools.product(*ranges))
            try:
                self._made[key] = tuple(self._entries(key[0], rows))
            except FaultAt:
                self._made[key] = None
        values = self._made[key]
        if not values:
            return None
        if len(set(values)) == 1 and not any(map(self.facts.can_fault, indices)):
            return core.Const(expr.type, values[0])
        return core.Lookup(expr.type, tuple(indices), ranges, values)

    def _entries(self, expr: core.Expr, rows: Iterable[dict[int, int]]) -> Iterator[int]:
        """A loop that asks only for a tile's colour, say, is run once for each colour."""
        work, blank = value(expr), self.facts.blank
        if not isinstance(expr, core.Fold):
            yield from (int(work(blank, row)) for row in rows)
            return
        inputs = [*map(value, self._inputs(expr, frozenset()))]
        known: dict[tuple[int, ...], int] = {}
        for row in rows:
            if (given := tuple(each(blank, row) for each in inputs)) not in known:
                known[given] = int(work(blank, row))
            yield known[given]

    def _inputs(self, expr: core.Expr, inner: frozenset[core.Local]) -> Iterator[core.Expr]:
        """The largest parts through which it depends on locals from outside."""
        inner |= {expr.local} if isinstance(expr, core.Let | core.Fold) else set()
        for part in core.children(expr):
            if self.facts.free(part) & inner or self.facts.can_fault(part):
                yield from self._inputs(part, inner)
            elif self.facts.free(part):
                yield part
