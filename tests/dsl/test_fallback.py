"""Which built-in files a user's files are read against, once the games have grown."""

import json
import pickle
import warnings
from pathlib import Path

import pytest
from tilewright.dsl import VariantError, analysis, check
from tilewright.dsl.diagnostics.source import Source
from tilewright.dsl.modules import library
from tilewright.dsl.releases.fallback import OlderRules
from tilewright.interpreter import compare, load, simulate, sweep
from tilewright.interpreter.records import Rules
from tilewright.interpreter.tools.editor.lookup import meaning
from tilewright.interpreter.tools.editor.outline import Outline
from tilewright.interpreter.tools.editor.problems import problems

from growing import first_release
from support import run

pytestmark = pytest.mark.filterwarnings("default::tilewright.dsl.releases.fallback.OlderRules")

# Today's `block` has an option `stakes`, and plays differently: every tile scores.
GROWTH = "option stakes in 1..9 = 1\nrule staked after lay: score stakes"
CLASHING = "extends draw\nlet stakes = 2\nset target = 10 * stakes\n"
QUICK = {"engine": "interpreter", "jobs": 1}
FLAGS = ["--engine", "interpreter", "--games", 2, "--jobs", 1, "--set", "target=0"]
NOTE = (
    "note: read against the built-in games of release 1, as today's clash:"
    " `option stakes` is already defined (mine.variant:2:5)\n"
)


@pytest.fixture
def games(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with first_release(tmp_path / "variants") as games:
        yield games


@pytest.fixture
def grown(games):
    games.grow("block", GROWTH)
    file(CLASHING)
    return games


def file(text, name="mine"):
    Path(f"{name}.variant").write_text(text)
    return f"{name}.variant"


def quietly(function, *arguments, **named):
    with warnings.catch_warnings(action="ignore", category=OlderRules):
        return function(*arguments, **named)


def release(variant):
    return variant._merged.stack.release


def release_for(text, **named):
    return release(quietly(load, file(text), **named))


def codes(variant, **named):
    return [each.code for each in check(variant, **named)]


# Files that no longer check


def test_a_clash_is_named_in_both_files(grown):
    (note,) = check("mine.variant")
    assert (note.severity, note.code, note.span.text) == ("warning", "older-rules", "stakes")
    assert (note.file, note.line) == ("mine.variant", 2)
    assert [Path(each.span.source.path) for each in note.notes] == [library.built_in()["block"]]
    with pytest.warns(OlderRules, match="`option stakes` is already defined"):
        assert "stakes" not in load("mine.variant").options


def test_a_file_with_no_clash_gets_todays_rules(grown):
    assert codes(file("extends draw\nset target = 20")) == []
    with warnings.catch_warnings(action="error"):
        assert load("mine.variant").options["stakes"] == 1


@pytest.mark.parametrize(
    "text",
    [
        "extends block\nmove concede when moves > 99: lose me",
        "extends block\nrule staked after pass: score 1",
        "extends block\nreplace let merit(t: tile) = t.pips",
        "extends block\ndrop rule winner_leads",
        'extends block\nexample "x":\n    expect merit(6/6) > 0',
        "extends block\nreplace move lay: pick bone in me.hand",
    ],
)
def test_each_kind_of_change_is_survived(games, text):
    text = text.replace("pick bone in me.hand", "\n    pick tile in me.hand\n    remove tile")
    before = codes(file(text))
    swaps = {"merit": "rank_of", "winner_leads": "leads"}
    added = "move concede when moves > 99: lose me\nrule staked after lay: score end.depth"
    games.grow("block", added, swaps)
    assert codes("mine.variant") == [*before, "older-rules"]
    assert release_for(text) == 1


def test_a_clash_in_a_built_in_file_is_shown_at_extends(games):
    games.grow("block", "rule depth after lay: score end.depth")
    text = "extends block\nreplace move lay:\n    pick tile in me.hand\n    remove tile\n"
    note = check(file(text))[-1]
    assert (note.file, note.span.text, note.notes[0].span.text) == ("mine.variant", "block", "end")


def test_a_house_rule_and_a_file_beneath_fall_back_too(grown):
    rule = file("let stakes = 2\nrule mine after lay: score stakes", "rule")
    assert release(quietly(load, "draw", house_rules=[rule])) == 1
    assert codes(file("extends mine", "above")) == ["older-rules"]


def test_a_house_rule_for_a_base_that_the_game_has_left(games):
    games.write("bases/other-set.variant", library.built_in()["third-set"].read_text())
    games.grow("game7", swaps={"extends third-set": "extends other-set"})
    rule = file("extends third-set\nmeasure left_over = count(board)", "rule")
    assert codes("game7", house_rules=[rule]) == ["older-rules"]


def test_the_newest_release_that_suits_is_used(games):
    games.grow("block", "option first_gain = no")
    games.release(2)
    games.grow("block", "option second_gain = no", release=2)
    games.grow("draw", "option third_gain = no", release=2)
    assert release_for("extends draw\nlet second_gain = 1") == 2
    assert release_for("extends draw\nlet first_gain = 1") == 1
    # Release 1 has no copy of `draw`, whose text was the same in release 2.
    assert release_for("extends draw\nlet first_gain = 1\nlet third_gain = 1") == 1


def test_a_game_is_never_read_against_a_release_that_did_not_have_it(grown):
    grown.write("newer.variant", "extends block")
    assert codes(file("extends newer\nlet stakes = 2")) == ["duplicate"]


# Files that still check, but would mean something else


@pytest.mark.parametrize(
    ("text", "added", "name"),
    [
        ("rule r after lay: score tile.high", "let high(t: tile) = 0", "high"),
        ("rule r after lay: score moves", "var moves: number", "moves"),
        ("replace let abs(n: number) = n", "let abs(n: number) = 0", "abs"),
        ("option o in big, wee = wee\nend e when o == big: tie", "let big = lead", "big"),
        ("option o in big, wee = wee\nend e when o == big: tie", "let big = 3", "big"),
        ("replace players ann, bo\nrule r after lay: score 1 for bo", "let bo = me", "bo"),
    ],
)
def test_a_new_name_does_not_capture_a_users(games, text, added, name):
    games.grow("block", added)
    note = check(file(f"extends block\n{text}"))[-1]
    assert (note.code, note.span.text) == ("older-rules", name)
    assert f"`{name}` would mean something else" in note.message
    assert release(quietly(load, "mine.variant")) == 1


def test_a_new_pick_captures_only_in_the_rules_of_its_move(games):
    games.grow(
        "line-of-play", swaps={"    put tile on end": "    pick n in 1..1\n    put tile on end"}
    )
    assert release_for("extends block\nlet n = 5\nrule r after lay: score n") == 1
    assert release_for("extends block\nlet n = 5\nrule r after pass: score n") is None


def test_a_new_option_cannot_bring_back_a_captured_name(games):
    games.grow("block", "option stakes = no\nlet big = lead")
    text = "extends block\noption o in big, wee = wee\nend e when o == big: tie"
    assert codes(file(text), options={"stakes": True}) == ["unknown-option", "older-rules"]


@pytest.mark.parametrize(
    "text",
    [
        "rule r after lay: score stakes",
        "rule stakes after lay:\n    for stakes in 1..2: score stakes",
        "option o in highest, other = other\nend e when o == highest: tie",
    ],
)
def test_a_name_that_keeps_its_meaning_is_no_clash(grown, text):
    assert codes(file(f"extends block\n{text}")) == []


# Files that are wrong


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("rule r after lay: score stake", ["unknown-name"]),
        ("set stakes = 10", ["option-value"]),
        ("let stakes = 2\nrule r after lay: score nothing", ["duplicate", "unknown-name"]),
        ("let stakes = 2\nrule r after lay score 1", ["duplicate", "syntax"]),
    ],
)
def test_a_wrong_file_gets_todays_errors(grown, text, expected):
    assert codes(file(f"extends block\n{text}")) == expected


def test_a_wrong_setting_is_reported_with_the_note_and_not_as_the_clash(grown):
    assert codes("mine.variant", options={"targte": 1}) == ["unknown-option", "older-rules"]


def test_a_clashing_file_with_a_wrong_example_still_plays(grown):
    assert release_for(CLASHING + 'example "x":\n    expect nothing') == 1
    assert codes("mine.variant") == ["unknown-name", "older-rules"]


def test_a_broken_built_in_file_shows_its_errors(games):
    games.grow("block", "let prize = 1")
    assert codes("draw") == ["duplicate"]


def test_nothing_is_checked_twice_unless_there_is_a_clash(grown, monkeypatch):
    calls, analysed = [], analysis._analysed
    monkeypatch.setattr(analysis, "_analysed", lambda *given: calls.append(1) or analysed(*given))
    load("block"), load(file("extends game2"))
    assert calls == []
    check(file("extends block\nrule r after lay: score tile.high"))
    assert calls == [1]


# Commands


@pytest.mark.parametrize(
    "command",
    [
        ["simulate", *FLAGS, "--json"],
        ["compare", *FLAGS, "--json"],
        ["sweep", *FLAGS, "--json", "--vary", "net"],
        ["explain"],
        ["explain", "--source"],
        ["perft", 1, "--engine", "interpreter"],
        ["new", "--from", "mine.variant"],
    ],
    ids=lambda command: command[0],
)
def test_a_command_gives_the_note_once_on_standard_error(grown, command):
    result = run(command[0], "next" if command[0] == "new" else "mine.variant", *command[1:])
    assert (result.exit_code, result.stderr.count(NOTE)) == (0, 1)
    assert "release 1" not in result.stdout
    assert "--json" not in command or json.loads(result.stdout)


def test_check_and_the_editor_have_it_as_a_warning(grown):
    result = run("check", "mine.variant", "--static", "--json")
    (said,) = json.loads(result.stdout)["diagnostics"]
    assert (result.exit_code, said["code"], said["severity"]) == (0, "older-rules", "warning")
    path = Path("unsaved.variant").absolute()
    (shown,) = problems(Source.of(CLASHING, str(path)), {path: CLASHING})
    assert (shown.code, shown.line) == ("older-rules", 2)


def test_the_rulebook_is_the_one_that_the_release_gave(games):
    before = run("explain", file(CLASHING)).stdout
    games.grow("block", GROWTH)
    games.grow("draw", "option other = no")
    assert run("explain", "mine.variant").stdout == before


def test_copies_are_not_built_in_names(grown):
    grown.write("released/1/gone.variant", "extends block")
    assert "released" not in {part for path in library.built_in().values() for part in path.parts}
    assert run("list").stdout.count("\n  block ") == 1
    assert codes("gone") == codes(file("extends gone")) == ["unknown-variant"]


def test_a_copy_that_is_opened_builds_on_its_own_release(grown):
    grown.grow("draw", "option other = no")
    assert "stakes" not in load(library.built_in(1)["draw"]).options


# Comparisons and sweeps


def test_a_comparison_reads_both_sides_against_the_same_copies(grown):
    file("extends draw\nlet stakes = 2\nset target = 20")
    today = load(file("extends draw", "plain"), options={"target": 20})
    old = quietly(load, "mine.variant")
    Path("plain.variant").unlink()
    with pytest.warns(OlderRules, match="every side"):
        result = compare(today, old, 4, **QUICK)
    assert result.a.mean_scores == result.b.mean_scores
    assert result.a.mean_scores != simulate(today, 4, **QUICK).mean_scores
    assert "every side is read against" in run("compare", "draw", "mine.variant", *FLAGS).stderr


def test_sides_with_no_release_in_common_are_refused(grown):
    with pytest.raises(VariantError) as refusal:
        compare(load("draw", options={"stakes": 2}), quietly(load, "mine.variant"), 2, **QUICK)
    assert [each.code for each in refusal.value.diagnostics] == ["older-rules", "unknown-option"]


def test_a_sweep_reads_every_setting_against_the_same_copies(games):
    games.grow("draw", swaps={"reserve in 0..14": "reserve in 0..4"})
    variant = load(file("extends draw\nset target = 0"))

    def releases(*values):
        result = sweep(variant, {"reserve": values}, 2, **QUICK)
        return [release(each.summary.variant) for each in result.settings]

    assert releases(2, 4) == [None, None]
    with pytest.warns(OlderRules, match="reserve"):
        assert releases(2, 6) == [1, 1]
    with pytest.raises(VariantError, match="0 to 4"):
        releases(2, 20)


# Records and other processes


def test_a_record_replays_and_resumes_on_the_copies_whose_hash_it_carries(games):
    run("simulate", "block", *FLAGS, "--games", 1, "--max-moves", 4, "--record", "old.jsonl")
    before = run("replay", "old.jsonl").stdout
    games.grow("block", GROWTH)
    result = run("replay", "old.jsonl")
    assert result.stdout == before
    assert result.stderr == "note: this game uses the built-in games of release 1\n"

    run("play", "--resume", "old.jsonl", "--bots", "human,human", input="save new.jsonl\nquit\n")
    old, new = (json.loads(Path(name).read_text()) for name in ("old.jsonl", "new.jsonl"))
    assert [new[key] for key in ("variant", "rules", "events")] == [
        old[key] for key in ("variant", "rules", "events")
    ]


def test_a_record_of_a_file_that_was_edited_since_falls_back_like_the_file(grown):
    run("simulate", "mine.variant", *FLAGS, "--record", "games.jsonl")
    file(CLASHING + "let spare_name = 1\n")
    result = run("replay", "games.jsonl", "--all", "--brief")
    assert result.exit_code == 0
    assert "have changed since this game" in result.stderr


def test_a_variant_keeps_its_copies_and_its_hash_in_another_process(grown):
    variant = quietly(load, "mine.variant")
    copy = pickle.loads(pickle.dumps(variant))
    assert (release(copy), Rules.of(copy)) == (1, Rules.of(variant))
    for jobs in (1, 2):
        simulate(copy, 40, engine="interpreter", jobs=jobs, record=f"{jobs}.jsonl", max_moves=9)
    assert Path("1.jsonl").read_text() == Path("2.jsonl").read_text()
    assert run("replay", "2.jsonl").stderr.startswith("note: this game uses")


def test_the_editor_leads_to_the_copy_that_is_in_use(grown):
    (place,) = meaning(Outline.of(Source.of(CLASHING, "mine.variant"), {}), 3, 5).definitions
    assert place.text == "target"
    layers = Outline.of(Source.of(CLASHING, "mine.variant"), {}).stack.layers
    assert 1 in [library.release_of(Path(layer.file.source.path)) for layer in layers]
