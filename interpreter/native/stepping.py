"""The native engine one move at a time: to count moves, and to compare it with the interpreter."""

from __future__ import annotations

import ctypes
from collections.abc import Iterator
from functools import partial

from ...dsl.core import Program
from ..machine.position import Choice, Position
from ..optimiser import optimise
from ..optimiser.facts import Facts
from .c_types import WORD, words
from .library import Library, interruptibly
from .translation import holders, most_picks


class Stepper:
    def __init__(self, program: Program) -> None:
        self.program = program
        self.library = Library(optimise(program), ["stepping"])
        self._space = self.library.workspace()
        self._seed = 0
        self._facts = Facts(program)

    def start(self, seed: int, game: int = 0) -> None:
        self._seed = seed
        status = self.library.c.tw_start(self._space, ctypes.c_uint64(seed), ctypes.c_uint64(game))
        self.library.check(status, self._space, seed)

    def play(self, index: int) -> None:
        if not 0 <= index < self.library.c.tw_move_count(self._space):
            raise IndexError(f"there is no move {index}")
        self.library.check(self.library.c.tw_step(self._space, index), self._space, self._seed)

    @property
    def choices(self) -> list[Choice]:
        found, out = [], (ctypes.c_int * (1 + most_picks(self.program)))()
        for index in range(self.library.c.tw_move_count(self._space)):
            self.library.c.tw_move(self._space, index, out)
            kind, last, *earlier = out
            count = len(self.program.moves[kind].picks)
            found.append((kind, (*earlier[: count - 1], last) if count else ()))
        return found

    def differences(self, position: Position) -> dict[str, tuple[int, int]]:
        """Where the native state is not the interpreter's: the native value, then the other."""
        expected = list(self._described(position))
        out = (ctypes.c_int64 * len(expected))()
        self.library.c.tw_describe(self._space, out)
        pairs = zip(out, expected, strict=True)
        return {name: (own, value) for own, (name, value) in pairs if (own - value) % (1 << WORD)}

    def perft(self, depth: int, seed: int) -> int:
        spaces, count, stop = self.library.workspace(depth + 1), ctypes.c_uint64(), ctypes.c_int()
        c = self.library.c
        self.library.check(
            c.tw_start(spaces, ctypes.c_uint64(seed), ctypes.c_uint64(0)), spaces, seed
        )
        counting = partial(c.tw_perft, spaces, depth, ctypes.byref(count), ctypes.byref(stop))
        self.library.check(interruptibly(counting, stop), spaces, seed)
        return count.value

    def _described(self, position: Position) -> Iterator[tuple[str, int]]:
        """The twin of tw_describe."""
        counters = "me round total_moves moves passes quiet_moves over outcome winners reason"
        yield from ((name, getattr(position, name)) for name in counters.split())
        yield from ((f"score {seat}", score) for seat, score in enumerate(position.scores))
        yield from zip(self.program.rules, position.fired, strict=True)
        for tile, zone in enumerate(position.zone_of):
            yield f"cell of {tile}", position.cell_of[tile]
            yield f"zone of {tile}", zone
            yield f"height of {tile}", position.piles.get(zone, [tile]).index(tile)
            yield f"pose of {tile}", position.pose_of[tile]
            yield f"owner of {tile}", position.owner_of[tile]
            yield f"{tile} face down", position.face_down >> tile & 1
            yield f"{tile} shown", position.shown >> tile & 1
        for variable, values in zip(self.program.variables, position.variables, strict=True):
            size = words(self._facts, variable.type) if variable.type.member else 1
            for holder in range(holders(self._facts, variable)):
                value = values.get(holder, variable.initial)
                for word in range(size):
                    yield f"{variable.name} of {holder}, word {word}", value >> WORD * word
