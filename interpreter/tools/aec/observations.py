"""A player's view as a row of numbers, of the same length all game."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from ....dsl.bitsets import NONE, members
from ....dsl.core import Program, Variable
from ....dsl.core.types import Type as T
from ....dsl.equipment.boards import Board, Line
from ...machine.notation import zone_name
from ...machine.position import Position
from ...machine.secrets import seen
from ...machine.view import Tile, View, view

_NO_CELL, _EMPTY, _FACE_UP, _FACE_DOWN = range(4)


class Observer:
    def __init__(self, program: Program) -> None:
        self._program = program
        owners = {*program.tiles.owners}
        if program.uses("give"):
            owners |= {NONE, *range(len(program.seats))}
        faces = [*sorted({*program.tiles.faces}), None]
        kinds = [(owner, face) for owner in sorted(owners) for face in faces]
        self._kinds = {kind: number for number, kind in enumerate(kinds)}

    def parts(self, position: Position, seat: int) -> Iterator[tuple[str, list[int]]]:
        """Each part by name. Beyond the view, only the cells' places and variables are read."""
        known, program = view(position, seat), self._program
        yield "seat", [seat]
        yield "to_move", [known.to_move]
        yield "round", [known.round]
        yield "scores", list(known.scores)
        yield "board", list(self._board(position.board, known))
        for index, zone in enumerate(program.zones):
            name = zone_name(program, index)
            kinds = [self._kind(tile) for tile in known.zones[name]]
            yield f"zone {name}", self._counts(kinds)
            if zone.ordered:
                yield f"order {name}", _padded([kind + 1 for kind in kinds], len(program.tiles))
        for variable, values in zip(program.variables, position.variables, strict=True):
            holders = range(self._holders(variable, position.board))
            held = (values.get(holder, variable.initial) for holder in holders)
            numbers = [n for each in held for n in self._value(position, seat, variable.type, each)]
            yield f"var {variable.name}", numbers

    def _board(self, board: Board, known: View) -> Iterator[int]:
        ports = self._program.tiles.ports
        for cell, place in enumerate(board.places):
            tile = known.board.get(board.name(cell))
            yield _EMPTY if tile is None else _FACE_DOWN if tile.face_down else _FACE_UP
            yield from place
            yield board.parents[cell][0] + 1 if isinstance(board, Line) else 0
            yield tile.owner + 1 if tile and tile.owner is not None else 0
            yield from _padded([digit + 1 for digit in (tile and tile.digits) or ()], ports)
        yield from [_NO_CELL] * ((board.capacity - len(board.places)) * (5 + ports))

    def _kind(self, tile: Tile) -> int:
        return self._kinds[NONE if tile.owner is None else tile.owner, tile.digits]

    def _counts(self, kinds: Iterable[int]) -> list[int]:
        counts = [0] * len(self._kinds)
        for kind in kinds:
            counts[kind] += 1
        return counts

    def _holders(self, variable: Variable, board: Board) -> int:
        seats = self._program.seats
        return {"cell": board.capacity, "player": len(seats), "team": seats.sides}.get(
            variable.holder or "", 1
        )

    def _value(self, position: Position, seat: int, kind: T, value: int) -> Sequence[int]:
        if kind is T.TILES:
            in_sight, faces = seen(position, seat), self._program.tiles.faces
            return self._counts(
                self._kinds[position.owner_of[tile], faces[tile] if in_sight >> tile & 1 else None]
                for tile in members(value)
            )
        if kind.member is None:
            return [value]
        return [value >> member & 1 for member in range(position.size(kind.member))]


def _padded(numbers: list[int], length: int) -> list[int]:
    return numbers + [0] * (length - len(numbers))
