"""Gambles and hidden choices, on which `strong` was once sure and wrong."""

import pytest
from tilewright.interpreter.bots.choosing import rate

from support import variant_from

# Hiding a tile wins two games in three against any guess, and the gamble one in four.
FISTS = """
    players 2
    tiles dominoes 0..1
    zone hand per player private
    zone fist per player private
    setup deal: shuffle tiles into p1.hand
    move conceal when me == p1:
        pick tile in me.hand
        put tile into me.fist
    move gamble when me == p1:
        roll die in 1..4
        if die == 1: win p1
        else: win p2
    move guess when me == p2:
        pick total in 0..2
        if p1.fist.pips == total: win p2
        else: win p1
"""
RISK = """
    players 2
    tiles 1 pieces
    move risky:
        roll die in 1..20
        if die > 1: win me
        else: lose me
    move sure:
        score 1
        again
    end out when me.score == 2: win me
"""


@pytest.mark.parametrize(
    ("rules", "best"), [(FISTS, "conceal"), (RISK, "sure")], ids=["fists", "risk"]
)
def test_the_better_move_is_chosen_and_no_chance_is_overstated(rules, best):
    variant = variant_from(rules)
    truth = {"gamble": 0.25, "risky": 0.95, "sure": 1}
    for seed in range(6):
        state = variant.start(seed)
        rated = rate(state, "strong:20000", seed, 4)
        names = [variant._program.moves[state._machine.moves[each[0]][0]].name for each in rated]
        assert names[0] == best
        for name, (_, chance, *_) in zip(names, rated, strict=True):
            assert chance == (pytest.approx(truth[name], abs=0.03) if name in truth else None)
