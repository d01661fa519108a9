"""Whether the true tiles always fit the beliefs of `strong`, in random play.

    python tests/benchmarks/inference.py [GENERATED]

It plays every built-in game with secrets, and so many generated variants (20 if not given). A wrong
belief gives exit code 1.
"""

import random
import sys
from pathlib import Path

from tilewright.dsl.analysis import analyse
from tilewright.interpreter import Variant, load
from tilewright.interpreter.game import program_of
from tilewright.interpreter.machine.secrets import has_secrets

sys.path.insert(0, str(Path(__file__).parents[1]))
from generated.beliefs import audit
from generated.variants import Author, Plan
from support import playable_names

TABLES = [
    ("squares", "dominoes 0..2 per player"),
    ("squares", "squares 0..1"),
    ("triangles", "triangles 0..2"),
    ("line", "2 sets of dominoes 0..3"),
    ("none", "dominoes 0..6"),
]


def variants(generated):
    for name in playable_names():
        yield name, load(name), 5, 120
    for seed in range(generated):
        board, tiles = TABLES[seed % len(TABLES)]
        plan = Plan(board, (4, 4), tiles, random.Random(seed).randint(2, 4), False, "", seed)
        path = Path("random.variant")
        found = analyse(path, unsaved={path: Author(plan).text(extra=10)})
        if not any(each.severity == "error" for each in found.diagnostics):
            yield f"generated {seed}", Variant(found.merged, found.program), 40, 30


if __name__ == "__main__":
    wrong = 0
    for name, variant, games, moves in variants(int(sys.argv[1]) if sys.argv[1:] else 20):
        if has_secrets(program_of(variant)):
            found = audit(variant, games, moves)
            wrong += found.wrong
            said = f"{found.informed} knew something, {found.wrong} wrong"
            print(f"{name}: {found.beliefs} beliefs, {said}", flush=True)
    sys.exit(bool(wrong))
