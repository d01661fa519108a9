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
from ...engines import Debugger
from ...machine.errors import GameFault, IllegalMove, UnreadableMove, in_any_game
from ...machine.notation import Notation, missing_arm, move_words
from ...machine.position import Position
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
        self.machine = Debugger(example.program, SEED)
        self.failure: Diagnostic | None = None
        self.fault: Diagnostic | None = None
        step = None
        try:
            if example.position is None:
                self.machine.set_up()
            else:
                self.machine.arrange(example.position)
            for step in example.steps:
                self._step(step)
        except _Failure as failure:
            self.failure = self._unmet(failure, step)
        except GameFault as fault:
            self.fault = in_any_game(fault)
            self.failure = self._faulted(self.fault, step)

    @property
    def position(self) -> Position:
        return self.machine.position

    def _step(self, step: script.Step) -> None:
        machine, position = self.machine, self.position
        match step:
            case script.Change():
                machine.change(step.block)
            case script.Play():
                try:
                    machine.play(machine.read(step.move))
                except IllegalMove as refusal:
                    raise _refused(step, f"`{step.move}` is legal", refusal) from None
            case script.Illegal():
                self._refuse(step)
            case script.Expect() if not machine.evaluate(step.test):
                raise _Failure(step.span, step.span.text, *self._facts(step))
            case script.EndedBy():
                expected, reasons = f"ended by {step.reason}", position.program.reasons
                if position.reason == NONE:
                    raise _Failure(step.span, expected, "the round has not ended")
                if (reason := reasons[position.reason]) != step.reason:
                    raise _Failure(step.span, expected, f"the round ended by `{reason}`")

    def _refuse(self, step: script.Illegal) -> None:
        expected = f"`{step.move}` is refused" + (step.message and f": {step.message}")
        try:
            self.machine.read(step.move)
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
            actual = self.machine.evaluate(side)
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
        if isinstance(step, script.Play) and self.machine.move_count:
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

    def _faulted(self, fault: Diagnostic, step: script.Step | None) -> Diagnostic:
        span, where = fault.span, getattr(step, "span", self.example.span)
        assert span
        notes = (Note("in this example", where),) if where != span else ()
        picture = tuple(diagram(self.position, None))
        row = span.source.lines[span.line - 1].partition("|")[0]
        hint = self._no_branches(row.strip().lower())
        message = self._headline(fault.message)
        return Diagnostic(fault.code, message, span, hint, notes, picture=picture)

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
        moves = list(map(Notation(position, position.me).move, self.machine.moves))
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
