"""Going on after a mistake: the parts that checking did not reach are checked each alone."""

from __future__ import annotations

from collections.abc import Iterator

from ..parsing import syntax as s
from . import expressions
from .context import Context, Scope


def check_the_rest(context: Context, node: s.Node, scope: Scope) -> None:
    """The names that `node` binds have no type now, so whatever uses them stays silent."""
    for part, inner in _parts(context, node, scope):
        if not isinstance(part, s.Expression):
            check_the_rest(context, part, inner)
        elif id(part) not in context.reached:
            with context.recovering():
                expressions.expression(context, part, inner)


def _parts(context: Context, node: s.Node, scope: Scope) -> Iterator[tuple[s.Node, Scope]]:
    match node:
        case s.Call():
            # The first argument of `can`, however that is spelt, is a move.
            yield from ((part, scope) for part in node.arguments if not _is_move(context, part))
        case s.Aggregate():
            yield node.source, scope
            yield node.body, scope.binding(node.variable, None)
        case s.Selection():
            yield node.source, scope
            yield node.body, scope.binding(s.Name(node.span, "it"), None)
        case s.For():
            yield node.source, scope
            yield from _block(node.body, scope.binding(node.variable, None))
        case s.If():
            yield node.test, scope
            yield from _block(node.then, scope)
            yield from _block(node.otherwise, scope)
        case s.Procedure():
            yield from [(node.when, scope)] if node.when else []
            yield from _block(node.body, scope)
        case s.Pick() | s.Roll():
            yield node.source, scope
        case s.Bind():
            yield node.value, scope
        case s.Arrange():
            pass
        case _:
            yield from ((part, scope) for part in s.children(node))


def _block(body: s.Block, scope: Scope) -> Iterator[tuple[s.Node, Scope]]:
    for statement in body:
        yield statement, scope
        if isinstance(statement, s.Pick | s.Roll | s.Bind):
            scope = scope.binding(statement.name, None)


def _is_move(context: Context, node: s.Node) -> bool:
    return isinstance(node, s.Name) and ("move", node.text) in context.merged.entries
