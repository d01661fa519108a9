"""The table of codes, against the source and the docs. Each wrong example is a snapshot."""

import ast
import re
import textwrap
from pathlib import Path

import pytest
from tilewright.dsl.analysis import analyse
from tilewright.dsl.diagnostics import codes
from tilewright.interpreter.tools.verify.check import with_examples

from growing import first_release
from snapshots import assert_matches
from support import ROOT, full_check

SNAPSHOTS = Path(__file__).with_name("codes.txt")
FENCE = re.compile(r"(?ms)^```(\w+)(.*?)\n(.*?)^```$")
MAKERS = ("Diagnostic", "error", "warning", "_refusal", "Broken")
OTHERS = codes.OF_A_COMMAND | codes.OF_THE_ENGINE


def entries():
    """For each code: what its page sets up before it, and its own text."""
    for page in (ROOT / "docs" / "diagnostics").glob("*.md"):
        opening, *parts = re.split(r"(?m)^## (.*)\n", page.read_text(encoding="utf-8"))
        for code, text in zip(parts[::2], parts[1::2], strict=True):
            yield code, (opening, text)


ENTRIES = dict(entries())


def codes_in_the_source():
    for path in (*ROOT.glob("dsl/**/*.py"), *ROOT.glob("interpreter/**/*.py")):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            match node:
                case ast.Call(ast.Name(maker), [ast.Constant(code), _, *_]) if maker in MAKERS:
                    yield code


def said_of(markdown, playing=False):
    """All that the check says of the variants in it. Other blocks show their own output."""
    said = []
    for language, words, text in FENCE.findall(markdown):
        marks = dict(word.split("=") for word in words.split())
        path = Path(marks.get("name", "mine").removesuffix(".variant") + ".variant")
        if language in ("variant", "text"):
            path.write_text(textwrap.dedent(text), encoding="utf-8")
        if language == "variant" and playing:
            # The headline alone, as the games shown under it depend on the engine.
            said += [str(each).splitlines()[0] for each in full_check(path)]
        elif language == "variant":
            found = analyse(marks["on"], house_rules=[path]) if "on" in marks else analyse(path)
            said += map(str, with_examples(found).diagnostics)
        elif language != "text":
            said += re.findall(r"(?m)^error\[.*", text)
    return said


def test_the_table_has_the_codes_of_the_source_and_no_others():
    table = {*codes.OF_A_VARIANT, *OTHERS}
    assert {*codes_in_the_source(), *codes.FAULTS} == table


def test_the_docs_have_every_code():
    index = (ROOT / "docs" / "diagnostics.md").read_text(encoding="utf-8")
    assert ENTRIES.keys() == codes.OF_A_VARIANT.keys()
    assert [code for code in codes.OF_A_VARIANT if f"#{code})" not in index] == []
    assert [code for code in OTHERS if f"| `{code}` |" not in index] == []


@pytest.fixture
def folder(code, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    if code != "older-rules":
        yield
        return
    with first_release(tmp_path / "variants") as games:
        games.grow("block", "option stakes = no")
        yield


@pytest.mark.parametrize("code", codes.OF_A_VARIANT)
def test_the_wrong_example_has_the_code_and_the_right_one_has_none(code, folder):
    opening, text = ENTRIES[code]
    wrong, right = text.split("\nRight:\n")
    assert said_of(opening) == []
    (said,) = said_of(wrong, code in codes.PLAY)
    assert re.match(rf"(error|warning)\[{code}\]", said)
    assert_matches(SNAPSHOTS, code, said)
    assert FENCE.search(right)
    assert said_of(right, code in codes.PLAY) == []
