"""Printing diagnostics."""

from __future__ import annotations

import os

import click

from ....dsl import Diagnostic
from ....dsl.diagnostics.diagnostic import rendered


def show(*diagnostics: Diagnostic, err: bool = False) -> None:
    """In colour on a terminal, unless NO_COLOR is set. click strips the colour elsewhere."""
    colour = not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    click.echo("\n\n".join(rendered(each, colour=colour) for each in diagnostics), err=err)
