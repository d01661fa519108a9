"""A record plays again as it was played, whatever else has changed."""

import json
import random

import pytest
from tilewright.interpreter import VariantError, engines, load, records
from tilewright.interpreter.machine.chance import Stream
from tilewright.interpreter.records import Record, Replay, Rules, read_records
from tilewright.interpreter.reference.referee import Referee

from support import THIEVES, playable_names, recorded, variant_from

FORMAT_1 = THIEVES.parent


def everything(position):
    names = "tile_at zone_of pose_of owner_of piles scores variables me over shown face_down"
    return {name: getattr(position, name) for name in names.split()}


def replayed(variant, record):
    replay = Replay(variant, record.seed, record.game)
    list(replay.follow(record.steps))
    return replay


def change_the_generator_and_the_order_of_moves(monkeypatch):
    below, list_choices = Stream.below, Referee._list_choices

    def backwards(self, position):
        list_choices(self, position)
        position.choices.reverse()

    monkeypatch.setattr(Stream, "below", lambda self, bound: (below(self, bound) + 1) % bound)
    monkeypatch.setattr(Referee, "_list_choices", backwards)


@pytest.mark.parametrize("name", [*playable_names(), THIEVES])
def test_a_replay_needs_neither_the_generator_nor_the_order_of_moves(name, monkeypatch):
    variant = load(name)
    played = recorded(variant, seed=3, moves=40)
    record = Record.parse(played.record(Rules.of(variant), ["random"]).line())
    change_the_generator_and_the_order_of_moves(monkeypatch)
    replay = replayed(variant, record)
    assert everything(replay.position) == everything(played.position)
    assert replay.record(record.rules, record.bots) == record


def test_those_changes_do_change_a_game_that_is_not_replayed(monkeypatch):
    dealt, first = load("game2").start(3), load("tic-tac-toe").start().moves[0]
    change_the_generator_and_the_order_of_moves(monkeypatch)
    assert str(load("game2").start(3)) != str(dealt)
    assert load("tic-tac-toe").start().moves[0] != first


def test_format_1_opens_for_ever():
    """Never write these files again: they stand for the records that users keep."""
    kept = [line.record() for line in read_records(FORMAT_1 / "games.jsonl")]
    assert len(kept) == 5
    for record in kept:
        variant = record.rules.load(FORMAT_1)
        assert Rules.of(variant, FORMAT_1) == record.rules
        assert replayed(variant, record).result == record.result is not None


@pytest.mark.parametrize("engine", [engines.interpreted, engines.compiled])
def test_a_line_from_indices_is_the_game_that_the_referee_played(engine):
    variant, dice, indices = load(THIEVES), random.Random(1), []
    position = variant._engine.reference.referee.start(5, 9)
    while not position.over:
        indices.append(dice.randrange(len(position.choices)))
        variant._engine.reference.referee.play(position, position.choices[indices[-1]])
    rules, bots = Rules.of(variant), ["greedy"] * 2
    line = records.recorded(engine(variant._program), 5, 9, indices, rules, bots).line()
    written = json.loads(line)
    assert (written["seed"], written["game"], written["bots"]) == (5, 10, ["greedy", "greedy"])
    assert everything(replayed(variant, Record.parse(line)).position) == everything(position)


def test_a_game_that_is_taken_up_again_goes_on_with_the_same_luck():
    variant = load(THIEVES)
    whole = recorded(variant, seed=2)
    choices = [moment.choice for moment in Replay(variant, 2).follow(whole.steps)]
    resumed = Replay(variant, 2)
    list(resumed.follow(whole.steps[:4]))
    for choice in choices[4:]:
        resumed.advance(choice)
    assert resumed.steps == whole.steps


def test_playing_on_from_a_copy_leaves_the_record_alone():
    variant = load(THIEVES)
    game = recorded(variant, moves=0)
    steps, numbers = game.steps.copy(), game.position.numbers()
    game.machine.copy().play(game.machine.moves[-1])
    assert (game.steps, game.position.numbers()) == (steps, numbers)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("shuffle tiles", "shuffle tiles - 0/0", "the setup no longer plays: the rules shuffle o"),
        ("on cells face", "on [] + @a1 + @a2 face", "the rules cannot scatter"),
        ("    scatter top(stack) on cells face down\n", "", "the record has a scatter here"),
        ("    set die = spots\n", "    roll more in 1..2\n", "the rules cannot roll"),
        ("put tile into bag", "shuffle tile into stack", "the rules have a shuffle here"),
        ("pick cell in empty", "pick cell in empty & []", r"move \d+, `lay .*the cell is taken"),
        ("moves == turns", "moves == 1", r"move 1, .*no longer plays"),
    ],
)
def test_changed_rules_name_the_first_step_that_no_longer_plays(old, new, message):
    record = next(read_records(FORMAT_1 / "games.jsonl")).record()
    assert old in THIEVES.read_text()
    changed = variant_from(THIEVES.read_text().replace(old, new, 1))
    with pytest.raises(VariantError, match=message):
        replayed(changed, record)
