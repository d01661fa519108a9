"""Optimising statements, and moving work out of loops."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import nullcontext

from attrs import evolve

from ...dsl import core
from ...dsl.core.types import Type
from .facts import Facts
from .guards import cheap_side_first
from .identities import OCCUPIED
from .sieve import sieved
from .simplify import Simplifier
from .tables import Tables, substituted


def only_lists_moves(block: core.Block) -> bool:
    return all(
        isinstance(s, core.If | core.For | core.Bind | core.Offer) for s in core.flatten(block)
    )


def _may_move_tiles(statement: core.Statement) -> bool:
    actions = (each for each in core.flatten((statement,)) if isinstance(each, core.Do))
    return any(part.type in (Type.TILES, Type.POSES) for each in actions for part in each.arguments)


def _as_a_deal(before: core.Statement | None, statement: core.Statement) -> core.Statement:
    """Putting the top of a stack somewhere is a deal, which need not look for the tile."""
    if not (isinstance(statement, core.Do) and statement.action == "put_into"):
        return statement
    tiles, target = statement.arguments
    if isinstance(before, core.Assign) and _reads_back(before, tiles):
        tiles = before.value
    if isinstance(tiles, core.Call) and tiles.op == "top":
        return core.Do(
            "deal", (core.Const(Type.NUMBER, 1), *tiles.arguments, target), statement.span
        )
    return statement


def _reads_back(assign: core.Assign, expr: core.Expr) -> bool:
    """Whether `expr`, straight after the assignment, could be replaced by the value assigned."""
    is_shared = isinstance(assign.holder, core.Const) and assign.holder.value == 0
    reads_variables = any(isinstance(part, core.Read) for part in core.walk(assign.value))
    is_the_variable = expr == core.Read(expr.type, assign.variable, assign.holder)
    return is_shared and is_the_variable and not reads_variables


class BlockOptimiser:
    def __init__(self, facts: Facts) -> None:
        self.facts = facts
        self.tables = Tables(facts)
        self.simplifier = Simplifier(facts, self.tables)
        self._picks = {pick.local for move in facts.program.moves for pick in move.picks}
        # Asking for the cell of the tile that a move has just put down, and the answer.
        self._landed: dict[core.Expr, core.Expr] = {}

    def expression(self, expr: core.Expr) -> core.Expr:
        # Tables show what cannot fault, which lets the simplifier do more.
        for _ in range(2):
            expr = self.tables.everywhere(self.simplifier.simplified(expr))
        if self._landed:
            expr = substituted(expr, self._landed)
        return self._hoisted(cheap_side_first(self.facts, expr))

    def block(self, block: core.Block) -> core.Block:
        outer, done = self._landed, list[core.Statement]()
        for statement in block:
            if isinstance(statement, core.For) and _may_move_tiles(statement):
                self._landed = {}
            for each in self._statement(statement):
                done.append(each)
                if self._landed and _may_move_tiles(each):
                    self._landed = {}
                self._landed = self._landing(each) or self._landed
        self._landed = outer
        return tuple(map(_as_a_deal, [None, *done], done))

    def _landing(self, statement: core.Statement) -> dict[core.Expr, core.Expr]:
        match statement:
            case core.Do("put_on", (core.Call(op="single", arguments=(pose,)), cell, _)):
                tile = self.simplifier.simplified(core.Call(Type.TILE, "tile_of", (pose,)))
                if {cell, pose if isinstance(tile, core.Call) else tile} <= self._picks:
                    return {core.Call(Type.CELL, "cell_of", (tile,)): cell}
        return {}

    def _statement(self, statement: core.Statement) -> core.Block:
        expression = self.expression
        match statement:
            case core.Do():
                return (evolve(statement, arguments=tuple(map(expression, statement.arguments))),)
            case core.Bind():
                return (evolve(statement, value=expression(statement.value)),)
            case core.Roll():
                return (evolve(statement, source=expression(statement.source)),)
            case core.Assign():
                holder, value = expression(statement.holder), expression(statement.value)
                return (core.Assign(statement.variable, holder, value),)
            case core.If():
                test = expression(statement.test)
                if isinstance(test, core.Const):
                    return self.block(statement.then if test.value else statement.otherwise)
                return (core.If(test, self.block(statement.then), self.block(statement.otherwise)),)
            case core.For():
                return self._loop(statement)
            case core.Fire():
                return (evolve(statement, body=self.block(statement.body)),)
            case core.Offer():
                return (evolve(statement, last=statement.last and expression(statement.last)),)

    def _loop(self, loop: core.For) -> core.Block:
        source, pure = self.expression(loop.source), only_lists_moves(loop.body)
        with self.facts.member(loop.local, source) if pure else nullcontext():
            body = self.block(loop.body)
        match body:
            case (core.Offer(last=last) as offer,) if last:
                source = sieved(self.facts, loop.local, source, last)
                binds, last = self._taken_out(last, loop.local)
                return (*binds, core.For(loop.local, source, (evolve(offer, last=last),)))
        return (core.For(loop.local, source, body),)

    def _hoisted(self, expr: core.Expr) -> core.Expr:
        if isinstance(expr, core.Fold) and expr.kind in ("any", "where"):
            expr = evolve(expr, source=sieved(self.facts, expr.local, expr.source, expr.body))
        expr = core.rebuilt(expr, self._hoisted)
        if not isinstance(expr, core.Fold):
            return expr
        binds, body = self._taken_out(expr.body, expr.local)
        hoisted: core.Expr = evolve(expr, body=body)
        for bind in binds:
            hoisted = core.Let(expr.type, bind.local, bind.value, hoisted)
        return hoisted

    def _taken_out(self, body: core.Expr, local: core.Local) -> tuple[list[core.Bind], core.Expr]:
        invariants = dict.fromkeys(self._invariants(body, frozenset([local])))
        binds = [core.Bind(self.facts.local(part.type), part) for part in invariants]
        return binds, substituted(body, {bind.value: bind.local for bind in binds})

    def _invariants(self, expr: core.Expr, varying: frozenset[core.Local]) -> Iterator[core.Expr]:
        """The parts that are the same on every pass, and needed on each."""
        facts = self.facts
        if isinstance(expr, core.Const | core.Local) or expr == OCCUPIED:
            return
        if not facts.free(expr) & varying and not facts.can_fault(expr):
            yield expr
            return
        if isinstance(expr, core.Let | core.Fold):
            varying |= {expr.local}
        for part in (expr.test,) if isinstance(expr, core.Cond) else core.children(expr):
            yield from self._invariants(part, varying)
