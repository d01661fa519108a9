import re

import pytest
from click.testing import CliRunner
from tilewright.interpreter.tools.cli import main

from support import run

HOSTILE = """
variant "<script>alert(1)</script> \x1b[2J"
about "<img src=x>"
extends game2
option odd = no "</p><b>"
example "<i>bold":
    illegal a1-a2 ""
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


def test_the_page_has_the_rules_and_a_picture_for_the_setup_and_each_example(folder):
    result = run("explain", "tough-doubles", "--html", "rules.html")
    assert (result.exit_code, result.stdout) == (0, "")
    page = (folder / "rules.html").read_text(encoding="utf-8")
    assert "<mark>changed by tough-doubles</mark>" in page
    assert page.count('role="img"') > page.count("<article>") > 0
    ids = re.findall(r'<g id="(.*?)"', page)
    assert len(ids) == len(set(ids))
    assert set(re.findall(r'href="(.*?)"', page)) == {f"#{name}" for name in ids}


def test_an_example_gives_the_whole_reason_for_a_refusal(folder):
    run("explain", "texas-42", "--html", "rules.html")
    page = (folder / "rules.html").read_text(encoding="utf-8")
    assert "Not allowed: <code>pass</code> (the last player must bid)" in page


def test_examples_that_a_house_rule_breaks_are_left_out(folder):
    (folder / "peace.variant").write_text("drop rule capture")
    run("explain", "game2", "--with", "peace.variant", "--html", "rules.html")
    page = (folder / "rules.html").read_text(encoding="utf-8")
    assert "Examples left out" in page
    assert "A tile slides only to where it fits" not in page
    assert "A moving tile is not its own neighbour" in page


def test_users_text_stays_text(folder):
    (folder / "hostile.variant").write_text(HOSTILE)
    run("explain", "hostile.variant", "--html", "rules.html")
    page = (folder / "rules.html").read_text(encoding="utf-8")
    assert not re.search("<script|<img|<i>|</p><b>|\x1b", page)
    assert "&lt;i&gt;bold" in page
    for flags in ((), ("--source",)):
        result = CliRunner().invoke(main, ["explain", "hostile.variant", *flags], color=True)
        assert "<script>" in result.stdout
        assert "\x1b" not in result.stdout


def test_the_source_passes_check_and_fmt(folder):
    result = run("explain", "all-fives", "--source")
    assert result.stderr == ""
    (folder / "whole.variant").write_text(result.stdout)
    assert run("check", "whole.variant").exit_code == 0
    assert run("fmt", "--check", "whole.variant").exit_code == 0


def test_bad_requests_are_refused():
    assert run("explain", "game2", "--source", "--html", "x.html").exit_code == 2
    result = run("explain", "game2", "--html", "missing/x.html")
    assert (result.exit_code, "cannot write missing/x.html" in result.stderr) == (1, True)
