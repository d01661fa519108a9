"""A new house rule, with everything that it could change ready in comments."""

from __future__ import annotations

import textwrap
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from ...dsl import core
from ...dsl import syntax as s
from ...dsl.formatter import formatted
from ...dsl.merge import Entry, Merged
from ...dsl.source import Source
from .flatten import Flattener, text_literal, unused_name, versions
from .grammar import capital
from .names import allowed_values, written_value
from .reprint import Reprinter
from .text import WIDTH

_CHANGEABLE: dict[str, tuple[type[s.Definition], ...]] = {
    "Equipment": (s.Players, s.Teams, s.Board, s.Tiles, s.Match),
    "Definitions that the rules use": (s.Let,),
    "Setup": (s.Setup,),
    "Moves": (s.Move,),
    "Rules": (s.Rule,),
    "The end": (s.End, s.Result),
}
_HOW_TO = """\
# This plays just like {base} until you change it. Take the "# " off the lines
# that you want, edit them, and delete the rest. A replaced rule keeps its place
# in the order of play, and `inherited` in it stands for what it was before."""


def starter(
    name: str,
    bases: Sequence[str],
    merged: Merged,
    program: core.Program,
    chosen: Mapping[str, str],
) -> str:
    """`chosen` names the options that the file sets from the start."""
    title = capital(name.replace("-", " ").replace("_", " "))
    lines = [
        f"variant {text_literal(title)}",
        f"about {text_literal(f'A house rule for {merged.title}.')}",
        f"extends {', '.join(bases)}",
        "",
        _HOW_TO.format(base=bases[0]),
        *_options(program, {name.lower() for name in chosen}),
        *_definitions(merged, program),
        *_additions(merged, program),
    ]
    return formatted(Source.of("\n".join(lines), name))


def _heading(words: str) -> list[str]:
    return ["", f"## {words}", ""]


def _commented(text: str) -> Iterator[str]:
    return (f"# {line}" for line in formatted(Source.of(text, "")).splitlines())


def _options(program: core.Program, chosen: set[str]) -> Iterator[str]:
    if program.options:
        yield from _heading("Options")
    for name, option in program.options.items():
        described = f"{option.description.rstrip('.') or name} ({allowed_values(option)})"
        yield from textwrap.wrap(described, WIDTH, initial_indent="## ", subsequent_indent="## ")
        yield f"{'' if name in chosen else '# '}set {name} = {written_value(option.value)}"


def _definitions(merged: Merged, program: core.Program) -> Iterator[str]:
    flattener = Flattener(merged, program)
    # Names stay as they are, and so does `ahead of`; only what was dropped cannot be named.
    reprinter = Reprinter(flattener.dropped)
    for heading, kinds in _CHANGEABLE.items():
        entries = [e for kind in kinds for e in merged.in_order(kind) if flattener.is_in_play(e)]
        entries += [e for e in flattener.replacing if isinstance(e.definition, kinds)]
        if s.Match in kinds and not any(e.definition.kind == "match" for e in entries):
            entries += _usual_match(merged, program)
        if entries:
            yield from _heading(heading)
        for entry in entries:
            yield from _offer(entry, reprinter, program)


def _usual_match(merged: Merged, program: core.Program) -> list[Entry[Any]]:
    """The prelude's, in a game where digits can meet."""
    entry = merged.prelude.get(("match", "match"))
    return [entry] if entry and program.tiles.ports and program.board.shape != "none" else []


def _offer(entry: Entry[Any], reprinter: Reprinter, program: core.Program) -> Iterator[str]:
    definition, seats = entry.definition, program.seats
    if isinstance(definition, s.Players) and definition.default != len(seats):
        yield f"replace players {seats.least}..{seats.most} = {len(seats)}"
        return
    text = reprinter.text(entry, "replace ")
    if isinstance(definition, s.Let) and len(list(versions(entry))) > 1:
        # Copied as it stands, its `inherited` would apply the change a second time.
        text = f"{text.partition('=')[0]}= inherited"
    yield from _commented(text)
    if isinstance(definition, s.Rule | s.End):
        yield f"## To do without it: drop {definition.kind} {definition.name.text}"
    if isinstance(definition, s.Procedure):
        yield ""


def _additions(merged: Merged, program: core.Program) -> Iterator[str]:
    taken = {name for _, name in merged.entries}
    rule, ending = unused_name("bonus", taken), unused_name("goal_reached", taken)
    yield from _heading("Rules of your own")
    for move in program.moves[:1]:
        picks = ", ".join(f"`{pick.local.name}`" for pick in move.picks)
        if picks:
            yield f"## A rule before or after `{move.name}` can use its picks: {picks}."
        yield f"# rule {rule} after {move.name}: score 1"
    yield f"# end {ending} when me.score >= 500: win me"
