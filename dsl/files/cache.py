"""The folder for what is slow to make and safe to lose: the parser's tables, compiled games."""

from __future__ import annotations

import hashlib
import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path


def folder() -> Path:
    """Where the cache belongs. It may not exist yet, and may be impossible to write to."""
    if chosen := os.environ.get("TILEWRIGHT_CACHE"):
        return Path(chosen)
    shared = os.environ.get("XDG_CACHE_HOME", "")
    # The XDG specification says to ignore a relative path.
    return Path(shared if os.path.isabs(shared) else os.path.expanduser("~/.cache"), "tilewright")


def remembered(name: str, recipe: bytes, make: Callable[[], bytes]) -> bytes:
    """What `make` returned for this recipe in an earlier run, or else what it returns now."""
    path = folder() / f"{name}-{hashlib.sha256(recipe).hexdigest()[:32]}"
    # Only an ordinary file: reading a pipe would wait for ever.
    if os.path.isfile(path):
        with suppress(OSError):
            seal, _, content = path.read_bytes().partition(b"\n")
            if seal == _seal(recipe, content):
                return content
    content = make()
    with suppress(OSError):
        _store(path, _seal(recipe, content) + b"\n" + content)
    return content


def _seal(recipe: bytes, content: bytes) -> bytes:
    return hashlib.sha256(recipe + content).hexdigest().encode()


def _store(path: Path, data: bytes) -> None:
    """Renames into place, so that another process finds the whole entry or none."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    draft = path.with_name(f"{path.name}.{os.urandom(6).hex()}.tmp")
    try:
        draft.write_bytes(data)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
