"""What `strong` finds out about a game by self-play. runtime/learning.h learns an evaluation."""

from __future__ import annotations

import ctypes
import sys
from collections.abc import Iterator
from decimal import Decimal
from itertools import islice

from ...dsl.core import Program
from ...dsl.core.types import Type as T
from ...dsl.core.work import Estimate
from ...dsl.files.cache import remembered
from ..machine.schema import holders
from ..machine.search import FULL_REWARD
from ..machine.stop import Stop
from .c_types import array, defines, family
from .key import key_in_c
from .library import Library, flag
from .translation import Translation

# The moves that self-play simulates: the most for rules of up to so many steps a move, and fewer
# for slower ones.
_MOST_MOVES, _QUICK_STEPS = 3_000_000, 9000
# Beyond this the worst case says little: a board with no edge never grows as large as it may.
_TRUSTED_STEPS = 90_000
_MOST_VARIABLES = 256
# The logistic curve is tabled at this many steps to a unit of log-odds, up to 8 units.
_LOGISTIC_STEPS = 8


def learning_in_c(program: Program) -> str:
    """What features.h needs to be told."""
    values = list(islice(_variable_features(program), _MOST_VARIABLES))
    # Unlike a float's, a Decimal's `exp` has the same digits on every machine.
    steps = (Decimal(-step) / _LOGISTIC_STEPS for step in range(8 * _LOGISTIC_STEPS + 1))
    lines = [
        key_in_c(program),
        defines({"VARIABLE_FEATURES": len(values), "LOGISTIC_STEPS": _LOGISTIC_STEPS}),
        array("int", "LOGISTIC", (round(FULL_REWARD / (1 + step.exp())) for step in steps)),
        "#define READ_VARIABLES " + " ".join(f"VARIABLE({n}, {v});" for n, v in enumerate(values)),
    ]
    return "\n".join(lines) + "\n"


def learning_moves(program: Program) -> int:
    """It goes by an estimate of the work and not by the clock, so that it is the same anywhere."""
    in_play = [block for block in program.blocks if block is not program.setup]
    worst, least = (Estimate(program, {}, worst=each).of(in_play, ()) for each in (True, False))
    steps = max(least, min(worst, _TRUSTED_STEPS), _QUICK_STEPS)
    return _MOST_MOVES * _QUICK_STEPS // steps


def learn(library: Library, recipe: Translation, moves: int, stop: Stop) -> None:
    """Gives the library what self-play teaches, which depends only on `recipe`. Raises Stopped."""
    c = library.c

    def by_self_play() -> bytes:
        learner = library.memory("tw_learner_size")
        c.tw_learn(learner, moves, flag(stop))
        stop.check()
        return ctypes.string_at(learner, library.size("tw_evaluation_size"))

    c.tw_adopt(remembered("evaluation", _key(recipe, moves), by_self_play))


def play_off(library: Library, recipe: Translation, moves: int, stop: Stop) -> None:
    """Tells a library that has learnt which of its two searches plays better. Raises Stopped."""

    def winner() -> bytes:
        rave_won = library.c.tw_play_off(library.memory("tw_playoff_size"), moves, flag(stop))
        stop.check()
        return bytes([rave_won])

    library.c.tw_prefer(*remembered("playoff", _key(recipe, moves), winner))


def _key(recipe: Translation, moves: int) -> bytes:
    return f"{moves} {sys.byteorder} {recipe.source}".encode()


def _variable_features(program: Program) -> Iterator[str]:
    """A number for each variable of the game or of a player: its value, size or side."""
    for index, variable in enumerate(program.variables):
        for holder in range(0 if variable.holder == "cell" else holders(program, variable)):
            value = f"s->variables.v{index}[{holder + 1}]"
            if variable.type.member:
                yield f"{family(variable.type)}_count({value})"
            elif variable.type is T.PLAYER:
                yield f"{value} == NONE ? 0 : {value} % TEAMS ? -1 : 1"
            elif variable.type in (T.NUMBER, T.TRUTH):
                yield value
