"""Rules for random play, in which plain moves that lay a tile are counted by runtime/lays.h.

The runtime may decline, so the usual loop is written after each call.
"""

from __future__ import annotations

from functools import reduce

from attrs import evolve

from ...dsl import core
from ...dsl.core import Call
from ...dsl.core.types import Type as T
from ...dsl.equipment.boards import Grid, Line
from ..optimiser.identities import NOWHERE, agreeing_but, both_of, own_cell, touching_but
from ..optimiser.sieve import MAY_FIT, can_sieve
from ..optimiser.tables import substituted
from .statements import StatementWriter


class LayWriter(StatementWriter):
    def _for(self, loop: core.For) -> None:
        match loop.source, loop.body:
            case Call(op="intersection", arguments=(hand, sieve)), (core.Offer() as offer,) if (
                sieve == MAY_FIT and self._has_ends()
            ):
                self._count_lays("lays_by_end", loop, offer, hand)
            case Call(op="turned", arguments=(hand,)), (core.Offer() as offer,) if (
                not self.facts.board.has_edge
            ):
                self._count_lays("lays_by_tile", loop, offer, hand)
            case _:
                super()._for(loop)

    def _has_ends(self) -> bool:
        return can_sieve(self.facts) and isinstance(self.facts.board, Grid | Line)

    def _count_lays(self, how: str, loop: core.For, offer: core.Offer, hand: core.Expr) -> None:
        if not (cells := self._cells_for_all(loop.local, offer)):
            return super()._for(loop)
        self.ops.add(how)
        self.let(named := self.facts.local(hand.type), hand)
        arguments = f"{offer.move}, {self.name_of(named)}, {self.value(cells)}"
        with (
            self.braces(f"if (!{how}(s, moves, &groups, &total, {arguments}))"),
            self.facts.bound(named, hand),
        ):
            super()._for(evolve(loop, source=substituted(loop.source, {hand: named})))

    def _cells_for_all(self, pose: core.Local, offer: core.Offer) -> core.Expr | None:
        """The cells on offer, if each pose may go on just those of them that it agrees with."""
        if offer.earlier != (pose,) or not offer.last:
            return None
        facts, parts = self.facts, _intersected(offer.last)
        others = [part for part in parts if part != agreeing_but(pose, NOWHERE)]
        if others == parts or any(pose in facts.free(o) or facts.can_fault(o) for o in others):
            return None
        return reduce(both_of, others or [facts.everything(T.CELL)])

    def _fold(self, fold: core.Fold) -> str:
        is_wanted = self._has_ends() and self.facts.whereabouts(fold.source) != "board"
        if not (is_wanted and fold.kind in ("any", "where") and _asks_if_playable(fold)):
            return super()._fold(fold)
        self.ops.add("lays_by_end")
        self.let(tiles := self.facts.local(T.TILES), fold.source)
        poses, result = self.kept(T.POSES, "{{0}}"), self.kept(fold.type, "{0}")
        found = f"poses_any({poses})" if fold.kind == "any" else f"p_tiles_of(s, {poses})"
        self.lines.append(
            f"if (fit_by_end(s, {self.name_of(tiles)}, &{poses})) {result} = {found};"
        )
        with self.braces("else"), self.facts.bound(tiles, fold.source):
            self.lines.append(f"{result} = {super()._fold(evolve(fold, source=tiles))};")
        return result


def _intersected(group: core.Expr) -> list[core.Expr]:
    if isinstance(group, Call) and group.op == "intersection":
        return [part for side in group.arguments for part in _intersected(side)]
    return [group]


def _asks_if_playable(fold: core.Fold) -> bool:
    """Whether its test is that the tile fits somewhere, some way round."""
    tile, turns = fold.local, fold.body
    if not (isinstance(turns, core.Fold) and turns.kind == "any"):
        return False
    if turns.source != Call(T.POSES, "turned", (Call(T.TILES, "single", (tile,)),)):
        return False
    pose = turns.local
    places = NOWHERE, own_cell(pose)
    fitting = (both_of(touching_but(at), agreeing_but(pose, at)) for at in places)
    return any(turns.body == Call(T.TRUTH, "any", (cells,)) for cells in fitting)
