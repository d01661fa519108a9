"""Whatever a person types is a move, or a refusal that says why, and names any rule at fault."""

import random
import re
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from tilewright.interpreter import IllegalMove, load
from tilewright.interpreter.machine.errors import UnreadableMove

from support import variant_from

GAMES = ["game1", "game7", "triominos", "mexican-train", "texas-42", "concentration"]
ODD = ["9" * 5000, "²", "٣", "\0", "\ud800", "-1", "0", "z99", "1,-1", "9,9", "nobody", "nowhere"]
ODD += ["stack[0]", "stack[99]", "p2.hand[1]", "box:1/1", "a1=1/2", "a1~7", "32/32", "1/" * 9, "@"]


@cache
def moments(name):
    """Some states of one game, and every word of their moves."""
    dice, states = random.Random(0), [load(name).start()]
    while states[-1].moves and len(states) < 25:
        states.append(states[-1].play(dice.choice(states[-1].moves)))
    texts = sorted({move.text for state in states for move in state.moves})
    return states, texts, sorted({word for text in texts for word in re.split("[ -]", text)})


@pytest.mark.parametrize("name", GAMES)
@settings(max_examples=150)
@given(data=st.data())
def test_a_move_with_some_words_changed(name, data):
    states, texts, known = moments(name)
    state, words = data.draw(st.sampled_from(states)), data.draw(st.sampled_from(texts)).split()
    word = st.sampled_from(known) | st.sampled_from(ODD) | st.text(max_size=4)
    for index, new, added in data.draw(st.lists(st.tuples(st.integers(0, 3), word, st.booleans()))):
        words[index : index + 1] = ["".join(words[index : index + 1]) * added + new]
    try:
        after = state.play(" ".join(words))
    except IllegalMove as refusal:
        assert refusal.reason and str(refusal).isprintable()
        assert (
            isinstance(refusal, UnreadableMove) or state.result or (refusal.file and refusal.line)
        )
    else:
        assert any(str(after) == str(state.play(move)) for move in state.moves)


def test_a_move_that_play_never_lists_cannot_fault():
    rules = "move go\nmove last otherwise:\n    pick n in 1..6 // moves\n    score n"
    with pytest.raises(IllegalMove, match="no other move") as refusal:
        variant_from(f"players 2\ntiles 1 pieces\n{rules}").start().play("last 1")
    assert refusal.value.line == 4
