"""Saying which way points count, and the warning when nobody can tell."""

from pathlib import Path

import pytest
from tilewright.dsl.analysis import analyse
from tilewright.interpreter import load, simulate
from tilewright.interpreter.records.fingerprint import fingerprint
from tilewright.interpreter.tools.rulebook.flatten import flattened
from tilewright.interpreter.tools.verify.check import with_examples
from tilewright.interpreter.tools.verify.points import doubtful_points

from support import merged_from, playable_names, variant_from

BIDS = "players 2\ntiles 2 pieces\nmove bid:\n    pick n in 1..5\n    score n\n"
BY_A_VARIABLE = (
    BIDS
    + "var best: players\nend done when moves == 8:\n"
    + "    set best = players with lowest it.score\n    win best\n"
)
BOTH_WAYS = BIDS + "end bust when me.score > 21: lose me\nend done when moves == 8: win leaders\n"
# The lower score wins, in a way that trying one huge score does not show.
OBSCURE = (
    BIDS
    + "end done when moves == 8:\n"
    + "    win players with lowest (it.score % 100000 + 100000) % 100000 * (moves // 8)\n"
)


def warnings(text):
    found = analyse("mine.variant", unsaved={Path("mine.variant"): text})
    return [each for each in with_examples(found).diagnostics if each.code == "points-unsure"]


def share_won_by_greedy(text):
    summary = simulate(
        variant_from(text), 60, bots=["greedy", "random"], engine="interpreter", jobs=1
    )
    return summary.wins[0] / summary.games


def test_a_winner_that_is_kept_in_a_variable_is_seen_through():
    assert share_won_by_greedy(BY_A_VARIABLE) > 0.9
    assert warnings(BY_A_VARIABLE) == []


def test_bots_believe_the_file_where_they_would_guess_wrong():
    assert share_won_by_greedy(OBSCURE) < 0.1
    assert "bots take them to be good" in warnings(OBSCURE)[0].message
    assert share_won_by_greedy(OBSCURE + "points are bad") > 0.9
    assert warnings(OBSCURE + "points are bad") == []


def test_endings_that_disagree_are_unsure():
    assert "unclear" in warnings(BOTH_WAYS)[0].message
    assert warnings(BOTH_WAYS + "points are good") == []


def test_a_line_that_every_ending_contradicts_is_questioned():
    (found,) = warnings(BY_A_VARIABLE + "points are good")
    assert (found.span.text, found.hint) == ("points are good", "write `points are bad`")


@pytest.mark.parametrize("name", playable_names())
def test_no_built_in_game_is_unsure(name):

    variant = load(name)
    assert list(doubtful_points(variant._merged, variant._program)) == []


def test_the_line_can_be_replaced_and_dropped_and_changes_no_record():
    base = OBSCURE + "points are good"
    said = [
        variant_from(f"extends base\n{line}", base=base)._program.points_are_good
        for line in ("", "replace points are bad", "drop points")
    ]
    assert said == [True, False, None]
    assert fingerprint(merged_from(base)) == fingerprint(merged_from(OBSCURE))


def test_it_is_kept_when_the_rules_are_written_as_one_file():
    variant = variant_from(OBSCURE + "points are bad\nlet points = 1\nmeasure good = points")
    text, same = flattened(variant._merged, variant._program)
    assert same and "\npoints are bad" in text
