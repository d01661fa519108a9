"""Lists and counts as a message writes them."""

from __future__ import annotations

from collections.abc import Iterable

LONGEST_LIST = 12


def either(names: Iterable[str]) -> str:
    *others, last = (f"`{name}`" for name in names)
    if len(others) > LONGEST_LIST:
        others, last = others[:LONGEST_LIST], f"{len(others) + 1 - LONGEST_LIST:,} more"
    return f"{', '.join(others)} or {last}" if others else last


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
