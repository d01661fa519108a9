"""The moves that the mover can tell apart."""

from __future__ import annotations

from .notation import Onlooker
from .position import Choice, Position


def distinguishable(position: Position) -> dict[str, list[Choice]]:
    """The legal moves by their text. Picks of unseen tiles from one heap share theirs.

    The engine lists such picks in the order of their digits, so whoever lets a player pick blind
    must draw from the list at random.
    """
    notation, moves = Onlooker(position, position.me), dict[str, list[Choice]]()
    for choice in position.choices:
        moves.setdefault(notation.move(choice), []).append(choice)
    return moves
