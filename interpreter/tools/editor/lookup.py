"""What the word at a place means: for hovering, and for going to its definition."""

from __future__ import annotations

from contextlib import suppress
from pathlib import Path

from attrs import frozen

from ....dsl import VariantError
from ....dsl.diagnostics.source import Span
from ....dsl.parsing import lexer, parser
from . import glossary
from .cursor import Cursor
from .outline import SINGLE_KINDS, Outline, Symbol, bases, heading, prelude_symbols, source_at


@frozen
class Meaning:
    """`definitions` is empty for what is built into the engine."""

    word: Span
    entries: list[glossary.Entry]
    definitions: list[Span]


def meaning(outline: Outline, line: int, column: int) -> Meaning | None:
    for name, path in bases(outline.source, outline.unsaved):
        if name.line == line and name.column <= column <= name.end_column:
            return _base(outline, name, path)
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


def _base(outline: Outline, name: Span, path: Path) -> Meaning | None:
    with suppress(VariantError):
        source = source_at(path, outline.unsaved)
        lines = [
            line
            for lines in lexer.declarations(source)
            if lines[0].tokens[0].text.lower() in ("variant", "base", "about")
            for line in lines
        ]
        entries = [glossary.quoted(Symbol("file", lines[0].span, lines))] if lines else []
        return Meaning(name, entries, [source.start])
    return None


def _replaced(cursor: Cursor, word: str) -> list[Symbol]:
    """What `inherited` stands for, or the one of a kind in `replace board` or `drop result`."""
    keyword, *rest = heading(cursor.lines)
    verb = cursor.lines[0].tokens[0].text.lower()
    if word == "inherited" and verb == "replace" and rest:
        kind = keyword.text.lower()
        wanted = (kind, kind if kind in SINGLE_KINDS else rest[0].text.lower())
    elif verb in ("replace", "drop") and cursor.lines[0].tokens[1:2] == (cursor.token,):
        wanted = (word, word)
    else:
        return []
    others = (symbol for symbol in cursor.outline.symbols if symbol.lines != cursor.lines)
    return [symbol for symbol in others if (symbol.kind, symbol.name) == wanted][:1]


def _named(cursor: Cursor, word: str) -> tuple[list[Symbol], list[glossary.Entry]]:
    """As in the checker, an author's own name hides a built-in that takes as many arguments."""
    symbols = [symbol for symbol in cursor.symbols() if symbol.name == word]
    if cursor.role not in ("value", "member"):
        return symbols[:1], []
    built_in = [entry for entry in glossary.built_ins() if entry.word == word]
    arity = cursor.arity
    fitting = [symbol for symbol in symbols if symbol.arity == arity]
    if fitting and fitting[0] not in prelude_symbols():
        return fitting[:1], []
    overloads = [entry for entry in built_in if entry.arity in (arity, None)]
    return (fitting, overloads) if fitting or overloads else (symbols[:1], built_in)
