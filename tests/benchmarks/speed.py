"""Tilewright against its peers, side by side on one thread, as ratios of moves per second.

    python tests/benchmarks/speed.py PEERS [--only WORD] [--repeats N]

PEERS is a folder with the hand-tuned sliders.c, five.c and triangles.c, and with openspiel.py.
The two sides of each row take turns, and the row shows the median ratio and its range.
"""

import ctypes
import importlib.util
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import click
from tilewright.dsl.modules import library
from tilewright.interpreter import load, simulate
from tilewright.interpreter.bots.compiled import CompiledSearcher
from tilewright.interpreter.native import compiler
from tilewright.interpreter.optimiser import optimise

RETOLD = Path(__file__).with_name("retold")
SECONDS = 0.4
IMPORTS = [sys.executable, "-c", "import lark, attrs, click, rich.console"]

HAND_TUNED = [
    ("game2", "sliders", 2, 1 / 2),
    ("game3", "sliders", 3, 1 / 2),
    ("game8", "five", 2, 1 / 4),
    ("triangles-advanced", "triangles", 2, 1 / 4),
]
OPENSPIEL = [
    ("breakthrough", "breakthrough", 10),
    ("tic-tac-toe", "tic_tac_toe", 4),
    ("openspiel-block", "python_block_dominoes", 300),
]


def paced(play, games):
    """`play(games)` gives (work, seconds). Returns a measure of its rate that takes SECONDS."""
    while (seconds := play(games)[1]) < SECONDS / 8:
        games *= 4
    games = max(1, int(games * SECONDS / seconds))

    def rate():
        work, seconds = play(games)
        return work / seconds

    return rate


def ours(name, jobs=1):
    variant = load(name)

    def play(games):
        summary = simulate(variant, games, jobs=jobs, engine="native")
        return summary.games * summary.mean_moves, summary.seconds

    return paced(play, 100)


def peer(*command, games):
    def play(games):
        figures = json.loads(subprocess.check_output([*map(str, command), str(games)]))
        return figures["games"] * figures["mean_moves"], figures["seconds"]

    return paced(play, games)


def against_hand_tuned(peers, scratch):
    for name, program, argument, target in HAND_TUNED:

        def sides(name=name, program=program, argument=argument):
            built, source = scratch / program, peers / f"{program}.c"
            subprocess.run(
                [*compiler.find(), "-O2", "-march=native", source, "-o", built], check=True
            )
            return ours(name), peer(built, argument, games=5000)

        yield f"{name} / hand-tuned C", sides, target, None


def against_openspiel(peers):
    if not importlib.util.find_spec("pyspiel"):
        click.echo("OpenSpiel is not installed, so its rows are left out.", err=True)
        return
    for name, theirs, target in OPENSPIEL:

        def sides(name=name, theirs=theirs):
            games = 500 if theirs.startswith("python") else 20_000
            return ours(name), peer(sys.executable, peers / "openspiel.py", theirs, games=games)

        yield f"{name} / OpenSpiel", sides, target, None
    yield "search playouts / OpenSpiel's MCTSBot", searches, 8, None


def searches(playouts=1000):
    """Both search breakthrough's opening position, with one random playout for each new node."""
    import pyspiel

    variant, game = load("breakthrough"), pyspiel.load_game("breakthrough")
    searcher = CompiledSearcher(optimise(variant._program), ctypes.c_int())
    position = variant.start()._machine.position
    evaluator = pyspiel.RandomRolloutEvaluator(n_rollouts=1, seed=0)
    bot = pyspiel.MCTSBot(game, evaluator, 2.0, playouts, 1000, False, 0, False)

    def timed(search):
        def play(count):
            started = time.perf_counter()
            for seed in range(count):
                search(seed)
            return count * playouts, time.perf_counter() - started

        return paced(play, 1)

    return (
        timed(lambda seed: searcher.choose(position, playouts, seed)),
        timed(lambda _: bot.mcts_search(game.new_initial_state())),
    )


def against_ourselves():
    for path in sorted(RETOLD.glob("*.variant")):
        yield f"{path.stem} retold / as built in", lambda p=path: (ours(p), ours(p.stem)), 1 / 2, 2
    yield "--jobs 2 / --jobs 1", lambda: (ours("game3", jobs=2), ours("game3")), 1.8, None
    for name, path in library.built_in().items():
        if path.parent.name != "bases" and name != "game2":
            yield f"{name} / game2", lambda name=name: (ours(name), ours("game2")), 1 / 10, None


def waiting_times(scratch):
    """From saving a house rule to the result of 10,000 games. These rows are ratios of time."""
    path, edits = scratch / "house.variant", iter(range(40, 10_000))
    command = [Path(sys.executable).with_name("tilewright"), "simulate", path, "--games", "10000"]
    environment = {**os.environ, "TILEWRIGHT_CACHE": str(scratch / "cache")}
    environment.pop("PYTHONDONTWRITEBYTECODE", None)

    def seconds(command):
        started = time.perf_counter()
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL, env=environment)
        return time.perf_counter() - started

    def after_an_edit():
        path.write_text(f'variant "House"\nextends game2\nset patience = {next(edits)}\n')
        return seconds(command)

    def sides(ours):
        after_an_edit()
        return ours, lambda: seconds(IMPORTS)

    yield "wait after an edit / imports", lambda: sides(after_an_edit), None, 10
    yield "wait with a warm cache / imports", lambda: sides(lambda: seconds(command)), None, 4


@click.command(help=__doc__.splitlines()[0])
@click.argument("peers", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--only", default="", help="Run only the rows whose name has this in it.")
@click.option("--repeats", default=5, show_default=True, type=click.IntRange(1))
def main(peers, only, repeats):
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        rows = [
            *against_hand_tuned(peers, scratch),
            *against_openspiel(peers),
            *waiting_times(scratch),
            *against_ourselves(),
        ]
        click.echo(f"{'':42}{'ratio':>8}{'range':>18}{'target':>12}{'first side':>14}")
        for name, sides, least, most in rows:
            if only in name:
                first, second = sides()
                click.echo(line(name, [(first(), second()) for _ in range(repeats)], least, most))


def line(name, pairs, least, most):
    ratios = [first / second for first, second in pairs]
    ratio, own = statistics.median(ratios), statistics.median(first for first, _ in pairs)
    target = " ".join(f"{sign}{bound:g}" for sign, bound in ((">=", least), ("<=", most)) if bound)
    missed = "  MISSED" if ratio < (least or 0) or ratio > (most or ratio) else ""
    spread = f"{min(ratios):.2f} to {max(ratios):.2f}"
    figure = f"{own / 1e6:.2f} M/s" if least else f"{own:.2f} s"
    return f"{name:42}{ratio:8.2f}{spread:>18}{target:>12}{figure:>14}{missed}"


if __name__ == "__main__":
    main()
