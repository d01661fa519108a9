"""How well the bots play, with each deal played from every seat, on one thread.

    python tests/benchmarks/strength.py [WORD...] [--seconds T | --games N] [--moves N] [--list]

With WORDs, only the rows that have one of them in their name. A missed target gives exit
code 1.
"""

import math
import sys
import time
from collections.abc import Callable
from functools import partial
from itertools import count
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

import click
from tilewright.interpreter import choose, load, simulate
from tilewright.interpreter.bots import rate
from tilewright.interpreter.game import index_of, machine_of, program_of
from tilewright.interpreter.native.library import Library
from tilewright.interpreter.native.transfer import transfer_in_c
from tilewright.interpreter.optimiser import optimise
from tilewright.interpreter.playtest.intervals import Ratio, difference, share

GAMES = sorted(path.stem for path in (Path(__file__).parents[2] / "variants").glob("*.variant"))
GAMES.remove("prelude")
# At equal time `strong` must be shown better in these, and in the others not be shown worse.
MUST_WIN = ("game7", "breakthrough", "block", "kozel", "texas-42")
_SEEDS_A_RUN = 1_000_000


class Effort(NamedTuple):
    games: int | None
    seconds: float
    # For `strong` at equal time.
    moves: int
    seed: int


class Row(NamedTuple):
    """`play` gives what it found, in words, and whether the target is met."""

    name: str
    target: str
    play: Callable[[Effort], tuple[str, bool]]
    # How many times `--seconds` it is given.
    length: float = 1


def rows():
    for name in ("game2", "game3"):
        play = partial(wins, name, "mcts:1000", "random", 0.9)
        yield Row(f"random: {name}, mcts:1000", "wins 90%", play, 2)
    play = partial(wins, "triangles-advanced", "mcts:1000", "random", 0.54, surely=True)
    yield Row("random: triangles-advanced, mcts:1000", "shown to win above 54%", play, 4)
    yield Row("random: tic-tac-toe, mcts:1000", "loses at most 1%", seldom_loses)
    for name, least in (("game3", 0.9), ("game2", 0.8)):
        play = partial(wins, name, "strong:20000", "mcts:1000", least)
        yield Row(f"fixed: {name}, strong:20000 v mcts:1000", f"wins {least:.0%}", play, 2)
    for name in ("game3", "game2"):
        play = partial(against_alpha_beta, name, "strong:200000")
        yield Row(f"alpha-beta: {name}, strong:200000", "half of the decided games", play, 3)
    for name in ("game2", "game3", "game7", "breakthrough", "hex", "block", "kozel"):
        yield Row(f"chances: {name}", "within 10 points on average", partial(chances, name), 2)
    for name in GAMES:
        target, length = ("shown better", 4) if name in MUST_WIN else ("not shown worse", 1)
        yield Row(f"equal time: {name}", target, partial(at_equal_time, name), length)
    for path in sorted(Path(__file__).with_name("chains").glob("*.variant")):
        yield Row(f"chains: {path.stem}", "not shown worse", partial(at_equal_time, str(path)))


def written(estimate):
    return f"{estimate.value:.1%} ({estimate.low:.1%} to {estimate.high:.1%})"


def match(variant, bot, rival, effort):
    """`bot` takes each side in turn, and `rival` all the others."""
    bots = [bot] + [rival] * (program_of(variant).seats.sides - 1)
    how = {"bots": bots, "rotate": True, "jobs": 1, "seed": effort.seed}
    # `strong` learns before its first game.
    choose(variant.start(), bot)
    seconds = None if effort.games else effort.seconds
    summary = simulate(variant, effort.games or 10_000, seconds=seconds, **how)
    return summary if summary.games else simulate(variant, 1, **how)


def wins(name, bot, rival, least, effort, surely=False):
    summary = match(load(name), bot, rival, effort)
    won, lost = (summary.figures[f"bot:{each}"].estimate for each in (bot, rival))
    said = f"{summary.games} games, wins {written(won)}, loses {written(lost)}"
    return said, (won.low if surely else won.value) >= least


def seldom_loses(effort):
    summary = match(load("tic-tac-toe"), "mcts:1000", "random", effort)
    won, lost = (summary.figures[f"bot:{each}"].estimate for each in ("mcts:1000", "random"))
    return f"{summary.games} games, wins {written(won)}, loses {written(lost)}", lost.value <= 0.01


def against_alpha_beta(name, bot, effort):
    variant = load(name)
    program = optimise(program_of(variant))
    source = Path(__file__).with_name("peers").joinpath("counting.c").read_text()
    library = Library(program, ["transfer"], transfer_in_c(program) + source)
    space, spent = library.workspace(), [0.0, 0.0]

    def yardstick(state, seed):
        position = machine_of(state).position
        seed = 1000 * seed + position.total_moves
        index = library.c.yardstick(space, position.numbers().tobytes(), seed)
        return next(move for move in state.moves if index_of(move) == index)

    def winners(seed, seat):
        state = variant.start(seed)
        while not state.result:
            own, started = state.to_move == seat, time.process_time()
            move = choose(state, bot, seed) if own else yardstick(state, seed)
            spent[own] += time.process_time() - started
            state = state.play(move)
        return state.result.winners

    choose(variant.start(), bot)
    won, decided = [], []
    for seed in deals(effort, 2):
        ends = [winners(seed, seat) for seat in (0, 1)]
        won.append(sum(seat in each for seat, each in enumerate(ends)))
        decided.append(sum(map(bool, ends)))
    found = share(Ratio(won, decided), 2)
    said = f"{2 * len(won)} games, wins {sum(won)} of {sum(decided)} decided, {written(found)}"
    return f"{said}, in {spent[1] / spent[0]:.1f} times the time", found.value >= 0.5


def chances(name, effort):
    """Whether the chances of hints come true when `strong` takes its own advice on both sides."""
    variant, bot, fifths = load(name), f"strong:{effort.moves}", [[] for _ in range(5)]
    choose(variant.start(), bot)
    for game in deals(effort, 1):
        state, said = variant.start(game), []
        while not state.result:
            best = rate(state, bot, game, 1)[0]
            said += [(state.to_move, best.chance)] * (not best.proved and best.chance is not None)
            state = state.play(next(m for m in state.moves if index_of(m) == best.choice))
        for seat, chance in said:
            result = seat in state.result.winners if state.result.winners else 0.5
            fifths[min(int(5 * chance), 4)].append((chance, result))
    means = [(*map(fmean, zip(*each, strict=True)), len(each)) for each in fifths if each]
    error = fmean([abs(said - got) for said, got, _ in means], [n for _, _, n in means])
    listed = ", ".join(f"{said:.0%} came to {got:.0%}" for said, got, _ in means)
    games = game % _SEEDS_A_RUN + 1
    return f"{bot}, {games} games, {listed}, off by {100 * error:.1f} points", error <= 0.1


def deals(effort, games_a_deal):
    """Seeds, for as many games or as long as was asked."""
    started = time.perf_counter()
    for deal in count(1):
        yield _SEEDS_A_RUN * effort.seed + deal - 1
        is_late = time.perf_counter() - started > effort.seconds
        if deal * games_a_deal >= effort.games if effort.games else is_late:
            return


def equal_rival(variant, bot, seconds):
    """The `mcts:N` that takes as long as `bot` over the positions of games between the two."""

    def timed(state, who):
        started = time.process_time()
        return choose(state, who), time.process_time() - started

    sides, playouts = program_of(variant).seats.sides, 100
    for who in (bot, "mcts:1"):
        choose(next(filter(has_a_choice, walk(variant, 0, lambda state: state.moves[0]))), who)
    for share_of_time in (0.25, 0.75):
        # `mcts:1` measures what it costs to ask.
        players, spent = (bot, f"mcts:{playouts}", "mcts:1"), [0.0, 0.0, 0.0]
        for seed in count():

            def move(state, seed=seed, players=players, spent=spent):
                moves, times = zip(*(timed(state, who) for who in players), strict=True)
                spent[:] = map(sum, zip(spent, times, strict=True))
                return moves[bool((state.to_move + seed) % sides)]

            for _ in zip(range(400), walk(variant, seed, move), strict=False):
                pass
            if sum(spent) > seconds * share_of_time:
                break
        ratio = max(spent[0] - spent[2], 1e-4) / max(spent[1] - spent[2], 1e-4)
        playouts = min(math.ceil(playouts * ratio), 1_000_000)
    return f"mcts:{playouts}"


def has_a_choice(state):
    return len(state.moves) > 1


def walk(variant, seed, move):
    state = variant.start(seed)
    while not state.result:
        yield state
        state = state.play(move(state) if has_a_choice(state) else state.moves[0])


def at_equal_time(name, effort):
    variant, bot = load(name), f"strong:{effort.moves}"
    rival, sides = equal_rival(variant, bot, 2), program_of(variant).seats.sides
    if sides == 1:
        effort = effort._replace(seconds=effort.seconds / 2)
        ours = match(variant, bot, bot, effort)
        theirs = match(variant, rival, rival, effort._replace(games=ours.games))
        found = difference(*(each.figures["first_seat_wins"].ratio for each in (theirs, ours)))
        said = f"{ours.games} games, wins {ours.wins[0]} to {theirs.wins[0]}, a gain of"
        return f"{bot} v {rival}, {said} {written(found)}", found.high >= 0
    summary = match(variant, bot, rival, effort)
    won, lost = (summary.figures[f"bot:{each}"].ratio.tops for each in (bot, rival))
    decided = list(map(sum, zip(won, lost, strict=True)))
    said = f"{bot} v {rival}, {summary.games} games, wins {sum(won)} of {sum(decided)} decided"
    if not sum(decided):
        return said, name not in MUST_WIN
    found = share(Ratio(won, decided), sides)
    is_met = found.low > 1 / sides if name in MUST_WIN else found.high >= 1 / sides
    return f"{said}, {written(found)}, par {1 / sides:.0%}", is_met


@click.command(help=__doc__.splitlines()[0])
@click.argument("words", nargs=-1, metavar="[WORD]...")
@click.option("--seconds", default=8.0, show_default=True, help="For the shortest rows.")
@click.option("--games", type=click.IntRange(1), help="In each row, however long they take.")
@click.option("--moves", default=10_000, show_default=True, help="For `strong` at equal time.")
@click.option("--seed", default=0, show_default=True)
@click.option("--list", "only_list", is_flag=True, help="Name the rows, and measure nothing.")
def main(words, seconds, games, moves, seed, only_list):
    every = list(rows())
    for word in words:
        if not any(word in row.name for row in every):
            raise click.UsageError(f"no row has {word!r} in its name; --list shows them")
    missed = False
    for row in every:
        if words and not any(word in row.name for word in words):
            continue
        if only_list:
            click.echo(row.name)
            continue
        said, is_met = row.play(Effort(games, seconds * row.length, moves, seed))
        missed |= not is_met
        click.echo(f"{row.name}: {said}; {row.target}: {'met' if is_met else 'MISSED'}")
    sys.exit(missed)


if __name__ == "__main__":
    main()
