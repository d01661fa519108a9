"""A State moves to compiled code once that pays, and nobody can tell."""

import copy
import pickle
import random
from concurrent.futures import ThreadPoolExecutor

import pytest
from tilewright.interpreter import GameFault, IllegalMove, engines, load, pettingzoo_env
from tilewright.interpreter.machine import notation
from tilewright.interpreter.native import compiler
from tilewright.interpreter.native.machine import NativeMachine

from support import THIEVES, variant_from


@pytest.fixture
def eager(monkeypatch):
    """Compiles as soon as a game has been dealt."""
    monkeypatch.setattr(engines, "_UPGRADES", ((0, "hasty"),))


def story(variant, seed=1):
    state, dice, told = variant.start(seed), random.Random(seed), []
    while state.result is None:
        told += [state.moves, [repr(move) for move in state.moves], state.view(0), str(state)]
        move = dice.choice(state.moves)
        state = state.play(move if len(told) % 8 else move.text)
    return told, state.result, isinstance(state._machine, NativeMachine)


@pytest.mark.parametrize("name", [THIEVES, "game1", "triangles-simple"])
def test_a_game_is_the_same_across_the_change(name, monkeypatch):
    monkeypatch.setattr(engines, "_UPGRADES", ())
    *plain, native = story(load(name))
    assert not native
    monkeypatch.setattr(engines, "_UPGRADES", ((0, "hasty"),))
    assert story(load(name)) == (*plain, True)


def test_a_short_script_runs_no_compiler(monkeypatch, tmp_path):
    monkeypatch.setenv("TILEWRIGHT_CACHE", str(tmp_path))
    monkeypatch.setattr(compiler, "_build", lambda *_: pytest.fail("it compiled"))
    # The clock stands in for a script that has spent half a second.
    ticks = iter(range(1000))
    monkeypatch.setattr(engines, "perf_counter", lambda: next(ticks) * 0.05)
    assert story(load("tic-tac-toe"))[2] is False


def test_with_no_compiler_a_long_script_goes_on_in_silence(eager, monkeypatch, recwarn):
    monkeypatch.setenv("CC", "no-such-compiler")
    assert story(load("tic-tac-toe"))[2] is False
    assert not recwarn


def test_no_text_is_written_for_a_move_that_nobody_reads(eager, monkeypatch):
    state = load("tic-tac-toe").start()
    monkeypatch.setattr(notation, "move_text", lambda *_: pytest.fail("it wrote a move"))
    while state.result is None:
        state = state.play(state.moves[0])
    assert state.result.outcome == "win"


def test_a_compiled_state_refuses_by_rule_pickles_and_faults_in_its_place(eager):
    text = """
        extends tic-tac-toe
        rule risky after mark when cell == @c3: score 1 // (moves - 2)
    """
    state = variant_from(text).start(7).play("a1")
    assert isinstance(state._machine, NativeMachine)
    with pytest.raises(IllegalMove, match="the cell is taken"):
        state.play("a1")
    with pytest.raises(GameFault, match=r"(?s)test.variant:3.*game 1 of seed 7"):
        state.play("c3")
    state.note = "mine"
    twin, move = pickle.loads(pickle.dumps((state, state.moves[0])))
    assert (str(twin), twin.moves, twin.note) == (str(state), state.moves, "mine")
    assert (move, move.name, hash(move)) == (state.moves[0], "mark", hash(state.moves[0]))
    assert str(twin.play(move)) == str(state.play(state.moves[0]))


def test_threads_can_share_a_variant(eager):
    variant = load("tic-tac-toe")
    alone = [story(variant, seed) for seed in range(8)]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda seed: story(variant, seed), range(8))) == alone


def test_an_environment_can_be_copied_in_the_middle_of_a_move(eager):
    env = pettingzoo_env(load("game2"))
    for _ in range(2):
        env.reset(seed=3)
    env.step(env.last()[0]["action_mask"].argmax())
    envs = env, copy.deepcopy(env), pickle.loads(pickle.dumps(env))
    for _ in range(5):
        seen = [{name: row.tolist() for name, row in each.last()[0].items()} for each in envs]
        assert seen[0] == seen[1] == seen[2]
        for each in envs:
            each.step(seen[0]["action_mask"].index(1))
