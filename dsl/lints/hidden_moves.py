"""A new move that takes away a player's way out: its author probably meant it to be `optional`."""

from __future__ import annotations

from collections.abc import Iterator

from .. import core
from ..diagnostics import Diagnostic, Note, warning
from ..modules.merge import Merged


def hidden_moves(merged: Merged, program: core.Program) -> Iterator[Diagnostic]:
    """A move that lays a tile or wins is a way to play, and rightly comes before drawing."""
    checked, entries = merged.stack.given, merged.entries
    fallbacks = sorted((each for each in program.moves if each.tier), key=lambda each: each.tier)
    for move in program.moves:
        new = entries["move", move.name]
        if move.tier or move.optional or new.replaced or new.layer not in checked or _plays(move):
            continue
        for other in fallbacks:
            old = entries["move", other.name]
            # That drawing or trading comes before passing is usually meant.
            if not old.layer.sees(new.layer) and (move.is_pass or not other.is_pass):
                message = f"while `{move.name}` is legal, a player cannot `{other.name}`"
                hint = f"to leave the choice to the player, write `move {move.name} optional`"
                note = Note("offered only when there is no other move", old.definition.name.span)
                yield warning("hidden-move", message, move.span, hint, note)
                break


def _plays(move: core.Move) -> bool:
    statements = core.flatten(move.effects)
    return any(isinstance(s, core.Do) and s.action in ("put_on", "win") for s in statements)
