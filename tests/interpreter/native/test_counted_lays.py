"""Random play counts plain lays without listing them, and still plays the interpreter's games."""

import pytest
from tilewright.interpreter import simulate
from tilewright.interpreter.native import compiler

from generated.sanitizers import run_program
from support import variant_from

# The scores tell which tile went where, and which way round. The other moves leave gaps, tiles that
# refuse everything and empty tables, and come both before and after the lays.
RULES = """
players 2
board {board}
tiles {tiles}
{match}
zone stack hidden
zone hand per player open
var noted: tiles

setup deal:
    shuffle tiles into stack
    for p in players: deal {hand} from stack to p.hand

move early when moves % 7 == 6

move anywhere when board is empty or moves % 12 == 11:
    pick tile in turned(me.opponent.hand)
    pick cell in agreeing(tile)
    put tile on cell
    score tile.digit(1) + {place}

move lay:
    pick tile in turned(me.hand)
    pick cell in fitting(tile)
    put tile on cell
    score (tile.digit(1) * 7 + tile.pips) * ({place}) + moves
    set noted = top(stack) + ([tile] if moves % 5 == 0 else [])

move skip when playable(noted) is empty
move tally when moves % 4 == 3:
    score pips(playable(me.hand))
    set noted = me.opponent.hand
    set noted = playable(noted)
    score pips(noted)

move lift when moves % 6 == 4:
    pick tile in board
    put tile into me.hand

rule clear after turn when moves == 24: put board into stack
move stuck otherwise
{more}
end done when moves == 36: win leaders
"""
TURNING = """
move cover when moves % 8 == 2:
    pick tile in board
    if tile in face_down: show tile
    else: hide tile
"""
SLIDING = """
move shift when moves % 8 == 2:
    pick tile in board
    pick cell in step(tile, [up, down]) & empty
    put tile on cell
"""
BRANCHING = "rule fork after lay when tile.double: branch cell by 2"
ON_A_GRID, ON_A_LINE = "cell.file * 3 + cell.rank", "cell.arm * 3 + cell.depth"
ON_TRIANGLES = "sum(c.filled for c in cell.corners) + count(beside(cell) & ends)"
SUMS = "match new, old: (new + old) % 3 == 0"
HOLED = "squares:\n" + "\n".join(f"    {n} | x {'.x'[n != 4]} x" for n in range(7, 0, -1))
TWO_SETS = "2 sets of dominoes 0..3 both ways"
# The way of counting, then the board, tiles, match, size of a hand, a cell's number and more rules.
TABLES = {
    "grid": ("end", "2 x 8 squares", TWO_SETS, "", 9, ON_A_GRID, SLIDING),
    "wide grid": (
        "end",
        "17 x 2 squares per player",
        "dominoes 0..6",
        SUMS,
        14,
        ON_A_GRID,
        TURNING,
    ),
    "holes": ("end", HOLED, TWO_SETS, "", 12, ON_A_GRID, TURNING),
    "all round": ("end", "2 x 3 squares touching all round", TWO_SETS, SUMS, 9, ON_A_GRID, ""),
    "line": ("end", "line", "dominoes 0..6", SUMS, 14, ON_A_LINE, BRANCHING + TURNING),
    "long line": ("tile", "line", "dominoes 0..9", "", 12, ON_A_LINE, BRANCHING),
    "triangles": ("tile", "triangles", "2 sets of triangles 0..3", "", 22, ON_TRIANGLES, ""),
    "unequal triangles": ("tile", "triangles", "triangles 0..3", SUMS, 9, ON_TRIANGLES, TURNING),
    "open squares": ("tile", "squares", "2 sets of squares 0..2", "", 20, ON_A_GRID, ""),
}


def table(name):
    _, *parts = TABLES[name]
    words = ("board", "tiles", "match", "hand", "place", "more")
    return variant_from(RULES.format(**dict(zip(words, parts, strict=True))))


@pytest.fixture
def sources(monkeypatch, unoptimised_c):
    compiled, library = [], compiler.library
    monkeypatch.setattr(
        compiler, "library", lambda source, *how: compiled.append(source) or library(source, *how)
    )
    return compiled


def tallies(variant, games=12):
    runs = (simulate(variant, games, jobs=1, engine=each) for each in ("native", "interpreter"))
    return [run._sheet.tally for run in runs]


@pytest.mark.parametrize("name", TABLES)
def test_both_engines_play_the_same_games(name, sources):
    native, interpreted = tallies(table(name))
    assert f"if (!lays_by_{TABLES[name][0]}(" in sources[0]
    assert ("if (fit_by_end(" in sources[0]) == (TABLES[name][0] == "end")
    assert (" = p_tiles_of(s, " in sources[0].split("int effects(")[-1]) == (
        TABLES[name][0] == "end"
    )
    assert native == interpreted


@pytest.mark.parametrize("name", ["grid", "line"])
def test_so_does_the_portable_code(name, sources, monkeypatch):
    monkeypatch.setenv("TILEWRIGHT_PORTABLE", "1")
    native, interpreted = tallies(table(name))
    assert native == interpreted


BATCH = """
int printf(const char *, ...);
static Workspace space;
static int64_t rows[GROUPS * COLUMNS];

int main(void) {
    tw_prepare();
    if (tw_batch(&space, &(Batch){0, 0, 2000, 100}, rows, &(Extras){0}, &(int){0})) return 1;
    printf("%d", (int)rows[AT_MOVES]);
}
"""


@pytest.mark.parametrize("name", ["holes", "triangles"])
def test_counting_stays_within_its_memory(name, sources):
    simulate(table(name), 1, jobs=1, engine="native")
    assert run_program(sources[0] + BATCH, 0, 0) > 0
