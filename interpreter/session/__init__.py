"""A game among people and bots, for a front end to show. Nothing here prints or waits for input."""

from .saving import SavedGame
from .seats import HUMAN
from .session import Session

__all__ = ["HUMAN", "SavedGame", "Session"]
