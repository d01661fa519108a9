"""Lines of C, with their names, their loops, and the most that they can take."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager

from attrs import frozen

from ...dsl import core
from ...dsl.core.types import Type as T
from ...dsl.diagnostics.source import Span
from ..machine.schema import words
from ..optimiser.facts import Facts
from .c_types import c_type
from .constants import Constants

# A move or a loop that could take more steps, about a millisecond's worth, looks for a stop once.
LONG_STEPS = 1_000_000
# A loop that could take more than this looks on every pass.
_VERY_LONG_STEPS = 30_000_000
# A set of more words is worked on member by member where it can be, and is not copied.
_MOST_NARROW_WORDS = 2


@frozen(eq=False)
class Loop:
    """`key` is C for a number below `keys` that tells the loop's passes apart."""

    line: int
    times: int
    key: str
    keys: int
    # Whether the state stays the same throughout.
    is_pure: bool


class Writer(ABC):
    def __init__(self, facts: Facts, constants: Constants) -> None:
        self.facts, self.constants = facts, constants
        self.lines: list[str] = []
        self.sites: dict[Span, int] = {facts.program.span: 0}
        self.ops: set[str] = set()
        # The most that all the code written so far can take, of time and of stack.
        self.steps = self.stack_bytes = 0
        self.loops: list[Loop] = []
        # The names in C of tiles that are known to be on the board.
        self.laid: set[str] = set()
        # The name of the tile of each pose that a loop has made from one.
        self.tile_of: dict[str, str] = {}
        # Each local's name in C, and the loops that its value depends on.
        self._locals: dict[core.Local, tuple[str, frozenset[Loop]]] = {}
        self._count = 0
        # The names of the calls that are in scope, and that nothing has changed since.
        self.available: dict[str, str] = {}

    @abstractmethod
    def value(self, expr: core.Expr) -> str:
        """A C expression, after any statements that it needs."""

    def name(self) -> str:
        self._count += 1
        return f"v{self._count}"

    def site(self, span: Span | None) -> int:
        return self.sites.setdefault(span, len(self.sites)) if span else 0

    def kept(self, kind: T, text: str, declared: str = "") -> str:
        """Works the value out here, and names it."""
        name = self.name()
        self.lines.append(f"{declared or c_type(kind)} {name} = {text};")
        return name

    def kept_once(self, kind: T, text: str) -> str:
        if text not in self.available:
            self.available[text] = self.kept(kind, text)
        return self.available[text]

    def bind(
        self, local: core.Local, text: str, loops: frozenset[Loop] = frozenset(), declared: str = ""
    ) -> None:
        self._locals[local] = self.kept(local.type, text, declared), loops

    def let(self, local: core.Local, value: core.Expr) -> None:
        if isinstance(value, core.Local):
            self._locals[local] = self._locals[value]
        else:
            loops = self.loops_behind(value)
            self.bind(local, self.value(value), loops)

    def name_of(self, local: core.Local) -> str:
        return self._locals[local][0]

    def loops_behind(self, expr: core.Expr) -> frozenset[Loop]:
        return frozenset[Loop]().union(*(self._locals[each][1] for each in self.facts.free(expr)))

    def is_wide(self, kind: T) -> bool:
        return bool(kind.member) and words(self.facts.program, kind) > _MOST_NARROW_WORDS

    def address(self, group: core.Expr) -> str:
        """Of a set, for as long as the state stays the same."""
        match group:
            case core.Call(op="occupied"):
                return "&s->table.occupied"
            case core.Local() | core.Read() | core.Lookup():
                return f"&{self.value(group)}"
        return f"&{self.kept(group.type, self.value(group))}"

    def offset(self, lookup: core.Lookup) -> str:
        offset = "(intptr_t)0"
        for index, axis in zip(lookup.indices, lookup.ranges, strict=True):
            offset = f"({offset} * {len(axis)} + {self.value(index)} + {-axis.start})"
        return offset

    @contextmanager
    def braces(self, opening: str) -> Iterator[None]:
        self.lines.append(f"{opening} {{")
        outer = dict(self.available)
        yield
        self.available = dict(outer.items() & self.available.items())
        self.lines.append("}")

    @contextmanager
    def unmetered(self) -> Iterator[None]:
        """For what is no part of play."""
        yield

    @contextmanager
    def repeating(
        self, opening: str, times: int, key: str, keys: int, *, is_pure: bool = True
    ) -> Iterator[frozenset[Loop]]:
        """The braces of a loop that can run so many times. Gives what its member depends on."""
        before = self.steps
        if not is_pure:
            self.available.clear()
        with self.braces(opening):
            self.loops.append(loop := Loop(len(self.lines) - 1, times, key, keys, is_pure))
            yield frozenset([loop])
        self.loops.pop()
        once = self.steps - before + 1
        self.steps = before + times * once
        if times * once > _VERY_LONG_STEPS:
            self.lines.insert(loop.line + 1, f"heed_stop({min(once, LONG_STEPS)});")
        elif times * once > LONG_STEPS:
            self.lines.append(f"heed_stop({times * once});")
