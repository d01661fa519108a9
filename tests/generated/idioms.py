"""Random variants made of the turns of phrase that the optimiser and the C have short cuts for.

Chance alone would seldom write them. Each is a probe, as in variants.py, on a half-full board.
"""

from .expressions import spreads
from .variants import Author

_OF_CELLS = [
    "{cells} where any(step(it, {directions}) & {cells})",
    "cells where not any(step(it, {direction}) - {cells})",
    "cells where any((step(it, up) + it + step(it, {direction})) & {cells})",
    "cells where any((step(it, left) if {truth} else along(it, {direction}, {cells})) & {cells})",
    "cells where any(along(it, {direction}, {cells}))",
    "cells where beyond(it, {direction}, {cells}) in {cells}",
    "cells where any(union(step(c, {direction}) for c in along(it, up, {cells})) & {cells})",
    "cells where any(union(along(it, w, {cells}) for w in {directions}) & {cells})",
    "cells where any(w.dx > 0 and beyond(it, w, occupied) in {cells} for w in {directions})",
    "cells where any(traps(it, {cells}, {cells}))",
    "{cells} where ({truth} or count(row(it, {direction}, occupied + it)) > 1)",
    "{cells} where (count(along(it, {direction}, {cells})) == 1 if {truth} else yes)",
    "row({cell}, {direction}, {cells})",
    "row(some_cell, {direction}, {cells} + some_cell)",
    "row(some_cell, some_direction, occupied + some_cell) & lines(some_cell, some_direction, 40)",
    "row(some_cell, up, {cells} + some_cell) & lines(some_cell, up, 2)",
    "cells where it.label == {number}",
    "{cells} where it.label == some_cell.label",
    "around({cells})",
    "around(cells(tiles where it.order % 3 == luck % 3))",
    "ends - around(cells(tiles where it.order % 4 == luck % 4))",
    "ends & around(cells({tiles}))",
    "reach(some_cell, {directions}, 20) - reach(some_cell, sides, 3)",
    "cells(tiles where it.order == some_number * 2 or it.order < luck - moves)",
    "cells(board where me.score + luck * 9 < it.order * 2 - 7)",
    "cells(tiles where it.order - 3 in {numbers} + luck)",
    "cells where it.rank == some_number or it.file in luck..12",
    "union(sight(t.cell, {directions}) for t in board where it.order % 3 == 0)",
    "cells where my_cells & row(it, {direction}, occupied + it) == my_cells",
    "cells where all(c in row(it, {direction}, {cells}) for c in my_cells)",
]
_OF_NUMBERS = [
    "sum(count(tiles(row(some_cell, w, occupied + some_cell)) with highest it.order) * (w.dy + 2)"
    " for w in [up, down, direction(1, 1)])",
    "sum(n * n for n in union([t.order % 7, t.order % 3 + 5] for t in board + me.hand))",
    "sum(n * n for n in union([t.order % 8 + 56] for t in stack where it.order % 9 == luck))",
    "sum(n if varied(board + me.hand where it.order % 9 == n) else 0 for n in 1..8)",
    "1 if crowded(luck) or moves % 2 == 0 else 0",
    "1 if (moves % 2 == 0 and crowded(12 // (luck % 3))) or luck > 1 else 0",
    "count(row({cell}, {direction}, {cells}))",
    "count(along({cell}, {direction}, {cells}) - {cells})",
    "sum(t.order for t in tiles(row(some_cell, {direction}, occupied + some_cell)))",
    "sum(t.order for c in cells for_each w in [up, left]"
    " for_each t in tiles(row(c, w, occupied + c)))",
    "sum(n * count(beside(c) & occupied) for n in 1..2 for_each c in ends)",
    "sum(t.order for c in ends for_each t in tiles(step(c, sides)))",
    "sum(count(tiles(step(c, up)) with highest it.order) for c in {cells})",
    "sum(t.order * count(tiles(along(c, w, occupied))) for t in me.hand for_each c in ends"
    " for_each w in [up, right])",
    "sum(n * count(region(c, occupied)) for n in 1..3 for_each c in {cells})",
    "sum(n * (12 // count(tiles(beside(c)))) for n in 1..2 for_each c in occupied)",
    "sum(count(tiles(beside(c))) if c in {cells} else n for n in 1..2 for_each c in cells)",
    "sum(t.digit_sum * count(around(occupied - c)) for c in ends for_each t in turned(me.hand))",
]
# A call is made once for all its uses, but again whenever the state may have changed.
_SAME_CALLS = """\
let before = count(around(occupied))
if count(around(occupied)) > 2:
    for t in board where it.order % 2 == luck % 2:
        set my_number = my_number + count(around(occupied))
        remove t
    set my_number = my_number + count(around(occupied))
set mode = before - count(around(occupied)) + 100"""
# What a board keeps of each tile's surroundings must follow the tiles that leave.
_AFTER_A_REMOVAL = """\
remove board where it.order % 3 == luck % 3
set my_cells = ends & around(cells(board where it.order % 2 == 0))
set my_number = sum(sum(t.order for t in tiles(row(c, up, occupied + c))) for c in cells)"""
_DEFINITIONS = """
zone rack per player private
var label: number per cell
let traps(c: cell, among: cells, closing: cells) = union(along(c, way, among)
    for way in sides + direction(1, -1) where beyond(c, it, among) in closing)
let crowded(n: number) = any(count(region(c, occupied)) > n + 2 for c in occupied)
let fifths(set: tiles) = count(union([t.order % 5] for t in set))
let varied(set: tiles) = fifths(set) == 1 and any(set)
    or count(set) > 1 and fifths(set) == count(set)
setup fill:
    deal 3 from stack to p1.hand
    put p1.tiles & stack where it.order == 1 and count(it.digits) > 0 into p1.rack
    deal 2 from stack to p1.rack
    for n in 1..{tiles}:
        let free = {free}
        if any(free) and count(stack) > 4:
            roll spot in free
            roll mark in 0..2
            put top(stack) on spot
            set spot.label = mark
            if n < 3: set my_cells = my_cells + spot
move pair:
    pick tile in turned(me.hand)
    pick spot in ends & around(my_cells)
    require (count(tiles(row(spot, up, occupied + spot))) + tile.order) % 3 > 0
move some: pick few as 1..3 of me.rack
move others:
    pick few as 2..5 of me.rack + me.hand
    require count(few) != 3 or moves % 2 == 1
move spots: pick few as 1..4 of my_cells & occupied where it.label > 0
"""


def variant(plan, tiles=16):
    author = Author(plan)
    author.writer.leaves["cells"] += ["me.cells", "(occupied - me.cells)", "occupied"] * 2
    author.writer.leaves["direction"] += ["direction(0, 0)", "right", "down"]
    probes = [
        [f"set my_{kind} = {_nested(author.writer.filled(text, None, author.scope, 0))}"]
        for kind, texts in (("cells", _OF_CELLS), ("number", _OF_NUMBERS))
        for text in texts
    ]
    probes += [_SAME_CALLS.splitlines(), _AFTER_A_REMOVAL.splitlines()]
    if "pieces of colour" in plan.tiles:
        probes += [["set my_tiles = tiles where it.colour == some_number.colour"]]
        probes += [["set my_tiles = tiles where it.colour in top(stack).colour"]]
    if plan.board == "squares":
        probes += [["set my_cells = exits(some_player.forward, all_round - some_direction, 20)"]]
    free = "touching(first(stack))" if plan.board.startswith("open") else "empty"
    if spreads(plan.board):
        free = "room(first(top(stack))) if any(stack) else []"
        probes += [["set my_cells = cells where any(covered(some_pose, it) & (ends + some_cell))"]]
    return "\n".join([*author.with_probes(probes), _DEFINITIONS.format(tiles=tiles, free=free)])


def _nested(text):
    """The language has one loop to a sum, so each `for_each` starts another round it."""
    if " for_each " not in text:
        return text
    body, loops = text.removeprefix("sum(").removesuffix(")").split(" for ", 1)
    for loop in reversed(loops.split(" for_each ")):
        body = f"sum({body} for {loop})"
    return body
