"""Writing a file so that a reader, or a failure, never finds half of it."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO


@contextmanager
def atomic_write(path: Path) -> Iterator[BinaryIO]:
    """Gives a draft beside `path`, and renames it over `path` if the block ends without error."""
    draft = path.with_name(f".tilewright-{os.urandom(6).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            yield file
        draft.replace(path)
    finally:
        with suppress(OSError):
            draft.unlink()
