"""Rules that can be played, but that probably do not mean what their author meant."""

from __future__ import annotations

from collections.abc import Iterator

from .. import core
from ..diagnostics import Diagnostic, Note, warning
from ..modules.merge import VALUE, Entry, Merged
from ..parsing import syntax as s


def doubts(merged: Merged, program: core.Program) -> Iterator[Diagnostic]:
    """Only about the files being checked: a base may know better."""
    checked = merged.stack.given
    for entry in merged.all(s.Procedure):
        if entry.layer in checked:
            yield from _lost_conditions(entry)
            yield from _lost_pass(entry, merged, program)
    for each in merged.entries.values():
        if each.layer in checked:
            yield from _odd_wordings(each.definition, merged)


def _lost_conditions(entry: Entry[s.Procedure]) -> Iterator[Diagnostic]:
    if not entry.replaced:
        return
    new, old = entry.definition, entry.replaced.definition
    if old.when and not new.when and s.has_inherited(new):
        message = "this inherits the old statements, but not their `when`"
        hint = "to keep it, write `when inherited`; to do without it, `when yes`"
        yield warning("doubtful", message, new.name.span, hint, Note("the old one", old.when.span))
    keeps_the_when = new.when and s.has_inherited(new.when)
    if keeps_the_when and (word := _standing(old)) and not _standing(new):
        message = f"this inherits the old `when`, but the move is no longer `{word}`"
        hint = f"write `replace move {new.name.text} {word} when ...`"
        yield warning("doubtful", message, new.name.span, hint, Note("the old one", old.name.span))


def _standing(move: s.Procedure) -> str:
    if not isinstance(move, s.Move):
        return ""
    return "otherwise" if move.otherwise else "optional" if move.optional else ""


def _lost_pass(
    entry: Entry[s.Procedure], merged: Merged, program: core.Program
) -> Iterator[Diagnostic]:
    move, old = entry.definition, entry.replaced
    if not (isinstance(move, s.Move) and old and not old.definition.body):
        return
    nodes = (node for ending in merged.all(s.End) for node in s.walk(ending.definition))
    counter = next((n for n in nodes if isinstance(n, s.Name) and n.text == "passes"), None)
    if counter and not any(each.is_pass for each in program.moves):
        message = "with effects of its own, this move is no longer a pass"
        hint = f"put them in a rule, as in `rule penalty after {move.name.text}: score -2`"
        note = Note("so this stays at 0", counter.span)
        yield warning("doubtful", message, move.name.span, hint, note)


def _odd_wordings(definition: s.Definition, merged: Merged) -> Iterator[Diagnostic]:
    runs_before = isinstance(definition, s.Rule) and definition.timing == "before"
    has_usual_fits = isinstance(definition, s.Procedure) and (VALUE, "fits") not in merged.entries
    for node in s.walk(definition):
        match node:
            case s.Action(
                verb="next",
                arguments=(s.Call(name=s.Name(text="next"), arguments=(s.Name(text="me"),)),),
            ) if runs_before:
                message = "this says who follows, and the turn that is starting is still played"
                hint = "to skip a player, write `next me.next.next` in a rule `after turn`"
            case s.Call(
                name=s.Name(text="fits"),
                arguments=(_, s.Call(name=s.Name(text="cell"), arguments=(s.Name(),))),
            ) if has_usual_fits:
                message = "a tile fits only on an empty cell, so this never holds"
                hint = "to ask about a tile where it lies, use `matches`"
            case s.Binary(operator="//", left=s.Unary(operator="-") as left) if (
                node.span.text.startswith("-")
            ):
                message = "the minus comes first, so this rounds away from zero: -15 // 2 is -8"
                amount, divided = left.span.text[1:], node.span.text.removeprefix(left.span.text)
                hint = f"write `-({amount}{divided})`, or to keep it `(-{amount}){divided}`"
            case _:
                continue
        yield warning("doubtful", message, node.span, hint)
