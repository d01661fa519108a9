"""Small variants on which the engines once failed or differed."""

import pytest
from tilewright.interpreter import simulate

from support import variant_from
from twins import play_both

ROUNDS = """
var far: cell each game
var near: cells
move go:
    set near = far.beside
    score {question}
    put first(box) on first(touching(first(box)))
    set far = first(ends - first(ends))
end done when moves == 3: tie
result when round == 3: tie
"""
GRID = "players 2\nboard 8 x 8 squares\ntiles dominoes 0..3\nsetup s: scatter tiles on cells\n"
SHORT = "end done when stuck or moves == 4: tie\n"


@pytest.mark.parametrize(
    ("table", "question"),
    [
        ("board line\ntiles dominoes 0..3", "far.depth + far.arm + far.digit + far.parent.depth"),
        (
            "board triangles\ntiles triangles 0..3\nvar points: corners each game",
            "sum(c.filled for c in points + far.corners)\n    set points = far.corners",
        ),
    ],
    ids=["line", "triangles"],
)
def test_a_cell_kept_from_an_earlier_round(table, question):
    variant = variant_from(f"players 2\n{table}{ROUNDS.format(question=question)}")
    assert play_both(variant, seeds=[0]) == (9, [])


def picks(source):
    lines = "".join(f"    pick x{n + 1} in {source.format(f'x{n}')}\n" for n in range(6))
    move = f"move go:\n    pick x0 in [@d4, @a1]\n{lines}    score 1"
    return variant_from(f"{GRID}{SHORT}var ways: directions\n{move}")


@pytest.mark.parametrize(
    "source", ["1..2 where it + moves > 0", "1..1 + moves % 2", "beside({}) - occupied"]
)
def test_many_picks_from_small_collections(source):
    assert play_both(picks(source), seeds=[0]) == (4, [])


def test_the_native_engine_has_room_for_picks_along_directions_that_play_decides():
    assert simulate(picks("lines({}, ways & straight, 1)"), 2, jobs=1).engine == "native"


@pytest.mark.parametrize(
    "statements",
    [
        "shuffle tiles into pile(first(stack).owner)",
        "let mine = pile_after(me.next)\n    shuffle tiles into mine",
    ],
)
def test_the_zone_that_is_shuffled_becomes_a_stack_whatever_says_whose_it_is(statements):
    zones = "zone stack open\nzone pile per player hidden\nlet pile_after(p: player) = p.next.pile"
    program = variant_from(f"{GRID}{zones}\nmove go:\n    {statements}")._program
    assert {zone.name for zone in program.zones if zone.ordered} == {"pile"}
