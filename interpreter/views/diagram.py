"""A position as the rows of a diagram, in the notation of a rules file."""

from __future__ import annotations

from ...dsl.core import BOX
from ...dsl.equipment.boards import Grid
from ..machine.notation import Notation, zone_name
from ..machine.position import Position
from ..machine.view import in_order


def diagram(position: Position, seat: int | None) -> list[str]:
    """The board, then each zone that holds a tile, but for the box."""
    notation, program = Notation(position, seat), position.program
    rows = _board_rows(position, notation)
    for zone in range(BOX + 1, len(program.zones)):
        if tiles := in_order(position, zone, notation.seen):
            faces = (notation.face(position.pose_of[tile]) for tile in tiles)
            rows.append(f"{zone_name(program, zone)} | {' '.join(faces)}")
    return rows


def _board_rows(position: Position, notation: Notation) -> list[str]:
    board = position.board
    faces = {}
    for cell, tile in sorted(position.tile_at.items()):
        face = notation.face(position.pose_of[tile])
        faces[cell] = f"({face})" if position.face_down >> tile & 1 else face
    if not isinstance(board, Grid):
        return [f"{board.name(cell)} | {face}" for cell, face in faces.items()]
    width = max(map(len, faces.values()), default=1)
    rows = []
    for rank in range(board.ranks, 0, -1):
        cells = (faces.get(board.cell_at(file + 1, rank), ".") for file in range(board.files))
        items = " ".join(face.ljust(width) for face in cells).rstrip()
        rows.append(f"{rank:>{len(str(board.ranks))}} | {items}")
    return rows
