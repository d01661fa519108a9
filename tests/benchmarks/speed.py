"""Tilewright against its peers, side by side on one thread.

    python tests/benchmarks/speed.py [WORD...] [--repeats N] [--list]

With WORDs, only the rows that have one of them in their name. The two sides of a row take turns,
and the row shows the median ratio and its range. But for the solver, what is timed of Tilewright
is only its public API and its command.
"""

import importlib.util
import io
import itertools
import json
import os
import random
import shutil
import statistics
import subprocess
import sys
import tarfile
import tempfile
import time
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple
from unittest import mock

import click
from tilewright.dsl.modules import library
from tilewright.interpreter import choose, engines, load, pettingzoo_env, simulate
from tilewright.interpreter.game import program_of
from tilewright.interpreter.machine.stop import Stop
from tilewright.interpreter.native.toolchains import toolchains

PEERS, RETOLD, SLOW = map(Path(__file__).with_name, ("peers", "retold", "slow"))
FIRST_RELEASE = "d6963b4"
COMMAND = Path(sys.executable).with_name("tilewright")
IMPORTS = [sys.executable, "-c", "import lark, attrs, click, rich.console"]
# How long one measurement takes, and how long a loop in Python runs before the first.
SECONDS, WARM_UP = 0.2, 3


class Row(NamedTuple):
    """`sides()` gives two functions, each of which measures once and returns a figure in `unit`."""

    name: str
    sides: Callable
    unit: str = "moves/s"
    needs: tuple[str, ...] = ()
    repeats: int = 5


def rows(scratch):
    for name, program, argument in [
        ("game2", "sliders", 2),
        ("game3", "sliders", 3),
        ("game8", "five", 2),
        ("triangles-advanced", "triangles", 2),
    ]:
        sides = partial(hand_tuned, name, scratch / program, argument)
        # A shared processor slows the two sides unequally, so five turns give no steady median.
        yield Row(f"peers: {name} / hand-tuned C", sides, repeats=21)
    for name, theirs in [
        ("breakthrough", "breakthrough"),
        ("tic-tac-toe", "tic_tac_toe"),
        ("connect-four", "connect_four"),
        ("reversi", "othello"),
        ("hex", "hex"),
        ("openspiel-block", "python_block_dominoes"),
    ]:
        sides = partial(openspiel, name, theirs)
        yield Row(f"peers: {name} / OpenSpiel", sides, needs=("pyspiel",))
    yield Row("peers: mcts:1000 / OpenSpiel's MCTSBot", searches, "playouts/s", ("pyspiel",))

    yield Row("library: State.play / OpenSpiel's child", stepping, needs=("pyspiel",))
    yield Row(
        "library: pettingzoo_env / tictactoe_v3", learning, "steps/s", ("pettingzoo", "pygame")
    )
    yield Row("library: --record / without it", partial(recording, scratch), "games/s")

    yield Row(
        "waiting: with a warm cache / imports", partial(waiting, scratch, "game2", False), "s"
    )
    yield Row("waiting: compiling a sweep of 16 / of 1", partial(sweeps, scratch), "s", repeats=3)
    for name in games():
        yield Row(f"edit: {name} / imports", partial(waiting, scratch, name, True), "s", repeats=3)

    for name in ("game2", "game3"):
        yield Row(f"solver: {name} / random play", lambda n=name: (solving(n), ours(n)), repeats=3)
    for name in ("game2", "openspiel-block"):
        yield Row(f"strong: {name} / random play", lambda n=name: (strong(n), ours(n)), repeats=3)
    for name in ("game2", "game3", "game8", "triangles-advanced", "reversi"):
        yield Row(f"portable: {name} / tuned", lambda n=name: (portable(n), ours(n)), repeats=3)
    for path in sorted(SLOW.glob("*.variant")):
        sides = partial(since_the_first_release, path, scratch)
        yield Row(f"slow: {path.stem} / {FIRST_RELEASE}", sides, repeats=3)

    yield Row("jobs: --jobs 2 / --jobs 1", lambda: (ours("game3", jobs=2), ours("game3")))
    for path in sorted(RETOLD.glob("*.variant")):
        yield Row(
            f"retold: {path.stem} / as built in", lambda p=path: (ours(p), ours(p.stem)), repeats=3
        )
    briefly = partial(ours, seconds=SECONDS / 2)
    for name in games():
        if name != "game2":
            yield Row(
                f"games: {name} / game2", lambda n=name: (briefly(n), briefly("game2")), repeats=3
            )


def games():
    return [name for name, path in library.built_in().items() if path.parent.name == "variants"]


# Bulk play


def paced(play, games, seconds=SECONDS):
    """`play(games)` gives (work, seconds). Returns a measure of its rate that takes `seconds`."""
    # Twice, as a short run is mostly the cost of starting one.
    for _ in range(2):
        while (taken := play(games)[1]) < seconds / 8:
            games *= 4
        games = max(1, int(games * seconds / taken))

    def rate():
        work, taken = play(games)
        return work / taken

    return rate


@cache
def ours(name, jobs=1, seconds=SECONDS):
    variant = load(name)

    def play(games):
        summary = simulate(variant, games, jobs=jobs, engine="native")
        return summary.games * summary.mean_moves, summary.seconds

    return paced(play, 20, seconds)


def portable(name):
    with_none = mock.patch.dict(os.environ, TILEWRIGHT_PORTABLE="1")
    return with_none(with_none(ours.__wrapped__)(name))


def since_the_first_release(path, scratch):
    """The old side is taken from git, and runs in a process of its own."""
    package = scratch / "released" / "tilewright"
    if not package.exists():
        archive = ["git", "archive", FIRST_RELEASE, "dsl", "interpreter", "variants"]
        files = subprocess.check_output(archive, cwd=Path(__file__).parents[2])
        with tarfile.open(fileobj=io.BytesIO(files)) as tar:
            tar.extractall(package, filter="data")
        (package / "__init__.py").touch()
    return ours(path), peer(sys.executable, PEERS / "released.py", package.parent, path, games=4)


def solving(name):
    """Moves simulated a second, over five deals."""
    solver = engines.solver(engines.optimised(program_of(load(name))))

    def rate():
        started = time.perf_counter()
        spent = sum(solver.solve(0, deal, Stop(), budget=400_000).spent for deal in range(5))
        return spent / (time.perf_counter() - started)

    return rate


def strong(name, budget=20_000):
    """Moves of its budget a second, in opening positions that leave it a choice."""
    variant = load(name)
    states = [state for state in map(variant.start, range(40)) if len(state.moves) > 1]

    def decide(seed):
        choose(states[seed % len(states)], f"strong:{budget}", seed=seed)
        return budget

    return looped(decide)


def reported(*command):
    run = subprocess.run(list(map(str, command)), capture_output=True, text=True)
    if run.returncode:
        raise click.ClickException(f"{' '.join(run.args)} failed:\n{run.stderr}")
    return json.loads(run.stdout)


def peer(*command, games):
    def play(games):
        figures = reported(*command, games)
        return figures["games"] * figures["mean_moves"], figures["seconds"]

    return paced(play, games)


def hand_tuned(name, program, argument):
    source = PEERS / f"{program.name}.c"
    subprocess.run(
        [*toolchains()[0].command, "-O2", "-march=native", source, "-o", program], check=True
    )
    return ours(name), peer(program, argument, games=5000)


def openspiel(name, theirs):
    games = 500 if theirs.startswith("python") else 2000
    return ours(name), peer(sys.executable, PEERS / "openspiel.py", theirs, games=games)


def recording(scratch):
    def command(*flags, games):
        def play(games):
            run = ["simulate", "game2", "--jobs", 1, "--games", games, "--engine", "native"]
            figures = reported(COMMAND, *run, "--json", *flags)
            return figures["games"], figures["seconds"]

        return paced(play, games)

    return command("--record", scratch / "games.jsonl", games=100), command(games=50_000)


# Loops in Python


def looped(work):
    """`work(seed)` does a little, and says how much. Returns a measure of its rate."""
    seeds = itertools.count()

    def rate(seconds=SECONDS):
        done, started = 0, time.perf_counter()
        while (taken := time.perf_counter() - started) < seconds:
            done += work(next(seeds))
        return done / taken

    # Twice, as the first may be spent in the compiler.
    rate(WARM_UP), rate()
    return rate


def searches(playouts=1000):
    """Both search breakthrough's opening position, with one random playout for each new node."""
    import pyspiel

    state, game = load("breakthrough").start(), pyspiel.load_game("breakthrough")
    evaluator = pyspiel.RandomRolloutEvaluator(n_rollouts=1, seed=0)
    bot = pyspiel.MCTSBot(game, evaluator, 2.0, playouts, 1000, False, 0, False)

    def our_search(seed):
        choose(state, f"mcts:{playouts}", seed=seed)
        return playouts

    def their_search(_):
        bot.mcts_search(game.new_initial_state())
        return playouts

    return looped(our_search), looped(their_search)


def stepping():
    """Whole random games of breakthrough, with a new state for each move."""
    import pyspiel

    variant, game = load("breakthrough"), pyspiel.load_game("breakthrough")

    def our_game(seed):
        state, moves = variant.start(seed), 0
        while state.result is None:
            state = state.play(random.choice(state.moves))
            moves += 1
        return moves

    def their_game(_):
        state, moves = game.new_initial_state(), 0
        while not state.is_terminal():
            state = state.child(random.choice(state.legal_actions()))
            moves += 1
        return moves

    return looped(our_game), looped(their_game)


def learning():
    """The usual loop of an agent that reads each observation and picks from its mask."""
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    from pettingzoo.classic import tictactoe_v3

    def episode(env, seed):
        env.reset(seed=seed)
        steps = 0
        for _ in env.agent_iter():
            observation, _, terminated, truncated, _ = env.last()
            allowed = observation["action_mask"].nonzero()[0]
            env.step(None if terminated or truncated else int(random.choice(allowed)))
            steps += 1
        return steps

    both = pettingzoo_env(load("tic-tac-toe")), tictactoe_v3.raw_env()
    return [looped(partial(episode, env)) for env in both]


# Waiting


def timed(command, folder):
    """The seconds that it takes, with the cache in this folder."""
    environment = {**os.environ, "TILEWRIGHT_CACHE": str(folder / "cache")}
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    started = time.perf_counter()
    subprocess.run(list(map(str, command)), check=True, capture_output=True, env=environment)
    return time.perf_counter() - started


def waiting(scratch, name, edit):
    """From saving a house rule, which has never been compiled, to the figures of 100 games."""
    path = scratch / "house.variant"
    rule = "rule house after turn when moves == 3: set extra = extra + 1"
    path.write_text(f'variant "House"\nextends {name}\nvar extra: number\n{rule}\n')
    command = [COMMAND, "simulate", path, "--games", 100]

    def after_an_edit():
        shutil.rmtree(scratch / "cache" / "native", ignore_errors=True)
        return timed(command, scratch)

    if not edit or not (scratch / "cache").exists():
        after_an_edit()
    return after_an_edit if edit else partial(timed, command, scratch), partial(
        timed, IMPORTS, scratch
    )


def sweeps(scratch):
    """What a sweep takes with nothing compiled, beyond what it takes again."""

    def compiling(*words):
        command = [COMMAND, *words, "--games", 100, "--jobs", 1]
        shutil.rmtree(scratch / "cache" / "native", ignore_errors=True)
        return timed(command, scratch) - timed(command, scratch)

    one = partial(compiling, "simulate", "game2")
    one()
    return partial(compiling, "sweep", "game2", "--vary", "patience=41..56"), one


@click.command(help=__doc__.splitlines()[0])
@click.argument("words", nargs=-1, metavar="[WORD]...")
@click.option("--repeats", type=click.IntRange(1), help="Default: 3 to 21, by the row.")
@click.option("--list", "only_list", is_flag=True, help="Name the rows, and measure nothing.")
def main(words, repeats, only_list):
    with tempfile.TemporaryDirectory() as folder:
        every = list(rows(Path(folder)))
        for word in words:
            if not any(word in row.name for row in every):
                raise click.UsageError(f"no row has {word!r} in its name; --list shows them")
        chosen = [row for row in every if not words or any(word in row.name for word in words)]
        if only_list:
            click.echo("\n".join(row.name for row in chosen))
            return
        click.echo(f"{'':44}{'ratio':>8}{'range':>24}{'first':>13}{'second':>13}")
        for row in chosen:
            click.echo(f"{row.name:44}{measured(row, repeats)}")


def measured(row, repeats):
    if missing := [name for name in row.needs if not importlib.util.find_spec(name)]:
        return f"needs {' and '.join(missing)}: pip install -e '.[benchmark]'"
    first, second = row.sides()
    pairs = [(first(), second()) for _ in range(repeats or row.repeats)]
    ratios = [one / other for one, other in pairs]
    digits = 2 if row.unit == "s" else 0
    figures = "".join(
        f"{statistics.median(side):13,.{digits}f}" for side in zip(*pairs, strict=True)
    )
    spread = f"{min(ratios):.3g} to {max(ratios):.3g}"
    return f"{statistics.median(ratios):8.3g}{spread:>24}{figures} {row.unit}"


if __name__ == "__main__":
    main()
