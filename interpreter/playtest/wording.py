"""Putting sentences together. A result holds only for its players, so each verdict names them."""

from __future__ import annotations

from collections.abc import Iterable


def in_play(bots: Iterable[str], sentence: str) -> str:
    """As in "In random play, wins favour north"."""
    names = list(dict.fromkeys(bots))
    if names == ["random"]:
        players = "In random play"
    else:
        players = f"In play {'by' if len(names) == 1 else 'between'} {listed(names)}"
    return f"{players}, {sentence[0].lower()}{sentence[1:]}"


def listed(words: Iterable[str]) -> str:
    *others, last = words
    return f"{', '.join(others)} and {last}" if others else last
