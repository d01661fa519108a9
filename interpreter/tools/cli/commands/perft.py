from __future__ import annotations

import click

from ....engines import EngineName
from ....game import Variant
from ....playtest.perft import DEEPEST, perft
from ..options import SEED, engine_option, loaded_variant


@click.command("perft")
@click.option("--seed", type=SEED, default=0, show_default=True, metavar="S", help="Fixes chance.")
@engine_option
@loaded_variant
@click.argument("depth", type=click.IntRange(0, DEEPEST))
def command(variant: Variant, depth: int, seed: int, engine: EngineName) -> None:
    """Count the sequences of exactly DEPTH moves."""
    click.echo(perft(variant, depth, seed, engine))
