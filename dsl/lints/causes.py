"""Looking over the errors together, to leave one for each mistake and to point at its cause."""

from __future__ import annotations

import re

from attrs import evolve

from ..diagnostics import Diagnostic, Note, suggested
from ..modules.merge import VALUE, Merged
from ..parsing import syntax as s
from .mentions import Mentions

_ABOUT_A_NAME = ("unknown-name", "unknown-option", "nothing-to-change")
_ABOUT_EQUIPMENT = ("diagram", "short-deal", "unknown-cell", "unknown-tile", "wrong-board")
_NAMED_KINDS = ("let", "option", "var", "zone", "diagram", "move", "end")


def without_knock_ons(merged: Merged, problems: list[Diagnostic]) -> list[Diagnostic]:
    """Leaves out a name that is unknown only because its definition could not be read."""
    unread = [each.words for layer in merged.stack.layers for each in layer.file.unread]
    if any(words[0] in _NAMED_KINDS and words[1:2] in [("",), ("in",)] for words in unread):
        # A definition has lost its name, which could be any.
        return [problem for problem in problems if problem.code not in _ABOUT_A_NAME]
    written = {word for words in unread for word in words}

    def is_knock_on(problem: Diagnostic) -> bool:
        broken = written if problem.code == "nothing-to-change" else merged.broken_words
        return problem.code in _ABOUT_A_NAME and _word(problem) in broken - {""}

    return [problem for problem in problems if not is_knock_on(problem)]


def with_causes(mentions: Mentions, problems: list[Diagnostic]) -> list[Diagnostic]:
    """If the uses of a name agree on another spelling, the definition is the one misspelt."""
    kept: list[Diagnostic] = []
    uses: dict[tuple[str, str], list[Diagnostic]] = {}
    for problem in problems:
        if meant := _meant(mentions, problem):
            uses.setdefault((_word(problem), meant), []).append(problem)
        elif problem.code != "diagram" or all(problem.message != k.message for k in kept):
            kept.append(_with_changes(mentions.merged, problem))
    for (word, meant), group in uses.items():
        defined = mentions.only_defined[meant].span
        spans = [each.span for each in group if each.span]
        likelier = mentions.counts[word] > 1 or word in ("tile", "cell")
        if likelier and any(span.source is defined.source for span in spans):
            message = f"this is called `{meant}` here, but `{word}` wherever it is used"
            notes = tuple(Note(f"`{word}` is not defined", span) for span in spans[:3])
            kept.append(Diagnostic("unknown-name", message, defined, "spell them alike", notes))
        else:
            note = Note("this is never used", defined)
            kept += [evolve(each, notes=(*each.notes, note)) for each in group]
    return kept


def _with_changes(merged: Merged, problem: Diagnostic) -> Diagnostic:
    """A base that no longer works was broken by something that a later file changed."""
    span = problem.span
    home = next((x for x in merged.stack.layers if span and x.file.source is span.source), None)
    if not (span and home):
        return problem
    causes = set(re.findall(r"\w+", span.text.lower())) - {"players", "board", "tiles"}
    if problem.code in _ABOUT_EQUIPMENT:
        causes |= {"players", "board", "tiles"}
    notes = list(problem.notes)
    for layer in (layer for layer in merged.stack.layers if not home.sees(layer)):
        for change in layer.file.declarations:
            if not isinstance(change, s.Replace | s.Drop | s.Setting):
                continue
            name = change.definition.name if isinstance(change, s.Replace) else change.name
            # One definition of the prelude uses another, unseen.
            unseen = problem.code == "wrong-type" and (VALUE, name.text) in merged.prelude
            noted = any(
                (n.span.source, n.span.line) == (name.span.source, name.span.line) for n in notes
            )
            if (name.text in causes or unseen) and not noted and len(notes) < 3:
                notes.append(Note("changed here", name.span))
    return evolve(problem, notes=tuple(notes))


def _meant(mentions: Mentions, problem: Diagnostic) -> str | None:
    """A name that the hint offers, and that is defined but never used."""
    suggestion = suggested(problem)
    if problem.code not in _ABOUT_A_NAME or not suggestion.is_close:
        return None
    # Nothing has to mention a rule or an ending, so that is no sign unless `ended by` wants one.
    spaces = () if suggestion.of_reasons else ("rule", "end", "setup", "measure", "invariant")
    entries = mentions.merged.entries
    names = (n for n in suggestion.names if all((space, n) not in entries for space in spaces))
    return next((name for name in names if name in mentions.only_defined), None)


def _word(problem: Diagnostic) -> str:
    return problem.span.text.lower() if problem.span else ""
