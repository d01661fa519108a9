"""Running a variant's C as a program of its own, under ASan and UBSan."""

import os
import subprocess
import tempfile
from pathlib import Path

from tilewright.interpreter.machine.solvability import Solvability
from tilewright.interpreter.native import prover
from tilewright.interpreter.native.machine_tables import PARTS, machine_in_c
from tilewright.interpreter.native.search import search_in_c, search_parts, standing_in_c
from tilewright.interpreter.native.toolchains import toolchains
from tilewright.interpreter.native.translation import translate
from tilewright.interpreter.optimiser import optimise

DRIVER = Path(__file__).with_name("driver.c").read_text()
FLAGS = ["-std=gnu11", "-w", "-DHASTY", "-fsanitize=address,undefined", "-fno-sanitize-recover=all"]


def run_sanitized(variant, seeds=4, steps=60, portable=False, damage=lambda source: source):
    """Returns the number of moves tried."""
    rules = optimise(variant._program)
    source = translate(rules, [*PARTS, "watching"], machine_in_c(rules)).source
    return run_program(damage(source) + DRIVER, seeds, steps, portable)


def run_strong_sanitized(variant, seeds=4, steps=24):
    """Returns the number of moves made."""
    rules = optimise(variant._program)
    preface = standing_in_c(rules) + search_in_c(rules, True)
    source = translate(rules, ["standing", *search_parts(rules, True)], preface).source
    return run_program(
        source + Path(__file__).with_name("strong_driver.c").read_text(), seeds, steps
    )


def prove_sanitized(variant, seeds=4, budget=1500):
    """Returns the number of moves simulated."""
    rules = optimise(variant._program)
    source = translate(rules, prover.PARTS, prover.prover_in_c(Solvability(rules))).source
    driver = Path(__file__).with_name("prover_driver.c").read_text()
    return run_program(source + driver, seeds, budget)


def run_program(source, seeds, steps, portable=False):
    tuning = "-DPORTABLE" if portable else "-march=native"
    with tempfile.TemporaryDirectory() as folder:
        code, program = Path(folder, "game.c"), Path(folder, "game")
        code.write_text(source)
        subprocess.run([*toolchains()[0].command, *FLAGS, tuning, code, "-o", program], check=True)
        run = subprocess.run(
            [program, str(seeds), str(steps)],
            capture_output=True,
            text=True,
            env={**os.environ, "ASAN_OPTIONS": "detect_leaks=0"},
        )
    assert run.returncode == 0, run.stderr[:2000]
    return int(run.stdout)
