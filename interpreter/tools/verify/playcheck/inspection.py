"""Looking closely at the moves of some positions: for duplicates, and for secrets given away."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator
from contextlib import suppress

from .....dsl import core
from .....dsl.bitsets import NONE
from .....dsl.core.types import Type as T
from .....dsl.diagnostics import Diagnostic, Note, warning
from ....machine.chance import Chance, Stream
from ....machine.errors import GameFault
from ....machine.interface import Machine
from ....machine.key import key
from ....machine.notation import Notation
from ....machine.position import Choice, Position
from ....machine.secrets import refilled, seen
from ....machine.watcher import Watcher
from ..properties import Broken, moves_keep_secrets

# Each kind of move is looked at in this many positions, whenever they come.
_FIRST_INSPECTIONS = 4
# Other positions are looked at this often.
_SPACING = 5
_GAME_LENGTH = 250
# Two guesses at a secret or a roll often have one outcome, so duplicates must agree this often.
_TRIALS = 60
_MOST_COMPARED = 24

Found = tuple[Diagnostic, int, list[Choice]]


class Inspector:
    """`effort` is counted in moves played, and more for a long list of moves or many tiles."""

    def __init__(self, watcher: Watcher, effort: int, refills: int = 3) -> None:
        self.watcher, self.left = watcher, effort
        self.refills = refills
        self.moves = watcher.program.moves
        self.times_inspected: Counter[int] = Counter()
        self.told_apart: set[tuple[int, int]] = set()
        self.lays = [_lays_a_tile(move) for move in self.moves]

    def findings(self, seeds: Iterable[int]) -> Iterator[Found]:
        """Each problem, with the seed and the moves that lead to it."""
        reported = set()
        for seed in seeds:
            made: list[Choice] = []
            self.left -= 10
            with suppress(GameFault):
                for machine in self.watcher.walk(seed, made):
                    self.left -= _cost(machine.position)
                    if self.left <= 0:
                        return
                    if len(made) > _GAME_LENGTH:
                        break
                    for problem in self._problems(machine, seed + len(made)):
                        if (problem.code, problem.span) not in reported:
                            reported.add((problem.code, problem.span))
                            yield problem, seed, made.copy()

    def _problems(self, machine: Machine, count: int) -> Iterator[Diagnostic]:
        kinds = {kind for kind, _ in machine.moves}
        if kinds and (
            count % _SPACING == 0
            or min(self.times_inspected[k] for k in kinds) < _FIRST_INSPECTIONS
        ):
            self.times_inspected.update(kinds)
            yield from filter(None, (self.secret(machine), self.duplicate(machine)))

    def secret(self, machine: Machine) -> Diagnostic | None:
        position = machine.position
        if position.over or seen(position, position.me).bit_count() == len(position.cell_of):
            return None
        stream = Stream(position.chance.key, position.total_moves)
        try:
            for _ in range(self.refills):
                self.left -= 2 * _cost(position)
                with suppress(GameFault):
                    moves_keep_secrets(machine, refilled(position, position.me, stream))
        except Broken as broken:
            return broken.diagnostic
        return None

    def duplicate(self, machine: Machine) -> Diagnostic | None:
        position = machine.position
        groups: dict[Hashable, list[Choice]] = {}
        for choice in machine.moves:
            groups.setdefault(self._places(position, choice), []).append(choice)
        crowded = [group for group in groups.values() if len(group) > 1]
        # Only so many are compared, so start from another group in each position.
        start = position.total_moves % (len(crowded) or 1)
        rivals = [choice for group in crowded[start:] + crowded[:start] for choice in group]
        first: dict[Hashable, Choice] = {}
        for choice in rivals[:_MOST_COMPARED]:
            effect = self._places(position, choice), self._outcome(machine, choice)
            other = first.setdefault(effect, choice)
            if other != choice and self._always_alike(machine, other, choice):
                return self._described(position, other, choice)
        return None

    def _places(self, position: Position, choice: Choice) -> Hashable:
        """The tiles and cells that it picks. Moves that differ in these are never duplicates."""
        places: list[tuple[T, int]] = []
        for pick, picked in zip(self.moves[choice[0]].picks, choice[1], strict=True):
            kind = pick.local.type
            if kind is T.POSE:
                places += [(kind, picked)] * self.lays[choice[0]]
                kind, picked = T.TILE, picked // position.program.tiles.ways
            elif kind is T.TILE:
                places += [(T.POSE, position.pose_of[picked])] * self.lays[choice[0]]
            if kind is T.TILE and position.cell_of[picked] != NONE:
                kind, picked = T.CELL, position.cell_of[picked]
            if kind in (T.TILE, T.CELL, T.CORNER):
                places.append((kind, picked))
        return frozenset(places)

    def _outcome(self, machine: Machine, choice: Choice) -> Hashable:
        self.left -= 2 * _cost(machine.position)
        played = machine.copy()
        played.play(choice)
        after = played.position.copy()
        # Which of two copies of a move ended a round is no difference.
        after.reason = NONE
        # A pass, a capture or a roll sets a move apart, even if no rule goes on to notice it.
        return key(after), after.passes, after.quiet_moves, after.chance.stream.state

    def _always_alike(self, machine: Machine, one: Choice, other: Choice) -> bool:
        if (one[0], other[0]) in self.told_apart:
            return False
        for twin in _guesses(machine):
            if self._outcome(twin, one) != self._outcome(twin, other):
                self.told_apart.add((one[0], other[0]))
                return False
        return True

    def _described(self, position: Position, one: Choice, other: Choice) -> Diagnostic:
        first, second = map(Notation(position, position.me).move, (one, other))
        message = f"`{first}` and `{second}` are listed as two moves, but do the same"
        notes = [Note("the other move", self.moves[one[0]].span)] * (one[0] != other[0])
        names = [pick.local.name for pick in self.moves[one[0]].picks]
        swapped = [name for name, a, b in zip(names, one[1], other[1], strict=False) if a != b]
        if one[0] == other[0] and sorted(one[1]) == sorted(other[1]) and len(swapped) == 2:
            a, b = swapped
            message += f": to offer each pair once, add `require {a} == first([{a}, {b}])`"
        return warning("duplicate-moves", message, self.moves[other[0]].span, "", *notes)


def _guesses(machine: Machine) -> Iterator[Machine]:
    """The game with other hidden tiles and other luck, unless these leave the mover no move."""
    for trial in range(_TRIALS):
        position = refilled(machine.position, machine.to_move, Stream(trial, 0))
        position.chance = Chance(trial)
        try:
            twin = machine.engine.resume(position, machine.seed)
        except GameFault:
            continue
        if twin.move_count and twin.position.round == position.round:
            yield twin


def _cost(position: Position) -> int:
    return 1 + len(position.choices) // 40 + len(position.cell_of) // 80


def _lays_a_tile(move: core.Move) -> bool:
    return any(isinstance(s, core.Do) and s.action == "put_on" for s in core.flatten(move.effects))
