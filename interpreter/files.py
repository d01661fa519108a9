"""Writing a file so that a failure never leaves half of it."""

from __future__ import annotations

import os
import secrets
import shutil
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TextIO

from ..dsl.diagnostics import error
from ..dsl.modules.library import SUFFIX


@contextmanager
def replacing(path: Path) -> Iterator[TextIO]:
    """Writes beside `path`, and renames over it once the block has finished."""
    target = Path(os.path.realpath(path))
    if os.path.exists(target) and not os.path.isfile(target):
        raise error("unwritable-file", f"cannot write {path}: it is not an ordinary file")
    # Renaming would replace it all the same.
    if os.path.exists(target) and not target.stat().st_mode & stat.S_IWUSR:
        raise error("unwritable-file", f"cannot write {path}: it is read-only")
    draft = target.with_name(f".tilewright-{secrets.token_hex(6)}.tmp")
    try:
        with draft.open("x", encoding="utf-8", newline="") as file:
            yield file
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as problem:
        raise error("unwritable-file", f"cannot write {path}: {problem.strerror}") from None
    finally:
        with suppress(OSError):
            draft.unlink()


class _OnlyLooking(Exception):
    pass


def check_output(path: Path, suffix: str) -> None:
    """Refuses the name of a variant, and whatever `replacing` would. Changes nothing."""
    if any(name.lower().endswith(SUFFIX) for name in (path.name, os.path.realpath(path))):
        raise error("unwritable-file", f"{path} is a name for rules", None, f"end it with {suffix}")
    with suppress(_OnlyLooking), replacing(path):
        with suppress(FileNotFoundError):
            path.stat()
        raise _OnlyLooking


@contextmanager
def creating(path: Path) -> Iterator[TextIO]:
    """Like `replacing`, but refuses to write over anything."""
    try:
        path.touch(exist_ok=False)
    except OSError as problem:
        raise error("unwritable-file", f"cannot write {path}: {problem.strerror}") from None
    try:
        with replacing(path) as file:
            yield file
    except BaseException:
        path.unlink(missing_ok=True)
        raise
