"""Who can take a seat: a person, or a built-in bot."""

from __future__ import annotations

from ...dsl.diagnostics import error
from .. import bots
from ..game import State, Variant, index_of
from ..machine.interface import Machine
from ..machine.position import Choice

HUMAN = "human"


def player(name: str) -> str:
    """The name in its plain spelling. Raises ValueError if it is neither a person nor a bot."""
    return HUMAN if name.strip() == HUMAN else bots.bot_name(bots.check_bot(name))


def default_bot(variant: Variant) -> str:
    """A search would keep people waiting on a machine with no compiler."""
    return "mcts:1000" if bots.searches_natively(variant) else "greedy"


def bot_move(bot: str, variant: Variant, machine: Machine) -> Choice:
    try:
        bots.check_bot(bot)
    except ValueError as problem:
        raise error("unknown-bot", str(problem)) from None
    return machine.moves[index_of(bots.choose(State(variant, machine), bot, machine.seed))]
