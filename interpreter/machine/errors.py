"""How play can fail: a move is not legal, the rules go wrong, or they cannot be compiled."""

from __future__ import annotations

from attrs import evolve

from ...dsl.core import Invariant
from ...dsl.diagnostics import Diagnostic, VariantError, printable
from ...dsl.diagnostics.faults import Fault
from ...dsl.diagnostics.source import Span


class GameFault(VariantError):
    """The rules went wrong in play. Game number `game` of `seed` repeats it."""

    @classmethod
    def at(cls, fault: Fault, span: Span, seed: int, game: int = 0) -> GameFault:
        hint = f"it happened in game {game + 1} of seed {seed}"
        return cls(Diagnostic(fault.code, fault.value, span, hint))


def in_any_game(fault: GameFault) -> Diagnostic:
    """Without the seed, so that one fault met in several games compares equal."""
    return evolve(fault.diagnostics[0], hint="")


class NoNativeEngine(VariantError):
    """There is no C compiler, or it does not work."""

    @classmethod
    def because(cls, reason: str) -> NoNativeEngine:
        hint = "install gcc or clang, or run `pip install ziglang`"
        return cls(Diagnostic("no-compiler", reason, None, hint))


class IllegalMove(ValueError):
    """`file` and `line` are those of the pick or requirement that refused the move, if one did."""

    reason: str
    file: str | None
    line: int | None

    def __init__(self, move: str, reason: str, span: Span | None = None) -> None:
        super().__init__(move, reason, span)
        self.reason, self.span = reason, span
        self.file = span.source.path if span else None
        self.line = span.line if span else None

    def __str__(self) -> str:
        place = f" ({self.file}:{self.line})" if self.file else ""
        return printable(f"`{self.args[0][:80]}` is not legal: {self.reason}{place}")


class UnreadableMove(IllegalMove):
    """The text is not a move of this game in any position."""


def broken_invariant(invariant: Invariant) -> Diagnostic:
    claim = invariant.requirement
    reason = f": {claim.message}" if claim.message else ""
    message = f"the invariant `{invariant.name}` is broken{reason}"
    return Diagnostic("invariant", message, claim.span)
