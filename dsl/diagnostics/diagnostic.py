"""An error or a warning, and the exception that carries errors."""

from __future__ import annotations

import re
from typing import Literal

from attrs import field, frozen

from .. import limits
from .excerpts import excerpt, painted, printable
from .source import Span
from .suggestions import NO_SUGGESTION, Suggestion

_QUOTED = re.compile("`([^`]*)`")
_LONGEST_QUOTATION = 100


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
        return rendered(self, colour=False)


@frozen
class NameDiagnostic(Diagnostic):
    """One about a name, with what its words say as data, for code that looks over the errors."""

    suggestion: Suggestion = NO_SUGGESTION
    # The option that it is about, if any.
    option: str = ""


def rendered(diagnostic: Diagnostic, *, colour: bool) -> str:
    own, aside = (diagnostic.severity, "note") if colour else (None, None)
    heading = painted(f"{diagnostic.severity}[{diagnostic.code}]", own)
    lines = [heading + printable(f": {diagnostic.message}")]
    if diagnostic.span:
        lines += excerpt(diagnostic.span, "", own, aside)
    for note in diagnostic.notes:
        lines += excerpt(note.span, note.message, aside, aside)
    lines += [printable(f"    {line}").rstrip() for line in diagnostic.picture]
    if diagnostic.hint:
        lines.append(f"  {painted('hint', aside)}: {printable(diagnostic.hint)}")
    return "\n".join(lines)


def suggested(diagnostic: Diagnostic) -> Suggestion:
    return diagnostic.suggestion if isinstance(diagnostic, NameDiagnostic) else NO_SUGGESTION


class VariantError(Exception):
    """The variant, or what was asked of it, is at fault."""

    diagnostics: tuple[Diagnostic, ...]

    def __init__(self, *diagnostics: Diagnostic) -> None:
        super().__init__(*diagnostics)
        self.diagnostics = diagnostics

    def __str__(self) -> str:
        return "\n\n".join(map(str, self.diagnostics))


def error(
    code: str,
    message: str,
    span: Span | None = None,
    hint: str | Suggestion = "",
    *notes: Note,
    option: str = "",
) -> VariantError:
    if isinstance(hint, str):
        return VariantError(Diagnostic(code, message, span, hint, notes))
    return VariantError(
        NameDiagnostic(code, message, span, hint.text, notes, suggestion=hint, option=option)
    )


def warning(code: str, message: str, span: Span | None, hint: str = "", *notes: Note) -> Diagnostic:
    return Diagnostic(code, message, span, hint, notes, "warning")


def too_many(path: str | None = None) -> Diagnostic:
    message = f"there are over {limits.ERRORS} errors, and the rest are left out"
    return Diagnostic("limit", message, path=path)
