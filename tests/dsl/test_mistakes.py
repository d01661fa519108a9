"""Each case in mistakes/ is a file, then `---`, then all that the check says of it.

A line `+++ name` starts another file beside it. `game.variant` is beside them all.
Only the cases of play.txt are played at random.
"""

import re
from pathlib import Path

import pytest
from tilewright.dsl.analysis import analyse
from tilewright.interpreter.tools.verify.check import with_examples

from snapshots import assert_matches, sections
from support import full_check

FOLDER = Path(__file__).with_name("mistakes")
GAME = (FOLDER / "game.variant").read_text(encoding="utf-8")
CASES = {
    f"{path.stem}: {title}": (path, title, text.partition("\n---")[0])
    for path in sorted(FOLDER.glob("*.txt"))
    for title, text in sections(path).items()
}


@pytest.mark.parametrize("case", CASES)
def test_what_the_check_says(case):
    path, title, written = CASES[case]
    main, *others = re.split(r"\n\+\+\+ (.*)\n", written)
    files = {"game": GAME, "mine": main, **dict(zip(others[::2], others[1::2], strict=True))}
    unsaved = {Path(f"{name}.variant"): text for name, text in files.items()}
    if path.stem == "play":
        found = full_check(Path("mine.variant"), unsaved=unsaved)
    else:
        found = with_examples(analyse(Path("mine.variant"), unsaved=unsaved)).diagnostics
    said = "\n\n".join(map(str, found)) or "ok"
    assert_matches(path, title, f"{written}\n---\n{said}")
