"""Chance that writes down what it decides, and chance that decides what was written down."""

from __future__ import annotations

from collections import Counter, deque
from collections.abc import Iterable
from functools import lru_cache
from typing import Self, cast

from ...dsl.bitsets import members
from ...dsl.core import Program
from ...dsl.core.types import Type
from ...dsl.equipment import face_name
from ..machine.chance import Chance
from ..machine.notation import Notation
from ..machine.position import Position
from .format import Luck


class Mismatch(Exception):
    """The rules do not use chance as the record says that they did."""


@lru_cache(maxsize=8)
def tile_names(program: Program) -> tuple[str, ...]:
    """A name for each tile that lasts all game: `s1/2`, or `1/2#2` for the second of two."""
    tiles = program.tiles
    looks = [
        program.seats.mark(owner) + face_name(face) or "*"
        for owner, face in zip(tiles.owners, tiles.faces, strict=True)
    ]
    copies, met, names = Counter(looks), Counter[str](), []
    for look in looks:
        met[look] += 1
        names.append(look if copies[look] == 1 else f"{look}#{met[look]}")
    return tuple(names)


class RecordedChance(Chance):
    """Adds each outcome to `log`. Its owner sets `position`."""

    position: Position

    def __init__(self, key: int) -> None:
        super().__init__(key)
        self.log: list[Luck] = []

    def copy(self) -> Self:
        """What happens to a copy of the position, such as a bot's search, is not the game."""
        plain = Chance(self.key)
        plain.stream = self.stream
        return cast(Self, plain.copy())

    def shuffle(self, pile: list[int]) -> None:
        super().shuffle(pile)
        self._settle_order(pile)
        names = tile_names(self.position.program)
        self.log.append(Luck("shuffle", " ".join(names[tile] for tile in reversed(pile))))

    def scatter(self, tiles: list[int], free: int) -> list[int]:
        if not tiles:
            return []
        cells = self._settle_cells(tiles, free, super().scatter(tiles, free))
        names, board = tile_names(self.position.program), self.position.board
        laid = (f"{names[t]}@{board.name(cell)}" for t, cell in zip(tiles, cells, strict=True))
        self.log.append(Luck("scatter", " ".join(laid)))
        return cells

    def roll(self, kind: Type, choices: int) -> int:
        rolled = self._settle_roll(kind, choices, super().roll(kind, choices))
        self.log.append(Luck("roll", self._spelt(kind, rolled)))
        return rolled

    def _spelt(self, kind: Type, value: int) -> str:
        program = self.position.program
        if kind is Type.TILE:
            return tile_names(program)[value]
        if kind is Type.POSE:
            name = tile_names(program)[value // program.tiles.ways]
            return f"{name}={face_name(program.tiles.poses[value])}"
        return Notation(self.position, None).value(kind, value)

    def _settle_order(self, pile: list[int]) -> None:
        pass

    def _settle_cells(self, tiles: list[int], free: int, drawn: list[int]) -> list[int]:
        return drawn

    def _settle_roll(self, kind: Type, choices: int, drawn: int) -> int:
        return drawn


class ReplayedChance(RecordedChance):
    """Follows a script while it has one.

    The generator runs all the same, so a resumed game goes on as it would have without the break.
    """

    def __init__(self, key: int) -> None:
        super().__init__(key)
        self.script: deque[Luck] | None = None

    def follow(self, luck: Iterable[Luck]) -> None:
        self.script = deque(luck)

    def finish(self) -> None:
        left, self.script = self.script, None
        if left:
            raise Mismatch(f"the record has a {left[0].kind} here, and the rules do not")

    def _next(self, kind: str) -> str:
        if not self.script or self.script[0].kind != kind:
            raise Mismatch(f"the rules have a {kind} here, and the record does not")
        return self.script.popleft().text

    def _settle_order(self, pile: list[int]) -> None:
        if self.script is not None:
            pile[:] = self._tiles(self._next("shuffle").split(), pile, "shuffle")[::-1]

    def _settle_cells(self, tiles: list[int], free: int, drawn: list[int]) -> list[int]:
        if self.script is None:
            return drawn
        pairs = [word.partition("@") for word in self._next("scatter").split()]
        written = self._tiles([name for name, _, _ in pairs], tiles, "scatter")
        left = {self.position.board.name(cell): cell for cell in members(free)}
        cells = {}
        for tile, (name, _, place) in zip(written, pairs, strict=True):
            if place not in left:
                raise Mismatch(f"the rules cannot scatter {name} on `{place[:40]}`")
            cells[tile] = left.pop(place)
        return [cells[tile] for tile in tiles]

    def _settle_roll(self, kind: Type, choices: int, drawn: int) -> int:
        if self.script is None:
            return drawn
        text = self._next("roll")
        for choice in members(choices):
            if self._spelt(kind, choice) == text:
                return choice
        raise Mismatch(f"the rules cannot roll `{text[:40]}`")

    def _tiles(self, written: list[str], tiles: list[int], verb: str) -> list[int]:
        names = tile_names(self.position.program)
        numbers = {names[tile]: tile for tile in tiles}
        if sorted(written) != sorted(numbers):
            raise Mismatch(f"the rules {verb} other tiles than the record does")
        return [numbers[name] for name in written]
