"""From core statements to C."""

from __future__ import annotations

from contextlib import nullcontext
from functools import partial

from ...dsl import core
from ...dsl.core.types import Type as T
from ..optimiser.blocks import only_lists_moves
from ..optimiser.facts import Facts
from .c_types import TYPES, family
from .constants import Constants
from .expressions import ExpressionWriter

# Actions with a quicker form for a collection of one, and which argument that is.
_FOR_ONE = {"put_on": ("put_one_on", 0), "put_into": ("put_one_into", 0), "score": ("score_one", 1)}


class StatementWriter(ExpressionWriter):
    def __init__(self, facts: Facts, constants: Constants) -> None:
        super().__init__(facts, constants)
        # The rule being written, and the C variable that says whether it has changed anything.
        self._rule: tuple[int, str] | None = None

    def block(self, block: core.Block) -> None:
        for statement in block:
            # What a statement works out need not keep its room on the stack after it.
            with nullcontext() if isinstance(statement, core.Bind | core.Roll) else self.braces(""):
                self._statement(statement)
            if isinstance(statement, core.Do | core.Assign | core.Roll):
                self.available.clear()

    def _statement(self, statement: core.Statement) -> None:
        match statement:
            case core.Do():
                self._do(statement)
            case core.Bind():
                self.let(statement.local, statement.value)
            case core.Roll(source=source):
                group, site = self.kept(source.type, self.value(source)), self.site(statement.span)
                kind = TYPES.index(statement.local.type)
                self.bind(statement.local, f"roll(s, {kind}, {group}.w, WORDS({group}), {site})")
            case core.Assign():
                self._assign(statement)
            case core.If(then=(core.Offer(last=None) as offer,), otherwise=()):
                self._offer(offer, self.value(statement.test))
            case core.If():
                with self.braces(f"if ({self.value(statement.test)})"):
                    self.block(statement.then)
                if statement.otherwise:
                    with self.braces("else"):
                        self.block(statement.otherwise)
            case core.For():
                self._for(statement)
            case core.Fire():
                self._rule = statement.rule, self.kept(T.TRUTH, "0")
                self.block(statement.body)
                self.lines.append(f"count_rule(s, {statement.rule}, {self._rule[1]});")
                self._rule = None
            case core.Offer():
                self._offer(statement)

    def _for(self, loop: core.For) -> None:
        is_pure, body = only_lists_moves(loop.body), partial(self.block, loop.body)
        self.loop(loop.local, loop.source, body, is_pure=is_pure, ordered=True)

    def _change(self, changed: str) -> None:
        self.lines.append(f"{self._rule[1]} |= {changed};" if self._rule else f"(void)({changed});")

    def _do(self, statement: core.Do) -> None:
        action, arguments = statement.action, list(statement.arguments)
        function, site = f"do_{action}", self.site(statement.span)
        self.ops.add(action)
        self.steps += len(self.facts.tiles)
        if action in _FOR_ONE:
            group = arguments[position := _FOR_ONE[action][1]]
            if isinstance(group, core.Call) and group.op == "single":
                function, arguments[position] = _FOR_ONE[action][0], group.arguments[0]
        match function, arguments:
            case "put_one_on", [core.Call(op="pose_of", arguments=(tile,)), *_]:
                function, arguments[0] = "move_one_on", tile
        listed = ", ".join(["s", *map(self.value, arguments)])
        if action == "redeal":
            self.lines.append(f"trap.site = {site}; return REFUSED;")
        elif action in ("win", "lose", "tie"):
            counted = f"count_rule(s, {self._rule[0]}, true); " if self._rule else ""
            self.lines.append(f"{function}({listed}); {counted}return ROUND_OVER;")
        else:
            self._change(f"{function}({listed}, {site})")

    def _assign(self, statement: core.Assign) -> None:
        kind = statement.value.type
        holder = self.kept(T.NUMBER, self.holder(statement.holder))
        value = self.kept(kind, self.value(statement.value))
        target = f"s->variables.v{statement.variable}[{holder} + 1]"
        with self.braces(f"if ({holder} != NONE)"):
            self._change(
                f"!{family(kind)}_equal({target}, {value})"
                if kind.member
                else f"{target} != {value}"
            )
            self.lines.append(f"{target} = {value};")

    def _offer(self, offer: core.Offer, allowed: str = "1") -> None:
        if offer.last:
            group = self.kept(offer.last.type, self.value(offer.last))
        else:
            # A move with no picks is a group of one, or of none where it is not allowed.
            group = self.kept(T.PLAYERS, f"{{{{(Word){allowed}}}}}")
        for position, head in enumerate([str(offer.move), *map(self.value, offer.earlier)]):
            self.lines.append(f"moves->heads[groups][{position}] = (Small){head};")
        self.lines.append(f"offer(moves, &groups, &total, {group}.w, WORDS({group}));")
