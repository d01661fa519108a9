import json
import os
import subprocess
import sys

import pytest
from tilewright.interpreter import load, simulate
from tilewright.interpreter.engines import SlowEngine
from tilewright.interpreter.native import compiler
from tilewright.interpreter.native.machine_tables import PARTS, machine_in_c
from tilewright.interpreter.native.translation import translate
from tilewright.interpreter.optimiser import optimise

from support import run, variant_from

GAME = ["simulate", "tic-tac-toe", "--games", "200", "--jobs", "1", "--json"]


@pytest.fixture(scope="module")
def right_wins():
    return simulate(load("tic-tac-toe"), 200, engine="interpreter", jobs=1).wins


@pytest.fixture
def no_compiler(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.delenv("CC", raising=False)
    monkeypatch.setitem(sys.modules, "ziglang", None)


def started(cache, **environment):
    command = [
        sys.executable,
        "-m",
        "tilewright.interpreter.tools.cli",
        *GAME,
        "--engine",
        "native",
    ]
    environment = {**os.environ, "TILEWRIGHT_CACHE": str(cache), **environment}
    return subprocess.Popen(command, env=environment, stdout=subprocess.PIPE)


def wins(process):
    return json.loads(process.communicate()[0])["wins"]


def test_with_no_compiler_auto_interprets_and_says_how_to_get_one(no_compiler, right_wins):
    with pytest.warns(SlowEngine, match="install gcc or clang"):
        summary = simulate(load("tic-tac-toe"), 200, jobs=1)
    assert (summary.engine, summary.wins) == ("interpreter", right_wins)


def test_with_no_compiler_native_is_a_clear_error(no_compiler):
    result = run(*GAME, "--engine", "native")
    assert (result.exit_code, result.stdout) == (1, "")
    assert "needs a C compiler" in result.stderr and "pip install ziglang" in result.stderr


@pytest.mark.parametrize(
    ("cc", "complaint"), [("false", "could not compile"), ("no-such-cc", "was not found")]
)
def test_a_compiler_that_does_not_work_is_named(cc, complaint, monkeypatch):
    monkeypatch.setenv("CC", cc)
    result = run(*GAME, "--engine", "native")
    assert result.exit_code == 1
    assert cc in result.stderr and complaint in result.stderr


def test_two_processes_fill_the_cache_and_a_damaged_entry_is_made_again(tmp_path, right_wins):
    assert list(map(wins, [started(tmp_path), started(tmp_path)])) == [right_wins] * 2
    entries = list((tmp_path / "native").iterdir())
    assert {entry.suffix for entry in entries} == {".so"}
    whole = entries[0].read_bytes()
    for entry in entries:
        entry.write_bytes(whole[: len(whole) // 2])
    assert wins(started(tmp_path)) == right_wins
    assert len(whole) in [entry.stat().st_size for entry in (tmp_path / "native").iterdir()]


def test_a_cache_that_cannot_be_written_is_done_without(tmp_path, right_wins):
    # Not even root can make a folder inside a file.
    (tmp_path / "file").touch()
    assert wins(started(tmp_path / "file" / "cache")) == right_wins


def test_a_cached_game_is_not_compiled_again(monkeypatch, right_wins):
    simulate(load("tic-tac-toe"), 1, engine="native")
    monkeypatch.setattr(compiler, "_compile", lambda *_, **__: pytest.fail("compiled again"))
    assert simulate(load("tic-tac-toe"), 200, engine="native").wins == right_wins


def test_the_ziglang_package_is_compiler_enough(tmp_path, right_wins):
    pytest.importorskip("ziglang")
    assert wins(started(tmp_path, PATH=str(tmp_path), CC="")) == right_wins


def test_no_text_of_a_variant_reaches_the_c():
    variant = variant_from("""
        variant "marker */ title"
        extends game2
        var marker_var: number "marker"
        zone marker_zone open
        option marker_option in marker_a, marker_b = marker_a "marker"
        move marker_move when marker_option == marker_a:
            pick marker_pick in me.pieces "marker"
            put marker_pick into marker_zone
        rule marker_rule after marker_move: set marker_var = marker_var + 1
    """)
    program = optimise(variant._program)
    source = translate(program, ["batch", *PARTS], machine_in_c(program)).source
    assert "variables.v0" in source
    assert "marker" not in source.lower()
