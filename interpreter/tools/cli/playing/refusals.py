"""Telling a person why what they typed is not a move."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path

from .....dsl.diagnostics import nearest
from ....machine.errors import IllegalMove, UnreadableMove
from ..narration import paragraph, say
from .menu import Menu

_LONGEST_QUOTE = 60


def refuse(typed: str, refusal: IllegalMove, menu: Menu, commands: Iterable[str]) -> None:
    """Says nothing of a mere part of some legal moves, which asks for a list of them."""
    unreadable = isinstance(refusal, UnreadableMove)
    one_word = len(typed.split("-")) == len(typed.split()) == 1
    if menu.lines(typed) and (unreadable or one_word):
        return
    quoted = f"`{typed[:_LONGEST_QUOTE]}`"
    if unreadable and menu.names_a_thing(typed):
        paragraph(f"No legal move has {quoted}. Type a whole move to learn which rule forbids it.")
        return
    paragraph(f"{quoted} is not legal: {refusal.reason}")
    if unreadable:
        say(nearest(typed.lower().removeprefix("/"), commands) or "`help` lists the commands.")
    elif span := refusal.span:
        rule = span.source.lines[span.line - 1].partition('"')[0]
        paragraph(rule, f"  {Path(span.source.path).name}:{span.line}: ")
