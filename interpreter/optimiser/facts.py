"""What can be known about an expression without playing."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Literal

from ...dsl import core
from ...dsl.bitsets import NONE
from ...dsl.core.bounds import Bounds
from ...dsl.core.builtins import OPERATIONS, Reads
from ...dsl.core.sizes import Sizes
from ...dsl.core.types import Type as T
from ...dsl.equipment.boards import OpenGrid
from ..machine.chance import Chance
from ..machine.position import Position
from ..machine.schema import words
from .memo import Memo

Whereabouts = Literal["board", "zone"] | None

_MOST_KEPT_WORDS = 4096


class Facts(Sizes):
    def __init__(self, program: core.Program) -> None:
        super().__init__(program)
        self.slots = program.slots
        # Enough to work out whatever does not depend on the state.
        self.blank = Position(program, Chance(0))
        self.fixed_owners = not program.uses("give")
        unchanging = Reads.CELLS if program.board.has_edge else Reads.NOTHING
        unchanging |= Reads.OWNERS if self.fixed_owners else Reads.NOTHING
        self._static = {op for op, known in OPERATIONS.items() if known.reads in unchanging}
        self.keeps_surroundings = _keeps_surroundings(program)
        self._free = Memo[frozenset[core.Local]]()
        self._faults, self._all_static, self._cost = Memo[bool](), Memo[bool](), Memo[int]()
        self._work = Memo[int]()
        # These hold only while the same locals are in force.
        self._bounds = Memo[Bounds]()
        self._drawn_from: dict[core.Local, core.Expr] = {}

    def local(self, kind: T) -> core.Local:
        self.slots += 1
        return core.Local(kind, self.slots - 1)

    def size(self, kind: T) -> int:
        return self.program.size(kind)

    def everything(self, kind: T) -> core.Const:
        assert kind.collection
        return core.Const(kind.collection, (1 << self.size(kind)) - 1)

    def values(self, expr: core.Expr) -> range | None:
        """Every value that a single thing could have."""
        if expr.type is T.NUMBER:
            low, high = self.bounds(expr)
            return range(low, high + 1)
        if not expr.type.collection:
            return None
        return range(NONE if self.may_be_none(expr) else 0, self.size(expr.type))

    def may_be_none(self, expr: core.Expr) -> bool:
        if expr.type not in (T.PLAYER, T.CELL) or expr in self._drawn_from:
            return False
        if isinstance(expr, core.Const | core.Lookup):
            return NONE in (expr.values if isinstance(expr, core.Lookup) else [expr.value])
        return not (isinstance(expr, core.Call) and expr.op == "me")

    def is_static(self, expr: core.Expr) -> bool:
        """Whether this node, apart from its children, ignores the state."""
        if isinstance(expr, core.Call):
            return expr.op in self._static
        return not isinstance(expr, core.Read)

    def free(self, expr: core.Expr) -> frozenset[core.Local]:
        return self._free.of(expr, self._find_free)

    def _find_free(self, expr: core.Expr) -> frozenset[core.Local]:
        found = frozenset([expr] if isinstance(expr, core.Local) else [])
        found = found.union(*map(self.free, core.children(expr)))
        return found - {expr.local} if isinstance(expr, core.Let | core.Fold) else found

    def is_all_static(self, expr: core.Expr) -> bool:
        return self._all_static.of(
            expr, lambda e: self.is_static(e) and all(map(self.is_all_static, core.children(e)))
        )

    def can_fault(self, expr: core.Expr) -> bool:
        if isinstance(expr, core.Call | core.Fold) and expr.span is not None:
            return True
        return self._faults.of(expr, lambda e: any(map(self.can_fault, core.children(e))))

    def cost(self, expr: core.Expr) -> int:
        """Roughly how many steps it takes, at worst."""
        return self._cost.of(expr, self._find_cost)

    def _find_cost(self, expr: core.Expr) -> int:
        if isinstance(expr, core.Fold):
            return self.cost(expr.source) + self.most(expr.source) * (1 + self.cost(expr.body))
        return sum(map(self.cost, core.children(expr)), own_cost(expr))

    def work(self, expr: core.Expr) -> int:
        """The same, allowing for sets that are several words wide."""
        return self._work.of(expr, self._find_work)

    def _find_work(self, expr: core.Expr) -> int:
        if isinstance(expr, core.Fold):
            return self.work(expr.source) + self.most(expr.source) * (1 + self.work(expr.body))
        return sum(map(self.work, core.children(expr)), self.own_work(expr))

    def own_work(self, expr: core.Expr) -> int:
        if not (isinstance(expr, core.Call) and expr.arguments) or expr.op == "contains":
            return own_cost(expr)
        sets = (part.type for part in (expr, *expr.arguments) if part.type.member)
        return own_cost(expr) + max((words(self.program, kind) - 1 for kind in sets), default=0)

    def bounds(self, expr: core.Expr) -> Bounds:
        return self._bounds.of(expr, super().bounds)

    @contextmanager
    def knowing(self, local: core.Local, bounds: Bounds) -> Iterator[None]:
        outer, self._bounds = self._bounds, Memo()
        with super().knowing(local, bounds):
            yield
        self._bounds = outer

    @contextmanager
    def member(self, local: core.Local, source: core.Expr) -> Iterator[int]:
        """Inside a loop in which nothing changes."""
        outer = self._drawn_from.get(local)
        self._drawn_from[local] = source
        with super().member(local, source) as most:
            yield most
        if outer is None:
            del self._drawn_from[local]
        else:
            self._drawn_from[local] = outer

    def are_rising(self, members: Sequence[core.Local]) -> bool:
        """Whether each is sure to be something, and above the one before."""
        sources = map(self._drawn_from.get, members[1:])
        return not self.may_be_none(members[0]) and all(
            isinstance(source, core.Call) and source.op == "above" and source.arguments[1] == before
            for before, source in zip(members, sources, strict=False)
        )

    def whereabouts(self, tiles: core.Expr) -> Whereabouts:
        """Where a tile, or every one of some tiles, is sure to be."""
        match tiles:
            case core.Local() if tiles in self._drawn_from:
                return self.whereabouts(self._drawn_from[tiles])
            case core.Call(op=op) if lie := OPERATIONS[op].lie:
                return self.whereabouts(tiles.arguments[0]) if lie == "given" else lie
            case core.Call(op="intersection", arguments=(a, b)):
                return self.whereabouts(a) or self.whereabouts(b)
            case core.Fold(kind="where" | "highest" | "lowest" | "distinct"):
                return self.whereabouts(tiles.source)
            case core.Let():
                return self.whereabouts(tiles.body)
            case core.Cond() | core.Call(op="union"):
                one, other = (self.whereabouts(part) for part in core.children(tiles)[-2:])
                return one if one == other else None
        return None

    def in_one_heap_in_sight(self, tiles: core.Expr) -> bool:
        """Whether all these tiles are sure to be in a single heap that the mover can see."""
        match tiles:
            case core.Call(op="contents", arguments=(core.Const(value=index),)) if index != NONE:
                return self.program.zones[index].is_heap and self.program.zones[index].shows_to(
                    NONE
                )
            case core.Call(op="contents", arguments=(core.Call(arguments=(core.Const() as z, p)),)):
                zone, is_own = self.program.zones[z.value], p == core.Call(T.PLAYER, "me")
                return zone.is_heap and zone.shows_to(zone.holder if is_own else NONE)
            case core.Call(op="intersection"):
                return any(map(self.in_one_heap_in_sight, tiles.arguments))
            case core.Call(op=op) if OPERATIONS[op].lie == "given":
                return self.in_one_heap_in_sight(tiles.arguments[0])
            case core.Fold(kind="where" | "highest" | "lowest" | "distinct"):
                return self.in_one_heap_in_sight(tiles.source)
            case core.Let():
                return self.in_one_heap_in_sight(tiles.body)
        return False


def _keeps_surroundings(program: core.Program) -> bool:
    """Whether each laid tile can keep its rows and its neighbours, in a state that stays small."""
    tiles, board = program.tiles, program.board
    if not isinstance(board, OpenGrid) or tiles.spread:
        return False
    each = words(program, T.CELLS) + len(board.touching.steps) // 2 * words(program, T.TILES)
    return len(tiles) * each <= _MOST_KEPT_WORDS


def own_cost(expr: core.Expr) -> int:
    if isinstance(expr, core.Call):
        return OPERATIONS[expr.op].cost
    return 0 if isinstance(expr, core.Const | core.Local) else 1
