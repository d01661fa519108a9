"""The runtime as zig builds it: with no C library, and for systems other than this one."""

import ctypes
import itertools
import platform
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from tilewright.interpreter import engines, load
from tilewright.interpreter.game import program_of
from tilewright.interpreter.machine.batch import RunSettings
from tilewright.interpreter.machine.errors import GameFault
from tilewright.interpreter.machine.search import BuiltInBot, Strategy
from tilewright.interpreter.machine.stop import Stop
from tilewright.interpreter.native import compiler, toolchains
from tilewright.interpreter.native.translation import RUNTIME

import hexagons
from support import variant_from

pytest.importorskip("ziglang")

WINDOWS = "win32", "amd64"
SYSTEMS = [WINDOWS, ("linux", "aarch64"), ("darwin", "arm64")]
RARER_SYSTEMS = [("win32", "arm64"), ("darwin", "x86_64")]
FLAGS = [*compiler.FLAGS, "-O0", "-DHASTY"]
SYSTEM_H = (RUNTIME / "system.h").read_text()


def strong(program):
    bots = [BuiltInBot(Strategy.STRONG, 1)]
    engines.batch_runner(program, RunSettings(0, 1, logged=1), bots, Stop(), native=True)


def random_play(program):
    bots = [BuiltInBot(Strategy.RANDOM, 0)]
    engines.batch_runner(program, RunSettings(0, 1), bots, Stop(), native=True)


def watcher(program):
    engines.watcher(program, native=True)


class Translated(Exception):
    pass


@pytest.fixture(scope="module")
def sources():
    """By game and use. The first is the one that the rarer systems get."""

    def intercept(source, *_):
        raise Translated(source)

    def source(variant, use):
        with pytest.raises(Translated) as raised:
            use(engines.optimised(program_of(variant)))
        return raised.value.args[0]

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(compiler, "library", intercept)
        found = [
            source(load("game2"), strong),
            source(load("game2"), engines.solver),
            source(load("triangles-simple"), strong),
            source(load("triangles-simple"), engines.compiled),
            source(load("draw"), engines.strong_searcher),
            source(load("draw"), watcher),
            source(load("kingdomino"), watcher),
            source(load("quad-ominos"), random_play),
            source(load("game8"), random_play),
        ]
        hexagons.install(patch)
        honeycomb = variant_from(hexagons.RULES.format(size="3 x 3", tiles="squares 0..1"))
        return [*found, source(honeycomb, strong)]


def test_those_sources_take_in_the_whole_runtime(sources):
    headers = {path.name: path.read_text() for path in RUNTIME.glob("*.h")}
    assert [name for name, text in headers.items() if not any(text in s for s in sources)] == []


@pytest.mark.parametrize("system", SYSTEMS + RARER_SYSTEMS, ids="-".join)
def test_the_runtime_builds_for(system, sources, tmp_path):
    """For Windows, any call of the C library is an undefined symbol."""
    for number, source in enumerate(sources if system in SYSTEMS else sources[:1]):
        built = tmp_path / f"{number}.so"
        compiler.compile_to(built, source, toolchains.zig(*system), FLAGS)
        assert b"tw_prepare" in built.read_bytes()


def test_a_call_of_the_c_library_does_not_build(tmp_path):
    source = SYSTEM_H + "EXPORT void *room(int size) { return __builtin_malloc(size); }"
    with pytest.raises(Exception, match="undefined symbol: malloc"):
        compiler.compile_to(tmp_path / "x.so", source, toolchains.zig(*WINDOWS), FLAGS)


@pytest.fixture
def only_zig(monkeypatch):
    here = toolchains.zig(sys.platform, platform.machine().lower())
    monkeypatch.setattr(compiler, "toolchains", lambda: [here])


def test_the_supplied_string_functions_are_right_at_every_size_and_overlap(only_zig):
    c = compiler.library(
        SYSTEM_H
        + """
        EXPORT void copy(char *s, int to, int at, int n) { __builtin_memcpy(s + to, s + at, n); }
        EXPORT void move(char *s, int to, int at, int n) { __builtin_memmove(s + to, s + at, n); }
        EXPORT void fill(char *s, int to, int byte, int n) { __builtin_memset(s + to, byte, n); }
        EXPORT int order(char *a, char *b, int n) { return __builtin_memcmp(a, b, n); }
        """
    )
    start = bytes(range(251)) * 3

    def after(function, *arguments):
        function(memory := ctypes.create_string_buffer(start, len(start)), *arguments)
        return memory.raw

    for size, to in itertools.product(range(300), (40, 43)):
        head, tail = start[:to], start[to + size :]
        assert after(c.fill, to, 0x1EE, size) == head + b"\xee" * size + tail
        for origin in to, 401:
            assert after(c.copy, to, origin, size) == head + start[origin:][:size] + tail
        for origin in 0, 39, 44, 51:
            assert after(c.move, to, origin, size) == head + start[origin:][:size] + tail
        higher = head + b"\xff" + bytes(300)
        assert (c.order(start, higher, size) < 0) == (size > to)
        assert (c.order(higher, start, size) > 0) == (size > to)


def test_each_thread_finds_its_own_way_out_of_a_fault(only_zig):
    """The fault comes only with the last first move, when other threads have long been running."""
    variant = variant_from("""
        extends tic-tac-toe
        var opening: cell
        rule first after mark when count(occupied) == 1: set opening = first(occupied)
        rule late after mark when count(occupied) == 8 and opening == @c3: score 1 // passes
    """)
    native = engines.compiled(program_of(variant), "hasty")

    def outcome(depth):
        try:
            return native.start(0).perft(depth)
        except GameFault as fault:
            return fault.diagnostics[0].code

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(outcome, [7, 9] * 10)) == [148176, "division-by-zero"] * 10
