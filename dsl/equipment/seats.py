"""Who plays: the players' names, their teams and the marks on their tiles."""

from __future__ import annotations

from attrs import frozen

from ..bitsets import NONE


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
