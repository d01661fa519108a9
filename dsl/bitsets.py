"""Collections as bit sets: member n is bit n of one integer."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache

# `nobody`, `nowhere`, and the zone of `nobody`. No collection holds it.
NONE = -1


def members(collection: int) -> list[int]:
    """A bit set's members, lowest first: the order of every loop and pick."""
    return list(_members(collection))


@lru_cache(maxsize=4096)
def _members(collection: int) -> tuple[int, ...]:
    found = []
    while collection:
        lowest = collection & -collection
        found.append(lowest.bit_length() - 1)
        collection ^= lowest
    return tuple(found)


def single(member: int) -> int:
    return 0 if member == NONE else 1 << member


def collect(items: Iterable[int]) -> int:
    collection = 0
    for item in items:
        if item != NONE:
            collection |= 1 << item
    return collection
