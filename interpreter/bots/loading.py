"""A position as numbers, in the order in which native/runtime/loading.h reads them."""

from __future__ import annotations

from collections.abc import Iterator

from ...dsl.core.types import Type
from ..machine.position import Position
from ..native.c_types import WORD, words
from ..native.translation import holders
from ..optimiser.facts import Facts


def numbers(position: Position, facts: Facts) -> Iterator[int]:
    counters = "me next again round total_moves outcome winners reason moves passes quiet_moves"
    yield from (getattr(position, name) for name in counters.split())
    yield from position.scores
    if not position.board.has_edge:
        growth = position.board.growth()
        yield from (len(growth), *growth)
    piled = [tile for pile in position.piles.values() for tile in pile]
    for tile in (*sorted(set(range(len(position.cell_of))) - set(piled)), *piled):
        yield from (position.pose_of[tile], position.cell_of[tile], position.zone_of[tile])
        yield from (position.owner_of[tile], position.face_down >> tile & 1)
    yield from _words(facts, Type.TILES, position.shown)
    for variable, values in zip(facts.program.variables, position.variables, strict=True):
        for holder in range(holders(facts, variable)):
            yield from _words(facts, variable.type, values.get(holder, variable.initial))


def variables_in_c(facts: Facts) -> str:
    steps = []
    for index, variable in enumerate(facts.program.variables):
        target = f"s->variables.v{index}[n]"
        take = f"TAKE_SET({target})" if variable.type.member else f"{target} = TAKE"
        steps.append(f"for (int n = 1; n <= {holders(facts, variable)}; n++) {take};")
    return f"#define LOAD_VARIABLES {' '.join(steps)}\n"


def _words(facts: Facts, kind: Type, value: int) -> Iterator[int]:
    return (value >> WORD * word for word in range(words(facts, kind) if kind.member else 1))
