"""Counting the sequences of moves of a given length, to compare one program with another."""

from __future__ import annotations

from ..game import Variant, addressed, program_of
from ..machine.position import Position
from ..native.stepping import Stepper
from ..optimiser import optimise
from ..reference.referee import Referee
from .engines import Engine, chosen

# Each level keeps a state and a list of moves, and no count this deep could finish.
DEEPEST = 200


def perft(variant: Variant, depth: int, seed: int = 0, engine: Engine = "auto") -> int:
    """The seed fixes chance, so there is one deal."""
    program = program_of(variant)
    if stepper := chosen(engine, lambda: Stepper(program)):
        return stepper.perft(depth, seed)
    referee = Referee(optimise(program))
    with addressed(seed):
        return _count(referee, referee.start(seed), depth)


def _count(referee: Referee, position: Position, depth: int) -> int:
    if depth < 2:
        return len(position.choices) if depth else 1
    total = 0
    for choice in position.choices:
        after = position.copy()
        referee.play(after, choice)
        total += _count(referee, after, depth - 1)
    return total
