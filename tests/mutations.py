"""Drops, swaps or misspells one token of a built-in file, and runs the static check on it.

python tests/mutations.py [COUNT [SEED]]
"""

import random
import string
import sys
import time
import traceback
from collections import Counter
from functools import cache
from itertools import pairwise
from pathlib import Path

from attrs import frozen
from tilewright.dsl import check
from tilewright.dsl.files.reading import read
from tilewright.dsl.modules import library
from tilewright.dsl.parsing import lexer, parser, syntax

PATH = Path("mutant.variant")
SECONDS = 2


@frozen
class Mutant:
    """`kind` is drop, swap, or what was misspelt: keyword, use, definition, label or other."""

    kind: str
    line: int
    text: str
    origin: str

    def __str__(self):
        return f"{self.kind} at {self.origin}:{self.line}: {self.text.splitlines()[self.line - 1]}"


@cache
def tokens_of(name):
    """Each token, with what it is if it is a word. A label is a name that its file never uses."""
    source = read(library.built_in()[name])
    declarations = parser.parse(source).declarations
    nodes = [node for each in declarations for node in syntax.walk(each)]
    names = [node for node in nodes if isinstance(node, syntax.Name)]
    mentions = Counter(word for node in names for word in node.text.replace(".", " ").split())
    replaced = {n.definition.name.span for n in nodes if isinstance(n, syntax.Replace)}
    defined = {n.span for each in declarations for n in syntax.binders(each)} - replaced
    starts = {(node.span.line, node.span.column) for node in names}
    found = []
    for lines in lexer.declarations(source):
        terminals = {token.span: terminal for token, terminal in parser.terminals(lines)}
        for token in (token for line in lines for token in line.tokens):
            terminal, span = terminals.get(token.span), token.span
            if token.kind != "WORD":
                role = None
            elif terminal == "NAME" and span in defined:
                role = "definition" if mentions[token.text] > 1 else "label"
            elif terminal == "NAME":
                role = "use"
            elif terminal in (None, "REST_OF_LINE"):
                # In a move or a diagram: its name, or else a cell or an owner's mark.
                is_name = (span.line, span.column) in starts and token.text.isalpha()
                role = "use" if is_name and len(token.text) > 1 else "other"
            else:
                role = "keyword"
            found.append((token, role))
    return source, found


def misspelt(word, chance):
    while True:
        at, letter = chance.randrange(len(word)), chance.choice(string.ascii_lowercase)
        before, here, after = word[:at], word[at], word[at + 1 :]
        slips = [after, letter + after, here + letter + after, after[:1] + here + after[1:]]
        if (slip := before + chance.choice(slips)) not in ("", word):
            return slip


def mutant(seed):
    chance = random.Random(seed)
    name = chance.choice(sorted(library.built_in()))
    source, tokens = tokens_of(name)
    kind = chance.choice(["drop", "swap", "misspell"])
    if kind == "misspell":
        token, kind = chance.choice([each for each in tokens if each[1]])
        edits = [(token, misspelt(token.text, chance))]
    elif kind == "drop":
        token, _ = chance.choice(tokens)
        edits = [(token, " ")]
    else:
        pairs = [(a, b) for (a, _), (b, _) in pairwise(tokens) if a.span.line == b.span.line]
        token, other = chance.choice(pairs)
        edits = [(other, token.text), (token, other.text)]
    lines = list(source.lines)
    for old, new in edits:
        line, span = lines[old.span.line - 1], old.span
        lines[span.line - 1] = line[: span.column - 1] + new + line[span.end_column - 1 :]
    return Mutant(kind, token.span.line, "\n".join(lines), name)


def survey(seeds):
    """Counts by kind and outcome. Each crash, and each slow check, is printed with its seed."""
    counts = Counter()
    for seed in seeds:
        changed = mutant(seed)
        started = time.process_time()
        try:
            outcomes = outcomes_of(changed)
        except Exception:
            outcomes = ["crashed"]
            traceback.print_exc()
        outcomes += ["slow"] * (time.process_time() - started > SECONDS)
        if {"crashed", "slow"} & set(outcomes):
            print(f"seed {seed}: {changed}", file=sys.stderr)
        counts.update((changed.kind, outcome) for outcome in ["all", *outcomes])
    return counts


def outcomes_of(changed):
    found = check(PATH, unsaved={PATH: changed.text})
    assert all(str(each) and each.file for each in found)
    errors = [each for each in found if each.severity == "error"]
    places = [each.span for each in errors if each.span]
    notes = [note.span for each in errors for note in each.notes]
    outcomes = {
        "refused": bool(errors),
        "one error": len(errors) == 1,
        "on its line": any(_is_at(span, changed) for span in places),
        "or by a note": any(_is_at(span, changed) for span in places + notes),
    }
    return [outcome for outcome, holds in outcomes.items() if holds]


def _is_at(span, changed):
    return (span.source.path, span.line) == (str(PATH), changed.line)


def main(count=50_000, seed=0):
    counts = Counter()
    outcomes = ["all", "refused", "one error", "on its line", "or by a note", "slow", "crashed"]
    for start in range(seed, seed + count, 1000):
        counts += survey(range(start, min(start + 1000, seed + count)))
        print(f"\n{'':12}" + "".join(f"{outcome:>14}" for outcome in outcomes))
        for kind in sorted({kind for kind, _ in counts}):
            print(f"{kind:12}" + "".join(f"{counts[kind, outcome]:14,}" for outcome in outcomes))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
