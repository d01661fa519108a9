"""What many games add up to, in exact integers. native/runtime/batch.h is the twin.

Deal n is added to row n % GROUPS. The rows are independent, so their spread gives an interval for
any figure or difference, in fixed memory, however the games were shared out.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import accumulate
from operator import add

from attrs import define

from ...dsl.bitsets import NONE, members
from ...dsl.core import Program
from ..bots.standing import Standings
from ..machine.position import Position
from ..machine.schema import Outcome
from ..native.c_types import defines

# The width of an interval is itself uncertain by about 1 / sqrt(2 * GROUPS): 4%.
GROUPS = 256

Column = list[int]


def columns(program: Program) -> dict[str, range]:
    """Unfinished games count only towards the first two and the last."""
    sides, rules = program.seats.sides, len(program.rules)
    sizes = {
        **dict.fromkeys(["games", "unfinished", "moves", "choices", "forced"], 1),
        "outcomes": len(Outcome),
        "wins": sides,
        "wins_in_order": sides,
        "reasons": len(program.reasons),
        "fired": rules,
        "measures": len(program.measures),
        "scores": len(program.seats),
        **dict.fromkeys(["margin", "lead_changes", "comebacks"], 1),
        "fired_unfinished": rules,
    }
    ends = accumulate(sizes.values())
    return {name: range(end - sizes[name], end) for name, end in zip(sizes, ends, strict=True)}


def width(layout: dict[str, range]) -> int:
    return sum(map(len, layout.values()))


def columns_in_c(program: Program) -> str:
    layout = columns(program)
    sizes = {f"AT_{name.upper()}": at.start for name, at in layout.items()}
    return defines(sizes | {"COLUMNS": width(layout), "GROUPS": GROUPS})


@define
class Tally:
    layout: dict[str, range]
    cells: list[int]

    @classmethod
    def empty(cls, program: Program) -> Tally:
        layout = columns(program)
        return cls(layout, [0] * GROUPS * width(layout))

    def add(self, first: int, rows: Sequence[int]) -> None:
        """`rows` begin with that of deal `first`."""
        start = first % GROUPS * width(self.layout)
        room = len(self.cells) - start
        for at, part in ((start, rows[:room]), (0, rows[room:])):
            self.cells[at : at + len(part)] = map(add, self.cells[at : at + len(part)], part)

    def each(self, name: str) -> list[Column]:
        return [self.cells[at :: width(self.layout)] for at in self.layout[name]]

    def __getitem__(self, name: str) -> Column:
        return self.each(name)[0]


class Course:
    """What is counted while one game goes on."""

    def __init__(self, standings: Standings, start: Position) -> None:
        self.standings = standings
        self.has_leader = standings.scored and standings.sides > 1
        self.starter = start.me
        self.choices = self.forced = self.lead_changes = 0
        self.last_leader = NONE
        self.led = [0] * standings.sides
        self.note(start)

    def note(self, position: Position) -> None:
        self.choices += len(position.choices)
        self.forced += len(position.choices) == 1
        if self.has_leader and (leader := self.standings.leader(position)) != NONE:
            self.lead_changes += self.last_leader not in (NONE, leader)
            self.last_leader = leader
            self.led[leader] += 1

    def counts(self, position: Position, measures: Sequence[int]) -> dict[str, Sequence[int]]:
        """What the game adds to each column."""
        if not position.over:
            return {"games": [1], "unfinished": [1], "fired_unfinished": position.fired}
        counts: dict[str, Sequence[int]] = {
            "games": [1],
            "moves": [position.total_moves],
            "choices": [self.choices],
            "forced": [self.forced],
            "outcomes": _one_at(position.outcome),
            "reasons": _one_at(position.reason),
            "fired": position.fired,
            "measures": measures,
            "scores": position.scores,
            "lead_changes": [self.lead_changes],
        }
        if self.has_leader and (leader := self.standings.leader(position)) != NONE:
            counts["margin"] = [self.standings.margin(position, leader)]
        if position.outcome is Outcome.WIN:
            winner = members(position.winners)[0]
            counts["wins"] = _one_at(winner)
            counts["wins_in_order"] = _one_at((winner - self.starter) % self.standings.sides)
            behind = sum(self.led) - self.led[winner]
            counts["comebacks"] = [2 * behind > position.total_moves + 1]
        return counts


def _one_at(index: int) -> list[int]:
    return [0] * index + [1]
