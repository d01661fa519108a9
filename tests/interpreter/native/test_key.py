"""The hash in C tells apart exactly the positions that `Machine.key` does."""

import ctypes
import random
from contextlib import suppress

import pytest
from tilewright.interpreter import GameFault, engines, load
from tilewright.interpreter.native import compiler
from tilewright.interpreter.native.key import key_in_c
from tilewright.interpreter.native.library import Library
from tilewright.interpreter.native.transfer import transfer_in_c

from generated.variants import Author, Plan
from keyed import EXACT, ORDER_MATTERS, TRIANGLES
from support import variant_from

ENTRY = """
EXPORT void tw_hashes(Workspace *spaces, const int64_t *before, const int64_t *after, Hash *out) {
    load_state(&spaces[0].state, before), load_state(&spaces[1].state, after);
    out[0] = position_hash(&spaces[1].state);
    out[1] = hash_after(&spaces[0].state, position_hash(&spaces[0].state), &spaces[1].state);
}
"""
SMALL = {
    "counter": EXACT["a counter that a rule reads"],
    "owners": EXACT["pieces that change sides"],
    "line": EXACT["equal dominoes in a line"],
    "pile": ORDER_MATTERS["pile"],
    "first cell": ORDER_MATTERS["first cell"],
    "variables": TRIANGLES.replace("put tile on cell", "put tile on cell\n        set last = cell")
    + "    var last: cell\n    var age: number per cell\n"
    + "    rule older after lay: set cell.age = count(board) % 2\n",
}


@pytest.fixture(autouse=True)
def with_an_entry_point(monkeypatch, unoptimised_c):
    build = compiler.library
    monkeypatch.setattr(compiler, "library", lambda source, how: build(source + ENTRY, how))


def keys_and_hashes(variant, games, moves):
    """Of every position that some random games pass through."""
    quick = engines.optimised(variant._program)
    library = Library(quick, ["transfer", "key"], transfer_in_c(quick) + key_in_c(quick))
    engine, dice = engines.interpreted(variant._program), random.Random(1)
    spaces, out, found = library.workspace(2), (ctypes.c_uint64 * 4)(), []
    for game in range(games):
        with suppress(GameFault):
            machine = engine.start(1, game % 3)
            while machine.move_count and machine.total_moves < moves:
                before = machine.position.numbers().tobytes()
                machine.play(dice.randrange(machine.move_count))
                library.c.tw_hashes(spaces, before, machine.position.numbers().tobytes(), out)
                assert out[:2] == out[2:]
                found.append((machine.key(), out[0], out[1]))
    return found


def assert_one_to_one(found):
    keys, lows, highs = (set(column) for column in zip(*found, strict=True))
    assert len(set(found)) == len(keys) == len(lows) == len(highs) > 3


@pytest.mark.parametrize("name", SMALL)
def test_small_games_whose_positions_recur(name):
    assert_one_to_one(keys_and_hashes(variant_from(SMALL[name]), games=80, moves=6))


@pytest.mark.parametrize("name", ["game2", "concentration"])
def test_built_in_games(name):
    assert_one_to_one(keys_and_hashes(load(name), games=12, moves=12))


def test_a_variant_with_every_type_of_variable():
    plan = Plan("squares", (5, 4), "dominoes 0..3 both ways per player", 2, False, "", 1)
    variant = variant_from(Author(plan).text(extra=0, thorough=True))
    assert_one_to_one(keys_and_hashes(variant, games=12, moves=5))
