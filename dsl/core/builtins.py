"""The one table of built-ins. What the language can define for itself is in the prelude.

All that the checker, the lints and the optimiser know of an operator or a primitive is in its row.
A primitive with no `fixed` function is one function in interpreter/reference/primitives.py. One
that reads the state, or takes a number or a collection, is also a function of the C runtime; the
others reach C as tables. A phrase says the value in English, with `{0}` for the first argument.
"""

from __future__ import annotations

import operator
from collections.abc import Callable
from enum import Flag, auto
from typing import Literal

from attrs import field, frozen

from .. import limits
from ..bitsets import NONE, collect, single
from ..equipment import directions
from ..equipment.boards import Feature
from ..equipment.boards.triangles import CELLS_ROUND_A_CORNER
from . import bounds, operators
from .bounds import at_most, varying_up_to
from .operators import checked, divisor
from .types import Type as T


class Reads(Flag):
    """What a result depends on, beyond the arguments and the equipment."""

    NOTHING = 0
    # Which cells there are, which changes only on a board with no edge.
    CELLS = auto()
    OWNERS = auto()
    SCORES = auto()
    # Anything else in the position.
    PLAY = auto()


@frozen
class Operation:
    op: str
    reads: Reads = field(default=Reads.PLAY, kw_only=True)
    faults: bool = field(default=False, kw_only=True)
    # The bounds of the result. With no rule, they are those of its type.
    size: bounds.Rule | None = field(default=None, kw_only=True)
    # Roughly, in steps of the native engine.
    cost: int = field(default=1, kw_only=True)
    # Where the tiles of the result lie. With "given", they are among those of the first argument.
    lie: Literal["board", "zone", "given"] | None = field(default=None, kw_only=True)

    @property
    def static(self) -> bool:
        return self.reads is Reads.NOTHING


@frozen
class Operator(Operation):
    """A function of its arguments alone, which may be of several types."""

    function: Callable[..., int]
    reads: Reads = field(default=Reads.NOTHING, kw_only=True)


@frozen
class Primitive(Operation):
    """One with no `name` is put in by the checker or the optimiser, never by an author."""

    name: str
    parameters: tuple[T, ...]
    result: T
    phrase: str = ""
    doc: str = ""
    needs: Feature | None = None
    # Works it out from the game's `Equipment` and the arguments. Only such a primitive may be used
    # where a value must be known before play.
    fixed: Callable[..., int] | None = None


@frozen
class Form:
    """A built-in that works on several types, so the checker knows it by name."""

    name: str
    usage: str
    phrase: str
    doc: str


@frozen
class Action:
    """A statement. Each is one function in interpreter/reference/actions.py and one in C."""

    verb: str
    parameters: tuple[T, ...]
    usage: str
    phrase: str
    doc: str
    needs: Feature | None = None


Op, P = Operator, Primitive
NOTHING, OWNERS, PLAY = Reads.NOTHING, Reads.OWNERS, Reads.PLAY
# The costs of looking round a cell, and of a loop over a collection.
LOOK, LOOP = 8, 30
BOARD, GRID = Feature.CELLS, Feature.FILES_AND_RANKS
TRIANGLES, LINE, SPREAD = Feature.CORNERS, Feature.ARMS, Feature.SPREAD

# fmt: off
OPERATORS = {each.op: each for each in (
    Op("add", lambda a, b: checked(a + b), faults=True, size=bounds.added),
    Op("subtract", lambda a, b: checked(a - b), faults=True, size=bounds.subtracted),
    Op("multiply", lambda a, b: checked(a * b), faults=True, size=bounds.multiplied),
    Op("divide", lambda a, b: a // divisor(b), faults=True, size=bounds.quotient),
    Op("remainder", lambda a, b: a % divisor(b), faults=True, size=bounds.remainder),
    Op("negative", operator.neg, size=bounds.negated),
    Op("larger", max, size=bounds.larger),
    Op("smaller", min, size=bounds.smaller),
    Op("less", operator.lt),
    Op("equal", operator.eq),
    Op("not", operator.not_),
    Op("union", operator.or_, size=bounds.added),
    Op("intersection", operator.and_, size=bounds.smaller),
    Op("difference", lambda a, b: a & ~b, size=bounds.same, lie="given"),
    Op("above", operators.above, size=bounds.same, lie="given"),
    Op("few_enough", operators.few_enough, faults=True, size=bounds.capped, lie="given"),
    Op("contains", lambda collection, member: member >= 0 and collection >> member & 1),
    Op("count", int.bit_count, size=bounds.same),
    Op("any", bool),
    Op("single", single, size=bounds.one_each, lie="given"),
    Op("numbers", lambda *items: collect(map(operators.as_member, items)), faults=True,
       size=bounds.one_each),
    Op("list", lambda *items: collect(items), size=bounds.one_each),
    Op("range", operators.number_range, faults=True, size=bounds.spanned),
    Op("entry", operators.entry, faults=True, size=bounds.any_entry),
    Op("first", operators.first, faults=True),
    Op("first_or_none", operators.first_or_none),
    Op("own_zone", lambda first, player: NONE if player == NONE else first + player),
)}

PRIMITIVES = (
    # The game
    P("me", "me", (), T.PLAYER, "you", "The player whose turn it is, or who has just moved."),
    P("moves", "moves", (), T.NUMBER, "the number of moves made",
      "Moves made in this round, counting the one being played."),
    P("round", "round", (), T.NUMBER, "the round number", "The round, from 1."),
    P("passes", "passes", (), T.NUMBER, "the number of passes in a row",
      "Passes in a row. A pass is a move with no picks and no effects of its own."),
    P("quiet_moves", "quiet_moves", (), T.NUMBER, "the number of moves since a tile left the board",
      "Moves in a row in which no tile left the board. A rule may `set` it."),
    P("winners", "winners", (), T.PLAYERS, "the winner",
      "The player or team that won the last round to end; empty after a draw."),
    P("over", "over", (), T.TRUTH, "the game is over", "Whether the game has ended, for examples."),

    # Players
    P("seat", "seat", (T.PLAYER,), T.NUMBER, "the seat number of {0}",
      "The player's seat, from 1; 0 for nobody.", reads=NOTHING,
      size=varying_up_to(lambda game: len(game.seats)), fixed=lambda game, player: player + 1),
    P("player", "player", (T.NUMBER,), T.PLAYER, "the player whose seat number is {0}",
      "The player in this seat, or nobody.", reads=NOTHING,
      fixed=lambda game, seat: seat - 1 if 1 <= seat <= len(game.seats) else NONE),
    P("team", "team", (T.PLAYER,), T.PLAYERS, "the team of {0}",
      "The player and any partners.", reads=NOTHING,
      fixed=lambda game, player: game.seats.team(player)),
    P("score", "score", (T.PLAYER,), T.NUMBER, "the score of {0}",
      "The player's score, kept from round to round. A rule may `set` it.", reads=Reads.SCORES),
    P("owned", "tiles", (T.PLAYER,), T.TILES, "the tiles of {0}",
      "The tiles that the player owns, wherever they are.", reads=OWNERS),
    P("pieces", "pieces", (T.PLAYER,), T.TILES, "the tiles of {0} on the board",
      "The tiles on the board that the player owns.", needs=BOARD, reads=OWNERS | PLAY,
      lie="board"),
    P("held", "cells", (T.PLAYER,), T.CELLS, "the cells that hold the tiles of {0}",
      "The cells that hold the player's tiles.", needs=BOARD, reads=OWNERS | PLAY),

    # Tiles
    P("all_tiles", "tiles", (), T.TILES, "all the tiles", "Every tile of the game.", reads=NOTHING,
      size=at_most(lambda game: len(game.tiles)), fixed=lambda game: (1 << len(game.tiles)) - 1),
    P("on_board", "board", (), T.TILES, "the tiles on the board",
      "The tiles on the board, in the order of their digits, wherever they lie.", needs=BOARD,
      lie="board"),
    P("face_down", "face_down", (), T.TILES, "the face-down tiles",
      "The tiles that lie face down on the board.", needs=BOARD, lie="board"),
    P("owner", "owner", (T.TILE,), T.PLAYER, "the owner of {0}", "The tile's owner, or nobody.",
      reads=OWNERS),
    P("cell_of", "cell", (T.TILE,), T.CELL, "the cell of {0}",
      "Where the tile lies, or nowhere. A tile can stand for its cell.", needs=BOARD),
    P("digit", "digit", (T.POSE, T.NUMBER), T.NUMBER, "digit {1} of {0}",
      "The tile's nth digit, from 1, in the order in which it is written.",
      reads=NOTHING, faults=True, size=at_most(lambda game: game.tiles.digits - 1)),
    P("digits", "digits", (T.TILE,), T.NUMBERS, "the different digits on {0}",
      "The different digits on the tile: one for a double.", reads=NOTHING,
      size=at_most(lambda game: game.tiles.shown),
      fixed=lambda game, tile: collect(game.tiles.faces[tile])),
    P("digit_sum", "digit_sum", (T.TILE,), T.NUMBER, "the digit total of {0}",
      "The sum of the tile's digits, whatever `pips` is changed to.", reads=NOTHING,
      size=varying_up_to(lambda game: max(game.tiles.pips, default=0)),
      fixed=lambda game, tile: game.tiles.pips[tile]),
    P("order", "order", (T.TILE,), T.NUMBER, "the place of {0} in the list of tiles",
      "Where the tile comes in the set, as it is listed, from 1. Equal tiles share a place.",
      reads=NOTHING, size=varying_up_to(lambda game: len(game.tiles)),
      fixed=lambda game, tile: game.tiles.order[tile]),
    P("highest_digit", "highest_digit", (), T.NUMBER, "the highest digit of the set",
      "6 in the double-six set, whatever jokers it has. Options and `match` can use it.",
      reads=NOTHING, fixed=lambda game: game.tiles.highest_digit),
    P("wild", "wild", (), T.NUMBER, "a *",
      "The digit that `*` stands for: one above the highest, or -1 in a set with none.",
      reads=NOTHING, fixed=lambda game: game.tiles.symbols.wild),
    P("turned", "turned", (T.TILES,), T.POSES, "{0}, turned any way round",
      "Each of the tiles in every way round that looks different.", size=bounds.every_way_round,
      cost=LOOP, lie="given"),
    P("rotated", "rotated", (T.POSE,), T.POSE, "{0} turned round",
      "The tile turned one step clockwise, which puts a domino upside down.", reads=NOTHING),
    P("top", "top", (T.ZONE,), T.TILES, "the top tile of {0}",
      "The tile on top of the zone, which `deal` would move first; or none.", size=bounds.one_each,
      lie="zone"),

    # Cells
    P("all_cells", "cells", (), T.CELLS, "the cells",
      "Every cell; on a board with no edge, those that play has reached.", needs=BOARD,
      reads=Reads.CELLS, size=at_most(lambda game: game.board.capacity),
      fixed=lambda game: game.board.cells),
    P("occupied", "occupied", (), T.CELLS, "the occupied cells",
      "The cells that hold a tile, in the order of the cells: on squares a1, b1 and so on.",
      needs=BOARD),
    P("ends", "ends", (), T.CELLS, "the open ends", "The empty cells beside a tile.",
      needs=BOARD, size=varying_up_to(lambda game: game.most_ends), cost=LOOK),
    P("cell_at", "cell", (T.NUMBER, T.NUMBER), T.CELL, "the cell at {0}, {1}",
      "The cell at a file and rank, an arm and depth, or x and y; or nowhere.", needs=BOARD,
      reads=Reads.CELLS, fixed=lambda game, x, y: game.board.cell_at(x, y)),
    P("tiles_on", "tiles", (T.CELLS,), T.TILES, "the tiles on {0}", "The tiles on these cells.",
      needs=BOARD, size=bounds.same, cost=LOOP, lie="board"),
    P("cells_of", "cells", (T.TILES,), T.CELLS, "the cells of {0}",
      "The cells that these tiles lie on.", needs=BOARD, size=bounds.under_tiles, cost=LOOP),
    P("holder", "owner", (T.CELL,), T.PLAYER, "the owner of the tile on {0}",
      "The owner of the tile on the cell, or nobody.", needs=BOARD, reads=OWNERS | PLAY),
    P("beside", "beside", (T.CELL,), T.CELLS, "the cells beside {0}",
      "The cells that a tile here would touch along a side.", needs=BOARD, reads=Reads.CELLS,
      size=bounds.neighbours),
    P("touching", "touching", (T.POSE,), T.CELLS, "the empty cells where {0} would touch a tile",
      "The empty cells beside a tile other than this one; `centre` on an empty table.",
      needs=BOARD, size=varying_up_to(lambda game: game.most_ends)),
    P("agreeing", "agreeing", (T.POSE,), T.CELLS,
      "the empty cells where {0} matches all that it touches",
      "The empty cells where the tile would match every other tile that it meets.", needs=BOARD),
    P("matching", "matching", (T.CELL,), T.CELLS, "the cells whose tiles match {0}",
      "The cells beside this one whose tiles its tile matches.", needs=BOARD,
      size=bounds.neighbours, cost=LOOK),
    P("chain", "chain", (T.CELL, T.CELLS), T.CELLS, "the chain of matches through {0} within {1}",
      "The cells reached from this one by matches, keeping to the given cells.", needs=BOARD,
      cost=LOOP),
    P("around", "around", (T.CELLS,), T.CELLS, "the cells around {0}",
      "The cells beside any of these, but not these themselves.", needs=BOARD, reads=Reads.CELLS,
      cost=LOOP),
    P("region", "region", (T.CELL, T.CELLS), T.CELLS, "the region of {1} that is joined to {0}",
      "Those of the given cells that are joined to this one, side to side; none if it is not one"
      " of them.", needs=BOARD, reads=Reads.CELLS, cost=LOOP),

    # Boards of squares or hexagons
    P("file", "file", (T.CELL,), T.NUMBER, "the file of {0}",
      "1 for file a, and 27 for aa, which follows z; 0 for nowhere. With no edge, it is x.",
      reads=NOTHING, needs=GRID,
      size=varying_up_to(lambda game: max(x for x, _ in game.board.places)),
      fixed=lambda game, cell: game.board.file(cell)),
    P("rank", "rank", (T.CELL,), T.NUMBER, "the rank of {0}",
      "The rank, from 1; 0 for nowhere. With no edge, it is y.", reads=NOTHING, needs=GRID,
      size=varying_up_to(lambda game: game.board.places[-1][1]),
      fixed=lambda game, cell: game.board.place(cell)[1]),
    P("compass", "compass", (), T.DIRECTIONS, "any direction",
      "Every direction that goes somewhere.", reads=NOTHING,
      size=at_most(lambda game: directions.DIRECTIONS), fixed=lambda game: directions.COMPASS),
    P("sides", "sides", (), T.DIRECTIONS, "across any side",
      "The directions to the cells `beside` one: four on squares, six on hexagons, and two where"
      " dominoes touch only above and below.", reads=NOTHING, needs=GRID,
      size=at_most(lambda game: game.board.sides.bit_count()), fixed=lambda game: game.board.sides),
    P("direction", "direction", (T.NUMBER, T.NUMBER), T.DIRECTION, "{0} across and {1} up",
      "A step of so many files to the right and ranks up.", reads=NOTHING, faults=True,
      fixed=lambda game, dx, dy: directions.direction(dx, dy)),
    P("dx", "dx", (T.DIRECTION,), T.NUMBER, "the files crossed by {0}",
      "Files to the right in one step.", reads=NOTHING,
      fixed=lambda game, way: directions.offset(way)[0]),
    P("dy", "dy", (T.DIRECTION,), T.NUMBER, "the ranks crossed by {0}", "Ranks up in one step.",
      reads=NOTHING, fixed=lambda game, way: directions.offset(way)[1]),
    P("lines", "lines", (T.CELL, T.DIRECTIONS, T.NUMBER), T.CELLS,
      "the cells up to {2} steps {1} from {0}",
      "The cells up to so many steps away in these directions, whatever stands between.",
      reads=NOTHING, needs=GRID, size=bounds.along_lines, cost=LOOP),
    P("sight", "sight", (T.CELL, T.DIRECTIONS), T.CELLS,
      "the cells {1} from {0}, with no tile between",
      "The cells along these directions, up to and including the first tile on each.",
      needs=GRID, cost=LOOK),
    P("exits", "exits", (T.DIRECTION, T.DIRECTIONS, T.NUMBER), T.CELLS,
      "the cells from which a slide of up to {2} steps {1} runs off the edge that lies {0}"
      " (but not through a corner)",
      "The cells from which a slide of so many steps runs off that edge, but not by a corner.",
      needs=Feature.STRAIGHT_EDGES, cost=LOOP),
    P("row", "row", (T.CELL, T.DIRECTION, T.CELLS), T.CELLS,
      "the unbroken row through {0}, in {1}, of {2}",
      "The unbroken row of the given cells through this one, both ways along a direction.",
      needs=GRID, cost=LOOK),
    P("along", "along", (T.CELL, T.DIRECTION, T.CELLS), T.CELLS,
      "the unbroken run of {2} that leads on from {0} in {1}",
      "The unbroken run of the given cells that starts one step from this one, in a direction.",
      needs=GRID, cost=LOOK),
    P("beyond", "beyond", (T.CELL, T.DIRECTION, T.CELLS), T.CELL,
      "the next cell from {0}, in {1}, past any of {2}",
      "The cell just past that run, or nowhere if the run reaches the edge.", needs=GRID,
      cost=LOOK),
    P("region_by", "region", (T.CELL, T.CELLS, T.DIRECTIONS), T.CELLS,
      "the region of {1} that is joined to {0} by steps {2}",
      "Those of the given cells that steps in these directions reach from this one.", needs=GRID,
      cost=LOOP),

    # A board for each player
    P("area", "area", (T.PLAYER,), T.CELLS, "the cells of the board of {0}",
      "The cells of the player's own board.", reads=NOTHING, needs=Feature.AREAS,
      size=at_most(lambda game: game.board.capacity // len(game.seats)),
      fixed=lambda game, player: game.board.area(player)),
    P("cell_in", "cell", (T.PLAYER, T.NUMBER, T.NUMBER), T.CELL,
      "the cell at {1}, {2} on the board of {0}",
      "The cell at a file and rank of the player's board, or nowhere. With no player, it is the"
      " mover's.", reads=NOTHING, needs=Feature.AREAS,
      fixed=lambda game, player, file, rank: game.board.cell_in(player, file, rank)),

    # Tiles over several cells
    P("size", "size", (T.TILE,), T.NUMBER, "the number of cells that {0} covers",
      "How many cells the tile covers when it is laid.", reads=NOTHING, needs=SPREAD,
      size=at_most(lambda game: game.tiles.largest),
      fixed=lambda game, tile: game.tiles.sizes[tile]),
    P("room", "room", (T.POSE,), T.CELLS, "the places where {0} would lie wholly on empty cells",
      "Where the tile's first cell can go, for all of it to lie on empty cells.", needs=SPREAD,
      cost=LOOP),
    P("joining", "joining", (T.POSE,), T.CELLS,
      "the places where {0} has room and matches something that it touches",
      "Those of `room` where at least one half would match what it touches.", needs=SPREAD,
      cost=LOOP),
    P("covered", "covered", (T.POSE, T.CELL), T.CELLS, "the cells that {0} covers when laid on {1}",
      "The cells that the tile would cover, were it put there; none if it would leave the board.",
      reads=Reads.CELLS, needs=SPREAD, size=at_most(lambda game: game.tiles.largest), cost=LOOK),

    # Triangles
    P("corners", "corners", (T.CELL,), T.CORNERS, "the corners of {0}",
      "The cell's three corners, each shared with five other cells.", needs=TRIANGLES,
      size=at_most(lambda game: game.tiles.ports)),
    P("filled", "filled", (T.CORNER,), T.NUMBER, "the number of tiles round {0}",
      "How many tiles stand round the corner.", needs=TRIANGLES,
      size=varying_up_to(lambda game: CELLS_ROUND_A_CORNER)),

    # Lines of play
    P("end_digit", "digit", (T.CELL,), T.NUMBER, "the digit at {0}",
      "The digit that a tile here is laid against; 0 if there is none.", needs=LINE,
      size=varying_up_to(lambda game: game.tiles.digits - 1)),
    P("digit_on", "digit", (T.CELL,), T.NUMBER, "the digit on {0}",
      "The digit of the half that lies on the cell; -1 if it is empty.", needs=SPREAD,
      size=lambda game, _: game.varying(bounds.Bounds(NONE, game.tiles.digits - 1))),
    P("parent", "parent", (T.CELL,), T.CELL, "the cell before {0}",
      "The next cell towards the centre, or nowhere.", needs=LINE),
    P("arm", "arm", (T.CELL,), T.NUMBER, "the arm number of {0}",
      "1 for arm a, and so on in the order they opened; 0 for the centre.", needs=LINE,
      size=varying_up_to(lambda game: game.board.capacity)),
    P("depth", "depth", (T.CELL,), T.NUMBER, "the number of steps from the centre to {0}",
      "Steps from the centre.", needs=LINE, size=varying_up_to(lambda game: game.board.capacity)),

    # Conversions, and the merging of equal picks
    P("tile_of", "", (T.POSE,), T.TILE, reads=NOTHING, lie="given",
      fixed=lambda game, pose: pose // game.tiles.ways),
    P("pose_of", "", (T.TILE,), T.POSE, lie="given"),
    P("tiles_of", "", (T.POSES,), T.TILES, size=bounds.same, cost=LOOP, lie="given"),
    P("poses_of", "", (T.TILES,), T.POSES, size=bounds.same, cost=LOOP, lie="given"),
    P("contents", "", (T.ZONE,), T.TILES, lie="zone"),
    P("unlike_tiles", "", (T.TILES,), T.TILES, size=bounds.same, lie="given"),
    P("unlike_poses", "", (T.POSES,), T.POSES, size=bounds.same, lie="given"),

    # `file`, `rank` and `lines` on a table with no edge, where play decides which cell is which
    P("open_file", "", (T.CELL,), T.NUMBER, reads=Reads.CELLS, size=bounds.from_the_centre),
    P("open_rank", "", (T.CELL,), T.NUMBER, reads=Reads.CELLS, size=bounds.from_the_centre),
    P("open_lines", "", (T.CELL, T.DIRECTIONS, T.NUMBER), T.CELLS, reads=Reads.CELLS,
      size=bounds.along_lines, cost=LOOP),

    # `touching` and `agreeing` for a tile lifted from a given cell, which is often known
    P("touching_but", "", (T.CELL,), T.CELLS, cost=LOOK),
    P("agreeing_but", "", (T.POSE, T.CELL), T.CELLS, cost=LOOK),
    # Every pose of a domino off the board that fits somewhere, and perhaps some that do not
    P("may_fit", "", (), T.POSES),

    # `row`, as if the cell were one of the given ones
    P("row_with", "", (T.CELL, T.DIRECTION, T.CELLS), T.CELLS, cost=LOOK),
    # On a grid with no edge: the tiles in the row that a cell has or would join; and the cells
    # beside any of these tiles, filled or not
    P("tiles_in_row", "", (T.CELL, T.DIRECTION), T.TILES, cost=LOOK, lie="board"),
    P("beside_tiles", "", (T.TILES,), T.CELLS, cost=LOOP),
    # On a grid: the cells from which a step reaches one of these; and these, with each cell of the
    # third argument from which steps reach one of them without leaving it
    P("step_to", "", (T.CELLS, T.DIRECTION), T.CELLS, size=bounds.same),
    P("run_to", "", (T.CELLS, T.DIRECTION, T.CELLS), T.CELLS, cost=LOOK),
    # The places where the tile would cover one of these cells
    P("covering", "", (T.POSE, T.CELLS), T.CELLS, cost=LOOP),

    # For the order of play: whether this move has said `again`, and the value of `occurrences`
    P("going_on", "", (), T.TRUTH),
    P("occurrences", "", (), T.NUMBER, size=varying_up_to(lambda _: limits.REMEMBERED_TURNS),
      cost=LOOP),
)

FORMS = (
    Form("yes", "yes", "yes", "True."),
    Form("no", "no", "no", "False."),
    Form("players", "players", "the players", "Every player. `p1`, `p2` and so on are the seats."),
    Form("remaining", "remaining", "the players who are not knocked out",
         "The players who are not knocked out."),
    Form("mover", "mover", "the player who has just moved",
         "In a claim: the player whose move it answers."),
    Form("nobody", "nobody", "nobody", "The owner of a tile that has none."),
    Form("nowhere", "nowhere", "nowhere", "The cell of a tile that is off the board."),
    Form("centre", "centre", "the centre", "The first cell of a board with no edge."),
    Form("box", "box", "the box", "The open zone where tiles start, and where `remove` puts them."),
    Form("stuck", "stuck", "it is your turn and you have no move",
         "In the `when` of an ending: the player to move has no move."),
    Form("inherited", "inherited", "what it was before",
         "Inside a `replace`: the old value of a `let`, or else the old `when`."),
    Form("can", "can(move), can(move, player)", "{1} can {0}",
         "Whether that move is open to the player now, were it their turn."),
    Form("made", "made(move)", "the number of times that {0} has been chosen in this turn",
         "How often that move has been made in this turn, counting the one being played."),
    Form("occurrences", "occurrences", "the number of times that this position has occurred",
         "How many turns of this round have ended in the position that the last one did."),
    Form("count", "count(things), count(test for x in things)", "the number of {0}",
         "How many there are, or how many pass the test."),
    Form("any", "any(things), any(test for x in things)", "there is any of {0}",
         "Whether there is one at all, or one that passes the test."),
    Form("all", "all(test for x in things)", "every one of {0}", "Whether every one passes."),
    Form("sum", "sum(numbers), sum(number for x in things)", "the sum of {0}", "The total."),
    Form("max", "max(a, b), max(numbers), max(number for x in things)", "the highest of {0}",
         "The highest. That of no numbers is a fault."),
    Form("min", "min(a, b), min(numbers), min(number for x in things)", "the lowest of {0}",
         "The lowest. That of no numbers is a fault."),
    Form("union", "union(things for x in things)", "all of {0}", "Everything that any x gives."),
    Form("first", "first(things)", "the first of {0}",
         "The lowest seat, cell or tile. Of none: nobody, nowhere, or else a fault."),
)

ACTIONS = {action.verb: action for action in (
    Action("put_on", (T.POSES, T.CELL), "put TILE on CELL [face down]", "put {0} on {1}",
           "Moves the tile to an empty cell, the way round that it was picked.", BOARD),
    Action("put_into", (T.TILES, T.ZONE), "put TILES into ZONE", "put {0} into {1}",
           "Moves the tiles to the top of the zone."),
    Action("put_under", (T.TILES, T.ZONE), "put TILES under ZONE", "put {0} at the bottom of {1}",
           "Moves the tiles to the bottom of the zone, each below the one before."),
    Action("scatter", (T.TILES, T.CELLS), "scatter TILES on CELLS [face down]",
           "shuffle {0} onto {1}", "Puts each tile on a random empty one of the cells.", BOARD),
    Action("shuffle", (T.TILES, T.ZONE), "shuffle TILES into ZONE", "shuffle {0} into {1}",
           "Moves the tiles to the zone, then shuffles all of it."),
    Action("deal", (T.NUMBER, T.ZONE, T.ZONE), "deal NUMBER from ZONE to ZONE",
           "move {0} from {1} to {2}",
           "Moves so many tiles from the top, or as many as are there."),
    Action("take", (T.TILES,), "take TILES", "take {0}", "Puts the tiles into `me.taken`."),
    Action("remove", (T.TILES,), "remove TILES", "remove {0} from play",
           "Puts the tiles into the box."),
    Action("show", (T.TILES,), "show TILES", "show {0}",
           "Turns the tiles face up on the board, or shows them to everyone in a zone."),
    Action("hide", (T.TILES,), "hide TILES", "turn {0} face down",
           "Turns tiles on the board face down. Everyone remembers what they were.", BOARD),
    Action("give", (T.TILES, T.PLAYER), "give TILES to PLAYER", "give {0} to {1}",
           "Changes the tiles' owner, and leaves them where they are."),
    Action("branch", (T.CELL, T.NUMBER), "branch CELL by NUMBER", "open {1} more arms from {0}",
           "Opens so many new arms, against the outer digit of the tile there.", LINE),
    Action("score", (T.NUMBER, T.PLAYERS), 'score NUMBER [for PLAYERS] ["WHAT FOR"]',
           "score {0} for {1}",
           "Adds to the score of `me`, or of each of the players. `for` is needed in a loop over"
           " players, and once the round is over."),
    Action("next", (T.PLAYER,), "next PLAYER", "{0} has the next turn",
           "Says whose turn comes next; in a setup, who starts."),
    Action("again", (), "again", "your turn will go on, with another move",
           "The turn goes on, with another move."),
    Action("then", (), "then MOVE, ...", "your turn will go on with {0}, if you can",
           "The turn goes on, with one of these moves. If none can be made, it ends."),
    Action("knock_out", (T.PLAYERS,), "knock out PLAYERS [outright]", "{0} is knocked out of",
           "The players take no more turns in this round, or with `outright` in this game. The"
           " last side left wins."),
    Action("win", (T.PLAYERS,), 'win PLAYERS [outright] ["HOW"]', "{0} wins",
           "Ends the round, or with `outright` the game. Unless the players are one side, it is"
           " a draw."),
    Action("lose", (T.PLAYERS,), 'lose PLAYERS [outright] ["HOW"]', "{0} loses",
           "Ends the round, and the other sides `win`. If there are none, everyone has lost."),
    Action("tie", (), 'tie [outright] ["HOW"]', "it is a draw",
           "Ends the round with no winner."),
)}
# fmt: on

BY_OP = {primitive.op: primitive for primitive in PRIMITIVES}
OPERATIONS: dict[str, Operation] = {**OPERATORS, **BY_OP}
BY_NAME = {p.name: [q for q in PRIMITIVES if q.name == p.name] for p in PRIMITIVES if p.name}
