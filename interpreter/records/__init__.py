"""Games written down as JSON Lines, and played again from what was written."""

from .files import read_records, writing
from .format import Record, Rules
from .recording import recorded
from .replaying import Replay

__all__ = ["Record", "Replay", "Rules", "read_records", "recorded", "writing"]
