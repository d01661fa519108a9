"""Solving a deal: which questions to put to the prover, in what order, and what the answers prove.

Two searches take turns on each goal. Iterative deepening finds short wins, and shows that there
are none shorter. A search straight to the end does better in games that always end soon.
"""

from __future__ import annotations

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from attrs import define, evolve

from ...dsl.bitsets import NONE
from ...dsl.core import Program
from ..machine.schema import Outcome
from ..machine.solution import Solution, Solver
from ..machine.solvability import Solvability
from ..machine.stop import Stop
from ..reference.machine import ReferenceEngine
from .library import Library
from .prover import NEVER, PARTS, Goal, Path, Prover, Reply, prover_in_c

_UNLIMITED = 1 << 62
# A turn of one search lasts at least so many moves, and grows with the effort so far.
_SHORTEST_TURN = 2000
# The openings get this many moves, and as many again for each that the deal itself took.
_OPENINGS_BUDGET, _OPENINGS_FACTOR = 10_000_000, 3
# With two sides, deepening gets this many moves for each that the search to the end does.
_DEEP = 7


class NativeSolver(Solver):
    def __init__(self, program: Program) -> None:
        """`program` is already optimised. Raises Unsolvable, or else NoNativeEngine."""
        self.solvability = Solvability(program)
        self._dealer = ReferenceEngine(program) if self.solvability.deals_can_hide else None
        self._check_deal(0, 0)
        self._library = Library(program, PARTS, prover_in_c(self.solvability))
        self._idle: list[Prover] = []

    def _check_deal(self, seed: int, game: int) -> None:
        if self._dealer:
            self.solvability.check_deal(self._dealer.start(seed, game).position)

    def solve(
        self,
        seed: int,
        game: int,
        stop: Stop,
        *,
        budget: int | None = None,
        seconds: float | None = None,
        line: bool = True,
        openings: bool = False,
    ) -> Solution:
        self._check_deal(seed, game)
        with self._prover() as prover, _deadline(seconds) as late:
            prover.deal(seed, game)
            sides = self.solvability.program.seats.sides
            work = _Work(prover, sides, _UNLIMITED if budget is None else budget, (stop, late))
            found = _solved(work, line, openings)
            obstacle = prover.barrier(self.solvability, seed, game)
            found = evolve(found, spent=work.spent)
            return evolve(found, obstacle=obstacle) if found.outcome == "unknown" else found

    @contextmanager
    def _prover(self) -> Iterator[Prover]:
        try:
            prover = self._idle.pop()
        except IndexError:
            prover = Prover(self._library)
        try:
            yield prover
        finally:
            self._idle.append(prover)


@contextmanager
def _deadline(seconds: float | None) -> Iterator[Stop]:
    late = Stop()
    timer = threading.Timer(min(seconds or 0, threading.TIMEOUT_MAX), late.set)
    if seconds is not None:
        timer.start()
    try:
        yield late
    finally:
        timer.cancel()


@define
class _Work:
    """The prover, and how much more it may do."""

    prover: Prover
    sides: int
    budget: int
    stops: tuple[Stop, Stop]

    @property
    def spent(self) -> int:
        return self.prover.last.spent

    def goes_on(self) -> bool:
        return self.spent < self.budget and not any(self.stops)

    def ask(
        self, path: Path, goal: Goal, depth: int = 0, most: int = _UNLIMITED, **how: bool
    ) -> Reply:
        most = min(most, self.budget - self.spent)
        return self.prover.prove(path, goal, depth, most, self.stops, **how)

    def overtime(self) -> _Work:
        """For writing out what is already proved, which at worst repeats what the table lost."""
        return evolve(self, budget=_UNLIMITED, stops=(Stop(), Stop()))


class _Question:
    """Whether one goal can be forced from one position."""

    def __init__(self, work: _Work, path: Path, goal: Goal) -> None:
        self.work, self.path, self.goal = work, path, goal
        known = work.ask(path, goal)
        self.won, self.safe = known.won, known.safe
        # Deepening goes by twos, so that where turns alternate the attacker has the last move.
        self._parity = int(work.sides == 1 or known.side == goal.number)
        self._deepening_cost = self._deep_cost = 0
        self._deep_can_help = True

    @property
    def cost(self) -> int:
        return self._deepening_cost + self._deep_cost

    @property
    def is_open(self) -> bool:
        return self.won == NEVER and self.safe < self.work.prover.deepest

    def pursue(self) -> None:
        work, deepest = self.work, self.work.prover.deepest
        before, turn = work.spent, max(_SHORTEST_TURN, self.cost // 4)
        # A patience has no defender to make a long win costly to prove.
        ratio = 1 if work.sides == 1 else _DEEP
        deep = self._deep_can_help and ratio * (self._deep_cost + turn // 2) < self._deepening_cost
        depth = self.safe + 1 + (self.safe + 1 + self._parity) % 2
        reply = work.ask(
            self.path, self.goal, deepest if deep else min(depth, deepest), turn, deep=deep
        )
        self.won, self.safe = min(self.won, reply.won), max(self.safe, reply.safe)
        cost = reply.spent - before + 1
        if deep:
            self._deep_cost += cost
            self._deep_can_help = cost > turn
        else:
            self._deepening_cost += cost


class _Position:
    """The questions whose answers give a position its outcome."""

    def __init__(self, work: _Work, path: Path) -> None:
        self.work, self.path = work, path
        self.goals = [_Question(work, path, Goal(number)) for number in (0, 1)]
        self._hopeful: dict[int, _Question] = {}

    @property
    def cost(self) -> int:
        return sum(each.cost for each in (*self.goals, *self._hopeful.values()))

    def _denial(self, number: int) -> _Question:
        """The question that can show a goal to be out of reach: past a barrier, it may not be."""
        plain = self.goals[number]
        if plain.safe != NEVER or not self.work.prover.last.barrier:
            return plain
        if number not in self._hopeful:
            self._hopeful[number] = _Question(self.work, self.path, Goal(number, hopeful=True))
        return self._hopeful[number]

    def denied(self, number: int) -> bool:
        return self._denial(number).safe == NEVER

    @property
    def winner(self) -> int | None:
        return next((n for n in range(self.work.sides) if self.goals[n].won != NEVER), None)

    def pursue(self) -> bool:
        """Works a little on the question that has had least. False if none is left."""
        wanted = (0, 1) if self.work.sides == 2 or self.denied(0) else (0,)
        questions = [each for each in map(self._denial, wanted) if each.is_open]
        if self.winner is not None or not questions:
            return False
        min(questions, key=lambda each: each.cost).pursue()
        return True

    def solution(self) -> Solution:
        """With no line, unless it takes one to tell how a game ends that nobody can win."""
        work = self.work
        if (side := self.winner) is not None:
            return Solution("win", side, within=self.goals[side].won)
        sides = range(work.sides)
        depth = min(work.prover.deepest, *(self.goals[side].safe for side in sides))
        found = Solution(depth=depth, cannot_win=tuple(filter(self.denied, sides)))
        if len(found.cannot_win) < work.sides:
            return found
        if work.sides == 1 and (within := self.goals[1].won) != NEVER:
            line = _winning_line(work.overtime(), self.path, Goal(1), within, exact=False)
            return evolve(found, outcome="draw", line=line)
        return _unwinnable(work, self.path, found) if self.denied(1) else found


def _solved(work: _Work, line: bool, openings: bool) -> Solution:
    deal = _Position(work, ())
    while work.goes_on() and deal.pursue():
        pass
    found = deal.solution()
    if line and found.side is not None:
        found = _with_line(work, deal.goals[found.side])
    if openings and found.outcome != "unknown":
        budget = min(work.budget, (1 + _OPENINGS_FACTOR) * work.spent + _OPENINGS_BUDGET)
        found = evolve(found, openings=_openings(evolve(work, budget=budget)))
    return found


def _with_line(work: _Work, question: _Question) -> Solution:
    """Looks for faster wins until there is none. Each is written out while the table has it."""
    goal, won, safe = question.goal, question.won, question.safe
    line = _winning_line(work.overtime(), (), goal, won, exact=False)
    while safe < won - 1 and work.goes_on():
        reply = work.ask((), goal, min(safe + 2, won - 1))
        if reply.won < won:
            line = _winning_line(work.overtime(), (), goal, reply.won, exact=False)
        won, safe = min(won, reply.won), max(safe, reply.safe)
    if won > 1 and safe == won - 1 and work.prover.last.barrier:
        safe = work.ask((), Goal(goal.number, hopeful=True), won - 1).safe
    if safe < won - 1:
        return Solution("win", goal.number, within=won, line=line)
    line = _winning_line(work.overtime(), (), goal, won, exact=True)
    return Solution("win", goal.number, won, won, line)


def _winning_line(work: _Work, start: Path, goal: Goal, won: int, exact: bool) -> tuple[int, ...]:
    """The defender holds out longest: truly if `won` is exact, and else as far as is known."""
    path = list(start)
    while (here := work.ask(path, goal)).move_count:
        if work.sides == 1 or here.side == goal.number:
            move = work.ask(path, goal, won if exact else min(won, here.won), wants_move=True).move
        elif exact and won > 1:
            move = work.ask(path, goal, won - 1, wants_move=True).move
        else:
            lengths = [work.ask([*path, index], goal).won for index in range(here.move_count)]
            # A win that the table has not kept is usually one that was quick to find.
            move = max(range(here.move_count), key=lambda index: lengths[index] % NEVER)
        assert move != NONE, "a proved win has a line"
        path.append(move)
        won = (won if exact else min(won, here.won)) - 1
    return tuple(path[len(start) :])


def _unwinnable(work: _Work, start: Path, found: Solution) -> Solution:
    """Follows the moves that give nothing away, to a draw or failing that to a loss for all."""
    hopeful, deepest = bool(work.prover.last.barrier), work.prover.deepest
    if work.sides == 1 and work.prover.last.looped:
        return evolve(found, endless=True)

    def safe_moves(path: Path, here: Reply) -> Iterator[int]:
        if work.sides == 1:
            yield 0
            return
        threat = Goal(1 - here.side, hopeful)
        likely = work.ask(path, threat, deepest, deep=True, wants_move=True).move
        for move in sorted(range(here.move_count), key=lambda move: move != likely):
            if work.ask([*path, move], threat, deepest, deep=True).safe == NEVER:
                yield move

    path, loss, circles = list(start), None, False
    # Each position met, and whether it is on the path.
    met: dict[tuple[int, int], bool] = {}
    stack: list[tuple[tuple[int, int], Iterator[int]]] = []
    while True:
        here = work.ask(path, Goal(0))
        if here.outcome == Outcome.DRAW:
            return evolve(found, outcome="draw", line=tuple(path[len(start) :]))
        if here.outcome == Outcome.LOSS:
            loss = loss or evolve(found, outcome="loss", line=tuple(path[len(start) :]))
        elif here.move_count and (key := (here.low, here.high)) not in met:
            met[key] = True
            stack.append((key, safe_moves(tuple(path), here)))
        else:
            circles |= not here.move_count or met[here.low, here.high]
        while stack and (move := next(stack[-1][1], None)) is None:
            met[stack.pop()[0]] = False
        if not work.goes_on() and work.sides == 2:
            return found
        if not stack:
            return loss if loss and not circles else evolve(found, endless=True)
        assert move is not None
        path[len(start) + len(stack) - 1 :] = [move]


def _openings(work: _Work) -> tuple[Solution, ...]:
    count = work.ask((), Goal(0)).move_count
    positions = [_Position(work, (move,)) for move in range(count)]
    found: dict[Path, Solution] = {}
    while work.goes_on() and (left := [each for each in positions if each.path not in found]):
        if not (position := min(left, key=lambda each: each.cost)).pursue():
            found[position.path] = position.solution()
    return tuple(found.get(each.path) or each.solution() for each in positions)
