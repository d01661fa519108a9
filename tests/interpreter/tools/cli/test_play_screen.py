import re

import click
import pytest
from tilewright.interpreter import load
from tilewright.interpreter.session.menu import Menu
from tilewright.interpreter.tools.cli.playing.screen import Screen
from tilewright.interpreter.views.canvas import width

from support import playable_names, recorded


def shown(machine, *size):
    menu = Menu(machine) if machine.move_count else None
    page = Screen(*size).page(machine.position, machine.to_move, menu)
    return [click.unstyle(line) for line in page.lines], page.lists_moves, menu


@pytest.mark.parametrize("name", playable_names())
def test_every_game_fits_the_terminal_and_lists_all_its_moves_or_none(name):
    machine = recorded(load(name), 1, 8).machine
    for columns, rows in (80, 24), (60, 50), (200, 24):
        lines, lists_moves, menu = shown(machine, columns, rows)
        assert max(map(width, lines)) <= columns and len(lines) < rows
        numbers = sorted(map(int, re.findall(r"(\d+)\) [a-z]", "\n".join(lines))))
        assert numbers == (list(range(1, len(menu.moves) + 1)) if lists_moves else [])


def test_a_short_terminal_has_the_hands_beside_the_board_and_a_tall_one_under_it():
    machine = load("game1").start()._machine
    short, tall = (shown(machine, 80, rows)[0] for rows in (24, 50))
    assert any("|  south.hand" in line for line in short) and "+--" not in "".join(short)
    assert any(line.startswith("south.hand") for line in tall) and "+--" in tall[0]


def test_a_wide_terminal_has_a_long_row_in_one_piece():
    machine = load("castle-rock").start()._machine
    parts = [
        sum(line.startswith(" 1 |") for line in shown(machine, columns, 50)[0])
        for columns in (80, 160)
    ]
    assert parts == [2, 1]
