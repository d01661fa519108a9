"""That the optimiser keeps the meaning is tested by playing both engines. This tests its gains."""

import cProfile
import pstats

import pytest
from tilewright.dsl import core
from tilewright.interpreter import GameFault, simulate
from tilewright.interpreter.native.translation import translate
from tilewright.interpreter.optimiser import optimise

from support import variant_from
from twins import play_both


def last_pick(source, more=""):
    variant = variant_from(f"""
        extends third-set
        setup deal: scatter tiles on cells
        {more}
        move go:
            pick tile in me.pieces
            pick other in {source}
        end done when stuck or moves == 3: tie
    """)
    statements = list(core.flatten(optimise(variant._program).offers[0]))
    hoisted = [each.value for each in statements if isinstance(each, core.Bind)]
    return variant, statements[-1].last, hoisted


def loops(*exprs):
    return [part for expr in exprs for part in core.walk(expr) if isinstance(part, core.Fold)]


@pytest.mark.parametrize(
    "source",
    [
        "queen(tile) where fits(tile, it)",
        "cells where it is empty and it.rank > tile.rank",
        "cells where it.owner != me or it in dark",
        "cells where it.rank_for(me) == 8",
        "board where it.owner == me.opponent and not it.double",
        "board where it.rank == 4",
        "cells where it.rank == moves or it.file < passes",
        "cells & ranks(passes % 8) & files(1..3)",
        "empty where any(step(it, down) & occupied)",
        "empty where any(beyond(it, way, occupied) in me.cells for way in straight)",
        "cells where (it.file == 1 if passes > 0 else it.file == 2)",
    ],
)
def test_a_filter_becomes_operations_on_sets(source):
    _, last, hoisted = last_pick(source)
    assert not loops(last, *hoisted)


def test_where_a_shape_would_cover_a_cell_is_found_for_all_places_at_once(unoptimised_c):
    variant = variant_from("""
        players 2
        board 5 x 4 squares
        tiles 3 sets of shapes:
            hook | x
                 | x x x
        move lay:
            pick tile in turned(box)
            pick cell in cells where any(covered(tile, it) & (around(occupied) + @c2))
            if cell in room(tile): put tile on cell
        end done when stuck or moves == 6: tie
    """)
    assert "covering" in translate(optimise(variant._program), []).ops
    assert play_both(variant, range(2)) == (12, [])


def test_work_that_no_pick_changes_leaves_the_loop():
    _, last, hoisted = last_pick("queen(tile) & cells(board with highest it.pips + it.rank)")
    assert loops(*hoisted) and not loops(last)


def test_an_option_that_is_off_costs_nothing():
    _, last, _ = last_pick("queen(tile) if far else []", 'option far = no "Far"')
    assert last == core.Const(last.type, 0)


@pytest.mark.parametrize("engine", ["native", "interpreter"])
def test_a_later_test_does_not_hide_the_fault_of_an_earlier_one(engine):
    variant, _, _ = last_pick("cells where 8 // (it.rank - 1 + passes) > 0 and it.rank > 1")
    with pytest.raises(GameFault, match="divides by zero"):
        simulate(variant, 1, engine=engine)


@pytest.mark.parametrize("engine", ["native", "interpreter"])
def test_an_earlier_test_still_guards_a_later_one(engine):
    variant, _, _ = last_pick("cells where it.rank > 1 and 8 // (it.rank - 1 + passes) > 0")
    assert simulate(variant, 1, engine=engine).mean_moves == 3


@pytest.mark.parametrize(
    ("cells", "sieved"),
    [
        ("fitting(tile)", True),
        ("fitting(tile) distinct by it.digit", True),
        ("touching(tile)", False),
        ("fitting(tile) + (ends where tile.double)", False),
    ],
)
def test_a_hand_is_sieved_only_where_a_tile_must_fit(cells, sieved):
    variant = variant_from(f"""
        extends block
        replace move lay:
            pick tile in turned(me.hand)
            pick end in {cells}
            put tile on end
    """)
    assert ("may_fit" in translate(optimise(variant._program), []).ops) == sieved
    played, faults = play_both(variant, range(2), most_moves=40)
    assert played and not faults


@pytest.mark.parametrize(
    "body",
    [
        "put top(stack) into me.hand",
        "set drawn = top(stack)\n    put drawn into me.hand",
        "set drawn = top(me.pile)\n    put drawn into me.pile",
        "set drawn = top(stack)\n    put drawn into nobody.hand",
    ],
)
def test_putting_the_top_tile_is_a_deal_with_the_same_effect(body):
    text = "extends game8\nzone pile per player open\nsetup piles: deal 2 from stack to p1.pile\n"
    variant = variant_from(f"{text}rule more after lay:\n    {body}\n")
    effects = core.flatten(optimise(variant._program).moves[0].effects)
    assert [each.action for each in effects if isinstance(each, core.Do)][-1] == "deal"
    assert any(play_both(variant, range(2)))


def test_the_cell_of_a_tile_just_laid_is_known_until_a_tile_may_have_moved(unoptimised_c):
    between = [
        "score 1",
        "if moves % 2 == 0: take tile",
        "for p in players:\n        score tile.rank for p\n        take tile",
    ]
    moves = (
        f"move m{n}:\n    pick tile in top(stack)\n    pick cell in empty & files(1..1)\n"
        f"    put tile on cell\n    {each}\n    score 10 * tile.rank\n"
        for n, each in enumerate(between)
    )
    variant = variant_from(
        "players 2\nboard 8 x 8 squares\ntiles dominoes 0..3\nzone stack open\n"
        f"setup deal: shuffle tiles into stack\n{''.join(moves)}end done when stuck: tie\n"
    )
    asked = [
        [getattr(part, "op", "") for e in core.expressions(move.effects) for part in core.walk(e)]
        for move in optimise(variant._program).moves
    ]
    assert [ops.count("cell_of") for ops in asked] == [0, 1, 2]
    assert play_both(variant, range(4)) == (40, [])


def test_the_work_of_optimising_a_long_sum_grows_with_its_length():
    def calls(terms):
        chain = " + round" * terms
        text = f"extends tic-tac-toe\nlet a = round{chain}\nrule r after mark: score a{chain} + a"
        program, profile = variant_from(text)._program, cProfile.Profile()
        profile.runcall(optimise, program)
        return pstats.Stats(profile).total_calls

    assert calls(80) < 2.5 * calls(40)


def test_the_cheap_side_of_or_goes_first_but_hides_no_fault(unoptimised_c):
    variant = variant_from("""
        extends third-set
        setup deal: scatter tiles on cells
        let crowded(n: number) = any(count(region(c, occupied)) > n for c in occupied)
        move go when (moves > 1 and crowded(12 // (3 - moves))) or round == 1
    """)
    test = optimise(variant._program).offers[0][0].test
    assert loops(test) and not loops(test.test)
    played, faults = play_both(variant, range(1))
    assert played in (2, 3) and len(faults) == 1


@pytest.mark.parametrize("sizes", ["1..4", "2..5", "3..4"])
def test_a_group_that_has_stopped_is_offered_at_once(sizes, unoptimised_c):
    variant = variant_from(f"""
        players 2
        tiles 2 sets of dominoes 0..1
        zone hand per player private
        setup deal: put tiles into p1.hand
        move go:
            pick some as {sizes} of me.hand
            require count(some) != 3 or sum(t.pips for t in some) > 2
        end done when moves == 1: tie
    """)
    least, most = map(int, sizes.split(".."))
    offers = [
        s for s in core.flatten(optimise(variant._program).offers[0]) if type(s) is core.Offer
    ]
    assert len(offers) == most - least
    played, faults = play_both(variant, range(1))
    assert played and not faults


@pytest.mark.parametrize("asked", ["count", "any"])
def test_a_test_of_the_tile_alone_faults_where_it_would_have(asked):
    variant = variant_from(f"""
        extends triangles-simple
        move probe:
            score 1 if {"0 < " * (asked == "count")}{asked}(
                12 // (t.pips - 4) < 3 for t in turned(me.hand)
            ) else 0
    """)
    played, faults = play_both(variant, range(12), most_moves=12)
    assert played and {fault.code for fault in faults} == {"division-by-zero"}
