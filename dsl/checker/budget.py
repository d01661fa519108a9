"""The limits on size and nesting, counted with each definition written out where it is used."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from .. import limits
from ..diagnostics import Note, VariantError, error
from ..diagnostics.source import Span
from ..modules.merge import Entry


class Budget:
    def __init__(self, size: int = 0) -> None:
        self.size = size
        self.depth = 0
        # The definitions being written out, outermost first, each with the place of its use.
        self.open: dict[Entry[Any], Span] = {}

    def spend(self, parts: int, span: Span) -> None:
        self.size += parts
        if self.size > limits.EXPANDED_SIZE:
            message = f"written out in full, the rules have over {limits.EXPANDED_SIZE:,} parts"
            hint = "a definition counts again each time that it is used"
            raise error("limit", message, next(iter(self.open.values()), span), hint)

    def enter(self, span: Span) -> None:
        """Goes one level deeper. The caller takes one off `depth` when it has finished."""
        self.spend(1, span)
        if self.depth >= limits.EXPANDED_NESTING:
            depth = limits.EXPANDED_NESTING
            raise error("limit", f"written out in full, this is nested over {depth} deep", span)
        self.depth += 1

    @contextmanager
    def expanding(self, entry: Entry[Any], span: Span) -> Iterator[None]:
        if entry in self.open:
            raise self._cycle(entry)
        depth = self.depth
        self.enter(span)
        self.open[entry] = span
        try:
            yield
        finally:
            self.depth = depth
            del self.open[entry]

    def _cycle(self, entry: Entry[Any]) -> VariantError:
        entries = list(self.open)
        names = [each.definition.name for each in entries[entries.index(entry) :]]
        # Start from the first one written, so that a cycle is reported once.
        start = min(range(len(names)), key=lambda i: (names[i].span.line, names[i].text))
        first, *others = names[start:] + names[:start]
        shown = [f"`{name.text}`" for name in (first, *others[:5])] + ["..."] * (len(others) > 5)
        message = f"a definition cannot depend on itself: {' needs '.join([*shown, shown[0]])}"
        hint = "inside `replace`, the old value is called `inherited`" if entry.replaced else ""
        notes = (Note("part of the circle", name.span) for name in others[:5])
        return error("definition-cycle", message, first.span, hint, *notes)
