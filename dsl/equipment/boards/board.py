"""What every board has.

A cell has ports, and a tile on it shows one digit at each. Ports of different cells meet, and
`match` compares the digits that meet.
"""

from __future__ import annotations

import copy
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Self

from ...bitsets import NONE
from ...diagnostics.faults import Fault, Faulted
from .. import BoardPlan

Place = tuple[int, int]
Port = tuple[int, int]  # a cell, and which of its ports


class Board(ABC):
    """A board with no edge numbers its cells in the order that play uncovers them."""

    has_edge = False

    def __init__(self, plan: BoardPlan, capacity: int) -> None:
        self.plan = plan
        self.capacity = capacity
        self.places: list[Place] = []
        self.numbers: dict[Place, int] = {}

    @property
    def cells(self) -> int:
        return (1 << len(self.places)) - 1

    def has(self, cell: int) -> bool:
        """A variable may hold a cell of an earlier round, which this one has not uncovered."""
        return 0 <= cell < len(self.places)

    def cell_at(self, x: int, y: int) -> int:
        return self.numbers.get((x, y), NONE)

    def name(self, cell: int) -> str:
        return "nowhere" if cell == NONE else self.plan.cell_name(*self.places[cell])

    @abstractmethod
    def meets(self, cell: int, port: int) -> Sequence[Port]:
        """The ports of other cells that meet this one."""

    @abstractmethod
    def beside(self, cell: int) -> int:
        """The cells that share a side with this one."""

    @abstractmethod
    def uncover(self, cell: int) -> None:
        """A tile was laid here, so the cells beside it must exist."""

    def copy(self) -> Self:
        """A board that can grow without changing this one."""
        twin = copy.copy(self)
        for name, value in vars(self).items():
            if isinstance(value, list | dict):
                setattr(twin, name, value.copy())
        return twin

    def _add(self, place: Place) -> int:
        if len(self.places) == self.capacity:
            raise Faulted(Fault.TABLE_FULL)
        self.numbers[place] = len(self.places)
        self.places.append(place)
        return self.numbers[place]
