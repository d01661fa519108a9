"""What each player can see, and positions that they cannot tell from the true one."""

from __future__ import annotations

from ...dsl.bitsets import NONE, collect, members
from ...dsl.core.types import Type
from .chance import Stream
from .position import Position


def seen(position: Position, player: int) -> int:
    """The tiles that this player knows on sight. Nothing is inferred, from passes or otherwise.

    With NONE for the player, those that everyone knows.
    """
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
    twin.tile_at = {cell: becomes[tile] for cell, tile in position.tile_at.items()}
    twin.piles = {zone: [becomes[tile] for tile in pile] for zone, pile in position.piles.items()}
    twin.contents = [renamed(tiles) for tiles in position.contents]
    twin.on_board, twin.face_down = renamed(position.on_board), renamed(position.face_down)
    for values in _tile_variables(twin):
        values.update({holder: renamed(tiles) for holder, tiles in values.items()})
    twin.choices, twin.refusals = [], None
    return twin
