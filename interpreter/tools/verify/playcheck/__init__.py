"""The part of `check` that plays: random games under several settings, and what went wrong."""

from .checker import play_check
from .settings import Setting

__all__ = ["Setting", "play_check"]
