"""What bars a solution, and what only seems to."""

import textwrap

import pytest
from tilewright.interpreter import engines, load
from tilewright.interpreter.machine.solvability import Unsolvable
from tilewright.interpreter.machine.stop import Stop

from support import variant_from

pytestmark = pytest.mark.usefixtures("unoptimised_c")

# The first player takes the last of the three tiles, and wins.
TAKING = """\
players x, o
board 2 x 2 squares
tiles dominoes 0..1
zone pool open
zone spares hidden
zone hand per player private
option dice = no
setup deal: put tiles into pool
move grab:
    pick tile in pool
    take tile
end last when pool is empty: win me
"""
BARRED = {
    "move gamble: roll die in 1..6": "chance after the deal",
    "rule mix after turn: shuffle pool into spares": "chance after the deal",
    "move keep: deal 1 from pool to me.hand\nmove show_off: take me.hand": "into `hand`",
    "move bury: put first(pool) on first(empty) face down": "puts tiles face down",
    "setup aside: put first(pool) into spares\nmove dig: take spares": "leaves tiles in `spares`",
    "setup aside: put first(pool) on @a1 face down": "leaves tiles face down",
}
NOT_BARRED = {
    "an option that is off": "move gamble when dice: roll die in 1..6",
    "a hidden zone that the deal empties": (
        "replace setup deal:\n    shuffle tiles into spares\n    deal 3 from spares to pool\n"
        "move dig when any(spares): take spares"
    ),
    "a hidden zone that nothing looks into": "rule tidy after grab: put tile into spares",
    "a result after one round": "result when reached(0): win winners",
    "a match that this deal decides": (
        "setup mix: roll die in 1..6\nrule point after round: score 1 for winners\n"
        "result when reached(1): win leaders"
    ),
    "a match with no chance": (
        "rule point after round: score 1 for winners\nresult when reached(2): win leaders"
    ),
}


def solution(text, **how):
    solver = engines.solver(engines.optimised(variant_from(text, **how)._program))
    return solver.solve(0, 0, Stop(), budget=100_000)


@pytest.mark.parametrize(("rules", "reason"), BARRED.items())
def test_secrets_and_later_chance_are_refused_with_their_place(rules, reason):
    with pytest.raises(Unsolvable) as refusal:
        solution(TAKING + rules)
    (problem,) = refusal.value.diagnostics
    assert reason in problem.message
    assert problem.line == TAKING.count("\n") + 1


@pytest.mark.parametrize("name", NOT_BARRED)
def test_what_does_not_bar_it(name):
    found = solution(TAKING + NOT_BARRED[name])
    assert (found.side, found.moves) == (0, 6 if name == "a match with no chance" else 3)


def test_more_than_two_sides_are_refused():
    with pytest.raises(Unsolvable, match="4 sides"):
        engines.solver(engines.optimised(load("sebastopol")._program))


def test_a_patience_may_have_a_private_hand():
    text = TAKING.replace("x, o", "1").replace("take tile", "put tile into me.hand")
    assert solution(text + "move rest when count(me.hand) == 9").moves == 3


def test_nothing_is_claimed_of_a_round_that_chance_has_yet_to_deal():
    rules = NOT_BARRED["a match that this deal decides"].replace("reached(1)", "reached(2)")
    found = solution(TAKING + rules)
    assert (found.outcome, found.cannot_win, found.cut_short) == ("unknown", (), False)
    assert "another round" in found.obstacle.message


def test_nothing_is_claimed_of_a_blind_pick():
    rules = """
        setup aside: put tiles where it.double into spares
        move guess:
            pick tile in tiles - pool
            if tile.pips == 0: win me
            lose me
        replace end last when pool is empty: tie
    """
    found = solution(TAKING + textwrap.dedent(rules))
    assert found.outcome == "unknown"
    assert "picks an unseen tile" in found.obstacle.message


def test_a_game_that_never_ends_nor_repeats_stays_unknown():
    found = solution("players 2\ntiles 1 pieces\nmove go: score 1\nend far when reached(9999): tie")
    assert (found.outcome, found.cannot_win, found.depth > 50) == ("unknown", (), True)
