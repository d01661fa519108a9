"""What a game is played with: seats, a set of tiles and a board, and how each is written."""

from .seats import Seats
from .tiles import Face, TileSet, face_name, rotations

__all__ = ["Face", "Seats", "TileSet", "face_name", "rotations"]
