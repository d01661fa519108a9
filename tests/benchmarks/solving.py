"""How quickly the solver works, on one thread. Compiling is left out.

    python tests/benchmarks/solving.py [WORD...] [--games N]

With WORDs, only the rows that have one of them in their name. A missed target gives exit code 1.
"""

import sys
import time

import click
from tilewright.interpreter import engines, load
from tilewright.interpreter.game import program_of
from tilewright.interpreter.machine.stop import Stop
from tilewright.interpreter.playtest.solving import solve_deals


def solver_for(name, **options):
    return engines.solver(engines.optimised(program_of(load(name, options=options))))


def one_position(name, side, moves, **options):
    solver, started = solver_for(name, **options), time.perf_counter()
    found = solver.solve(0, 0, Stop(), seconds=10, openings=True)
    seconds = time.perf_counter() - started
    said = f"side {found.side} in {found.moves}; {seconds:.2f} s, {found.spent:,} moves"
    return said, (found.side, found.moves) == (side, moves) and seconds <= 2


def many_deals(name, games, least, **effort):
    solver, started = solver_for(name), time.perf_counter()
    found = solve_deals(solver, 0, range(games), 1, Stop(), line=False, **effort)
    rate = sum(each.spent for each in found) / (time.perf_counter() - started)
    wins = [sum(each.side == side for each in found) for side in (0, 1)]
    decided = sum(each.outcome != "unknown" for each in found)
    said = f"{decided} of {games} decided, wins {wins}; {rate / 1e6:.1f} million moves a second"
    return said, decided >= least * games


@click.command(help=__doc__)
@click.argument("words", nargs=-1)
@click.option("--games", default=100, show_default=True)
def main(words, games):
    rows = {
        "figure 1C, in 2 s": lambda: one_position("game2", 0, 15, figure=True),
        "domineering 5 x 5, in 2 s": lambda: one_position("domineering", 1, 12, size=5),
        "game2, 70% in 1 s each": lambda: many_deals("game2", games, 0.7, seconds=1),
        "game3, 20% in 10,000 moves each": lambda: many_deals("game3", games, 0.2, budget=10_000),
    }
    missed = False
    for name, measure in rows.items():
        if not words or any(word in name for word in words):
            said, met = measure()
            missed |= not met
            click.echo(f"{name:<34} {said}{'' if met else '  MISSED'}")
    sys.exit(missed)


if __name__ == "__main__":
    main()
