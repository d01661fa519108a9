"""`strong` in games of chains, which only its search by playouts can judge."""

import random
from functools import cache

import pytest
from tilewright.interpreter import load, simulate
from tilewright.interpreter.bots import rate
from tilewright.interpreter.game import index_of

from generated.sanitizers import run_strong_sanitized
from support import ROOT, quick_strong, with_two_swapped

CHAINS = ROOT / "tests/benchmarks/chains"


@pytest.fixture(autouse=True, scope="module")
def quickly():
    with quick_strong(learning_moves=1_000_000):
        yield


@cache
def game(name):
    return load(name, options={"size": 7}) if name == "hex" else load(CHAINS / f"{name}.variant")


def hints(state, moves, seed=0):
    texts = {index_of(move): move.text for move in state.moves}
    return [(texts[each.choice], each.chance) for each in rate(state, f"strong:{moves}", seed, 3)]


@pytest.mark.parametrize(
    ("name", "rivals"), [("hex", 1), ("largest-group", 2), ("hex-from-a-hand", 1)]
)
def test_it_beats_a_plain_tree_search_with_as_many_playouts(name, rivals):
    bots = ["strong:4000", *["mcts:250"] * rivals]
    wins = simulate(game(name), 60, bots=bots, rotate=True, jobs=1).wins_by_bot
    assert wins["strong:4000"] > 2.5 * wins["mcts:250"] + 4


def test_it_does_so_on_a_table_with_no_edge_too():
    bots = ["strong:6000", "mcts:250"]
    wins = simulate(game("chain-on-a-table"), 60, bots=bots, rotate=True, jobs=1).wins_by_bot
    assert wins["strong:6000"] > 1.5 * wins["mcts:250"]


def test_hints_are_in_order_and_tell_who_is_ahead():
    state = game("hex").start()
    for cell in ("d4", "a1", "e2", "g7", "c6"):
        state = state.play(cell)
    behind, ahead = ([chance for _, chance in hints(s, 50_000)] for s in (state, state.play("b1")))
    assert behind == sorted(behind, reverse=True) and ahead == sorted(ahead, reverse=True)
    assert len(behind) == len(ahead) == 3 and behind[0] < 0.4 and ahead[-1] > 0.7


def test_it_cannot_peek():
    compared = 0
    for seed in range(5):
        state, dice = game("hex-from-a-hand").start(seed), random.Random(seed)
        expected = hints(state, 3000, seed)
        for _ in range(8):
            twin = with_two_swapped(state, dice)
            if twin.view(0) == state.view(0):
                assert hints(twin, 3000, seed) == expected
                state, compared = twin, compared + 1
    assert compared > 20


def test_it_runs_clean_under_the_sanitizers_with_secrets():
    assert run_strong_sanitized(game("hex-from-a-hand")) > 40
