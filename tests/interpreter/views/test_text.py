import re
import textwrap

import pytest
from tilewright.interpreter import load
from tilewright.interpreter.machine.chance import Stream
from tilewright.interpreter.machine.secrets import refilled
from tilewright.interpreter.machine.view import view
from tilewright.interpreter.views.boards import Style, board_lines
from tilewright.interpreter.views.canvas import width
from tilewright.interpreter.views.text import draw

from support import THIEVES, playable_names, recorded, variant_from


def drawn(equipment, setup, seat=None, paint=None):
    rules = f"{equipment}\nmove pass\nsetup lay:\n" + "".join(f"    {s}\n" for s in setup)
    return "\n".join(draw(variant_from(rules).start()._machine.position, seat, paint))


def picture(text):
    return textwrap.dedent(text).strip("\n").replace("~", " ")


@pytest.mark.parametrize("name", [*playable_names(), THIEVES])
def test_every_game_fits_80_columns_and_shows_no_secret(name):
    variant = load(name)
    position = recorded(variant, 2, 30).position
    assert max(map(width, draw(position, None))) <= 80
    for seat in range(len(variant.players)):
        assert draw(refilled(position, seat, Stream(1, seat)), seat) == draw(position, seat)


def test_dominoes_stand_upright():
    equipment = "players ann, bob\nboard 2 x 1 squares\ntiles 1 sets of dominoes 1..2 per player"
    setup = ["put ann.tiles & 1/2 on @a1", "put bob.tiles & 2/2 on @b1 face down"]
    assert drawn(equipment, setup, 0) == picture("""
        ~  +----+----+
        ~1 | a1 |(b?)|
        ~  |  2 |( ?)|
        ~  +----+----+
        ~    a    b

        box  a1/1 a2/2 b1/1 b1/2
    """)


def test_a_compact_board_underlines_each_rank():
    rules = "players 1\nboard 2 x 2 squares\ntiles dominoes 1..2\nmove pass\n"
    position = variant_from(f"{rules}setup lay: put 1/2 on @b2").start()._machine.position
    lines = board_lines(position.program, position.board, view(position, 0), Style(compact=True))
    assert "\n".join(lines) == picture("""
        ~2 |    | 1  |
        ~  |____|_2__|
        ~1 |    |    |
        ~  |____|____|
        ~    a    b
    """)


def test_squares_have_a_digit_on_each_side():
    equipment = (
        "players 1\nboard 1 x 1 squares\ntiles squares 1..4 as a, b, c, d"
        " where a == 1 and b == 2 and c == 3 and d == 4"
    )
    assert drawn(equipment, ["put 1/2/3/4 on @a1"]) == picture("""
        ~  +-----+
        ~  |  1  |
        ~1 |4   2|
        ~  |  3  |
        ~  +-----+
        ~     a
    """)


def test_triangles_have_their_digits_clockwise_in_the_corners():
    setup = ["put 1/2/3 on @centre", "put 1/4/2 on @1,0"]
    assert drawn("players 1\nboard triangles\ntiles triangles 1..4", setup).startswith(
        picture("""
        ~ x:  -1  0  1  2
        ~ 1          .
        ~           ____
        ~         /\\1  4/
        ~ 0    . /1 \\2 /.
        ~       /3__2\\/

        ~-1       .
        """)
    )


def test_a_line_names_its_open_ends_and_where_arms_branch():
    setup = [
        "put 1/2 on @centre",
        "put 2/2 on @b1",
        "for t in @b1.tile: branch t by 1",
        "put 2/0 on @c2",
    ]
    assert drawn("players 1\nboard line\ntiles dominoes 0..2", setup) == picture("""
        centre [1|2]
             a <a1>
             b [2|2]<b2>
             c from b1 [2|2]: [2|0]<c3>
        open ends: a1 on 1   b2 on 2   c3 on 0

        box  0/0 0/1 1/1
    """)


@pytest.mark.parametrize("players", ["2", "東, 西", "alexander, alexandra"])
def test_a_wide_board_is_drawn_in_parts_that_lose_no_tile(players):
    equipment = f"players {players}\nboard 26 x 3 squares\ntiles dominoes 10..16 per player"
    text = drawn(equipment, ["scatter tiles on cells"])
    assert max(map(width, text.splitlines())) <= 80
    assert len(re.findall(r"1[0-6]", text)) == 2 * 56
    assert len({width(line) for line in text.split("\n\n")[0].splitlines()[:-1]}) == 1


def test_a_long_strip_of_triangles_is_drawn_in_parts():
    setup = ["put first(box) on @centre", *(f"put first(box) on @-{x},0" for x in range(1, 40))]
    text = drawn("players 1\nboard triangles\ntiles 40 sets of triangles 7..7", setup)
    assert max(map(width, text.splitlines())) <= 80
    rows = [line for line in text.splitlines() if "x:" not in line]
    assert "".join(rows).count("7") >= 3 * 40


def test_colour_adds_to_the_marks_and_changes_nothing_else():
    game = "players x, o\nboard 2 x 1 squares\ntiles 1 pieces per player"
    setup = ["put x.spare on @a1", "put o.spare on @b1"]
    assert drawn(game, setup).splitlines()[0] == " 1  x  o"
    assert drawn(game, setup, paint=lambda c, seat: f"{seat}{c}").splitlines()[0] == " 1  0x  1o"
