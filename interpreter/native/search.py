"""The bots that look ahead, in C. runtime/choosing.h is the other side of the call."""

from __future__ import annotations

import ctypes
from functools import partial

from ...dsl.core import Program
from ...dsl.core.types import Type
from ..machine import search
from ..machine.chance import SEEDS
from ..machine.position import Position
from ..machine.schema import holders
from ..machine.search import BuiltInBot, Searcher, Strategy
from ..machine.stop import Stop
from ..reference.standing import Standings
from .c_types import array, defines
from .library import Library, Workspace, flag, interruptibly
from .transfer import transfer_in_c

# They follow standing.h.
SEARCH_PARTS = ("secrets", "determinise", "move_keys", "search")


class Bot(ctypes.Structure):
    """A BuiltInBot, as search.h has it."""

    _fields_ = tuple((name, ctypes.c_int) for name in BuiltInBot._fields)


class NativeSearcher(Searcher):
    is_native = True

    def __init__(self, program: Program) -> None:
        """`program` is already optimised. Raises NoNativeEngine."""
        preface = standing_in_c(program) + search_in_c(program) + transfer_in_c(program)
        parts = ["standing", *SEARCH_PARTS, "transfer", "choosing"]
        self.library = Library(program, parts, preface)

    def choose(
        self, position: Position, bot: BuiltInBot, seed: int, stop: Stop | None = None
    ) -> int:
        if len(position.choices) == 1:
            return 0
        if stop is None:
            return interruptibly(partial(self.choose, position, bot, seed))
        state, answer = position.numbers().tobytes(), (ctypes.c_int * 2)()
        space, room = self.library.workspace(), search_room(self.library, bot)
        status = self.library.c.tw_choose(space, room, state, Bot(*bot), seed, answer, flag(stop))
        stop.check()
        assert not status and answer[0] == len(position.choices), "the engines list other moves"
        return int(answer[1])


def search_room(library: Library, *bots: BuiltInBot) -> Workspace:
    """Memory enough for a search by any of these bots. Each thread needs its own."""
    library.c.tw_search_size.restype = ctypes.c_size_t
    size = max(library.c.tw_search_size(Bot(*bot)) for bot in bots)
    room: Workspace = (ctypes.c_int64 * (size // 8 + 1))()
    return room


def standing_in_c(program: Program) -> str:
    """What standing.h needs to be told."""
    standings = Standings(program)
    return defines(
        {"TEAMS": standings.sides, "SCORED": standings.scored, "SCORE_SIGN": standings.sign}
    )


def search_in_c(program: Program) -> str:
    """What SEARCH_PARTS need to be told."""
    of_tiles = {i: v for i, v in enumerate(program.variables) if v.type is Type.TILES}
    counts = [holders(program, variable) for variable in of_tiles.values()]
    sizes = {
        **{f"{strategy.name}_BOT": strategy for strategy in Strategy},
        "SEEDS": SEEDS,
        "FULL_REWARD": search.FULL_REWARD,
        "DRAW_REWARD": search.draw_reward(program.seats.sides),
        "HORIZON": search.HORIZON,
        "CHANCE_IN_PLAY": search.has_chance_in_play(program),
        "TILE_VARIABLES": len(of_tiles),
        "TILE_VALUES": sum(counts),
    }
    lines = [
        defines(sizes),
        array("int", "EXPLORATION", search.EXPLORATION),
        array("int", "INVERSE_SQRT", search.INVERSE_SQRT),
        array("int", "VARIABLE_AT", (f"offsetof(Variables, v{index})" for index in of_tiles)),
        array("int", "HOLDERS", counts),
    ]
    return "\n".join(lines) + "\n"
