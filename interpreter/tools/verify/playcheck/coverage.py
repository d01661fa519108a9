"""The moves, rules and endings that neither play nor an example reached."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from attrs import evolve

from .....dsl import core
from .....dsl.core.script import Script
from .....dsl.diagnostics import Diagnostic, counted, warning
from .....dsl.lowering import Examples
from .....dsl.modules.merge import Merged, merge_leniently
from .....dsl.parsing import syntax
from ..examples import Run
from .instrumentation import instrumented

_WORDS = {
    "move": ("the move `{}` was never played", "makes it"),
    "rule": ("the rule `{}` never changed anything", "reaches it"),
    "end": ("the ending `{}` never occurred", "reaches it"),
}


def unreached(merged: Merged, events: set[str], passing: Iterable[Script]) -> set[str]:
    """Those of the events that no passing example reaches, here or in a base."""
    missing = set(events)
    for script in passing:
        if missing:
            missing -= _reached_by(script)
    for layer in reversed(merged.stack.layers[:-1]):
        if not missing or not layer.file.examples:
            continue
        base = merge_leniently(merged.stack.up_to(layer))[0]
        # What an example reached in its own file says nothing of a rule that has replaced it.
        kept = {e for e in missing if _definition(base, e) is _definition(merged, e)}
        lowering = Examples(base)
        for example in layer.file.examples:
            if kept & missing and (own := lowering.lower(example, layer)[0]):
                missing -= kept & _reached_by(own)
    return missing


def possible(program: core.Program) -> set[str]:
    """The events that the optimiser has left in an instrumented program."""
    listing = (*program.offers, program.optional_offers)
    statements = [s for block in listing for s in core.flatten(block)]
    offered = {s.move for s in statements if isinstance(s, core.Offer)}
    moves = tuple(move for index, move in enumerate(program.moves) if index in offered)
    statements = [s for block in evolve(program, moves=moves).blocks for s in core.flatten(block)]
    return {program.rules[s.rule] for s in statements if isinstance(s, core.Fire)}


def warnings_of(merged: Merged, missing: set[str], games: int) -> Iterator[Diagnostic]:
    for event in sorted(missing):
        kind, name = event.split(" ", 1)
        definition = _definition(merged, event)
        assert definition
        # A rule that follows only moves that were never played has nothing to add.
        after = definition.events if isinstance(definition, syntax.Rule) else ()
        if not after or not all(f"move {move.text}" in missing for move in after):
            headline, cure = _WORDS[kind]
            message = f"{headline.format(name)} in {counted(games, 'game')}"
            hint = f"if it is only rare, add an example that {cure}"
            yield warning("never-occurred", message, definition.name.span, hint)


def _definition(merged: Merged, event: str) -> syntax.Definition | None:
    kind, name = event.split(" ", 1)
    entry = merged.entries.get((kind, name))
    return entry.definition if entry else None


def _reached_by(script: Script) -> set[str]:
    program = instrumented(script.program)
    run = Run(evolve(script, program=program))
    pairs = zip(program.rules, run.position.fired, strict=True)
    return set() if run.failure else {event for event, count in pairs if count}
