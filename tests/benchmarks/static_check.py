"""What the static check costs: past each limit, as files grow, and at start-up.

python tests/benchmarks/static_check.py
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tilewright.dsl import check

sys.path.insert(0, str(Path(__file__).parent.parent))
from excesses import PAST_A_LIMIT, WITHIN_THE_LIMITS

COMMAND = ["-m", "tilewright.interpreter.tools.cli", "check", "--static"]


def cost(arguments, folder):
    """The exit status, CPU seconds and peak megabytes of one run of Python."""
    settings = {"TILEWRIGHT_CACHE": f"{folder}/cache", "PYTHONPYCACHEPREFIX": f"{folder}/bytecode"}
    environment = os.environ | settings | {"PYTHONDONTWRITEBYTECODE": ""}
    process = subprocess.Popen(
        [sys.executable, *arguments], cwd=folder, env=environment, stdout=subprocess.DEVNULL
    )
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return process.returncode, usage.ru_utime + usage.ru_stime, megabytes


def start_up(folder):
    def best(*arguments):
        return min(cost(arguments, folder)[1] for _ in range(6))

    libraries = best("-c", "import lark, attrs, click, rich.console")
    print(f"{'importing the libraries':42}{libraries:6.2f} s")
    for name in ("game2", "mexican-train"):
        seconds = best(*COMMAND, name)
        print(
            f"{f'check --static {name}':42}{seconds:6.2f} s {seconds / libraries:5.1f} times that"
        )


def refusals(folder):
    for title, (_, files) in PAST_A_LIMIT.items():
        for name, text in files().items():
            Path(folder, f"{name}.variant").write_text(text, encoding="utf-8")
        status, seconds, megabytes = cost([*COMMAND, "mine.variant"], folder)
        assert status == 1, title
        print(f"{title:42}{seconds:6.2f} s {megabytes:5.0f} MB")


def seconds_to_check(files):
    unsaved = {Path(f"{name}.variant"): text for name, text in files.items()}
    started = time.process_time()
    assert check(Path("mine.variant"), unsaved=unsaved) == []
    return time.process_time() - started


def scaling(_):
    for title, files in WITHIN_THE_LIMITS.items():
        times = [min(seconds_to_check(files(n)) for _ in range(3)) for n in (30, 300, 3000)]
        ratios = f"x{times[1] / times[0]:4.1f}, then x{times[2] / times[1]:4.1f}"
        print(f"{f'30, 300, 3,000 {title}':42}{times[2]:6.2f} s {ratios}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        for part in (start_up, refusals, scaling):
            if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
                part(scratch)
                print()
