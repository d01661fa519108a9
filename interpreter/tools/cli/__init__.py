"""The `tilewright` command: a thin layer over the library."""

from __future__ import annotations

import gc
import importlib
import pkgutil
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any, cast

import click

from . import commands

# These talk with someone, and have ways of their own to end.
_INTERACTIVE = ("play", "lsp", "studio")


@contextmanager
def _importing() -> Iterator[None]:
    """Modules last until the end. Searching them for garbage took a tenth of a short command."""
    before, was_enabled = len(sys.modules), gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if len(sys.modules) > before:
            gc.freeze()
        if was_enabled:
            gc.enable()


class _Commands(click.Group):
    """Each module of `commands` is one command, imported only when it is used."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(module.name for module in pkgutil.iter_modules(commands.__path__))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        with _importing():
            module = importlib.import_module(f".{cmd_name}", commands.__name__)
        return cast(click.Command, module.command)

    def invoke(self, ctx: click.Context) -> Any:
        # Imported here, where click turns Ctrl-C into a clean exit.
        with _importing():
            from ....dsl import VariantError
            from ...machine.allowance import memory_watched
            from .diagnostics import show

        try:
            with ExitStack() as ctx.obj, memory_watched():
                return super().invoke(ctx)
        except VariantError as problem:
            show(*problem.diagnostics, err=True)
            ctx.exit(1)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="tilewright")
@click.pass_context
def main(context: click.Context) -> None:
    """Check the rules of a domino or tile game, and play it millions of times."""
    from .console import prepare

    prepare(context)
    if context.invoked_subcommand not in _INTERACTIVE:
        from .way_out import way_out

        context.obj.enter_context(way_out(context))
