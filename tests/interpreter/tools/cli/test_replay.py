import json
import re
import shutil
import tracemalloc
from pathlib import Path

import pytest
from tilewright.interpreter import load
from tilewright.interpreter.records import Rules

from support import THIEVES, recorded, run

FILE = Path("games.jsonl")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    shutil.copytree(THIEVES.parent, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)


def replay(*arguments):
    return run("replay", str(FILE), *arguments)


def edit(name, old, new):
    text = Path(name).read_text()
    assert old in text
    Path(name).write_text(text.replace(old, new, 1))


def test_the_whole_game_has_its_luck_and_its_secrets():
    result = replay()
    assert result.exit_code == 0
    for text in ("shuffle: 0/2#1", "roll: 3", "steal p1.hand:0/0", "Round 1 is over", "p2 wins"):
        assert text in result.stdout
    assert "hidden" not in result.stdout
    assert result.stderr == "That was the first of 5 games. Choose another with --game N.\n"


def test_games_are_chosen_by_their_place_in_the_file():
    assert replay("--game", "4").stdout.startswith("Paths")
    assert replay("--all", "--brief").stdout.count("The game is over") == 5
    beyond = replay("--game", "6")
    assert beyond.exit_code == 1 and "holds only 5 games" in beyond.stderr
    assert replay("--game", "1", "--all").exit_code == 2
    assert "choose from `p1` or `p2`" in replay("--seat", "north").stderr


def seen_by(seat, hand, stack, moves):
    """p1 holds 0/0, 0/1 and 0/2, and a tile lies face down on a1."""
    pile = f"0/0#1 0/1#1 0/2#1 {hand} {stack} 0/0#2 0/1#2 0/2#2"
    events = [{"shuffle": pile}, {"scatter": f"{stack.split()[0]}@a1"}, *moves]
    record = json.loads((THIEVES.parent / FILE).read_text().splitlines()[0])
    FILE.write_text(json.dumps({**record, "events": events, "result": None, "seed": len(pile)}))
    return replay("--seat", seat).output


def gamble(tile):
    return ["gamble", *({"roll": text} for text in ("2", tile, "c3", "p1"))]


def test_games_that_differ_only_in_secrets_look_the_same_from_a_seat():
    one = "1/1#1 1/2#1 2/2#1", "1/1#2 1/2#2 2/2#2"
    one_moves = ["bury 0/0", "lay 2/1 b2", "bury 0/1", "bury 1/1", *gamble("1/2#2=2/1")]
    two = "1/2#1 2/2#2 2/2#1", "1/2#2 1/1#1 1/1#2"
    two_moves = ["bury 0/0", "lay 2/1 b2", "bury 0/1", "bury 2/2", *gamble("1/1#1=1/1")]
    text = seen_by("p1", *one, one_moves)
    assert text == seen_by("1", *two, two_moves)
    assert "2. p2: lay 2/1 b2" in text and "4. p2: bury p2.hand[?]" in text
    assert "seed" not in text and "unfinished" in text
    assert seen_by("p2", *one, one_moves) != seen_by("p2", *two, two_moves)


def test_a_secret_move_is_not_given_away_by_the_next_deal():
    variant = load("thieves.variant", options={"turns": 1})
    for seed in range(12):
        game = recorded(variant, seed, moves=0)
        game.advance(next(c for c in game.position.choices if c[0] == 2))
        FILE.write_text(game.record(Rules.of(variant), ["random"]).line())
        assert "1. p1: bury p1.hand[?]\n" in replay("--seat", "p2").stdout


def test_comments_are_no_change_and_a_harmless_change_is_only_a_warning():
    edit("thieves.variant", "players", "# A note.\nplayers")
    assert replay("--game", "1").stderr == ""
    edit("thieves.variant", "var die", "var spare: number\nvar die")
    result = replay("--game", "1")
    assert result.exit_code == 0 and "the rules of thieves have changed" in result.stderr


def test_changed_rules_name_the_first_move_that_no_longer_plays():
    edit("thieves.variant", "move steal", 'rule keep before bury: require no "keep it"\nmove steal')
    result = replay()
    assert result.exit_code == 1 and "3. p1: gamble" in result.stdout
    assert "move 4, `bury 1/2`, no longer plays: keep it" in result.stderr
    from_a_seat = replay("--seat", "p1").stderr
    assert "move 4 no longer plays" in from_a_seat and "1/2" not in from_a_seat


def test_a_changed_result_is_noticed():
    edit("thieves.variant", "score tile.top", "score 100")
    result = replay("--brief")
    assert result.exit_code == 1 and "with scores 5, 12" in result.stderr


def test_a_file_cut_off_gives_up_only_its_last_game():
    whole = FILE.read_bytes()
    FILE.write_bytes(whole[:-40])
    result = replay("--all", "--brief")
    assert (result.exit_code, result.stdout.count("The game is over")) == (0, 4)
    assert "cut off in line 5" in result.stderr
    lost = replay("--game", "5")
    assert lost.exit_code == 1 and "the file is cut off there" in lost.stderr
    FILE.write_bytes(whole[:-1])
    assert replay("--game", "5").exit_code == 0


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"format":1', '"format":2', "it is in format 2.*\n.*upgrade"),
        ('{"format"', '"format"', "line 1 of games.jsonl .* not JSON"),
        ('{"format"', "[" * 100_000, "not JSON"),
        ('"seed":7', '"seed":"7"', "`seed` should be a whole number"),
        ('"players":2,', "", "it has no `players`"),
        ('"gamble"', '{"toss":"1"}', "event 3 is not a move"),
        ('"gamble"', '"\\u001b[2J"', "move 1, `\ufffd"),
        ("thieves.variant", "lost.variant", "needs lost.variant"),
    ],
    ids=lambda text: text[:20],
)
def test_a_damaged_record_gets_a_clear_error_and_spoils_no_other(old, new, message):
    edit(FILE, old, new)
    result = replay()
    assert result.exit_code == 1 and re.search(message, result.stderr)
    assert replay("--game", "2").exit_code == 0


def test_what_is_not_a_file_of_games():
    FILE.write_text("\n")
    assert "holds no games" in replay().stderr
    FILE.unlink()
    assert "there is no file" in replay().stderr
    FILE.mkdir()
    assert "not an ordinary file" in replay().stderr


def test_the_file_is_never_held_whole():
    FILE.write_bytes(FILE.read_bytes() * 2000)
    replay("--game", "1")
    tracemalloc.start()
    result = replay("--game", "10000", "--brief")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert result.exit_code == 0 and peak < FILE.stat().st_size / 5
