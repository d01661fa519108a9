"""Writing the file that a command was asked for, and saying so."""

from __future__ import annotations

import os
from pathlib import Path

import click

from ....dsl.diagnostics import printable
from ...files import replacing


def write_output(path: Path, text: str) -> None:
    existed = os.path.exists(path)
    with replacing(path) as file:
        file.write(text)
    announce(path, existed)


def announce(path: Path, existed: bool) -> None:
    click.echo(f"{'Replaced' if existed else 'Wrote'} {printable(str(path))}", err=True)
