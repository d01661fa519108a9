"""Files as people save them."""

import codecs
import json
import os
import re
import subprocess
import sys
import unicodedata

import pytest
from tilewright.dsl import VariantError, check
from tilewright.dsl.modules import loader
from tilewright.interpreter import load

CLEAN = """variant "Игра: à deux"  # название
extends game2

option очки in 1..9 = 2 "Points, señor"
let décompte(t: tile) = t.pips * очки

diagram start:
    2 | . s1/2
    a1 | n0/0

rule bonus after slide when cell != @a1:
    if tile.double:
        score décompte(tile)
            + 1

example "it scores":
    arrange start
    expect @b2 is not empty
"""


def outside_quotes(change):
    return lambda text: re.sub(
        r'"[^"]*"|[^"]+', lambda m: m[0] if '"' in m[0] else change(m[0]), text
    )


def quoted(opening, closing):
    return lambda text: re.sub('"([^"]*)"', rf"{opening}\1{closing}", text)


SPELLINGS = {
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "tabs": lambda text: text.replace("    ", "\t"),
    "an indent of one": lambda text: text.replace("    ", " "),
    "a margin": lambda text: re.sub(r"(?m)^", "   ", text),
    "no last newline": str.rstrip,
    "trailing spaces": lambda text: text.replace("\n", " \t \n"),
    "blank lines": lambda text: "\n \n" + text.replace("\n", "\n\n\t\n"),
    "no-break spaces": lambda text: text.replace(" ", "\u00a0"),
    "some no-break spaces": lambda text: text.replace("    if", "\u00a0 \u00a0 if"),
    "curly quotes": quoted("\u201c", "\u201d"),
    "low quotes": quoted("\u201e", "\u201c"),
    "closing quotes at both ends": quoted("\u201d", "\u201d"),
    "one curly quote": quoted('"', "\u201d"),
    "guillemets": quoted("\u00ab", "\u00bb"),
    "capitals": outside_quotes(str.upper),
    "accents apart from their letters": lambda text: unicodedata.normalize("NFD", text),
    "a Ctrl-Z at the end": lambda text: text + "\x1a",
}
SAVED = {title: change(CLEAN).encode() for title, change in SPELLINGS.items()} | {
    "a byte-order mark": CLEAN.encode("utf-8-sig"),
    "UTF-16": codecs.BOM_UTF16_LE + CLEAN.replace("\n", "\r\n").encode("utf-16-le"),
    "UTF-16, big end first": codecs.BOM_UTF16_BE + CLEAN.encode("utf-16-be"),
    "UTF-32": CLEAN.encode("utf-32"),
}


def meaning(path):
    *bases, main = loader.load(path).layers
    title, _, *rest = main.file.declarations
    return [base.file for base in bases], title, rest


@pytest.mark.parametrize("title", SAVED)
def test_the_same_game_however_it_is_saved(title, tmp_path):
    clean, saved = tmp_path / "clean.variant", tmp_path / "saved.variant"
    clean.write_bytes(CLEAN.encode())
    saved.write_bytes(SAVED[title])
    assert check(saved) == []
    assert meaning(saved) == meaning(clean)


@pytest.mark.parametrize(
    ("data", "code", "words", "line"),
    [
        (b"", "missing", "is empty", 1),
        (codecs.BOM_UTF8 + b" \n", "missing", "is empty", 1),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "unreadable-file", "not a text file", 1),
        (b"{\\rtf1\\ansi extends game2}", "unreadable-file", "rich text", 1),
        ("extends game2\n# Игра".encode("cp1251"), "encoding", "older encoding", 2),
        ('extends game2\r\n\r\nabout "é"'.encode("latin-1"), "encoding", "older encoding", 3),
        ("extends game2".encode("utf-16-le"), "encoding", "UTF-16 without", 1),
        ("extends game2".encode("utf-16")[:-1], "encoding", "not valid UTF-16", 1),
        (b"extends game2\nsetup s:\n\tnext me\n    next me", "indent", "tabs and spaces", 4),
        ("extends game2\nset p\u0430tience = 3".encode(), "mixed-alphabets", "Cyrillic", 2),
        ("extends game2\nset pat\u200bience = 3".encode(), "syntax", "zero width space", 2),
    ],
)
def test_the_cause_is_named_where_the_meaning_is_in_doubt(data, code, words, line, tmp_path):
    path = tmp_path / "saved.variant"
    path.write_bytes(data)
    (problem,) = check(path)
    assert (problem.code, problem.file, problem.line) == (code, str(path), line)
    assert words in problem.message
    with pytest.raises(VariantError, match=words):
        load(path)


def test_what_is_not_a_file_gets_a_plain_message(tmp_path):
    os.mkfifo(tmp_path / "pipe.variant")
    (tmp_path / "loop.variant").symlink_to("loop.variant")
    for name, words in [
        ("", "is a folder"),
        ("absent.variant", "there is no file"),
        ("loop.variant", "there is no file"),
        ("x" * 5000, "there is no file"),
        ("nul\0.variant", "there is no file"),
        ("pipe.variant", "not an ordinary file"),
    ]:
        (problem,) = check(tmp_path / name)
        assert words in problem.message


def test_a_base_is_found_whatever_its_capitals_and_accents(tmp_path):
    base = tmp_path / unicodedata.normalize("NFD", "Été (2).variant")
    base.write_text("extends game2\nlet one = 1", encoding="utf-8")
    path = tmp_path / "mine.variant"
    path.write_text("EXTENDS ÉTÉ (2)\nSET PATIENCE = ONE + 1", encoding="utf-8")
    assert check(path) == []


@pytest.mark.parametrize("base", ["../outside", "/etc/passwd", "folder/inside"])
def test_extends_reads_only_beside_the_file(base, tmp_path):
    (tmp_path / "here" / "folder").mkdir(parents=True)
    for name in ("outside", "here/folder/inside"):
        (tmp_path / f"{name}.variant").write_text("extends game2")
    path = tmp_path / "here" / "mine.variant"
    path.write_text(f"extends {base}")
    assert [problem.code for problem in check(path)] == ["unknown-variant"]


@pytest.mark.parametrize("utf8_mode", ["0", "1"])
def test_cyrillic_names_and_paths_in_the_c_locale(utf8_mode, tmp_path):
    folder = tmp_path / "игры"
    folder.mkdir()
    (folder / "основа.variant").write_text(CLEAN, encoding="utf-8")
    (folder / "моя.variant").write_text("extends основа\nlet лишнее = 1", encoding="utf-8")
    locale = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": utf8_mode}

    def run(*more):
        command = [
            sys.executable,
            "-m",
            "tilewright.interpreter.tools.cli",
            "check",
            "--static",
            *more,
        ]
        command += ["игры/моя.variant", "--set", "очки=3"]
        return subprocess.run(
            command, cwd=tmp_path, env=os.environ | locale, capture_output=True, check=True
        ).stdout

    (warning,) = json.loads(run("--json"))["diagnostics"]
    assert warning["file"] == "игры/моя.variant"
    assert warning["message"] == "`let лишнее` is never used"
    assert b"1 warning" in run()


def test_a_file_beside_comes_before_a_built_in_one_whatever_its_capitals(tmp_path):
    (tmp_path / "Draw.variant").write_text("extends tic-tac-toe")
    (tmp_path / "mine.variant").write_text("extends draw")
    assert load(tmp_path / "mine.variant").players == ("x", "o")
