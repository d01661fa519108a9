"""What expressions are worth and what statements do, each said as an `example`."""

import pytest
from tilewright.dsl.lowering import lower_example
from tilewright.interpreter.tools.verify.examples import Run

from support import merged_from, variant_from

GRID = """
players south, north
board 4 x 4 squares
tiles dominoes 0..3
zone stack hidden
zone hand per player private
move pass
example "the position":
    given:
        3 | . n0/1
        2 | . s1/2 . (n3/3)
        1 | . s2/3
        south.hand | 0/0 0/3
        stack | 1/1 2/2 0/2
"""
LINE = """
players 2
board line
tiles dominoes 0..6
move pass
example "the position":
    given:
        centre | 1/2
        a1 | 1/3
        b1 | 2/2
        b2 | 2/5
"""
TRIANGLES = """
players 2
board triangles
tiles triangles 0..2
move pass
example "the position":
    given:
        centre | 0/1/2
        1,0 | 0/2/1
"""
SQUARES = """
players 2
board 3 x 3 squares
tiles squares 0..2
move pass
example "the position":
    given:
        b2 | 0/1/2/2
"""


def holds(table, steps):
    """The last of the steps, which `;` parts, is what to expect."""
    *changes, claim = steps.split("; ")
    merged = merged_from(table + "".join(f"    {line}\n" for line in [*changes, f"expect {claim}"]))
    main = merged.stack.main
    failure = Run(lower_example(merged, main.file.examples[0], main)).failure
    assert failure is None, str(failure)


def test_a_false_claim_is_noticed():
    with pytest.raises(AssertionError, match="is 4"):
        holds(GRID, "count(board) == 5")


@pytest.mark.parametrize(
    "claim",
    [
        "2 + 3 * 4 == 14 and 10 - 3 - 2 == 5",
        "-7 // 2 == -4 and -7 % 2 == 1 and 7 % -2 == -1",
        "yes or no and no",
        "not 1 > 2",
        "yes or 1 // 0 == 0",
        "(1 if yes else 1 // 0) == 1",
        "[5, 5, 300][3] == 300 and sum([5, 5, 300]) == 310 and count([5, 5]) == 1",
        "1000 in 1..2000 and 3..2 is empty",
        "(1..6 where it % 2 == 0) == [2, 4, 6]",
        "(1..6 with highest it % 3) == [2, 5] and (1..6 with lowest it % 3) == [3, 6]",
        "(1..6 distinct by it % 3) == 1..3",
        "(1..3) + (5..6) - 2 == [1, 3, 5, 6] and (1..3) & (3..6) == 3",
        "sum(n * n for n in 1..3) == 14 and count(n > 1 for n in 1..3) == 2",
        "all(no for n in 3..2) and not any(yes for n in 3..2)",
        "union(n..n + 1 for n in [1, 5]) == [1, 2, 5, 6]",
        "max(1, 9, 4) == 9 and min(2..5) == 2 and abs(-3) == 3",
        "first(players where no) == nobody and first(cells where no) == nowhere",
        "south.next == north and north.next == south and p2 == north and player(3) == nobody",
        "nobody.hand is empty and nobody.score == 0 and nowhere.tile is empty",
        "1/2 == 2/1 and (1/2).pips == 3 and (3/3).double and (2/1).top == 2",
        "count(turned(south.hand)) == 3 and south.hand.pips == 3",
    ],
)
def test_expressions(claim):
    holds(GRID, claim)


@pytest.mark.parametrize(
    "steps",
    [
        "top(stack) == 1/1",
        "deal 2 from stack to north.hand; north.hand == [1/1, 2/2] and stack == 0/2",
        "deal 9 from stack to north.hand; count(north.hand) == 3",
        "deal -1 from stack to north.hand; count(stack) == 3",
        "put 0/2 into stack; top(stack) == 0/2 and count(stack) == 3",
        "shuffle board into stack; count(stack) == 7 and board is empty",
        "take @b3.tile; south.taken == 0/1 and (0/1).owner == north",
        "remove @b3.tile; 0/1 in box and (0/1).cell == nowhere",
        "take @a1.tile; south.taken is empty",
        "give @b3.tile to south; south.cells == [@b1, @b2, @b3]",
        "put 3/0 on @a1; first(@a1.tile).top == 3",
        "put @d2.tile on @d4; cells(face_down) == @d4",
        "show @d2.tile; hide @b1.tile; cells(face_down) == @b1",
        "scatter stack on ranks(1); ranks(1) & empty is empty",
        "let before = count(stack); remove stack; before == 3",
        "for t in stack: remove stack + t; stack is empty",
        "score 2; score 3 for players; set north.score = 9; south.score == 5 and north.score == 9",
        "play pass, pass; quiet_moves == 2",
        "play pass; take @b1.tile; quiet_moves == 0",
        "play pass; put @b1.tile on @a1; quiet_moves == 1",
    ],
)
def test_statements(steps):
    holds(GRID, steps)


@pytest.mark.parametrize(
    "claim",
    [
        "@a1 in dark and @b1 in light and north.home_ranks(1) == ranks(4)",
        "beside(@b2) == [@b1, @b3] and beside(@a1) == @a2",
        "cells(matches(@b2)) == [@b1, @b3] and run(@b1, south.pieces) == south.pieces",
        "fitting(3/0) == @b4 and fitting(0/3) is empty",
        "@d1 in touching(0/0) and @d1 not in agreeing(3/0)",
        "sight(@a2, right) == @b2 and lines(@a2, right, 2) == [@b2, @c2]",
        "queen(@a1) == [@a2, @a3, @a4] and king(@a1) == @a2",
        "knight(@a1) == @c2 and distance(@a1, @c2) == 2",
        "row(@b1, up, occupied) == [@b1, @b2, @b3] and row(@a1, up, occupied) is empty",
        "exits(up, up, 2) == ranks(3..4) and exits(up, direction(1, 1), 1) == ranks(4) - @d4",
        "(1/2).rotated.top == 2 and (1/2).rotated.rotated.top == 1 and (3/3).rotated.top == 3",
        "cell(5, 1) == nowhere and queen(nowhere) is empty and beside(nowhere) is empty",
    ],
)
def test_dominoes_on_squares(claim):
    holds(GRID, claim)


@pytest.mark.parametrize(
    "claim",
    [
        "beside(@b2) == [@a2, @b1, @b3, @c2]",
        "all(t.rotated.digit(2) == t.top and t.rotated.top == t.digit(4) for t in turned(tiles))",
        "fitting(0/0/0/0) == @b3 and fitting(1/1/1/1) == @c2 and fitting(2/2/2/2) == [@a2, @b1]",
    ],
)
def test_digits_on_the_sides_of_squares(claim):
    holds(SQUARES, claim)


@pytest.mark.parametrize(
    "steps",
    [
        "ends == [@a2, @b3] and @a2.digit == 3 and @b3.digit == 5",
        "@b3.arm == 2 and @b3.depth == 3 and @b3.parent == @b2 and centre.parent == nowhere",
        "fitting(3/5) == @a2 and fitting(5/3) == @b3 and playable([3/5, 6/6]) == 3/5",
        "branch @b1 by 2; ends == [@a2, @b3, @c2, @d2] and @d2.digit == 2",
        "remove board; fitting(6/6) == centre",
    ],
)
def test_a_line_of_play(steps):
    holds(LINE, steps)


@pytest.mark.parametrize(
    "claim",
    [
        "ends == [@-1,0, @0,-1, @2,0, @1,1]",
        "count(centre.corners & @1,0.corners) == 2 and sum(c.filled for c in centre.corners) == 5",
        "fitting(2/1/1) == @0,-1 + @2,0 and cells(matches(centre)) == @1,0",
        "@9,9 == nowhere",
    ],
)
def test_a_table_of_triangles(claim):
    holds(TRIANGLES, claim)


@pytest.mark.parametrize("own", ["var taken: number per player", "let taken(p) = p.score"])
def test_take_is_not_misled_by_an_authors_own_taken(own):
    variant = variant_from(f"""
        extends tic-tac-toe
        {own}
        rule grab after mark when me.taken == 0: take cell.tile
    """)
    assert len(variant.start().play("a1").view(0).zones["x.taken"]) == 1
