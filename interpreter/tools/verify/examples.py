"""Running the `example` blocks of a variant."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import zip_longest

from ....dsl import core
from ....dsl.bitsets import NONE, members
from ....dsl.core import script
from ....dsl.core.types import Type as T
from ....dsl.diagnostics import Diagnostic, Note
from ....dsl.diagnostics.source import Span
from ....dsl.equipment.boards import Grid
from ...machine.chance import Chance, game_key
from ...machine.errors import IllegalMove, UnreadableMove
from ...machine.notation import Notation
from ...machine.position import Position
from ...reference.evaluation import FaultAt, Locals, effect, value
from ...reference.legality import missing_arm, move_words, read_move
from ...reference.referee import Referee
from ...views.diagram import diagram

SEED = 0
_MOVES_SHOWN = 8
_WIDEST_PAIR = 116


class _Failure(Exception):
    def __init__(
        self, span: Span, expected: str, *actual: str, refused_at: Span | None = None
    ) -> None:
        self.span, self.expected, self.actual, self.refused_at = span, expected, actual, refused_at


class Run:
    """One example, played. `failure` is None if it passed; `fault` is set if the rules faulted."""

    def __init__(self, example: script.Script) -> None:
        self.example = example
        self.referee = Referee(example.program)
        self.position = Position(example.program, Chance(game_key(SEED, 0)))
        self.names: Locals = {}
        self.failure: Diagnostic | None = None
        self.fault: FaultAt | None = None
        step = None
        try:
            self._arrange(example)
            for step in example.steps:
                self._step(step)
        except _Failure as failure:
            self.failure = self._unmet(failure, step)
        except FaultAt as stop:
            self.fault = stop
            self.failure = self._faulted(stop, step)

    def _arrange(self, example: script.Script) -> None:
        if example.position is None:
            self.referee.begin(self.position)
        else:
            self.position.round = 1
            effect(example.position)(self.position, self.names)
            self.referee.begin_turn(self.position)

    def _step(self, step: script.Step) -> None:
        position = self.position
        match step:
            case script.Change():
                self._change(step)
            case script.Play():
                try:
                    self.referee.play(position, read_move(position, step.move))
                except IllegalMove as refusal:
                    raise _refused(step, f"`{step.move}` is legal", refusal) from None
            case script.Illegal():
                self._refuse(step)
            case script.Expect() if not value(step.test)(position, self.names):
                raise _Failure(step.span, step.span.text, *self._facts(step))
            case script.EndedBy():
                expected, reasons = f"ended by {step.reason}", position.program.reasons
                if position.reason == NONE:
                    raise _Failure(step.span, expected, "the round has not ended")
                if (reason := reasons[position.reason]) != step.reason:
                    raise _Failure(step.span, expected, f"the round ended by `{reason}`")

    def _change(self, step: script.Change) -> None:
        """`next` hands the turn over at once, as there is no move for it to follow."""
        position = self.position
        due, position.next = position.next, NONE
        effect(step.block)(position, self.names)
        if position.next == NONE or position.over:
            position.next = due
            self.referee.relist(position)
        else:
            position.forget("turn")
            self.referee.begin_turn(position)

    def _refuse(self, step: script.Illegal) -> None:
        expected = f"`{step.move}` is refused" + (step.message and f": {step.message}")
        try:
            read_move(self.position, step.move)
        except IllegalMove as refusal:
            # A move that could not even be read would pass for the wrong reason.
            if step.message not in refusal.reason or isinstance(refusal, UnreadableMove):
                raise _refused(step, expected, refusal) from None
        else:
            raise _Failure(step.span, expected, f"`{step.move}` is legal")

    def _facts(self, step: script.Expect) -> Iterator[str]:
        position, notation = self.position, Notation(self.position, None)
        facts = []
        for span, side in step.sides:
            actual = value(side)(position, self.names)
            written = notation.value(side.type, actual)
            if side.type is T.CELL and span.text.lower() == f"@{written}":
                tile = position.tile_at.get(actual)
                holds = "is empty" if tile is None else f"holds {self._face(tile)}"
                facts.append(f"{written} {holds}")
            elif step.pictured and side.type is T.TILES:
                faces = (self._face(tile) for tile in members(actual))
                facts.append(f"{step.pictured[0]} holds {next(faces, 'no tile')}")
            elif span.text.lower() != written:
                facts.append(f"`{span.text}` is {written}")
        yield from facts or ["this is not so"]

    def _face(self, tile: int) -> str:
        face, tiles = Notation(self.position, None).face, self.position.program.tiles
        own, shown = face(tile * tiles.ways), face(self.position.pose_of[tile])
        return f"{own}, turned to show {shown}" if tiles.both_ways and own != shown else shown

    def _unmet(self, failure: _Failure, step: script.Step | None) -> Diagnostic:
        board = diagram(self.position, None)
        expected, actual = [failure.expected], list(failure.actual)
        if isinstance(step, script.Expect) and step.pictured:
            cell, face = step.pictured
            expected += ["", *_redrawn(self._without(face), self.example.program, cell, face)]
            actual += ["", *board]
            board = []
        picture = [*_side_by_side(["expected", *expected], ["actual", *actual]), ""]
        picture += [*board, self._standing()]
        if isinstance(step, script.Play) and self.position.choices:
            picture.append(self._legal_moves(step.move))
        notes = (Note("refused here", failure.refused_at),) if failure.refused_at else ()
        message = self._headline(" and ".join(failure.actual))
        words = step.move.lower().split() if isinstance(step, script.Play) else []
        hint = self._no_branches(words[-1]) if words else ""
        return Diagnostic("example", message, failure.span, hint, notes, picture=tuple(picture))

    def _without(self, face: str) -> list[str]:
        """The diagram less this tile, if the set has it just once: it cannot be in two places."""
        position, tiles = self.position.copy(), self.example.program.tiles
        poses = [] if face == "." else tiles.showing(tuple(map(int, face.split("/"))))
        if len(poses) == 1:
            position.lift(poses[0] // tiles.ways)
            position.store(poses[0] // tiles.ways, core.BOX)
        return diagram(position, None)

    def _faulted(self, stop: FaultAt, step: script.Step | None) -> Diagnostic:
        where = getattr(step, "span", self.example.span)
        notes = (Note("in this example", where),) if where != stop.span else ()
        picture = tuple(diagram(self.position, None))
        message = self._headline(stop.fault.value)
        row = stop.span.source.lines[stop.span.line - 1].partition("|")[0]
        hint = self._no_branches(row.strip().lower())
        return Diagnostic(stop.fault.code, message, stop.span, hint, notes, picture=picture)

    def _no_branches(self, cell: str) -> str:
        if self.example.position is None or not missing_arm(self.position, cell):
            return ""
        return "`given` runs no setup and no rule, so open arms after it: `branch centre by 2`"

    def _headline(self, cause: str) -> str:
        return f'the example "{self.example.title}" fails: {cause}'

    def _standing(self) -> str:
        position, names = self.position, self.example.program.seats.names
        state = "the game is over" if position.over else f"{names[position.me]} to move"
        scores = ", ".join(f"{n} {score}" for n, score in zip(names, position.scores, strict=True))
        return state + (f"; scores: {scores}" if any(position.scores) else "")

    def _legal_moves(self, typed: str) -> str:
        """Those most like the one that was refused come first."""
        position, wanted = self.position, _parts(typed)
        moves = list(map(Notation(position, position.me).move, position.choices))
        moves.sort(key=lambda move: -len(_parts(move) & wanted))
        more = len(moves) - _MOVES_SHOWN
        return f"legal moves: {', '.join(moves[:_MOVES_SHOWN])}" + f" and {more} more" * (more > 0)


def _parts(move: str) -> set[frozenset[str]]:
    """Its words, with a tile the same any way round."""
    return {frozenset(word.partition("=")[0].split("/")) for word in move_words(move)}


def _refused(step: script.Play | script.Illegal, expected: str, refusal: IllegalMove) -> _Failure:
    verb = "cannot be read" if isinstance(refusal, UnreadableMove) else "is refused"
    actual = f"`{step.move}` {verb}: {refusal.reason}"
    return _Failure(step.span, expected, actual, refused_at=refusal.span)


def _redrawn(rows: list[str], program: core.Program, cell: str, face: str) -> list[str]:
    """The diagram with one cell changed."""
    place = program.board.coordinates(cell)
    if not isinstance(program.board, Grid) or place is None:
        others = [row for row in rows if not row.startswith(f"{cell} |")]
        return others if face == "." else [f"{cell} | {face}", *others]
    ranks = [row.split("|") for row in rows[: program.board.ranks]]
    grid = [items.split() for _, items in ranks]
    grid[-place[1]][place[0] - 1] = face
    width = max(len(item) for items in grid for item in items)
    return [
        f"{label}| {' '.join(item.ljust(width) for item in items)}".rstrip()
        for (label, _), items in zip(ranks, grid, strict=True)
    ]


def _side_by_side(left: Sequence[str], right: Sequence[str]) -> list[str]:
    """Or one above the other, if that would be too wide."""
    width = max(map(len, left)) + 4
    if width + max(map(len, right)) > _WIDEST_PAIR:
        return [*left, "", *right]
    return [a.ljust(width) + b for a, b in zip_longest(left, right, fillvalue="")]
