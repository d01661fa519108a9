"""The names that a file and its bases define. They are read from tokens, not from a syntax
tree, so that a half-typed declaration still gives its name."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache
from itertools import groupby
from pathlib import Path

from attrs import frozen

from ....dsl import VariantError, limits
from ....dsl.diagnostics.source import Source, Span
from ....dsl.files.reading import read
from ....dsl.modules import library
from ....dsl.modules.finder import Finder
from ....dsl.parsing import lexer, syntax

NAMED_KINDS = (
    *("option", "let", "var", "zone", "diagram"),
    *("setup", "move", "rule", "end", "measure", "invariant"),
)
SINGLE_KINDS = ("players", "teams", "board", "tiles", "match", "result")


@frozen(eq=False)
class Symbol:
    """`kind` is the keyword that declares it, or `player`, `choice` or `local`."""

    kind: str
    place: Span
    lines: Sequence[lexer.Line]
    arity: int = 0

    @property
    def name(self) -> str:
        return self.place.text.lower()


@frozen
class Outline:
    """A later file's symbols come before those that they replace, and the prelude's last."""

    source: Source
    unsaved: Mapping[Path, str]
    symbols: tuple[Symbol, ...]
    # Each is a kind and a name.
    dropped: frozenset[tuple[str, ...]]

    @classmethod
    def of(cls, source: Source, unsaved: Mapping[Path, str]) -> Outline:
        symbols: list[Symbol] = list(prelude_symbols())
        dropped: set[tuple[str, ...]] = set()
        for layer in sources_beneath(source, unsaved):
            for lines in lexer.declarations(layer):
                verb, *named = words(lines[0].tokens)
                if verb == "drop":
                    dropped.add(tuple(named))
                for symbol in _declared(lines):
                    symbols.append(symbol)
                    dropped.discard((symbol.kind, symbol.name))
        return cls(source, unsaved, tuple(reversed(symbols)), frozenset(dropped))


def words(tokens: Sequence[lexer.Token]) -> list[str]:
    return ['"' if token.kind == "TEXT" else token.text.lower() for token in tokens]


def tokens_of(lines: Sequence[lexer.Line]) -> list[lexer.Token]:
    return [token for line in lines for token in line.tokens]


def heading(lines: Sequence[lexer.Line]) -> list[lexer.Token]:
    """A declaration's tokens, from the keyword of its kind."""
    tokens = tokens_of(lines)
    return tokens[1:] if tokens[0].text.lower() == "replace" and tokens[1:] else tokens


def listed(tokens: Sequence[lexer.Token]) -> list[lexer.Token]:
    """The names of `a, b, c` or `a: tile, b: cell`, from the start of the tokens."""
    names: list[lexer.Token] = []
    for item in _between_commas(tokens):
        if item[0].kind != "WORD":
            break
        names.append(item[0])
        if len(item) > 1 and (len(item) != 3 or item[1].text != ":"):
            break
    return names


def bases(source: Source, unsaved: Mapping[Path, str]) -> Iterator[tuple[Span, Path]]:
    """Each name after `extends` that leads to a file."""
    for lines in lexer.declarations(source):
        if words(lines[0].tokens[:1]) != ["extends"]:
            continue
        for name in _between_commas(lines[0].tokens[1:]):
            span = name[0].span.through(name[-1].span)
            written = syntax.Name(span, span.text)
            with suppress(VariantError):
                yield span, Finder(unsaved).base(written, Path(source.path))


def source_at(path: Path, unsaved: Mapping[Path, str]) -> Source:
    text = unsaved.get(path.resolve())
    return read(path) if text is None else Source.of(text, str(path))


def sources_beneath(source: Source, unsaved: Mapping[Path, str]) -> list[Source]:
    """The files that can be read, bases first and this one last."""
    seen = {Path(source.path).resolve()}

    def visit(child: Source) -> Iterator[Source]:
        for _, path in bases(child, unsaved):
            if path.resolve() not in seen and len(seen) < limits.FILES:
                seen.add(path.resolve())
                with suppress(VariantError):
                    yield from visit(source_at(path, unsaved))
        yield child

    return list(visit(source))


@cache
def prelude_symbols() -> tuple[Symbol, ...]:
    declarations = lexer.declarations(library.prelude().file.source)
    return tuple(symbol for lines in declarations for symbol in _declared(lines))


def _between_commas(tokens: Sequence[lexer.Token]) -> Iterator[list[lexer.Token]]:
    runs = groupby(tokens, lambda token: token.text == ",")
    return (list(run) for is_comma, run in runs if not is_comma)


def _declared(lines: list[lexer.Line]) -> Iterator[Symbol]:
    keyword, *rest = heading(lines)
    kind = keyword.text.lower()
    if kind in SINGLE_KINDS:
        yield Symbol(kind, keyword.span, lines)
        if kind == "players":
            yield from (Symbol("player", name.span, lines) for name in listed(rest))
    elif kind in NAMED_KINDS and rest and rest[0].kind == "WORD":
        after = words(rest[1:])
        arity = 0
        if kind == "let" and after[:1] == ["("]:
            arity = len(listed(rest[2:]))
        elif kind in ("var", "zone"):
            arity = int("per" in after[:3])
        yield Symbol(kind, rest[0].span, lines, arity)
        if kind == "option" and after[:1] == ["in"]:
            yield from (Symbol("choice", name.span, lines) for name in listed(rest[2:]))
