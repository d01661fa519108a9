from __future__ import annotations

from pathlib import Path

import click

from ....dsl import VariantError
from ....dsl.diagnostics import printable
from ....dsl.formatter import formatted
from ....dsl.reading import decoded, read
from ...files import replacing


@click.command("fmt")
@click.argument("files", nargs=-1, required=True, metavar="FILE...", type=Path)
@click.option("--check", is_flag=True, help="Change nothing, and fail if a file would change.")
def command(files: tuple[Path, ...], check: bool) -> None:
    """Give variant files the standard layout."""
    failed = False
    for path in files:
        try:
            changed = _lay_out(path, write=not check)
        except VariantError as problem:
            click.echo(f"{problem}\n", err=True)
            outcome, failed = "left as it is", True
        else:
            outcome = "ok" if not changed else "would change" if check else "changed"
            failed |= changed and check
        click.echo(f"{printable(str(path))}: {outcome}")
    if failed:
        raise SystemExit(1)


def _lay_out(path: Path, *, write: bool) -> bool:
    source = read(path)
    saved = path.read_bytes()
    text = formatted(source, crlf="\r\n" in decoded(saved, source.path))
    if text.encode() == saved:
        return False
    if write:
        with replacing(path) as file:
            file.write(text)
    return True
