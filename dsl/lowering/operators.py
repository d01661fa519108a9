"""Lowering the operators."""

from __future__ import annotations

from .. import core
from ..checker import typed as t
from ..core.types import Type as T
from .building import balanced, call, listed, primitive, within
from .frame import Frame

_ARITHMETIC = {"+": "add", "-": "subtract", "*": "multiply", "//": "divide", "%": "remainder"}
_SET_OPERATORS = {"+": "union", "-": "difference", "&": "intersection"}


def unary(frame: Frame, node: t.Unary) -> core.Expr:
    value = frame.value(node.operand)
    if node.operator == "not":
        return core.negated(value)
    if node.operator == "-":
        return call(T.NUMBER, "negative", value)
    if value.type is T.CELL:
        filled = call(T.TRUTH, "contains", primitive("occupied"), value)
    else:
        filled = call(T.TRUTH, "any", value)
    return core.negated(filled) if node.operator == "is empty" else filled


def binary(frame: Frame, node: t.Binary) -> core.Expr:
    left, right = frame.value(node.left), frame.value(node.right)
    match node.operator:
        case "and":
            return core.both(left, right)
        case "or":
            return core.either(left, right)
        case "<" | ">=":
            test: core.Expr = call(T.TRUTH, "less", left, right)
        case ">" | "<=":
            test = call(T.TRUTH, "less", right, left)
        case "==" | "!=" if t.is_repeated_tile(node.left):
            test = _is_one_of(right, left)
        case "==" | "!=" if t.is_repeated_tile(node.right):
            test = _is_one_of(left, right)
        case "==" | "!=":
            test = call(T.TRUTH, "equal", left, right)
        case "in" | "not in" if t.is_repeated_tile(node.left):
            test = _overlap(left, right)
        case "in" | "not in":
            test = _contains(frame, right, left)
        case "..":
            return call(T.NUMBERS, "range", left, right, span=node.span)
        case operator if node.type is T.NUMBER:
            return call(T.NUMBER, _ARITHMETIC[operator], left, right, span=node.span)
        case operator:
            if (left.type, right.type) == (T.POSES, T.TILES):
                right = primitive("turned", right)
            return call(node.type, _SET_OPERATORS[operator], left, right)
    return core.negated(test) if node.operator in (">=", "<=", "!=", "not in") else test


def _is_one_of(tiles: core.Expr, copies: core.Expr) -> core.Expr:
    alone = call(T.TRUTH, "equal", call(T.NUMBER, "count", tiles), core.Const(T.NUMBER, 1))
    return core.both(alone, _overlap(tiles, copies))


def _overlap(a: core.Expr, b: core.Expr) -> core.Expr:
    return call(T.TRUTH, "any", call(a.type, "intersection", a, b))


def _contains(frame: Frame, group: core.Expr, item: core.Expr) -> core.Expr:
    """Written out as comparisons, ranges and lists may hold numbers too large for a collection."""
    shared: list[core.Bind] = []
    if isinstance(group, core.Call) and group.op == "range":
        (low, high), x = group.arguments, frame.share(item, shared)
        outside = core.either(call(T.TRUTH, "less", x, low), call(T.TRUTH, "less", high, x))
        return within(shared, core.negated(outside))
    if group.type is T.NUMBERS and (entries := listed(group)):
        x = frame.share(item, shared)
        tests = [call(T.TRUTH, "equal", x, entry) for entry in entries]
        return within(shared, balanced(core.either, tests))
    return call(T.TRUTH, "contains", group, item)
