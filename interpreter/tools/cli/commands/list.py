from __future__ import annotations

import click

from .....dsl.diagnostics import counted
from .....dsl.modules import library, loader
from .....dsl.modules.merge import Merged, merge
from .....dsl.parsing import syntax

_FOLDERS = {
    "": "Games",
    library.HOUSE_RULES: "House rules",
    library.BASES: "Bases, for a new game to extend",
}


@click.command("list")
def command() -> None:
    """Show the built-in games, example house rules, and bases for new games."""
    sections: dict[str, list[tuple[str, str, str]]] = {title: [] for title in _FOLDERS.values()}
    for name, path in library.built_in().items():
        merged = merge(loader.load(name))
        about = merged.stack.main.file.remark("about")
        folder = "" if library.is_game(path) else path.parent.name
        sections[_FOLDERS[folder]].append((name, merged.title + _players(merged), about))
    width = max(len(row[0]) for rows in sections.values() for row in rows) + 4
    for section, rows in sections.items():
        click.secho(section, bold=True)
        for name, title, about in rows:
            click.echo(f"  {name}".ljust(width) + title)
            if about:
                click.echo(click.wrap_text(about, 100, " " * width, " " * width))


def _players(merged: Merged) -> str:
    if merged.is_base or (seats := merged.one(syntax.Players)) is None:
        return ""
    least, most = seats.definition.least, seats.definition.most
    return f" [{counted(most, 'player') if least == most else f'{least}-{most} players'}]"
