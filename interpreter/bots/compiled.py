"""The search in C, and what it needs to be told of a program."""

from __future__ import annotations

import ctypes

from ...dsl import core
from ...dsl.core.types import Type
from ..machine.chance import SEEDS
from ..machine.position import Position
from ..machine.schema import holders
from ..machine.stop import Stop
from ..native.c_types import array, defines
from ..native.library import Library, Workspace, flag
from ..native.transfer import transfer_in_c
from ..optimiser.facts import Facts
from .guessing import has_chance_in_play, pick_ways
from .search import DOUBT, HORIZON, WHOLE, ZEAL, even_reward
from .standing import Standings

PARTS = ("standing", "secrets", "guessing", "search")


def search_in_c(facts: Facts) -> str:
    """What guessing.h and search.h need, beyond what standing.h does."""
    program = facts.program
    marking = {i: v for i, v in enumerate(program.variables) if v.type is Type.TILES}
    counts = [holders(program, variable) for variable in marking.values()]
    sizes = {
        "SEEDS": SEEDS,
        "WHOLE": WHOLE,
        "EVEN": even_reward(program.seats.sides),
        "HORIZON": HORIZON,
        "CHANCE_IN_PLAY": has_chance_in_play(program),
        "TILE_VARIABLES": len(marking),
        "TILE_VALUES": sum(counts),
    }
    ways = (",".join(map(str, pick_ways(program, move))) or "0" for move in program.moves)
    lines = [
        defines(sizes),
        array("int", "ZEAL", ZEAL),
        array("int", "DOUBT", DOUBT),
        array("int", "VARIABLE_AT", (f"offsetof(Variables, v{index})" for index in marking)),
        array("int", "HOLDERS", counts),
        array("int", "PICKS", (len(move.picks) for move in program.moves)),
        array("uint8_t", "PICK_WAYS", (f"{{{each}}}" for each in ways), "[][MOST_PICKS]"),
    ]
    return "\n".join(lines) + "\n"


def search_room(library: Library, playouts: int) -> Workspace:
    """Each thread needs its own."""
    library.c.tw_search_size.restype = ctypes.c_size_t
    room: Workspace = (ctypes.c_int64 * (library.c.tw_search_size(playouts) // 8 + 1))()
    return room


class CompiledSearcher:
    """Searches in C from a position of the interpreter. `program` is already optimised."""

    def __init__(self, program: core.Program, stop: Stop) -> None:
        self.facts, self.stop = Facts(program), stop
        preface = Standings(program).in_c() + search_in_c(self.facts)
        preface += transfer_in_c(program)
        self.library = Library(program, [*PARTS, "transfer", "choosing"], preface)

    def choose(self, position: Position, effort: int, seed: int) -> int:
        """An index into the position's choices."""
        if len(position.choices) == 1:
            return 0
        loaded, answer = position.numbers().tobytes(), (ctypes.c_int * 2)()
        space, room = self.library.workspace(), search_room(self.library, effort)
        status = self.library.c.tw_choose(
            space, room, loaded, effort, seed, answer, flag(self.stop)
        )
        self.stop.check()
        assert not status and answer[0] == len(position.choices), "the engines list other moves"
        return int(answer[1])
