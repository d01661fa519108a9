"""The people round the screen: whose eyes are on it, and what each has been told."""

from __future__ import annotations

from collections.abc import Sequence

from .....dsl.bitsets import NONE
from ....machine.secrets import seen
from ....records.replaying import Moment
from ..narration import tell


class Audience:
    def __init__(self, people: Sequence[int]) -> None:
        """`people` are seats. With none, or before one takes the keyboard, `viewer` is NONE."""
        self.people = people
        self.viewer = people[0] if len(people) == 1 else NONE
        self._told = dict.fromkeys([NONE, *people], 0)
        self._has_secrets = False

    def has_secrets(self, moments: Sequence[Moment]) -> bool:
        """Whether anyone has known what another did not. Once true, it stays so."""
        unheard = moments[min(self._told[person] for person in self.people) :]
        self._has_secrets = self._has_secrets or any(
            seen(moment.after, person) != seen(moment.after, NONE)
            for moment in unheard
            for person in self.people
        )
        return self._has_secrets

    def turn_to(self, seat: int) -> None:
        if not self._has_secrets:
            # They were looking all along.
            self._told[seat] = self._told[self.viewer]
        self.viewer = seat

    def catch_up(self, moments: Sequence[Moment]) -> None:
        for moment in moments[self._told[self.viewer] :]:
            tell(moment, self.viewer)
        self._told[self.viewer] = len(moments)

    def start_at(self, moment: int) -> None:
        self._told = dict.fromkeys(self._told, moment)

    def go_back_to(self, moment: int) -> None:
        self._told = {seat: min(count, moment) for seat, count in self._told.items()}
