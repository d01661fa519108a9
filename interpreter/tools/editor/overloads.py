"""Which of the built-ins that share a name is meant: only the types of its arguments can tell."""

from __future__ import annotations

from ....dsl.checker import typed as t
from ....dsl.diagnostics.source import Span
from ....dsl.lowering import compile_variant
from ....dsl.modules.library import prelude
from .outline import Outline


def resolved(outline: Outline, call: Span) -> list[t.Use | t.PrimitiveCall]:
    """What the checker made of the call, at each use. Nothing, if no rule reaches it unbroken."""
    if any(layer.file.unread for layer in outline.stack.layers):
        return []
    tree = compile_variant(outline.merged, {}, None).checked.tree
    pending = [each for one in tree.procedures for each in t.expressions(one)] if tree else []
    found = []
    while pending:
        node = pending.pop()
        if isinstance(node, t.Use | t.PrimitiveCall) and node.span == call:
            found.append(node)
        if isinstance(node, t.Use) and node.entry.layer is not prelude():
            pending += t.walk(node.body)
    return found
