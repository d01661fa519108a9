"""Running the LALR tables, a token at a time, and building the syntax tree on the way."""

from __future__ import annotations

from typing import Any, TypeAlias

from .. import limits
from ..diagnostics import error
from ..diagnostics.source import Span
from .builder import RULES, TOKENS
from .lexer import LAYOUT, Token
from .syntax import Name
from .tables import Production, tables

END = "$END"

# The parser's stack, as a linked list of plain tuples for speed. By index, an entry holds:
#   0  the LALR state          3, 4  the spans of the value's first and last tokens
#   1  the entry beneath       5     how deeply the value is nested
#   2  the value built so far
# A stack never changes, so error messages can keep an old one and try other tokens on it.
Stack: TypeAlias = tuple[int, Any, Any, Span | None, Span | None, int]


class _Repeats(list[Any]):
    """What `x*` or `x+` has collected."""


def start() -> Stack:
    return tables().start, None, None, None, None, 0


def choices(stack: Stack) -> dict[str, int]:
    """The state's actions by symbol. LALR merges states, so some may fail after reducing."""
    return tables().actions[stack[0]]


def can_accept(stack: Stack, terminal: str) -> bool:
    """Whether the terminal can come next. Runs the reductions, but builds nothing."""
    actions, productions, _, end, _ = tables()
    while (action := actions[stack[0]].get(terminal)) is not None and action < 0:
        production = productions[~action]
        for _ in range(production.size):
            stack = stack[1]
        stack = actions[stack[0]][production.origin], stack, None, None, None, 0
        if stack[0] == end:
            return terminal == END
    return action is not None


def accepts(stack: Stack) -> set[str]:
    """Every terminal that can come next."""
    return {each for each in choices(stack) if each.isupper() and can_accept(stack, each)}


def feed_token(stack: Stack, terminal: str, token: Token) -> Stack | None:
    """The stack after this token, or None if it cannot stand here."""
    actions, productions, _, end, _ = tables()
    while (action := actions[stack[0]].get(terminal)) is not None:
        if action >= 0:
            if terminal in LAYOUT:
                return action, stack, None, None, None, 0
            value = TOKENS.get(terminal, Name)(token.span, token.text)
            return action, stack, value, token.span, token.span, 0
        production = productions[~action]
        if production.transparent and production.size == 1:
            stack = (actions[stack[1][0]][production.origin], *stack[1:])
        else:
            stack = _reduce(stack, production)
        if stack[0] == end:
            return stack if terminal == END else None
    return None


def span_before_top(stack: Stack) -> Span | None:
    """Of the last token before the entry on top."""
    span: Span | None = stack[1][4]
    return span


def top_value(stack: Stack) -> Any:
    return stack[2]


def _reduce(stack: Stack, production: Production) -> Stack:
    parts = []
    first = last = None
    for _ in range(production.size):
        parts.append(stack)
        first, last, stack = stack[3] or first, last or stack[4], stack[1]
    parts.reverse()
    children: list[Any] = _Repeats()
    depth = 0
    for place in production.children:
        if place is None:
            children.append(None)
            continue
        child, depth = parts[place][2], max(depth, parts[place][5])
        if not isinstance(child, _Repeats):
            children.append(child)
        elif children:
            children += child
        else:
            # Adding to the list so far, not to a copy, keeps a long list linear.
            children = child
    state = choices(stack)[production.origin]
    # lark writes `x*` and `x+` as rules whose names start with an underscore.
    if production.origin.startswith("_"):
        return state, stack, children, first, last, depth
    if production.transparent and len(children) == 1:
        return state, stack, children[0], first, last, depth
    assert first and last
    span = first if first is last else first.through(last)
    if depth >= limits.NESTING:
        message = f"this is nested more than {limits.NESTING} deep"
        raise error("limit", message, span, "give parts of it names with `let`")
    return state, stack, RULES[production.builder](span, *children), first, last, depth + 1
