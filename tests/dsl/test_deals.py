"""The static look at a setup, against the engine that plays it."""

from hypothesis import given, settings
from hypothesis import strategies as st
from tilewright.dsl import VariantError
from tilewright.dsl.lints.short_deals import refuse_short_deals
from tilewright.interpreter import GameFault

from support import variant_from

GAME = """
players south, north
board 4 x 3 squares
tiles dominoes 0..2 per player
zone stack hidden
zone hand per player private
var short: truth
move go
measure ran_short = short
setup deal:
"""
TILES = st.sampled_from(
    ["tiles", "box", "stack", "top(stack)", "south.hand", "north.tiles", "box where it.double"]
)
CELLS = st.sampled_from(
    ["cells", "empty", "dark", "ranks(1..2)", "north.home_ranks(1)", "files(2) + @a1", "[@d3]"]
)
DEAL = "deal {0} from stack to {1}.hand"
STATEMENTS = st.one_of(
    st.builds("shuffle {} into stack".format, TILES),
    st.builds("put {} into south.hand".format, TILES),
    st.builds("scatter {} on {}".format, TILES, CELLS),
    st.builds("give {} to north".format, TILES),
    st.builds(DEAL.format, st.integers(0, 7), st.sampled_from(["south", "north"])),
)


def watched(statement):
    """A deal that runs short is no fault in play, so the setup itself takes note of it."""
    count = statement.split()[1]
    note = f"    set short = short or count(stack) < {count}\n"
    return (note if statement.startswith("deal") else "") + f"    {statement}\n"


def runs_short(variant, seed):
    try:
        return variant._engine.reference.referee.measures(
            variant.start(seed)._machine.position
        ) == [1]
    except GameFault as fault:
        return fault.diagnostics[0].code == "no-room"


@settings(max_examples=150)
@given(st.lists(STATEMENTS, min_size=1, max_size=4))
def test_a_deal_that_is_reported_runs_short_in_every_game(statements):
    variant = variant_from(GAME + "".join(map(watched, statements)))
    try:
        refuse_short_deals(variant._program)
    except VariantError:
        assert all(runs_short(variant, seed) for seed in range(3))
    else:
        # With one statement there is nothing left to chance, so nothing may be missed.
        assert len(statements) > 1 or not runs_short(variant, 0)
