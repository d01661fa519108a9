"""What the checker knows: about the whole variant, and about the place that it has reached."""

from __future__ import annotations

import copy
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import cached_property
from typing import Any, TypeAlias

from attrs import evolve, field, frozen

from .. import core, limits
from ..bitsets import NONE
from ..core.constants import Calculator, fixed_primitives, not_constant
from ..core.types import Type
from ..diagnostics import Diagnostic, Note, VariantError, error, nearest, too_many, warning
from ..diagnostics.source import Span
from ..equipment import Seats, TileSet
from ..equipment.boards import Board, Feature, NoBoard
from ..equipment.tiles import PIECES
from ..modules.layers import Layer
from ..modules.library import prelude
from ..modules.merge import VALUE, Entry, Merged
from ..parsing import syntax

ME = core.Call(Type.PLAYER, "me")
STUCK = core.Local(Type.TRUTH, -1, "stuck")


class AlreadyReported(Exception):
    """Checking ran into a name whose own mistake has been reported."""


@frozen
class Postponed:
    """A `let` among a move's picks: checked where it is used, as nothing changes in between."""

    value: syntax.Expression
    scope: Scope


# None stands for a name whose definition is broken.
Binding: TypeAlias = core.Expr | Postponed | None


@frozen
class Scope:
    layer: Layer
    # The definition being read, for `inherited`.
    entry: Entry[Any] | None = None
    names: Mapping[str, Binding] = field(factory=dict)
    me: core.Expr = ME
    # Inside the prelude, problems and faults are laid at the author's own call.
    call_site: Span | None = None
    stuck: core.Expr | None = None
    # The pick or loop variable whose collection is being read, and which has no value yet.
    choosing: str = ""

    @classmethod
    def of(cls, entry: Entry[Any]) -> Scope:
        return cls(entry.layer, entry)

    def binding(self, name: syntax.Name, value: Binding) -> Scope:
        if len(self.names) >= limits.LOCAL_NAMES:
            message = f"a definition can have at most {limits.LOCAL_NAMES} names of its own at once"
            raise error("limit", message, self.place(name))
        return evolve(self, names={**self.names, name.text: value})

    def place(self, node: syntax.Node) -> Span:
        return self.call_site or node.span


class Context:
    seats: Seats

    def __init__(self, merged: Merged, overrides: core.Options) -> None:
        self.merged = merged
        self.overrides = overrides
        self.board: Board = NoBoard()
        self.tiles = TileSet(PIECES, (), ())
        self.options: dict[str, core.Option] = {}
        self.zones = [core.Zone("box", NONE, "open")]
        self.first_zone: dict[Entry[Any], int] = {}
        self.variables: dict[Entry[Any], core.Variable] = {}
        self.variable_numbers: dict[Entry[Any], int] = {}
        self.rules: dict[str, int] = {}
        self.reasons: dict[str, int] = {}
        self.slots = 0
        # Where each loop is written, by the slot of its variable.
        self.loops: dict[int, Span] = {}
        self.used: set[Entry[Any]] = set()
        self.arranged: set[Entry[Any]] = set()
        self.problems: list[Diagnostic] = []
        self.warnings: list[Diagnostic] = []
        # Of "players", "board" and "tiles": what is broken, or left to the games over a base.
        self.unknown: set[str] = set()
        self.table_is_set = False
        self.sound = True
        # The expressions that checking has come to, and those that are wrong, by identity.
        self.reached: set[int] = set()
        self.failed: set[int] = set()
        # Expressions that are in no file, kept so that no other takes their identity.
        self.made_up: list[syntax.Node] = []
        # Rules that name no move that exists.
        self.orphans: set[Entry[Any]] = set()
        self.size = 0
        self.depth = 0
        self._visible: dict[tuple[str, Layer], dict[str, Entry[Any]]] = {}
        self._expanding: dict[Entry[Any], Span] = {}
        # Set by moves.py, which builds on expressions and which `can` leads back to.
        self.can: Callable[[Context, Entry[syntax.Move], core.Expr], core.Expr]

    def branch(self) -> Context:
        """A copy to check an example in, which leaves this one as it is."""
        other = copy.copy(self)
        other.zones, other.problems, other.used = self.zones.copy(), [], set()
        other.warnings = []
        other.reached, other.failed = set(), self.failed.copy()
        other.first_zone, other.loops = self.first_zone.copy(), {}
        return other

    @cached_property
    def choices(self) -> dict[str, tuple[int, list[Layer]]]:
        """The number of each choice of any option, and the files that offer it."""
        found: dict[str, tuple[int, list[Layer]]] = {}
        offered = ((c, e) for e in self.merged.all(syntax.Option) for c in e.definition.choices)
        for number, (choice, entry) in enumerate(offered):
            layers = found.setdefault(choice.text, (number, []))[1]
            layers += [] if entry.origin in layers else [entry.origin]
        return found

    @cached_property
    def rules_by_event(self) -> dict[tuple[str, str], list[Entry[syntax.Rule]]]:
        found: dict[tuple[str, str], list[Entry[syntax.Rule]]] = {}
        for entry in self.merged.in_order(syntax.Rule):
            for event in dict.fromkeys(name.text for name in entry.definition.events):
                found.setdefault((entry.definition.timing, event), []).append(entry)
        return found

    def local(self, kind: Type, name: str, loop: Span | None = None) -> core.Local:
        if loop:
            self.loops[self.slots] = loop
        self.slots += 1
        return core.Local(kind, self.slots - 1, name)

    def visible(self, space: str, scope: Scope) -> Mapping[str, Entry[Any]]:
        """A file sees what it and its bases define, so no later file can capture its names."""
        if (space, scope.layer) not in self._visible:
            self._visible[space, scope.layer] = {
                name: entry
                for (entry_space, name), entry in self.merged.entries.items()
                if entry_space == space and scope.layer.sees(entry.origin)
            }
        return self._visible[space, scope.layer]

    def find(self, space: str, name: str, scope: Scope) -> Entry[Any] | None:
        entry = self.merged.entries.get((space, name))
        return entry if entry and scope.layer.sees(entry.origin) else None

    def own_value(self, name: str, scope: Scope) -> Entry[Any] | None:
        return self.find(VALUE, name, scope)

    def unknown_name(self, space: str, name: syntax.Name, scope: Scope, *more: str) -> VariantError:
        hint = nearest(name.text, [*self.visible(space, scope), *more], or_list=True)
        message = f"there is no {space} `{name.text}`"
        return error("unknown-name", message, name.span, hint, *self.whereabouts(space, name.text))

    def whereabouts(self, space: str, name: str) -> list[Note]:
        """Why a name that exists cannot be used."""
        if dropped := self.merged.dropped.get((space, name)):
            return [Note("it is dropped here", dropped.span)]
        if entry := self.merged.entries.get((space, name)):
            return [Note("this file defines it, but is not extended", entry.definition.name.span)]
        return []

    def inside(self, entry: Entry[Any], caller: Scope, call: syntax.Node) -> Scope:
        call_site = caller.place(call) if entry.layer is prelude() else None
        return Scope(entry.layer, entry, {}, caller.me, call_site, caller.stuck)

    @contextmanager
    def recovering(self) -> Iterator[None]:
        """Note a mistake made in the block, and carry on after it."""
        try:
            yield
        except (VariantError, AlreadyReported) as problem:
            self.report(problem)

    def report(self, problem: VariantError | AlreadyReported) -> None:
        """A limit is raised again: going on past it is what it is there to prevent."""
        self.sound = False
        for diagnostic in problem.diagnostics if isinstance(problem, VariantError) else ():
            if diagnostic.code == "limit":
                raise problem
            if all(
                (d.span, d.code) != (diagnostic.span, diagnostic.code) or not d.span
                for d in self.problems
            ):
                self.problems.append(self._with_caller(diagnostic))
            if len(self.problems) > limits.ERRORS:
                raise VariantError(too_many())

    def _with_caller(self, diagnostic: Diagnostic) -> Diagnostic:
        """The type of a parameter that has none written comes from the call."""
        for entry, call in list(self._expanding.items())[-1:]:
            let = entry.definition
            untyped = isinstance(let, syntax.Let) and not all(p.type for p in let.parameters)
            if untyped and diagnostic.code == "wrong-type" and call is not let.name.span:
                return evolve(diagnostic, notes=(Note("when it is used here", call),))
        return diagnostic

    @contextmanager
    def expanding(self, entry: Entry[Any], span: Span) -> Iterator[None]:
        if entry in self._expanding:
            raise self._cycle(entry)
        self.enter(span)
        self._expanding[entry] = span
        try:
            yield
        finally:
            self.depth -= 1
            del self._expanding[entry]

    def _cycle(self, entry: Entry[Any]) -> VariantError:
        entries = list(self._expanding)
        names = [each.definition.name for each in entries[entries.index(entry) :]]
        # Start from the first one written, so that a cycle is reported once.
        start = min(range(len(names)), key=lambda i: (names[i].span.line, names[i].text))
        first, *others = names[start:] + names[:start]
        shown = [f"`{name.text}`" for name in (first, *others[:5])] + ["..."] * (len(others) > 5)
        message = f"a definition cannot depend on itself: {' needs '.join([*shown, shown[0]])}"
        hint = "inside `replace`, the old value is called `inherited`" if entry.replaced else ""
        notes = (Note("part of the circle", name.span) for name in others[:5])
        return error("definition-cycle", message, first.span, hint, *notes)

    def enter(self, span: Span) -> None:
        """Goes one level deeper. The caller takes one off `depth` when it has finished."""
        self.spend(1, span)
        if self.depth >= limits.EXPANDED_NESTING:
            depth = limits.EXPANDED_NESTING
            raise error("limit", f"written out in full, this is nested over {depth} deep", span)
        self.depth += 1

    def spend(self, parts: int, span: Span) -> None:
        self.size += parts
        if self.size > limits.EXPANDED_SIZE:
            message = f"written out in full, the rules have over {limits.EXPANDED_SIZE:,} parts"
            hint = "a definition counts again each time that it is used"
            raise error("limit", message, next(iter(self._expanding.values()), span), hint)

    def fixed(self, expr: core.Expr, span: Span, hint: str) -> int:
        """A constant that may also use the set of tiles, and the board once there is one."""
        if "tiles" in self.unknown or (self.table_is_set and self.unknown):
            with suppress(VariantError):
                return Calculator().constant(expr, span)
            raise AlreadyReported
        calculator = Calculator(fixed_primitives(self.seats, self.tiles, self.board))
        try:
            return calculator.constant(expr, span, hint)
        finally:
            self.spend(calculator.steps // 10, span)

    def doubt(self, message: str, span: Span, hint: str) -> None:
        self.warnings.append(warning("doubtful", message, span, hint))

    def need(self, equipment: str, span: Span) -> None:
        if not self.table_is_set:
            raise not_constant(span)
        if equipment in self.unknown:
            raise AlreadyReported

    def need_board(self, what: str, feature: Feature | None, span: Span) -> None:
        if feature and not self.table_is_set:
            raise not_constant(span)
        if feature and feature not in self.board.features and "board" not in self.unknown:
            wanted = feature.value
            board = self.merged.one(syntax.Board)
            notes = [Note("the board of this game", board.definition.span)] if board else []
            hint = "" if board else "add a line such as `board 8 x 8 squares`"
            raise error("wrong-board", f"`{what or span.text}` needs {wanted}", span, hint, *notes)
