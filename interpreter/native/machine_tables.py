"""What the C of a `Machine` needs to be told of a program, beyond its rules."""

from __future__ import annotations

from collections.abc import Iterator

from ...dsl.bitsets import NONE
from ...dsl.core import Program
from ...dsl.core.types import Type as T
from ..machine.observation import Observer
from ..optimiser.facts import Facts
from .c_types import array, defines, initialiser, literal
from .transfer import transfer_in_c

PARTS = ("transfer", "secrets", "picks", "observation", "machine")


def machine_in_c(program: Program) -> str:
    return "\n".join([transfer_in_c(program), *_picks(program), *_observation(program)])


def _picks(program: Program) -> Iterator[str]:
    facts, tiles = Facts(program), program.tiles
    yield f"#define ALL_TILES {literal(facts, T.TILES, (1 << len(tiles)) - 1)}"
    yield array("Tiles", "TWINS", (initialiser(facts, T.TILES, twins) for twins in tiles.twins))
    yield array("Small", "HOLDER", (zone.holder for zone in program.zones))


def _observation(program: Program) -> Iterator[str]:
    observer, steps = Observer(program), []
    yield defines({"KINDS": observer.kinds, "UNSEEN_FACE": observer.unseen})
    yield array("int", "FACE_OF", observer.face_of)
    owners = range(NONE, len(program.seats))
    yield array("int", "FIRST_KIND", (observer.first_kind.get(owner, 0) for owner in owners))
    for index, variable in enumerate(program.variables):
        value, member = f"s->variables.v{index}[n]", variable.type.member
        if member is T.TILE:
            put = f"put_counts(kinds, {value})"
        else:
            put = f"PUT_MEMBERS({value}, {program.size(member)})" if member else f"put({value})"
        steps.append(f"for (int n = 1; n <= {observer.holders(variable)}; n++) {put};")
    yield f"#define PUT_VARIABLES {' '.join(steps)}\n"
