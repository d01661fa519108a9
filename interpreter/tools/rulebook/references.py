"""The names in a definition that stand for values defined elsewhere."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator
from typing import Any

from attrs import fields

from ....dsl.modules.merge import Entry, Merged
from ....dsl.parsing import syntax as s

# Each name, and how many arguments it is given.
References = Iterator[tuple[s.Name, int]]

# The fields that hold a name of something other than a value, or a name being introduced.
_NOT_VALUES = {"name", "names", "choices", "type", "ahead_of", "events", "rows", "diagram"}
_NOT_VALUES |= {"parameters", "new", "old", "digit_names", "variable"}


def references(written: Entry[Any] | s.Setting, merged: Merged) -> References:
    if isinstance(written, s.Setting):
        yield written.name, 0
        yield from _within(written, set(), None)
        return
    bound: list[s.Name] = []
    match definition := written.definition:
        case s.Let():
            bound = [parameter.name for parameter in definition.parameters]
        case s.Match():
            bound = [definition.new, definition.old]
        case s.Tiles():
            bound = list(definition.digit_names)
        case s.Rule():
            moves = (merged.entries.get(("move", event.text)) for event in definition.events)
            bound = [n.name for move in moves for n in _statements(move) if isinstance(n, s.Pick)]
    yield from _within(definition, {name.text for name in bound}, written.replaced)


def spliced(body: s.Block, entry: Entry[Any]) -> Iterator[tuple[s.Statement, Entry[Any]]]:
    """The statements, with the old body in place of `inherited`, each with its definition."""
    for node in body:
        if isinstance(node, s.Inherited) and entry.replaced:
            yield from spliced(entry.replaced.definition.body, entry.replaced)
        else:
            yield node, entry


def mentions(nodes: Iterable[s.Node], names: Collection[str]) -> bool:
    """Whether the nodes may use any of the names, as whatever is inherited may."""
    parts = (part for node in nodes for part in s.walk(node))
    return any(s.inherits(p) or (isinstance(p, s.Name) and p.text in names) for p in parts)


def _statements(entry: Entry[Any] | None) -> list[s.Statement]:
    return [node for node, _ in spliced(entry.definition.body, entry)] if entry else []


def _within(node: s.Node, bound: set[str], old: Entry[Any] | None) -> References:
    match node:
        case s.Name() if node.text not in bound:
            yield node, 0
        case s.Call(name=s.Name(text="can"), arguments=(_, *player)):
            for each in player:
                yield from _within(each, bound, old)
            return
        case s.Call():
            yield node.name, len(node.arguments)
    for field in fields(type(node)):
        value, names = getattr(node, field.name), set(bound)
        if field.name == "body" and isinstance(node, s.Aggregate | s.For | s.Selection):
            names.add("it" if isinstance(node, s.Selection) else node.variable.text)
        for child in value if isinstance(value, tuple) else (value,):
            if isinstance(child, s.Node) and field.name not in _NOT_VALUES:
                yield from _within(child, names, old)
                run = _statements(old) if isinstance(child, s.Inherited) else [child]
                names |= {n.name.text for n in run if isinstance(n, s.Pick | s.Bind | s.Roll)}
