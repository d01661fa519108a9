"""Applies the TextMate grammar, so that every editor and Pygments colour a file alike."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path

GRAMMAR = Path(__file__).parent / "vscode" / "tilewright.tmLanguage.json"
# Some patterns take time in the square of a line's length, so a longer line is left plain.
LONGEST_LINE = 1000


def scopes(line: str) -> Iterator[tuple[int, int, str]]:
    """The start, end and scope of each coloured part of one line, in order."""
    if len(line) > LONGEST_LINE:
        return
    rules = _rules()
    upcoming = [pattern.search(line) for pattern, _ in rules]
    while starts := [(found.start(), rank) for rank, found in enumerate(upcoming) if found]:
        _, rank = min(starts)
        first = upcoming[rank]
        assert first
        for group, scope in rules[rank][1].items():
            if first[group]:
                yield *first.span(group), scope
        upcoming = [
            found.re.search(line, first.end()) if found and found.start() < first.end() else found
            for found in upcoming
        ]


@cache
def _rules() -> list[tuple[re.Pattern[str], dict[int, str]]]:
    return [
        (
            re.compile(rule["match"]),
            {
                int(group): capture["name"].removesuffix(".tilewright")
                for group, capture in rule.get("captures", {0: rule}).items()
            },
        )
        for rule in json.loads(GRAMMAR.read_text(encoding="utf-8"))["patterns"]
    ]
