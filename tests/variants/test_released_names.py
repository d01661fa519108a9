"""A user's file may replace any name of a built-in file, and may use any other name as its own.

So those names never change. Run this file to add the names of a new built-in file to the list.
"""

import json
from pathlib import Path

import pytest
from tilewright.dsl.modules import library, loader
from tilewright.dsl.modules.merge import merge
from tilewright.dsl.parsing import syntax

LIST = Path(__file__).with_name("released-names.json")
RELEASED = json.loads(LIST.read_text())


def names_of(name):
    """Each definition, with the picks that rules round a move can use."""
    definitions = (entry.definition for entry in merge(loader.load(name)).entries.values())
    return sorted(" ".join([each.kind, each.name.text, *picks(each)]) for each in definitions)


def picks(definition):
    return [node.name.text for node in syntax.walk(definition) if isinstance(node, syntax.Pick)]


def prelude_names():
    return sorted(f"{d.kind} {d.name.text}" for d in library.prelude().file.declarations[1:])


@pytest.mark.parametrize("name", sorted({*RELEASED, *library.built_in()} - {"prelude"}))
def test_a_built_in_file_keeps_its_names(name):
    assert ", ".join(names_of(name)) == RELEASED[name]


def test_the_prelude_only_gains_names():
    assert set(RELEASED["prelude"].split(", ")) <= set(prelude_names())


if __name__ == "__main__":
    found = {name: ", ".join(names_of(name)) for name in library.built_in()}
    LIST.write_text(
        json.dumps(found | RELEASED | {"prelude": ", ".join(prelude_names())}, indent=1)
    )
