"""Values that are settled when a variant loads: amounts, and definitions turned into options."""

import pytest
from tilewright.dsl import VariantError

from support import variant_from

LONGER = """
    variant "Longer steps"
    extends game5
    replace option range in 1..8 = 1
"""


def test_an_amount_may_be_worked_out_in_brackets():
    variant = variant_from("""
        variant "Strip"
        players 3
        board (count(players) + 2) x 1 squares
        tiles (2 * 2) pieces
        move lay:
            pick cell in empty
            put first(box) on cell
        end gone when box is empty: tie
    """)
    state = variant.start()
    assert len(state.moves) == 5
    for _ in range(4):
        state = state.play(state.moves[0])
    assert state.result.reason == "gone"


def test_a_house_rule_turns_a_definition_into_an_option():
    assert len(variant_from(LONGER).start().moves) == 22
    assert len(variant_from(LONGER, {"range": 8}).start().moves) == 76


def test_a_definition_of_the_prelude_cannot_become_an_option():
    with pytest.raises(VariantError, match="no `option last_rank` to replace"):
        variant_from('variant "X"\nextends game5\nreplace option last_rank in 1..8 = 4')


def test_a_board_may_be_as_long_as_the_set():
    variant = variant_from("""
        players 1
        board (count(doubles(tiles))) x 1 squares
        tiles dominoes 0..4
        move lay:
            pick cell in empty
            put first(box) on cell
    """)
    assert len(variant.start().moves) == 5


@pytest.mark.parametrize(
    "kind, value",
    [
        ("directions", "[up]"),
        ("directions", "compass where abs(it.dx * it.dy) == 2"),
        ("direction", "opposite(left)"),
        ("cell", "@d4"),
        ("cells", "dark & south.home_ranks(1..2)"),
        ("player", "south.next"),
        ("players", "north.opponents"),
        ("number", "pips(tiles) + last_rank"),
        ("tiles", "suit(2) with highest it.pips"),
    ],
)
def test_a_variable_may_start_as_anything_that_the_equipment_decides(kind, value):
    variant = variant_from(f"""
        extends game2
        var kept: {kind} = {value}
        measure same = kept == ({value})
    """)
    assert variant._engine.reference.referee.measures(variant.start()._machine.position) == [1]


def test_a_first_value_that_depends_on_play_is_sent_to_a_setup():
    with pytest.raises(VariantError, match=r"(?s)not-constant.*in a `setup`"):
        variant_from("extends draw\nvar left: number = count(stack)")


def test_a_first_value_that_takes_too_long_is_refused():
    loops = "sum(sum(sum(1 for a in 0..255) + b for b in 0..255 where it > c) for c in 0..255)"
    with pytest.raises(VariantError, match="not-constant"):
        variant_from(f"extends draw\nvar slow: number = {loops}")
