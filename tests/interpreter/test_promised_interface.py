"""What programs written against a release rely on. It may grow, but nothing may leave it.

To add what is new to the list: PYTHONPATH=tests python tests/interpreter/test_promised_interface.py
"""

import importlib
import inspect
import json
import typing
from pathlib import Path
from unittest import mock

import click
import pytest
from tilewright.dsl.diagnostics import codes
from tilewright.interpreter.playtest.analysis import schedule
from tilewright.interpreter.playtest.good_play import effort
from tilewright.interpreter.playtest.simulation import How
from tilewright.interpreter.tools.cli import main

from support import run

LIST = Path(__file__).with_name("promised-interface.json")
QUICK = "--games 4 --engine interpreter --jobs 1 --json"
COMMANDS = [
    "check game2 --set nothing=1 --inherited --json",
    f"simulate game8 {QUICK}",
    "solve tic-tac-toe --json",
    f"compare game8 --set-b length=3 {QUICK}",
    f"sweep tic-tac-toe --vary length=3 {QUICK} --within 50 --bots mcts:1",
]
# The package's own tools use these, and the manual leaves them out.
INTERNAL = {"at", "span", "path", "unsaved", "is_share", "subject"}


def is_public(name):
    return not name.startswith("_") and name not in INTERNAL


def parameters(function):
    """With the place of each that may be given without its name."""
    for place, each in enumerate(inspect.signature(function).parameters.values()):
        if each.kind is each.VAR_KEYWORD and "How" in each.annotation:
            yield from filter(is_public, typing.get_type_hints(How))
        elif each.kind is each.POSITIONAL_OR_KEYWORD or is_public(each.name):
            yield f"{place}:{each.name}" if each.kind is each.POSITIONAL_OR_KEYWORD else each.name


def python():
    for front in map(importlib.import_module, ["tilewright.dsl", "tilewright.interpreter"]):
        for name in front.__all__:
            thing = getattr(front, name)
            if inspect.isclass(thing):
                members = [*vars(thing), *inspect.get_annotations(thing)]
                yield f"{front.__name__}.{name}", filter(is_public, members)
            else:
                yield f"{front.__name__}.{name}", parameters(thing)


def flags():
    context = click.Context(main)
    for name in main.list_commands(context):
        options = main.get_command(context, name).params
        yield f"tilewright {name}", (o.opts[0] for o in options if isinstance(o, click.Option))


def keys(value, path=""):
    for item in value if isinstance(value, list) else ():
        yield from keys(item, path)
    for key, item in value.items() if isinstance(value, dict) else ():
        yield path + key
        # Under these are a whole summary, and figures that all have the keys of the first.
        if key == "metrics":
            yield from (f"{path}metrics.{name}" for name in item)
            yield from keys(next(iter(item.values())), f"{path}metrics.*.")
        elif key not in ("a", "b", "summary"):
            yield from keys(item, f"{path}{key}.")


def second_opinion_keys():
    with mock.patch.object(effort, "WORK", 10**8):
        for command in ("simulate", "compare"):
            found = json.loads(run(command, "tic-tac-toe", "--json").stdout)
            yield from (f"{command}.{key}" for key in found["good_play"])


def profile_keys():
    command = "simulate game8 --games 4 --jobs 1 --profile --json"
    return keys(json.loads(run(*command.split()).stdout)["profile"])


def analysis_keys():
    with mock.patch.object(schedule, "WORK", 10**8):
        command = "analyse tic-tac-toe --jobs 1 --json"
        return keys(json.loads(run(*command.split()).stdout))


def interface():
    printed = ((f"{line.split()[0]} --json", run(*line.split()).stdout) for line in COMMANDS)
    parts = [
        *python(),
        *flags(),
        ("good_play", second_opinion_keys()),
        ("profile", profile_keys()),
        ("analyse --json", analysis_keys()),
        *((name, keys(json.loads(text))) for name, text in printed),
        ("codes", codes.OF_A_VARIANT | codes.OF_A_COMMAND | codes.OF_THE_ENGINE),
    ]
    return {name: " ".join(sorted(set(words))) for name, words in parts}


@pytest.fixture(scope="module")
def today():
    return interface()


def test_nothing_that_was_promised_has_gone(today):
    for name, words in json.loads(LIST.read_text()).items():
        assert set(words.split()) <= set(today[name].split()), name


def test_what_is_new_has_been_added_to_the_list(today):
    assert today == json.loads(LIST.read_text()), "see the top of this file"


if __name__ == "__main__":
    old = json.loads(LIST.read_text()) if LIST.exists() else {}
    new = interface()
    both = {n: sorted({*old.get(n, "").split(), *new.get(n, "").split()}) for n in new | old}
    LIST.write_text(json.dumps({n: " ".join(words) for n, words in both.items()}, indent=1) + "\n")
