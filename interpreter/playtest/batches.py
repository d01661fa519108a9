"""What to play, as data that can be sent to another process, and what comes back.

A game depends only on the rules, the bots, the seed and the number of its deal.
"""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING

from attrs import Factory, define, field, frozen

from ...dsl.core import Program
from ...dsl.equipment.boards.board import Place
from ...dsl.modules.merge import Merged
from ..bots import Bot

if TYPE_CHECKING:
    from ..records import Rules


@frozen
class Lineup:
    """A variant, already optimised, with a bot in each seat."""

    merged: Merged
    program: Program
    bots: tuple[Bot, ...]
    names: tuple[str, ...]

    @property
    def is_built_in(self) -> bool:
        return all(isinstance(bot, str) for bot in self.bots)

    @property
    def searches(self) -> bool:
        return any(isinstance(bot, str) and bot != "random" for bot in self.bots)


@frozen
class Plan:
    """Every lineup plays every deal."""

    lineups: tuple[Lineup, ...]
    seed: int
    max_moves: int
    # Of this many deals, from the first, keep the moves; and of this many, the cells played on.
    samples: int = 0
    landings: int = 0
    # Given if each game is to come back as a line of a record.
    rules: Rules | None = None

    @property
    def logged(self) -> int:
        return 2**63 if self.rules else self.samples


@frozen
class Batch:
    first: int
    count: int

    @property
    def deals(self) -> range:
        return range(self.first, self.first + self.count)


@define
class Games:
    """What one lineup made of a batch."""

    # Of a Tally, from the row of the batch's first deal.
    rows: list[int]
    # For each logged deal, each move as an index into `Position.choices`.
    moves: list[list[int]] = Factory(list)
    landings: Counter[Place] = Factory(Counter)


@frozen
class Played:
    batch: Batch
    games: list[Games]
    lines: list[str]
    # Spent playing, without the time that it took to hand the batch over.
    seconds: float = field(eq=False)
