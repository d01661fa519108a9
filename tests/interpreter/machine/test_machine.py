"""What a Machine promises on either engine. tests/twins.py holds the two to each other."""

import random

import pytest
from tilewright.dsl.core import BOX
from tilewright.interpreter import IllegalMove, engines, load
from tilewright.interpreter.machine.chance import Stream
from tilewright.interpreter.machine.events import RuleFired, ScoreChanged, TableCleared, TileMoved
from tilewright.interpreter.machine.position import Position
from tilewright.interpreter.machine.schema import FIELDS

from support import THIEVES, variant_from
from twins import EVERYTHING

either_engine = pytest.mark.parametrize("engine", [engines.interpreted, engines.compiled])
REDEALT = """
    players 2
    tiles dominoes 0..3
    zone stack hidden
    setup deal:
        score 5
        shuffle tiles into stack
        require first(top(stack)).double
    move draw: remove top(stack)
    end out when stack is empty: tie
"""


def test_the_schema_lists_every_field_of_a_position():
    assert [field.name for field in FIELDS] == list(Position.__annotations__)
    position = load("game2").start()._machine.position
    kept_for_speed = {"tile_at", "occupied", "on_board", "contents", "refusals", "choices"}
    others = {"program", "watching", "events", "changes"}
    assert vars(position).keys() - kept_for_speed - others == {field.name for field in FIELDS}


@either_engine
@pytest.mark.parametrize("name", [THIEVES, "kozel", "redealt"])
def test_the_events_account_for_every_tile_score_and_rule(engine, name):
    program = (variant_from(REDEALT) if name == "redealt" else load(name))._program
    machine, dice = engine(program).start(2, 0, EVERYTHING), random.Random(0)
    places, scores, fired = {}, [0] * len(program.seats), [0] * len(program.rules)
    clearings = 0
    for _ in range(80):
        for event in machine.events:
            match event:
                case TableCleared():
                    places, clearings = {}, clearings + 1
                case TileMoved(pose, cell, zone):
                    places[pose // program.tiles.ways] = pose, cell, zone
                case ScoreChanged(player, by):
                    scores[player] += by
                case RuleFired(rule):
                    fired[rule] += 1
        position = machine.position
        for tile, place in enumerate(
            zip(position.pose_of, position.cell_of, position.zone_of, strict=True)
        ):
            assert places.get(tile, (tile * program.tiles.ways, -1, BOX)) == place
        assert (scores, fired) == (position.scores, position.fired)
        if not machine.move_count:
            break
        machine.play(dice.randrange(machine.move_count))
    assert clearings > 1


@either_engine
def test_only_the_events_that_are_watched_are_told(engine):
    built = engine(load(THIEVES)._program)
    assert not built.start(0).events
    assert {type(each) for each in built.start(0, 0, frozenset({TileMoved})).events} == {TileMoved}


@either_engine
def test_a_copy_goes_its_own_way(engine):
    machine = engine(load(THIEVES)._program).start(3)
    before, twin = machine.position.numbers(), machine.copy()
    while twin.move_count:
        twin.play(0)
    assert machine.position.numbers() == before != twin.position.numbers()


@either_engine
def test_a_guess_looks_the_same_to_its_seat_and_differs_in_the_rest(engine):
    machine = engine(load("kozel")._program).start(3)
    guesses = [machine.guess(machine.to_move, Stream(seed, 0)) for seed in range(3)]
    assert all(each.view(machine.to_move) == machine.view(machine.to_move) for each in guesses)
    assert all(each.described_moves() == machine.described_moves() for each in guesses)
    assert len({each.key() for each in (machine, *guesses)}) == 4


@either_engine
def test_a_refusal_names_its_rule_and_a_wrong_index_changes_nothing(engine):
    machine = engine(load("tic-tac-toe")._program).start(0)
    machine.play(machine.read("b2"))
    with pytest.raises(IllegalMove, match=r"the cell is taken \(.*tic-tac-toe.variant:\d+\)"):
        machine.read("b2")
    with pytest.raises(IndexError):
        machine.play(8)
    assert machine.move_count == 8
