"""Showing a line of a file, with a part of it marked, safely on a terminal."""

from __future__ import annotations

from .source import Span

_COLOURS = {"error": "1;31", "warning": "1;33", "note": "1;36"}
# A longer line is cut to this, round its mark.
_WIDTH = 110
_LEAD = 40


def printable(text: str) -> str:
    """Users' text without the control characters that a terminal would obey."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() else " " if c.isspace() else "\ufffd" for c in text)


def painted(text: str, colour: str | None) -> str:
    return f"\x1b[{_COLOURS[colour]}m{text}\x1b[0m" if colour else text


def excerpt(span: Span, label: str, colour: str | None, margin_colour: str | None) -> list[str]:
    # Imported here, so that a file with nothing to report does not wait for it.
    from rich.cells import cell_len

    text = span.source.lines[span.line - 1].rstrip()
    start = span.column - 1
    end = span.end_column - 1 if span.end_line == span.line else len(text)
    if len(text) > _WIDTH:
        left = max(0, min(start - _LEAD, len(text) - _WIDTH))
        before, after = "..." * (left > 0), "..." * (left + _WIDTH < len(text))
        text = before + text[left : left + _WIDTH] + after
        start, end = (min(edge - left, _WIDTH) + len(before) for edge in (start, end))
    text = printable(text)
    marks = printable(f"{'^' * max(1, cell_len(text[start:end]))} {label}".rstrip())
    margin = " " * len(str(span.line))
    return [
        f" {margin}{painted('-->', margin_colour)} {printable(str(span))}",
        f" {painted(f'{span.line} |', margin_colour)} {text}".rstrip(),
        f" {margin} {painted('|', margin_colour)} {' ' * cell_len(text[:start])}"
        + painted(marks, colour),
    ]
