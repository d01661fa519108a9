"""Playing variants. Only the names listed here are public."""

import importlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ..dsl import VariantError
    from .bots import choose
    from .game import Move, State, Variant, load
    from .machine.errors import GameFault, IllegalMove
    from .machine.result import Result
    from .machine.view import Tile, View
    from .playtest.comparison import Comparison, compare
    from .playtest.ladders import Ladder, ladder
    from .playtest.simulation import simulate
    from .playtest.summary import Summary
    from .playtest.sweeps import Sweep, sweep
    from .tools.aec import pettingzoo_env

__all__ = [
    "Comparison",
    "GameFault",
    "IllegalMove",
    "Ladder",
    "Move",
    "Result",
    "State",
    "Summary",
    "Sweep",
    "Tile",
    "Variant",
    "VariantError",
    "View",
    "choose",
    "compare",
    "ladder",
    "load",
    "pettingzoo_env",
    "simulate",
    "sweep",
]

# Imported on first use, so that a command loads only what it needs, and hears Ctrl-C as it does.
_HOMES = {
    "..dsl": ("VariantError",),
    ".tools.aec": ("pettingzoo_env",),
    ".bots": ("choose",),
    ".machine.result": ("Result",),
    ".machine.errors": ("GameFault", "IllegalMove"),
    ".game": ("Move", "State", "Variant", "load"),
    ".playtest.comparison": ("Comparison", "compare"),
    ".playtest.ladders": ("Ladder", "ladder"),
    ".playtest.simulation": ("simulate",),
    ".playtest.summary": ("Summary",),
    ".playtest.sweeps": ("Sweep", "sweep"),
    ".machine.view": ("Tile", "View"),
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        for home, names in _HOMES.items():
            if name in names:
                return getattr(importlib.import_module(home, __name__), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__
