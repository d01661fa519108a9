"""How tiles, cells and moves are written. A tile that the reader cannot see is named by place."""

from __future__ import annotations

from ...dsl.bitsets import NONE, members
from ...dsl.core import Program
from ...dsl.core.types import Type as T
from ...dsl.equipment import directions, face_name
from .position import Choice, Position
from .secrets import mixed, seen

_DIRECTION_WORDS = {(0, 1): "up", (0, -1): "down", (-1, 0): "left", (1, 0): "right"}


def zone_name(program: Program, zone: int) -> str:
    name, holder = program.zones[zone].name, program.zones[zone].holder
    return name if holder == NONE else f"{program.seats.names[holder]}.{name}"


class Notation:
    """Writes for one player, or with `reader` None for someone who sees every tile."""

    def __init__(self, position: Position, reader: int | None) -> None:
        self.position = position
        self.program = position.program
        self.seen = -1 if reader is None else seen(position, reader)

    def move(self, choice: Choice) -> str:
        """Such as `slide d2-d3`, `lay 6/4 a1` or `pass`."""
        move = self.program.moves[choice[0]]
        text, lifted = move.name, False
        for pick, picked in zip(move.picks, choice[1], strict=True):
            kind = pick.local.type
            text += ("-" if lifted and kind is T.CELL else " ") + self.value(kind, picked)
            lifted = (
                kind in (T.TILE, T.POSE) and self.position.cell_of[self._tile(kind, picked)] != NONE
            )
        return text

    def picks_unseen(self, choice: Choice) -> bool:
        kinds = (pick.local.type for pick in self.program.moves[choice[0]].picks)
        return any(
            kind in (T.TILE, T.POSE) and not self.seen >> self._tile(kind, picked) & 1
            for kind, picked in zip(kinds, choice[1], strict=True)
        )

    def value(self, kind: T, value: int) -> str:
        if kind.member:
            return f"[{', '.join(sorted(self.value(kind.member, m) for m in members(value)))}]"
        match kind:
            case T.TILE:
                return self._picked(self.position.pose_of[value])
            case T.POSE:
                return self._picked(value)
            case T.TRUTH:
                return "yes" if value else "no"
            case T.PLAYER:
                return "nobody" if value == NONE else self.program.seats.names[value]
            case T.CELL:
                known = value < len(self.position.board.places)
                return self.position.board.name(value if known else NONE)
            case T.DIRECTION:
                dx, dy = directions.offset(value)
                return _DIRECTION_WORDS.get((dx, dy), f"{dx},{dy}")
            case T.ZONE:
                return "[]" if value == NONE else self.value(T.TILES, self.position.contents[value])
        return "[]" if kind is T.NOTHING else str(value)

    def face(self, pose: int) -> str:
        """The owner's mark and the digits, as in a diagram; `?` for digits out of sight."""
        tile = pose // self.program.tiles.ways
        mark = self.program.seats.mark(self.position.owner_of[tile])
        digits = face_name(self.program.tiles.poses[pose])
        if not digits:
            return mark.rstrip(":") or "*"
        return mark + (digits if self.seen >> tile & 1 else "?")

    def _tile(self, kind: T, value: int) -> int:
        return value // self.program.tiles.ways if kind is T.POSE else value

    def _picked(self, pose: int) -> str:
        position = self.position
        tile, turns = divmod(pose, self.program.tiles.ways)
        zone, in_sight = position.zone_of[tile], self.seen >> tile & 1
        way_round = f"={face_name(self.program.tiles.poses[pose])}" if in_sight else f"~{turns}"
        way_round = "" if pose == position.pose_of[tile] else way_round
        if zone == NONE:
            return position.board.name(position.cell_of[tile]) + way_round
        if in_sight and self._face_says_which(tile):
            return self.face(pose)
        if in_sight and self.program.zones[zone].is_heap:
            return f"{zone_name(self.program, zone)}:{self.face(pose)}"
        return f"{zone_name(self.program, zone)}[{self._number_in_zone(tile)}]{way_round}"

    def _face_says_which(self, tile: int) -> bool:
        """A bare face is a tile with no twin in sight, or else the mover's own."""
        position, twins = self.position, self.program.tiles.twins[tile]
        zone = self.program.zones[position.zone_of[tile]]
        rivals = [
            position.zone_of[twin]
            for twin in members(twins & self.seen & ~position.on_board)
            if position.owner_of[twin] == position.owner_of[tile]
            and (position.zone_of[twin] != position.zone_of[tile] or not zone.is_heap)
        ]
        mine = [z for z in rivals if self.program.zones[z].holder == position.me]
        own_first = zone.holder == position.me and all(z > position.zone_of[tile] for z in mine)
        return not rivals or own_first

    def _number_in_zone(self, tile: int) -> int:
        zone = self.position.zone_of[tile]
        if zone in self.position.piles:
            return self.position.piles[zone][::-1].index(tile) + 1
        heap = self.position.contents[zone]
        return [*members(heap & self.seen), *mixed(self.position, heap & ~self.seen)].index(
            tile
        ) + 1


class Onlooker(Notation):
    """Writes a move for someone who watched it, and saw the `revealed` tiles as it was played.

    Of any other tile in a heap they learn only the heap: its number there would hint at its digits.
    """

    def __init__(self, position: Position, reader: int | None, revealed: int = 0) -> None:
        super().__init__(position, reader)
        self.revealed = revealed & ~self.seen
        self.seen |= revealed

    def _picked(self, pose: int) -> str:
        tile = pose // self.program.tiles.ways
        zone = self.position.zone_of[tile]
        if self.revealed >> tile & 1 and zone != NONE:
            own = self.program.zones[zone].holder == self.position.me
            return ("" if own else f"{zone_name(self.program, zone)}:") + self.face(pose)
        if self.seen >> tile & 1:
            return super()._picked(pose)
        if zone == NONE or zone in self.position.piles:
            # That a tile can be turned would tell that it is no double.
            return super()._picked(self.position.pose_of[tile])
        return f"{zone_name(self.program, zone)}[?]"
