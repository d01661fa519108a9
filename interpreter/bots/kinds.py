"""The names of the built-in bots, and what a user's own must be."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from random import Random
from typing import TypeAlias

from ..game import Move
from ..machine.search import BuiltInBot, Strategy
from ..machine.view import View

# Given its player's view, the legal moves and a seeded source of chance, it returns a move.
OwnBot: TypeAlias = Callable[[View, Sequence[Move], Random], Move | str]
Bot: TypeAlias = str | OwnBot

_PLAIN_NAMES = {"random": BuiltInBot(Strategy.RANDOM), "greedy": BuiltInBot(Strategy.GREEDY)}
# The tree takes up to 256 bytes a playout, in each thread.
MOST_PLAYOUTS = 1_000_000


def built_in(name: str) -> BuiltInBot:
    """Raises ValueError if there is no bot of this name."""
    if name in _PLAIN_NAMES:
        return _PLAIN_NAMES[name]
    found = re.fullmatch(r"mcts:([0-9]+)", name)
    if not found:
        raise ValueError(
            f"there is no bot {name[:40]!r}: use random, greedy or mcts:N, as in mcts:200"
        )
    if len(found[1]) > 9 or not 1 <= int(found[1]) <= MOST_PLAYOUTS:
        raise ValueError(f"mcts takes from 1 to {MOST_PLAYOUTS:,} playouts, not {found[1][:20]}")
    return BuiltInBot(Strategy.MCTS, int(found[1]))


def check_bot(bot: Bot) -> Bot:
    """The bot, with a name in its plain spelling. Raises ValueError if it is no bot."""
    if isinstance(bot, str):
        strategy, playouts = built_in(bot := bot.strip())
        return f"{strategy.name.lower()}:{playouts}" if playouts else bot
    if not callable(bot):
        raise ValueError(f"a bot is a name or a function of (view, moves, random), not {bot!r}")
    return bot


def bot_name(bot: Bot) -> str:
    return bot if isinstance(bot, str) else getattr(bot, "__name__", type(bot).__name__)
