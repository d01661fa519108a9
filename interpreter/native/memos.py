"""Remembering, within a loop, a costly value that its other passes will ask for again.

In `for each tile, for each cell: ...`, what depends on the cell alone is worked out once for each
cell that is asked about. It is first worked out just where it would have been, so faults are the
same.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from itertools import takewhile

from ...dsl import core
from ..machine.schema import words
from .c_types import c_type
from .writer import Loop, Writer

# Anything cheaper costs less than a wrong guess at whether it is known yet.
_LEAST_WORK = 30
# Of the stack, for all the memos of a program.
_MOST_BYTES = 64 << 10


class MemoWriter(Writer):
    memo_bytes = 0
    # The loops behind the innermost value that is being remembered.
    _remembering: frozenset[Loop] | None = None

    def remembered(self, expr: core.Expr, write: Callable[[core.Expr], str]) -> str:
        if not self.loops or self.facts.work(expr) < _LEAST_WORK:
            return write(expr)
        behind = self.loops_behind(expr)
        if behind == self._remembering or not (found := self._memo_for(expr, behind)):
            return write(expr)
        outer, keyed = found
        memo, entries, key = self.name(), math.prod(each.keys for each in keyed), "0"
        for each in keyed:
            key = f"({key} * {each.keys} + {each.key})"
        room = f"{c_type(expr.type)} {memo}[{entries}]; bool {memo}_known[{entries}]"
        self.lines[outer.line] = f"{room} = {{0}}; {self.lines[outer.line]}"
        self.memo_bytes += entries * self._bytes(expr)
        before, self._remembering = self._remembering, behind
        with self.braces(f"if (is_first_time({memo}_known, {key}))"):
            self.lines.append(f"{memo}[{key}] = {write(expr)};")
        self._remembering = before
        return f"{memo}[{key}]"

    def _memo_for(self, expr: core.Expr, behind: frozenset[Loop]) -> tuple[Loop, list[Loop]] | None:
        """The outermost loop that the value ignores, and those inside it that it depends on."""
        unchanging = list(takewhile(lambda each: each.is_pure, reversed(self.loops)))[::-1]
        for depth, loop in enumerate(unchanging):
            keyed = [each for each in unchanging[depth:] if each in behind]
            size = math.prod(each.keys for each in keyed) * self._bytes(expr)
            if loop.times > 1 and loop not in behind and 0 < size <= _MOST_BYTES - self.memo_bytes:
                return loop, keyed
        return None

    def _bytes(self, expr: core.Expr) -> int:
        """Of an entry, with the byte that says whether it is known."""
        return 1 + (8 * words(self.facts.program, expr.type) if expr.type.member else 4)
