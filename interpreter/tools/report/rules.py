"""The parts of a rulebook that are marked as added, changed or dropped."""

from __future__ import annotations

from collections.abc import Iterator

from attrs import evolve

from ...game import Variant, merged_of, program_of
from ..rulebook.changes import compared, rulebook
from ..rulebook.outline import Item, Rulebook


def book(variant: Variant, other: Variant | None = None) -> Rulebook:
    """Marked against `other`, or else against the game that its house rules change."""
    own = merged_of(variant), program_of(variant)
    return compared((merged_of(other), program_of(other)), own) if other else rulebook(*own)


def differences(rules: Rulebook) -> list[Item]:
    """The sections that have any, with nothing else left in them."""
    sections = (evolve(each, children=tuple(_marked(each, ""))) for each in rules.sections)
    return [section for section in sections if section.children]


def _marked(parent: Item, within: str) -> Iterator[Item]:
    for item in parent.children:
        if item.mark:
            yield evolve(item, label=within + item.label)
        else:
            yield from _marked(item, f"{within}{item.label} \u203a " if item.label else within)
