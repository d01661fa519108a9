"""The people who share a screen: whose eyes are on it, and what each has been told."""

from __future__ import annotations

from collections.abc import Sequence

from ...dsl.bitsets import NONE
from ..machine.secrets import seen
from ..records.replaying import Moment


class Audience:
    def __init__(self, people: Sequence[int]) -> None:
        """`people` are seats. With none, or before one takes the screen, `viewer` is NONE."""
        self.people = people
        self.viewer = people[0] if len(people) == 1 else NONE
        # How many moments each has been told of.
        self._told = dict.fromkeys([NONE, *people], 0)
        self._has_secrets = False

    def has_secrets(self, moments: Sequence[Moment]) -> bool:
        """Whether any of the people has known a tile that is not public. Once true, it stays so."""
        unheard = moments[min(self._told[person] for person in self.people) :]
        self._has_secrets = self._has_secrets or any(
            seen(moment.after, person) != seen(moment.after, NONE)
            for moment in unheard
            for person in self.people
        )
        return self._has_secrets

    def turn_to(self, seat: int, moments: Sequence[Moment]) -> None:
        if seat != self.viewer and not self.has_secrets(moments):
            # Nobody has had to look away, so they have read all that the last viewer did.
            self._told[seat] = self._told[self.viewer]
        self.viewer = seat

    def catch_up(self, moments: Sequence[Moment]) -> Sequence[Moment]:
        """Those that the viewer has not been told of. They count as told from now on."""
        unheard, self._told[self.viewer] = moments[self._told[self.viewer] :], len(moments)
        return unheard

    def start_at(self, moment: int) -> None:
        self._told = dict.fromkeys(self._told, moment)

    def go_back_to(self, moment: int) -> None:
        self._told = {seat: min(count, moment) for seat, count in self._told.items()}
