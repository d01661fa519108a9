"""Each short cut of the optimiser and the C is taken, and gives what the plain rules do.

For a long run, set RANDOM_VARIANTS to the number wanted for each board.
"""

import os

import pytest
from attrs import evolve
from tilewright.interpreter.native.search import search_in_c, search_parts, standing_in_c
from tilewright.interpreter.native.translation import translate
from tilewright.interpreter.optimiser import optimise

from generated import idioms
from generated.sanitizers import run_program, run_sanitized
from generated.variants import Plan
from support import variant_from
from twins import try_moves_on_both

LONG_RUN = int(os.environ.get("RANDOM_VARIANTS", 0))
SHIFTS = {"p_step_to(", "p_run_to(", "cells_holding(", "(uint16_t)p_cell_of("}
WALKS = {"start_walk(", "cells_has(", "is_first_time(", "unlike_tiles_in_one_heap("}
WALKS |= {"masks_met(", " == 0 ? "}
OPEN = WALKS | {"around_tiles(", "p_beside_tiles(", "p_tiles_in_row(", "across(s, "}
BOARDS = [
    (Plan("squares", (8, 7), "3 sets of dominoes 0..2 per player", 2, False, "", 1), SHIFTS),
    (
        Plan("shaped hexagons", (15, 14), "9 sets of pieces of colour per player", 2, False, "", 2),
        SHIFTS | WALKS,
    ),
    (Plan("open squares", (1, 1), "4 sets of dominoes 0..3 per player", 2, False, "", 3), OPEN),
]
if LONG_RUN:
    BOARDS += [
        (Plan("squares", (14, 13), "4 sets of dominoes 0..3 per player", 2, False, "", 4), SHIFTS),
        (Plan("own squares", (9, 5), "30 pieces per player", 3, False, "", 5), SHIFTS),
        (Plan("hexagons", (11, 9), "30 pieces per player", 2, False, "", 6), SHIFTS),
        (Plan("open hexagons", (1, 1), "4 sets of hexagons 0..1", 2, False, "", 7), OPEN),
        (Plan("two cells", (13, 12), "dominoes 0..9 on two cells", 2, False, "", 8), SHIFTS),
        (Plan("shapes on hexagons", (9, 8), "4 sets of shapes flipped", 2, False, "", 9), set()),
    ]


@pytest.mark.parametrize("again", range(LONG_RUN or 1))
@pytest.mark.parametrize(("plan", "short_cuts"), BOARDS, ids=[plan.board for plan, _ in BOARDS])
def test_both_engines_agree(plan, short_cuts, again, request):
    if not again:
        request.getfixturevalue("unoptimised_c")
    variant = variant_from(
        idioms.variant(evolve(plan, seed=plan.seed + 11 * again), 40 if again else 16)
    )
    source = translate(optimise(variant._program), []).source
    rules = source[source.index("int setup(") :]
    assert again or {each for each in short_cuts if each not in rules} == set()
    tried, faults = try_moves_on_both(variant, again, steps=8 if LONG_RUN else 1, breadth=1)
    assert tried > 5 * len(faults) and tried > 20
    if LONG_RUN:
        run_sanitized(variant, seeds=2, steps=10, portable=again % 2)


# Counts the laid tiles that a seat's sight has renamed, and fails if one's surroundings are stale.
RENAMING = """
int printf(const char *, ...);
static Workspace space;
static Sight sight;

int main(void) {
    State *s = &space.state, *seen = &sight.state;
    int renamed = 0;
    tw_prepare();
    for (until_a_choice(s, &space.moves, start_game(s, 1, 0)); !s->over;) {
        until_a_choice(s, &space.moves, make_move(s, nth_choice(&space.moves, 0)));
        take_sight(&sight, s, p_contents(s, 1));
        EACH(cell, s->table.occupied) {
            Tiles row = p_tiles_in_row(seen, cell, UP_WAY), own = tiles_single(seen->tile_at[cell]);
            if (!tiles_equal(row, tiles_by_walking(seen, cell, UP_WAY))) return 1;
            if (!cells_equal(p_beside_tiles(seen, own), p_beside(seen, cell))) return 2;
            renamed += seen->tile_at[cell] != s->tile_at[cell];
        }
    }
    printf("%d", renamed);
}
""".replace("UP_WAY", "STILL + SPAN")


def test_a_tile_that_a_bot_renames_keeps_its_surroundings():
    variant = variant_from("""
        players 2
        board squares
        attribute colour: red, blue
        tiles 9 sets of pieces of colour
        zone stack hidden
        setup deal: shuffle tiles into stack
        move lay:
            pick cell in touching(first(stack)) - around(cells(board where it.colour == red))
            require count(tiles(row(cell, up, occupied + cell)) where it.colour == red) < 9
            put top(stack) on cell
        move skip otherwise: remove top(stack)
        end done when count(stack) == 1: tie
    """)
    rules = optimise(variant._program)
    preface = standing_in_c(rules) + search_in_c(rules, True)
    source = translate(rules, ["standing", *search_parts(rules, True)], preface).source
    assert run_program(source + RENAMING, 0, 0) > 0


@pytest.mark.parametrize("files", [3, 11], ids=["one word", "two words"])
def test_a_chain_is_measured_against_any_length(files, unoptimised_c):
    """Each move lists the cells whose chain is long enough, on a board that has a hole."""
    ranks = "".join(
        f"\n    {n} | {'.' if n == 3 else 'x'}{' x' * (files - 1)}" for n in range(7, 0, -1)
    )
    moves = "".join(
        f"move long{n}:\n    pick cell in cells where count(chain(it, occupied - @b5)) >= {n}\n"
        for n in range(1, 6)
    )
    variant = variant_from(
        f"players 2\nboard squares:{ranks}\n"
        f"tiles {files} sets of dominoes 0..1\nadd tiles {3 * files} x 0/0\n"
        f"setup deal: scatter tiles on cells\n{moves}move wait\nend done when moves == 1: tie\n"
    )
    assert translate(optimise(variant._program), []).source.count("(!chain_reaches(") >= 4
    for seed in range(8):
        tried, faults = try_moves_on_both(variant, seed, steps=1, breadth=1)
        assert tried and not faults
