"""What is compiled for the bot `strong`. runtime/strong.h is its entry."""

from __future__ import annotations

from ...dsl.core import Program
from ...dsl.equipment.boards import Line
from ..machine.search import MOST_RANKED, has_chance_in_play
from ..machine.secrets import has_secrets
from .c_types import defines
from .guessing import GUESSING_PARTS, guessing_in_c
from .learning import learning_in_c


def is_open(program: Program) -> bool:
    """Whether alpha-beta suits it: two sides or one, no secrets and no chance after the deal.

    A patience with a score is left out, as that search cares only for winning.
    """
    sides = program.seats.sides
    is_won_or_lost = sides == 2 or (sides == 1 and not program.keeps_score)
    return is_won_or_lost and not (has_secrets(program) or has_chance_in_play(program))


def has_rave(program: Program) -> bool:
    """Whether a second search may suit it better, which a playoff then decides.

    That one is for chains and regions, which a line of play does not have.
    """
    board = program.board
    return program.seats.sides > 1 and board.capacity > 0 and not isinstance(board, Line)


def strong_parts(program: Program) -> list[str]:
    """They follow search.h."""
    search = ["key", "features", "alphabeta", "learning"] if is_open(program) else GUESSING_PARTS
    rave = ["candidates", "rave"] * has_rave(program)
    return ["ranking", "tactics", "move_codes", *search, *rave, "strong"]


def strong_in_c(program: Program) -> str:
    """What `strong_parts` need to be told."""
    sizes = {
        "MOST_RANKED": MOST_RANKED,
        "HAS_SECRETS": has_secrets(program),
        "OPEN_GAME": is_open(program),
        "HAS_RAVE": has_rave(program),
    }
    return defines(sizes) + (learning_in_c(program) if is_open(program) else guessing_in_c(program))
