"""The operators of the core: functions of their arguments alone."""

from __future__ import annotations

import operator
from collections.abc import Callable
from functools import partial

from .. import limits
from ..bitsets import NONE, collect, single
from ..diagnostics.faults import Fault, Faulted


def checked(number: int) -> int:
    if abs(number) > limits.NUMBER:
        raise Faulted(Fault.OVERFLOW)
    return number


def _divisor(number: int) -> int:
    if number == 0:
        raise Faulted(Fault.DIVISION_BY_ZERO)
    return number


def _member(number: int) -> int:
    if not 0 <= number <= limits.HIGHEST_MEMBER:
        raise Faulted(Fault.MEMBER_RANGE)
    return number


def _range(low: int, high: int) -> int:
    return (2 << _member(high)) - (1 << _member(low)) if low <= high else 0


def _entry(position: int, *items: int) -> int:
    if not 1 <= position <= len(items):
        raise Faulted(Fault.NO_ENTRY)
    return items[position - 1]


def _first_or_none(collection: int) -> int:
    return (collection & -collection).bit_length() - 1


def _first(collection: int) -> int:
    if not collection:
        raise Faulted(Fault.NO_MEMBER)
    return _first_or_none(collection)


OPERATORS: dict[str, Callable[..., int]] = {
    "add": lambda a, b: checked(a + b),
    "subtract": lambda a, b: checked(a - b),
    "multiply": lambda a, b: checked(a * b),
    "divide": lambda a, b: a // _divisor(b),
    "remainder": lambda a, b: a % _divisor(b),
    "negative": operator.neg,
    "larger": max,
    "smaller": min,
    "less": operator.lt,
    "equal": operator.eq,
    "not": operator.not_,
    "union": operator.or_,
    "intersection": operator.and_,
    "difference": lambda a, b: a & ~b,
    "contains": lambda collection, member: member >= 0 and collection >> member & 1,
    "count": int.bit_count,
    "any": bool,
    "single": single,
    "numbers": lambda *items: collect(map(_member, items)),
    "list": lambda *items: collect(items),
    "range": _range,
    "entry": _entry,
    "first": _first,
    "first_or_none": _first_or_none,
    "own_zone": lambda first, player: NONE if player == NONE else first + player,
}

FAULTING = frozenset(
    {"add", "subtract", "multiply", "divide", "remainder", "numbers", "range", "entry", "first"}
)


def _with_best(best: Callable[..., int], results: dict[int, int]) -> int:
    target = best(results.values(), default=0)
    return collect(member for member, result in results.items() if result == target)


def _extreme(best: Callable[..., int], results: dict[int, int]) -> int:
    if not results:
        raise Faulted(Fault.NO_MEMBER)
    return best(results.values())


def _union(results: dict[int, int]) -> int:
    everything = 0
    for result in results.values():
        everything |= result
    return everything


# Each takes the result of a loop's body for every member. `any` stops early, so is not here.
FOLDS: dict[str, Callable[[dict[int, int]], int]] = {
    "where": lambda results: sum(1 << member for member, passed in results.items() if passed),
    "highest": partial(_with_best, max),
    "lowest": partial(_with_best, min),
    "distinct": lambda results: collect({r: m for m, r in reversed(results.items())}.values()),
    "sum": lambda results: checked(sum(results.values())),
    "max": partial(_extreme, max),
    "min": partial(_extreme, min),
    "union": _union,
}
