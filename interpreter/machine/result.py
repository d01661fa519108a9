"""How a game ended."""

from __future__ import annotations

from typing import Literal

from attrs import frozen

from ...dsl.bitsets import members
from ...dsl.core import Program
from .schema import Outcome

Verdict = Literal["win", "draw", "loss"]
_VERDICTS: dict[int, Verdict] = {Outcome.WIN: "win", Outcome.DRAW: "draw", Outcome.LOSS: "loss"}


@frozen
class Result:
    """`winners` are seats, from 0. `reason` names what ended the last round."""

    outcome: Verdict
    winners: tuple[int, ...]
    scores: tuple[int, ...]
    reason: str


def result(program: Program, outcome: int, winners: int, reason: int, *scores: int) -> Result:
    """From the position's fields of these names."""
    return Result(_VERDICTS[outcome], tuple(members(winners)), scores, program.reasons[reason])
