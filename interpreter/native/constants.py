"""The numbers and tables of the rules: written into the C, or else given to it as it runs."""

from __future__ import annotations

import array as arrays
from collections.abc import Iterator, Sequence

from ...dsl.bitsets import NONE
from ...dsl.core.types import Type as T
from ..optimiser.facts import Facts
from . import c_types

# Other constants say what to do rather than how much, and the C is far quicker for knowing them.
_GIVEN_TYPES = (T.NUMBER, T.NUMBERS, T.TILES, T.POSES, T.CELLS, T.CELL)


class Constants:
    def __init__(self, facts: Facts) -> None:
        self.facts = facts
        self.given = bytearray()
        self._tables: dict[tuple[T, tuple[int, ...]], str] = {}

    def literal(self, kind: T, value: int) -> str:
        return c_types.literal(self.facts, kind, value)

    def table(self, kind: T, values: tuple[int, ...]) -> str:
        return self._tables.setdefault((kind, values), f"T{len(self._tables)}")

    def definitions(self) -> Iterator[str]:
        for (kind, values), name in self._tables.items():
            is_small = not kind.member and max(map(abs, values)) < 1 << 15
            items = (c_types.initialiser(self.facts, kind, value) for value in values)
            yield c_types.array("Small" if is_small else c_types.c_type(kind), name, items)


class GivenConstants(Constants):
    """The C reads them through `s->given`."""

    def literal(self, kind: T, value: int) -> str:
        if kind not in _GIVEN_TYPES or (kind is T.CELL and value == NONE):
            return super().literal(kind, value)
        return f"{self._added(kind, [value])}[0]"

    def table(self, kind: T, values: tuple[int, ...]) -> str:
        # Equal tables of sets are large, and seldom equal by chance.
        if kind.member and (known := self._tables.get((kind, values))):
            return known
        name = self._tables[kind, values] = self._added(kind, values)
        return name

    def definitions(self) -> Iterator[str]:
        return iter(())

    def _added(self, kind: T, values: Sequence[int]) -> str:
        start = f"((const {c_types.c_type(kind)} *)(s->given + {len(self.given) // 8}))"
        if kind.member:
            parts = (part for each in values for part in c_types.in_words(self.facts, kind, each))
            self.given += arrays.array("Q", parts)
        else:
            self.given += arrays.array("i", [*values, *[0] * (len(values) % 2)])
        return start
