import random

import pytest
from tilewright.interpreter import load
from tilewright.interpreter.tools.rulebook import flatten
from tilewright.interpreter.tools.rulebook.flatten import flattened

from support import playable_names, variant_from

FIRST = """
    extends game3
    replace let range = inherited - 3
    replace let pips(group: tiles) = inherited + 1
    replace rule capture after slide:
        score tile.pips
        if tile.double: inherited
        else:
            inherited
            score 1
    move shift:
        pick tile in me.pieces
        pick cell in king(tile)
        put tile on cell
    rule both after slide, shift when can(shift) or can(slide): score 2
    rule lone after shift: score 3
    end first when moves == 14: win north
"""
HOUSE_RULES = {
    "inherited twice over": """
        replace let range = inherited - 1
        replace let pips(heap: tiles) = 2 * inherited
        replace rule capture after slide: inherited
        replace move pass otherwise:
            inherited
            score 1
    """,
    "conditions added to the old ones": """
        replace end first when inherited and me.score > 0: inherited
        replace rule both after slide, shift when not inherited or moves > 2: inherited
        replace rule lone after shift when inherited and tile.double: inherited
    """,
    "the order of endings": "end second when moves == 14: win south",
    "ahead of": """
        rule early after slide
            ahead of capture when tile.pips > 1: set me.score = 2 * me.score
        replace end stale ahead of first when moves == 14: tie
    """,
    "dropped": "drop move shift\ndrop end blocked\ndrop let knight\nend none when stuck: tie",
    "names that hide built-ins": """
        var passes: number
        let dark = light
        option moves in 1..9 = 2
        set length = moves
        rule tally after slide:
            set passes = passes + moves
            let moves = 5
            score passes + moves + count(dark & me.cells)
    """,
    "an option in place of a definition": "replace option range in 1..8 = 2\nset patience = 9",
}


def transcript(variant, seed, moves):
    state, chance, seen = variant.start(seed), random.Random(seed), []
    while state.moves and len(seen) < moves:
        seen.append(([move.text for move in state.moves], state.view(0).scores))
        state = state.play(chance.choice(state.moves))
    return seen, str(state), state.result


def same_game(variant, moves=20):
    text, faithful = flattened(variant._merged, variant._program)
    assert "\nextends" not in text
    alone = variant_from(text)
    assert faithful
    assert transcript(alone, 1, moves) == transcript(variant, 1, moves)
    return text


@pytest.mark.parametrize("name", playable_names())
def test_a_built_in_game_plays_the_same_as_one_file(name):
    same_game(load(name), moves=6)


@pytest.mark.parametrize("rules", HOUSE_RULES.values(), ids=HOUSE_RULES)
def test_stacked_house_rules_play_the_same_as_one_file(rules):
    indent = "        " * rules.startswith("\n")
    same_game(variant_from(f"{indent}extends first\n{rules}", first=FIRST))


def test_options_and_players_given_by_the_caller_are_written_in():
    text = same_game(load("draw", options={"lead": "winner", "net": False}, players=3))
    assert "set lead = winner  # from --set" in text
    assert "players 2..4 = 3" in text
    assert "\nexample" not in text


def test_each_rule_names_its_file():
    text = same_game(load("tough-doubles"))
    assert "move slide:  # from riski.variant" in text
    assert "rule must_fit before slide:  # from game2.variant" in text
    assert "after slide:  # from tough-doubles.variant, replacing riski.variant" in text


def test_a_file_that_would_play_differently_is_noticed(monkeypatch):
    monkeypatch.setattr(flatten.Flattener, "_keep_names_apart", lambda _: None)
    variant = variant_from("extends game3\nlet dark = light")
    assert not flattened(variant._merged, variant._program)[1]
