"""Telling a game in the terminal, as one seat saw it. Shared by `play` and `replay`."""

from __future__ import annotations

import os
from collections.abc import Iterable

import click

from ....dsl.diagnostics import printable
from ...game import Variant
from ...machine.position import Position
from ...records.replaying import Moment
from ...records.telling import round_verdict, told
from ...views.canvas import Paint, wrapped
from ...views.text import draw

_COLOURS = ("cyan", "yellow", "magenta", "green", "red", "blue")


def say(*lines: str, err: bool = False) -> None:
    for line in lines:
        click.echo(printable(line), err=err)


def paragraph(text: str, label: str = "") -> None:
    say(*wrapped(label, text.split()))


def show(position: Position, seat: int | None) -> None:
    """A drawing holds only digits and checked names, so it is safe to print as it is."""
    click.echo("\n".join(["", *draw(position, seat, seat_colours()), ""]))


def seat_colours() -> Paint | None:
    if os.environ.get("NO_COLOR"):
        return None
    return lambda text, seat: click.style(text, fg=_COLOURS[seat % len(_COLOURS)], bold=True)


def introduce(variant: Variant, players: Iterable[str]) -> None:
    click.secho(printable(variant.title), bold=True)
    seats = zip(variant.players, players, strict=True)
    paragraph(", ".join(f"{seat}: {player}" for seat, player in seats))


def tell(moment: Moment, seat: int | None) -> None:
    """The move and what came of it. Only someone who sees every tile is told the luck."""
    if moment.choice:
        paragraph(told(moment, seat), f"{moment.number}. ")
    for position in moment.finished_rounds:
        show(position, seat)
        paragraph(round_verdict(position))
    for luck in moment.luck if seat is None else ():
        paragraph(luck.text, f"   {luck.kind}: ")
