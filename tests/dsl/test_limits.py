from pathlib import Path

import pytest
from tilewright.dsl import check, limits
from tilewright.dsl.core.work import Estimate
from tilewright.dsl.lowering import lower
from tilewright.dsl.modules import loader
from tilewright.dsl.modules.merge import merge

import excesses
from support import ROOT, playable_names


def checked(files):
    unsaved = {Path(f"{name}.variant"): text for name, text in files.items()}
    return check(Path("mine.variant"), unsaved=unsaved)


@pytest.mark.parametrize("title", excesses.PAST_A_LIMIT)
def test_past_a_limit_a_variant_is_refused(title):
    words, files = excesses.PAST_A_LIMIT[title]
    *earlier, last = checked(files())
    assert last.code == "limit"
    assert words in last.message
    assert len(earlier) in (0, limits.ERRORS)
    assert max(map(len, str(last).splitlines())) < 160


@pytest.mark.parametrize("title", excesses.WITHIN_THE_LIMITS)
def test_a_large_variant_is_accepted(title):
    assert checked(excesses.WITHIN_THE_LIMITS[title](200)) == []


@pytest.mark.parametrize(
    "files",
    [
        excesses.chain(limits.FILES),
        excesses.game("replace board 26 x 26 squares", "replace tiles 512 pieces"),
        excesses.game("replace players 32", "replace tiles dominoes 31..31"),
        excesses.scoring(limits.NUMBER),
        excesses.scoring("1" + " + 1" * (limits.NESTING - 10)),
        excesses.scoring("x" * limits.NAME_LENGTH, f"let {'x' * limits.NAME_LENGTH} = 1"),
        excesses.scoring(excesses.nested_loops("cells", 4)),
        excesses.picks(limits.PICKS, "[1]"),
        {"mine": excesses.picks(3, "1..100")["mine"] + "\n    pick last in 1..2"},
    ],
)
def test_at_a_limit_a_variant_is_accepted(files):
    assert checked(files) == []


def test_the_last_pick_alone_is_left_out_of_the_combinations():
    (refusal,) = checked(excesses.picks(4, "1..101"))
    assert "combine" in refusal.message
    assert refusal.span.text.startswith("pick x2")


def test_the_built_in_games_are_far_below_the_limits_on_work():
    for name in playable_names():
        merged = merge(loader.load(name))
        program = lower(merged, players=lower(merged).seats.most)
        for worst, limit in ((True, limits.WORK), (False, limits.FIXED_WORK)):
            assert Estimate(program, {}, worst=worst).of(program.blocks, []) < limit / 100, name


def test_the_docs_give_every_limit():
    page = (ROOT / "docs" / "limits.md").read_text(encoding="utf-8")
    rows = {row.split("`")[-2]: row for row in page.splitlines() if row.endswith("` |")}
    for name in filter(str.isupper, vars(limits)):
        assert f" {getattr(limits, name):,} " in rows.get(name, ""), name


def test_an_option_too_long_to_write_out_is_refused_like_any_other():
    (refusal,) = check("game8", options={"length": 10**5000})
    assert refusal.code == "option-value"
