"""Sieving a hand of dominoes before asking where each one fits.

Most tiles of a hand fit nowhere. `may_fit` finds the others at once, from the digits on offer.
"""

from __future__ import annotations

from ...dsl.core import Call, Expr, Fold, Let, Local
from ...dsl.core.types import Type as T
from .facts import Facts
from .identities import NOWHERE, agreeing_but, both_of, touching_but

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
    needed: set[Expr] = {touching_but(NOWHERE), agreeing_but(pose, NOWHERE)}
    if facts.most(poses) < _FEWEST_POSES or facts.can_fault(found) or needed - _bounds(found):
        return poses
    return both_of(poses, MAY_FIT)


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
