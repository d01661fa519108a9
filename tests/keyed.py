"""Games small enough to search whole, in which many move orders meet."""

MARKS = """
    players x, o
    board 3 x 2 squares
    tiles 3 pieces per player
    move mark:
        pick cell in empty
        put me.spare on cell
    end full when count(occupied) == 4: tie
"""
LINE = """
    players 1
    board line
    tiles 2 sets of dominoes 0..1
    zone hand open
    setup deal: put tiles into hand
    move lay:
        pick tile in turned(hand)
        pick cell in fitting(tile)
        put tile on cell
    end done when stuck or count(board) == 4: tie
"""
TRIANGLES = LINE.replace("board line", "board triangles").replace(
    "2 sets of dominoes 0..1", "4 sets of triangles 0..0"
)
PASSING = MARKS + "    move pass\n    end idle when passes == 2: tie\n"
# One piece from the box is as good as another, whoever it began with.
CHANGING_SIDES = MARKS + "    rule turn after mark: give tiles(beside(cell)) to me\n"
EXACT = {
    "pieces": MARKS,
    "a counter that a rule reads": PASSING.replace("occupied) == 4", "occupied) == 3"),
    "pieces that change sides": CHANGING_SIDES.replace("me.spare", "first(me.tiles & box)"),
    "equal dominoes in a line": LINE,
    "cells numbered as they are uncovered": TRIANGLES,
}
# At the last move, each can tell which of two equal tiles was laid first, or which cell is older.
LAST = "    rule last after turn when count(board) == 4:\n        "
ORDER_MATTERS = {
    "first tile": MARKS + LAST + "score file(first(board))",
    "loop": MARKS + LAST + "for t in x.pieces: set me.score = file(t)",
    "pile": MARKS + LAST + "give @a1.tile to o\n        put board under box\n        tie",
    "first cell": LINE + LAST + "score arm(first((occupied + ends) where it.depth == 2))",
}
