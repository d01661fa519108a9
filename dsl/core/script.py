"""An `example` block, lowered: a position, then moves and expectations."""

from __future__ import annotations

from typing import TypeAlias

from attrs import frozen

from ..diagnostics.source import Span
from . import Block, Expr, Program


@frozen
class Change:
    block: Block


@frozen
class Play:
    move: str
    span: Span


@frozen
class Illegal:
    """The move must be refused, in words that include `message`."""

    move: str
    message: str
    span: Span


@frozen
class Expect:
    """`sides` are the two halves of a comparison, to show when it fails."""

    test: Expr
    sides: tuple[tuple[Span, Expr], ...]
    span: Span
    # A cell and what it should show, if that is all that the test says.
    pictured: tuple[str, str] | None = None


@frozen
class EndedBy:
    reason: str
    span: Span


Step: TypeAlias = Change | Play | Illegal | Expect | EndedBy


@frozen
class Script:
    """With a `position`, play starts from that on an empty table; otherwise from the setup."""

    title: str
    program: Program
    position: Block | None
    steps: tuple[Step, ...]
    span: Span
