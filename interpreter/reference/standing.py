"""Who is ahead on points. native/runtime/standing.h is the twin."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress

from ...dsl import core, limits
from ...dsl.bitsets import NONE, members
from ...dsl.core.builtins import OPERATIONS, Reads
from ..machine.chance import Chance
from ..machine.position import Position
from .evaluation import FaultAt, Locals, effect, value


class Standings:
    """A side stands where its best player does. `sign` is -1 where low scores win."""

    def __init__(self, program: core.Program) -> None:
        self.sides = program.seats.sides
        self.scored = program.keeps_score
        self.sign = 1 if not self.scored or points_are_good(program) else -1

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


def points_are_good(program: core.Program) -> bool:
    """As the file says, or else as its endings suggest."""
    said = program.points_are_good
    return sum(_votes(program)) >= 0 if said is None else said


def endings_agree(program: core.Program) -> bool | None:
    """Whether points are good, if every ending that turns on them says the same."""
    good = {vote > 0 for vote in _votes(program)}
    return good.pop() if len(good) == 1 else None


def points_may_decide(program: core.Program) -> bool:
    if not (program.keeps_score and (program.uses("win") or program.uses("lose"))):
        return False
    values = (each for block in program.blocks for each in core.expressions(block))
    return any(map(_reads_scores, (program.match_over, *values)))


def _votes(program: core.Program) -> list[int]:
    """For each `win` or `lose` that turns on points, whether a high score does better than a low.

    Each is tried with a huge score for the first side, and a hugely low one. `result` decides a
    match, so the other rules count only if scores make no difference to it.
    """
    # Rules that set a variable come before the endings that read it.
    in_order = {id(b): b for b in (*(move.effects for move in program.moves), *program.blocks)}
    for blocks in ((program.after_round, program.result), in_order.values()):
        votes = Counter[int]()
        for sign in (1, -1):
            position = Position(program, Chance(0))
            for seat in members(program.seats.team(0)):
                position.scores[seat] = sign * limits.NUMBER // 100
            for block in blocks:
                for statement, favour in _favours(block, position, {}):
                    votes[id(statement)] += sign * favour
        if found := [vote for vote in votes.values() if vote]:
            return found
    return []


def _favours(block: core.Block, position: Position, names: Locals) -> Iterator[tuple[core.Do, int]]:
    """Each `win` or `lose` that is reached, with 1 if it goes to the first seat, and else -1."""
    for statement in block:
        # On an empty table, some expressions fault or need a pick.
        with suppress(FaultAt, KeyError):
            match statement:
                case core.Do(action="win" | "lose", arguments=(players, _)):
                    if named := value(players)(position, names):
                        yield statement, 1 if (statement.action == "win") == bool(named & 1) else -1
                case core.Bind():
                    names[statement.local.slot] = value(statement.value)(position, names)
                case core.Assign() if _reads_scores(statement.value):
                    effect((statement,))(position, names)
                case core.If() if _reads_scores(statement.test):
                    holds = value(_about_scores(statement.test))(position, names)
                    branch = statement.then if holds else statement.otherwise
                    yield from _favours(branch, position, names)
                case core.If():
                    yield from _favours(statement.then + statement.otherwise, position, names)
                case core.For():
                    for member in members(value(statement.source)(position, names))[:1]:
                        names[statement.local.slot] = member
                        yield from _favours(statement.body, position, names)
                case core.Fire():
                    yield from _favours(statement.body, position, names)


def _about_scores(test: core.Expr) -> core.Expr:
    """Of `a and b`, only what reads the scores: the rest would be judged on an empty table."""
    if isinstance(test, core.Cond) and test.otherwise == core.NO:
        return core.both(_about_scores(test.test), _about_scores(test.then))
    return test if _reads_scores(test) else core.YES


def _reads_scores(expr: core.Expr) -> bool:
    calls = (OPERATIONS[part.op] for part in core.walk(expr) if isinstance(part, core.Call))
    return any(Reads.SCORES in call.reads for call in calls)
