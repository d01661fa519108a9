"""Figures with their intervals, placed on an axis. The page draws them as rows of a table."""

from __future__ import annotations

import math
from collections.abc import Sequence

from attrs import frozen

from ...playtest.figures import interval, written
from ...playtest.intervals import Estimate

_MOST_GAPS = 4


@frozen
class Mark:
    """`series` is "A" or "B" where a row has two marks, which then differ in shape too."""

    estimate: Estimate
    series: str = ""


@frozen
class Row:
    label: str
    marks: Sequence[Mark]
    remark: str = ""


@frozen
class Axis:
    ticks: Sequence[float]

    @classmethod
    def spanning(cls, values: Sequence[float]) -> Axis:
        """Ticks at round numbers. It always holds zero, so that small gaps look small."""
        finite = [0.0, *filter(math.isfinite, values)]
        low, high = min(finite), max(finite)
        if low == high:
            return cls((0, 1))
        power = 10 ** math.floor(math.log10((high - low) / _MOST_GAPS))
        for step in (power * times for times in (1, 2, 2.5, 5, 10, 20)):
            first, last = math.floor(low / step + 1e-9), math.ceil(high / step - 1e-9)
            if last - first <= _MOST_GAPS:
                break
        return cls([tick * step for tick in range(first, last + 1)])

    def at(self, value: float) -> float:
        """Per cent of the way along. An interval with no bound runs to the end."""
        low, high = self.ticks[0], self.ticks[-1]
        return round(100 * (min(max(value, low), high) - low) / (high - low), 2)


@frozen
class Chart:
    title: str
    rows: Sequence[Row]
    shares: bool
    note: str = ""
    # Whether the figures are differences, which have a sign and a line at zero.
    changes: bool = False
    # Whether it goes on under the title of the chart before it.
    continues: bool = False

    @property
    def axis(self) -> Axis:
        estimates = [mark.estimate for row in self.rows for mark in row.marks]
        ends = [end for each in estimates for end in (each.low, each.value, each.high)]
        # With both signs in view, a line that only just crosses zero visibly does.
        return Axis.spanning([*ends, *(-end for end in ends if self.changes)])

    def tick(self, value: float) -> str:
        return f"{100 * value:g}%" if self.shares else f"{value:,.10g}"

    def number(self, value: float) -> str:
        return written(value, self.shares, self.changes)

    def bounds(self, estimate: Estimate) -> str:
        return interval(estimate, self.shares, self.changes)
