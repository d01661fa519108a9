"""The bots that look ahead, in C. runtime/choosing.h is the other side of the call."""

from __future__ import annotations

import ctypes
import threading
from collections.abc import Collection
from contextlib import AbstractContextManager, nullcontext
from functools import partial

from ...dsl.bitsets import NONE
from ...dsl.core import Program
from ...dsl.core.types import Type
from ..machine import search
from ..machine.allowance import searches_that_fit
from ..machine.chance import SEEDS
from ..machine.history import History
from ..machine.position import Position
from ..machine.result import Verdict
from ..machine.schema import holders
from ..machine.search import BuiltInBot, RatedMove, Searcher, Strategy
from ..machine.secrets import has_secrets
from ..machine.stop import Stop
from ..reference.standing import Standings
from .c_types import array, defines
from .learning import learn, learning_moves, play_off
from .library import Library, Workspace, flag, interruptibly, zeros
from .memory import Memory
from .strong import has_rave, is_open, strong_in_c, strong_parts
from .transfer import transfer_in_c
from .translation import translate

_PROVED: tuple[Verdict | None, ...] = (None, "win", "draw", "loss")


class Bot(ctypes.Structure):
    """A BuiltInBot, as search.h has it."""

    _fields_ = tuple((name, ctypes.c_int) for name in BuiltInBot._fields)


class _Ranking(ctypes.Structure):
    _fields_ = (("count", ctypes.c_int), ("best", ctypes.c_int * 4 * search.MOST_RANKED))


class NativeSearcher(Searcher):
    is_native = True

    def __init__(self, program: Program, *, strong: bool = False) -> None:
        """`program` is already optimised. Raises NoNativeEngine."""
        preface = standing_in_c(program) + search_in_c(program, strong) + transfer_in_c(program)
        parts = ["standing", *search_parts(program, strong), "transfer", "choosing"]
        self.library = Library(program, parts, preface)
        self.rooms = Rooms(self.library)
        self._memory = Memory(self.library)

    def choose(
        self,
        position: Position,
        bot: BuiltInBot,
        seed: int,
        stop: Stop | None = None,
        history: History | None = None,
    ) -> int:
        if len(position.choices) == 1:
            return 0
        if stop is None:
            return interruptibly(partial(self.choose, position, bot, seed, history=history))
        index = ctypes.c_int()
        self._ask("tw_choose", position, history, bot, stop, seed, ctypes.byref(index))
        return index.value

    def rank(
        self,
        position: Position,
        bot: BuiltInBot,
        seed: int,
        wanted: int,
        stop: Stop | None = None,
        history: History | None = None,
    ) -> list[RatedMove]:
        """The moves that `strong` likes best, from the best."""
        if stop is None:
            return interruptibly(partial(self.rank, position, bot, seed, wanted, history=history))
        ranking = _Ranking()
        self._ask("tw_rank", position, history, bot, stop, seed, wanted, ctypes.byref(ranking))
        return [
            RatedMove(
                index,
                None if chance == NONE else chance / search.FULL_REWARD,
                _PROVED[proved],
                bool(of_round),
            )
            for index, chance, proved, of_round in ranking.best[: min(ranking.count, wanted)]
        ]

    def size(self, bot: BuiltInBot) -> int:
        return self.rooms.size([bot])

    def _ask(
        self,
        entry: str,
        position: Position,
        history: History | None,
        bot: BuiltInBot,
        stop: Stop,
        *arguments: object,
    ) -> None:
        space, room = self.library.workspace(), self.rooms.new([bot], stop)
        state = position.numbers().tobytes()
        recalled: AbstractContextManager[object] = nullcontext()
        if history and bot.is_strong:
            recalled = self._memory.recalling(history, position.me)
        with recalled as past:
            moves = self.library.c[entry](
                space, room, state, past, Bot(*bot), *arguments, flag(stop)
            )
            stop.check()
        assert moves == len(position.choices), "the engines list other moves"


class Rooms:
    """Memory for the searches of one library."""

    def __init__(self, library: Library) -> None:
        self.library, self._has_secrets = library, has_secrets(library.program)
        self._must_learn, self._learning = True, threading.Lock()

    def new(self, bots: Collection[BuiltInBot], stop: Stop) -> Workspace:
        """Enough for any of these bots. Each thread needs its own. Raises Stopped."""
        searches_that_fit(self.size(bots))
        if any(bot.is_strong for bot in bots):
            self._learn(stop)
        return zeros(self._room_size(bots))

    def size(self, bots: Collection[BuiltInBot]) -> int:
        """Of all that a thread needs to search: a room or the learner, beliefs, and two games."""
        size, room = self.library.size, self._room_size(bots)
        if any(bot.is_strong for bot in bots):
            beliefs = size("tw_beliefs_size") if self._has_secrets else 0
            playoff = size("tw_playoff_size") if has_rave(self.library.program) else 0
            room = max(room, size("tw_learner_size"), playoff) + beliefs
        return room + 2 * size("tw_workspace_size")

    def _room_size(self, bots: Collection[BuiltInBot]) -> int:
        return max(self.library.size("tw_room_size", Bot(*bot)) for bot in bots)

    def _learn(self, stop: Stop) -> None:
        with self._learning:
            if self._must_learn:
                program = self.library.program
                preface = standing_in_c(program) + search_in_c(program, True)
                recipe = translate(program, search_parts(program, True), preface)
                # A policy's self-play does not search, so its moves are quicker.
                moves = learning_moves(program) * (1 if is_open(program) else 3)
                learn(self.library, recipe, moves, stop)
                if has_rave(program):
                    play_off(self.library, recipe, learning_moves(program), stop)
                self._must_learn = False


def search_parts(program: Program, strong: bool) -> list[str]:
    """They follow standing.h."""
    tree_search = ["secrets", "determinise", "move_keys", "search"]
    if not strong:
        return [*tree_search, "bots"]
    return [*tree_search, *strong_parts(program), "bots", *["playoff"] * has_rave(program)]


def standing_in_c(program: Program) -> str:
    """What standing.h needs to be told."""
    standings = Standings(program)
    return defines(
        {"TEAMS": standings.sides, "SCORED": standings.scored, "SCORE_SIGN": standings.sign}
    )


def search_in_c(program: Program, strong: bool) -> str:
    """What `search_parts` need to be told."""
    of_tiles = {i: v for i, v in enumerate(program.variables) if v.type is Type.TILES}
    counts = [holders(program, variable) for variable in of_tiles.values()]
    sizes = {
        **{f"{strategy.name}_BOT": strategy for strategy in Strategy},
        "HAS_STRONG": strong,
        "KEEPS_BELIEFS": strong and has_secrets(program),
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
        strong_in_c(program) if strong else "",
    ]
    return "\n".join(lines) + "\n"
