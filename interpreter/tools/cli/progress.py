"""A progress bar on standard error, for runs long enough to need one."""

from __future__ import annotations

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

_PATIENCE_SECONDS = 0.3


@contextmanager
def progress_bar(
    total: int, label: str = "games", *, at_once: bool = False
) -> Iterator[Callable[[int], None]]:
    """Gives a function to tell how many are done. Nothing is drawn unless on a terminal."""
    started = time.monotonic()
    update: Callable[[int], None] | None = None

    with ExitStack() as stack:

        def advance(done: int) -> None:
            nonlocal update
            if (
                not update
                and sys.stderr.isatty()
                and (at_once or time.monotonic() - started > _PATIENCE_SECONDS)
            ):
                update = stack.enter_context(_drawn(total, label))
            if update:
                update(done)

        advance(0)
        yield advance


@contextmanager
def _drawn(total: int, label: str) -> Iterator[Callable[[int], None]]:
    from rich import console, progress

    columns = (
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        label,
        progress.TimeRemainingColumn(),
    )
    with progress.Progress(*columns, console=console.Console(stderr=True), transient=True) as bar:
        task = bar.add_task("", total=total)
        yield lambda done: bar.update(task, completed=done)
