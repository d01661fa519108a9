"""Whatever passes the static check plays or faults, the same on both engines, and cleanly in C.

For a long run, set RANDOM_VARIANTS to the number wanted for each board, and RANDOM_SEED to any.
"""

import os
from pathlib import Path

import pytest
from attrs import evolve
from hypothesis import Phase, given, note, seed, settings
from tilewright.dsl import core
from tilewright.dsl.analysis import analyse
from tilewright.dsl.core import builtins
from tilewright.interpreter import Variant
from tilewright.interpreter.native import compiler
from tilewright.interpreter.native.translation import translate
from tilewright.interpreter.optimiser import optimise

from generated import idioms, orders
from generated.sanitizers import run_sanitized
from generated.variants import Author, Plan, plans
from twins import try_moves_on_both

LONG_RUN = int(os.environ.get("RANDOM_VARIANTS", 0))
OPEN = ("open squares", "open hexagons", "open two cells", "open shapes on hexagons")
TABLES = {
    "small grid": ("squares", (1, 8)),
    "large grid": ("squares", (9, 14)),
    "shaped hexagons": ("shaped hexagons", (1, 12)),
    "triangles": ("triangles", (1, 1)),
    "line": ("line", (1, 1)),
    "no board": ("none", (1, 1)),
}
if LONG_RUN:
    more = ("own squares", "hexagons", "two cells", "shapes on hexagons")
    TABLES |= {board: (board, (1, 9)) for board in more + OPEN}
THOROUGH = [
    Plan("squares", (5, 4), "dominoes 0..3 both ways per player", 2, False, "", 1),
    Plan("squares", (11, 9), "squares 0..2 per player", 4, True, "new >= old", 2),
    Plan("triangles", (1, 1), "triangles 0..2", 3, False, "", 3),
    Plan("line", (1, 1), "dominoes 0..6", 2, False, "new + old == 6", 4),
    Plan("own squares", (7, 6), "squares 0..1 at corners", 2, False, "new >= old", 5),
    Plan("hexagons", (4, 3), "hexagons 0..1", 2, False, "", 7),
    Plan("two cells", (7, 6), "dominoes of colour on two cells", 2, False, "new >= old", 15),
    Plan("open squares", (1, 1), "squares 0..1 at corners", 2, False, "new >= old", 8),
]


def checked(text):
    """The variant, or None if it asks for too much work or too many tiles, and only then."""
    found = analyse(Path("random.variant"), unsaved={Path("random.variant"): text})
    errors = [each for each in found.diagnostics if each.severity == "error"]
    assert [str(each) for each in errors if each.code not in ("limit", "short-deal")] == []
    return None if errors else Variant(found.merged, found.program)


@pytest.fixture(autouse=True)
def quick_compiler(monkeypatch):
    if not LONG_RUN:
        monkeypatch.setattr(compiler, "FLAGS", (*compiler.FLAGS, "-O0", "-DHASTY"))


@pytest.mark.parametrize("plan", THOROUGH, ids=lambda plan: f"{plan.board} {plan.seed}")
def test_every_primitive_and_action_with_arguments_from_play(plan):
    variant = checked(Author(plan).text(extra=0, thorough=True))
    tried, faults = try_moves_on_both(variant, plan.seed, steps=8)
    assert tried > 5 * len(faults) > 0
    assert run_sanitized(variant, portable=plan.seed == 2) > 1000


@pytest.mark.filterwarnings("ignore:The recursion limit")
@pytest.mark.parametrize("table", TABLES)
def test_random_variants(table):
    drawn, played = [], []

    @seed(int(os.environ.get("RANDOM_SEED", 0)))
    @settings(max_examples=1 + (LONG_RUN or 1), phases=[Phase.generate], derandomize=False)
    @given(plans(*TABLES[table]))
    def both_engines_agree(plan):
        drawn.append(plan)
        # Hypothesis begins with the simplest plan, which a short run cannot spare the time for.
        if len(drawn) > 1 or LONG_RUN:
            note(text := Author(plan).text())
            if variant := checked(text):
                played.append(try_moves_on_both(variant, plan.seed, 12 if LONG_RUN else 5)[0])
                if LONG_RUN:
                    run_sanitized(variant, portable=plan.seed % 2)

    both_engines_agree()
    assert sum(played) > 100


def test_the_thorough_variants_reach_every_primitive_and_action():
    written, called = set(), set()
    for plan in THOROUGH:
        program = checked(Author(plan).text(extra=0, thorough=True))._program
        written |= {part.op for part in parts(program) if isinstance(part, core.Call)}
        called |= translate(optimise(program), []).ops
    called |= translate(optimise(checked(orders.game(0))._program), []).ops
    for plan in THOROUGH[6], Plan("open squares", (1, 1), "dominoes 0..3", 2, False, "", 3):
        called |= translate(optimise(checked(idioms.variant(plan))._program), []).ops
    assert {each.op for each in builtins.PRIMITIVES if each.name} - written == set()
    uncalled = {each.op for each in builtins.PRIMITIVES if not each.static} - called
    assert uncalled == set()
    assert set(builtins.ACTIONS) - {"take", "remove", "then", "knock_out"} - called == set()


def test_the_generator_can_write_every_operator_fold_and_form():
    texts, found = "", []
    for plan in THOROUGH * 2:
        texts += (text := Author(evolve(plan, seed=len(texts))).text(extra=50))
        if variant := checked(text):
            found += parts(variant._program)
    assert (
        set(builtins.OPERATORS) - {part.op for part in found if isinstance(part, core.Call)}
        == set()
    )
    kinds = {part.kind for part in found if isinstance(part, core.Fold)}
    assert kinds == set(core.FoldKind.__args__)
    assert [form.name for form in builtins.FORMS if form.name not in texts + orders.game(0)] == []


def parts(program):
    for statement in (each for block in program.blocks for each in core.flatten(block)):
        for name in ("arguments", "value", "source", "test", "holder", "last"):
            held = getattr(statement, name, None) or ()
            for expr in held if isinstance(held, tuple) else (held,):
                yield from core.walk(expr)
