"""Shared by the tests: variants written in the test itself, and the built-in ones."""

import random
import textwrap
from contextlib import contextmanager
from pathlib import Path
from unittest import mock

from click.testing import CliRunner
from tilewright.dsl.analysis import analyse
from tilewright.dsl.lowering import lower
from tilewright.dsl.modules import library, loader
from tilewright.dsl.modules.merge import merge
from tilewright.interpreter import State, Variant
from tilewright.interpreter.bots import choosing
from tilewright.interpreter.game import engine_of, machine_of
from tilewright.interpreter.machine.chance import Chance
from tilewright.interpreter.machine.secrets import _renamed
from tilewright.interpreter.native import compiler, learning
from tilewright.interpreter.records import Replay
from tilewright.interpreter.tools.cli import main
from tilewright.interpreter.tools.verify.check import examine

ROOT = Path(__file__).parent.parent
# A small game with every kind of chance, twin tiles, blind picks and two rounds.
THIEVES = ROOT / "tests/interpreter/records/format-1/thieves.variant"


def run(*arguments, **settings):
    """The `tilewright` command, in this process."""
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False, **settings)


def full_check(variant, options=None, players=None, **others):
    """What `tilewright check` finds."""
    found = analyse(variant, options=options, players=players, **others)
    return examine(found, options, players).diagnostics


def merged_from(text, **neighbours):
    """`neighbours` are files beside it, by name."""
    files = {"test": text, **neighbours}
    unsaved = {Path(f"{name}.variant"): textwrap.dedent(body) for name, body in files.items()}
    return merge(loader.load(Path("test.variant"), unsaved=unsaved))


def variant_from(text, options=None, players=None, **neighbours):
    merged = merged_from(text, **neighbours)
    return Variant(merged, lower(merged, options, players))


def playable_names():
    """Every built-in game and example house rule."""
    return [name for name, path in library.built_in().items() if path.parent.name != "bases"]


def recorded(variant, seed=0, moves=200):
    """A Replay of random play, in which each kind of move is equally likely."""
    recording, dice = Replay(variant, seed), random.Random(seed)
    recording.advance(None)
    while (choices := recording.position.choices) and len(recording.steps) <= moves:
        kind = dice.choice(sorted({choice[0] for choice in choices}))
        recording.advance(dice.choice([choice for choice in choices if choice[0] == kind]))
    return recording


def cheating(view, moves, dice):
    """A bot that a spawned worker can import, as it cannot a test's own."""
    return "mark a1"


def with_two_swapped(state, dice):
    """The same first position but for the places of two tiles, and with other luck to come."""
    becomes = list(range(len(machine_of(state).position.zone_of)))
    one, other = dice.sample(becomes, 2)
    becomes[one], becomes[other] = other, one
    position = _renamed(machine_of(state).position, becomes, [one, other])
    position.chance = Chance(dice.randrange(1000))
    return State(state.variant, engine_of(state.variant).reference.resume(position, 0))


@contextmanager
def quick_strong(learning_moves):
    """While this lasts, `strong` is compiled in haste and learns from few moves."""
    with (
        mock.patch.object(compiler, "FLAGS", (*compiler.FLAGS, "-O1", "-DHASTY")),
        mock.patch.object(learning, "_MOST_MOVES", learning_moves),
    ):
        yield
    choosing._strong_searcher.cache_clear()
