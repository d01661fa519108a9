"""Finding a C compiler, and keeping what it makes."""

from __future__ import annotations

import ctypes
import hashlib
import importlib.util
import os
import platform
import shlex
import shutil
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Literal

from ...dsl.files import cache as cache_folder
from ...dsl.files.writing import atomic_write
from ..machine.errors import NoNativeEngine

FLAGS = ("-std=gnu11", "-O2", "-fPIC", "-shared", "-fvisibility=hidden", "-w", "-pipe")
# For a few thousand games: compiles in half the time, and plays a little more slowly.
_HASTY = ("-O1", "-DHASTY")
# Each is tried in turn, as not every compiler can tune for the processor that it runs on.
_TUNINGS = (("-march=native",), ())
# Compiled games take about 50 kB each.
_MOST_KEPT = 1000

# `cached` is a hasty build that an earlier run left, or else none.
Build = Literal["full", "hasty", "cached"]


def find() -> list[str]:
    """The command that compiles C: $CC, the system's compiler, or the ziglang package's."""
    if chosen := os.environ.get("CC", "").strip():
        with suppress(ValueError):
            name, *arguments = shlex.split(chosen)
            if path := shutil.which(name):
                return [path, *arguments]
        raise NoNativeEngine.because(f"the C compiler named by CC, `{chosen}`, was not found")
    for name in ("cc", "gcc", "clang"):
        if path := shutil.which(name):
            return [path]
    if (zig := importlib.util.find_spec("ziglang")) and zig.origin:
        return [str(Path(zig.origin).with_name("zig.exe" if os.name == "nt" else "zig")), "cc"]
    raise NoNativeEngine.because("the native engine needs a C compiler, and none was found")


def library(source: str, build: Build = "full") -> ctypes.CDLL:
    """The compiled source. The cache may be shared, damaged, missing or read-only."""
    command = [*find(), *FLAGS, *(() if build == "full" else _HASTY)]
    if os.environ.get("TILEWRIGHT_PORTABLE"):
        command.append("-DPORTABLE")
    binary = os.stat(command[0])
    identity = (source, command, binary.st_size, binary.st_mtime_ns, _processor())
    key = _digest(repr(identity).encode())
    folder = cache_folder.folder() / "native"
    for path in _entries(folder, f"{key}-*.so"):
        with suppress(OSError):
            # Loading a damaged library could crash, so its name says what it must contain.
            if path.stem == f"{key}-{_digest(path.read_bytes())}":
                return ctypes.CDLL(str(path))
    if build == "cached":
        raise NoNativeEngine.because("these rules have not been compiled yet")
    return _build(source, command, folder, key)


def _build(source: str, command: list[str], folder: Path, key: str) -> ctypes.CDLL:
    import tempfile

    with tempfile.TemporaryDirectory(prefix="tilewright-", ignore_cleanup_errors=True) as scratch:
        code, built = Path(scratch, "rules.c"), Path(scratch, f"{key}.so")
        code.write_text(source, encoding="utf-8")
        _compile([*command, str(code), "-o", str(built)], portable="-DPORTABLE" in command)
        contents = built.read_bytes()
        with suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
            _prune(folder)
            kept = folder / f"{key}-{_digest(contents)}.so"
            with atomic_write(kept) as file:
                file.write(contents)
            return ctypes.CDLL(str(kept))
        try:
            return ctypes.CDLL(str(built))
        except OSError as problem:
            raise NoNativeEngine.because(
                f"the compiled rules cannot be loaded: {problem}"
            ) from None


def _compile(command: list[str], portable: bool) -> None:
    import subprocess

    for tuning in _TUNINGS[portable:]:
        try:
            run = subprocess.run([*command, *tuning], capture_output=True, stdin=subprocess.DEVNULL)
        except OSError as problem:
            raise NoNativeEngine.because(
                f"{command[0]} cannot be run: {problem.strerror}"
            ) from None
        if run.returncode == 0 and os.path.exists(command[-1]):
            return
    lines = run.stderr.decode(errors="replace").splitlines()
    said = next((line for line in lines if "error" in line), f"exit status {run.returncode}")
    raise NoNativeEngine.because(f"{command[0]} could not compile the rules: {said}")


def _entries(folder: Path, pattern: str) -> list[Path]:
    try:
        return list(folder.glob(pattern))
    except OSError:
        return []


def _prune(folder: Path) -> None:
    entries = _entries(folder, "*")
    if len(entries) > _MOST_KEPT:
        with suppress(OSError):
            for path in sorted(entries, key=lambda entry: entry.stat().st_mtime)[: _MOST_KEPT // 2]:
                path.unlink()


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:32]


@cache
def _processor() -> str:
    """Code tuned for one processor must not run on another that shares the home folder."""
    with suppress(OSError), open("/proc/cpuinfo", encoding="utf-8", errors="replace") as info:
        first = info.read(8192).partition("\n\n")[0].splitlines()
        return "".join(line for line in first if line.startswith(("model", "flags", "Features")))
    return f"{sys.platform} {platform.machine()} {platform.processor()} {platform.node()}"
