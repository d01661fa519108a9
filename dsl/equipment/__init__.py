"""What a game is played with: seats, a board and a set of tiles, and their written names."""

from __future__ import annotations

import itertools
import re
from collections.abc import Iterator
from functools import cached_property
from typing import Literal

from attrs import frozen

from ..bitsets import NONE

Face = tuple[int, ...]
Shape = Literal["squares", "triangles", "line", "none"]

PORTS = {"pieces": 0, "dominoes": 2, "triangles": 3, "squares": 4}


@frozen
class Seats:
    names: tuple[str, ...]
    least: int
    most: int
    teams: int = 0

    def __len__(self) -> int:
        return len(self.names)

    @property
    def sides(self) -> int:
        """How many can win: the teams, or else the players. Seat n is on side n % sides."""
        return self.teams or len(self.names)

    def team(self, player: int) -> int:
        if player == NONE:
            return 0
        return sum(1 << seat for seat in range(player % self.sides, len(self), self.sides))

    def mark(self, player: int) -> str:
        """What stands before the digits of this player's tile: `s` in `s1/2`, or `p1:`."""
        if player == NONE:
            return ""
        initials = {name[0] for name in self.names}
        return self.names[player][0] if len(initials) == len(self) else f"{self.names[player]}:"


@frozen
class BoardPlan:
    shape: Shape
    files: int = 0
    ranks: int = 0

    def coordinates(self, name: str) -> tuple[int, int] | None:
        """File and rank on squares, arm and depth on a line, x and y on triangles."""
        if name == "centre" and self.shape in ("triangles", "line"):
            return 0, 0
        if self.shape == "triangles":
            found = re.fullmatch(r"(-?[0-9]{1,3}),(-?[0-9]{1,3})", name)
            return (int(found[1]), int(found[2])) if found else None
        found = re.fullmatch(r"([a-z]{1,2})([1-9][0-9]{0,2})", name)
        if not found:
            return None
        letters = [ord(letter) - ord("a") + 1 for letter in found[1]]
        x, y = letters[-1] + 26 * sum(letters[:-1]), int(found[2])
        return (x, y) if self.shape == "line" or (x <= self.files and y <= self.ranks) else None

    def cell_name(self, x: int, y: int) -> str:
        if (x, y) == (0, 0):
            return "centre"
        if self.shape == "triangles":
            return f"{x},{y}"
        first, last = divmod(x - 1, 26)
        return (chr(ord("a") + first - 1) if first else "") + f"{chr(ord('a') + last)}{y}"


@frozen(slots=False)
class TileSet:
    """Tile `t` turned `r` times is pose `t * ways + r`. Equal tiles are numbered together."""

    shape: str
    faces: tuple[Face, ...]
    owners: tuple[int, ...]
    both_ways: bool = False

    def __len__(self) -> int:
        return len(self.faces)

    @property
    def ports(self) -> int:
        return PORTS[self.shape]

    @cached_property
    def ways(self) -> int:
        return max(self.ports, 1)

    @cached_property
    def digits(self) -> int:
        """One more than the highest digit."""
        return max((digit for face in self.faces for digit in face), default=0) + 1

    @cached_property
    def poses(self) -> tuple[Face, ...]:
        """The digit that each pose shows at each port."""
        return tuple(turned for face in self.faces for turned in rotations(face))

    @cached_property
    def looks(self) -> tuple[int, ...]:
        """How many ways round each tile looks different."""
        return tuple(len(set(rotations(face))) for face in self.faces)

    @cached_property
    def twins(self) -> tuple[int, ...]:
        """For each tile, the set of other tiles that can be turned to look like it."""
        kinds = [min(rotations(face)) for face in self.faces]
        alike = dict.fromkeys(kinds, 0)
        for tile, kind in enumerate(kinds):
            alike[kind] |= 1 << tile
        return tuple(alike[kind] & ~(1 << tile) for tile, kind in enumerate(kinds))

    @cached_property
    def with_digit(self) -> tuple[tuple[int, ...], ...]:
        """For each port and digit, the set of poses that show that digit there."""
        found = [[0] * self.digits for _ in range(self.ports)]
        for pose, face in enumerate(self.poses):
            for port, digit in enumerate(face):
                found[port][digit] |= 1 << pose
        return tuple(map(tuple, found))

    def showing(self, face: Face) -> list[int]:
        """One pose for each tile that the written face can mean."""
        return list(self._poses_by_face.get(face, ()))

    @cached_property
    def _poses_by_face(self) -> dict[Face, list[int]]:
        found: dict[Face, list[int]] = {}
        for tile, own in enumerate(self.faces):
            for turns, face in enumerate(
                rotations(own)[: 1 if self.both_ways else self.looks[tile]]
            ):
                found.setdefault(face, []).append(tile * self.ways + turns)
        return found


def rotations(face: Face) -> list[Face]:
    return [face[turn:] + face[:turn] for turn in range(max(len(face), 1))]


def faces(shape: str, low: int, high: int, both_ways: bool) -> Iterator[Face]:
    """Each combination of digits once, or with `both_ways` once for each way round."""
    for face in itertools.product(range(low, high + 1), repeat=PORTS[shape]):
        if face == min(rotations(face)):
            yield from sorted(set(rotations(face))) if both_ways else [face]


def face_name(face: Face) -> str:
    return "/".join(map(str, face))
