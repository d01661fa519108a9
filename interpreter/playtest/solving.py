"""Solving many deals at once."""

from __future__ import annotations

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from threading import Lock

from attrs import evolve

from ..machine.solution import Solution, Solver
from ..machine.stop import Stop

_PROGRESS_SECONDS = 0.1


def solve_deals(
    solver: Solver,
    seed: int,
    games: range,
    jobs: int,
    stop: Stop,
    *,
    budget: int | None = None,
    seconds: float | None = None,
    line: bool = True,
    openings: bool = False,
    progress: Callable[[int], None] = lambda done: None,
) -> list[Solution]:
    """The deals that `simulate` plays under these numbers, each solved as `Solver.solve` does.

    If `stop` is set, it gives those before the first that was cut short, or else that one as far
    as it got. It sets `stop` itself if a deal raises an error.
    """
    distinct = games[:1] if solver.solvability.same_deals else games
    waiting, lock = enumerate(distinct), Lock()
    found: dict[int, Solution] = {}
    errors: dict[int, Exception] = {}

    def next_deal() -> tuple[int, int] | None:
        with lock:
            return next(waiting, None)

    def work() -> None:
        while not stop and (deal := next_deal()):
            at, game = deal
            try:
                solution = solver.solve(
                    seed, game, stop, budget=budget, seconds=seconds, line=line, openings=openings
                )
            except Exception as problem:
                errors[at] = problem
                stop.set()
            else:
                if not stop or not at or solution.outcome != "unknown":
                    found[at] = solution

    with ThreadPoolExecutor(jobs) as pool:
        workers = [pool.submit(work) for _ in distinct[:jobs]]
        try:
            while wait(workers, _PROGRESS_SECONDS).not_done:
                progress(len(found))
        except BaseException:
            stop.set()
            raise
    if errors:
        raise errors[min(errors)]
    done = [found[at] for at in range(min(set(range(len(found) + 1)) - found.keys()))]
    if len(distinct) < len(games) and done:
        return done + [evolve(done[0], spent=0)] * (len(games) - 1)
    return done
