"""What is wrong with a variant, as data. codes.py lists the codes."""

from __future__ import annotations

import heapq
import re
from collections.abc import Iterable
from typing import Literal

from attrs import field, frozen

from .. import limits
from . import alphabets
from .excerpts import excerpt, painted, printable
from .source import Span

__all__ = [
    "Diagnostic",
    "Note",
    "VariantError",
    "counted",
    "either",
    "error",
    "nearest",
    "printable",
    "similar",
    "too_many",
    "warning",
]

_QUOTED = re.compile("`([^`]*)`")
_LONGEST_QUOTATION = 100
_LONGEST_LIST = 12


def _brief(text: str) -> str:
    """Cuts short whatever the text quotes from a file."""
    most = _LONGEST_QUOTATION
    return _QUOTED.sub(lambda m: m[0] if len(m[1]) <= most else f"`{m[1][:most]}...`", text)


@frozen
class Note:
    """Another place that has a part in a problem."""

    message: str
    span: Span


@frozen
class Diagnostic:
    """`code` never changes from release to release; the wording may."""

    code: str
    message: str = field(converter=_brief)
    span: Span | None = None
    hint: str = field(default="", converter=_brief)
    notes: tuple[Note, ...] = ()
    severity: Literal["error", "warning"] = "error"
    # Lines to show as they are, such as a position.
    picture: tuple[str, ...] = ()
    # The file, for a problem that has no span in it.
    path: str | None = None

    @property
    def file(self) -> str | None:
        return self.span.source.path if self.span else self.path

    @property
    def line(self) -> int:
        """From 1. A problem with a whole file is at its line 1, column 1."""
        return self.span.line if self.span else 1

    @property
    def column(self) -> int:
        return self.span.column if self.span else 1

    def __str__(self) -> str:
        return self._rendered(colour=False)

    def _rendered(self, *, colour: bool) -> str:
        own, aside = (self.severity, "note") if colour else (None, None)
        lines = [painted(f"{self.severity}[{self.code}]", own) + printable(f": {self.message}")]
        if self.span:
            lines += excerpt(self.span, "", own, aside)
        for note in self.notes:
            lines += excerpt(note.span, note.message, aside, aside)
        lines += [printable(f"    {line}").rstrip() for line in self.picture]
        if self.hint:
            lines.append(f"  {painted('hint', aside)}: {printable(self.hint)}")
        return "\n".join(lines)


class VariantError(Exception):
    """The variant, or what was asked of it, is at fault."""

    diagnostics: tuple[Diagnostic, ...]

    def __init__(self, *diagnostics: Diagnostic) -> None:
        super().__init__(*diagnostics)
        self.diagnostics = diagnostics

    def __str__(self) -> str:
        return "\n\n".join(map(str, self.diagnostics))


def error(
    code: str, message: str, span: Span | None = None, hint: str = "", *notes: Note
) -> VariantError:
    return VariantError(Diagnostic(code, message, span, hint, notes))


def warning(code: str, message: str, span: Span | None, hint: str = "", *notes: Note) -> Diagnostic:
    return Diagnostic(code, message, span, hint, notes, "warning")


def too_many(path: str | None = None) -> Diagnostic:
    message = f"there are over {limits.ERRORS} errors, and the rest are left out"
    return Diagnostic("limit", message, path=path)


def similar(word: str, choices: Iterable[str]) -> list[str]:
    """The few choices that `word` could be a slip for, likeliest first."""
    import difflib

    word, letters = word[:40], set(word[:40])
    names = set(choices) - {word}
    # difflib is too slow for thousands of names.
    if len(names) > 1000:
        names = set(sorted(name for name in names if name[:1] == word[:1])[:1000])
    shortlist = heapq.nsmallest(60, names, lambda name: (len(letters ^ set(name)), name))
    close = difflib.get_close_matches(word, shortlist, n=3, cutoff=0.65)
    scores = [difflib.SequenceMatcher(None, name, word).ratio() for name in close]
    return [name for name, score in zip(close, scores, strict=True) if score > scores[0] - 0.05]


def nearest(word: str, choices: Iterable[str], *, or_list: bool = False) -> str:
    """A hint that names the choices closest to `word`, or all of them if none is close."""
    names = set(choices) - {word}
    if not word.isascii() and (seen := alphabets.latin(word)) in names:
        letter = next(letter for letter in word if not letter.isascii())
        return f"this has {alphabets.described(letter)} in it: did you mean `{seen}`?"
    if close := similar(word, names):
        return f"did you mean {either(close)}?"
    return f"choose from {either(sorted(names))}" if or_list and names else ""


def either(names: Iterable[str]) -> str:
    *others, last = (f"`{name}`" for name in names)
    if len(others) > _LONGEST_LIST:
        others, last = others[:_LONGEST_LIST], f"{len(others) + 1 - _LONGEST_LIST:,} more"
    return f"{', '.join(others)} or {last}" if others else last


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
