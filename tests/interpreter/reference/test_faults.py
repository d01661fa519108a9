"""Every fault stops the game with its file, its line and the seed."""

import pytest
from tilewright.dsl.diagnostics.faults import Fault
from tilewright.interpreter import GameFault

from faulty import GRID, STATEMENTS, WHOLE_GAMES
from support import variant_from


def address(stop):
    (diagnostic,) = stop.value.diagnostics
    assert "seed 41" in diagnostic.hint
    return diagnostic.code, diagnostic.span.source.path, diagnostic.span.line


def test_every_fault_is_tried():
    assert {*STATEMENTS, *WHOLE_GAMES} == set(Fault)


@pytest.mark.parametrize("fault", STATEMENTS, ids=lambda fault: fault.code)
def test_a_fault_in_a_move(fault):
    table, statement = STATEMENTS[fault]
    state = variant_from(f"{table}\nmove go:\n    {statement}").start(41)
    before = str(state), state.view(0)
    with pytest.raises(GameFault) as stop:
        state.play("go")
    assert address(stop) == (fault.code, "test.variant", 7)
    assert (str(state), state.view(0)) == before


@pytest.mark.parametrize("fault", WHOLE_GAMES, ids=lambda fault: fault.code)
def test_a_game_that_cannot_start(fault):
    rules, line = WHOLE_GAMES[fault]
    with pytest.raises(GameFault) as stop:
        variant_from(f"{GRID}\nmove go\n{rules}").start(41)
    assert address(stop) == (fault.code, "test.variant", line)


def test_a_fault_inside_the_prelude_is_placed_where_the_author_used_it():
    with pytest.raises(GameFault) as stop:
        variant_from(f"{GRID}\nmove go:\n    remove me.spare").start(41).play("go")
    assert address(stop) == ("no-member", "test.variant", 7)


def test_a_fault_in_a_base_is_placed_in_the_base():
    variant = variant_from("extends base", base=f"{GRID}move go: score 1 // passes")
    with pytest.raises(GameFault) as stop:
        variant.start(41).play("go")
    assert address(stop) == ("division-by-zero", "base.variant", 5)
