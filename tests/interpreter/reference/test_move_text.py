"""Which choices are one move, how moves are written and read, and why one is refused."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from tilewright.interpreter import IllegalMove, load
from tilewright.interpreter.tools.verify.conformance import conformance
from tilewright.interpreter.tools.verify.trial import Effort

from support import variant_from

TABLE = """
players south, north
board 3 x 3 squares
tiles 2 sets of dominoes 0..2
zone stack hidden
zone pool open
zone hand per player private
diagram here:
    2 | 0/1 (0/2)
    south.hand | 1/2 1/2 2/2
    north.hand | 0/0 1/1
    pool | 2/2
    stack | 0/1 1/1
setup deal:
    arrange here
    shuffle [] into stack
end soon when moves == 3: tie
"""

PICKS = {
    "me.hand": ["1/2", "2/2"],
    "turned(me.hand)": ["1/2", "2/1", "2/2"],
    "me.hand + pool": ["1/2", "2/2", "pool:2/2"],
    "north.hand": ["north.hand[1]", "north.hand[2]"],
    "stack": ["stack[1]", "stack[2]"],
    "board": ["a2", "b2"],
    "turned(@a2.tile)": ["a2", "a2=1/0"],
    "me.hand distinct by it.high": ["1/2"],
    "[@a1, @c3]": ["a1", "c3"],
    "players": ["north", "south"],
    "[0, 7]": ["0", "7"],
    "[up, direction(-1, -2)]": ["-1,-2", "up"],
}


@pytest.mark.parametrize("source", PICKS)
def test_each_kind_of_pick_is_written_and_read_back(source):
    variant = variant_from(f"{TABLE}move go:\n    pick x in {source}\n    score 1")
    assert sorted(move.text for move in variant.start().moves) == [f"go {x}" for x in PICKS[source]]
    assert conformance(variant, Effort(games=1)).failure is None


def test_equal_tiles_with_different_owners_are_different_moves():
    rules = "setup own: give first(me.hand) to north\nmove go:\n    pick x in me.hand & 1/2"
    assert sorted(map(str, variant_from(TABLE + rules).start().moves)) == ["go 1/2", "go n1/2"]


def test_a_requirement_can_tell_equal_tiles_apart_before_they_are_merged():
    rules = "move go:\n    pick x in me.hand & 1/2\n    require x != first(me.hand)"
    assert [move.text for move in variant_from(TABLE + rules).start().moves] == ["go 1/2"]


LAYING = f"""{TABLE}move lay:
    pick tile in turned(me.hand) "that is not yours"
    pick cell in empty
    require cell.rank < 3
    put tile on cell
move slide when moves == 0:
    pick tile in board - face_down
    pick cell in queen(tile)
    put tile on cell
move pass otherwise
rule no_doubles before lay: require not tile.double "doubles wait"
"""


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("LAY  2/1   A1 ", "lay 2/1 a1"),
        ("2-1 a1", "lay 2/1 a1"),
        ("lay 2/1 @a1", "lay 2/1 a1"),
        ("a2 a3", "slide a2-a3"),
        ("slide 0/1 a3", "slide a2-a3"),
    ],
)
def test_other_spellings(typed, meant):
    state = variant_from(LAYING).start()
    assert meant in map(str, state.moves)
    assert str(state.play(typed)) == str(state.play(meant))


@pytest.mark.parametrize(
    ("typed", "reason", "written"),
    [
        ("lay 0/0 a1", "that is not yours", "pick tile in turned"),
        ("lay 1/2 a2", "a2 is not among `empty`", "pick cell in empty"),
        ("lay 1/2 a3", "it needs `cell.rank < 3`", "require cell.rank"),
        ("lay 2/2 a1", "doubles wait", "rule no_doubles"),
        ("slide b2-b3", "b2 is not among `board - face_down`", "pick tile in board"),
        ("pass", "only when there is no other move", "move pass"),
        ("0-0", "that is not yours", "pick tile in turned"),
        ("2/2", "doubles wait", "rule no_doubles"),
        ("lay 1/2 z9", "`z9` is not a cell", "pick cell in empty"),
    ],
)
def test_a_refusal_names_the_line_that_refused(typed, reason, written):
    with pytest.raises(IllegalMove) as refusal:
        variant_from(LAYING).start().play(typed)
    assert reason in refusal.value.reason
    assert refusal.value.file == "test.variant"
    assert written in LAYING.splitlines()[refusal.value.line - 1]


@pytest.mark.parametrize(
    ("typed", "hint"),
    [("lay 1/2", "write `lay TILE CELL`"), ("pas", "did you mean `pass`"), ("", "write")],
)
def test_text_that_is_no_move_gets_the_forms(typed, hint):
    with pytest.raises(IllegalMove, match=hint):
        variant_from(LAYING).start().play(typed)


def test_a_tile_typed_alone_is_told_that_it_fits_nowhere():
    state = variant_from(LAYING + "rule odd before lay: require cell.rank > tile.pips").start()
    with pytest.raises(IllegalMove, match="no cell is open to 1/2"):
        state.play("1/2")


@pytest.mark.parametrize("closed", ["give when moves > 5", "give otherwise"])
@pytest.mark.parametrize("picks", ["", "\n    pick cell in empty"])
def test_a_move_typed_without_its_name_is_refused_as_one_that_is_open(closed, picks):
    first = f'move {closed}:\n    pick gift in me.hand "no gift"{picks}\n    take gift\n'
    rules = LAYING.replace("move lay", f"{first}move lay")
    state = variant_from(rules + "rule odd before lay: require tile.double").start()
    for typed in ("1/2", "1/2 c3", "9/9", "9/9 c3"):
        with pytest.raises(IllegalMove) as refusal:
            state.play(typed)
        assert refusal.value.line > rules[: rules.index("move lay")].count("\n")


def test_a_refusal_does_not_tell_where_a_hidden_tile_is():
    rules = f"{TABLE}move steal:\n    pick x in north.hand\n    take x"
    swapped = rules.replace("hand | 0/0", "hand | 0/1").replace("stack | 0/1", "stack | 0/0")
    reasons = []
    for text in (rules, swapped):
        with pytest.raises(IllegalMove) as refusal:
            variant_from(text).start().play("steal 0/0")
        reasons.append(refusal.value.reason)
    assert reasons[0] == reasons[1]


def test_picks_that_fit_two_kinds_of_move_need_the_name():
    state = variant_from(f"{TABLE}move a: pick n in 1..2\nmove b: pick n in 2..3").start()
    assert state.play("3").to_move == 1
    with pytest.raises(IllegalMove, match="`a` or `b`"):
        state.play("2")


STARTS = [load(name).start() for name in ("game1", "game8", "triangles-simple")]
WORDS = ["lay", "hide", "0/0", "1/2/3", "a1", "centre", "1,0", "stack[1]", "=", "-", " ", "٣", "\0"]


@given(st.sampled_from(STARTS), st.lists(st.sampled_from(WORDS) | st.text(max_size=3)).map("".join))
def test_any_text_is_a_listed_move_or_a_refusal(state, text):
    try:
        after = state.play(text)
    except IllegalMove as refusal:
        assert str(refusal).isprintable()
    else:
        assert str(after) in [str(state.play(move)) for move in state.moves]
