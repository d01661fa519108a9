"""Compiling C into a library, and keeping it for later runs."""

from __future__ import annotations

import ctypes
import hashlib
import logging
import os
import platform
import sys
import threading
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Literal

from ...dsl.files import cache as cache_folder
from ...dsl.files.writing import atomic_write
from ..machine.errors import NoNativeEngine
from ..machine.stop import heeded
from .toolchains import Toolchain, toolchains

# Packing neighbouring counters into vectors only slows play.
FLAGS = ("-std=gnu11", "-O2", "-fno-tree-slp-vectorize", "-fvisibility=hidden", "-w", "-pipe")
# For a few thousand games: compiles in half the time, and plays a little more slowly.
_HASTY = ("-O1", "-DHASTY")
# Compiled games take about 50 kB each.
_MOST_KEPT = 1000
_PATIENCE_SECONDS = 2.0
_SUFFIX = ".dll" if sys.platform == "win32" else ".so"
_POLL_SECONDS = 0.02

# `cached` is a hasty build that an earlier run left, or else none; `cached full` likewise.
Build = Literal["full", "hasty", "cached", "cached full"]

# Threads that want one library compile it once between them.
_building = defaultdict[Path, threading.Lock](threading.Lock)
_background, _thread = threading.Lock(), threading.local()


class NotCached(NoNativeEngine):
    """No earlier run left this library."""


class _Failed(Exception):
    """One compiler did not work. Another may."""


def library(source: str, build: Build = "full") -> ctypes.CDLL:
    """The compiled source. Raises NoNativeEngine, or Stopped if the heeded stop is set.

    The cache may be shared, damaged, missing or read-only.
    """
    flags = [*FLAGS, *(() if build in ("full", "cached full") else _HASTY)]
    if os.environ.get("TILEWRIGHT_PORTABLE"):
        flags.append("-DPORTABLE")
    entries = {toolchain: _entry(source, toolchain, flags) for toolchain in toolchains()}
    if kept := _any_cached(entries):
        return kept
    if build in ("cached", "cached full"):
        raise NotCached.because("these rules have not been compiled yet")
    with _holding(_building[next(iter(entries.values()))]):
        return _any_cached(entries) or _built_by_any(source, entries, flags)


@contextmanager
def in_the_background() -> Iterator[None]:
    """For builds that nobody waits for. They go one at a time, and say nothing."""
    with _holding(_background):
        _thread.is_background = True
        yield


@contextmanager
def _holding(lock: threading.Lock) -> Iterator[None]:
    while not lock.acquire(timeout=_POLL_SECONDS):
        heeded().check()
    try:
        yield
    finally:
        lock.release()


def _any_cached(entries: dict[Toolchain, Path]) -> ctypes.CDLL | None:
    return next(filter(None, map(_cached, entries.values())), None)


def _built_by_any(source: str, entries: dict[Toolchain, Path], flags: list[str]) -> ctypes.CDLL:
    waiting, failures = _watch(), []
    for toolchain, entry in entries.items():
        try:
            return _build(source, toolchain, flags, entry, waiting)
        except _Failed as failure:
            failures.append(f"{toolchain.command[0]} {failure}")
        except OSError as problem:
            reason = problem.strerror or problem
            raise NoNativeEngine.because(f"the rules cannot be compiled: {reason}") from None
    raise NoNativeEngine.because("; ".join(failures))


def _watch() -> Callable[[], None]:
    """What to do again and again while compilers run."""
    due = time.monotonic() + _PATIENCE_SECONDS

    def waiting() -> None:
        nonlocal due
        heeded().check()
        if time.monotonic() >= due and not hasattr(_thread, "is_background"):
            due = float("inf")
            logging.getLogger("tilewright").info("compiling the rules; later runs start sooner")

    return waiting


def _build(
    source: str, toolchain: Toolchain, flags: list[str], entry: Path, waiting: Callable[[], None]
) -> ctypes.CDLL:
    import tempfile

    with tempfile.TemporaryDirectory(prefix="tilewright-", ignore_cleanup_errors=True) as scratch:
        built = Path(scratch, entry.name + _SUFFIX)
        if "-DPORTABLE" not in flags:
            with suppress(_Failed):
                compile_to(built, source, toolchain, [*flags, *toolchain.tuning], waiting)
        if not built.exists():
            compile_to(built, source, toolchain, flags, waiting)
        kept = _keep(entry, built.read_bytes())
        if loaded := _cached(entry):
            return loaded
        with suppress(OSError):
            kept.unlink()
        try:
            return ctypes.CDLL(str(built))
        except OSError as problem:
            raise _Failed(f"made a library that cannot be loaded: {problem}") from None


def compile_to(
    built: Path,
    source: str,
    toolchain: Toolchain,
    flags: list[str],
    waiting: Callable[[], None] = lambda: None,
) -> None:
    """Makes the library `built`, and litters its folder."""
    from .processes import run

    code, log = built.with_name("rules.c"), built.with_name("log")
    code.write_bytes(source.encode())
    command = [*toolchain.command, *toolchain.flags, *flags, str(code), "-o", str(built)]
    environment = {**os.environ, **dict.fromkeys(toolchain.scratch, str(built.parent))}
    with log.open("wb") as output:
        try:
            status = run(command, environment, output, waiting)
        except OSError as problem:
            raise _Failed(f"cannot be run: {problem.strerror}") from None
    if status or not built.exists():
        built.unlink(missing_ok=True)
        lines = log.read_text("utf-8", "replace").strip().splitlines() or [f"exit status {status}"]
        said = next((line for line in lines if "error" in line), lines[0])
        raise _Failed(f"could not compile the rules: {said.strip().rstrip('.')}")


def _entry(source: str, toolchain: Toolchain, flags: list[str]) -> Path:
    """How the name of this library starts, in the cache."""
    version = None
    with suppress(OSError):
        binary = os.stat(toolchain.command[0])
        version = binary.st_size, binary.st_mtime_ns
    identity = (source, toolchain, flags, version, _processor())
    return cache_folder.folder() / "native" / _digest(repr(identity).encode())


def _named_for(entry: Path, contents: bytes) -> Path:
    """Loading a damaged library could crash, so its name says what it must contain."""
    return entry.with_name(f"{entry.name}-{_digest(contents)}{_SUFFIX}")


def _cached(entry: Path) -> ctypes.CDLL | None:
    for path in _listed(entry.parent, f"{entry.name}-*{_SUFFIX}"):
        with suppress(OSError):
            if path == _named_for(entry, path.read_bytes()):
                return ctypes.CDLL(str(path))
    return None


def _keep(entry: Path, contents: bytes) -> Path:
    kept = _named_for(entry, contents)
    # Windows will not replace a library that another run has loaded, but that one is the same.
    with suppress(OSError):
        entry.parent.mkdir(parents=True, exist_ok=True)
        _prune(entry.parent)
        with atomic_write(kept) as file:
            file.write(contents)
    return kept


def _listed(folder: Path, pattern: str) -> list[Path]:
    try:
        return list(folder.glob(pattern))
    except OSError:
        return []


def _prune(folder: Path) -> None:
    entries = _listed(folder, "*")
    if len(entries) > _MOST_KEPT:
        with suppress(OSError):
            for path in sorted(entries, key=lambda entry: entry.stat().st_mtime)[: _MOST_KEPT // 2]:
                # Windows will not remove one that is loaded.
                with suppress(OSError):
                    path.unlink()


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:32]


@cache
def _processor() -> str:
    """Code tuned for one processor must not run on another that shares the home folder."""
    if sys.platform == "win32":
        # `platform` would ask a service that can take seconds to answer.
        return f"{os.environ.get('PROCESSOR_IDENTIFIER')} {os.environ.get('COMPUTERNAME')}"
    with suppress(OSError), open("/proc/cpuinfo", encoding="utf-8", errors="replace") as info:
        first = info.read(8192).partition("\n\n")[0].splitlines()
        return "".join(line for line in first if line.startswith(("model", "flags", "Features")))
    return f"{sys.platform} {platform.machine()} {platform.node()}"
