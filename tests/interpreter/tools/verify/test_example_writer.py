import pytest
from tilewright.dsl.lowering import lower_example
from tilewright.interpreter import load
from tilewright.interpreter.tools.verify.example_writer import example
from tilewright.interpreter.tools.verify.examples import Run
from tilewright.interpreter.views.diagram import diagram

from support import THIEVES, playable_names, recorded, variant_from


def pasted(base, lines):
    merged = variant_from("\n".join([base, *lines]))._merged
    run = Run(lower_example(merged, merged.stack.main.file.examples[-1], merged.stack.main))
    assert run.failure is None
    return run.position


@pytest.mark.parametrize("name", playable_names())
def test_a_pasted_example_passes_and_is_the_position(name):
    game = recorded(load(name), seed=4, moves=17)
    position = pasted(f"extends {name}", example(game))
    assert sorted(diagram(position, None)) == sorted(diagram(game.position, None))
    assert (position.me, position.scores) == (game.position.me, game.position.scores)
    assert len(position.choices) == len(game.position.choices)


def test_it_keeps_the_options_and_the_number_of_players():
    lines = example(recorded(load("game8", options={"length": 3}, players=3), moves=4))
    assert lines[0] == 'example "after move 4 of seed 0" with players = 3, length = 3:'


def test_the_end_of_a_game_is_played_out():
    game = recorded(load("tic-tac-toe"))
    assert pasted("extends tic-tac-toe", example(game)).outcome == game.position.outcome != 0


def test_it_keeps_the_round_and_the_count_of_moves():
    lines = example(recorded(load(THIEVES), moves=11))
    position = pasted(THIEVES.read_text(), lines)
    assert (position.round, position.moves) == (2, 3)


def test_it_says_when_it_can_only_come_close():
    games = (recorded(load("game8", options={"length": 2}), seed=s) for s in range(20))
    assert any(example(game)[0].startswith("# This is close") for game in games)
