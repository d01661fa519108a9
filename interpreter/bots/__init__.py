"""Bots for any variant. A bot knows only what its player can see."""

from .choosing import choose, chooser, has_strong, rate
from .kinds import Bot, OwnBot, bot_name, check_bot, needs_compiler

__all__ = [
    "Bot",
    "OwnBot",
    "bot_name",
    "check_bot",
    "choose",
    "chooser",
    "has_strong",
    "needs_compiler",
    "rate",
]
