"""Printing text that may be a user's, with its control characters made harmless."""

from __future__ import annotations

import click

from ....dsl.diagnostics import printable
from ...views.canvas import wrapped


def say(*lines: str, err: bool = False) -> None:
    for line in lines:
        click.echo(printable(line), err=err)


def paragraph(text: str, label: str = "") -> None:
    say(*wrapped(label, text.split()))
