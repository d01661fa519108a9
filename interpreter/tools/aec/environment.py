"""The agent-environment cycle: one action at a time, until they spell a move."""

from __future__ import annotations

import operator
import secrets
import warnings
from collections.abc import Iterable
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv

from ....dsl import limits
from ...game import State, Variant, addressed, program_of
from ...machine.chance import CHOICES, Chance, Stream, game_key
from ...machine.position import Choice, Outcome, Position
from ...views.text import draw
from .actions import Actions, Spelling
from .observations import Observer

_RENDER_MODES = ("ansi", "human")


class Environment(AECEnv):  # type: ignore[misc]
    """Agent `player_N` sits in seat N. Made by `pettingzoo_env`."""

    def __init__(self, variant: Variant, max_moves: int, render_mode: str | None) -> None:
        super().__init__()
        if render_mode not in (None, *_RENDER_MODES):
            raise ValueError(f"render_mode is 'ansi', 'human' or None, not {render_mode!r}")
        if max_moves < 1:
            raise ValueError(f"max_moves must be at least 1, not {max_moves}")
        self.variant, self.render_mode, self._max_moves = variant, render_mode, max_moves
        self.metadata = {
            "name": f"tilewright_{variant.name}",
            "render_modes": list(_RENDER_MODES),
            "is_parallelizable": False,
        }
        self.possible_agents = [f"player_{seat}" for seat in range(len(variant.players))]
        self._actions, self._observer = Actions(program_of(variant)), Observer(program_of(variant))
        self._seed, self._game = secrets.randbits(63), -1
        self._position = Position(program_of(variant), Chance(0))
        self._moves: dict[Spelling, list[Choice]] = {}
        self._spelt: Spelling = ()
        self._next: set[int] = set()
        self.action_names = self._actions.names
        self.observation_parts: dict[str, slice] = {}
        length = 0
        for name, numbers in self._parts(0):
            self.observation_parts[name] = slice(length, length := length + len(numbers))
        self.action_spaces = {
            a: spaces.Discrete(len(self.action_names)) for a in self.possible_agents
        }
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(-limits.NUMBER, limits.NUMBER, (length,), np.int32),
                action_mask=spaces.Box(0, 1, (len(self.action_names),), np.int8),
            )
            for agent in self.possible_agents
        }

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    @property
    def game_state(self) -> State:
        """The game as the library gives it, secrets included."""
        self._need_a_game()
        return State(self.variant, self._position.copy(), self._seed)

    def agent_iter(self, max_iter: int = 2**63) -> Iterable[str]:
        self._need_a_game()
        agents: Iterable[str] = super().agent_iter(max_iter)
        return agents

    def last(self, observe: bool = True) -> Any:
        self._need_a_game()
        return super().last(observe)

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """With no seed, deals the next game of the last one. `options` is not used."""
        if seed is None:
            self._game += 1
        else:
            self._seed, self._game = operator.index(seed), 0
        with addressed(self._seed, self._game):
            self._position = self.variant._referee.start(self._seed, self._game)
        self._blind = Stream(game_key(self._seed, self._game), CHOICES)
        self.agents = list(self.possible_agents)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._after_move()

    def observe(self, agent: str) -> dict[str, NDArray[Any]]:
        self._need_a_game()
        if agent not in self.possible_agents:
            raise ValueError(f"the agents are {', '.join(self.possible_agents)}, not {agent!r}")
        seat = self.possible_agents.index(agent)
        mask = np.zeros(len(self.action_names), np.int8)
        if seat == self._position.me:
            mask[list(self._next)] = 1
        numbers = [number for _, part in self._parts(seat) for number in part]
        return {"observation": np.array(numbers, np.int32), "action_mask": mask}

    def step(self, action: int | None) -> None:
        self._need_a_game()
        if not self.agents:
            raise RuntimeError("the game is over: call reset()")
        if not self._next:
            self._was_dead_step(action)
            return
        if action is None or operator.index(action) not in self._next:
            raise ValueError(f"action {action} is not in the mask of {self.agent_selection}")
        self._spelt += (operator.index(action),)
        depth = len(self._spelt)
        self._moves = {s: alike for s, alike in self._moves.items() if s[:depth] == self._spelt}
        if len(self._moves) > 1:
            self._ask()
            return
        [alike] = self._moves.values()
        with addressed(self._seed, self._game):
            self.variant._referee.play(self._position, alike[self._blind.below(len(alike))])
        self._after_move()

    def render(self) -> str | None:
        """The whole position, secrets included."""
        self._need_a_game()
        if self.render_mode is None:
            warnings.warn("render() needs a render_mode: give pettingzoo_env one", stacklevel=2)
        text = "\n".join(draw(self._position, None))
        if self.render_mode == "human":
            print(text, end="\n\n")
        return text if self.render_mode == "ansi" else None

    def close(self) -> None:
        pass

    def _need_a_game(self) -> None:
        if self._game < 0:
            raise RuntimeError("call reset() first")

    def _parts(self, seat: int) -> list[tuple[str, list[int]]]:
        spelt = [action + 1 for action in self._spelt] if seat == self._position.me else []
        so_far = spelt + [0] * (self._actions.longest - len(spelt))
        return [*self._observer.parts(self._position, seat), ("move so far", so_far)]

    def _after_move(self) -> None:
        position = self._position
        cut_short = not position.over and position.total_moves >= self._max_moves
        self.agent_selection = self.possible_agents[position.me]
        self.terminations = dict.fromkeys(self.agents, position.over)
        self.truncations = dict.fromkeys(self.agents, cut_short)
        self.rewards = {agent: self._reward(seat) for seat, agent in enumerate(self.agents)}
        self._accumulate_rewards()
        self._spelt, self._next = (), set()
        if not (position.over or cut_short):
            self._moves = self._actions.spell(position)
            self._ask()
        if self.render_mode == "human":
            self.render()

    def _ask(self) -> None:
        """Takes the actions that leave no choice, but a move always takes one from the agent."""
        first, last = min(self._moves), max(self._moves)
        depth = len(self._spelt)
        while depth < len(first) - 1 and first[depth] == last[depth]:
            depth += 1
        self._spelt, self._next = first[:depth], {spelling[depth] for spelling in self._moves}

    def _reward(self, seat: int) -> int:
        position = self._position
        if not position.over or position.outcome is Outcome.DRAW:
            return 0
        return 1 if position.winners >> seat & 1 else -1
