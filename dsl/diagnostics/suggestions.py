"""Finding the name that was probably meant."""

from __future__ import annotations

import heapq
from collections.abc import Iterable

from attrs import frozen

from . import alphabets
from .wording import LONGEST_LIST, either


@frozen
class Suggestion:
    """A hint, and the names that it offers."""

    text: str
    names: tuple[str, ...] = ()
    # Whether the names are spelt much like the wrong one, rather than all that there are.
    is_close: bool = False
    # Whether they are those of what can end a round, as `ended by` needs.
    of_reasons: bool = False


NO_SUGGESTION = Suggestion("")


def similar(word: str, choices: Iterable[str]) -> list[str]:
    """The few choices that `word` could be a slip for, likeliest first."""
    import difflib

    word, letters = word[:40], set(word[:40])
    names = set(choices) - {word}
    # difflib is too slow for thousands of names.
    if len(names) > 1000:
        names = set(sorted(name for name in names if name[:1] == word[:1])[:1000])
    shortlist = heapq.nsmallest(60, names, lambda name: (len(letters ^ set(name)), name))
    close = difflib.get_close_matches(word, shortlist, n=3, cutoff=0.65)
    scores = [difflib.SequenceMatcher(None, name, word).ratio() for name in close]
    return [name for name, score in zip(close, scores, strict=True) if score > scores[0] - 0.05]


def suggest(word: str, choices: Iterable[str], *, or_list: bool = False) -> Suggestion:
    """The choices closest to `word`, or with `or_list` all of them if none is close."""
    names = set(choices) - {word}
    if not word.isascii() and (seen := alphabets.latin(word)) in names:
        letter = next(letter for letter in word if not letter.isascii())
        text = f"this has {alphabets.described(letter)} in it: did you mean `{seen}`?"
        return Suggestion(text, (seen,))
    if close := similar(word, names):
        return Suggestion(f"did you mean {either(close)}?", tuple(close), is_close=True)
    if not (or_list and names):
        return NO_SUGGESTION
    every = sorted(names)
    shown = every[:LONGEST_LIST] if len(every) > LONGEST_LIST + 1 else every
    return Suggestion(f"choose from {either(every)}", tuple(shown))


def nearest(word: str, choices: Iterable[str], *, or_list: bool = False) -> str:
    return suggest(word, choices, or_list=or_list).text
