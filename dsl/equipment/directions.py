"""A direction is a step of a few files and ranks. They are numbered so that a set fits a word."""

from __future__ import annotations

from ..diagnostics.faults import Fault, Faulted
from ..limits import DIRECTION_REACH

_SPAN = 2 * DIRECTION_REACH + 1
DIRECTIONS = _SPAN * _SPAN
STANDING_STILL = DIRECTIONS // 2
COMPASS = (1 << DIRECTIONS) - 1 - (1 << STANDING_STILL)


def direction(dx: int, dy: int) -> int:
    if max(abs(dx), abs(dy)) > DIRECTION_REACH:
        raise Faulted(Fault.NO_DIRECTION)
    return STANDING_STILL + dy * _SPAN + dx


def offset(way: int) -> tuple[int, int]:
    dy, dx = divmod(way, _SPAN)
    return dx - DIRECTION_REACH, dy - DIRECTION_REACH


def opposite(way: int) -> int:
    return DIRECTIONS - 1 - way
