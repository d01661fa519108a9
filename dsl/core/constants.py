"""Working out what must be known before play: options, sizes, first values and what matches."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping

from .. import core
from ..bitsets import NONE, collect, members
from ..diagnostics import VariantError, error
from ..diagnostics.faults import Fault, Faulted
from ..diagnostics.source import Span
from ..equipment import Seats, TileSet, directions
from ..equipment.boards import Board
from .operators import FOLDS, OPERATORS

Primitives = Mapping[str, Callable[..., int]]

_STEPS = 50_000
_ONLY_ARITHMETIC = "use numbers, options, `count(players)` and arithmetic"


class Unknown(Exception):
    """This depends on chance or on play, or would take too long to find out."""


class Faulty(Unknown):
    def __init__(self, fault: Fault, span: Span | None) -> None:
        self.fault, self.span = fault, span


class Calculator:
    """Without any `primitives` it runs no loop, so its work is within the size of the rules."""

    def __init__(self, primitives: Primitives | None = None) -> None:
        self.primitives = primitives or {}
        self.locals: dict[int, int] = {}
        self.steps = 0
        self._folded: dict[int, int] = {}

    def constant(self, expr: core.Expr, span: Span, hint: str = _ONLY_ARITHMETIC) -> int:
        try:
            return self.value(expr)
        except Faulty as stop:
            raise error(stop.fault.code, stop.fault.value, stop.span or span) from None
        except Unknown:
            raise not_constant(span, hint) from None

    def value(self, expr: core.Expr) -> int:
        self.spend(1)
        try:
            match expr:
                case core.Const():
                    return expr.value
                case core.Local() if expr.slot in self.locals:
                    return self.locals[expr.slot]
                case core.Cond():
                    return self.value(expr.then if self.value(expr.test) else expr.otherwise)
                case core.Let():
                    self.locals[expr.local.slot] = self.value(expr.value)
                    return self.value(expr.body)
                case core.Call(op=op) if function := OPERATORS.get(op) or self.primitives.get(op):
                    return int(function(*map(self.value, expr.arguments)))
                case core.Fold() if self.primitives:
                    return self._fold(expr)
        except Faulted as stop:
            raise Faulty(stop.fault, getattr(expr, "span", None)) from None
        raise Unknown

    def each(self, local: core.Local, source: core.Expr) -> Iterator[int]:
        for member in members(self.value(source)):
            self.spend(1)
            self.locals[local.slot] = member
            yield member

    def spend(self, steps: int) -> None:
        self.steps += steps
        if self.steps > _STEPS:
            raise Unknown

    def varies(self, op: str) -> bool:
        """Whether this primitive may give another answer later."""
        return False

    def _fold(self, fold: core.Fold) -> int:
        if id(fold) in self._folded:
            return self._folded[id(fold)]
        results = ((member, self.value(fold.body)) for member in self.each(fold.local, fold.source))
        if fold.kind == "any":
            found = int(any(passed for _, passed in results))
        else:
            found = FOLDS[fold.kind](dict(results))
        # Such as `last_rank`, which would otherwise be worked out again for each cell.
        if all(self._is_fixed(part, fold.local) for part in core.walk(fold)):
            self._folded[id(fold)] = found
        return found

    def _is_fixed(self, part: core.Expr, bound: core.Local) -> bool:
        if isinstance(part, core.Local):
            return part == bound
        return not (isinstance(part, core.Call) and self.varies(part.op))


def constant(expr: core.Expr, span: Span, known: Mapping[core.Local, int] | None = None) -> int:
    calculator = Calculator()
    calculator.locals = {local.slot: value for local, value in (known or {}).items()}
    return calculator.constant(expr, span)


def not_constant(span: Span, hint: str = _ONLY_ARITHMETIC) -> VariantError:
    return error("not-constant", "this must be known before the game starts", span, hint)


def fixed_primitives(seats: Seats, tiles: TileSet, board: Board) -> Primitives:
    """Those that the equipment alone decides."""
    anywhere: Primitives = {
        "seat": lambda player: player + 1,
        "player": lambda seat: seat - 1 if 1 <= seat <= len(seats) else NONE,
        "team": seats.team,
        "all_tiles": lambda: (1 << len(tiles)) - 1,
        "tile_of": lambda pose: pose // tiles.ways,
        "digits": lambda tile: collect(tiles.faces[tile]),
        "digit_sum": lambda tile: sum(tiles.faces[tile]),
        "compass": lambda: directions.COMPASS,
        "direction": directions.direction,
        "dx": lambda way: directions.offset(way)[0],
        "dy": lambda way: directions.offset(way)[1],
    }
    if not board.has_edge or not board.capacity:
        return anywhere
    return {
        **anywhere,
        "all_cells": lambda: board.cells,
        "file": lambda cell: 0 if cell == NONE else board.places[cell][0],
        "rank": lambda cell: 0 if cell == NONE else board.places[cell][1],
        "cell_at": board.cell_at,
    }
