"""`play` on a pseudo-terminal, as people use it."""

import json
import os
import sys

import pytest

pexpect = pytest.importorskip("pexpect")

WIPE = "\x1b[3J"
UP = "\x1b[A"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def start(*arguments):
    command = ["-m", "tilewright.interpreter.tools.cli", "play", *arguments]
    environment = {**os.environ, "TERM": "xterm", "NO_COLOR": "", "LINES": "", "COLUMNS": ""}
    return pexpect.spawn(sys.executable, command, env=environment, encoding="utf-8", timeout=120)


def answer(terminal, prompt, text):
    """Returns what was printed up to the prompt."""
    terminal.expect_exact(prompt)
    terminal.sendline(text)
    return terminal.before


@pytest.mark.parametrize("key", ["c", "d"])
def test_ctrl_c_and_end_of_input_offer_to_save(key, tmp_path):
    terminal = start("tic-tac-toe", "--bots", "random")
    answer(terminal, "x> ", "b2")
    terminal.expect_exact("x> ")
    assert "\x1b[36m" in terminal.before
    terminal.sendcontrol(key)
    answer(terminal, "Save the game as tic-tac-toe.jsonl? [Y/n] ", "")
    assert "tilewright play --resume tic-tac-toe.jsonl" in terminal.read()
    assert terminal.wait() == 0
    assert json.loads((tmp_path / "tic-tac-toe.jsonl").read_text())["events"][0] == "mark b2"


def test_a_second_ctrl_c_leaves_at_once(tmp_path):
    terminal = start("tic-tac-toe", "--bots", "random", "--seed", "7")
    answer(terminal, "x> ", "b2")
    for prompt in ("x> ", "[Y/n] "):
        terminal.expect_exact(prompt)
        terminal.sendcontrol("c")
    assert terminal.read().endswith("play with --seed 7.\r\n")
    assert (terminal.wait(), list(tmp_path.iterdir())) == (0, [])


def test_a_board_of_dominoes_and_the_replies_to_a_move_stay_on_24_rows():
    terminal = start("game2", "--bots", "random", "--seed", "1")
    answer(terminal, "south> ", "1")
    terminal.expect_exact("south> ")
    shown = terminal.before.split("\n")[-24:]
    assert any("1. south" in line for line in shown) and any("1) slide" in line for line in shown)


def test_hands_are_wiped_from_the_screen_and_the_history_between_people():
    terminal = start("game1", "--bots", "human")
    assert "0/0" not in answer(terminal, "Pass the keyboard to south", "")
    south = answer(terminal, "south> ", "hide s3/3 a1")
    assert "s0/0" in south and "n0/0" not in south
    assert "n0/0" not in answer(terminal, "hide the table", "")
    _, after_wipe = answer(terminal, "Pass the keyboard to north", "").split(WIPE)
    assert "Type `help`" in after_wipe and "0/0" not in after_wipe
    north = answer(terminal, "north> ", UP)
    assert "1. south: hide south.hand[?] a1" in north and "n0/0" in north
    assert "s3/3" not in north + answer(terminal, "north> ", "quit")
    answer(terminal, "[Y/n]", "n")
    terminal.read()
    assert terminal.wait() == 0


def test_ctrl_c_stops_a_bot_that_is_thinking():
    terminal = start("game3", "--bots", "mcts:1000000,human")
    terminal.expect_exact("for the commands.")
    terminal.sendcontrol("c")
    assert "Traceback" not in terminal.read()
    assert terminal.wait() == 0
