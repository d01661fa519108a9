"""The bots that look ahead. native/runtime/search.h is the twin, and makes the same choices.

`mcts` is information-set Monte Carlo tree search with one tree. Each playout guesses the unseen
tiles afresh, follows the tree while it knows every move on offer, adds one node, and plays on at
random to the end of the round. All arithmetic is in integers, which both engines do alike.
"""

from __future__ import annotations

import math
from collections.abc import Callable

from attrs import define

from ..machine.chance import CHOICES, GAMMA, MASK, SEEDS, Stream, mix
from ..machine.position import Position
from ..machine.schema import Outcome
from ..machine.secrets import guess
from ..machine.stop import Stopped
from ..reference.evaluation import FaultAt
from ..reference.referee import Referee
from .guessing import has_chance_in_play, move_keys, unseen_by_mover
from .kinds import GREEDY
from .standing import Standings

# Rewards run from nothing to this.
WHOLE = 1 << 16
# A playout that has not ended by now is judged on points.
HORIZON = 1000

_EXPLORATION = 0.7
# The bonus for a move that is seldom tried is ZEAL[log2 of its chances] * DOUBT[its visits] / 256.
ZEAL = [round(256 * _EXPLORATION * math.sqrt((bits + 0.5) * 0.693147)) for bits in range(32)]
DOUBT = [0, *(math.isqrt(WHOLE * WHOLE // visits) for visits in range(1, 256))]


def even_reward(sides: int) -> int:
    return WHOLE // max(sides, 2)


@define
class Node:
    """`available` counts the times that the move could have been chosen."""

    available: int
    visits: int = 0
    total: int = 0

    @property
    def mean(self) -> int:
        return self.total // max(self.visits, 1)

    @property
    def promise(self) -> int:
        halvings = max(self.visits.bit_length() - 7, 0) // 2
        doubt = DOUBT[self.visits >> 2 * halvings] >> halvings
        return self.mean + (ZEAL[self.available.bit_length() - 1] * doubt >> 8)


class Searcher:
    def __init__(self, referee: Referee, stopped: Callable[[], object] = bool) -> None:
        self.referee = referee
        self.stopped = stopped
        self.standings = Standings(referee.program)
        self.chance_in_play = has_chance_in_play(referee.program)

    def choose(self, position: Position, effort: int, seed: int) -> int:
        """An index into the position's choices."""
        return _Search(self, position, seed).choose(effort) if len(position.choices) > 1 else 0


class _Search:
    def __init__(self, searcher: Searcher, position: Position, seed: int) -> None:
        self.referee, self.standings = searcher.referee, searcher.standings
        self.stopped = searcher.stopped
        self.root = position
        self.stream = Stream(seed, CHOICES)
        # With no secrets and no luck, a path always meets the same list of moves.
        self.certain = not searcher.chance_in_play and not unseen_by_mover(position)
        self.sides = self.standings.sides
        self.side = position.me % self.sides
        self.even = even_reward(self.sides)
        self.nodes: dict[int, Node] = {}
        self.playouts = self.swing = 0

    def choose(self, effort: int) -> int:
        keys, salt = self._keys(self.root), self.stream.below(SEEDS)
        for _ in range(effort):
            self._playout()
        worths = self._worths_at_once(keys) if effort == GREEDY else []
        worths = worths or [(self._standing_in_tree(key), key) for key in keys]
        # Ties go by a hash of the key, as the order of the list could tell secrets.
        _, best = max(worths, key=lambda pair: (pair[0], mix(pair[1] ^ salt)))
        return self._any_alike(keys, best)

    def _keys(self, position: Position) -> list[int]:
        return list(range(0, 2 * len(position.choices), 2)) if self.certain else move_keys(position)

    def _any_alike(self, keys: list[int], key: int) -> int:
        alike = [index for index, each in enumerate(keys) if each == key]
        return alike[self.stream.below(len(alike))]

    def _goes_on(self, position: Position) -> bool:
        return not position.over and position.round == self.root.round

    def _play(self, position: Position, index: int) -> None:
        if self.stopped():
            raise Stopped
        self.referee.play(position, position.choices[index])

    def _playout(self) -> None:
        position = guess(self.root, self.root.me, self.stream)
        dice = Stream(position.chance.key, CHOICES)
        path: list[tuple[Node, int]] = []
        self.playouts += 1
        try:
            self.referee.relist(position)
            parent = 0
            while len(path) < HORIZON and self._goes_on(position):
                parent, index = self._descend(position, parent)
                path.append((self.nodes[parent], position.me % self.sides))
                self._play(position, index)
                if not self.nodes[parent].visits:
                    break
            for _ in range(HORIZON - len(path)):
                if not self._goes_on(position):
                    break
                self._play(position, dice.below(len(position.choices)))
        except FaultAt:
            # A fault in a game that is only imagined is no fault of the real one.
            rewards = [self.even] * self.sides
        else:
            self.swing += abs(self._gain(position, self.side))
            rewards = [self._reward(position, side) for side in range(self.sides)]
        for node, side in path:
            node.visits += 1
            node.total += rewards[side]

    def _descend(self, position: Position, parent: int) -> tuple[int, int]:
        """The node and index of an untried move if it meets one, or else of the most promising."""
        keys, branch = self._keys(position), _branch(parent, position.me)
        first, chosen, best = self.stream.below(len(keys)), 0, -1
        for index in (*range(first, len(keys)), *range(first)):
            name = _child(branch, keys[index])
            if not (node := self.nodes.get(name)):
                self.nodes[name], chosen = Node(available=len(keys)), index
                break
            node.available += 1
            if (promise := node.promise) > best:
                chosen, best = index, promise
        key = keys[chosen]
        return _child(branch, key), self._any_alike(keys, key) if key & 1 else chosen

    def _gain(self, position: Position, side: int) -> int:
        """A patience with no score is going better the longer that it lasts."""
        if self.standings.scored:
            return self.standings.margin(position, side) - self.standings.margin(self.root, side)
        return position.total_moves - self.root.total_moves if self.sides == 1 else 0

    def _reward(self, position: Position, side: int) -> int:
        """Mostly who won. Points break ties, and are all there is while a match goes on."""
        ended, scored = not self._goes_on(position), self.standings.scored
        won = WHOLE * (position.winners >> side & 1)
        verdict = self.even if position.outcome is Outcome.DRAW else won
        if not scored and self.sides > 1:
            return verdict if ended else self.even
        # Games score in ones or in hundreds, so a gain is measured against the usual gain.
        gain = self._gain(position, side)
        size = 16 * abs(gain)
        shift = size * (WHOLE // 2) // (size + 16 * self.swing // self.playouts + 1)
        points = WHOLE // 2 + (-shift if gain < 0 else shift)
        if not scored:
            return WHOLE if ended and position.outcome is Outcome.WIN else points // 2
        if not position.over:
            return points
        weight = 2 if self.sides == 1 or position.outcome is Outcome.LOSS else 1
        return (verdict * (4 - weight) + points * weight) // 4

    def _standing_in_tree(self, key: int) -> int:
        node = self.nodes.get(_child(_branch(0, self.root.me), key))
        return node.visits * 2 * WHOLE + node.mean if node else 0

    def _worths_at_once(self, legal: list[int]) -> list[tuple[int, int]]:
        guessed, worths = guess(self.root, self.root.me, self.stream), []
        try:
            self.referee.relist(guessed)
        except FaultAt:
            return []
        for index, key in enumerate(self._keys(guessed) if self._goes_on(guessed) else []):
            after = guessed.copy()
            try:
                self._play(after, index)
            except FaultAt:
                after = guessed
            if key in legal:
                worths.append((self._worth(after), key))
        return worths

    def _worth(self, position: Position) -> int:
        """Winning the game comes first, then points, then winning the round."""
        decided = not self._goes_on(position) and position.outcome is not Outcome.DRAW
        result = decided * (1 if position.winners >> self.side & 1 else -1)
        points = self.standings.margin(position, self.side)
        return result * (1 << 40 if position.over else 1) + 4 * points


def _branch(parent: int, player: int) -> int:
    return mix(parent + player + GAMMA & MASK)


def _child(branch: int, key: int) -> int:
    return (branch + key) * GAMMA & MASK
