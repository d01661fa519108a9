"""Boards with a side of more than 26 cells."""

import re

import pytest
from tilewright.interpreter.views.pictures import picture
from tilewright.interpreter.views.text import draw

from support import variant_from
from twins import play_both

GAME = """
    players 2
    board {} squares
    tiles dominoes 0..3
    setup deal: scatter tiles on cells
    move slide:
        pick tile in board
        pick cell in queen(tile) + knight(tile)
        put tile on cell
        score count(0..cell.file + cell.rank) + count(sight(cell, compass))
    end done when stuck or moves == 12: tie
"""


@pytest.mark.parametrize("size", ["64 x 1", "100 x 6", "2 x 100"])
def test_the_engines_agree(size):
    assert play_both(variant_from(GAME.format(size)), range(3)) == (36, [])


def test_the_files_after_z_are_aa_and_ab_in_diagrams_and_in_both_drawings():
    text = f"""
        players 1
        board 28 x 1 squares
        tiles dominoes 0..1
        diagram start:
            1 | {". " * 27}0/1
        setup deal: arrange start
        move go when @ab1.tile == 0/1
        end done when stuck: tie
    """
    position = variant_from(text)._engine.reference.referee.start(0)
    assert not position.over
    lines, svg = draw(position, None, None), picture(position)
    assert max(map(len, lines)) <= 100
    assert any(line.split()[-2:] == ["aa", "ab"] for line in lines)
    assert ">ab<" in svg
    assert int(re.search(r' width="(\d+)"', svg)[1]) < 800
