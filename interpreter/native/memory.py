"""Handing a game's history to `strong`. runtime/history.h is the other side."""

from __future__ import annotations

import ctypes
from collections.abc import Iterator
from contextlib import contextmanager

from ...dsl.bitsets import NONE
from ..machine.history import History
from .library import Library, Workspace


class _History(ctypes.Structure):
    _fields_ = (
        ("start", ctypes.c_char_p),
        ("moves", ctypes.c_char_p),
        ("length", ctypes.c_int64),
        ("watched", ctypes.c_int64),
        ("beliefs", ctypes.POINTER(ctypes.c_int64)),
        ("space", ctypes.POINTER(ctypes.c_int64)),
    )


# A history as it was handed over: its start, its moves, and C's note of how much it has watched.
_Handed = tuple[bytes, bytes, _History]


class Memory:
    """Each seat's last belief, so that a bot asked at every turn studies each move only once."""

    def __init__(self, library: Library) -> None:
        self._library = library
        # Those that no thread is using.
        self._idle: list[tuple[Workspace, dict[int, _Handed]]] = []

    @contextmanager
    def recalling(self, history: History, seat: int) -> Iterator[object]:
        """The argument `History *`, for a position in which this seat is to move."""
        try:
            beliefs, last = self._idle.pop()
        except IndexError:
            beliefs, last = self._library.memory("tw_beliefs_size"), {}
        numbers = history.numbers()
        start, moves = history.first_position.numbers().tobytes(), numbers.tobytes()
        goes_on = seat in last and last[seat][0] == start and moves.startswith(last[seat][1])
        watched = last[seat][2].watched if goes_on else NONE
        handed = _History(start, moves, len(numbers), watched, beliefs, self._library.workspace())
        last[seat] = start, moves, handed
        yield ctypes.byref(handed)
        self._idle.append((beliefs, last))
