"""Who can take a seat."""

from __future__ import annotations

from .....dsl.diagnostics import error
from .... import bots
from ....game import State
from ....machine.position import Choice
from ....records import Recording

HUMAN = "human"


def player(name: str) -> str:
    """The name in its plain spelling. Raises ValueError if it is neither a person nor a bot."""
    return HUMAN if name.strip() == HUMAN else bots.bot_name(bots.check_bot(name))


def usual_bot(game: Recording) -> str:
    """A search would keep people waiting on a machine with no compiler."""
    return "mcts:1000" if bots.searches_natively(_state(game)) else "greedy"


def choose(bot: str, game: Recording) -> Choice:
    try:
        bots.check_bot(bot)
    except ValueError as problem:
        raise error("unknown-bot", str(problem)) from None
    return bots.choose(_state(game), bot, game.seed)._choice


def _state(game: Recording) -> State:
    return State(game.variant, game.position.copy(), game.seed)
