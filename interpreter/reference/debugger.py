"""What only the reference engine can do: arrange a position, and evaluate anything in it."""

from __future__ import annotations

from ...dsl import core
from ...dsl.bitsets import NONE
from ..machine.chance import Chance, game_key
from ..machine.events import NOTHING
from ..machine.position import Position
from .evaluation import Locals, effect, value
from .machine import ReferenceEngine, ReferenceMachine
from .referee import addressed


class Debugger(ReferenceMachine):
    """A game that begins with `set_up` or `arrange`. Every method may raise GameFault.

    After a fault, even one in the setup, `position` shows how far the rules had got.
    """

    def __init__(self, program: core.Program, seed: int) -> None:
        position = Position(program, Chance(game_key(seed, 0)))
        super().__init__(ReferenceEngine(program), position, seed, 0, NOTHING)
        # What one block names with `let`, later blocks and expressions can use.
        self._names: Locals = {}

    def set_up(self) -> None:
        self.run(self.engine.referee.begin)

    def arrange(self, block: core.Block) -> None:
        """Runs these statements in place of the setup, and begins a turn."""
        self._position.round = 1
        self._execute(block)
        self.run(self.engine.referee.begin_turn)

    def change(self, block: core.Block) -> None:
        """A `next` among them hands the turn over at once, as there is no move for it to follow."""
        position = self._position
        due, position.next = position.next, NONE
        self._execute(block)
        if position.next == NONE or position.over:
            position.next = due
            self.run(self.engine.referee.relist)
        else:
            position.forget("turn")
            self.run(self.engine.referee.begin_turn)

    def evaluate(self, expr: core.Expr) -> int:
        with addressed(self.seed):
            return value(expr)(self._position, self._names)

    def broken_invariant(self) -> core.Invariant | None:
        """The first that does not hold."""
        with addressed(self.seed):
            return next(self.engine.referee.broken_invariants(self._position), None)

    def _execute(self, block: core.Block) -> None:
        self.run(lambda position: effect(block)(position, self._names))
