"""What lowering keeps track of: the slots, and what each local has become."""

from __future__ import annotations

from abc import ABC, abstractmethod

from .. import core
from ..checker import typed as t
from ..core.types import Type as T
from ..diagnostics.source import Span
from .building import ME


class Frame(ABC):
    """Each part of lowering comes back to `value`, which expressions.py supplies."""

    def __init__(self, slots: int = 0) -> None:
        self.slots = slots
        self.locals: dict[t.Local, core.Expr] = {}
        # Where each loop is written, by the slot of its variable.
        self.loops: dict[int, Span] = {}
        # Inside `can`, the player who is asked about.
        self.me: core.Expr = ME

    @abstractmethod
    def value(self, expr: t.Expr) -> core.Expr:
        """The expression, lowered."""

    def slot(self, kind: T, name: str) -> core.Local:
        self.slots += 1
        return core.Local(kind, self.slots - 1, name)

    def member(self, local: t.Local, loop: Span | None) -> core.Local:
        """The slot for a local that is a member of some collection."""
        assert local.type
        if loop:
            self.loops[self.slots] = loop
        self.locals[local] = slot = self.slot(local.type, local.name.text)
        return slot

    def share(self, value: core.Expr, shared: list[core.Bind], name: str = "") -> core.Expr:
        """What to use for a value that is needed often. Any working out goes in `shared`."""
        if isinstance(value, core.Const | core.Local):
            return value
        if value.type is T.ZONE and isinstance(value, core.Call):
            zone, holder = value.arguments
            return core.Call(T.ZONE, value.op, (zone, self.share(holder, shared)))
        shared.append(core.Bind(self.slot(value.type, name), value))
        return shared[-1].local
