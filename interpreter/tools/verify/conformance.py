"""The suite that every variant must pass. Hypothesis draws options, players, seeds and moves."""

from __future__ import annotations

import tempfile
import textwrap
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from random import Random

import hypothesis
from attrs import evolve, frozen
from hypothesis import strategies as st
from hypothesis.configuration import set_hypothesis_home_dir
from hypothesis.errors import NoSuchExample

from ....dsl import core
from ....dsl.core import Options, OptionValue, spelt
from ....dsl.diagnostics import Diagnostic, VariantError
from ....dsl.lowering import lower
from ...engines import optimised
from ...game import Variant, merged_of, program_of
from ...machine.errors import GameFault, in_any_game
from .properties import Broken
from .trial import Effort, Trial, TrialGame

# A number is drawn up to twice its usual value or this far above its least, whichever is more:
# a target of thousands only makes the same match longer.
_NUMBER_REACH = 200
# Moves that Hypothesis chooses, and can shrink. The seed chooses the rest of the game.
_OPENING = 30
# Moves that may be spent on finding a simpler failure.
_SHRINKING = 5000
_MOVES_SHOWN = 200


@frozen
class Report:
    """`failure` is the simplest one found. It names the seed and the moves that repeat it."""

    games: int
    moves: int
    failure: Diagnostic | None


def conformance(
    variant: Variant,
    effort: Effort | None = None,
    *,
    seed: int = 0,
    options: Options | None = None,
    players: int | None = None,
) -> Report:
    """Draws every option and the number of players, but for those that are given."""
    search = _Search(variant, effort or Effort())
    settings = hypothesis.settings(
        max_examples=search.effort.games,
        database=None,
        deadline=None,
        derandomize=False,
        phases=(hypothesis.Phase.generate, hypothesis.Phase.shrink),
        suppress_health_check=list(hypothesis.HealthCheck),
    )
    failure = None
    with _no_files_left(), suppress(NoSuchExample):
        trials = _trials(program_of(variant), options or {}, players)
        simplest = hypothesis.find(trials, search.fails, settings=settings, random=Random(seed))
        failure = search.failures[simplest]
    return Report(search.games, search.moves, failure)


@contextmanager
def _no_files_left() -> Iterator[None]:
    """Hypothesis would otherwise keep its caches in the user's folder."""
    with tempfile.TemporaryDirectory() as folder:
        set_hypothesis_home_dir(folder)
        try:
            yield
        finally:
            set_hypothesis_home_dir(None)


def _trials(program: core.Program, fixed: Options, players: int | None) -> st.SearchStrategy[Trial]:
    """The first trial, and the one that failures shrink towards, is the variant as it is given."""
    options = (
        st.tuples(st.just(name), st.just(fixed[name]) if name in fixed else _values(option))
        for name, option in program.options.items()
    )
    seats = program.seats
    counts = [players] if players else [len(seats), *range(seats.least, seats.most + 1)]
    opening = st.lists(st.integers(0, 999), max_size=_OPENING).map(tuple)
    seeds = st.integers(0, 2**32 - 1)
    return st.builds(Trial, st.tuples(*options), st.sampled_from(counts), seeds, opening)


def _values(option: core.Option) -> st.SearchStrategy[OptionValue]:
    if option.bounds:
        low, high = option.bounds
        highest = min(high, max(2 * int(option.value), low + _NUMBER_REACH))
        return st.just(option.value) | st.integers(low, highest)
    values: list[OptionValue] = [option.value, *(option.choices or (False, True))]
    return st.sampled_from(list(dict.fromkeys(values)))


class _Search:
    def __init__(self, variant: Variant, effort: Effort) -> None:
        self.variant, self.effort = variant, effort
        self.failures: dict[Trial, Diagnostic] = {}
        self.games = self.moves = self.moves_since_failure = 0

    def fails(self, trial: Trial) -> bool:
        if trial not in self.failures and self.moves_since_failure < _SHRINKING:
            texts: list[str] = []
            if problem := self._problem(trial, texts):
                self.failures[trial] = self._addressed(problem, trial, texts)
            self.games += 1
            self.moves += len(texts)
            # Setting a game up costs about as much as fifty moves.
            self.moves_since_failure += len(texts) + 50 if self.failures else 0
        return trial in self.failures

    def _problem(self, trial: Trial, texts: list[str]) -> Diagnostic | None:
        try:
            program = lower(merged_of(self.variant), dict(trial.options), trial.players)
        except VariantError as refusal:
            # Three players cannot form two teams, and the variant is right to say so.
            hypothesis.assume(refusal.diagnostics[0].code != "players")
            return refusal.diagnostics[0]
        try:
            # Moves are listed by the optimised rules, and read back by the rules as written.
            TrialGame(optimised(program), trial, self.effort, texts).play()
        except Broken as broken:
            return broken.diagnostic
        except GameFault as fault:
            return in_any_game(fault)
        return None

    def _addressed(self, problem: Diagnostic, trial: Trial, texts: list[str]) -> Diagnostic:
        flags = [f"--seed {trial.seed} --players {trial.players}"]
        flags += [f"--set {name}={spelt(value)}" for name, value in trial.options]
        moves = ", ".join(texts[:_MOVES_SHOWN])
        if len(texts) > _MOVES_SHOWN:
            moves += f", and {len(texts) - _MOVES_SHOWN:,} more"
        when = "after these moves" if texts else "before any move"
        return evolve(
            problem,
            span=problem.span or program_of(self.variant).span,
            hint=f"it happens with {' '.join(flags)}, {when}",
            picture=tuple(textwrap.wrap(moves, 90, break_on_hyphens=False)),
        )
