"""How the core's values are written in C."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping

from ...dsl.core.types import Type as T
from ..machine.schema import WORD, words
from ..optimiser.facts import Facts

# In the order of their numbers in C.
TYPES = tuple(T)
# Players and directions fit one word, and corners are sized with the cells.
_FAMILY = {
    T.NUMBERS: "numbers",
    T.CHOICES: "numbers",
    T.PLAYERS: "few",
    T.DIRECTIONS: "few",
    T.TILES: "tiles",
    T.POSES: "poses",
    T.CELLS: "cells",
    T.CORNERS: "cells",
}


def family(kind: T) -> str:
    """The prefix of the functions in runtime/sets.h for this collection."""
    return _FAMILY[kind]


def c_type(kind: T) -> str:
    return _FAMILY[kind].capitalize() if kind.member else "int"


def initialiser(facts: Facts, kind: T, value: int) -> str:
    if not kind.member:
        return str(int(value))
    return "{{" + ",".join(f"{part:#x}u" for part in in_words(facts, kind, value)) + "}}"


def in_words(facts: Facts, kind: T, value: int) -> Iterator[int]:
    return (value >> WORD * index & (1 << WORD) - 1 for index in range(words(facts.program, kind)))


def literal(facts: Facts, kind: T, value: int) -> str:
    text = initialiser(facts, kind, value)
    return f"(({c_type(kind)}){text})" if kind.member else f"({text})"


def defines(sizes: Mapping[str, int]) -> str:
    return "".join(f"#define {name} ({int(size)})\n" for name, size in sizes.items())


def array(
    element: str, name: str, items: Iterable[object], shape: str = "[]", *, is_const: bool = True
) -> str:
    """C has no empty arrays, so one with no items gets a zero."""
    qualifier = "const" if is_const else "__attribute__((used))"
    return f"static {qualifier} {element} {name}{shape} = {{{','.join(map(str, items)) or 0}}};"
