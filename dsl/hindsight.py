"""Looking over the errors together, to leave one for each mistake, and over what is never used."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection, Iterator
from functools import cached_property

from attrs import evolve

from .diagnostics import Diagnostic, Note, warning
from .modules.layers import Layer
from .modules.library import prelude
from .modules.merge import VALUE, Merged
from .parsing import syntax as s

_ABOUT_A_NAME = ("unknown-name", "unknown-option", "nothing-to-change")
_ABOUT_THE_TABLE = ("diagram", "short-deal", "unknown-cell", "unknown-tile", "wrong-board")
_NAMED_KINDS = ("let", "option", "var", "zone", "diagram", "move", "end")
_MUST_BE_USED = s.Let | s.Option | s.Var | s.Zone | s.Diagram


class Hindsight:
    def __init__(self, merged: Merged) -> None:
        self.merged = merged
        self.layers = merged.stack.layers

    @cached_property
    def _mentions(self) -> Counter[str]:
        """How often each name is written, in any file of the variant."""
        nodes = (n for layer in self.layers for d in layer.file.declarations for n in s.walk(d))
        names = (node.text for node in nodes if isinstance(node, s.Name))
        return Counter(word for name in names for word in name.split("."))

    @cached_property
    def _lonely(self) -> dict[str, s.Name]:
        """The names that are defined, and written nowhere else."""
        declarations = (d for layer in self.layers for d in layer.file.declarations)
        return {
            name.text: name
            for declaration in declarations
            for name in s.binders(declaration)
            if self._mentions[name.text] == 1 and name.text not in self.merged.broken_words
        }

    def without_echoes(self, problems: list[Diagnostic]) -> list[Diagnostic]:
        """Leaves out a name that is unknown only because its definition could not be read."""
        unread = [each.words for layer in self.layers for each in layer.file.unread]
        if any(words[0] in _NAMED_KINDS and words[1:2] in [("",), ("in",)] for words in unread):
            # A definition has lost its name, which could be any.
            return [problem for problem in problems if problem.code not in _ABOUT_A_NAME]
        written = {word for words in unread for word in words}

        def is_echo(problem: Diagnostic) -> bool:
            doubtful = written if problem.code == "nothing-to-change" else self.merged.broken_words
            return problem.code in _ABOUT_A_NAME and _word(problem) in doubtful - {""}

        return [problem for problem in problems if not is_echo(problem)]

    def with_causes(self, problems: list[Diagnostic]) -> list[Diagnostic]:
        """Where a spelling is outvoted, it is the definition that is misspelt, not the uses."""
        kept: list[Diagnostic] = []
        uses: dict[tuple[str, str], list[Diagnostic]] = {}
        for problem in problems:
            if meant := self._meant(problem):
                uses.setdefault((_word(problem), meant), []).append(problem)
            elif problem.code != "diagram" or all(problem.message != k.message for k in kept):
                kept.append(self._with_changes(problem))
        for (word, meant), group in uses.items():
            defined = self._lonely[meant].span
            spans = [each.span for each in group if each.span]
            likelier = self._mentions[word] > 1 or word in ("tile", "cell")
            if likelier and any(span.source is defined.source for span in spans):
                message = f"this is called `{meant}` here, but `{word}` wherever it is used"
                notes = tuple(Note(f"`{word}` is not defined", span) for span in spans[:3])
                kept.append(Diagnostic("unknown-name", message, defined, "spell them alike", notes))
            else:
                note = Note("this is never used", defined)
                kept += [evolve(each, notes=(*each.notes, note)) for each in group]
        return kept

    def _with_changes(self, problem: Diagnostic) -> Diagnostic:
        """A base that no longer works was broken by something that a later file changed."""
        span = problem.span
        home = next((x for x in self.layers if span and x.file.source is span.source), None)
        if not (span and home):
            return problem
        causes = set(re.findall(r"\w+", span.text.lower())) - {"players", "board", "tiles"}
        if problem.code in _ABOUT_THE_TABLE:
            causes |= {"players", "board", "tiles"}
        notes = list(problem.notes)
        for layer in (layer for layer in self.layers if not home.sees(layer)):
            for change in layer.file.declarations:
                if not isinstance(change, s.Replace | s.Drop | s.Setting):
                    continue
                name = change.definition.name if isinstance(change, s.Replace) else change.name
                # One definition of the prelude uses another, unseen.
                unseen = problem.code == "wrong-type" and (VALUE, name.text) in self.merged.prelude
                noted = any(
                    (n.span.source, n.span.line) == (name.span.source, name.span.line)
                    for n in notes
                )
                if (name.text in causes or unseen) and not noted and len(notes) < 3:
                    notes.append(Note("changed here", name.span))
        return evolve(problem, notes=tuple(notes))

    def _meant(self, problem: Diagnostic) -> str | None:
        if problem.code not in _ABOUT_A_NAME or not problem.hint.startswith("did you mean"):
            return None
        offered = problem.hint.split("`")[1::2]
        # Nothing has to mention a rule or an ending, so it says nothing that they are lonely.
        spaces = ("rule", "end", "setup", "measure", "invariant")
        if problem.message.endswith("can end a round"):
            return next((name for name in offered if name in self._lonely), None)
        names = (n for n in offered if all((x, n) not in self.merged.entries for x in spaces))
        return next((name for name in names if name in self._lonely), None)

    def unused(self, used: Collection[object], errors: list[Diagnostic]) -> Iterator[Diagnostic]:
        """Only in the files being checked: what a base offers is there for others to use."""
        checked = self.merged.stack.given
        suspects = {word for error in errors for word in error.hint.split("`")[1::2]}
        suspects |= {each.span.text.lower() for each in errors if each.span}
        for entry in (*self.merged.entries.values(), *self.merged.prelude.values()):
            definition, layer = entry.definition, entry.layer
            name = definition.name
            if layer not in checked:
                continue
            if isinstance(definition, s.Procedure):
                yield from self._unused_locals(definition, suspects)
            if not isinstance(definition, _MUST_BE_USED) or entry in used or _is_base(layer):
                continue
            # An error, or a later house rule, may hide the one use of a name.
            unsure = errors or layer is not checked[-1]
            if unsure and (
                name.text not in self._lonely or name.text in suspects or entry.replaced
            ):
                continue
            hint = "use it, or delete it"
            if entry.origin is not prelude() and (VALUE, name.text) in self.merged.prelude:
                hint = f"to change the built-in `{name.text}`, start the line with `replace`"
            if entry.replaced:
                hint = "no rule of this game uses it, so replacing it changes nothing"
            message = f"`{definition.kind} {name.text}` is never used"
            yield warning("unused", message, name.span, hint)

    def _unused_locals(self, definition: s.Procedure, suspects: set[str]) -> Iterator[Diagnostic]:
        nodes = list(s.walk(definition))
        if any(isinstance(node, s.Inherited) for node in nodes):
            return
        written = Counter(node.text for node in nodes if isinstance(node, s.Name))
        for name in (node.name for node in nodes if isinstance(node, s.Bind)):
            if written[name.text] == 1 and name.text not in suspects:
                hint = (
                    "to change a `var`, write `set`"
                    if (VALUE, name.text) in self.merged.entries
                    else ""
                )
                yield warning("unused", f"`let {name.text}` is never used", name.span, hint)


def _word(problem: Diagnostic) -> str:
    return problem.span.text.lower() if problem.span else ""


def _is_base(layer: Layer) -> bool:
    return layer.file.heading is not None and layer.file.heading.is_base
