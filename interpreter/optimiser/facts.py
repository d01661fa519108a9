"""What can be known about an expression without playing."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal

from ...dsl import core, limits
from ...dsl.bitsets import NONE
from ...dsl.core.builtins import BY_OP
from ...dsl.core.operators import OPERATORS
from ...dsl.core.types import Type as T
from ..machine.chance import Chance
from ..machine.position import Position

Bounds = tuple[int, int]
Whereabouts = Literal["board", "zone"] | None

ANY_NUMBER = (-limits.NUMBER, limits.NUMBER)

# Conversions and filters, whose tiles are some of those that they were given.
_KEEPS_TILES = ("turned", "tiles_of", "poses_of", "unlike_tiles", "unlike_poses", "difference")
_NO_MORE_MEMBERS = (*_KEEPS_TILES[1:], "tiles_on", "cells_of")


class Facts:
    def __init__(self, program: core.Program) -> None:
        self.program = program
        self.slots = program.slots
        # Enough to work out whatever does not depend on the state.
        self.blank = Position(program, Chance(0))
        self.fixed_owners = not program.uses("give")
        self._static = {*OPERATORS, *(op for op, known in BY_OP.items() if known.static)}
        if self.blank.board.has_edge:
            self._static |= {"all_cells", "cell_at", "beside"}
        if self.fixed_owners:
            self._static |= {"owner", "owned"}
        self._free: dict[core.Expr, frozenset[core.Local]] = {}
        self._faults: dict[core.Expr, bool] = {}
        self._cost: dict[core.Expr, int] = {}
        self._ranges: dict[core.Local, Bounds] = {}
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
        if expr not in self._free:
            found = frozenset([expr] if isinstance(expr, core.Local) else [])
            found = found.union(*map(self.free, core.children(expr)))
            self._free[expr] = (
                found - {expr.local} if isinstance(expr, core.Let | core.Fold) else found
            )
        return self._free[expr]

    def can_fault(self, expr: core.Expr) -> bool:
        if expr not in self._faults:
            placed = isinstance(expr, core.Call | core.Fold) and expr.span is not None
            self._faults[expr] = placed or any(map(self.can_fault, core.children(expr)))
        return self._faults[expr]

    def cost(self, expr: core.Expr) -> int:
        """Roughly how many steps it takes, at worst."""
        if expr not in self._cost:
            if isinstance(expr, core.Fold):
                steps = self.cost(expr.source) + self.most(expr.source) * (1 + self.cost(expr.body))
            else:
                steps = sum(map(self.cost, core.children(expr)), _own_cost(expr))
            self._cost[expr] = steps
        return self._cost[expr]

    def most(self, group: core.Expr) -> int:
        """The most members that a collection can have."""
        assert group.type.member
        match group:
            case core.Const():
                return group.value.bit_count()
            case core.Lookup():
                return max(value.bit_count() for value in group.values)
            case core.Call(op="single" | "top" | "list" | "numbers"):
                return len(group.arguments)
            case core.Call(op="corners"):
                return 3
            case core.Call(op="turned", arguments=(tiles,)):
                return self.most(tiles) * self.program.tiles.ways
            case core.Call(op="intersection"):
                return min(map(self.most, group.arguments))
            case core.Call(op=op) if op in _NO_MORE_MEMBERS:
                return self.most(group.arguments[0])
            case core.Call(op="union"):
                return min(sum(map(self.most, group.arguments)), self.size(group.type.member))
            case core.Call(op="range", arguments=(low, high)):
                span = self.bounds(high)[1] - max(self.bounds(low)[0], 0) + 1
                return min(max(span, 0), self.size(T.NUMBER))
            case core.Call(op="beside" | "matching"):
                return self.program.board.most_neighbours
            case core.Fold(kind="where" | "highest" | "lowest" | "distinct"):
                return self.most(group.source)
            case core.Cond():
                return max(self.most(group.then), self.most(group.otherwise))
            case core.Let():
                return self.most(group.body)
        return self.size(group.type.member)

    def bounds(self, number: core.Expr) -> Bounds:
        match number:
            case core.Const():
                return number.value, number.value
            case core.Lookup():
                return min(number.values), max(number.values)
            case _ if number.type is T.TRUTH:
                return 0, 1
            case core.Local():
                return self._ranges.get(number, ANY_NUMBER)
            case core.Cond():
                return _hull(*self.bounds(number.then), *self.bounds(number.otherwise))
            case core.Let():
                with self.bound(number.local, number.value):
                    return self.bounds(number.body)
            case core.Fold():
                with self.member(number.local, number.source):
                    low, high = self.bounds(number.body)
                times = self.most(number.source) if number.kind == "sum" else 1
                return _hull(0, low * times, high * times)
            case core.Call():
                return self._call_bounds(number)
        return ANY_NUMBER

    def _call_bounds(self, call: core.Call) -> Bounds:
        if call.op == "count":
            return 0, self.most(call.arguments[0])
        if call.op in ("add", "subtract", "multiply", "larger", "smaller", "negative"):
            (a, b), (c, d) = self.bounds(call.arguments[0]), self.bounds(call.arguments[-1])
            return {
                "add": (a + c, b + d),
                "subtract": (a - d, b - c),
                "multiply": _hull(a * c, a * d, b * c, b * d),
                "larger": (max(a, c), max(b, d)),
                "smaller": (min(a, c), min(b, d)),
                "negative": (-b, -a),
            }[call.op]
        if call.op == "remainder" and (divisor := self.bounds(call.arguments[1]))[0] > 0:
            return 0, divisor[1] - 1
        digit = self.program.tiles.digits - 1
        cells = self.blank.board.capacity
        highest = {
            **dict.fromkeys(["digit", "end_digit"], digit),
            "file": max((x for x, _ in self.program.board.places), default=0),
            "rank": max((y for _, y in self.program.board.places), default=0),
            **dict.fromkeys(["arm", "depth"], cells),
            "digit_sum": digit * self.program.tiles.ports,
            "seat": len(self.program.seats),
            "filled": 6,
        }
        return (0, highest[call.op]) if call.op in highest else ANY_NUMBER

    @contextmanager
    def bound(self, local: core.Local, value: core.Expr) -> Iterator[None]:
        if local.type is T.NUMBER:
            self._ranges[local] = self.bounds(value)
        yield
        self._ranges.pop(local, None)

    @contextmanager
    def member(self, local: core.Local, source: core.Expr) -> Iterator[None]:
        """Inside a loop in which nothing changes."""
        outer = self._drawn_from.get(local)
        self._drawn_from[local] = source
        if local.type is T.NUMBER:
            self._ranges[local] = 0, limits.HIGHEST_MEMBER
        yield
        if outer is None:
            del self._drawn_from[local]
        else:
            self._drawn_from[local] = outer

    def whereabouts(self, tiles: core.Expr) -> Whereabouts:
        """Where a tile, or every one of some tiles, is sure to be."""
        match tiles:
            case core.Local() if tiles in self._drawn_from:
                return self.whereabouts(self._drawn_from[tiles])
            case core.Call(op="pieces" | "on_board" | "tiles_on" | "face_down"):
                return "board"
            case core.Call(op="contents" | "top"):
                return "zone"
            case core.Call(op="intersection", arguments=(a, b)):
                return self.whereabouts(a) or self.whereabouts(b)
            case core.Call(op=op) if op in (*_KEEPS_TILES, "single", "tile_of", "pose_of"):
                return self.whereabouts(tiles.arguments[0])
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
            case core.Call(op=op) if op in _KEEPS_TILES:
                return self.in_one_heap_in_sight(tiles.arguments[0])
            case core.Fold(kind="where" | "highest" | "lowest" | "distinct"):
                return self.in_one_heap_in_sight(tiles.source)
        return False


def _hull(*numbers: int) -> Bounds:
    return min(numbers), max(numbers)


def _own_cost(expr: core.Expr) -> int:
    if isinstance(expr, core.Const | core.Local):
        return 0
    loops = ("tiles_on", "cells_of", "turned", "tiles_of", "poses_of", "chain", "exits", "lines")
    heavy = ("sight", "row", "matching", "touching_but", "agreeing_but", "ends")
    op = expr.op if isinstance(expr, core.Call) else ""
    return 30 if op in loops else 8 if op in heavy else 1
