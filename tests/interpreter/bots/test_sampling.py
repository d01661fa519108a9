"""`strong` in games with secrets: what it makes of the past, and that it cannot peek."""

import pickle
import random
from functools import cache

import pytest
from tilewright.interpreter import State, simulate
from tilewright.interpreter.bots import rate
from tilewright.interpreter.game import history_of, index_of, machine_of
from tilewright.interpreter.native import compiler, search
from tilewright.interpreter.session import HUMAN, Session

from support import variant_from, with_two_swapped

BOT = "strong:400"
# p2 passes on 5 and 6, so 6/6 and then 5/3 is a certain win for p1.
PASSED = """
    extends block
    set target = 0
    diagram d:
        centre  | 5/1
        b1      | 1/3
        b2      | 3/2
        b3      | 2/0
        b4      | 0/3
        b5      | 3/4
        b6      | 4/6
        p1.hand | 6/6 5/3
        p2.hand | 3/3
    replace setup deal:
        arrange d
        shuffle box into stack
    replace setup starter: next p2
"""
# Two copies of each tile, and a variable that names the one just drawn.
COPIES = """
    extends draw
    replace tiles 2 sets of dominoes 0..3
    set hand_size = 4
    set target = 12
    var drawn: tiles each turn
    replace move draw otherwise when any(stack):
        set drawn = top(stack)
        put drawn into me.hand
        again
"""
WAITING = """
    players 1
    tiles dominoes 0..1
    zone stack hidden
    move wait
    end done when moves == 9000: win me
"""


@pytest.fixture(autouse=True)
def quick_start(monkeypatch):
    monkeypatch.setattr(compiler, "FLAGS", (*compiler.FLAGS, "-O0", "-DHASTY"))
    monkeypatch.setattr(search, "learning_moves", lambda program: 30_000)


game = cache(variant_from)


def advice(state, seed=0):
    texts = {index_of(move): move.text for move in state.moves}
    return [(texts[each.choice], each.chance) for each in rate(state, BOT, seed, 3)]


def test_a_pass_turns_a_gamble_into_a_certain_win():
    assert simulate(game(PASSED), 20, bots=["strong:5000", "random"], jobs=1).wins[0] == 20


def test_the_policy_alone_learns_to_count_suits_on_a_line():
    """With cues alone it wins 55% of these rounds."""
    rounds = game("extends kozel\nset limit = 1\nset threshold = 0")
    summary = simulate(rounds, 400, bots=["strong:1", "random"], rotate=True, jobs=1)
    assert summary.wins_by_bot["strong:1"] > 0.62 * 400


def test_a_state_keeps_its_past_through_pickling():
    state = game(PASSED).start().play("pass")
    restored, forgetful = pickle.loads(pickle.dumps(state)), State(state.variant, machine_of(state))
    assert advice(restored) == advice(state)
    assert dict(advice(restored))["lay 6/6 b7"] > dict(advice(forgetful))["lay 6/6 b7"] + 0.1


def test_a_long_history_pickles_and_is_freed_without_recursion():
    variant = variant_from(WAITING)
    state = variant.start()
    for _ in range(5000):
        state = state.play(state.moves[0])
    assert len(history_of(pickle.loads(pickle.dumps(state))).moves()) == 5000


def replayed(start, steps, seat):
    """The last state, if these moves show the seat the same views from this start."""
    state = start
    for text, view in steps:
        if text not in [move.text for move in state.moves]:
            return None
        if (state := state.play(text)).view(seat) != view:
            return None
    return state


def test_games_with_the_same_history_for_a_seat_get_the_same_advice():
    """The twins differ in which copy is where, and in whether a tile was dealt or drawn."""
    variant, compared = game(COPIES), 0
    for seed in range(30):
        start = state = variant.start(seed)
        seat, dice, steps, drew = start.to_move, random.Random(seed), [], False
        while not drew or state.to_move != seat or len(state.moves) < 2:
            move = dice.choice(state.moves)
            drew |= move.name == "draw" and state.to_move != seat
            state = state.play(move)
            steps.append((move.text, state.view(seat)))
            if state.result or state.view(0).round > 1:
                break
        else:
            expected = advice(state, seed)
            for _ in range(40):
                other = with_two_swapped(start, dice)
                if other.view(seat) == start.view(seat) and (twin := replayed(other, steps, seat)):
                    assert advice(twin, seed) == expected
                    start, compared = other, compared + 1
    assert compared > 30


def test_a_batch_in_c_believes_what_is_rebuilt_from_the_history(tmp_path):
    for engine in ("native", "interpreter"):
        record = tmp_path / f"{engine}.jsonl"
        simulate(game(COPIES), 6, bots=BOT, engine=engine, record=record, jobs=1)
    assert (tmp_path / "native.jsonl").read_text() == (tmp_path / "interpreter.jsonl").read_text()


def test_a_session_remembers_across_undo_and_resuming():
    variant, asked = game(COPIES), 0
    session, state = Session(variant, [HUMAN, HUMAN], 3), variant.start(3)
    # So that `undo` takes back one move, even a forced one.
    session.plays_forced = False
    while not session.is_over:
        session.hand_over()
        first = session.hint(BOT)[0].choice
        session.play(session.machine.moves[0])
        session.undo()
        resumed = Session(variant, [HUMAN, HUMAN], 3, steps=session.replay.steps)
        for each in (session, resumed):
            each.hand_over()
            chances = [hint.chance for hint in each.hint(BOT)]
            assert chances == [chance for _, chance in advice(state, 3)]
        state = state.play(state.moves[session.machine.moves.index(first)])
        session.play(first)
        asked += 1
    assert asked > 10
