"""The files of a variant, in the order in which they are laid over each other."""

from __future__ import annotations

from attrs import evolve, frozen

from ..diagnostics import Diagnostic
from ..parsing import syntax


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
    # The release whose built-in files these are, or None for today's.
    release: int | None = None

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
        return evolve(self, main=self.main if self.main in layers else layer, layers=layers)
