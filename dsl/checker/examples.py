"""Checking and lowering an `example`."""

from __future__ import annotations

import re
from collections.abc import Iterator

from attrs import evolve

from .. import core, limits
from ..core import script, work
from ..core.types import Type as T
from ..diagnostics import Diagnostic, VariantError, error, nearest
from ..modules.layers import Layer
from ..modules.merge import Merged
from ..parsing import syntax as s
from . import diagrams
from .context import AlreadyReported, Context, Scope
from .expressions import expression, typed
from .program import Checked, checked, completed
from .statements import Where, statement

_COMPARISONS = ("==", "!=", "<", "<=", ">", ">=", "in", "not in")


def lower_example(merged: Merged, example: s.Example, layer: Layer) -> script.Script:
    """Raises a VariantError that lists every mistake found."""
    lowered, problems = Examples(merged).lower(example, layer)
    if lowered is None:
        raise VariantError(*problems)
    return lowered


class Examples:
    """Lowers examples against one variant, and the variant once for each `with`."""

    def __init__(self, merged: Merged, plain: Checked | None = None) -> None:
        self.merged = merged
        self.variants = {frozenset[tuple[str, str]](): plain} if plain else {}
        self.size = 0
        self.used: set[object] = set()

    def lower(
        self, example: s.Example, layer: Layer
    ) -> tuple[script.Script | None, list[Diagnostic]]:
        """An example has the variant's own options and players, but for those after `with`."""
        try:
            if self.size > limits.EXAMPLES_SIZE:
                message = (
                    f"written out in full, the examples have over {limits.EXAMPLES_SIZE:,} parts"
                )
                raise error("limit", message, example.span, "use fewer different `with` settings")
            variant = self._variant(example)
            problems = [_placed(problem, example) for problem in variant.problems]
            if variant.context is None:
                return None, problems
            context = variant.context.branch()
            position, steps = _steps(context, example, Scope(layer))
            self.size += context.size - variant.context.size
            self.used |= context.used
            if context.problems or variant.program is None or self.merged.has_broken_parts:
                return None, problems + context.problems
            program = completed(context, variant.program)
            blocks = [position or (), *(x.block for x in steps if isinstance(x, script.Change))]
            tests = [step.test for step in steps if isinstance(step, script.Expect)]
            work.refuse_heavy_parts(program, context.loops, blocks, tests)
        except VariantError as problem:
            return None, list(problem.diagnostics)
        return script.Script(example.title, program, position, steps, example.span), []

    def _variant(self, example: s.Example) -> Checked:
        written: dict[str, str] = {}
        for setting in example.settings:
            name = setting.name
            if name.text in written:
                raise error("duplicate", f"this example sets `{name.text}` twice", name.span)
            written[name.text] = setting.value.span.text
        key = frozenset(written.items())
        if key not in self.variants:
            players = None
            if "players" in written and not self.merged.option("players"):
                given = next(x.value for x in example.settings if x.name.text == "players")
                if not isinstance(given, s.Number):
                    message = f"`{written['players']}` is not a number of players"
                    raise error("players", message, given.span)
                players = given.value
                del written["players"]
            self.variants[key] = variant = checked(self.merged, written, players)
            self.size += variant.context.size if variant.context else 0
        return self.variants[key]


def _placed(problem: Diagnostic, example: s.Example) -> Diagnostic:
    """What has no place of its own is the fault of a setting."""
    if problem.span or not example.settings:
        return problem
    named = (x for x in example.settings if f"`{x.name.text}`" in problem.message)
    players = (x for x in example.settings if x.name.text == "players")
    setting = next(named, None) or next(players, example.settings[0])
    return evolve(
        problem, span=(setting.name if problem.code == "unknown-option" else setting).span
    )


def _steps(
    context: Context, example: s.Example, scope: Scope
) -> tuple[core.Block | None, tuple[script.Step, ...]]:
    """The position (`given` and the statements straight after it), and the other steps."""
    position: list[core.Statement] | None = None
    steps: list[script.Step] = []
    for node in example.steps:
        with context.recovering():
            match node:
                case s.Given() if node is example.steps[0]:
                    position = list(diagrams.arrange(context, node.rows, scope))
                case s.Given():
                    raise error("misplaced", "`given` comes first in an example", node.span)
                case s.Play():
                    for move in node.moves:
                        _check_spelling(context, move, scope)
                    steps += [script.Play(move.text, move.span) for move in node.moves]
                case s.Illegal():
                    _check_spelling(context, node.move, scope)
                    steps.append(script.Illegal(node.move.text, node.message, node.move.span))
                case s.Expect():
                    for claim in _claims(node.test):
                        with context.recovering():
                            steps.append(_expectation(context, claim, scope))
                case s.EndedBy():
                    steps.append(script.EndedBy(_reason(context, node.reason), node.span))
                case _:
                    block, scope = statement(context, node, scope, Where("example", ""))
                    if position is None or steps:
                        steps.append(script.Change(block))
                    else:
                        position += block
    return None if position is None else tuple(position), tuple(steps)


def _check_spelling(context: Context, move: s.Name, scope: Scope) -> None:
    """A move is read only when it is played, but a slip in its name shows at once."""
    word = move.text.split()[0]
    name = s.Name(move.span.part(0, len(word)), word.lower())
    picks = (*context.seats.names, "centre", "up", "down", "left", "right")
    if not re.fullmatch(r"[^\W\d]{2,}", word) or name.text in picks or context.unknown:
        return
    if ("move", name.text) not in context.merged.entries:
        context.report(context.unknown_name("move", name, scope))


def _reason(context: Context, name: s.Name) -> str:
    if name.text in context.reasons:
        return name.text
    kinds = ("end", "move", "rule", "setup")
    if not context.sound and any((kind, name.text) in context.merged.entries for kind in kinds):
        raise AlreadyReported
    hint = nearest(name.text, context.reasons, or_list=True)
    raise error("unknown-name", f"nothing called `{name.text}` can end a round", name.span, hint)


def _claims(test: s.Expression) -> Iterator[s.Expression]:
    """`a and b` is two expectations, so that a failure says which."""
    if isinstance(test, s.Binary) and test.operator == "and":
        yield from _claims(test.left)
        yield from _claims(test.right)
    else:
        yield test


def _expectation(context: Context, test: s.Expression, scope: Scope) -> script.Expect:
    lowered = typed(context, test, scope, T.TRUTH)
    sides: tuple[s.Expression, ...] = ()
    if isinstance(test, s.Binary) and test.operator in _COMPARISONS:
        sides = (test.left, test.right)
    elif isinstance(test, s.Unary):
        sides = (test.operand,)
    literal = s.Number | s.TileName
    shown = tuple(
        (side.span, expression(context, side, scope))
        for side in sides or (test,)
        if not isinstance(side, literal)
    )
    return script.Expect(lowered, shown, test.span, _pictured(test))


def _pictured(test: s.Expression) -> tuple[str, str] | None:
    match test:
        case s.Unary(operator="is empty", operand=s.CellName(text=cell)):
            return cell, "."
        case s.Binary(
            left=s.Call(name=s.Name(text="tile"), arguments=(s.CellName(text=cell),)),
            operator="==",
            right=s.TileName(digits=digits),
        ):
            return cell, "/".join(map(str, digits))
    return None
