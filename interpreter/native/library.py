"""A program's compiled code, and calling it so that faults and Ctrl-C come through."""

from __future__ import annotations

import ctypes
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from ...dsl.core import Program
from ..machine.errors import GameFault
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
        self.sites = translation.sites
        self.c = compiler.library(translation.source, build)
        self.c.tw_workspace_size.restype = ctypes.c_size_t
        with _preparing:
            self.c.tw_prepare()

    def workspace(self, count: int = 1) -> Workspace:
        """Room for the state and the moves of a game. Each thread needs its own."""
        space: Workspace = (ctypes.c_int64 * (count * self.c.tw_workspace_size() // 8))()
        return space

    def check(self, status: int, space: Workspace, seed: int) -> None:
        """Raises the fault that an entry point reported, if it did."""
        if status:
            fault, site, game = space[:3]
            raise GameFault.at(FAULTS[fault], self.sites[site], seed, game)


def interruptibly(call: Callable[[], Answer], stop: ctypes.c_int) -> Answer:
    """Makes the call on another thread, so that this one can hear Ctrl-C and set `stop`."""
    with ThreadPoolExecutor(1) as pool:
        try:
            return pool.submit(call).result()
        finally:
            stop.value = 1
