"""A whole picture: the board, then the hands and stacks, then the scores and a caption."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Sequence

from attrs import evolve

from ....dsl import core
from ....dsl.bitsets import NONE, members
from ....dsl.core import spelt
from ....dsl.equipment.boards import Board, Grid, Line
from ...machine.notation import Notation
from ...machine.position import Outcome, Position
from ...machine.view import Tile, View, variable_values, view
from ...reference.matching import ends
from . import line, tiles
from .canvas import FAINT, INK, PAPER, TEXT_SIZE, Canvas, Symbols, escaped, text
from .tiles import HALF, Outline, TileArt

CELL = 52
# Hands wrap at this width, unless the board is wider.
WIDTH = 432
# A hidden zone with more tiles than this is drawn as one pile.
LONGEST_SPREAD = 8
_MARGIN, _GAP = 10, 14
_LONGEST_NAME, _LONGEST_VALUE = 24, 40
# A board with more files than this is drawn in bands, one under another.
_MOST_FILES = 26
_BAND_GAP = 30


def picture(position: Position, seat: int | None = None, highlight: Collection[str] = ()) -> str:
    """One picture that stands alone, as in a notebook: it has a caption and names free cells."""
    return Pictures(position.program).draw(position, seat, highlight, alone=True)


class Pictures:
    """The pictures of one variant on one HTML page, which must also hold `definitions()`."""

    def __init__(self, program: core.Program) -> None:
        self._program = program
        self._art = TileArt(program)
        self._symbols = Symbols()

    def draw(
        self,
        position: Position,
        seat: int | None = None,
        highlight: Collection[str] = (),
        *,
        alone: bool = False,
    ) -> str:
        """What `seat` sees, or with None every tile. `highlight` holds names of cells."""
        seen = view(position, seat)
        free = members(ends(position)) if alone else ()
        named = {*highlight, *map(position.board.name, free)}
        board = self._board(seen, position.board, highlight, named)
        width = max(board.width, WIDTH)
        captions = _captions(position, seen) if alone else ()
        rows = (self._zones(seen, width), self._keys(seen), captions)
        parts = (board, *(_flowed(blocks, width) for blocks in rows))
        page = Canvas()
        for part in parts:
            if part.parts:
                left = (max(each.width for each in parts) - part.width) / 2
                page.paste(part, left, page.bottom + _GAP if page.parts else 0)
        return self._framed(page, f"A position with {len(seen.board)} tiles laid", alone)

    def definitions(self, *others: Pictures) -> str:
        """What the pictures drawn so far share, here or by `others`. It takes no room."""
        symbols = Symbols.union(each._symbols for each in (self, *others))
        hidden = 'width="0" height="0" style="position:absolute" aria-hidden="true"'
        return f"<svg {hidden}>{symbols}</svg>"

    def _framed(self, page: Canvas, label: str, alone: bool) -> str:
        width, height = round(page.width) + 2 * _MARGIN, round(page.height) + 2 * _MARGIN
        namespace = ' xmlns="http://www.w3.org/2000/svg"' if alone else ""
        return (
            f'<svg{namespace} viewBox="-{_MARGIN} -{_MARGIN} {width} {height}" width="{width}" '
            f'height="{height}" style="max-width:100%;height:auto" role="img" '
            f'aria-label="{escaped(label)}" font-family="sans-serif" font-size="{TEXT_SIZE}" '
            f'text-anchor="middle" fill="{INK}">{self._symbols if alone else ""}'
            f'<rect x="-{_MARGIN}" y="-{_MARGIN}" width="{width}" height="{height}" rx="6" '
            f'fill="{PAPER}"/>{"".join(page.parts)}</svg>'
        )

    def _put(self, canvas: Canvas, drawing: str, outline: Outline, x: float, y: float) -> None:
        canvas.add(self._symbols.use(drawing, x, y), x, y, outline.width, outline.height)

    def _tile(self, canvas: Canvas, tile: Tile, outline: Outline, x: float, y: float) -> None:
        self._put(canvas, self._art.drawing(tile, outline), outline, x, y)

    def _board(
        self, seen: View, board: Board, highlight: Collection[str], named: Collection[str]
    ) -> Canvas:
        """Of the empty triangles, only the first and the `named` ones are drawn."""
        canvas = Canvas()
        if isinstance(board, Grid):
            self._chequers(canvas, board)
        places = list(
            self._line(canvas, seen, board) if isinstance(board, Line) else _places(board)
        )
        for name, outline, x, y in places:
            if name in seen.board:
                laid = self._art.at_rest if isinstance(board, Grid) else outline
                self._tile(canvas, seen.board[name], laid, x, y)
            elif not isinstance(board, Grid) and (
                isinstance(board, Line) or name in named or not seen.board
            ):
                self._put(canvas, _vacancy(outline, name), outline, x, y)
        for name, outline, x, y in places:
            if name in highlight:
                self._put(canvas, outline.ring(), outline, x, y)
        return canvas

    def _chequers(self, canvas: Canvas, plan: Grid) -> None:
        band = _band(plan)
        for first in range(0, plan.files, band):
            top = first // band * (plan.ranks * CELL + _BAND_GAP)
            self._chequered_band(canvas, plan, first, min(band, plan.files - first), top)

    def _chequered_band(self, canvas: Canvas, plan: Grid, first: int, files: int, top: int) -> None:
        ranks = plan.ranks
        width, height = files * CELL, ranks * CELL
        dark = "".join(
            f"M{file * CELL} {height - rank * CELL}h{CELL}v-{CELL}h-{CELL}Z"
            for file in range(files)
            for rank in range((first + file) % 2, ranks, 2)
        )
        letters = (
            text(
                plan.cell_name(first + file + 1, 1)[:-1],
                (file + 0.5) * CELL,
                height + 11,
                12,
                FAINT,
            )
            for file in range(files)
        )
        numbers = (
            text(str(rank + 1), -11, height - (rank + 0.5) * CELL, 12, FAINT)
            for rank in range(ranks)
        )
        drawing = (
            f'<rect width="{width}" height="{height}" fill="#e8d9b8" stroke="{FAINT}"/>'
            f'<path d="{dark}" fill="#b89b6e"/>{"".join([*letters, *numbers])}'
        )
        use = self._symbols.use(drawing, 0, top)
        canvas.add(use, width / 2 - 9, top + height / 2 + 9, width + 18, height + 18)

    def _line(
        self, canvas: Canvas, seen: View, board: Board
    ) -> Iterator[tuple[str, Outline, float, float]]:
        names = [board.name(cell) for cell in range(len(board.places))]
        laid = {cell: seen.board[name] for cell, name in enumerate(names) if name in seen.board}
        doubles = {c: not t.face_down and len(set(t.digits or ())) == 1 for c, t in laid.items()}
        layout = line.lay_out(board, doubles)
        if layout.links:
            corners = (
                " ".join(f"{x * HALF:g},{y * HALF:g}" for x, y in link) for link in layout.links
            )
            path = f'<path d="M{"M".join(corners)}" fill="none" stroke="{FAINT}" stroke-width="2"/>'
            canvas.add(path, 0, 0, 2, 2)
        for spot in layout.spots:
            outline = tiles.domino(spot.dx, spot.dy) if spot.cell in laid else tiles.box(HALF, HALF)
            yield names[spot.cell], outline, spot.x * HALF, spot.y * HALF

    def _zones(self, seen: View, width: float) -> Iterator[Canvas]:
        program = self._program
        for index, (zone, held) in enumerate(zip(program.zones, seen.zones.values(), strict=True)):
            if held and index != core.BOX:
                whose = "" if zone.holder == NONE else f"{self._player(zone.holder)}: "
                canvas = Canvas()
                canvas.write(f"{whose}{_shortened(zone.name)} ({len(held)})", 0, -12)
                secret = zone.visibility == "hidden" and seen.seat is None
                self._spread(canvas, held, width, secret)
                yield canvas

    def _spread(self, canvas: Canvas, held: Sequence[Tile], width: float, secret: bool) -> None:
        outline = self._art.at_rest
        unknown = [tile for tile in held if secret or tile.digits is None]
        pile = unknown if len(unknown) > LONGEST_SPREAD else []
        shown = [tile for tile in held if not (pile and (secret or tile.digits is None))]
        pitch = outline.width + 3
        in_a_row = int(width // pitch)
        for number in range(len(shown) + bool(pile)):
            row, column = divmod(number, in_a_row)
            x, y = column * pitch + outline.width // 2, (row + 0.5) * (outline.height + 4)
            if number < len(shown):
                self._tile(canvas, shown[number], outline, x, y)
            else:
                for lift in (6, 3, 0):
                    self._tile(canvas, evolve(pile[0], digits=None), outline, x + lift, y)

    def _keys(self, seen: View) -> Iterator[Canvas]:
        """One key for each player: their colour if they own tiles, and their score if any."""
        owners = {tile.owner for tile in seen.board.values()}
        for seat, score in enumerate(seen.scores):
            if seat in owners or any(seen.scores):
                key = Canvas()
                if seat in owners:
                    disc = self._art.drawing(Tile((), seat), tiles.PIECE)
                    small = self._symbols.use(f'<g transform="scale(.55)">{disc}</g>', -15, 0)
                    key.add(small, -15, 0, 22, 22)
                points = f": {score} point{'s' * (score != 1)}" if any(seen.scores) else ""
                key.write(self._player(seat) + points, 0, 0)
                yield key

    def _player(self, seat: int) -> str:
        return _shortened(self._program.seats.names[seat])


def _captions(position: Position, seen: View) -> Iterator[Canvas]:
    """Whose move it is or who has won, then the variables that have changed."""
    names = [_shortened(name) for name in position.program.seats.names]
    winners = [names[seat] for seat in members(position.winners)]
    if not position.over:
        news = f"{names[position.me]} to move"
    elif position.outcome is Outcome.DRAW:
        news = "a draw"
    else:
        news = f"won by {' and '.join(winners) or 'nobody'}"
    changed = variable_values(position, Notation(position, seen.seat), changed_only=True)
    for words in (
        news,
        *(f"{name} = {_shortened(spelt(value), _LONGEST_VALUE)}" for name, value in changed),
    ):
        caption = Canvas()
        caption.write(words, 0, 0)
        yield caption


def _band(plan: Grid) -> int:
    """How many files are drawn side by side."""
    bands = -(-plan.files // _MOST_FILES)
    return -(-plan.files // bands)


def _places(board: Board) -> Iterator[tuple[str, Outline, float, float]]:
    """The name, outline and middle of each cell of squares or triangles."""
    square = tiles.box(CELL, CELL)
    for cell, (x, y) in enumerate(board.places):
        if isinstance(board, Grid):
            band, file = divmod(x - 1, _band(board))
            top = band * (board.ranks * CELL + _BAND_GAP)
            middle = top + (board.ranks - y + 0.5) * CELL
            yield board.name(cell), square, (file + 0.5) * CELL, middle
        else:
            outline = tiles.POINTING_DOWN if (x + y) % 2 else tiles.POINTING_UP
            yield board.name(cell), outline, x * outline.width / 2, -y * outline.height


def _vacancy(outline: Outline, name: str) -> str:
    """An empty cell, with the name that a move would give it."""
    dashed = outline.drawn(f'fill="{PAPER}" stroke="{FAINT}" stroke-dasharray="2"')
    return dashed + ("" if name == "centre" else text(name, 0, outline.centre, 10, FAINT))


def _shortened(name: str, longest: int = _LONGEST_NAME) -> str:
    words = name.replace("_", " ")
    return words if len(words) <= longest else words[: longest - 1] + "\u2026"


def _flowed(blocks: Iterable[Canvas], width: float) -> Canvas:
    """Side by side, like words, and on to a new row where they would be too wide."""
    page, left, top = Canvas(), 0.0, 0.0
    for block in blocks:
        if left and left + block.width > width:
            left, top = 0, page.bottom + _GAP / 2
        page.paste(block, left, top)
        left += block.width + _GAP
    return page
