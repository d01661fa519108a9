"""The moves that a person is offered, and what they mean by what they type."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from .....dsl.equipment import face_name, rotations
from ....machine.blind import distinguishable
from ....machine.chance import Stream
from ....machine.errors import IllegalMove
from ....machine.notation import Onlooker
from ....machine.position import Choice, Position
from ....reference.legality import read_move
from ....views.canvas import WIDTH, padded, width

_TILE = re.compile(r"(?<![\d,])\d{1,2}(?:[/-]\d{1,2})+(?![\d,])")


class Menu:
    def __init__(self, position: Position, stream: Stream) -> None:
        self._position, self._stream = position, stream
        self._choices = distinguishable(position)
        # The engine's own order could hint at hidden tiles.
        self.moves = sorted(self._choices, key=self._order)

    def lines(self, words: str = "", columns: int = WIDTH) -> list[str]:
        """The numbered moves that have all these words, in columns."""
        wanted, digits = set(self._having(words)), len(str(len(self.moves)))
        entries = [
            f"{number:>{digits}}) {move}"
            for number, move in enumerate(self.moves, 1)
            if move in wanted
        ]
        room = max(map(width, entries), default=0) + 2
        rows = -(-len(entries) // max((columns + 2) // room, 1))
        cells = [padded(entry, room) for entry in entries]
        return ["".join(cells[row::rows]).rstrip() for row in range(rows)]

    def names_a_thing(self, typed: str) -> bool:
        """Whether this is one tile or one cell, whatever the position."""
        cell = self._position.program.board.coordinates(typed.lower())
        return bool(cell or _TILE.fullmatch(typed))

    def text(self, choice: Choice) -> str:
        return Onlooker(self._position, self._position.me).move(choice)

    def choice(self, typed: str) -> Choice:
        """Raises IllegalMove."""
        text = " ".join(typed.lower().split())
        is_lone_tile = _TILE.fullmatch(text) and not self._position.board.has_edge
        if is_lone_tile and len(only := self._having(text)) == 1:
            text = only[0]
        if text not in self._choices:
            text = self.text(self._read(text.replace("[?]", "[1]")))
        alike = self._choices.get(text) or [self._read(typed)]
        return alike[self._stream.below(len(alike))]

    def _having(self, words: str) -> list[str]:
        wanted = _parts(words)
        return [move for move in self.moves if wanted <= _parts(move)]

    def _read(self, text: str) -> Choice:
        try:
            return read_move(self._position, text)
        except IllegalMove:
            # On an open table, a player names the tile and turns it to fit without a thought.
            turned = set() if self._position.board.has_edge else set(self._turned(text))
            if len(turned) != 1:
                raise
            return turned.pop()

    def _turned(self, text: str) -> Iterator[Choice]:
        if tile := _TILE.search(text):
            for face in _ways_round(tile):
                other = text[: tile.start()] + face_name(face) + text[tile.end() :]
                try:
                    yield read_move(self._position, other)
                except IllegalMove:
                    continue

    def _order(self, text: str) -> tuple[int, list[str]]:
        pieces = re.split(r"([0-9]+)", text)
        return self._choices[text][0][0], [p.zfill(4) if p.isdigit() else p for p in pieces]


def _parts(text: str) -> set[str]:
    """The words of a move, with each tile the same whichever way round it is."""
    one_way = _TILE.sub(lambda tile: face_name(min(_ways_round(tile))), text.lower())
    return set(re.sub(r"=|(?<=[\w\]])-", " ", one_way).split())


def _ways_round(tile: re.Match[str]) -> Iterable[tuple[int, ...]]:
    return rotations(tuple(map(int, re.split("[/-]", tile[0]))))
