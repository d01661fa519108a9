"""Counting the sequences of moves of a given length, to compare one program with another."""

from __future__ import annotations

from ..engines import EngineName, quickest
from ..game import Variant, program_of

# Each level keeps a state and a list of moves, and no count this deep could finish.
DEEPEST = 200


def perft(variant: Variant, depth: int, seed: int = 0, engine: EngineName = "auto") -> int:
    """The seed fixes chance, so there is one deal."""
    return quickest(program_of(variant), engine).start(seed).perft(depth)
