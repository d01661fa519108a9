"""Loops in C. Where it can, a loop finds its members as it goes, and no set of them is made."""

from __future__ import annotations

import re
from collections.abc import Callable

from ...dsl import core
from ...dsl.bitsets import NONE, members
from ...dsl.core.types import Type as T
from ...dsl.equipment.boards.edgeless import Plane
from .c_types import family
from .writer import Writer

Body = Callable[[], None]

# The most members of each set in a table that is kept as lists.
_MOST_LISTED = 8
# Copies of a longer body would take long to compile, and gain nothing.
_MOST_UNROLLED_LINES = 30
_MOST_WALKING_LINES = 100
_MOST_AXES = 3
# The kind of walk, in runtime/regions.h, that visits the cells of each of these.
_WALKS = {"along": "ONWARD", "row": "BOTH_WAYS", "row_with": "BOTH_WAYS_FROM_ANY"}
_WANTS_ITS_WAY = re.compile(r"start_walk\(|p_tiles_in_row\(")


class LoopWriter(Writer):
    def loop(
        self, local: core.Local, source: core.Expr, body: Body, *, is_pure: bool, ordered: bool
    ) -> None:
        """With `is_pure`, the body changes nothing. Unless `ordered`, any order will do."""

        def over(member: core.Local, group: core.Expr, each: Body) -> None:
            self.loop(member, group, each, is_pure=is_pure, ordered=ordered)

        def where(test: Callable[[], str]) -> Body:
            def if_passing() -> None:
                with self.braces(f"if ({test()})"):
                    body()

            return if_passing

        match source:
            case core.Call(op="turned", arguments=(tiles,)):
                tile = self.facts.local(T.TILE)
                over(tile, tiles, lambda: self.each_way_round(local, tile, body, is_pure=is_pure))
            case core.Call(op="single", arguments=(one,)) if not self.facts.may_be_none(one):
                self.let(local, one)
                body()
            case core.Fold(kind="where") if is_pure and not self.facts.can_fault(source.body):

                def if_passing() -> None:
                    with self.braces(f"if ({self.value(source.body)})"):
                        self.let(local, source.local)
                        body()

                over(source.local, source.source, if_passing)
            case core.Call(op="tiles_on", arguments=(cells,)) if not (
                ordered or self.facts.tiles.spread
            ):
                self._each_tile_on(local, cells, body)
            case core.Call(op="intersection" | "difference", arguments=(few, other)) if (
                is_pure and self.is_sparse(few) and not self.facts.can_fault(source)
            ):
                has = f"{'!' * (source.op == 'difference')}{family(source.type)}_has"
                group = self.address(other)
                over(local, few, where(lambda: f"{has}({group}, {self.name_of(local)})"))
            case core.Call(op=op) if op in _WALKS and self.is_sparse(source) and not ordered:
                self._walk(local, source, body)
            case core.Call(op="beside", arguments=(cell,)) if (
                self.is_sparse(source) and not ordered
            ):
                self._each_beside(local, cell, body)
            case core.Lookup() if self.is_sparse(source):
                self._each_listed(local, source, body, is_pure)
            case core.Const(type=T.DIRECTIONS) if 0 < source.value.bit_count() <= _MOST_AXES:
                self._each_axis(local, [*members(source.value)], body, is_pure)
            case _:
                self._each_member(local, source, body, is_pure)

    def is_sparse(self, group: core.Expr) -> bool:
        """Whether it is a wide set whose few members can be visited without making it."""
        if not self.is_wide(group.type):
            return False
        match group:
            case core.Lookup():
                return self.facts.most(group) <= _MOST_LISTED
            case core.Call(op="intersection" | "difference"):
                return self.is_sparse(group.arguments[0])
            case core.Call(op="beside"):
                return isinstance(self.facts.board, Plane)
        return isinstance(group, core.Call) and group.op in _WALKS

    def each_way_round(
        self,
        pose: core.Local,
        tile: core.Local,
        body: Body,
        *,
        is_pure: bool = True,
        twice: bool = False,
    ) -> None:
        """With `twice`, a double's one pose may come twice, which saves a branch."""
        name, turn, ways = self.name_of(tile), self.name(), self.facts.tiles.ways
        turns = f"UNROLLED for (int {turn} = 0; {turn} < WAYS; {turn}++)"
        with self.repeating(turns, ways, turn, ways, is_pure=is_pure) as own:
            top = self.loops[-1].line
            is_new = f"(!{turn} || {turn} < LOOKS[{name}])"
            if not twice:
                self.lines.append(f"if (!{is_new}) break;")
            turned = f"(intptr_t){name} * WAYS + {f'{turn} * {is_new}' if twice else turn}"
            # As wide as an address, so that each way round is a fixed offset into a table.
            self.bind(pose, turned, own | self.loops_behind(tile), declared="intptr_t")
            self.tile_of[self.name_of(pose)] = name
            body()
        self._unroll_only_if_short(top)

    def each_corner(self, corner: core.Local, cell: core.Expr, body: Body) -> None:
        """In the order of the cell's ports."""
        behind, ports = self.loops_behind(cell), self.facts.tiles.ports
        here, port = self.kept(T.CELL, self.value(cell)), self.name()
        each = f"UNROLLED for (int {port} = 0; {port} < PORTS; {port}++)"
        with self.repeating(f"if (board_has(s, {here})) {each}", ports, port, ports) as own:
            self.bind(corner, f"corner_of(s, {here}, {port})", own | behind)
            body()

    def _unroll_only_if_short(self, top: int) -> None:
        """For the loop that starts at this line, and has just been written."""
        if len(self.lines) - top > _MOST_UNROLLED_LINES:
            self.lines[top] = self.lines[top].replace("UNROLLED ", "")

    def _each_beside(self, local: core.Local, cell: core.Expr, body: Body) -> None:
        self.ops.add("beside")
        behind, sides = self.loops_behind(cell), self.facts.board.most_neighbours or 0
        here, side = self.kept(T.CELL, self.value(cell)), self.name()
        each = (
            f"if (board_has(s, {here})) UNROLLED for (int {side} = 0; {side} < {sides}; {side}++)"
        )
        with self.repeating(each, sides, side, sides) as own:
            top = self.loops[-1].line
            self.bind(local, f"across(s, {here}, {side})", own | behind)
            with self.braces(f"if ({self.name_of(local)} != NONE)"):
                body()
        self._unroll_only_if_short(top)

    def _each_member(self, local: core.Local, source: core.Expr, body: Body, is_pure: bool) -> None:
        group, member = self.kept(source.type, self.value(source)), self.name()
        key, keys = member, self.facts.size(local.type)
        if isinstance(source, core.Const) and source.value < 1 << 64:
            key = f"bit_count({group}.w[0] & (((Word)1 << {member}) - 1))"
            keys = source.value.bit_count()
        each, times = f"EACH({member}, {group})", self.facts.most(source)
        with self.repeating(each, times, key, keys, is_pure=is_pure) as own:
            self.bind(local, member, own)
            if is_pure and self.facts.whereabouts(source) == "board":
                self.laid.add(self.name_of(local))
            body()

    def _each_axis(self, way: core.Local, ways: list[int], body: Body, is_pure: bool) -> None:
        """A walk is far quicker for knowing its direction, so each gets a copy of the body."""
        at, count = self.name(), len(ways)
        each = f"for (int {at} = 0; {at} < {count}; {at}++)"
        with self.repeating(each, count, at, count, is_pure=is_pure) as own:
            top = self.loops[-1].line
            choices = "".join(f"{at} == {n} ? {one} : " for n, one in enumerate(ways[:-1]))
            self.bind(way, f"{choices}{ways[-1]}", own)
            body()
        written = self.lines[top:]
        if len(written) <= _MOST_WALKING_LINES and any(map(_WANTS_ITS_WAY.search, written)):
            self.lines[top] = self.lines[top].replace(each, f"UNROLLED {each}")

    def _each_tile_on(self, tile: core.Local, cells: core.Expr, body: Body) -> None:
        cell = self.facts.local(T.CELL)

        def with_its_tile() -> None:
            self.bind(tile, f"s->tile_at[{self.name_of(cell)}]", self.loops_behind(cell))
            body()

        filled = core.Call(T.CELLS, "intersection", (cells, core.Call(T.CELLS, "occupied")))
        self.loop(cell, filled, with_its_tile, is_pure=True, ordered=False)

    def _walk(self, local: core.Local, line: core.Call, body: Body) -> None:
        self.ops.add(line.op)
        cell, way = (self.kept(part.type, self.value(part)) for part in line.arguments[:2])
        among, walk = self.address(line.arguments[2]), self.name()
        start = f"Walk {walk} = start_walk(s, {cell}, {way}, {among}, {_WALKS[line.op]})"
        steps = f"for ({start}; {walk}.cell != NONE; walk_on(s, &{walk}))"
        times, cells = self.facts.most(line), self.facts.size(T.CELL)
        with self.repeating(steps, times, f"{walk}.cell", cells) as own:
            self.bind(local, f"{walk}.cell", own)
            body()

    def _each_listed(self, local: core.Local, sets: core.Lookup, body: Body, is_pure: bool) -> None:
        most = max(self.facts.most(sets), 1)
        lists = ([*members(each), *[NONE] * most][:most] for each in sets.values)
        table = self.constants.table(local.type, tuple(member for each in lists for member in each))
        first = self.kept(T.NUMBER, f"{self.offset(sets)} * {most}")
        at, member = self.name(), self.name()
        more = f"{at} < {most} && ({member} = {table}[{first} + {at}]) != NONE"
        each = f"for (int {at} = 0, {member}; {more}; {at}++)"
        with self.repeating(
            each, most, member, self.facts.size(local.type), is_pure=is_pure
        ) as own:
            self.bind(local, member, own)
            body()
