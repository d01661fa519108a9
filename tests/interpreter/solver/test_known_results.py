"""Games whose results are known from elsewhere."""

import json
from pathlib import Path

import pytest
from tilewright.interpreter import engines, load
from tilewright.interpreter.machine.stop import Stop
from tilewright.interpreter.native import prover
from tilewright.interpreter.playtest.solving import SolvedDeals, solve_deals

from generated.sanitizers import prove_sanitized
from generated.small_games import maze
from support import variant_from

SOLVED = json.loads(Path(__file__).with_name("solved.json").read_text())["positions"]

pytestmark = pytest.mark.usefixtures("unoptimised_c")


def solver_for(variant):
    return engines.solver(engines.optimised(variant._program))


def solved(variant, **how):
    """The first deal's JSON, once its line has been played out."""
    found = solver_for(variant).solve(0, 0, Stop(), budget=20_000_000, **how)
    (deal,) = SolvedDeals(variant, 0, [found], False).as_json()["deals"]
    state = variant.start()
    for text in deal["line"]:
        state = state.play(text)
    assert (state.result.outcome, list(state.result.winners)) == (deal["outcome"], deal["winners"])
    assert deal["moves"] in (None, len(deal["line"]))
    return deal


@pytest.mark.parametrize("number", range(len(SOLVED)))
def test_the_positions_of_an_independent_solver(number):
    known = dict(SOLVED[number])
    deal = solved(variant_from(known.pop("file")))
    assert {key: deal[key] for key in known} == known


def test_tic_tac_toe_is_drawn():
    assert solved(load("tic-tac-toe"))["outcome"] == "draw"


@pytest.mark.parametrize(("size", "winner"), [(2, 0), (3, 0), (4, 0), (5, 1)])
def test_domineering(size, winner):
    assert solved(load("domineering", options={"size": size}))["winners"] == [winner]


def test_figure_1c_and_its_openings():
    variant = load("game2", options={"figure": True})
    found = solver_for(variant).solve(0, 0, Stop(), budget=1_000_000, openings=True)
    assert (found.side, found.moves) == (0, 15)
    sides = {m.text: o.side for m, o in zip(variant.start().moves, found.openings, strict=True)}
    assert sides == {"slide b2-a3": 0, "slide g2-h3": 0, "slide c2-b3": 1, "slide f2-g3": 1}


def test_a_table_that_loses_most_of_its_proofs_still_gives_the_answer_and_its_line(monkeypatch):
    monkeypatch.setattr(prover, "BUCKETS", 64)
    assert solved(variant_from(SOLVED[0]["file"]))["moves"] == SOLVED[0]["moves"]


def test_a_small_budget_decides_many_deals_and_repeats_with_any_number_of_threads():
    solver = solver_for(load("game2"))
    one, three = (
        solve_deals(solver, 0, range(12), jobs, Stop(), budget=30_000, line=False)
        for jobs in (1, 3)
    )
    assert one == three
    assert 3 <= sum(each.outcome == "win" for each in one) < 12
    assert all(each.spent <= 30_001 for each in one)
    assert all(each.cut_short and each.depth > 2 for each in one if each.outcome == "unknown")


@pytest.mark.parametrize(
    "text", ["extends game2", maze(circles=True, faults=True)], ids=["game2", "maze"]
)
def test_the_searches_run_cleanly_under_the_sanitizers(text):
    assert prove_sanitized(variant_from(text)) > 500
