"""A program's compiled code, and calling it so that faults and Ctrl-C come through."""

from __future__ import annotations

import ctypes
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from ...dsl.core import Program
from ..machine.errors import GameFault
from ..machine.stop import Stop
from . import compiler
from .translation import FAULTS, translate

Answer = TypeVar("Answer")
Workspace = ctypes.Array[ctypes.c_int64]

# The runtime's tables are shared by every user of a library, and are filled once.
_preparing = threading.Lock()


class Library:
    """`program` is already optimised. `parts` name the runtime files to include."""

    def __init__(
        self,
        program: Program,
        parts: Sequence[str],
        preface: str = "",
        *,
        build: compiler.Build = "full",
    ) -> None:
        translation = translate(program, parts, preface)
        self.program = program
        self.source = translation.source
        self.sites = translation.sites
        self.c = compiler.library(translation.source, build)
        self.c.tw_workspace_size.restype = ctypes.c_size_t
        with _preparing:
            self.c.tw_prepare()

    def workspace(self, count: int = 1) -> Workspace:
        """Room for the state and the moves of a game. Each thread needs its own."""
        space: Workspace = (ctypes.c_int64 * (count * self.c.tw_workspace_size() // 8))()
        return space

    def memory(self, sizer: str) -> Workspace:
        """As many zeros as this entry point says."""
        size = self.c[sizer]
        size.restype = ctypes.c_size_t
        memory: Workspace = (ctypes.c_int64 * (size() // 8 + 1))()
        return memory

    def fault(self, trouble: Workspace | tuple[int, int], seed: int, game: int = 0) -> GameFault:
        """`trouble` starts with a fault's number and site, as a workspace does after one."""
        return GameFault.at(FAULTS[trouble[0]], self.sites[trouble[1]], seed, game)


def flag(stop: Stop) -> object:
    """As the argument `const volatile int *stop`."""
    return ctypes.byref(ctypes.c_int.from_buffer(stop.cell))


def interruptibly(call: Callable[[Stop], Answer]) -> Answer:
    """Makes the call on another thread, so that this one can hear Ctrl-C and stop it."""
    stop = Stop()
    with ThreadPoolExecutor(1) as pool:
        try:
            return pool.submit(call, stop).result()
        finally:
            stop.set()
