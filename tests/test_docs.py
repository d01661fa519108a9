"""Runs the examples of README.md and docs/, and follows their links.

Each page has a temporary folder of its own, and its blocks run in order.

```variant                a whole file: it must load, pass its examples and pass `fmt --check`
```variant name=foo       also saved as foo.variant, for the later blocks of the page
```variant on=game2       a house rule with no `extends`, loaded as by `game2 --with`
```variant error=CODE     must get an error or a warning of this code
```variant fragment       declarations that are only parsed
```console                `$ tilewright ...` lines, each followed by all that it prints, in which
                          `...` stands for anything. A command may fail only if the output shown
                          has the word "error", or the fence says `status=1`. It may end in
                          `< FILE`, and a line that ends in a backslash goes on.
```pycon                  a doctest; the blocks of a page share their names
```text name=foo.txt      any other block is not run; with a name, it is saved as that file
"""

import doctest
import re
import shlex
import textwrap
from pathlib import Path
from urllib.parse import unquote

import pytest
from attrs import frozen
from click.testing import CliRunner
from tilewright.dsl import VariantError
from tilewright.dsl.analysis import analyse
from tilewright.dsl.diagnostics.source import Source
from tilewright.dsl.lowering import lower, lower_example
from tilewright.dsl.modules import library, loader
from tilewright.dsl.modules.merge import merge
from tilewright.dsl.parsing.formatter import formatted
from tilewright.dsl.parsing.parser import parse
from tilewright.interpreter.tools.cli import main
from tilewright.interpreter.tools.verify.check import with_examples
from tilewright.interpreter.tools.verify.examples import Run

from support import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
FENCE = re.compile(r"^( *)(`{3,})([^`\n]*)\n(.*?)^\1\2 *$", re.MULTILINE | re.DOTALL)

every_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))


@frozen
class Block:
    language: str
    marks: dict
    text: str
    line: int


def blocks(markdown):
    for found in FENCE.finditer(markdown):
        language, *words = found[3].split() or [""]
        marks = dict(word.partition("=")[::2] for word in words)
        line = markdown.count("\n", 0, found.start()) + 1
        yield Block(language, marks, textwrap.dedent(found[4]), line)


def run_page(markdown):
    names = {}
    for block in blocks(markdown):
        try:
            unknown = block.marks.keys() - {"name", "on", "error", "fragment", "status"}
            assert not unknown, f"unknown marks {unknown}"
            if block.language == "variant":
                run_variant(block)
            elif block.language == "console":
                run_console(block)
            elif block.language == "pycon":
                run_doctest(block, names)
            elif "name" in block.marks:
                Path(block.marks["name"]).write_text(block.text, encoding="utf-8")
        except AssertionError as failure:
            pytest.fail(f"the block at line {block.line}: {failure}", pytrace=False)


def run_variant(block):
    try:
        problems = problems_of(block)
    except VariantError as refusal:
        problems = refusal.diagnostics
    report = "\n\n".join(map(str, problems))
    if code := block.marks.get("error"):
        assert code in [problem.code for problem in problems], f"no error[{code}] in:\n{report}"
    else:
        assert not problems, report
        tidy = formatted(Source.of(block.text, "block"))
        assert "fragment" in block.marks or block.text == tidy, f"`fmt` would write:\n{tidy}"


def problems_of(block):
    path = Path(block.marks.get("name", "unnamed") + library.SUFFIX)
    path.write_text(block.text, encoding="utf-8")
    if "fragment" in block.marks:
        parse(Source.of(block.text, str(path)))
        return []
    if "error" in block.marks:
        on = block.marks.get("on")
        return with_examples(analyse(on, house_rules=[path]) if on else analyse(path)).diagnostics
    stack = loader.load(block.marks["on"], [path]) if "on" in block.marks else loader.load(path)
    merged, layer = merge(stack), stack.layers[-1]
    if not merged.is_base:
        lower(merged)
    runs = [Run(lower_example(merged, example, layer)) for example in layer.file.examples]
    return [run.failure for run in runs if run.failure]


def run_console(block):
    before, *commands = re.split(r"^\$ ", block.text, flags=re.MULTILINE)
    assert commands and not before.strip(), "a console block starts with `$ tilewright`"
    for command in commands:
        typed, shown = re.split(r"(?<!\\)\n", command, maxsplit=1)
        program, *arguments = shlex.split(typed.replace("\\\n", " "), comments=True)
        assert program == "tilewright", f"`{program}` cannot be run: put it in an sh block"
        keys = None
        if arguments[-2:-1] == ["<"]:
            arguments, keys = arguments[:-2], Path(arguments[-1]).read_text(encoding="utf-8")
        result = CliRunner().invoke(
            main, arguments, keys, catch_exceptions=False, prog_name=program
        )
        told = f"`{typed}` ended with status {result.exit_code}, and printed:\n{result.output}"
        assert agrees(shown, result.output), told
        expected_failure = result.exit_code == int(block.marks.get("status", 0))
        assert not result.exit_code or expected_failure or "error" in shown.lower(), told


def agrees(shown, printed):
    """A line of only `...` stands for any number of lines, even none."""

    def tidy(text):
        return "".join(f"{line.rstrip()}\n" for line in text.strip("\n").splitlines())

    pattern = re.sub(r"(?m)^ *\.\.\.\n", "...", tidy(shown))
    return doctest.OutputChecker().check_output(pattern, tidy(printed), doctest.ELLIPSIS)


def run_doctest(block, names):
    test = doctest.DocTestParser().get_doctest(block.text, names, "page", None, block.line)
    report = []
    runner = doctest.DocTestRunner(verbose=False, optionflags=doctest.ELLIPSIS)
    results = runner.run(test, out=report.append, clear_globs=False)
    names.update(test.globs)
    assert results.attempted and not results.failed, "".join(report) or "there is no `>>>`"


def anchors(page):
    prose = FENCE.sub("", page.read_text(encoding="utf-8"))
    headings = re.findall(r"(?m)^#+ +(.*)$", prose)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


def broken_links(page):
    prose = re.sub(r"`[^`\n]*`", "", FENCE.sub("", page.read_text(encoding="utf-8")))
    for link in re.findall(r"\]\((?![a-z]+:)([^)\s]+)", prose):
        path, _, anchor = unquote(link).partition("#")
        target = page.parent / path if path else page
        if not target.exists() or (
            anchor and target.suffix == ".md" and anchor not in anchors(target)
        ):
            yield link


@every_page
def test_the_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run_page(page.read_text(encoding="utf-8"))


@every_page
def test_the_links_lead_somewhere(page):
    assert list(broken_links(page)) == []


@pytest.mark.parametrize(
    ("fence", "right", "wrong"),
    [
        ("variant", "extends game2", "extends game0"),
        ("variant on=game2", 'example "x":\n    expect yes', 'example "x":\n    expect no'),
        ("variant", "extends game2", "extends  game2"),
        ("variant on=game3", "set length = 4", "set goal = 4"),
        ("variant error=unknown-variant", "extends game0", "extends game2"),
        ("variant error=syntax", "rule", "extends game0"),
        ("variant fragment", "let a = b", "let a ="),
        ("console", "$ tilewright list\nGames\n...\n  game2 ...", "$ tilewright list\nGames"),
        ("console", "$ tilewright lost\n...\nError: ...", "$ tilewright lost\n..."),
        ("console", "$ tilewright \\\n  list\n...", "$ ls\n..."),
        ("pycon", ">>> 1 + 1\n2", ">>> 1 + 1\n3"),
    ],
)
def test_a_wrong_example_is_caught(fence, right, wrong, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run_page(f"```{fence}\n{right}\n```\n")
    with pytest.raises(pytest.fail.Exception, match="line 2"):
        run_page(f"\n```{fence}\n{wrong}\n```\n")


def test_a_broken_link_is_caught(tmp_path):
    page = tmp_path / "page.md"
    page.write_text("# The `top`\n[a](page.md#the-top) [b](#end) [c](gone.md) [d](https://a.b)")
    assert list(broken_links(page)) == ["#end", "gone.md"]
