"""docs/games/ keeps up with the variant files."""

import re

import pytest
from tilewright.dsl.modules import library
from tilewright.dsl.parsing import syntax
from tilewright.interpreter import load

from support import ROOT

PAGES = ROOT / "docs" / "games"
GAMES = [name for name, path in library.built_in().items() if path.parent.name == "variants"]


@pytest.mark.parametrize("name", GAMES)
def test_the_index_has_the_game_and_its_page_has_its_options(name):
    index = (PAGES / "README.md").read_text(encoding="utf-8")
    row = re.search(rf"\[`{name}`\]\(([^#)]+).*?\) \| (.*?) \|", index)
    assert row
    variant = load(name)
    seats = variant._program.seats
    assert row[2] == " to ".join(map(str, sorted({seats.least, seats.most})))
    page = (PAGES / row[1]).read_text(encoding="utf-8")
    merged = variant._merged
    own = [
        e.definition.name.text for e in merged.all(syntax.Option) if e.layer is merged.stack.main
    ]
    assert [option for option in own if f"`{option}" not in page] == []
