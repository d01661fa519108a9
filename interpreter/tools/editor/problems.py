"""The diagnostics of a variant, each given a place in the file that is being edited."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path

from attrs import evolve

from ....dsl import Diagnostic, VariantError, check
from ....dsl.diagnostics import Note
from ....dsl.diagnostics.source import Source, Span
from ....dsl.parsing import lexer, parser
from .outline import bases, source_at, sources_beneath

_STARTS_A_GAME = ("extends", "players", "board", "tiles")


def problems(source: Source, unsaved: Mapping[Path, str]) -> Iterator[Diagnostic]:
    first_words = (lines[0].tokens[0].text.lower() for lines in lexer.declarations(source))
    if not any(word in _STARTS_A_GAME for word in first_words):
        # A house rule for `--with`: its names mean something only over a variant.
        yield from parser.parse_leniently(source)[1]
        return
    for diagnostic in check(Path(source.path), unsaved=unsaved):
        span = diagnostic.span
        if span is None or _same_file(span.source, source):
            yield evolve(diagnostic, span=span or source.start)
        elif diagnostic.severity == "error":
            yield _brought_here(diagnostic, span, source, unsaved)


def _brought_here(
    diagnostic: Diagnostic, span: Span, source: Source, unsaved: Mapping[Path, str]
) -> Diagnostic:
    """A mistake in a base shows where this file has a part in it, or else at `extends`."""
    involved = (note.span for note in diagnostic.notes if _same_file(note.span.source, source))
    leading = (
        name for name, path in bases(source, unsaved) if _leads_to(path, span.source, unsaved)
    )
    return evolve(
        diagnostic,
        message=f"in {Path(span.source.path).name}, line {span.line}: {diagnostic.message}",
        span=next(involved, None) or next(leading, source.start),
        notes=(Note(diagnostic.message, span), *diagnostic.notes),
    )


def _leads_to(base: Path, target: Source, unsaved: Mapping[Path, str]) -> bool:
    with suppress(VariantError):
        reached = sources_beneath(source_at(base, unsaved), unsaved)
        return any(_same_file(each, target) for each in reached)
    return False


def _same_file(one: Source, other: Source) -> bool:
    return Path(one.path).resolve() == Path(other.path).resolve()
