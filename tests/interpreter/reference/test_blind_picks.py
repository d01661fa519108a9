"""The number of an unseen tile in a heap says nothing of its digits."""

from support import variant_from

RULES = """
players 2
tiles dominoes 0..3
zone bag hidden
zone hand per player private
var lucky: tiles
setup fill:
    roll tile in box
    set lucky = tile
    put tiles into bag
move dig:
    pick tile in bag
    put tile into me.hand
end done when bag is empty: tie
"""


def test_the_same_number_can_get_any_tile():
    variant = variant_from(RULES.replace("set lucky = tile", "set lucky = []"))
    hands = {variant.start(seed).play("dig bag[1]").view(0).zones["p1.hand"] for seed in range(80)}
    assert len(hands) == 10


def test_a_variable_does_not_give_away_the_rank_of_its_tile():
    variant = variant_from(RULES)
    assert len({variant.start(seed).view(0).variables["lucky"] for seed in range(20)}) == 1
