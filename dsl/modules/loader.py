"""Finding a variant, the files that it extends, and the house rules laid over it."""

from __future__ import annotations

import os
import re
import unicodedata
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import cast

from attrs import frozen

from ... import variants
from .. import limits
from ..diagnostics import Diagnostic, VariantError, either, error, nearest, similar
from ..diagnostics.alphabets import IN_A_WORD
from ..diagnostics.source import Source, Span
from ..files.reading import from_text, legible, read
from ..parsing import lexer, syntax
from ..parsing.parser import parse, parse_leniently

SUFFIX = ".variant"
LIBRARY = Path(variants.__file__).resolve().parent
BASES = LIBRARY / "bases"

Location = str | os.PathLike[str]
# Text to read in place of files, by path.
Unsaved = Mapping[Path, str] | Mapping[str, str]


@frozen(eq=False)
class Layer:
    """A file, and every file that it builds on."""

    file: syntax.File
    bases: frozenset[Layer]

    def sees(self, other: Layer) -> bool:
        return other is self or other in self.bases


@frozen
class Stack:
    """Bases come before what extends them, and house rules after the variant."""

    name: str
    main: Layer
    layers: tuple[Layer, ...]

    @property
    def given(self) -> tuple[Layer, ...]:
        """The variant and its house rules, without the files that the variant builds on."""
        return self.layers[self.layers.index(self.main) :]

    @property
    def house_rules(self) -> tuple[Layer, ...]:
        return self.given[1:]

    def order(self, diagnostic: Diagnostic) -> tuple[int, int, int]:
        """For sorting by file and place. What has no place comes first, and a limit last."""
        sources = [layer.file.source for layer in self.layers]
        if diagnostic.span and diagnostic.span.source in sources:
            return sources.index(diagnostic.span.source), diagnostic.line, diagnostic.column
        return len(sources) if diagnostic.code == "limit" else -1, 0, 0

    def up_to(self, layer: Layer) -> Stack:
        """This file and those that it builds on, without the others."""
        layers = tuple(filter(layer.sees, self.layers))
        return Stack(self.name, self.main if self.main in layers else layer, layers)


@cache
def built_in() -> dict[str, Path]:
    """Games, bases and example house rules by name."""
    paths = sorted(LIBRARY.rglob(f"*{SUFFIX}"))
    return {path.stem: path for path in paths if path.stem != "prelude"}


@cache
def prelude() -> Layer:
    return Layer(_parse_built_in(LIBRARY / f"prelude{SUFFIX}"), frozenset())


def load(
    variant: Location,
    house_rules: Sequence[Location] = (),
    unsaved: Unsaved | None = None,
) -> Stack:
    """`unsaved` gives text to use in place of what is on disk, for editors and tests."""
    stack, problems = load_leniently(variant, house_rules, unsaved)
    if problems or stack is None:
        raise VariantError(*problems)
    return stack


def load_leniently(
    variant: Location,
    house_rules: Sequence[Location] = (),
    unsaved: Unsaved | None = None,
) -> tuple[Stack | None, list[Diagnostic]]:
    """Syntax errors leave a stack of what can be read. A file that is not found leaves none."""
    loader = _Loader({_identity(Path(path)): text for path, text in (unsaved or {}).items()})
    try:
        path = loader.locate(variant)
        main = loader.layer(path)
        alone = isinstance(house_rules, str | os.PathLike)
        for house_rule in cast(Sequence[Location], [house_rules] if alone else house_rules):
            loader.overlay(loader.locate(house_rule), main)
    except VariantError as problem:
        return None, [*loader.problems, *problem.diagnostics]
    layers = tuple(layer for layer in loader.layers.values() if layer)
    if main is None or len(layers) < len(loader.layers):
        return None, loader.problems
    return Stack(legible(path.name).removesuffix(SUFFIX), main, layers), loader.problems


def is_built_in(layer: Layer) -> bool:
    return LIBRARY in Path(layer.file.source.path).parents


def find_base(name: syntax.Name, child: Path, unsaved: Mapping[Path, str]) -> Path:
    """The file that `extends NAME` means in `child`."""
    return _Loader({_identity(path): text for path, text in unsaved.items()}).find_base(name, child)


@cache
def _parse_built_in(path: Path) -> syntax.File:
    return parse(read(path))


def _described_as(name: str) -> str:
    """A hint that names the few built-in variants with these words in their title or `about`."""

    def words(text: str) -> str:
        return f" {' '.join(re.findall('[a-z0-9]+', text.lower()))} "

    found = []
    for stem, path in built_in().items():
        file = _parse_built_in(path)
        title = file.heading.title if file.heading else ""
        if len(name) > 3 and words(name) in words(f"{title} {file.remark('about')}"):
            found.append(stem)
    return f"did you mean {either(found)}?" if 0 < len(found) <= 3 else ""


class _Loader:
    def __init__(self, unsaved: dict[Path, str]) -> None:
        self.unsaved = unsaved
        self.layers: dict[Path, Layer | None] = {}
        self.open: list[Path] = []
        self.problems: list[Diagnostic] = []
        self.size = self.words = 0

    def locate(self, variant: Location) -> Path:
        text = os.fspath(variant)
        if isinstance(variant, str) and text in built_in():
            return built_in()[text]
        path = Path(text)
        if text.endswith(SUFFIX) or len(path.parts) > 1 or self._exists(path):
            return path
        hint = nearest(text, built_in()) or _described_as(text)
        # Not opened as it is, or a later built-in game of that name would silently take its place.
        if self._exists(Path(text + SUFFIX)):
            hint = f"for your own file, write `{legible(text)}{SUFFIX}`"
        hint = hint or "`tilewright list` shows the built-in ones"
        message = f"there is no variant called `{legible(text)}`"
        raise VariantError(Diagnostic("unknown-variant", message, hint=hint, path=legible(text)))

    def layer(self, path: Path, beneath: frozenset[Layer] = frozenset()) -> Layer | None:
        """The file at `path`, or None if it or a base is broken."""
        key = _identity(path)
        if key not in self.layers:
            self.open.append(key)
            layer = self._load(path, beneath)
            self.open.pop()
            self.layers[key] = layer
        return self.layers[key]

    def overlay(self, path: Path, main: Layer | None) -> None:
        if _identity(path) in self.layers:
            message = f"{legible(path)} is already part of the variant"
            self.problems.append(Diagnostic("duplicate", message, path=legible(path)))
            return
        self._refuse_many_files(None)
        layer = self.layer(path, main.bases | {main} if main else frozenset())
        if layer is None or main is None:
            return
        for name in layer.file.bases:
            base = self.layers[_identity(self.find_base(name, path))]
            if base and not main.sees(base):
                message = f"this house rule is for `{name.text}`, which the variant does not extend"
                hint = "without `extends`, it fits any game that has the names it uses"
                self.problems.append(Diagnostic("wrong-base", message, name.span, hint))
                self.layers[_identity(path)] = None

    def _load(self, path: Path, beneath: frozenset[Layer]) -> Layer | None:
        try:
            file = self._parse(path)
        except VariantError as problem:
            if problem.diagnostics[0].code == "limit":
                raise
            self.problems += problem.diagnostics
            return None
        found = []
        for name in {name.text: name for name in file.bases}.values():
            found.append(self._base(name, path))
            if len(self.problems) > limits.ERRORS:
                return None
        if None in found or any(map(_may_extend, file.unread)):
            return None
        bases = frozenset(layer for base in found if base for layer in (base, *base.bases))
        return Layer(file, bases or beneath)

    def _parse(self, path: Path) -> syntax.File:
        key = _identity(path)
        if key not in self.unsaved and LIBRARY in key.parents and os.path.isfile(key):
            return _parse_built_in(key)
        source = from_text(self.unsaved[key], legible(path)) if key in self.unsaved else read(path)
        self._refuse_long(source)
        file, problems = parse_leniently(source)
        if problems and not file.unread:
            raise VariantError(*problems)
        if not (file.declarations or file.unread):
            message = f"{source.path} is empty"
            hint = "a variant can be as short as `extends game2`"
            raise VariantError(Diagnostic("missing", message, hint=hint, path=source.path))
        self.problems += problems
        return file

    def _refuse_long(self, source: Source) -> None:
        self.size += sum(map(len, source.lines)) + len(source.lines) - 1
        self.words += lexer.word_count(source)
        for used, most, unit in (
            (self.size, limits.FILE_BYTES, "bytes"),
            (self.words, limits.WORDS, "words and signs"),
        ):
            if used > most:
                message = f"a variant's files may have at most {most:,} {unit} between them"
                raise VariantError(Diagnostic("limit", message, path=source.path))

    def _base(self, name: syntax.Name, child: Path) -> Layer | None:
        try:
            path = self.find_base(name, child)
            self._refuse_cycle(_identity(path), name.span)
        except VariantError as problem:
            self.problems += problem.diagnostics
            return None
        return self.layer(path)

    def _refuse_cycle(self, key: Path, span: Span) -> None:
        if key in self.open:
            chain = " extends ".join(
                legible(p.stem) for p in [*self.open[self.open.index(key) :], key]
            )
            raise error("extends-cycle", f"these files extend each other: {chain}", span)
        if key not in self.layers:
            self._refuse_many_files(span)

    def _refuse_many_files(self, span: Span | None) -> None:
        if len(self.layers) + len(self.open) >= limits.FILES:
            raise error("limit", f"a variant can draw on at most {limits.FILES} files", span)

    def find_base(self, name: syntax.Name, child: Path) -> Path:
        stem = re.sub(r"(?i)\.variant$", "", name.text)
        if not re.fullmatch(rf"\w[{IN_A_WORD} .()+-]{{0,100}}", stem):
            hint = "put the file beside this one, and give its name alone"
            raise error("unknown-variant", "this is not the name of a variant", name.span, hint)
        beside = child.parent / os.fsdecode((stem + SUFFIX).encode())
        if self._exists(beside) and _identity(beside) != _identity(child):
            return beside
        # One disk ignores capitals, and another stores an accent apart from its letter. Such a file
        # also comes before a built-in one, or a later release could take its place.
        neighbours = {
            _folded(path.stem): path
            for path in sorted(child.parent.glob(f"*{SUFFIX}"))
            if _folded(path.stem) != _folded(stem) or _identity(path) != _identity(child)
        }
        if found := (built_in() | neighbours).get(_folded(stem)):
            return found
        others = neighbours.keys() - {_folded(child.stem)}
        hint = nearest(stem.lower(), [*built_in(), *others]) or _described_as(stem)
        if " " in stem and not hint:
            hint = "put commas between names"
        raise error("unknown-variant", f"there is no variant called `{stem}`", name.span, hint)

    def _exists(self, path: Path) -> bool:
        return _identity(path) in self.unsaved or os.path.exists(path)


def _may_extend(unread: syntax.Unread) -> bool:
    """If so, any name at all may be defined in a file that was not read."""
    return "extends" in unread.words or bool(similar(unread.words[0], ["extends"]))


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", legible(name)).lower()


def _identity(path: Path) -> Path:
    try:
        return Path(os.path.realpath(path))
    except ValueError:
        # No file can have this name, as reading it will say.
        return path
