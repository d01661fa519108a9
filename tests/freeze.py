"""Writes down what a release makes of the built-in games and of some users' files.

At a release, put some .variant files in tests/variants/releases/NUMBER/, and run
`python tests/freeze.py NUMBER`. Nothing in that folder is ever written again.
"""

import hashlib
import json
import sys
from pathlib import Path

from tilewright.dsl import check, parse
from tilewright.dsl.modules import library
from tilewright.interpreter import load, simulate
from tilewright.interpreter.playtest.perft import perft
from tilewright.interpreter.records.fingerprint import _plain

# Cases beyond each game and file by itself.
COMBINED = [
    {"variant": "draw", "with": ["bonus.variant"], "set": {"target": 30}, "players": 3},
    {"variant": "game2", "with": ["short-slides.variant", "tough-doubles"]},
    {"variant": "few-triominos.variant", "players": 4},
]
# With more first moves than this, counting the replies to each would take too long.
_WIDE = 40
_NO_RULES = ("Heading", "Remark", "Describe", "Example", "Label")


def loaded(case, folder, reader=load):
    def found(name):
        return folder / name if name.endswith(".variant") else name

    return reader(
        found(case["variant"]),
        house_rules=list(map(found, case.get("with", []))),
        options=case.get("set"),
        players=case.get("players"),
    )


def figures(variant, depth):
    summary = simulate(variant, 1, seed=1, max_moves=2000, engine="interpreter", jobs=1)
    return {
        "perft": [perft(variant, n + 1, 1, "interpreter") for n in range(depth)],
        "wins": list(summary.wins),
        "mean_moves": summary.mean_moves,
        "mean_scores": list(summary.mean_scores),
    }


def digest(path):
    """Of one file's rules and names, whatever its comments, wording and examples."""
    declarations = parse(path.read_text(encoding="utf-8")).declarations
    rules = [_plain(each) for each in declarations if type(each).__name__ not in _NO_RULES]
    return hashlib.sha256(json.dumps(rules).encode()).hexdigest()[:16]


def _has_files(case, folder):
    names = [case["variant"], *case.get("with", [])]
    return all((folder / name).exists() for name in names if name.endswith(".variant"))


def freeze(folder):
    paths = sorted(library.built_in().values())
    cases = [{"variant": path.stem} for path in paths if path.parent.name != "bases"]
    for path in sorted(folder.glob("*.variant")):
        if "For --with" not in path.read_text(encoding="utf-8"):
            cases.append({"variant": path.name})
    cases += [case for case in COMBINED if _has_files(case, folder)]
    earlier = [
        json.loads(line)["rules"]
        for path in folder.parent.glob("*/cases.jsonl")
        for line in path.read_text(encoding="utf-8").splitlines()
    ]
    records = folder / "games.jsonl"
    records.touch(exist_ok=False)
    kept, lines = [], []
    for case in cases:
        assert not [d for d in loaded(case, folder, check) if d.severity == "error"], case
        variant = loaded(case, folder)
        simulate(variant, 1, seed=2, max_moves=24, engine="interpreter", jobs=1, record=records)
        record = records.read_text(encoding="utf-8")
        # Rules that an earlier release had are already held to their figures.
        if (rules := json.loads(record)["rules"]) not in earlier:
            is_wide = perft(variant, 1, 1, "interpreter") > _WIDE
            kept.append({**case, "rules": rules, "figures": figures(variant, 1 if is_wide else 2)})
            lines.append(record)
    records.write_text("".join(lines), encoding="utf-8")
    (folder / "cases.jsonl").write_text("".join(json.dumps(case) + "\n" for case in kept))
    definitions = library.prelude().file.declarations[1:]
    files = {
        "digests": {path.stem: digest(path) for path in paths},
        "prelude": " ".join(f"{each.name.text}/{each.arity}" for each in definitions),
    }
    (folder / "files.json").write_text(json.dumps(files, indent=1) + "\n")


if __name__ == "__main__":
    freeze(Path(__file__).parent / "variants" / "releases" / sys.argv[1])
