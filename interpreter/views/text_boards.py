"""Each kind of board in plain characters. One that is too wide is drawn in parts."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from attrs import frozen

from ...dsl.bitsets import members
from ...dsl.core import Program
from ...dsl.equipment import Seats
from ...dsl.equipment.boards import Board, Grid, Line, Triangles
from ...dsl.equipment.boards.board import Place, letters
from ..machine.view import Tile, View
from .canvas import WIDTH, Canvas, Paint, width, wrapped

_EMPTY_TABLE = "The table is empty. The first cell is `centre`."


@frozen
class Style:
    """`compact` saves a row in each rank of squares, by underlining it in place of a rule."""

    paint: Paint | None = None
    columns: int = WIDTH
    compact: bool = False


def board_lines(program: Program, board: Board, view: View, style: Style) -> list[str]:
    """`board` gives only the lie of the cells, which is no secret."""
    named = ((place, board.name(cell)) for cell, place in enumerate(board.places))
    tiles = {place: view.board[name] for place, name in named if name in view.board}
    if isinstance(board, Line):
        lines = _line_of_play(program.seats, board, tiles, style.columns)
    elif isinstance(board, Triangles):
        lines = _triangles(program, board, tiles, style)
    elif isinstance(board, Grid):
        lines = _squares(program, board, tiles, style)
    else:
        return []
    return [line.rstrip() for line in lines] if board.places else []


def _mark(seats: Seats, tile: Tile) -> str:
    return "" if tile.owner is None else seats.mark(tile.owner).rstrip(":")


def _digits(tile: Tile, ports: int) -> list[str]:
    return ["?"] * ports if tile.digits is None else [str(digit) for digit in tile.digits]


def _parts(columns: Sequence[int], at_once: int) -> list[Sequence[int]]:
    """As few parts as possible, of much the same size."""
    count = -(-len(columns) // max(at_once, 1))
    size = -(-len(columns) // count)
    return [columns[start : start + size] for start in range(0, len(columns), size)]


# Squares


def _square(program: Program, tile: Tile) -> list[str]:
    """The rows of one tile. Brackets mean that it lies face down."""
    mark, size = _mark(program.seats, tile), len(str(program.tiles.digits - 1))
    digits = [digit.rjust(size) for digit in _digits(tile, program.tiles.ports)]
    left, right = "()" if tile.face_down else ("", "")
    match digits:
        case [top, bottom]:
            gap = " " if mark[-1:].isdigit() else ""
            indent = " " * width(mark + gap)
            return [f"{left}{mark}{gap}{top}{right}", f"{left}{indent}{bottom}{right}"]
        case [top, east, bottom, west]:
            return [top, f"{west}{left or ' '}{mark or ' '}{right or ' '}{east}", bottom]
    return [f"{left}{mark or '*'}{right}"]


def _squares(program: Program, plan: Grid, tiles: dict[Place, Tile], style: Style) -> Iterator[str]:
    canvas, boxed = Canvas(style.paint), program.tiles.ports > 0
    ruled = boxed and not style.compact
    faces = {place: _square(program, tile) for place, tile in tiles.items()}
    blank = _square(program, Tile(None, None))
    room = max(width(row) for face in (blank, *faces.values()) for row in face)
    across = max(room + 1, 5) if boxed else room + 2
    down = len(blank) + ruled
    for x in range(1, plan.files + 1):
        left = (x - 1) * across
        canvas.centre(left + 1, across - 1, plan.ranks * down + ruled, letters(x))
        for y in range(1, plan.ranks + 1):
            top = (plan.ranks - y) * down
            if ruled:
                _box(canvas, left, top, across, down)
            elif boxed:
                _underlined_box(canvas, left, top, across, down)
            owner = tiles[x, y].owner if (x, y) in tiles else None
            for row, text in enumerate(faces.get((x, y), [] if boxed else ["."]), top + ruled):
                canvas.centre(left + 1, across - 1, row, text, owner)
    labels = {
        (plan.ranks - y) * down + (down - 1 + ruled) // 2: y for y in range(1, plan.ranks + 1)
    }
    margin = max(len(str(plan.ranks)), 2)
    for files in _parts(range(plan.files), (style.columns - margin - 2) // across):
        if files[0]:
            yield ""
        columns = range(files[0] * across, (files[-1] + 1) * across + boxed)
        for row in range(plan.ranks * down + ruled + 1):
            yield f"{labels.get(row, ''):>{margin}} {canvas.line(row, columns)}"


def _box(canvas: Canvas, left: int, top: int, across: int, down: int) -> None:
    for row in range(down + 1):
        corner, side = "+-" if row in (0, down) else "| "
        canvas.put(left, top + row, corner + side * (across - 1) + corner)


def _underlined_box(canvas: Canvas, left: int, top: int, across: int, down: int) -> None:
    for row in range(down):
        canvas.put(left, top + row, "|" + ("_" if row == down - 1 else " ") * (across - 1) + "|")


# Triangles


def _triangles(
    program: Program, board: Triangles, tiles: dict[Place, Tile], style: Style
) -> Iterator[str]:
    """A triangle is `size` rows high, and its tip is over its x."""
    if not tiles:
        yield _EMPTY_TABLE
        return
    canvas = Canvas(style.paint)
    roomy = program.tiles.digits > 10 or any(
        tile.owner is not None or tile.face_down for tile in tiles.values()
    )
    size = 4 if roomy else 3
    near = (board.beside(board.numbers[place]) for place in tiles)
    free = {board.places[cell] for cells in near for cell in members(cells)} - tiles.keys()
    for place in tiles:
        _outline(canvas, place, size)
    for x, y in free:
        canvas.put(x * size - 1, -y * size + size // 2, ".")
    for place, tile in tiles.items():
        _corners(canvas, place, size, tile, _mark(program.seats, tile))
    xs, ys = zip(*tiles, *free, strict=True)
    for part in _parts(range(min(xs), max(xs) + 1), (style.columns - 5) // size - 1):
        columns = range((part[0] - 1) * size, (part[-1] + 1) * size)
        rows = range(-max(ys) * size - 1, (1 - min(ys)) * size)
        drawn = [row for row in rows if canvas.line(row, columns)]
        axis = Canvas(None)
        for x in part:
            # Three characters would run into the next number.
            if x > -10 or x % 2 == 0:
                axis.put(x * size - len(str(x)), 0, str(x))
        yield f"  x: {axis.line(0, columns)}"
        for row in range(drawn[0], drawn[-1] + 1):
            label = -(row // size) if row % size == size // 2 else ""
            yield f"{label:>3}  {canvas.line(row, columns)}"
        yield f"  x: {axis.line(0, columns)}"
    yield "A dot is a free cell, x,y. `centre` is 0,0."


def _outline(canvas: Canvas, place: Place, size: int) -> None:
    x, y = place
    middle, top, points_up = x * size, -y * size, (x + y) % 2 == 0
    base = top + size - 1 if points_up else top - 1
    canvas.put(middle - size + 1, base, "_" * (2 * size - 2))
    left, right = "/\\" if points_up else "\\/"
    for row in range(size):
        half = row + 1 if points_up else size - row
        canvas.put(middle - half, top + row, left)
        canvas.put(middle + half - 1, top + row, right)


def _corners(canvas: Canvas, place: Place, size: int, tile: Tile, mark: str) -> None:
    x, y = place
    middle, top = x * size, -y * size
    if (x + y) % 2 == 0:
        tip, right, left = _digits(tile, 3)
        tip_row, base_row, mark_row = top + 1, top + size - 1, top + 2
    else:
        left, right, tip = _digits(tile, 3)
        tip_row, base_row, mark_row = top + size - 2, top, top + 1
    canvas.put(middle - 1, tip_row, tip, tile.owner)
    canvas.put(middle - size + 1, base_row, left, tile.owner)
    canvas.put(middle + size - 1 - len(right), base_row, right, tile.owner)
    mark = f"({mark[:2]})" if tile.face_down else mark[:4]
    canvas.centre(middle - 2, 4, mark_row, mark, tile.owner)


# Lines of play


def _line_of_play(
    seats: Seats, board: Line, tiles: dict[Place, Tile], columns: int
) -> Iterator[str]:
    """Each arm is read outwards, and ends in the name of its open end."""

    def drawn(place: Place) -> str:
        if place not in tiles:
            return f"<{board.cell_name(*place)}>"
        left, right = "()" if tiles[place].face_down else "[]"
        return f"{_mark(seats, tiles[place])}{left}{'|'.join(_digits(tiles[place], 2))}{right}"

    if len(board.places) == 1:
        yield _EMPTY_TABLE
        return
    yield f"centre {drawn((0, 0))}"
    for arm in range(1, board.arms + 1):
        places = sorted(place for place in board.places if place[0] == arm)
        root = board.parents[board.numbers[places[0]]][0]
        start = [f"from {board.name(root)} {drawn(board.places[root])}: "] if root else []
        letter = letters(arm)
        yield from wrapped(f"{letter:>6} ", [*start, *map(drawn, places)], "", columns)
    ends = [
        f"{board.name(cell)} on {_digits(tiles[board.places[parent]], 2)[port]}"
        for cell, (parent, port) in sorted(
            enumerate(board.parents), key=lambda c: board.places[c[0]]
        )
        if cell and board.places[cell] not in tiles and board.places[parent] in tiles
    ]
    yield from wrapped("open ends: ", ends, "   ", columns)
