"""How often each name is written. Unlike the typed tree, this covers what failed to check."""

from __future__ import annotations

from collections import Counter
from functools import cached_property

from ..modules.merge import Merged
from ..parsing import syntax as s


class Mentions:
    def __init__(self, merged: Merged) -> None:
        self.merged = merged
        self._declarations = [d for layer in merged.stack.layers for d in layer.file.declarations]

    @cached_property
    def counts(self) -> Counter[str]:
        nodes = (node for each in self._declarations for node in s.walk(each))
        names = (node.text for node in nodes if isinstance(node, s.Name))
        return Counter(word for name in names for word in name.split("."))

    @cached_property
    def only_defined(self) -> dict[str, s.Name]:
        """The names that are defined, and written nowhere else."""
        return {
            name.text: name
            for declaration in self._declarations
            for name in s.binders(declaration)
            if self.counts[name.text] == 1 and name.text not in self.merged.broken_words
        }
