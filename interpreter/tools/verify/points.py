"""Whether the bots can be trusted to know which way points count."""

from __future__ import annotations

from collections.abc import Iterator

from ....dsl import core
from ....dsl.diagnostics import Diagnostic, warning
from ....dsl.modules.merge import Merged
from ....dsl.parsing import syntax
from ...engines import endings_agree, points_are_good, points_may_decide

_WORDS = {True: "good", False: "bad"}


def doubtful_points(merged: Merged, program: core.Program) -> Iterator[Diagnostic]:
    """Points that no rule reads are only a tally, and a lone side has nobody to be ahead of."""
    if merged.is_base or not points_may_decide(program):
        return
    shown, said = endings_agree(program), merged.one(syntax.Points)
    if said and shown not in (None, said.definition.good):
        assert shown is not None
        message = f"by the rules that end this game, points are {_WORDS[shown]}"
        verb = "" if said.layer in merged.stack.given else "replace "
        hint = f"write `{verb}points are {_WORDS[shown]}`"
        yield warning("points-unsure", message, said.definition.span, hint)
    elif not said and shown is None and program.seats.sides > 1:
        guess = _WORDS[points_are_good(program)]
        message = (
            f"the rules leave it unclear which way points count, so bots take them to be {guess}"
        )
        hint = "say so with a line `points are good` or `points are bad`"
        yield warning("points-unsure", message, program.span, hint)
