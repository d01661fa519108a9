"""Telling play to stop, from another thread or process."""

from __future__ import annotations

from array import array
from typing import Any


class Stopped(Exception):
    """Play was told to stop."""


class Stop:
    """True once it has been set. `cell` is the memory of one C int, which compiled code polls."""

    def __init__(self, cell: Any = None) -> None:
        self.cell = array("i", [0]) if cell is None else cell

    @classmethod
    def shared(cls) -> Stop:
        """One that can be handed to a process as it starts."""
        import multiprocessing

        return cls(multiprocessing.RawArray("i", 1))

    def set(self) -> None:
        self.cell[0] = 1

    def check(self) -> None:
        if self.cell[0]:
            raise Stopped

    def __bool__(self) -> bool:
        return bool(self.cell[0])
