"""A copy of the first release's built-in files, to change as a later release might."""

import shutil
from contextlib import contextmanager
from unittest import mock

from tilewright.dsl.modules import library


class Library:
    def __init__(self, folder):
        self.folder = folder

    def grow(self, name, added="", swaps=None, release=1):
        """Copies the file to released/, unless `release` is None, and then changes it."""
        path = library.built_in()[name]
        if release:
            copy = self.folder / "released" / str(release) / path.relative_to(self.folder)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(path, copy)
        text = path.read_text(encoding="utf-8")
        for old, new in (swaps or {}).items():
            assert old in text
            text = text.replace(old, new)
        self.write(path, f"{text}\n{added}\n")

    def write(self, path, text):
        (self.folder / path).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / path).write_text(text, encoding="utf-8")
        _forget()

    def release(self, number):
        self.write(f"released/{number}/names.txt", "\n".join(library.built_in()))


@contextmanager
def first_release(folder):
    """While this lasts, the built-in files are those of release 1, in `folder`."""
    library.prelude()
    copy, paths = Library(folder.resolve()), library.built_in(1)
    for path in paths.values():
        place = path.name if library.is_game(path) else f"{path.parent.name}/{path.name}"
        copy.write(place, path.read_text(encoding="utf-8"))
    try:
        with mock.patch.object(library, "LIBRARY", copy.folder):
            copy.release(1)
            yield copy
    finally:
        _forget()


def _forget():
    for cached in (library.built_in, library.releases, library.parsed):
        cached.cache_clear()
