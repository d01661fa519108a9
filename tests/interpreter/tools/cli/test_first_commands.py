"""`list`, `perft`, and what every command that takes a variant says about bad input."""

import json

import pytest
from tilewright.dsl.modules import library

from support import run


def test_list_names_every_game_and_marks_the_stand_ins():
    lines = run("list").stdout.splitlines()
    titles = {line.split()[0]: line for line in lines if line.startswith("  ") and line[2] != " "}
    assert set(titles) == set(library.built_in())
    assert [name for name, line in titles.items() if "stand-in" in line] == [
        "game4",
        "game5",
        "game6",
    ]


@pytest.mark.parametrize("engine", ["native", "interpreter"])
@pytest.mark.parametrize(("depth", "count"), [(0, 1), (1, 4), (3, 118)])
def test_perft_prints_the_count(engine, depth, count):
    result = run("perft", "game2", depth, "--set", "figure=yes", "--engine", engine)
    assert result.stdout == f"{count}\n"


def test_the_seed_fixes_the_deal_that_perft_counts():
    counts = [run("perft", "game2", 3, "--seed", seed).stdout for seed in (1, 1, 2)]
    assert counts[0] == counts[1] != counts[2]


def test_json_is_one_value_whose_results_add_up():
    figures = json.loads(run("simulate", "game8", "--games", 500, "--players", 3, "--json").stdout)
    ended = sum(figures["wins"]) + figures["draws"] + figures["losses"] + figures["unfinished"]
    assert ended == figures["games"] == 500
    assert len(figures["wins"]) == len(figures["mean_scores"]) == 3
    assert sum(figures["mean_scores"]) * 500 == pytest.approx(5 * figures["rules"]["five"])


@pytest.mark.parametrize("command", [["simulate"], ["check"], ["perft"]])
@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        (["triangles-simpel"], "`triangles-simple`"),
        (["game2", "--set", "patiense=3"], "`patience`"),
        (["game2", "--set", "patience=0"], "1 to 10000"),
        (["game2", "--set", "figure=maybe"], "`yes` or `no`"),
        (["game8", "--players", "17"], "1 to 16"),
        (["game2", "--with", "missing.variant"], "missing.variant"),
    ],
)
def test_a_wrong_choice_gets_one_message_with_the_right_ones(command, arguments, advice):
    result = run(*command, *arguments, *["1"] * (command == ["perft"]))
    assert result.exit_code == 1
    assert result.output.count("error[") == 1
    assert advice in result.output


def test_a_broken_file_gets_its_place_and_its_line(tmp_path):
    path = tmp_path / "mine.variant"
    path.write_text("extends game2\nreplace let range = tree\n")
    result = run("simulate", path)
    assert (result.exit_code, result.stdout) == (1, "")
    assert f"{path}:2:21" in result.stderr and "replace let range = tree" in result.stderr


@pytest.mark.parametrize("arguments", [["--games", "0"], ["--set", "patience"], ["--jobs", "-1"]])
def test_wrong_usage_has_status_two(arguments):
    assert run("simulate", "game2", *arguments).exit_code == 2


def test_a_bare_name_is_always_a_built_in_one(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.variant").write_text("extends game2\n")
    result = run("simulate", "mine")
    assert result.exit_code == 1 and "write `mine.variant`" in result.stderr
