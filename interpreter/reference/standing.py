"""Who is ahead on points. native/runtime/standing.h is the twin."""

from __future__ import annotations

from contextlib import suppress

from ...dsl import core, limits
from ...dsl.bitsets import NONE, members
from ...dsl.core.builtins import OPERATIONS, Reads
from ..machine.chance import Chance
from ..machine.position import Position
from .evaluation import FaultAt, Locals, value


class Standings:
    """A side stands where its best player does. `sign` is -1 where low scores win."""

    def __init__(self, program: core.Program) -> None:
        self.sides = program.seats.sides
        self.scored = program.keeps_score
        self.sign = -1 if self.scored and _low_scores_win(program) else 1

    def of(self, position: Position) -> list[int]:
        points = [self.sign * score for score in position.scores]
        return [max(points[side :: self.sides]) for side in range(self.sides)]

    def margin(self, position: Position, side: int) -> int:
        """Ahead of the best other side, or for a lone side ahead of zero."""
        others = self.of(position)
        return others.pop(side) - max(others, default=0)

    def leader(self, position: Position) -> int:
        points = self.of(position)
        return points.index(max(points)) if points.count(max(points)) == 1 else NONE


def _low_scores_win(program: core.Program) -> bool:
    """Tries the rules that end a game with a huge score for the first side, and a hugely low one.

    `result` decides a match, so the other rules count only if scores make no difference to it.
    """
    for blocks in ((program.result,), program.blocks):
        favour = 0
        for sign in (1, -1):
            position = Position(program, Chance(0))
            for seat in members(program.seats.team(0)):
                position.scores[seat] = sign * limits.NUMBER // 100
            favour += sign * sum(_favour(block, position, {}) for block in blocks)
        if favour:
            return favour < 0
    return False


def _favour(block: core.Block, position: Position, names: Locals) -> int:
    """How many of the ways to end on points go to the first seat, less those that go against it."""
    total = 0
    for statement in block:
        # On an empty table, some expressions fault or need a pick.
        with suppress(FaultAt, KeyError):
            match statement:
                case core.Do(action="win" | "lose", arguments=(players, _)):
                    if named := value(players)(position, names):
                        total += 1 if (statement.action == "win") == bool(named & 1) else -1
                case core.Bind():
                    names[statement.local.slot] = value(statement.value)(position, names)
                case core.If() if _reads_scores(statement.test):
                    holds = value(statement.test)(position, names)
                    branch = statement.then if holds else statement.otherwise
                    total += _favour(branch, position, names)
                case core.If():
                    total += _favour(statement.then + statement.otherwise, position, names)
                case core.For():
                    for member in members(value(statement.source)(position, names))[:1]:
                        names[statement.local.slot] = member
                        total += _favour(statement.body, position, names)
                case core.Fire():
                    total += _favour(statement.body, position, names)
    return total


def _reads_scores(expr: core.Expr) -> bool:
    calls = (OPERATIONS[part.op] for part in core.walk(expr) if isinstance(part, core.Call))
    return any(Reads.SCORES in call.reads for call in calls)
