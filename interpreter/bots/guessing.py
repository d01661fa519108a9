"""All that a bot may know of the true position. native/runtime/guessing.h is the twin."""

from __future__ import annotations

from ...dsl import core
from ...dsl.bitsets import NONE
from ...dsl.core.types import Type
from ..machine.chance import GAMMA, MASK
from ..machine.position import Position
from ..machine.secrets import seen


def unseen_by_mover(position: Position) -> int:
    return ~seen(position, position.me) & (1 << len(position.cell_of)) - 1


def pick_ways(program: core.Program, move: core.Move) -> list[int]:
    """How many values of each pick stand for one tile; 0 for a pick of something else."""
    ways = {Type.TILE: 1, Type.POSE: program.tiles.ways}
    return _last_first([ways.get(pick.local.type, 0) for pick in move.picks])


def _last_first(picks: list[int]) -> list[int]:
    """The order in which the native engine keeps picks."""
    return picks[-1:] + picks[:-1]


def move_keys(position: Position) -> list[int]:
    """A number for each move that is the same in every guess, as unseen tiles go by their place.

    It is odd for a blind pick from a heap, and such moves share their key.
    """
    program, unseen, keys = position.program, unseen_by_mover(position), []
    kinds = [pick_ways(program, move) for move in program.moves]
    for kind, picks in position.choices:
        key, blind = kind + 1, False
        for picked, ways in zip(_last_first(list(picks)), kinds[kind], strict=True):
            if ways and unseen >> (tile := picked // ways) & 1:
                zone = position.zone_of[tile]
                blind |= zone != NONE and zone not in position.piles
                picked = ~(_place(position, tile) << 2 | picked % ways)
            key = key * GAMMA + picked
        keys.append((key << 1 | blind) & MASK)
    return keys


def _place(position: Position, tile: int) -> int:
    zone = position.zone_of[tile]
    pile = position.piles.get(zone)
    spot = pile.index(tile) if pile else max(position.cell_of[tile], 0)
    return (zone + 1 << 12 | spot) << 6 | position.owner_of[tile] + 1


def has_chance_in_play(program: core.Program) -> bool:
    """Whether anything but the deal is left to chance."""
    later = (block for block in program.blocks if block is not program.setup)
    return any(
        isinstance(each, core.Roll)
        or (isinstance(each, core.Do) and each.action in ("shuffle", "scatter"))
        for block in later
        for each in core.flatten(block)
    )
