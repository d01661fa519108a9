"""Turning a test of each member into operations on the whole set."""

from __future__ import annotations

from functools import reduce

from ...dsl import core
from ...dsl.bitsets import NONE
from ...dsl.core import Call, Cond, Const, Expr, Fold, Let, Local
from ...dsl.core.types import Type as T
from .facts import Facts
from .identities import OCCUPIED, both_of, cells_under, without
from .indexes import as_index
from .shifts import as_shifts
from .tables import Tables, substituted


def conjuncts(test: Expr) -> list[Expr]:
    if isinstance(test, Cond) and test.otherwise == core.NO:
        return conjuncts(test.test) + conjuncts(test.then)
    return [test]


class Filters:
    def __init__(self, facts: Facts, tables: Tables) -> None:
        self.facts = facts
        self.tables = tables

    def narrowed(self, local: Local, source: Expr, test: Expr) -> tuple[Expr, Expr] | None:
        """A smaller source and what is left to test, if any part of the test works on sets."""
        narrowed = source
        left: list[Expr] = []
        parts = conjuncts(test)
        for position, part in enumerate(parts):
            if smaller := self._narrowed(local, narrowed, part):
                narrowed = smaller
            elif self.facts.can_fault(part):
                # A later test may not go first, or it would hide this one's fault.
                left += parts[position:]
                break
            else:
                left.append(part)
        return None if narrowed is source else (narrowed, reduce(core.both, left or [core.YES]))

    def by_tile(self, pose: Local, source: Expr, test: Expr) -> Expr | None:
        """A test that ignores the way round is made once for each tile."""
        if not (isinstance(source, Call) and source.op == "turned"):
            return None
        tile = self.facts.local(T.TILE)
        of_tile = substituted(test, {Call(T.TILE, "tile_of", (pose,)): tile})
        if pose in self.facts.free(of_tile):
            return None
        passing = Fold(T.TILES, "where", tile, source.arguments[0], of_tile)
        return Call(T.POSES, "turned", (passing,))

    def _narrowed(self, local: Local, source: Expr, test: Expr) -> Expr | None:
        if turned := self.by_tile(local, source, test):
            return None if self.facts.can_fault(test) else turned
        if passing_set := self._as_set(local, test):
            return both_of(source, core.placed(passing_set, core.place_of(test)))
        if not self.facts.tiles.spread and (cells := cells_under(source, self.facts)):
            cell = self.facts.local(T.CELL)
            of_cell = substituted(test, {Call(T.CELL, "cell_of", (local,)): cell})
            if local not in self.facts.free(of_cell) and (where := self._as_set(cell, of_cell)):
                return Call(T.TILES, "tiles_on", (both_of(cells, where),))
        return None

    def _as_set(self, local: Local, test: Expr) -> Expr | None:
        """Everything of the member's type that passes the test."""
        facts = self.facts
        everything = facts.everything(local.type)
        kind, nothing = everything.type, Const(everything.type, 0)

        def fixed(expr: Expr) -> bool:
            return local not in facts.free(expr) and not facts.can_fault(expr)

        if fixed(test):
            return Cond(kind, test, everything, nothing)
        match test:
            case Call(op="contains", arguments=(group, member)) if member == local and fixed(group):
                return group
            case Call(op="equal", arguments=(a, b)) if fixed(a) or fixed(b):
                if found := self._equal(local, *((b, a) if fixed(a) else (a, b))):
                    return found
            case Call(op="not", arguments=(opposite,)) if found := self._as_set(local, opposite):
                return without(everything, found)
        if table := self.tables.table(Fold(kind, "where", local, everything, test)):
            return table
        match test:
            case Let() if fixed(test.value) and (body := self._as_set(local, test.body)):
                return Let(kind, test.local, test.value, body)
            case Fold(kind="any") if fixed(test.source) and not facts.can_fault(test):
                if test.local.type is T.DIRECTION and (body := self._as_set(local, test.body)):
                    return Fold(kind, "union", test.local, test.source, body)
            case Cond():
                then, otherwise = (
                    self._as_set(local, test.then),
                    self._as_set(local, test.otherwise),
                )
                if then and otherwise and fixed(test.test):
                    return Cond(kind, test.test, then, otherwise)
                if then and otherwise and (chosen := self._as_set(local, test.test)):
                    if test.otherwise == core.NO:
                        return both_of(chosen, then)
                    if test.then == core.YES:
                        return Call(kind, "union", (chosen, otherwise))
                    return Call(kind, "union", (both_of(chosen, then), without(otherwise, chosen)))
        found = as_shifts(facts, local, test) or as_index(self.tables, local, test)
        return found and core.placed(found, core.place_of(test))

    def _equal(self, local: Local, varying: Expr, fixed: Expr) -> Expr | None:
        assert local.type.collection
        if varying == local and local.type is not T.NUMBER:
            return Call(local.type.collection, "single", (fixed,))
        if varying == Call(T.PLAYER, "owner", (local,)):
            return Call(T.TILES, "owned", (fixed,))
        if varying == Call(T.PLAYER, "holder", (local,)):
            is_nobody = Call(T.TRUTH, "equal", (fixed, Const(T.PLAYER, NONE)))
            empty = without(self.facts.everything(T.CELL), OCCUPIED)
            unheld = Cond(T.CELLS, is_nobody, empty, Const(T.CELLS, 0))
            return Call(T.CELLS, "union", (Call(T.CELLS, "held", (fixed,)), unheld))
        return None
