"""Seeing through names, for the places that need more of a value than its type.

Only a written list has positions, only a variable can be `set`, and a zone must be known to be
made a stack. Each may be reached by a name, if lowering puts the value in the name's place.
"""

from __future__ import annotations

from ..core.types import Type as T
from . import typed as t


def unfolded(expr: t.Expr) -> t.Expr:
    """What is left once lowering has put values in the place of names, and dropped idle parts."""
    match expr:
        case t.Expr(type=T.ZONE) if _is_shared(zone := first_zone(expr)):
            return zone
        case t.Use() if all(map(is_simple, expr.arguments)):
            return unfolded(expr.body)
        case t.LocalUse(value=t.Expr() as value):
            return unfolded(value)
        case t.LocalUse(local=t.Local(value=t.Expr() as value)) if expr.type is not T.ZONE:
            return value
        case t.ListOf(items=(only,)) if only.type is expr.type:
            return unfolded(only)
        case t.FormCall(name="sum" | "max" | "min", arguments=(numbers,)):
            if len(listed := entries(numbers)) == 1:
                return unfolded(listed[0])
        case t.Binary(operator="and" | "or" as operator):
            left, right = unfolded(expr.left), unfolded(expr.right)
            for one, other in ((left, right), (right, left)):
                if isinstance(one, t.Constant) and one.value == (operator == "and"):
                    return other
    return expr


def _is_shared(zone: t.Constant) -> bool:
    return not (isinstance(zone, t.Zone) and zone.entry.definition.per_player)


def is_simple(argument: t.Expr) -> bool:
    """Whether it takes no working out, so that it stands directly for its parameter."""
    match unfolded(argument):
        case t.OwnZone(holder=holder):
            return is_simple(holder)
        case t.Constant() | t.LocalUse() | t.ListOf(items=()) | t.FormCall(name="stuck"):
            return True
        case t.Can(move=None):
            return True
        case t.Convert(operand=operand):
            return operand.type is T.NOTHING
    return False


def entries(expr: t.Expr) -> tuple[t.Expr, ...]:
    """Those of a written list, which keeps its order and its repeats; of anything else, none."""
    found = unfolded(expr)
    if isinstance(found, t.ListOf) and all(each.type is found.type.member for each in found.items):
        return found.items
    return ()


def first_zone(zone: t.Expr) -> t.Constant:
    """The zone itself, or the first seat's if it is some player's own."""
    match zone:
        case t.OwnZone():
            return zone.first
        case t.Use():
            return first_zone(zone.body)
        case t.LocalUse() if value := zone.value or zone.local.value:
            return first_zone(value)
    assert isinstance(zone, t.Constant)
    return zone


def bind(local: t.Local, value: t.Expr, *, keeps_a_list: bool) -> None:
    """A `let` in a block keeps a written list as it is, but a parameter does not."""
    local.type = value.type
    found = first_zone(value) if value.type is T.ZONE else unfolded(value)
    is_kept = isinstance(found, t.Constant) or (keeps_a_list and entries(found))
    local.value = found if is_kept else None
