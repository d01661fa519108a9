import re

import click
import pytest
from tilewright.interpreter import load
from tilewright.interpreter.machine.chance import Stream
from tilewright.interpreter.tools.cli.playing.menu import Menu
from tilewright.interpreter.tools.cli.playing.screen import Screen
from tilewright.interpreter.views.canvas import width

from support import playable_names, recorded


def shown(position, *size):
    menu = None if position.over else Menu(position, Stream(0, 0))
    page = Screen(*size).page(position, position.me, menu)
    return [click.unstyle(line) for line in page.lines], page.lists_moves, menu


@pytest.mark.parametrize("name", playable_names())
def test_every_game_fits_the_terminal_and_lists_all_its_moves_or_none(name):
    position = recorded(load(name), 1, 8).position
    for columns, rows in (80, 24), (60, 50), (200, 24):
        lines, lists_moves, menu = shown(position, columns, rows)
        assert max(map(width, lines)) <= columns and len(lines) < rows
        numbers = sorted(map(int, re.findall(r"(\d+)\) [a-z]", "\n".join(lines))))
        assert numbers == (list(range(1, len(menu.moves) + 1)) if lists_moves else [])


def test_a_short_terminal_has_the_hands_beside_the_board_and_a_tall_one_under_it():
    position = load("game1").start()._machine.position
    short, tall = (shown(position, 80, rows)[0] for rows in (24, 50))
    assert any("|  south.hand" in line for line in short) and "+--" not in "".join(short)
    assert any(line.startswith("south.hand") for line in tall) and "+--" in tall[0]


def test_a_wide_terminal_has_a_long_row_in_one_piece():
    position = load("castle-rock").start()._machine.position
    parts = [
        sum(line.startswith(" 1 |") for line in shown(position, columns, 50)[0])
        for columns in (80, 160)
    ]
    assert parts == [2, 1]
