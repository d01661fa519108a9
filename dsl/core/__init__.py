"""The small typed core that a variant is lowered to, and that both engines run."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from typing import Literal, TypeAlias

from attrs import astuple, evolve, field, frozen

from .. import limits
from ..diagnostics.source import Span
from ..equipment import Seats, TileSet, directions
from ..equipment.boards import Board
from .types import Type

# Expressions. Only what can fault has a span, so equal work elsewhere compares equal.


@frozen(cache_hash=True)
class Const:
    type: Type
    value: int


@frozen(cache_hash=True)
class Local:
    type: Type
    slot: int
    name: str = field(default="", eq=False)


@frozen(cache_hash=True)
class Call:
    """An operator or a primitive. Arguments are worked out from left to right."""

    type: Type
    op: str
    arguments: tuple[Expr, ...] = ()
    span: Span | None = None


@frozen(cache_hash=True)
class Cond:
    """Also stands for `and` and `or`."""

    type: Type
    test: Expr
    then: Expr
    otherwise: Expr


@frozen(cache_hash=True)
class Let:
    type: Type
    local: Local
    value: Expr
    body: Expr


FoldKind = Literal["where", "highest", "lowest", "distinct", "any", "sum", "max", "min", "union"]


@frozen(cache_hash=True)
class Fold:
    """Works out `body` for the members of `source` in order; `any` stops at the first yes."""

    type: Type
    kind: FoldKind
    local: Local
    source: Expr
    body: Expr
    span: Span | None = None


@frozen(cache_hash=True)
class Read:
    type: Type
    variable: int
    holder: Expr


@frozen(cache_hash=True)
class Lookup:
    """A table that the optimiser worked out beforehand, with the last index running fastest."""

    type: Type
    indices: tuple[Expr, ...]
    ranges: tuple[range, ...]
    values: tuple[int, ...] = field(repr=False)


Expr: TypeAlias = Const | Local | Call | Cond | Let | Fold | Read | Lookup

YES = Const(Type.TRUTH, 1)
NO = Const(Type.TRUTH, 0)


# Statements


@frozen
class Do:
    action: str
    arguments: tuple[Expr, ...]
    span: Span


@frozen
class Bind:
    """Gives a local its value for the rest of the block."""

    local: Local
    value: Expr


@frozen
class Roll:
    """Binds a local to a member chosen at random."""

    local: Local
    source: Expr
    span: Span


@frozen
class Assign:
    variable: int
    holder: Expr
    value: Expr


@frozen
class If:
    test: Expr
    then: Block
    otherwise: Block = ()


@frozen
class For:
    local: Local
    source: Expr
    body: Block


@frozen
class Fire:
    """Runs a rule's body, and counts the rule if that changed anything."""

    rule: int
    body: Block


@frozen
class Offer:
    """Lists one move for each member of `last`, or a single move if nothing is picked."""

    move: int
    earlier: tuple[Expr, ...]
    last: Expr | None


Statement: TypeAlias = Do | Bind | Roll | Assign | If | For | Fire | Offer
Block: TypeAlias = tuple[Statement, ...]


# Moves


@frozen
class Requirement:
    test: Expr
    message: str
    span: Span


@frozen
class Pick:
    """`requirements` are those that name this pick and no later one."""

    local: Local
    source: Expr
    requirements: tuple[Requirement, ...]
    message: str
    span: Span


@frozen
class Move:
    """`tier` is 0 for an ordinary move, 1 for `otherwise`, and 2 for an `otherwise` pass."""

    name: str
    tier: int
    is_pass: bool
    guards: tuple[Requirement, ...]
    picks: tuple[Pick, ...]
    effects: Block
    span: Span
    # Offered beside the moves of whichever tier the player has.
    optional: bool = False


# The whole variant


@frozen
class Zone:
    """Each player's copy of a zone is a zone of its own. Zone 0 is the box."""

    name: str
    holder: int
    visibility: str
    ordered: bool = False

    def shows_to(self, player: int) -> bool:
        own = player >= 0 and player == self.holder
        return self.visibility == "open" or (self.visibility == "private" and own)

    @property
    def is_heap(self) -> bool:
        """Whether picking either of two equal tiles from here, in sight, is the same move."""
        return not self.ordered and self.visibility != "hidden"


BOX = 0


@frozen
class Variable:
    """A shared variable has one value, held at 0; `per team` is held by the team's first seat."""

    name: str
    type: Type
    holder: str | None
    lifetime: str
    initial: int


OptionValue: TypeAlias = int | bool | str
Options: TypeAlias = Mapping[str, OptionValue]


def spelt(value: OptionValue) -> str:
    """As a file or `--set` has it."""
    return ("yes" if value else "no") if isinstance(value, bool) else str(value)


@frozen
class Option:
    name: str
    value: OptionValue
    bounds: tuple[int, int] | None
    choices: tuple[str, ...]
    description: str


@frozen
class Measure:
    name: str
    value: Expr
    description: str


@frozen
class Invariant:
    name: str
    requirement: Requirement


@frozen(eq=False)
class Program:
    """A variant with its options and number of players fixed."""

    name: str
    title: str
    span: Span
    options: Mapping[str, Option]
    seats: Seats
    # With no tile on it. A position plays on a copy.
    board: Board
    tiles: TileSet
    # For each digit already laid, the set of digits that may be laid against it.
    accepts: tuple[int, ...]
    setup: Block
    zones: tuple[Zone, ...] = ()
    variables: tuple[Variable, ...] = ()
    before_turn: Block = ()
    moves: tuple[Move, ...] = ()
    # Lists the moves of each tier that has any.
    offers: tuple[Block, ...] = ()
    # Lists the optional moves, once a tier has given the player a move.
    optional_offers: Block = ()
    after_turn: Block = ()
    endings: Block = ()
    stuck_endings: Block = ()
    after_round: Block = ()
    match_over: Expr = YES
    result: Block = ()
    measures: tuple[Measure, ...] = ()
    invariants: tuple[Invariant, ...] = ()
    rules: tuple[str, ...] = ()
    # The endings, moves and rules that can end a round.
    reasons: tuple[str, ...] = ()
    slots: int = 0

    @property
    def blocks(self) -> tuple[Block, ...]:
        flow = (self.setup, self.before_turn, self.after_turn, self.endings, self.stuck_endings)
        effects = (move.effects for move in self.moves)
        return (*flow, self.after_round, self.result, *self.offers, self.optional_offers, *effects)

    @property
    def keeps_score(self) -> bool:
        return self.uses("score") or self.uses("set_score")

    def size(self, kind: Type) -> int:
        """How many values a collection of this type of member can hold."""
        tiles = self.tiles
        return {
            Type.NUMBER: limits.HIGHEST_MEMBER + 1,
            Type.PLAYER: len(self.seats),
            Type.TILE: len(tiles),
            Type.POSE: len(tiles.poses),
            Type.CELL: self.board.capacity,
            Type.CORNER: self.board.capacity + 2,
            Type.DIRECTION: directions.DIRECTIONS,
        }[kind]

    def plays_like(self, other: Program) -> bool:
        """Whether the two differ at most in the values of options that no rule reads."""
        own, others = (astuple(evolve(each, options={}), recurse=False) for each in (self, other))
        return own == others

    def uses(self, action: str) -> bool:
        statements = (statement for block in self.blocks for statement in flatten(block))
        return any(isinstance(each, Do) and each.action == action for each in statements)


# Walking


def children(expr: Expr) -> tuple[Expr, ...]:
    match expr:
        case Call():
            return expr.arguments
        case Cond():
            return expr.test, expr.then, expr.otherwise
        case Let():
            return expr.value, expr.body
        case Fold():
            return expr.source, expr.body
        case Read():
            return (expr.holder,)
        case Lookup():
            return expr.indices
    return ()


def rebuilt(expr: Expr, change: Callable[[Expr], Expr]) -> Expr:
    """The expression with `change` applied to each child."""
    match expr:
        case Call():
            return Call(expr.type, expr.op, tuple(map(change, expr.arguments)), expr.span)
        case Cond():
            return Cond(expr.type, change(expr.test), change(expr.then), change(expr.otherwise))
        case Let():
            return Let(expr.type, expr.local, change(expr.value), change(expr.body))
        case Fold():
            return evolve(expr, source=change(expr.source), body=change(expr.body))
        case Read():
            return Read(expr.type, expr.variable, change(expr.holder))
        case Lookup():
            return evolve(expr, indices=tuple(map(change, expr.indices)))
    return expr


def walk(expr: Expr) -> Iterator[Expr]:
    pending = [expr]
    while pending:
        yield (part := pending.pop())
        pending += children(part)


def flatten(block: Block) -> Iterator[Statement]:
    for statement in block:
        yield statement
        match statement:
            case If():
                yield from flatten(statement.then + statement.otherwise)
            case For() | Fire():
                yield from flatten(statement.body)


def both(first: Expr, second: Expr) -> Expr:
    return (
        second if first == YES else first if second == YES else Cond(Type.TRUTH, first, second, NO)
    )


def either(first: Expr, second: Expr) -> Expr:
    return (
        second if first == NO else first if second == NO else Cond(Type.TRUTH, first, YES, second)
    )


def negated(test: Expr) -> Expr:
    return Call(Type.TRUTH, "not", (test,))
