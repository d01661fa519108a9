"""What each player can see, and positions that they cannot tell from the true one."""

from __future__ import annotations

from ...dsl.bitsets import NONE, collect, members
from ...dsl.core import NO, Do, Program, flatten
from ...dsl.core.types import Type
from .chance import SEEDS, Chance, Stream
from .position import Position


def seen(position: Position, player: int | None) -> int:
    """The tiles that this player knows on sight. Nothing is inferred, from passes or otherwise.

    With NONE for the player, those that everyone knows; with None, every tile.
    """
    if player is None:
        return (1 << len(position.cell_of)) - 1
    own = position.owned(player) if player != NONE else 0
    known = position.shown | position.on_board & (own | ~position.face_down)
    for zone, contents in zip(position.program.zones, position.contents, strict=True):
        if zone.shows_to(player):
            known |= contents
    return known


def refilled(position: Position, player: int, stream: Stream) -> Position:
    """A copy with the tiles that the player cannot see shuffled among their places.

    Unseen tiles with one owner form a pool. The result depends only on the player's view and the
    stream. Its moves are not listed, and it keeps the true position's `chance`.
    """
    unseen = members(~seen(position, player) & (1 << len(position.cell_of)) - 1)
    becomes = list(range(len(position.cell_of)))
    for owner in sorted({position.owner_of[tile] for tile in unseen}):
        pool = [tile for tile in unseen if position.owner_of[tile] == owner]
        places = sorted(pool, key=lambda tile: _place(position, tile))
        stream.shuffle(pool)
        for old, new in zip(places, pool, strict=True):
            becomes[old] = new
    return _renamed(position, becomes, unseen)


def guess(position: Position, player: int, stream: Stream) -> Position:
    """A determinisation: the position refilled, and with other luck to come."""
    twin = refilled(position, player, stream)
    twin.chance = Chance(stream.below(SEEDS))
    twin.chance.start_round(twin.round)
    return twin


def has_secrets(program: Program) -> bool:
    """Whether a tile can ever be out of someone's sight."""
    statements = (each for block in program.blocks for each in flatten(block))
    return any(zone.visibility != "open" for zone in program.zones) or any(
        each.action == "hide" or (each.action in ("put_on", "scatter") and each.arguments[2] != NO)
        for each in statements
        if isinstance(each, Do)
    )


def mixed(position: Position, tiles: int) -> list[int]:
    """Unseen tiles of a heap in an order that says nothing of their digits, anew at each move."""
    order = members(tiles)
    Stream(position.chance.key, ~position.total_moves).shuffle(order)
    return sorted(order, key=lambda tile: (position.owner_of[tile], _place(position, tile)))


def _place(position: Position, tile: int) -> tuple[int, ...]:
    """Orders unseen tiles by what everyone knows of them."""
    zone = position.zone_of[tile]
    height = position.piles[zone].index(tile) if zone in position.piles else 0
    marks = (
        values[holder] >> tile & 1
        for values in _tile_variables(position)
        for holder in sorted(values)
    )
    return zone, position.cell_of[tile], height, *marks


def _tile_variables(position: Position) -> list[dict[int, int]]:
    pairs = zip(position.program.variables, position.variables, strict=True)
    return [values for variable, values in pairs if variable.type is Type.TILES]


def _renamed(position: Position, becomes: list[int], unseen: list[int]) -> Position:
    def renamed(tiles: int) -> int:
        return collect(becomes[tile] for tile in members(tiles))

    twin = position.copy()
    for old in unseen:
        new = becomes[old]
        twin.cell_of[new], twin.zone_of[new] = position.cell_of[old], position.zone_of[old]
        twin.pose_of[new] = new * position.program.tiles.ways
    twin.piles = {zone: [becomes[tile] for tile in pile] for zone, pile in position.piles.items()}
    twin.face_down = renamed(position.face_down)
    for values in _tile_variables(twin):
        values.update({holder: renamed(tiles) for holder, tiles in values.items()})
    twin.choices = []
    twin.reindex()
    return twin
