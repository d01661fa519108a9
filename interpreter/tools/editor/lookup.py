"""What the word at a place means: for hovering, and for going to its definition."""

from __future__ import annotations

from attrs import frozen

from ....dsl.checker import typed as t
from ....dsl.diagnostics.source import Span
from ....dsl.modules.layers import Layer
from ....dsl.modules.library import prelude
from ....dsl.modules.merge import Entry
from ....dsl.parsing import parser
from ....dsl.parsing import syntax as s
from . import glossary, overloads
from .cursor import Cursor, is_written, local_symbol
from .outline import Outline, Symbol


@frozen
class Meaning:
    """`definitions` is empty for what is built into the engine."""

    word: Span
    entries: list[glossary.Entry]
    definitions: list[Span]


def meaning(outline: Outline, line: int, column: int) -> Meaning | None:
    for name, base in outline.bases.items():
        if name.line == line and name.column <= column <= name.end_column:
            return _base(name, base)
    cursor = Cursor.at(outline, line, column)
    if cursor is None:
        return None
    word = cursor.token.text.lower()
    # The parser does not reach a word that comes after a mistake.
    terminal = dict(parser.terminals(cursor.lines)).get(cursor.token)
    symbols = _replaced(cursor, word)
    entries: list[glossary.Entry] = []
    if not symbols and terminal in ("NAME", None):
        symbols, entries = _named(cursor, word)
    if not (symbols or entries) and terminal != "NAME":
        entries = [entry for entry in glossary.keywords() if entry.word == word]
    entries += map(glossary.quoted, symbols)
    places = [symbol.place for symbol in symbols]
    return Meaning(cursor.token.span, entries, places) if entries else None


def _base(name: Span, base: Layer) -> Meaning:
    """Shows the file's title and its `about`."""
    spans = [
        each.span
        for each in base.file.declarations
        if isinstance(each, s.Heading) or (isinstance(each, s.Remark) and each.kind == "about")
    ]
    symbols = [Symbol("file", spans[0], spans[0].through(spans[-1]))] if spans else []
    return Meaning(name, [*map(glossary.quoted, symbols)], [base.file.source.start])


def _replaced(cursor: Cursor, word: str) -> list[Symbol]:
    """What `inherited` stands for, or the one of a kind in `replace board` or `drop result`."""
    changed = cursor.declaration
    if isinstance(changed, s.Replace) and word == "inherited":
        wanted = changed.definition.kind, changed.definition.name.text
    elif isinstance(changed, s.Replace | s.Drop) and cursor.token in cursor.lines[0].tokens[1:2]:
        wanted = word, word
    else:
        return []
    others = (symbol for symbol in cursor.outline.symbols if not cursor.declares(symbol))
    return [symbol for symbol in others if (symbol.kind, symbol.name) == wanted][:1]


def _named(cursor: Cursor, word: str) -> tuple[list[Symbol], list[glossary.Entry]]:
    reference = cursor.reference
    match target := reference and reference.target:
        case t.Local() if is_written(target):
            return [local_symbol(target.name.span)], []
        case Entry():
            place = target.definition.name.span
            return [symbol for symbol in cursor.outline.symbols if symbol.place == place], []
    symbols = [symbol for symbol in cursor.symbols() if symbol.name == word]
    if cursor.role.name not in ("value", "member"):
        return symbols[:1], []
    built_in = [entry for entry in glossary.built_ins() if entry.word == word]
    arity = reference.arity if reference else 0
    defined = [symbol for symbol in symbols if symbol.arity == arity][:1]
    if defined and defined[0].place.source is not prelude().file.source:
        return defined, []
    fitting = [entry for entry in built_in if entry.arity in (arity, None)]
    ambiguous = reference and len(defined) + len(fitting) > 1
    if reference and ambiguous and (uses := overloads.resolved(cursor.outline, reference.span)):
        defined = defined if any(isinstance(use, t.Use) for use in uses) else []
        fitting = [entry for entry in fitting if entry.op and entry.op in map(t.calls, uses)]
    return (defined, fitting) if defined or fitting else (symbols[:1], built_in)
