"""Playing one game of each seed on either engine, and noting how each went.

Each is the game that `simulate --seed SEED --games 1` plays. runtime/watching.h is the twin.
"""

from __future__ import annotations

import ctypes
from collections.abc import Iterator
from enum import IntEnum

from attrs import astuple, field, frozen

from .....dsl import core
from .....dsl.bitsets import NONE
from .....dsl.diagnostics import Diagnostic
from ....machine.chance import CHOICES, Stream
from ....machine.position import Choice, Position
from ....native.library import Library
from ....native.translation import FAULTS
from ....reference.evaluation import FaultAt
from ....reference.referee import Referee
from ..properties import broken_invariant


class _Verdict(IntEnum):
    FINISHED = 0
    CAPPED = 1
    BROKEN = 2
    FAULTED = 3


@frozen
class Watch:
    """Games are started until `moves` are used up; each also uses `game_cost` for its setup."""

    first_seed: int
    games: int
    moves: int
    cap: int
    game_cost: int = 20


@frozen(order=True)
class Game:
    moves: int
    seed: int


@frozen
class Log:
    capped: list[Game] = field(factory=list)
    finished: list[Game] = field(factory=list)
    errors: dict[Diagnostic, list[Game]] = field(factory=dict)
    # The shortest game in which each move, rule and ending occurred.
    events: dict[str, Game] = field(factory=dict)

    @property
    def games(self) -> int:
        return len(self.capped) + len(self.finished) + sum(map(len, self.errors.values()))


class Watcher:
    """`program` is traced and optimised. Once `stop` is set, a watch returns what it has."""

    def __init__(self, program: core.Program, library: Library | None, stop: ctypes.c_int) -> None:
        self.program, self.library, self.stop = program, library, stop
        self.referee = Referee(program)

    def watch(self, watch: Watch) -> Log:
        return self._natively(self.library, watch) if self.library else self._interpreted(watch)

    def walk(self, seed: int, moves: list[Choice]) -> Iterator[Position]:
        """The one position of this seed's game, as it changes. `moves` gets each move made."""
        position = self.referee.start(seed)
        chooser = Stream(position.chance.key, CHOICES)
        yield position
        while not position.over and not self.stop:
            moves.append(position.choices[chooser.below(len(position.choices))])
            self.referee.play(position, moves[-1])
            yield position

    def broken(self, position: Position) -> Diagnostic | None:
        pairs = zip(self.referee.measures(position), self.program.invariants, strict=False)
        return next((broken_invariant(invariant) for holds, invariant in pairs if not holds), None)

    def _interpreted(self, watch: Watch) -> Log:
        log, left = Log(), watch.moves
        for seed in range(watch.first_seed, watch.first_seed + watch.games):
            if left <= 0 or self.stop:
                break
            left -= self._note(log, seed, watch.cap) + watch.game_cost
        return log

    def _note(self, log: Log, seed: int, cap: int) -> int:
        moves: list[Choice] = []
        try:
            for position in self.walk(seed, moves):
                if (error := self.broken(position)) or position.over or len(moves) == cap:
                    break
            else:
                return len(moves)
        except FaultAt as stop:
            log.errors.setdefault(stop.diagnostic, []).append(Game(len(moves), seed))
            return len(moves)
        game = Game(len(moves), seed)
        if error:
            log.errors.setdefault(error, []).append(game)
        else:
            (log.finished if position.over else log.capped).append(game)
        for event, count in zip(self.program.rules, position.fired, strict=True):
            if count:
                log.events[event] = min(game, log.events.get(event, game))
        return game.moves

    def _natively(self, library: Library, watch: Watch) -> Log:
        rules, log = self.program.rules, Log()
        rows = (ctypes.c_int64 * (4 * watch.games))()
        shortest = (ctypes.c_int64 * len(rules))(*[NONE] * len(rules))
        plan = (ctypes.c_int64 * 5)(*astuple(watch))
        count = library.c.tw_watch(
            library.workspace(), plan, rows, shortest, ctypes.byref(self.stop)
        )
        numbers = rows[: 4 * count]
        games = [Game(moves, seed) for seed, moves in enumerate(numbers[::4], watch.first_seed)]
        alike: dict[tuple[int, int, int], list[Game]] = {}
        for game, *how in zip(games, numbers[1::4], numbers[2::4], numbers[3::4], strict=True):
            alike.setdefault((how[0], how[1], how[2]), []).append(game)
        for (verdict, which, site), group in alike.items():
            if verdict == _Verdict.FAULTED:
                error = FaultAt(FAULTS[which], library.sites[site]).diagnostic
                log.errors.setdefault(error, []).extend(group)
            elif verdict == _Verdict.BROKEN:
                log.errors[broken_invariant(self.program.invariants[which])] = group
            else:
                (log.capped if verdict == _Verdict.CAPPED else log.finished).extend(group)
        pairs = zip(rules, shortest, strict=True)
        log.events.update({event: games[index] for event, index in pairs if index != NONE})
        return log
