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

# The tree takes up to 256 bytes a playout, in each thread.
MOST_PLAYOUTS = 1_000_000
# What `strong` may simulate for one decision.
USUAL_MOVES, MOST_MOVES = 100_000, 100_000_000

_PLAIN_NAMES = {
    "random": BuiltInBot(Strategy.RANDOM),
    "greedy": BuiltInBot(Strategy.GREEDY),
    "strong": BuiltInBot(Strategy.STRONG, USUAL_MOVES),
}
_BUDGETS = {"mcts": (MOST_PLAYOUTS, "playouts"), "strong": (MOST_MOVES, "moves")}


def built_in(name: str) -> BuiltInBot:
    """Raises ValueError if there is no bot of this name."""
    if name in _PLAIN_NAMES:
        return _PLAIN_NAMES[name]
    found = re.fullmatch(r"(mcts|strong):([0-9]+)", name)
    if not found:
        choices = "random, greedy, mcts:N, strong or strong:N, as in mcts:200"
        raise ValueError(f"there is no bot {name[:40]!r}: use {choices}")
    kind, budget = found.groups()
    most, unit = _BUDGETS[kind]
    if len(budget) > 9 or not 1 <= int(budget) <= most:
        raise ValueError(f"{kind} takes from 1 to {most:,} {unit}, not {budget[:20]}")
    return BuiltInBot(Strategy[kind.upper()], int(budget))


def needs_compiler(bot: Bot) -> bool:
    return isinstance(bot, str) and built_in(bot).is_strong


def check_bot(bot: Bot) -> Bot:
    """The bot, with a name in its plain spelling. Raises ValueError if it is no bot."""
    if isinstance(bot, str):
        strategy, budget = built_in(bot := bot.strip())
        return bot if bot in _PLAIN_NAMES else f"{strategy.name.lower()}:{budget}"
    if not callable(bot):
        raise ValueError(f"a bot is a name or a function of (view, moves, random), not {bot!r}")
    return bot


def bot_name(bot: Bot) -> str:
    return bot if isinstance(bot, str) else getattr(bot, "__name__", type(bot).__name__)
