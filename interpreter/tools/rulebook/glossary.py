"""The back of a rulebook: what its phrases mean exactly, and its options."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from attrs import evolve

from ....dsl import core
from ....dsl.checker.names import named_type
from ....dsl.core.types import Type as T
from ....dsl.modules.merge import Entry
from ....dsl.parsing import syntax as s
from . import breakdown
from .desk import Desk
from .grammar import Words, capital, fill, with_article
from .names import allowed_values, own_phrase
from .outline import Item
from .steps import Instructor
from .terms import Term


def terms(desk: Desk) -> list[Item]:
    """Each of the variant's own phrases, and then those that their meanings bring in."""
    items: list[Item] = []
    done: set[Entry[Any]] = set()
    while waiting := [entry for entry in desk.speaker.mentioned if entry not in done]:
        done.update(waiting)
        for entry in waiting:
            if isinstance(entry.definition, s.Let):
                items.append(_term(desk, entry, desk.speaker.mentioned[entry]))
    return sorted(items, key=lambda item: item.label.removeprefix("The ").lower())


def options(desk: Desk) -> Iterator[Item]:
    for entry in desk.merged.all(s.Option):
        option = desk.program.options[entry.definition.name.text]
        text = f"{option.description.rstrip('.') or 'it can be changed'} ({allowed_values(option)})"
        yield desk.stated(entry, text, f"{option.name} = {core.spelt(option.value)}")


def _term(desk: Desk, entry: Entry[s.Let], use: Term) -> Item:
    speaker, let = desk.speaker, entry.definition
    heads: list[Words] = []

    def parameter(declared: s.Parameter, argument: Term, instructor: Instructor) -> Term:
        kind = named_type(declared.type) if declared.type else argument.type
        like = core.Local(kind, -1) if declared.type and kind is not T.ZONE else argument.value
        local, noun = desk.reader.local(declared.name.text, like), speaker.noun(kind)
        if kind.member or kind is T.ZONE:
            head, called = Words(f"some {noun}s", True), Words(f"those {noun}s", True)
        else:
            called = speaker.that(local)
            head = Words(with_article(noun)) if called.text.startswith("that ") else called
        instructor.names.enter_context(speaker.calling(local, called))
        heads.append(head)
        return local

    def write(instructor: Instructor) -> list[Item]:
        pairs = zip(let.parameters, use.parts, strict=True)
        meaning = desk.reader.meaning(entry, [parameter(*pair, instructor) for pair in pairs])
        is_truth = meaning.type is T.TRUTH
        said = (breakdown.condition if is_truth else breakdown.value)(speaker, meaning)
        if gloss := fill(own_phrase(let).partition(": ")[2], heads).text:
            return [said.after(f"{gloss}. To be exact: ")]
        return [said.after("this means that ") if is_truth else said]

    in_force = entry in (*desk.merged.entries.values(), *desk.merged.prelude.values())
    (item,) = desk.defined(entry, write, *([] if in_force else [str(let.span)]))
    label = fill(use.text, heads).text.replace("those of some ", "the ")
    return evolve(item, label=capital(label))
