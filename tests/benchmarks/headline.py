"""Whether the second opinion names the right side, seed after seed, and how long it takes.

    python tests/benchmarks/headline.py [WORD...] [--seeds N] [--first S] [--jobs N]

With WORDs, only the rows that have one of them in their name. It gives exit code 1 if a row is
ever wrong, or cannot tell in more than one seed in five. Each run takes about ten seconds.
"""

import json
import resource
import subprocess
import sys
import time
from collections import Counter

import click


def favours(side):
    def judge(good_play):
        return {None: "cannot tell", side: "right"}.get(good_play["favours"], "wrong")

    return judge


def helps_south(good_play):
    answer = good_play["verdict"][0]
    if "lowers the share of games won by south" in answer:
        return "wrong"
    return "right" if "raises the share of games won by south" in answer else "cannot tell"


# The first five are known from an independent solver. In the last, the deal decides who starts, so
# the seats are alike, and up to one seed in 50 may be wrong.
ROWS = {
    "simulate game2 --set figure=yes": favours(0),
    "simulate game2": favours(0),
    "simulate game3": favours(0),
    "simulate game7": favours(1),
    "compare game2 --set-b figure=yes": helps_south,
    "simulate triangles-simple": favours(None),
}


def processor_seconds():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


@click.command(help=__doc__)
@click.argument("words", nargs=-1)
@click.option("--seeds", default=5)
@click.option("--first", default=0)
@click.option("--jobs", default=2)
def main(words, seeds, first, jobs):
    missed = False
    for row, judge in ROWS.items():
        if words and not any(word in row for word in words):
            continue
        found, games, wall, used = Counter(), [], time.monotonic(), processor_seconds()
        for seed in range(first, first + seeds):
            command = [sys.executable, "-m", "tilewright.interpreter.tools.cli", *row.split()]
            command += ["--json", "--seed", str(seed), "--jobs", str(jobs)]
            printed = subprocess.run(command, capture_output=True, check=True).stdout
            good_play = json.loads(printed)["good_play"]
            found[judge(good_play) if good_play else "cannot tell"] += 1
            games.append(good_play["games"] if good_play else 0)
        wall, used = (time.monotonic() - wall) / seeds, (processor_seconds() - used) / seeds
        counts = ", ".join(f"{count} {word}" for word, count in found.most_common())
        times = f"{wall:.1f} s a run, {used:.1f} s of processor"
        print(f"{row:34} {counts}; {min(games)} to {max(games)} games; {times}", flush=True)
        missed |= bool(found["wrong"]) or found["cannot tell"] * 5 > seeds
    sys.exit(missed)


if __name__ == "__main__":
    main()
