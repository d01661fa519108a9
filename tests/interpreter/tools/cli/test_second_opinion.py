"""With less work than usual. The manual's examples, and benchmarks/headline.py, take it all."""

import json
import re
import signal

import pytest
from tilewright.interpreter import load, simulate
from tilewright.interpreter.playtest.good_play import effort, evidence
from tilewright.interpreter.records import read_records

from support import run


@pytest.fixture(autouse=True)
def little_work(monkeypatch):
    monkeypatch.setattr(effort, "WORK", 10**8)


def as_json(*arguments):
    return json.loads(run(*arguments, "--json").stdout)


def closing(result):
    return " ".join(result.stdout.split("\n\n")[-1].split())


@pytest.mark.parametrize(
    ("game", "side"), [("game2", 0), ("game2 --set figure=yes", 0), ("game7", 1)]
)
def test_the_side_that_wins_with_perfect_play_is_named(game, side, monkeypatch):
    monkeypatch.setattr(effort, "WORK", 10**9)
    assert as_json("simulate", *game.split())["good_play"]["favours"] == side


def test_the_figure_is_not_said_to_harm_south(monkeypatch):
    monkeypatch.setattr(effort, "WORK", 2 * 10**9)
    result = run("compare", "game2", "--set-b", "figure=yes")
    assert "In random play, the share of games won by south falls" in result.stdout
    assert "B raises the share of games won by south" in closing(result)
    assert "Random play disagrees" in result.stdout


def test_the_other_keys_are_of_the_random_run_and_jobs_change_nothing():
    one, three = (as_json("simulate", "tic-tac-toe", "--jobs", jobs) for jobs in (1, 3))
    good = one.pop("good_play")
    assert one == simulate(load("tic-tac-toe")).as_json() | {"seconds": one["seconds"]}
    assert good.keys() == {*one, "favours"}
    assert three["good_play"] == good | {"seconds": three["good_play"]["seconds"]}
    assert good["favours"] is None and good["bots"][0].startswith("strong:")
    assert good["verdict"].startswith("With perfect play, the game is tied (proved).")
    assert "Many start with the same moves, so they are worth only" in good["verdict"]


def test_one_position_that_is_not_solved_is_played_at_two_strengths():
    said = as_json("simulate", "breakthrough")["good_play"]
    assert len(set(re.findall(r"In play by (strong:\d+)", said["verdict"]))) == 2
    assert said["favours"] is None


@pytest.mark.parametrize("command", ["simulate", "compare"])
@pytest.mark.parametrize("flag", [["--games", 10_000], ["--bots", "random"]])
def test_bots_or_games_skip_it(command, flag):
    assert "good_play" not in as_json(command, "tic-tac-toe", *flag)


def test_one_budget_on_one_position_gets_a_warning():
    assert (
        "one position" in run("simulate", "tic-tac-toe", "--bots", "strong:9", "--games", 2).stderr
    )
    assert not run("simulate", "game2", "--bots", "strong:9", "--games", 2).stderr


def test_a_report_leads_with_it_and_a_record_is_of_the_random_run(tmp_path):
    page, record = tmp_path / "page.html", tmp_path / "games.jsonl"
    run("simulate", "tic-tac-toe", "--report", page, "--record", record, "--jobs", 1)
    verdict, rest = page.read_text().split("<h2>Verdict</h2>")[1].split("</section>", 1)
    assert verdict.strip().startswith("<p>With perfect play, the game is tied")
    assert "In random play, wins favour x" in rest and "In random play" not in verdict
    assert sum(1 for _ in read_records(record)) == 10_000


@pytest.mark.parametrize(
    ("flags", "cure"), [([], "pip install ziglang"), (["--engine", "interpreter"], "leave out")]
)
def test_without_a_compiler_it_says_how_to_get_one(flags, cure, monkeypatch, tmp_path):
    monkeypatch.setenv("CC", "no-such-compiler")
    rules = tmp_path / "short.variant"
    rules.write_text('variant "Short"\nplayers 2\ntiles dominoes 0..1\nmove go: win me\n')
    monkeypatch.setattr("tilewright.interpreter.tools.cli.runs.PATIENCE_SECONDS", 0.1)
    said = closing(run("simulate", rules, "--jobs", 1, *flags))
    assert said.startswith("There is no second opinion") and cure in said
    assert as_json("compare", rules, "--jobs", 1, *flags)["good_play"] is None


@pytest.mark.parametrize("stage", ["prove", "play_contests"])
def test_ctrl_c_keeps_the_random_run(stage, monkeypatch):
    real = getattr(evidence, stage)

    def interrupted(*arguments, **how):
        if stage == "prove":
            signal.raise_signal(signal.SIGINT)
            return real(*arguments, **how)
        return real(*arguments, **how, progress=lambda _: signal.raise_signal(signal.SIGINT))

    monkeypatch.setattr(evidence, stage, interrupted)
    result = run("simulate", "tic-tac-toe", "--json")
    found = json.loads(result.stdout)
    assert (found["games"], found["partial"], found["good_play"]) == (10_000, False, None)
    assert "no second opinion, as Ctrl-C stopped it" in result.stderr


def test_the_clock_says_when_it_cuts(monkeypatch):
    real = evidence.play_contests

    def hurried(contests, deals, **how):
        """As if the time ran out after 20 deals of the main run."""
        return real(contests, 20 if deals == effort.MOST_DEALS else deals, **how)

    monkeypatch.setattr(evidence, "play_contests", hurried)
    good = as_json("simulate", "tic-tac-toe", "--max-moves", 1)["good_play"]
    assert good["partial"] and "The clock cut these games short" in good["verdict"]
    monkeypatch.setattr(evidence, "CUT_OFF_SECONDS", 0)
    assert "no second opinion, as the clock" in closing(run("simulate", "tic-tac-toe"))


def test_a_fault_that_only_good_play_meets_is_an_error(tmp_path):
    rules = tmp_path / "deep.variant"
    rules.write_text(
        'variant "Deep"\nplayers 1\ntiles dominoes 0..1\n'
        "move go:\n    pick n in 1..30\n    if n != 7: lose me\n"
        "end out when moves == 6: win me\nmeasure odd = 1 // (moves - 6)\n"
    )
    result = run("simulate", rules, "--json")
    assert result.exit_code == 1 and json.loads(result.stdout)["games"] == 10_000
    assert "deep.variant:8" in result.stderr and "with --bots strong:" in result.stderr
