"""Numbers that name a move whatever the hidden tiles are. native/runtime/move_keys.h is the twin.

A search meets each move in many determinisations, in which one place holds different tiles. So a
tile that the mover cannot see is named by its place.
"""

from __future__ import annotations

from ...dsl.bitsets import NONE
from ...dsl.core.types import Type
from .chance import GAMMA, MASK
from .position import Position
from .secrets import seen


def unseen_by_mover(position: Position) -> int:
    return ~seen(position, position.me) & (1 << len(position.cell_of)) - 1


def move_keys(position: Position) -> list[int]:
    """One for each move. It is odd for a blind pick from a heap, and such moves share their key.

    Keys break ties, so any change to them changes the games that a seed gives.
    """
    program, unseen, keys = position.program, unseen_by_mover(position), []
    # How many values of a pick stand for one tile.
    values_a_tile = {Type.TILE: 1, Type.POSE: program.tiles.ways}
    turn_slots = max(program.tiles.ways, 4)
    for kind, picks in position.choices:
        key, blind = kind + 1, False
        # The last pick comes first.
        for at in range(-1, len(picks) - 1):
            picked, ways = picks[at], values_a_tile.get(program.moves[kind].picks[at].local.type)
            if ways and unseen >> (tile := picked // ways) & 1:
                zone = position.zone_of[tile]
                blind |= zone != NONE and zone not in position.piles
                picked = ~(_place(position, tile) * turn_slots + picked % ways)
            key = key * GAMMA + picked
        keys.append((key << 1 | blind) & MASK)
    return keys


def _place(position: Position, tile: int) -> int:
    """The tile's zone, its height in a stack or its cell, and its owner, packed into one number."""
    zone = position.zone_of[tile]
    pile = position.piles.get(zone)
    spot = pile.index(tile) if pile else max(position.cell_of[tile], 0)
    return (zone + 1 << 12 | spot) << 6 | position.owner_of[tile] + 1
