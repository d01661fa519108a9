"""Peak memory of `simulate` for a thousand games and for a million.

python tests/benchmarks/memory.py [ARGUMENT...]     more arguments for `simulate`
"""

import os
import subprocess
import sys


def peak_megabytes(variant, games):
    command = [sys.executable, "-m", "tilewright.interpreter.tools.cli", "simulate", variant]
    child = subprocess.Popen(
        [*command, "--games", str(games), *sys.argv[1:]], stdout=subprocess.DEVNULL
    )
    _, status, usage = os.wait4(child.pid, 0)
    if status:
        sys.exit(f"simulate {variant} failed")
    return usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


if __name__ == "__main__":
    for variant in ("game2", "game8", "triangles-advanced"):
        # Once beforehand, or the compiler's memory would count.
        peak_megabytes(variant, 1)
        few, many = peak_megabytes(variant, 1000), peak_megabytes(variant, 1_000_000)
        print(f"{variant:20}{few:6.1f} MB{many:8.1f} MB    growth {many - few:+.1f} MB")
