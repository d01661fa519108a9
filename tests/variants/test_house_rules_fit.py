"""The built-in games still work under house rules that they did not foresee."""

import random

import pytest

from support import variant_from


@pytest.mark.parametrize("game", ["block", "concentration", "triangles-advanced", "triominos"])
def test_a_target_of_0_plays_one_round_though_every_score_is_negative(game):
    text = f"""
        extends {game}
        rule levy after round: score -9000 for players
        end soon when moves == 2: tie
    """
    referee = variant_from(text, {"target": 0})._engine.reference.referee
    position, dice = referee.start(0), random.Random(0)
    for _ in range(2):
        referee.play(position, dice.choice(position.choices))
    assert position.over
    assert max(position.scores) < 0


def test_an_added_move_leaves_the_phases_of_texas_42_alone():
    state = variant_from("extends texas-42\nmove knock optional: again").start(seed=0)
    for move in ["knock", "pass", "pass", "knock", "pass", "bid 30", "knock", "doubles"]:
        state = state.play(move)
    position = state._machine.position
    offered = {position.program.moves[kind].name for kind, _ in position.choices}
    assert (position.me, offered) == (3, {"lay", "knock"})


def test_a_trick_is_taken_though_a_player_sits_out():
    state = variant_from("""
        extends tricks
        players 3
        replace rule trick after lay when count(trick) == 2: inherited
        end done when stuck: tie
    """).start(seed=0)
    for _ in range(2):
        state = state.play(state.moves[0])
    assert len(state.view(0).zones[f"p{state.to_move + 1}.taken"]) == 2
