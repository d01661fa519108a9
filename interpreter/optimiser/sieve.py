"""Sieving a hand of dominoes before asking where each one fits.

Most tiles of a hand fit nowhere. `may_fit` finds the others at once, from the digits on offer.
"""

from __future__ import annotations

from ...dsl.bitsets import NONE
from ...dsl.core import Call, Const, Expr, Fold, Let, Local
from ...dsl.core.types import Type as T
from .facts import Facts

MAY_FIT = Call(T.POSES, "may_fit")

# With more, gathering the poses costs more than the sieve saves; with fewer, so does the sieve.
_MOST_POSES = 64
_FEWEST_POSES = 5


def can_sieve(facts: Facts) -> bool:
    return facts.tiles.ports == 2 and len(facts.tiles.poses) <= _MOST_POSES


def sieved(facts: Facts, pose: Local, poses: Expr, found: Expr) -> Expr:
    """`poses`, without some for which `found`, a set of cells or a test, is sure to be empty."""
    if pose.type is not T.POSE or not can_sieve(facts):
        return poses
    nowhere = Const(T.CELL, NONE)
    needed = {
        Call(T.CELLS, "touching_but", (nowhere,)),
        Call(T.CELLS, "agreeing_but", (pose, nowhere)),
    }
    if facts.most(poses) < _FEWEST_POSES or facts.can_fault(found) or needed - _bounds(found):
        return poses
    return Call(T.POSES, "intersection", (poses, MAY_FIT))


def _bounds(found: Expr) -> set[Expr]:
    """Sets that have a member in common whenever this is not empty, or is true."""
    match found:
        case Call(op="intersection", arguments=(a, b)):
            return _bounds(a) | _bounds(b)
        case Call(op="difference" | "any"):
            return _bounds(found.arguments[0])
        case Fold(kind="where" | "highest" | "lowest" | "distinct" | "any"):
            return _bounds(found.source)
        case Let():
            return _bounds(found.body)
    return {found}
