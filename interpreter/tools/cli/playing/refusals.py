"""Telling a person why what they typed is not a move."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path

from .....dsl.diagnostics import nearest
from ....machine.errors import IllegalMove, UnreadableMove
from ....session.menu import Ambiguous, Menu, NoSuchEntry, NotAMove, NotInAnyMove
from ..console import paragraph, say

_LONGEST_QUOTE = 60


def refuse(typed: str, reason: NotAMove, menu: Menu, commands: Iterable[str]) -> None:
    """An incomplete move gets no message: the list of the moves that it could be is its answer."""
    quoted = f"`{typed[:_LONGEST_QUOTE]}`"
    match reason:
        case Ambiguous(picked, entry):
            paragraph(f"That could be `{picked}`, or the list's `{entry}`. Type the one you mean.")
        case NoSuchEntry():
            say(f"Choose a number from 1 to {len(menu.moves)}.")
        case NotInAnyMove():
            advice = "Type a whole move to learn which rule forbids it."
            paragraph(f"No legal move has {quoted}. {advice}")
        case IllegalMove():
            paragraph(f"{quoted} is not legal: {reason.reason}")
            if isinstance(reason, UnreadableMove):
                command = nearest(typed.lower().removeprefix("/"), commands)
                say(command or "`help` lists the commands.")
            elif span := reason.span:
                rule = span.source.lines[span.line - 1].partition('"')[0]
                paragraph(rule, f"  {Path(span.source.path).name}:{span.line}: ")
