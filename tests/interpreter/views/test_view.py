"""Who sees what."""

import pytest
from tilewright.interpreter import Tile
from tilewright.interpreter.machine.chance import Stream
from tilewright.interpreter.machine.secrets import refilled
from tilewright.interpreter.machine.view import view
from tilewright.interpreter.views.diagram import diagram

from support import variant_from

ROWS = ["2 | .      (n0/2)", "1 | s1/0   .", "stack | 1/1 3/3", "south.hand | 1/2 2/2"]
TABLE = """
players south, north
board 2 x 2 squares
tiles dominoes 0..3
zone stack hidden
zone hand per player private
var marked: tiles
move pass
diagram here:
    {rows}
setup deal:
    arrange here
    set marked = top(stack)
"""


def after(*statements, rows=ROWS):
    changes = "".join(f"    {statement}\n" for statement in statements)
    return variant_from(TABLE.format(rows="\n    ".join(rows)) + changes).start()


def known(state, seat, zone):
    return [tile.digits for tile in state.view(seat).zones[zone]]


def test_a_private_zone_is_seen_by_its_holder_and_a_hidden_one_by_nobody():
    state = after()
    assert known(state, 0, "south.hand") == [(1, 2), (2, 2)]
    assert known(state, 1, "south.hand") == known(state, 0, "stack") == [None, None]


def test_a_face_down_tile_is_known_to_its_owner():
    assert after().view(0).board == {"a1": Tile((1, 0), 0), "b2": Tile(None, 1, face_down=True)}
    assert after().view(1).board["b2"] == Tile((0, 2), 1, face_down=True)


def test_a_variable_names_a_hidden_tile_by_its_place():
    assert after().view(0).variables == {"marked": "[stack[1]]"}


def test_a_tile_that_was_turned_over_is_remembered():
    assert after("hide board").view(1).board["a1"] == Tile((1, 0), 0, face_down=True)


def test_a_shown_tile_is_known_until_it_could_have_gone():
    assert known(after("show 2/2"), 1, "south.hand") == [(2, 2), None]
    assert known(after("show 2/2", "put 1/2 on @b1"), 1, "south.hand") == [(2, 2)]
    assert known(after("show 2/2", "put 1/2 into stack"), 1, "south.hand") == [None]
    assert known(after("show top(stack)"), 1, "stack") == [(1, 1), None]
    assert known(after("show stack", "shuffle [] into stack"), 1, "stack") == [None, None]


@pytest.mark.parametrize("seat", [0, 1])
def test_refilling_moves_only_what_the_player_cannot_see(seat):
    position = after()._machine.position
    twins = [refilled(position, seat, Stream(key, 0)) for key in range(20)]
    assert all(view(twin, seat) == view(position, seat) for twin in twins)
    assert len({tuple(diagram(twin, None)) for twin in twins}) > 1


def test_refilling_does_not_depend_on_the_truth():
    swapped = after(rows=[*ROWS[:2], "stack | 2/2 1/2", "south.hand | 1/1 3/3"])
    twins = [refilled(state._machine.position, 1, Stream(5, 0)) for state in (after(), swapped)]
    assert view(twins[0], None) == view(twins[1], None)


def test_a_printed_position_is_a_diagram_of_itself():
    printed = str(after()).splitlines()
    assert printed == ROWS
    assert diagram(after()._machine.position, 0)[0].split() == ["2", "|", ".", "(n?)"]
