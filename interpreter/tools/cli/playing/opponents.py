"""Who can take a seat."""

from __future__ import annotations

from .....dsl.diagnostics import error
from .... import bots
from ....game import State, index_of
from ....machine.position import Choice
from ....records import Replay

HUMAN = "human"


def player(name: str) -> str:
    """The name in its plain spelling. Raises ValueError if it is neither a person nor a bot."""
    return HUMAN if name.strip() == HUMAN else bots.bot_name(bots.check_bot(name))


def usual_bot(game: Replay) -> str:
    """A search would keep people waiting on a machine with no compiler."""
    return "mcts:1000" if bots.searches_natively(_state(game)) else "greedy"


def choose(bot: str, game: Replay) -> Choice:
    try:
        bots.check_bot(bot)
    except ValueError as problem:
        raise error("unknown-bot", str(problem)) from None
    return game.machine.moves[index_of(bots.choose(_state(game), bot, game.seed))]


def _state(game: Replay) -> State:
    return State(game.variant, game.machine.copy())
