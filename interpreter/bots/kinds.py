"""The names of the built-in bots, and what a user's own must be."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from random import Random
from typing import TypeAlias

from ..game import Move
from ..machine.view import View

# Given its player's view, the legal moves and a seeded source of chance, it returns a move.
OwnBot: TypeAlias = Callable[[View, Sequence[Move], Random], Move | str]
Bot: TypeAlias = str | OwnBot

# A built-in bot is one of these, or else a number of playouts.
RANDOM, GREEDY = 0, -1
# The tree takes up to 256 bytes a playout, in each thread.
MOST_PLAYOUTS = 1_000_000


def effort(name: str) -> int:
    if name in ("random", "greedy"):
        return RANDOM if name == "random" else GREEDY
    found = re.fullmatch(r"mcts:([0-9]+)", name)
    if not found:
        raise ValueError(
            f"there is no bot {name[:40]!r}: use random, greedy or mcts:N, as in mcts:200"
        )
    if len(found[1]) > 9 or not 1 <= int(found[1]) <= MOST_PLAYOUTS:
        raise ValueError(f"mcts takes from 1 to {MOST_PLAYOUTS:,} playouts, not {found[1][:20]}")
    return int(found[1])


def check_bot(bot: Bot) -> Bot:
    """The bot, with a name in its plain spelling. Raises ValueError if it is no bot."""
    if isinstance(bot, str):
        playouts = effort(bot := bot.strip())
        return f"mcts:{playouts}" if playouts > 0 else bot
    if not callable(bot):
        raise ValueError(f"a bot is a name or a function of (view, moves, random), not {bot!r}")
    return bot


def bot_name(bot: Bot) -> str:
    return bot if isinstance(bot, str) else getattr(bot, "__name__", type(bot).__name__)
