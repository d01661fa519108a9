"""The grammar's colours as the protocol's semantic tokens, for editors without TextMate."""

from __future__ import annotations

from collections.abc import Iterator

from .highlighting import scopes
from .positions import Positions

_TYPES = {
    "comment.line.number-sign": "comment",
    "string.quoted.double": "string",
    "keyword.control": "keyword",
    "keyword.other": "keyword",
    "keyword.operator": "operator",
    "entity.name.function": "function",
    "entity.name.namespace": "namespace",
    "entity.name.tag": "property",
    "variable.other.property": "property",
    "constant.language": "enumMember",
    "constant.numeric": "number",
    "constant.other": "enumMember",
}
LEGEND = sorted(set(_TYPES.values()))


def semantic_tokens(positions: Positions) -> Iterator[int]:
    """Five numbers for each token, which is placed by how far it is from the one before."""
    last_line = 0
    for number, line in enumerate(positions.lines):
        last_start = 0
        for start, end, scope in scopes(line):
            step, length = positions.units(line[last_start:start]), positions.units(line[start:end])
            yield from (number - last_line, step, length, LEGEND.index(_TYPES[scope]), 0)
            last_line, last_start = number, start
