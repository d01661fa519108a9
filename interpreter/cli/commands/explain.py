from __future__ import annotations

from pathlib import Path

import click

from ....dsl.diagnostics import printable
from ...files import check_output
from ...game import Variant
from ...rulebook.changes import rulebook
from ...rulebook.text import as_text
from ..options import loaded_variant
from ..outputs import write_output


@click.command("explain")
@loaded_variant
@click.option("--html", type=Path, metavar="FILE", help="Write a page to print, with pictures.")
@click.option("--source", is_flag=True, help="Print the merged variant as one file.")
def command(variant: Variant, html: Path | None, source: bool) -> None:
    """Print the rules in plain English."""
    merged, program = variant._merged, variant._program
    if html and source:
        raise click.UsageError("give --html or --source, not both")
    if source:
        from ...rulebook.flatten import flattened

        text, faithful = flattened(merged, program)
        click.echo("\n".join(map(printable, text.splitlines())))
        if not faithful:
            click.echo("warning: as one file, these rules would not play the same game", err=True)
    elif html:
        from ...rulebook.page import as_page

        check_output(html, ".html")
        write_output(html, as_page(variant))
    else:
        click.echo(as_text(rulebook(merged, program)), nl=False)
