import re

import pytest
from tilewright.dsl import check
from tilewright.dsl.modules import library
from tilewright.interpreter import load, simulate
from tilewright.interpreter.tools.rulebook.flatten import behaviour

from support import playable_names, run


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.mark.parametrize("name", playable_names())
def test_the_file_is_clean_and_its_comments_are_the_games_own_rules(name, folder):
    assert run("new", "mine", "--from", name).stdout == "Wrote mine.variant\n"
    assert check("mine.variant") == []
    assert run("fmt", "--check", "mine.variant").exit_code == 0
    path = folder / "mine.variant"
    head, body = path.read_text().split("\n## ", 1)
    copies, additions = re.sub("(?m)^# ", "", body).split("## Rules of your own")
    path.write_text(f"{head}\n## {copies}")
    assert behaviour(load(path)._program) == behaviour(load(name)._program)
    path.write_text(f"{head}\n{additions}")
    assert len(load(path)._program.rules) == len(load(name)._program.rules) + 1


@pytest.mark.parametrize("base", sorted(library.built_in().keys() - set(playable_names())))
def test_a_base_can_be_read_and_starts_a_game_that_ends(base):
    source = library.built_in()[base].read_text(encoding="utf-8")
    assert source in run("explain", base, "--source").stdout
    assert run("new", "mine", "--from", base).exit_code == 0
    assert check("mine.variant") == []
    assert simulate(load("mine.variant"), 2, engine="interpreter", jobs=1).unfinished == 0


def test_the_rulebook_of_a_new_file_names_its_game_once():
    run("new", "mine", "--from", "game3")
    assert run("explain", "mine.variant").stdout.count("A house rule for") == 1


def test_it_never_overwrites(folder):
    (folder / "mine.variant").write_text("precious")
    (folder / "link.variant").symlink_to("elsewhere")
    for name in ("mine", "mine.variant", "link"):
        result = run("new", name, "--from", "game2")
        assert (result.exit_code, "already exists" in result.stderr) == (1, True)
    assert (folder / "mine.variant").read_text() == "precious"
    assert not (folder / "elsewhere").exists()


def test_options_players_and_house_rules_are_carried_over(folder):
    flags = ("--set", "length=4", "--players", "3", "--with", "first-to-ten")
    assert run("new", "mine", "--from", "game8", *flags).exit_code == 0
    mine = load("mine.variant")
    assert (mine.options["length"], len(mine.players)) == (4, 3)
    assert "goal_reached" in mine._program.reasons


def test_it_can_start_from_a_file_beside_it_or_take_its_games_name(folder):
    assert run("new", "game2", "--from", "game2").exit_code == 0
    assert run("new", "mine", "--from", "game2.variant").exit_code == 0
    assert check("mine.variant") == []


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        (("mine", "--from", "gaem2"), 1, "did you mean `game2`"),
        (("mine", "--from", "far/base.variant"), 1, "put the new file in the same folder"),
        (("far/mine", "--from", "game3"), 1, "it would find far/game3.variant"),
        (("mine", "--from", "game2", "--with", "far/base.variant"), 1, "same folder"),
        (("missing/mine", "--from", "game2"), 1, "cannot write"),
        (('a"b', "--from", "game2"), 2, "letters, digits"),
    ],
)
def test_a_file_that_would_not_work_is_not_written(arguments, status, words, folder):
    (folder / "far").mkdir()
    for name in ("base", "game3"):
        (folder / "far" / f"{name}.variant").write_text("extends game2")
    result = run("new", *arguments)
    assert (result.exit_code, words in result.stderr) == (status, True)
    assert len(list(folder.rglob("*.variant"))) == 2


def test_with_nothing_to_start_from_it_names_the_bases():
    result = run("new", "mine")
    assert result.exit_code == 2
    assert "--from" in result.stderr and "line-of-play" in result.stderr


@pytest.mark.parametrize("word", ["कमी", "แต้ม", "நான்கு"])
def test_a_name_may_have_vowel_signs(word, folder):
    assert run("new", word, "--from", "draw").exit_code == 0
    (folder / "mine.variant").write_text(
        f"""extends {word}
replace players {word}, other
let worth({word}_x: tile) = {word}_x.pips "the worth of {{{word}_x}}"
rule {word} after lay: score tile.worth

example "it scores":
    given:
        centre | 2/4
        {word}.hand | 4/4 0/1
    play lay 4/4 b1
    expect {word}.score == 8
""",
        encoding="utf-8",
    )
    assert run("check", "mine.variant").exit_code == 0
    assert "the worth of the tile" in run("explain", "mine.variant").stdout
