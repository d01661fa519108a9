"""Playing one batch of a plan, for every lineup, and writing its records."""

from __future__ import annotations

import time
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor

from ...dsl.core import Program
from .. import engines
from ..bots import chooser
from ..game import Variant
from ..machine.batch import Batch, BatchRunner, Chooser, Games
from ..machine.errors import GameFault
from ..machine.interface import Engine
from ..machine.stop import Stop
from .plan import Lineup, Plan, Played


class PlanRunner:
    """Plays the batches of one plan, until `stop` is set. Threads may share it."""

    def __init__(self, plan: Plan, native: bool, stop: Stop, jobs: int = 1) -> None:
        """Compiles up to `jobs` programs at once. Raises NoNativeEngine."""
        self.plan, self.native, self.stop = plan, native, stop
        self._seats = [(each.program, _choosers(each)) for each in plan.lineups]
        programs = list(dict.fromkeys(each.program for each in plan.lineups))
        pool = ThreadPoolExecutor(jobs)
        try:
            recorders = pool.map(self._recorder, programs if plan.rules else ())
            self._runners = dict(zip(programs, pool.map(self._runner, programs), strict=True))
            self._recorders = {engine.program: engine for engine in recorders}
        finally:
            pool.shutdown(wait=False, cancel_futures=True)

    @property
    def engine(self) -> str:
        return "native" if all(each.is_native for each in self._runners.values()) else "interpreter"

    def play(self, batch: Batch) -> Played:
        """Plays the whole batch, or else raises Stopped or the fault of its earliest deal."""
        self.stop.check()
        started = time.perf_counter()
        try:
            games = [self._runners[program].play(seats, batch) for program, seats in self._seats]
        except GameFault:
            # Another lineup may go wrong on an earlier deal.
            if len(self._seats) > 1 and (half := batch.count // 2):
                self.play(Batch(batch.first, half))
                self.play(Batch(batch.first + half, batch.count - half))
            raise
        lines = list(self._lines(batch, games)) if self.plan.rules else []
        for each in games:
            del each.moves[max(self.plan.samples - batch.first, 0) :]
        return Played(batch, games, lines, time.perf_counter() - started)

    def _runner(self, program: Program) -> BatchRunner:
        bots = [bot for each, seats in self._seats if each is program for bot in seats]
        return engines.batch_runner(program, self.plan.run, bots, self.stop, native=self.native)

    def _recorder(self, program: Program) -> Engine:
        """Plays each game again to write it down, so that bulk play need not tell its events."""
        if self.native:
            return engines.compiled(program, "hasty", optimised=True)
        return engines.interpreted(program)

    def _lines(self, batch: Batch, games: list[Games]) -> Iterator[str]:
        from ..records import recorded

        plan = self.plan
        assert plan.rules
        for deal in batch.deals:
            self.stop.check()
            for lineup, each in zip(plan.lineups, games, strict=True):
                moves: Iterable[int] = each.moves[deal - batch.first]
                # The interpreter can take minutes over one long game.
                moves = moves if self.native else self._until_stopped(moves)
                engine = self._recorders[lineup.program]
                yield recorded(engine, plan.seed, deal, moves, plan.rules, lineup.names).line()

    def _until_stopped(self, moves: Iterable[int]) -> Iterator[int]:
        for move in moves:
            self.stop.check()
            yield move


def _choosers(lineup: Lineup) -> list[Chooser]:
    variant = Variant(lineup.merged, lineup.program)
    return [chooser(bot, variant) for bot in lineup.bots]
