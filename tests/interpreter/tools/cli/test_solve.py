import json
import signal
import textwrap
from contextlib import contextmanager
from pathlib import Path

import pytest
from tilewright.interpreter.tools.cli.commands import solve

from generated.small_games import maze
from support import run


@pytest.fixture(autouse=True)
def in_a_folder(monkeypatch, tmp_path, unoptimised_c):
    monkeypatch.chdir(tmp_path)


def saved(text):
    Path("mine.variant").write_text(textwrap.dedent(text), encoding="utf-8")
    return "mine.variant"


def test_json_counts_its_deals_and_names_the_seats_of_a_team():
    game = saved(maze(4, teams=2, all_lose=True))
    found = json.loads(run("solve", game, "--games", 60, "--json").stdout)
    assert list(found) == ["wins", "draws", "losses", "unknown", "deals"]
    assert {tuple(deal) for deal in found["deals"]} == {("outcome", "winners", "moves", "line")}
    results = [(deal["outcome"], deal["winners"]) for deal in found["deals"]]
    kinds = [("win", [0, 2]), ("win", [1, 3]), ("draw", []), ("loss", [])]
    counts = [*found["wins"], found["draws"], found["losses"]]
    assert counts == [results.count(kind) for kind in kinds]
    assert all(counts) and (sum(counts), found["unknown"]) == (60, 0)


def test_out_of_time_it_says_unknown_and_how_deep_it_looked():
    said = run("solve", "game7", "--seconds", 0.05, "--json")
    unknown = {"outcome": "unknown", "winners": [], "moves": None, "line": []}
    assert json.loads(said.stdout)["deals"] == [unknown]
    assert "The search looked" in said.stderr


def test_one_position_is_solved_once():
    said = run("solve", "tic-tac-toe", "--games", 3, "--json")
    assert json.loads(said.stdout)["draws"] == 3
    assert "solved once" in said.stderr


def test_a_fault_in_some_line_is_told_with_its_place():
    said = run("solve", saved(maze(faults=True)), "--games", 30)
    assert said.exit_code == 0
    assert said.stderr.count("warning[division-by-zero]") == 1
    assert "mine.variant:" in said.stderr


def test_a_match_that_needs_another_deal_is_refused():
    rules = "extends tic-tac-toe\nsetup toss: roll n in 1..2\nresult when round == 2: win winners"
    said = run("solve", saved(rules))
    assert said.exit_code == 1
    assert "error[unsolvable]" in said.stderr and "mine.variant:2" in said.stderr


@pytest.mark.parametrize("seconds", ["0", "-1", "nan", "soon"])
def test_the_time_must_be_above_zero(seconds):
    said = run("solve", "tic-tac-toe", "--seconds", seconds)
    assert said.exit_code == 2 and "--seconds" in said.stderr


def test_without_a_compiler_it_says_how_to_get_one(monkeypatch):
    monkeypatch.setenv("CC", "no-such-compiler")
    said = run("solve", "tic-tac-toe")
    assert said.exit_code == 1 and "pip install ziglang" in said.stderr


def test_ctrl_c_gives_what_was_done(monkeypatch):
    @contextmanager
    def interrupting(total, label):
        sent = []

        def progress(done):
            if done >= 2 and not sent:
                sent.append(done)
                signal.raise_signal(signal.SIGINT)

        yield progress

    monkeypatch.setattr(solve, "progress_bar", interrupting)
    said = run("solve", "game2", "--games", 9999, "--seconds", 0.05, "--jobs", 1, "--json")
    assert 2 <= len(json.loads(said.stdout)["deals"]) < 9999
    assert said.exit_code == 0 and "stopped early" in said.stderr
