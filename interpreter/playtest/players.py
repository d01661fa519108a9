"""Playing a batch on either engine. A batch is played whole, or else raises Stopped."""

from __future__ import annotations

import ctypes
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor

from ...dsl import core
from ...dsl.bitsets import NONE
from ...dsl.core.types import Type
from .. import engines
from ..bots import compiled
from ..bots.choosing import ask
from ..bots.kinds import effort
from ..bots.search import Searcher
from ..bots.standing import Standings
from ..game import State, Variant, engine_of, program_of
from ..machine.chance import CHOICES, SEEDS, Stream
from ..machine.errors import GameFault
from ..machine.interface import Engine
from ..machine.position import Position
from ..machine.stop import Stop, Stopped
from ..native.c_types import array, defines
from ..native.library import Library, flag
from ..optimiser.facts import Facts
from ..reference.referee import addressed
from .batches import Batch, Games, Lineup, Plan, Played
from .tally import GROUPS, Course, columns, columns_in_c, width

# The native log holds the indices of moves, this after each game, and below it the places of cells.
_END_OF_GAME = -1
_PLACES = 1 << 15
_LOG_ENTRIES = 1 << 14

_Hear = ctypes.CFUNCTYPE(None, ctypes.POINTER(ctypes.c_int), ctypes.c_int)


class _Extras(ctypes.Structure):
    _fields_ = (("bots", ctypes.c_void_p), ("search", ctypes.c_void_p), ("hear", _Hear))


class Player:
    """Plays the batches of one plan, until `stop` is set. Threads may share a native one."""

    def __init__(self, plan: Plan, native: bool, stop: Stop, jobs: int = 1) -> None:
        self.plan, self.native, self.stop = plan, native, stop
        self._variants = {each.program: Variant(each.merged, each.program) for each in plan.lineups}
        pool = ThreadPoolExecutor(jobs)
        try:
            scribes = pool.map(self._scribe, self._variants if plan.rules else ())
            self._engines = dict(
                zip(self._variants, pool.map(self._engine, self._variants), strict=True)
            )
            self._scribes = {engine.program: engine for engine in scribes}
        finally:
            pool.shutdown(wait=False, cancel_futures=True)

    @property
    def engine(self) -> str:
        natively = all(isinstance(each, _Native) for each in self._engines.values())
        return "native" if natively else "interpreter"

    def play(self, batch: Batch) -> Played:
        if self.stop:
            raise Stopped
        lineups, started = self.plan.lineups, time.perf_counter()
        try:
            games = [self._engines[each.program].play(each, batch) for each in lineups]
        except GameFault:
            # Another lineup may go wrong on an earlier deal.
            if len(lineups) > 1 and (half := batch.count // 2):
                self.play(Batch(batch.first, half))
                self.play(Batch(batch.first + half, batch.count - half))
            raise
        lines = list(self._lines(batch, games)) if self.plan.rules else []
        for each in games:
            del each.moves[max(self.plan.samples - batch.first, 0) :]
        return Played(batch, games, lines, time.perf_counter() - started)

    def _engine(self, program: core.Program) -> _Native | _Interpreting:
        lineups = [each for each in self.plan.lineups if each.program is program]
        searches = any(each.searches for each in lineups)
        if self.native and all(each.is_built_in for each in lineups):
            return _Native(self.plan, program, searches, self.stop)
        return _Interpreting(
            self.plan, self._variants[program], self.native and searches, self.stop
        )

    def _scribe(self, program: core.Program) -> Engine:
        """Plays each game again to write it down, so that bulk play need not tell its events."""
        if self.native:
            return engines.compiled(program, "hasty", optimised=True)
        return engines.interpreted(program)

    def _lines(self, batch: Batch, games: list[Games]) -> Iterator[str]:
        from ..records import recorded

        plan = self.plan
        assert plan.rules
        for deal in batch.deals:
            for lineup, each in zip(plan.lineups, games, strict=True):
                moves = self._until_stopped(each.moves[deal - batch.first])
                engine = self._scribes[lineup.program]
                yield recorded(engine, plan.seed, deal, moves, plan.rules, lineup.names).line()

    def _until_stopped(self, moves: list[int]) -> Iterator[int]:
        for move in moves:
            if self.stop:
                raise Stopped
            yield move


def _cell_pick(move: core.Move) -> int:
    """Which pick says where the move is made."""
    cells = [at for at, pick in enumerate(move.picks) if pick.local.type is Type.CELL]
    return cells[-1] if cells else NONE


class _Native:
    def __init__(self, plan: Plan, program: core.Program, searches: bool, stop: Stop):
        self.plan, self.searches, self.stop = plan, searches, stop
        self.width = width(columns(program))
        sizes = {
            "SEARCHES": searches,
            "WATCHES": bool(plan.logged or plan.landings),
            "END_OF_GAME": _END_OF_GAME,
            "PLACES": _PLACES,
            "LOG_ENTRIES": _LOG_ENTRIES,
        }
        # The native engine keeps the last pick first.
        picks = (
            at if (at := _cell_pick(move)) == NONE else (at + 1) % len(move.picks)
            for move in program.moves
        )
        preface = [
            Standings(program).in_c(),
            columns_in_c(program),
            defines(sizes),
            array("int", "CELL_PICK", picks),
            compiled.search_in_c(Facts(program)) if searches else "",
        ]
        parts = compiled.PARTS if searches else ("standing",)
        self.library = Library(program, [*parts, "batch"], "\n".join(preface))

    def play(self, lineup: Lineup, batch: Batch) -> Games:
        plan, space, log = self.plan, self.library.workspace(), list[int]()
        efforts = [effort(str(bot)) for bot in lineup.bots]
        bots = (ctypes.c_int * len(efforts))(*efforts)
        room = compiled.search_room(self.library, max(efforts)) if self.searches else space
        hear = _Hear(lambda entries, count: log.extend(entries[:count]))
        extras = _Extras(ctypes.addressof(bots), ctypes.addressof(room), hear)
        rows = (ctypes.c_int64 * (min(batch.count, GROUPS) * self.width))()
        deals = (ctypes.c_uint64 * 6)(
            plan.seed, batch.first, batch.count, plan.max_moves, plan.logged, plan.landings
        )
        status = self.library.c.tw_play(space, deals, rows, ctypes.byref(extras), flag(self.stop))
        if self.stop:
            raise Stopped
        if status:
            raise self.library.fault(space, plan.seed, space[2])
        return _read_log(Games(rows[:]), log)


def _read_log(games: Games, log: list[int]) -> Games:
    for entry, count in Counter(log).items():
        if entry < _END_OF_GAME:
            x, y = divmod(_END_OF_GAME - 1 - entry, _PLACES)
            games.landings[x - _PLACES // 2, y - _PLACES // 2] = count
    moves: list[int] = []
    for entry in filter(_END_OF_GAME.__le__, log):
        if entry == _END_OF_GAME:
            games.moves.append(moves)
            moves = []
        else:
            moves.append(entry)
    return games


class _Interpreting:
    def __init__(self, plan: Plan, variant: Variant, search_in_c: bool, stop: Stop):
        self.plan, self.variant, self.stop = plan, variant, stop
        self.referee, self.standings = (
            engine_of(variant).reference.referee,
            Standings(program_of(variant)),
        )
        self.searcher = (
            compiled.CompiledSearcher(program_of(variant), stop)
            if search_in_c
            else Searcher(self.referee, lambda: stop)
        )

    def play(self, lineup: Lineup, batch: Batch) -> Games:
        layout = columns(lineup.program)
        games = Games([0] * (min(batch.count, GROUPS) * width(layout)))
        for deal in batch.deals:
            with addressed(self.plan.seed, deal):
                position, course = self._play_game(lineup, deal, games)
                measures = self.referee.measures(position) if position.over else []
            row = (deal - batch.first) % GROUPS * width(layout)
            for name, counts in course.counts(position, measures).items():
                for at, count in zip(layout[name], counts, strict=False):
                    games.rows[row + at] += count
        return games

    def _play_game(self, lineup: Lineup, deal: int, games: Games) -> tuple[Position, Course]:
        plan, moves = self.plan, list[int]()
        position = self.referee.start(plan.seed, deal)
        choices, course = Stream(position.chance.key, CHOICES), Course(self.standings, position)
        while not self.stop:
            if position.over or position.total_moves == plan.max_moves:
                games.moves += [moves] * (deal < plan.logged)
                return position, course
            index = self._choose(lineup, position, choices)
            if deal < plan.logged:
                moves.append(index)
            if deal < plan.landings:
                self._play_and_map(position, index, games)
            else:
                self.referee.play(position, position.choices[index])
            course.note(position)
        raise Stopped

    def _choose(self, lineup: Lineup, position: Position, choices: Stream) -> int:
        bot = lineup.bots[position.me]
        if bot == "random":
            return choices.below(len(position.choices))
        if isinstance(bot, str):
            return self.searcher.choose(position, effort(bot), choices.below(SEEDS))
        machine = engine_of(self.variant).reference.resume(position, self.plan.seed)
        return ask(bot, State(self.variant, machine), choices.below(SEEDS))

    def _play_and_map(self, position: Position, index: int, games: Games) -> None:
        """A move lands on the cell that it picks; if it picks none, wherever tiles arrive."""
        kind, picks = choice = position.choices[index]
        places, before = position.board.places, position.tile_at.copy()
        round_before = position.round
        if (at := _cell_pick(position.program.moves[kind])) != NONE:
            games.landings.update(places[picks[at] : picks[at] + 1])
        self.referee.play(position, choice)
        if at == NONE and position.round == round_before:
            laid = position.tile_at.items()
            games.landings.update(places[cell] for cell, tile in laid if before.get(cell) != tile)
