"""What goes into a report, and the `--report` option."""

import json
import math
import re
import signal

import pytest
from hypothesis import given
from hypothesis import strategies as st
from tilewright.dsl.equipment import TileSet
from tilewright.dsl.equipment.boards import Grid, Line
from tilewright.dsl.equipment.tiles import DOMINOES
from tilewright.interpreter import compare, load, simulate, sweep
from tilewright.interpreter.tools.report import contents, samples
from tilewright.interpreter.tools.report.charts import Axis
from tilewright.interpreter.tools.report.contents import report_of
from tilewright.interpreter.tools.report.heat import heat_maps
from tilewright.interpreter.tools.report.rules import book, differences

from support import run, variant_from

KEPT = {"_samples": 3, "_landings": 100, "engine": "interpreter", "jobs": 1}


@given(st.lists(st.integers(-(10**9), 10**9).map(lambda n: n / 1000) | st.just(math.inf)))
def test_an_axis_holds_zero_and_every_value_with_few_ticks(values):
    axis, finite = Axis.spanning(values), [0, *filter(math.isfinite, values)]
    assert 2 <= len(axis.ticks) <= 5
    assert axis.ticks[0] <= min(finite) + 1e-2
    assert axis.ticks[-1] >= max(finite) - 1e-2
    assert 0 in axis.ticks
    assert axis.at(math.inf) == 100


def test_the_samples_are_the_games_that_were_counted():
    summary = simulate(load("tic-tac-toe"), 3, seed=5, bots=["greedy", "random"], **KEPT)
    shown = report_of(summary).play.samples
    assert sum(each.steps[-1].move for each in shown) == round(3 * summary.mean_moves)
    wins = [
        sum(f"{seat} wins" in each.ending for each in shown) for seat in summary.variant.players
    ]
    assert wins == summary.wins


def test_a_long_game_is_cut_short_and_says_so(monkeypatch):
    monkeypatch.setattr(samples, "MOST_MOVES", 4)
    monkeypatch.setattr(contents, "_ENOUGH_STEPS", 5)
    [game] = report_of(simulate(load("tic-tac-toe"), 3, **KEPT)).play.samples
    assert [step.move for step in game.steps] == [0, 1, 2, 3, 4]
    assert "only its first 4 moves" in game.ending


def test_the_end_of_each_round_is_shown_before_the_next_deal():
    [game] = report_of(simulate(load("block", options={"target": 30}), 1, **KEPT)).play.samples
    captions = [step.caption for step in game.steps]
    deal = captions.index("Round 2 begins.")
    assert "Round 1 is over" in captions[deal - 1]
    assert "with 0 tiles laid" in game.steps[deal].picture
    assert "with 0 tiles laid" not in game.steps[deal - 1].picture


def test_the_cell_of_a_move_is_marked_even_if_it_looks_the_same_afterwards():
    variant = variant_from(
        """
        extends tic-tac-toe
        rule vanish after mark: remove cell.tile
        """
    )
    [game] = report_of(simulate(variant, 1, max_moves=1, **KEPT)).play.samples
    start, after = (step.picture.count("<use") for step in game.steps)
    assert "with 0 tiles laid" in game.steps[1].picture
    assert after == start + 1


def test_the_map_adds_up_to_the_length_of_a_game():
    summary = simulate(load("tic-tac-toe"), 20, bots=["greedy", "random"], rotate=True, **KEPT)
    [heat] = report_of(summary).play.heat_maps
    cells = re.findall(r'font-size="14"[^>]*>([\d.]+)<', heat.picture)
    assert len(cells) == 9
    assert sum(map(float, cells)) == pytest.approx(summary.mean_moves)


def test_a_long_arm_is_mapped_as_means_of_neighbouring_cells():
    [heat] = heat_maps(
        [("", Line(TileSet(DOMINOES, (), ())), {(1, depth): depth for depth in range(1, 17)})]
    )
    cells = re.findall(r'font-size="14"[^>]*>([\d.]+)<', heat.picture)
    assert list(map(float, cells)) == [1.5, 3.5, 5.5, 7.5, 9.5, 11.5, 13.5, 15.5]
    assert "the mean of 2 cells" in heat.caption


@pytest.mark.parametrize(
    ("files", "ranks", "strips"), [(28, 1, 4), (91, 1, 7), (13, 1, 2), (12, 1, 1), (26, 26, 1)]
)
def test_a_wide_board_is_cut_into_strips_with_each_cell_once(files, ranks, strips):
    plan = Grid(TileSet(DOMINOES, (), ()), files, ranks)
    [heat] = heat_maps([("", plan, {(file, 1): file for file in range(1, files + 1)})])
    cells = re.findall(r'font-size="14"[^>]*>([\d.]+)<', heat.picture)
    assert len(cells) == files * ranks
    assert [float(cell) for cell in cells if cell != "0"] == list(range(1, files + 1))
    assert heat.picture.count('"translate(0 ') == strips
    assert (f"cut into {strips} strips" in heat.caption) == (strips > 1)


def test_only_the_rules_that_differ_are_listed():
    plain, tough = load("game2"), load("game2", house_rules=["tough-doubles"])
    for rules in (book(tough), book(tough, plain), book(plain, tough)):
        [section] = differences(rules)
        assert [item.label for item in section.children] == ["Slide \u203a Capture"]
    assert differences(book(plain)) == differences(book(tough, tough)) == []


def test_a_sweep_shows_its_best_and_its_worst():
    result = sweep(load("game8"), {"length": [2, 3, 8]}, 2, rank="mean_moves", **KEPT)
    report = report_of(result)
    assert [row.label for row in report.charts[0].rows][::2] == ["1. length=8", "3. length=2"]
    assert [each.label for each in report.play.heat_maps] == ["length=8", "length=2"]


def test_a_run_with_no_finished_game_or_none_at_all_still_has_a_page():
    def interrupt(games):
        # A second Ctrl-C would abandon the run.
        if not sent:
            sent.append(games)
            signal.raise_signal(signal.SIGINT)

    game, sent = load("tic-tac-toe"), []
    assert (
        "In random play, no game was finished"
        in report_of(simulate(game, 1, max_moves=2, **KEPT)).html()
    )
    assert "too few games" in report_of(compare(game, game, 1, **KEPT)).html()
    assert "Partial:" in report_of(simulate(game, 10**6, progress=interrupt, **KEPT)).html()


@pytest.mark.parametrize("command", ["simulate", "compare", "sweep --vary players"])
def test_a_report_leaves_the_json_as_it_was(command, tmp_path):
    arguments = [*command.split(), "tic-tac-toe", "--games", 9, "--engine", "interpreter", "--json"]
    plain, reported = (
        json.loads(re.sub(r'"seconds": [^,}]+', '"seconds": 0', run(*arguments, *more).stdout))
        for more in (["--jobs", 1], ["--jobs", 1, "--report", tmp_path / "r.html"])
    )
    assert plain == reported
    assert [path.name for path in tmp_path.iterdir()] == ["r.html"]


@pytest.mark.parametrize(
    ("command", "path", "status", "words"),
    [
        ("simulate", "missing/r.html", 1, "cannot write"),
        ("compare", ".", 1, "not an ordinary file"),
        ("sweep --vary players", "x" * 300, 1, "cannot write"),
        ("simulate", "mine.variant/r.html", 1, "cannot write"),
        ("simulate", "mine.variant", 1, "a name for rules"),
        ("simulate --record both", "./both", 2, "a file of its own"),
        ("sweep --vary players --csv both", "both", 2, "a file of its own"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_path_is_refused_before_any_game(command, path, status, words, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rules = tmp_path / "mine.variant"
    rules.write_text("extends tic-tac-toe\n")
    result = run(*command.split(), rules, "--games", 10**12, "--report", path)
    assert (result.exit_code, result.stdout) == (status, "")
    assert words in result.stderr
    assert list(tmp_path.iterdir()) == [rules]
