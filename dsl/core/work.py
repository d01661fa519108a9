"""Estimates of the work of one move, from the sizes of the collections looped over.

They are worked out before play, so that both engines refuse the same files.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping, Sequence

from attrs import evolve

from .. import core, limits
from ..diagnostics import error
from ..diagnostics.source import Span
from ..equipment.boards import Feature
from ..equipment.directions import DIRECTIONS
from .types import Type as T

# The bound of a value is the most members of a collection, or the greatest size of a number.
_BOUNDS: dict[str, Callable[[list[int]], int]] = {
    **dict.fromkeys(["add", "subtract", "union"], sum),
    **dict.fromkeys(["larger", "smaller", "entry"], max),
    **dict.fromkeys(["list", "numbers"], len),
    **dict.fromkeys(["single", "top"], lambda _: 1),
    **dict.fromkeys(
        ["count", "negative", "divide", "difference", "tiles_on", "cells_of", "tiles_of"],
        lambda bounds: bounds[0],
    ),
    **dict.fromkeys(["poses_of", "unlike_tiles", "unlike_poses"], lambda bounds: bounds[0]),
    "multiply": math.prod,
    "intersection": min,
    "remainder": lambda bounds: bounds[1],
    "range": lambda bounds: bounds[1] + 1,
    "lines": lambda bounds: bounds[1] * bounds[2],
    "corners": lambda _: 3,
}


def refuse_heavy(program: core.Program, loops: Mapping[int, Span]) -> None:
    """Raises a VariantError past a limit. `loops` says where each loop's variable is written."""
    Estimate(program, loops, worst=True).refuse_many_picks()
    observed = [program.match_over, *(measure.value for measure in program.measures)]
    observed += [invariant.requirement.test for invariant in program.invariants]
    refuse_heavy_parts(program, loops, program.blocks, observed)


def refuse_heavy_parts(
    program: core.Program,
    loops: Mapping[int, Span],
    blocks: Sequence[core.Block],
    values: Sequence[core.Expr],
) -> None:
    for worst, most in ((True, limits.WORK), (False, limits.FIXED_WORK)):
        estimate = Estimate(program, loops, worst=worst)
        steps = estimate.of(blocks, values)
        if steps > most:
            message = f"one move could take over {most:,} steps, most of them in this loop"
            hint = "loop over smaller collections, or put fewer loops inside each other"
            raise error("limit", message, estimate.busiest[1], hint)
        if steps <= limits.FIXED_WORK:
            return


class Estimate:
    """With `worst`, a collection that play changes is as large as it can be; without, just one."""

    def __init__(self, program: core.Program, loops: Mapping[int, Span], *, worst: bool) -> None:
        self.program, self.loops, self.worst = program, loops, worst
        self.steps = 0
        # How often the most repeated loop runs, and where it is.
        self.busiest = 0, program.span
        self.bounds: dict[int, int] = {}
        tiles, board = program.tiles, program.board
        cells = board.capacity
        self.most = {
            T.NUMBER: limits.NUMBER,
            T.NUMBERS: limits.HIGHEST_MEMBER + 1,
            T.PLAYERS: len(program.seats),
            T.TILES: len(tiles),
            T.POSES: len(tiles) * tiles.ways,
            T.CELLS: cells,
            T.CORNERS: cells + 2,
            T.DIRECTIONS: DIRECTIONS,
        }
        self.by_op = _BOUNDS | {
            "turned": lambda bounds: bounds[0] * tiles.ways,
            "digits": lambda _: tiles.ports,
            "digit": lambda _: tiles.digits,
            "all_tiles": lambda _: len(tiles),
            "all_cells": lambda _: cells,
            "compass": lambda _: DIRECTIONS,
        }
        if Feature.ARMS not in board.features:
            self.by_op |= dict.fromkeys(["beside", "matching"], lambda _: board.most_neighbours)
        self.arms = 2

    def of(self, blocks: Sequence[core.Block], values: Sequence[core.Expr]) -> int:
        program = self.program
        if Feature.ARMS in program.board.features and self.worst and not _branches_in_play(program):
            # A line that grows only at its ends has as many of them as its setup leaves.
            self._block(program.setup, 1)
            ends, self.steps = self.arms, 0
            self.by_op |= dict.fromkeys(["ends", "touching"], lambda _: ends)
        for block in blocks:
            self._block(block, 1)
        for value in values:
            self._value(value, 1)
        return self.steps

    def refuse_many_picks(self) -> None:
        """The native engine relies on this bound, so it must never be too low."""
        total = 0
        for move in self.program.moves:
            combinations = 0
            for index, pick in enumerate(move.picks[:-1]):
                combinations = (combinations if index else 1) * self._value(pick.source, 0)
                if total + combinations > limits.PICK_COMBINATIONS:
                    whose = f"`{move.name}`" + (" and the moves before it" if total else "")
                    most = f"{limits.PICK_COMBINATIONS:,}"
                    message = f"the picks of {whose} could combine in over {most} ways"
                    hint = "split it into two moves, and end the first with `again`"
                    raise error("limit", message, pick.span, hint)
            total += combinations

    def _block(self, block: core.Block, times: int) -> None:
        for statement in block:
            self.steps += times
            match statement:
                case core.Do(arguments=values):
                    bounds = [self._value(value, times) for value in values]
                    self.arms += times * bounds[1] if statement.action == "branch" else 0
                case core.Bind():
                    self.bounds[statement.local.slot] = self._value(statement.value, times)
                case core.Roll():
                    self._member(statement.local, statement.source, times)
                case core.Assign():
                    self._value(statement.holder, times)
                    self._value(statement.value, times)
                case core.If():
                    self._value(statement.test, times)
                    self._block(statement.then + statement.otherwise, times)
                case core.For():
                    members = self._member(statement.local, statement.source, times)
                    self._block(statement.body, times * members)
                case core.Fire():
                    self._block(statement.body, times)
                case core.Offer(last=last) if last:
                    members = self._value(last, times)
                    self.steps += times * members

    def _member(self, local: core.Local, source: core.Expr, times: int) -> int:
        members = self._value(source, times)
        if times * members > self.busiest[0] and local.slot in self.loops:
            self.busiest = times * members, self.loops[local.slot]
        return members

    def _value(self, expr: core.Expr, times: int) -> int:
        """Counts the work of working it out so many times, and returns its bound."""
        self.steps += times
        most = self.most.get(expr.type, 1)
        bound = most if self.worst else 1
        match expr:
            case core.Call(op="range", arguments=(core.Const() as low, core.Const() as high)):
                bound = max(0, high.value - low.value + 1)
            case core.Call():
                bounds = [self._value(argument, times) for argument in expr.arguments]
                bound = self.by_op[expr.op](bounds) if expr.op in self.by_op else bound
            case core.Const():
                bound = expr.value.bit_count() if expr.type.member else abs(expr.value)
            case core.Local():
                bound = self.bounds.get(expr.slot, bound)
            case core.Cond():
                bound = max([self._value(part, times) for part in core.children(expr)][1:])
            case core.Let():
                self.bounds[expr.local.slot] = self._value(expr.value, times)
                bound = self._value(expr.body, times)
            case core.Fold():
                members = self._member(expr.local, expr.source, times)
                each = self._value(expr.body, times * members)
                totals = {"sum": members * each, "union": members * each, "max": each, "min": each}
                bound = totals.get(expr.kind, members if self.worst else 1)
            case core.Read():
                self._value(expr.holder, times)
        return min(bound, most)


def _branches_in_play(program: core.Program) -> bool:
    return evolve(program, setup=()).uses("branch")
