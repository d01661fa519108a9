"""How every HTML page is filled in: a user's text stays text."""

from __future__ import annotations

from pathlib import Path

import jinja2

from ....dsl.diagnostics import printable


def templates(*folders: Path) -> jinja2.Environment:
    """Those of the rulebook, and those in `folders`."""
    return jinja2.Environment(
        loader=jinja2.FileSystemLoader([*folders, Path(__file__).parent]),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        undefined=jinja2.StrictUndefined,
        finalize=lambda value: printable(value) if type(value) is str else value,
    )
