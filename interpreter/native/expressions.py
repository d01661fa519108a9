"""From core expressions to C. Only numbers are written: no text of the variant reaches C.

An expression becomes a C expression, after any statements that it needs. C leaves the order of
arguments open, so each call that can fault gets a statement of its own.
"""

from __future__ import annotations

from functools import partial, reduce
from operator import or_

from attrs import evolve

from ...dsl import core
from ...dsl.bitsets import collect, members
from ...dsl.core.builtins import OPERATIONS
from ...dsl.core.types import Type as T
from ..machine.schema import WORD, words
from ..optimiser.facts import own_cost
from ..optimiser.identities import OCCUPIED, both_of
from .c_types import c_type, family, in_words
from .loops import Body, LoopWriter
from .memos import MemoWriter

# Below this cost, working out both sides of `and`, `or` and `if` beats a branch guessed wrong.
_BRANCHLESS = 12
# These have loops, so a compiler would not notice that two calls are the same.
_MADE_ONCE = (
    "beside_tiles",
    "region",
    "region_by",
    "chain",
    "around",
    "covered",
    "room",
    "joining",
    "covering",
)
# Of each wide set that the rules work out, the copies that a compiler may keep on the stack.
_COPIES = 2
# As many as masks_met takes, in runtime/sets.h. A loop over fewer members is quicker.
_MASKS = 8
_FEWEST_MASKED = 3

# The C of each operator but those that collect or choose among any number of arguments. `{set}` is
# the family of the first argument.
_IN_C = {
    "add": "({0} + {1})",
    "subtract": "({0} - {1})",
    "multiply": "({0} * {1})",
    "divide": "floored_quotient({0}, {1}, {site})",
    "remainder": "floored_remainder({0}, {1}, {site})",
    "negative": "(-{0})",
    "larger": "larger({0}, {1})",
    "smaller": "smaller({0}, {1})",
    "less": "({0} < {1})",
    "equal": "({0} == {1})",
    "not": "(!{0})",
    "union": "{set}_union({0}, {1})",
    "intersection": "{set}_intersection({0}, {1})",
    "difference": "{set}_difference({0}, {1})",
    "above": "{set}_above({0}, {1})",
    "few_enough": "{set}_few_enough({0}, {1}, {site})",
    "contains": "{set}_contains({0}, {1})",
    "count": "{set}_count({0})",
    "any": "{set}_any({0})",
    "first": "{set}_first({0}, {site})",
    "first_or_none": "{set}_first_or_none({0})",
    "range": "number_range({0}, {1}, {site})",
    "own_zone": "own_zone({0}, {1})",
}

_NONE_YET = "{Type} {result} = {{{{0}}}};"


def _keep(test: str) -> str:
    return f"{{set}}_add_if(&{{result}}, {test}, {{member}});"


def _with_best(better: str, worst: str) -> tuple[str, str, str]:
    best = f"{better}({{other}}, {{value}})"
    forget = f"{{result}} = {{set}}_when({best} == {{other}}, {{result}}); {{other}} = {best};"
    return f"{_NONE_YET} int {{other}} = {worst};", forget + _keep("{value} == {other}"), ""


def _extreme(better: str, worst: str) -> tuple[str, str, str]:
    return (
        f"int {{result}} = {worst};",
        f"{{result}} = {better}({{result}}, {{value}});",
        f"if ({{result}} == {worst}) fault(FAULT_NO_MEMBER, {{site}});",
    )


# The C before the loop, for each member, and after the loop.
_FOLDS = {
    "where": (_NONE_YET, _keep("{value}"), ""),
    "highest": _with_best("larger", "INT32_MIN"),
    "lowest": _with_best("smaller", "INT32_MAX"),
    "distinct": (
        _NONE_YET + " int {other}[{most}], {other}_count = 0;",
        _keep("is_new({other}, &{other}_count, {value})"),
        "",
    ),
    "any": ("int {result} = 0;", "{result} |= {value};", "{other}:;"),
    "sum": (
        "int64_t {other} = 0;",
        "{other} += {value};",
        "int {result} = checked({other}, {site});",
    ),
    "max": _extreme("larger", "INT32_MIN"),
    "min": _extreme("smaller", "INT32_MAX"),
    "union": (_NONE_YET, "{result} = {set}_union({result}, {value});", ""),
}


class ExpressionWriter(LoopWriter, MemoWriter):
    def value(self, expr: core.Expr) -> str:
        return self.remembered(expr, self._value)

    def _value(self, expr: core.Expr) -> str:
        self.steps += own_cost(expr)
        if expr.type.member and (width := words(self.facts.program, expr.type)) > 1:
            self.stack_bytes += _COPIES * 8 * width * (3 if isinstance(expr, core.Fold) else 1)
        match expr:
            case core.Const():
                return self.constants.literal(expr.type, expr.value)
            case core.Local():
                return self.name_of(expr)
            case core.Call():
                self.ops.add(expr.op)
                if quicker := self._of_a_wide_set(expr):
                    return quicker
                text = self._call(expr, [self.value(argument) for argument in expr.arguments])
                if expr.span:
                    return self.kept(expr.type, text)
                return self.kept_once(expr.type, text) if expr.op in _MADE_ONCE else text
            case core.Cond():
                return self._condition(expr)
            case core.Let():
                self.let(expr.local, expr.value)
                return self.value(expr.body)
            case core.Fold():
                quicker = self._by_variable(expr) or self._by_masks(expr) or self._unswitched(expr)
                return quicker or self._fold(expr)
            case core.Read():
                return f"s->variables.v{expr.variable}[{self.holder(expr.holder)} + 1]"
            case core.Lookup():
                return f"{self.constants.table(expr.type, expr.values)}[{self.offset(expr)}]"

    def holder(self, whose: core.Expr) -> str:
        """That of a variable of the whole game is 0, whatever the options are."""
        is_shared = isinstance(whose, core.Const) and whose.type is T.NUMBER
        return "0" if is_shared else self.value(whose)

    def _of_a_wide_set(self, call: core.Call) -> str | None:
        """Where the set need not be made, or need not be copied."""
        match call.op, call.arguments:
            case "contains", (group, member) if self.is_wide(group.type):
                return f"{family(group.type)}_has({self.address(group)}, {self.value(member)})"
            case "equal", (core.Call(op="intersection", arguments=(some, few)), same) if (
                some == same and self.is_sparse(few) and not self.facts.can_fault(call)
            ):
                return f"!{self._any_missing(some, few)}"
            case "any", (core.Call(op="difference", arguments=(some, few)),) if self.is_sparse(
                few
            ) and not self.facts.can_fault(call):
                return self._any_missing(some, few)
            case "count", (core.Call(op="intersection", arguments=(few, other)),) if self.is_sparse(
                few
            ) and (other == OCCUPIED or isinstance(other, core.Local)):
                # Adding each answer up saves a branch.
                each = self.facts.local(few.type.member or T.CELL)
                inside = core.Call(T.TRUTH, "contains", (other, each))
                return self._fold(core.Fold(T.NUMBER, "sum", each, few, inside))
            case "any" | "count", (group,) if self.is_sparse(group) and group.type.member:
                kind: core.FoldKind = "any" if call.op == "any" else "sum"
                each, one = self.facts.local(group.type.member), core.Const(call.type, 1)
                return self._fold(core.Fold(call.type, kind, each, group, one))
            case "around", (core.Call(op="cells_of", arguments=(tiles,)),) if (
                self.facts.keeps_surroundings
            ):
                self.ops.add("beside_tiles")
                return self.kept_once(T.CELLS, f"around_tiles(s, {self.value(tiles)})")
            case "less", (
                core.Call(op="count", arguments=(core.Call(op="chain") as chain,)),
                core.Const() as length,
            ) if self.facts.tiles.ports == 2 and self.facts.board.has_edge:
                self.ops.add("chain")
                self.steps += own_cost(chain)
                listed = ", ".join(map(self.value, (*chain.arguments, length)))
                return f"(!chain_reaches(s, {listed}))"
            case "tiles_on", (cells,) if self.is_sparse(cells) and not self.facts.tiles.spread:
                tile = self.facts.local(T.TILE)
                return self._fold(core.Fold(T.TILES, "where", tile, call, core.YES))
        return None

    def _any_missing(self, some: core.Expr, few: core.Expr) -> str:
        self.let(named := self.facts.local(some.type), some)
        found, wanted = (core.Call(T.NUMBER, "count", (s,)) for s in (both_of(few, named), named))
        return f"({self.value(found)} != {self.value(wanted)})"

    def _call(self, call: core.Call, arguments: list[str]) -> str:
        op, site, listed = call.op, self.site(call.span), ", ".join(arguments)
        first = call.arguments[0].type if arguments else T.NOTHING
        of_sets = family(first) if first.member else ""
        match op:
            case "add" | "subtract" | "multiply" if call.span:
                total = _IN_C[op].format(f"(int64_t){arguments[0]}", arguments[1])
                return f"checked({total}, {site})"
            case "equal" if of_sets:
                return f"{of_sets}_equal({listed})"
            case _ if op in _IN_C:
                return _IN_C[op].format(*arguments, site=site, set=of_sets)
            case "single" | "list" | "numbers":
                return self._collected(call, arguments)
            case "cell_of" if listed in self.laid:
                # Which tells the compiler that it is not NONE.
                return f"(int)(uint16_t)p_cell_of(s, {listed})"
            case "tile_of" if listed in self.tile_of:
                return self.tile_of[listed]
            case "entry":
                items = ", ".join(arguments[1:])
                return f"entry({arguments[0]}, {len(arguments) - 1}, (int[]){{{items}}}, {site})"
            case "unlike_poses" | "unlike_tiles" if self._is_in_one_heap(call.arguments[0]):
                return f"{op}_in_one_heap(s, {listed})"
        return f"p_{op}({', '.join(['s', *arguments, *[str(site)] * OPERATIONS[op].faults])})"

    def _collected(self, call: core.Call, items: list[str]) -> str:
        prefix = family(call.type)
        if call.op == "numbers":
            items = [f"member_number({item}, {self.site(call.span)})" for item in items]
        if len(items) == 1:
            return f"{prefix}_single({items[0]})"
        group = self.kept(call.type, "{{0}}")
        self.lines += [f"{group} = {prefix}_union({group}, {prefix}_single({i}));" for i in items]
        return group

    def _is_in_one_heap(self, tiles: core.Expr) -> bool:
        return self.facts.fixed_owners and self.facts.in_one_heap_in_sight(tiles)

    def _is_quick(self, branch: core.Expr) -> bool:
        """Whether it can as well be worked out when it is not needed."""
        if self.facts.can_fault(branch):
            return False
        if self.facts.work(branch) <= _BRANCHLESS:
            return True
        # A fold that is found by masks costs far less than the optimiser reckons.
        cost, is_masked, left = 0, False, [branch]
        while left and cost <= _BRANCHLESS:
            part = left.pop()
            cost += own_cost(part)
            if not isinstance(part, core.Fold):
                left += core.children(part)
            elif isinstance(part.source, core.Local) and self._least_masked(part) is not None:
                is_masked = True
            else:
                return False
        return is_masked and cost <= _BRANCHLESS

    def _condition(self, expr: core.Cond) -> str:
        test = self.value(expr.test)
        branches = (expr.then, expr.otherwise)
        if all(map(self._is_quick, branches)):
            then, otherwise = (self.value(branch) for branch in branches)
            if expr.otherwise == core.NO:
                return f"({test} & {then})"
            if expr.then == core.YES:
                return f"({test} | {otherwise})"
            return f"({test} ? {then} : {otherwise})"
        result = self.name()
        self.lines.append(f"{c_type(expr.type)} {result};")
        for opening, branch in zip((f"if ({test})", "else"), branches, strict=True):
            with self.braces(opening):
                self.lines.append(f"{result} = {self.value(branch)};")
        return result

    def _by_variable(self, fold: core.Fold) -> str | None:
        """The cells at which a variable has some value are found many at a time."""
        is_long = fold.type is T.CELLS and self.facts.most(fold.source) * 4 > self.facts.size(
            T.CELL
        )
        if not (fold.kind == "where" and is_long and isinstance(fold.body, core.Call)):
            return None
        match fold.body.op, sorted(fold.body.arguments, key=lambda a: not isinstance(a, core.Read)):
            case "equal", [core.Read() as read, core.Const() | core.Local() as wanted] if (
                read.holder == fold.local != wanted and not read.type.member
            ):
                self.steps += self.facts.size(T.CELL)
                found = f"cells_holding(s->variables.v{read.variable} + 1, {self.value(wanted)})"
                return f"cells_intersection({self.value(fold.source)}, {found})"
        return None

    def _least_masked(self, fold: core.Fold) -> int | None:
        """The least value, if it gathers so few from a table that masks can find them."""
        table, source = fold.body, fold.source
        if not (fold.kind == "union" and isinstance(table, core.Lookup)):
            return None
        if table.indices != (fold.local,) or table.ranges[0].start:
            return None
        is_walked = isinstance(source, core.Call) and source.op in ("tiles_on", "turned", "corners")
        if is_walked or self.is_wide(source.type) or self.facts.most(source) < _FEWEST_MASKED:
            return None
        least = min(members(reduce(or_, table.values)), default=0)
        return None if max(table.values) >> min(least + _MASKS, WORD) else least

    def _by_masks(self, fold: core.Fold) -> str | None:
        """The few values that some tiles show, as `set.colour` does, are found with no loop."""
        table, source, least = fold.body, fold.source, self._least_masked(fold)
        if least is None or not isinstance(table, core.Lookup):
            return None
        showing = [
            collect(member for member, shown in enumerate(table.values) if shown >> value & 1)
            for value in range(least, least + _MASKS)
        ]
        by_word = zip(*(in_words(self.facts, source.type, each) for each in showing), strict=True)
        masks = self.constants.table(T.PLAYERS, tuple(mask for word in by_word for mask in word))
        group = self.value(source)
        if not isinstance(source, core.Local):
            group = self.kept(source.type, group)
        met = f"masks_met({group}.w, WORDS({group}), {masks}) << {least}"
        return self.kept_once(fold.type, f"{{{{{met}}}}}")

    def _unswitched(self, fold: core.Fold) -> str | None:
        """A filter that applies only at times, as a rule `before` a move does, is skipped whole."""
        body, source = fold.body, self.facts.local(fold.source.type)
        if not (fold.kind == "where" and isinstance(body, core.Cond)):
            return None
        is_fixed = isinstance(body.test, core.Local) and body.test != fold.local
        if not is_fixed or core.YES not in (body.then, body.otherwise):
            return None
        self.let(source, fold.source)
        then, otherwise = (
            source if test == core.YES else evolve(fold, source=source, body=test)
            for test in (body.then, body.otherwise)
        )
        with self.facts.bound(source, fold.source):
            return self._condition(core.Cond(fold.type, body.test, then, otherwise))

    def _fold(self, fold: core.Fold) -> str:
        if fold.kind == "distinct":
            self.stack_bytes += 4 * self.facts.most(fold.source)
        start, step, finish = _FOLDS[fold.kind]
        words = {
            "result": self.name(),
            "other": self.name(),
            "Type": c_type(fold.type),
            "set": family(fold.type) if fold.type.member else "",
            "most": self.facts.most(fold.source) + 1,
            "site": self.site(fold.span),
        }
        stops_early = fold.kind == "any" and not self._is_short(fold)
        if fold.kind == "sum" and not fold.span:
            finish = "int {result} = (int){other};"

        def each() -> None:
            if stops_early:
                # Before a member rather than after, so that a collection of one needs no guess.
                self.lines.append("if ({result}) goto {other};".format(**words))
            value = self.kept(fold.body.type, self.value(fold.body))
            self.lines.append(step.format(value=value, member=self.name_of(fold.local), **words))

        # In braces of its own, so that the next one can have its room on the stack.
        self.lines.append(f"{c_type(fold.type)} {(outcome := self.name())};")
        with self.braces(""):
            self.lines.append(start.format(**words))
            self._fold_loop(fold, each)
            self.lines.append(f"{finish} {outcome} = {{result}};".format(**words))
        return outcome

    def _is_short(self, fold: core.Fold) -> bool:
        """Whether going through every member costs less than guessing where to stop."""
        cheap = self.facts.most(fold.source) <= 4 or self.facts.cost(fold.body) <= _BRANCHLESS
        return cheap and not self.facts.can_fault(fold.body)

    def _fold_loop(self, fold: core.Fold, each: Body) -> None:
        ordered = fold.kind == "distinct" or self.facts.can_fault(fold.body)
        match fold.source:
            case core.Call(op="corners", arguments=(cell,)) if not ordered:
                self.each_corner(fold.local, cell, each)
            case core.Call(op="turned", arguments=(tiles,)) if fold.kind == "any":
                tile = self.facts.local(T.TILE)
                ways = partial(self.each_way_round, fold.local, tile, each, twice=True)
                self.loop(tile, tiles, ways, is_pure=True, ordered=ordered)
            case _:
                self.loop(fold.local, fold.source, each, is_pure=True, ordered=ordered)
