"""Who can take a seat: a person, or a built-in bot."""

from __future__ import annotations

from ...dsl.diagnostics import error
from .. import bots
from ..game import State, Variant, index_of, machine_of
from ..machine.position import Choice
from .hints import HINTS, Hint

HUMAN = "human"


def player(name: str) -> str:
    """The name in its plain spelling. Raises ValueError if it is neither a person nor a bot."""
    return HUMAN if name.strip() == HUMAN else bots.bot_name(bots.check_bot(name))


def default_bot(variant: Variant) -> str:
    """A search would keep people waiting on a machine with no compiler."""
    return "strong" if bots.has_strong(variant) else "greedy"


def bot_move(bot: str, state: State) -> Choice:
    machine = machine_of(state)
    return machine.moves[index_of(bots.choose(state, _known(bot), machine.seed))]


def bot_hints(bot: str, state: State) -> list[Hint]:
    machine = machine_of(state)
    rated = bots.rate(state, _known(bot), machine.seed, HINTS)
    return [Hint(machine.moves[r.choice], r.chance, r.proved, r.of_round) for r in rated]


def _known(bot: str) -> str:
    try:
        return bots.bot_name(bots.check_bot(bot))
    except ValueError as problem:
        raise error("unknown-bot", str(problem)) from None
