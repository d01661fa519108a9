"""The whole state of a game, secrets included, and the two ways that a tile changes place."""

from __future__ import annotations

import copy
from enum import IntEnum

from ...dsl import limits
from ...dsl.bitsets import NONE, collect
from ...dsl.core import BOX, Program
from ...dsl.core.types import Type as T
from ...dsl.equipment import directions
from ...dsl.equipment.boards import Board
from .chance import Chance

# Which move of the program, and the value of each of its picks.
Choice = tuple[int, tuple[int, ...]]


class Outcome(IntEnum):
    NONE = 0
    WIN = 1
    DRAW = 2
    LOSS = 3


class Position:
    def __init__(self, program: Program, chance: Chance) -> None:
        self.program = program
        self.chance = chance
        self.empty_board = program.board
        self.scores = [0] * len(program.seats)
        # For each variable, the holders whose value has been set.
        self.variables: list[dict[int, int]] = [{} for _ in program.variables]
        self.round = 0
        self.total_moves = 0
        self.me = 0
        self.next = NONE
        self.again = False
        # How the last round ended; once the game is over, how the game did.
        self.outcome = Outcome.NONE
        self.winners = 0
        self.reason = NONE
        self.over = False
        self.choices: list[Choice] = []
        self.fired = [0] * len(program.rules)
        self.changes = 0
        self.clear_table()

    def clear_table(self) -> None:
        tiles = self.program.tiles
        self.board: Board = self.empty_board.copy()
        self.tile_at: dict[int, int] = {}
        self.occupied = 0
        self.on_board = 0
        self.cell_of = [NONE] * len(tiles)
        self.zone_of = [BOX] * len(tiles)
        self.pose_of = [tile * tiles.ways for tile in range(len(tiles))]
        self.owner_of = list(tiles.owners)
        self.contents = [(1 << len(tiles)) - 1] + [0] * (len(self.program.zones) - 1)
        # The tiles of each ordered zone, bottom first.
        self.piles = {z: [] if z != BOX else list(range(len(tiles))) for z in self._ordered_zones()}
        self.face_down = 0
        # Out of sight or not, everyone knows which tiles these are.
        self.shown = 0
        self.moves = self.passes = self.quiet_moves = 0
        # What each tile on the board refuses; see matching.py. Dropped when the board changes.
        self.refusals: list[list[int]] | None = None

    def _ordered_zones(self) -> list[int]:
        return [index for index, zone in enumerate(self.program.zones) if zone.ordered]

    def size(self, kind: T) -> int:
        """How many values a collection of this type of member can hold."""
        tiles = self.program.tiles
        return {
            T.NUMBER: limits.HIGHEST_MEMBER + 1,
            T.PLAYER: len(self.program.seats),
            T.TILE: len(tiles),
            T.POSE: len(tiles.poses),
            T.CELL: self.board.capacity,
            T.CORNER: self.board.capacity + 2,
            T.DIRECTION: directions.DIRECTIONS,
        }[kind]

    def owned(self, player: int) -> int:
        return collect(tile for tile, owner in enumerate(self.owner_of) if owner == player)

    def copy(self) -> Position:
        twin = copy.copy(self)
        twin.chance = self.chance.copy()
        twin.board = self.board.copy()
        twin.variables = [values.copy() for values in self.variables]
        twin.piles = {zone: pile.copy() for zone, pile in self.piles.items()}
        twin.tile_at = self.tile_at.copy()
        for name in ("scores", "fired", "cell_of", "zone_of", "pose_of", "owner_of", "contents"):
            setattr(twin, name, getattr(self, name).copy())
        return twin

    def forget(self, lifetime: str) -> None:
        """Reset the variables that last for a turn, or for a turn or a round."""
        for variable, values in zip(self.program.variables, self.variables, strict=True):
            if variable.lifetime in ("turn", lifetime):
                values.clear()

    def lift(self, tile: int) -> None:
        """Takes the tile from where it is; `lay` or `store` must follow."""
        cell, zone, bit = self.cell_of[tile], self.zone_of[tile], 1 << tile
        if cell != NONE:
            del self.tile_at[cell]
            self.occupied &= ~(1 << cell)
            self.on_board &= ~bit
            self.face_down &= ~bit
            self.refusals = None
        else:
            self.contents[zone] &= ~bit
            if zone in self.piles:
                self.piles[zone].remove(tile)
        self.cell_of[tile] = self.zone_of[tile] = NONE
        self.changes += 1

    def lay(self, pose: int, cell: int, face_down: bool) -> None:
        tile = pose // self.program.tiles.ways
        self.cell_of[tile], self.pose_of[tile], self.tile_at[cell] = cell, pose, tile
        self.occupied |= 1 << cell
        self.on_board |= 1 << tile
        self.face_down |= face_down << tile
        self.refusals = None
        self.board.uncover(cell)

    def store(self, tile: int, zone: int) -> None:
        self.zone_of[tile], self.pose_of[tile] = zone, tile * self.program.tiles.ways
        self.contents[zone] |= 1 << tile
        if zone in self.piles:
            self.piles[zone].append(tile)
