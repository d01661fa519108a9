"""Fuzzes reading, parsing and the static check, starting from known files, sound and not.

pip install atheris
python tests/fuzz_loader.py -max_total_time=600
"""

import re
import shutil
import sys
import tempfile
from pathlib import Path

import atheris

from snapshots import sections

with atheris.instrument_imports(include=["tilewright"]):
    from tilewright.dsl import check
    from tilewright.dsl.core import builtins
    from tilewright.dsl.modules import library
    from tilewright.dsl.parsing import parser

MISTAKES = Path(__file__).parent / "dsl" / "mistakes"


def fuzz(folder):
    path, corpus, words = folder / "fuzzed.variant", folder / "corpus", folder / "words"
    corpus.mkdir()
    shutil.copy(MISTAKES / "game.variant", folder)
    cases = [text for file in MISTAKES.glob("*.txt") for text in sections(file).values()]
    seeds = [re.split(r"\n(?:---|\+\+\+)", case)[0] for case in cases]
    seeds += [file.read_text(encoding="utf-8") for file in library.built_in().values()]
    for number, seed in enumerate(seeds):
        (corpus / str(number)).write_text(seed, encoding="utf-8")
    names = {each.name for each in (*builtins.PRIMITIVES, *builtins.FORMS) if each.name}
    words.write_text("".join(f'" {word} "\n' for word in sorted({*parser.keywords(), *names})))

    def try_one(data):
        path.write_bytes(data)
        for diagnostic in check(path):
            assert diagnostic.file
            assert all(line.isprintable() for line in str(diagnostic).split("\n"))

    atheris.Setup(
        [*sys.argv, f"-dict={words}", "-timeout=60", "-max_len=1000", str(corpus)], try_one
    )
    atheris.Fuzz()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        fuzz(Path(scratch))
