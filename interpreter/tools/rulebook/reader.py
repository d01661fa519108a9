"""Reading expressions as terms."""

from __future__ import annotations

import copy
import itertools
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from attrs import evolve, field, frozen

from ....dsl import core
from ....dsl.checker import prepared
from ....dsl.checker.context import STUCK, Scope
from ....dsl.checker.conversions import collection, convert, member_type, plain, primitive
from ....dsl.checker.expressions import expression
from ....dsl.checker.names import named_type
from ....dsl.core.builtins import BY_OP, FORMS
from ....dsl.core.constants import constant
from ....dsl.core.types import Type as T
from ....dsl.diagnostics import VariantError
from ....dsl.equipment import face_name
from ....dsl.modules.library import prelude
from ....dsl.modules.merge import VALUE, Entry, Merged
from ....dsl.parsing import syntax as s
from .names import by_name, own_phrase, player_name, spaced
from .terms import LONGEST_INLINE, Term, known

# A phrase may repeat its parameters, so that phrases within phrases double at each step.
_LONGEST_PHRASE = 400

_FORM_PHRASES = {form.name: form.phrase for form in FORMS}


@frozen
class Place:
    """The definition being read, and its locals."""

    entry: Entry[Any]
    names: Mapping[str, Term] = field(factory=dict)

    def binding(self, name: str, term: Term) -> Place:
        return Place(self.entry, {**self.names, name: term})


class Reader:
    """Reads a variant that has passed the checker, and asks the checker for each type."""

    def __init__(self, merged: Merged, program: core.Program) -> None:
        options = {name: option.value for name, option in program.options.items()}
        self.merged, self.program = merged, program
        self.context = prepared(merged, options, len(program.seats))
        # The definitions read so far, in order and with repeats.
        self.used: list[Entry[Any]] = []
        # See zone_sizes.py.
        self.zone_sizes: dict[int, int] = {}
        self._locals = itertools.count(2)

    def local(self, name: str, like: core.Expr) -> Term:
        number = next(self._locals)
        # The checker must still recognise a zone or a written list.
        keep = like.type is T.ZONE or isinstance(like, core.Call)
        value = like if keep else core.Local(like.type, -number, name)
        return Term("local", (), plain(like.type), value, name, number)

    def member(self, name: s.Name, source: Term) -> Term:
        kind = member_type(collection(source.value, name.span))
        return self.local(name.text, core.Local(kind, -1))

    def read(self, node: s.Expression, place: Place) -> Term:
        match node:
            case s.Number():
                return known(node.value)
            case s.Name() if node.text in place.names:
                return place.names[node.text]
            case s.Name():
                return self._named(node, (), place)
            case s.Call():
                return self._named(node.name, node.arguments, place)
            case s.CellName():
                name = "the centre" if node.text == "centre" else node.text
                return self._term("name", node, (), place, name)
            case s.TileName():
                return self._term("name", node, (), place, f"the {face_name(node.digits)}")
            case s.Aggregate():
                return self._bound(f"each {node.name.text}", node, node.variable, place)
            case s.Selection():
                return self._bound(node.kind, node, s.Name(node.span, "it"), place)
            case s.Conditional():
                return self._conditional(node, place)
            case s.Binary():
                return self._binary(node, place)
            case s.Unary():
                parts: tuple[Term, ...] = (self.read(node.operand, place),)
                op = "negative" if node.operator == "-" else node.operator
                return self._term(op, evolve(node, operand=_part(node, 0)), parts, place)
            case s.ListOf():
                parts = tuple(self.read(item, place) for item in node.items)
                return self._term("list", evolve(node, items=_parts(node, parts)), parts, place)
            case s.Index():
                parts = (self.read(node.table, place), self.read(node.position, place))
                return self._term("index", s.Index(node.span, *_parts(node, parts)), parts, place)

    def meaning(self, entry: Entry[s.Let], arguments: Sequence[Term]) -> Term:
        names = {}
        for parameter, term in zip(entry.definition.parameters, arguments, strict=True):
            if parameter.type and plain(term.value.type) is not named_type(parameter.type):
                value = convert(term.value, named_type(parameter.type), parameter.span)
                term = evolve(term, value=value)
            names[parameter.name.text] = term
        return self.read(entry.definition.value, Place(entry, names))

    def _checked(
        self, node: s.Expression, parts: Sequence[Term], place: Place
    ) -> tuple[core.Expr, set[Entry[Any]]]:
        """The node's value, with its parts standing in as locals, and what that drew on."""
        context = copy.copy(self.context)
        context.used = set()
        names = {f"#{index}": part.value for index, part in enumerate(parts)}
        scope = Scope(place.entry.layer, place.entry, names, stuck=STUCK)
        return expression(context, node, scope), context.used

    def _term(
        self, op: str, node: s.Expression, parts: tuple[Term, ...], place: Place, text: str = ""
    ) -> Term:
        return _settled(op, parts, self._checked(node, parts, place)[0], node, text)

    def _bound(
        self, op: str, node: s.Aggregate | s.Selection, variable: s.Name, place: Place
    ) -> Term:
        source = self.read(node.source, place)
        local = self.member(variable, source)
        body = self.read(node.body, place.binding(variable.text, local))
        if op == "where" and body.is_known(1):
            return source
        shell = evolve(node, source=_part(node, 0), body=_part(node, 2))
        return self._term(op, shell, (source, local, body), place)

    def _conditional(self, node: s.Conditional, place: Place) -> Term:
        then, test, otherwise = (
            self.read(e, place) for e in (node.then, node.test, node.otherwise)
        )
        parts = (then, test, otherwise)
        whole = self._term("if", s.Conditional(node.span, *_parts(node, parts)), parts, place)
        if then.op == "known" and otherwise.is_known(then.number):
            return then
        if test.op != "known":
            return whole
        chosen = then if test.number else otherwise
        return chosen if chosen.op == "known" else evolve(chosen, value=whole.value)

    def _binary(self, node: s.Binary, place: Place) -> Term:
        left, right = self.read(node.left, place), self.read(node.right, place)
        for one, other in ((left, right), (right, left)):
            if node.operator in ("and", "or") and one.op == "known":
                return other if one.number == (node.operator == "and") else one
        neutral = {"+": 0, "-": 0, "*": 1, "//": 1}.get(node.operator)
        if neutral is not None and left.type is T.NUMBER and right.is_known(neutral):
            return left
        if node.operator in ("+", "*") and left.is_known(node.operator == "*"):
            return right
        # A tile that the set has twice is compared by a rule of its own.
        first, second = (
            side if isinstance(side, s.TileName) else _part(node, index)
            for index, side in enumerate((node.left, node.right))
        )
        return self._term(
            node.operator, evolve(node, left=first, right=second), (left, right), place
        )

    def _named(self, name: s.Name, written: Sequence[s.Expression], place: Place) -> Term:
        own = self.context.own_value(name.text, Scope.of(place.entry))
        if own and own.definition.arity != len(written):
            own = None
        if not own and name.text == "inherited" and place.entry.replaced:
            return self._inherited(place.entry.replaced, place)
        if not own and name.text == "can":
            return self._can(name, written, place)
        parts = tuple(self.read(argument, place) for argument in written)
        if own and isinstance(own.definition, s.Let):
            return self._defined(own, parts)
        if not own and (simpler := self._simplified(name.text, parts)):
            return simpler
        value, used = self._checked(s.Call(name.span, name, _parts(name, parts)), parts, place)
        shared = self.merged.prelude.get((VALUE, name.text))
        if entry := own or (shared if shared in used else None):
            if isinstance(entry.definition, s.Let):
                return self._defined(entry, parts)
            self.used.append(entry)
            option = self.program.options.get(name.text)
            choice = str(option.value) if option and value.type is T.CHOICE else ""
            return _settled(entry.definition.kind, parts, value, name, choice, entry)
        if isinstance(value, core.Const) and value.type is T.PLAYER and value.value >= 0:
            return _settled("name", (), value, name, player_name(self.program, value.value))
        if value.type is T.CHOICE:
            return _settled("name", (), value, name, name.text)
        if name.text in _FORM_PHRASES:
            return _settled(name.text, parts, value, name, _FORM_PHRASES[name.text])
        op = value.op if isinstance(value, core.Call) else "name"
        return _settled(op, parts, value, name, BY_OP[op].phrase if op in BY_OP else name.text)

    def _inherited(self, entry: Entry[Any], place: Place) -> Term:
        if isinstance(entry.definition, s.Procedure):
            when = entry.definition.when
            return self.read(when, Place(entry, place.names)) if when else known(1, T.TRUTH)
        parameters = place.entry.definition.parameters
        old = self._defined(entry, [place.names[parameter.name.text] for parameter in parameters])
        # Two versions of one term would be confusing, so the old one is spelt out if it can be.
        meaning = old.meaning if old.entry else None
        return meaning if meaning and meaning.size <= LONGEST_INLINE else old

    def _simplified(self, name: str, parts: Sequence[Term]) -> Term | None:
        match name, parts:
            case "count", [Term(value=core.Const(T.ZONE, zone))] if zone in self.zone_sizes:
                return known(self.zone_sizes[zone])
            case "team", [player] if not self.program.seats.teams:
                return evolve(player, value=primitive("team", player.value))
        return None

    def _can(self, name: s.Name, written: Sequence[s.Expression], place: Place) -> Term:
        move, *player = written
        assert isinstance(move, s.Name)
        if ("move", move.text) not in self.merged.entries:
            return known(0, T.TRUTH)
        who = self.read(player[0] if player else s.Name(name.span, "me"), place)
        return Term("can", (who,), T.TRUTH, STUCK, f"{{0}} can {spaced(move.text)}")

    def _defined(self, entry: Entry[Any], arguments: Sequence[Term]) -> Term:
        let: s.Let = entry.definition
        self.used.append(entry)
        start = len(self.used)
        meaning = self.meaning(entry, arguments)
        built_in = entry.layer is prelude()
        # The prelude's phrase may be untrue once something beneath it has been replaced.
        trusted = not built_in or all(each.layer is prelude() for each in self.used[start:])
        short = meaning.size <= LONGEST_INLINE and (entry.origin is prelude() or meaning.is_simple)
        # The options may have left it with nothing to do, which its phrase would not admit.
        idle = any(map(meaning.says_the_same_as, arguments))
        if meaning.op == "known" or idle or (short and not (let.phrase and trusted)):
            return meaning
        op, own = (let.name.text, None) if built_in and trusted else ("let", entry)
        for text in (own_phrase(let).partition(": ")[0], by_name(let, meaning.type)):
            term = Term(op, tuple(arguments), meaning.type, meaning.value, text, 0, own, meaning)
            if text and term.size <= _LONGEST_PHRASE:
                break
        return term


def _settled(
    op: str,
    parts: tuple[Term, ...],
    value: core.Expr,
    node: s.Node,
    text: str = "",
    entry: Entry[Any] | None = None,
) -> Term:
    if value.type in (T.NUMBER, T.TRUTH, T.CHOICE):
        with suppress(VariantError):
            return evolve(known(constant(value, node.span), value.type), text=text)
    return Term(op, parts, plain(value.type), value, text, entry=entry)


def _part(node: s.Node, index: int) -> s.Name:
    return s.Name(node.span, f"#{index}")


def _parts(node: s.Node, parts: Sequence[Term]) -> tuple[s.Name, ...]:
    return tuple(_part(node, index) for index in range(len(parts)))
