"""Which file a name means, on the command line or after `extends`."""

from __future__ import annotations

import os
import re
import unicodedata
from collections.abc import Mapping
from pathlib import Path

from ..diagnostics import Diagnostic, VariantError, either, error, nearest
from ..diagnostics.alphabets import IN_A_WORD
from ..files.reading import legible
from ..parsing import syntax
from . import library
from .library import SUFFIX

Location = str | os.PathLike[str]
# Text to read in place of files, by path.
Unsaved = Mapping[Path, str] | Mapping[str, str]


class Finder:
    """Given a `release`, every way to a built-in file leads to that release's text of it."""

    def __init__(self, unsaved: Unsaved | None = None, release: int | None = None) -> None:
        self.unsaved = {identity(Path(path)): text for path, text in (unsaved or {}).items()}
        self.release = release

    def variant(self, location: Location) -> Path:
        text = os.fspath(location)
        if isinstance(location, str) and text in library.built_in():
            return self._as_released(library.built_in()[text])
        path = Path(text)
        if text.endswith(SUFFIX) or len(path.parts) > 1 or self._exists(path):
            return self._as_released(path)
        hint = nearest(text, library.built_in()) or _described_as(text)
        # Not opened as it is, or a later built-in game of that name would silently take its place.
        if self._exists(Path(text + SUFFIX)):
            hint = f"for your own file, write `{legible(text)}{SUFFIX}`"
        hint = hint or "`tilewright list` shows the built-in ones"
        message = f"there is no variant called `{legible(text)}`"
        raise VariantError(Diagnostic("unknown-variant", message, hint=hint, path=legible(text)))

    def base(self, name: syntax.Name, child: Path) -> Path:
        """The file that `extends NAME` means in `child`."""
        stem = re.sub(r"(?i)\.variant$", "", name.text)
        if not re.fullmatch(rf"\w[{IN_A_WORD} .()+-]{{0,100}}", stem):
            hint = "put the file beside this one, and give its name alone"
            raise error("unknown-variant", "this is not the name of a variant", name.span, hint)
        beside = child.parent / os.fsdecode((stem + SUFFIX).encode())
        if self._exists(beside) and identity(beside) != identity(child):
            return self._as_released(beside)
        # Some disks ignore capitals, and some store an accent apart from its letter, so names are
        # compared without either. Such a file also comes before a built-in one, or a later release
        # could take its place.
        neighbours = {
            _folded(path.stem): path
            for path in sorted(child.parent.glob(f"*{SUFFIX}"))
            if _folded(path.stem) != _folded(stem) or identity(path) != identity(child)
        }
        if found := (library.built_in() | neighbours).get(_folded(stem)):
            return self._as_released(found)
        others = neighbours.keys() - {_folded(child.stem)}
        hint = nearest(stem.lower(), [*library.built_in(), *others]) or _described_as(stem)
        if " " in stem and not hint:
            hint = "put commas between names"
        raise error("unknown-variant", f"there is no variant called `{stem}`", name.span, hint)

    def _as_released(self, path: Path) -> Path:
        if self.release is None or not library.holds(real := identity(path)):
            return path
        if found := library.built_in(self.release).get(real.stem):
            return found
        raise error("unknown-variant", f"release {self.release} had no `{real.stem}`")

    def _exists(self, path: Path) -> bool:
        return identity(path) in self.unsaved or os.path.exists(path)


def identity(path: Path) -> Path:
    """The same for every path to one file."""
    try:
        return Path(os.path.realpath(path))
    except ValueError:
        # No file can have this name, and reading it reports that.
        return path


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", legible(name)).lower()


def _described_as(name: str) -> str:
    """A hint that names the few built-in variants with these words in their title or `about`."""

    def words(text: str) -> str:
        return f" {' '.join(re.findall('[a-z0-9]+', text.lower()))} "

    found = []
    for stem, path in library.built_in().items():
        file = library.parsed(path)
        title = file.heading.title if file.heading else ""
        if len(name) > 3 and words(name) in words(f"{title} {file.remark('about')}"):
            found.append(stem)
    return f"did you mean {either(found)}?" if 0 < len(found) <= 3 else ""
