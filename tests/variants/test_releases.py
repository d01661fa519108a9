"""Users' files and records from each release still check, play and replay as they did.

releases/N/ holds what release N made of them. It is never written again: see tests/freeze.py.
"""

import json
from pathlib import Path

import pytest
from tilewright.dsl import check
from tilewright.dsl.lowering import lower
from tilewright.dsl.modules import library, loader
from tilewright.dsl.modules.merge import merge
from tilewright.dsl.parsing import syntax
from tilewright.dsl.releases.shadowing import meanings, standard_signatures
from tilewright.interpreter import Variant, load
from tilewright.interpreter.records import Record, Replay, Rules

from freeze import digest, figures, loaded
from growing import first_release

pytestmark = pytest.mark.filterwarnings("ignore:read against the built-in games")

FIXTURES = Path(__file__).with_name("releases")
# By release: the built-in files that now play differently, because a mistake has been corrected.
# What builds on one of these is held to its old figures only against that release's copies.
CORRECTED = {1: {"bergen"}}


def frozen(release, name):
    return (FIXTURES / str(release) / name).read_text(encoding="utf-8")


def cases(release):
    lines = [frozen(release, name).splitlines() for name in ("cases.jsonl", "games.jsonl")]
    for case, record in zip(*lines, strict=True):
        case = json.loads(case)
        name = "-".join([str(release), case["variant"], *case.get("with", [])])
        yield pytest.param(release, case, Record.parse(record), id=name)


def assert_as_it_was(release, case, record, corrected=()):
    """Gives the release that the files were read against."""

    def load_as_released(variant, house_rules, options, players):
        merged = merge(loader.load(variant, house_rules, release=release))
        return Variant(merged, lower(merged, options, players))

    folder = FIXTURES / str(release)
    found = loaded(case, folder, check)
    assert [each for each in found if each.severity == "error"] == []
    variant = loaded(case, folder)
    stack = variant._merged.stack
    assert ("older-rules" in [each.code for each in found]) == (stack.release is not None)
    if any(Path(layer.file.source.path).stem in corrected for layer in stack.layers):
        variant = loaded(case, folder, load_as_released)
    depth = len(case["figures"]["perft"])
    assert figures(variant, depth) == case["figures"], "a new option must default to the old play"

    replay = Replay(record.rules.load(folder), record.seed, record.game)
    assert Rules.of(replay.variant, folder) == record.rules
    list(replay.follow(record.steps))
    assert (tuple(replay.steps), replay.result) == (record.steps, record.result)
    return stack.release


@pytest.mark.parametrize(
    ("release", "case", "record"), [case for n in library.releases() for case in cases(n)]
)
def test_it_checks_plays_and_replays_as_it_did(release, case, record):
    assert_as_it_was(release, case, record, CORRECTED.get(release, ()))


def test_the_same_holds_once_the_games_have_grown(tmp_path):
    with first_release(tmp_path) as games:
        games.grow("texas-42", "option marks = no\nmove nello when marks and naming: again")
        games.grow("mexican-train", swaps={"let engine": "let hub", "put engine": "put hub"})
        games.grow("triominos", swaps={"players 2..4": "players 2..6"})
        games.grow("all-fives", "option shared_blocks = no")
        games.grow("game7", "measure openings = count(board)")
        games.grow("riski", "option repetitions = no\nend repetition when repetitions: tie")
        games.grow("hands", "let red = player(2)\nzone discards hidden")
        games.grow("line-of-play", "invariant laid: count(board) >= 0")
        games.grow("openspiel-block", "rule weigh after lay: score 0 * tile.pips")
        games.write("muggins.variant", "extends all-fives\nset spinning = no\n")
        on_copies = {
            case.values[1]["variant"]
            for case in cases(1)
            if ".variant" in case.id or case.values[1]["variant"] in ("game2", "texas-42")
            if assert_as_it_was(*case.values)
        }
    assert {name.removesuffix(".variant") for name in on_copies} == {
        *("marks", "long-train", "few-triominos", "shared-blocks", "fair-crossing"),
        *("short-slides", "game2", "sizes", "own-tricks", "own-lay"),
    }


# What a change to variants/ must keep to


def uncopied_changes():
    newest = library.releases()[0]
    for release in library.releases():
        digests = json.loads(frozen(release, "files.json"))["digests"]
        for name, path in library.built_in(release).items():
            if digest(path) == digests[name]:
                continue
            place = path.relative_to(library.LIBRARY).as_posix()
            if library.release_of(path):
                yield f"variants/{place} is not the text of release {release}: restore it"
            else:
                yield (
                    f"variants/{place} has changed its rules or names since release {newest}."
                    f" Copy its released text, from git, to variants/released/{newest}/{place}"
                )


def captured_names():
    """A user's file that has such a name would still check, and would mean something else."""
    standard = {name for name, _ in standard_signatures()} | {"move turn", "move round"}

    def names(name, release):
        layers = loader.load(name, release=release).layers
        declarations = [each for layer in layers for each in layer.file.declarations]
        moves = {f"move {each.name.text}" for each in declarations if isinstance(each, syntax.Move)}
        return (moves | {each.text for each, _, _ in meanings(declarations)}) & standard

    for release in library.releases():
        for name in library.built_in(release):
            old, new = names(name, release), names(name, None)
            for each in sorted(new - old):
                yield f"{name} gains `{each}`, which the language has: choose another name"
            for each in sorted(old - new):
                yield f"{name} loses `{each}`, which would uncover the language's own: keep it"


def test_every_release_has_its_fixtures_and_all_its_files():
    assert sorted(int(each.name) for each in FIXTURES.iterdir()) == sorted(library.releases())
    for release in library.releases():
        names = json.loads(frozen(release, "files.json"))["digests"].keys()
        assert names == library.built_in(release).keys()
        assert names <= library.built_in().keys()


def test_a_released_file_is_copied_before_it_changes():
    assert list(uncopied_changes()) == []


def test_no_built_in_file_gains_or_loses_a_name_of_the_language():
    assert list(captured_names()) == []


def test_the_prelude_only_gains_names():
    definitions = library.prelude().file.declarations[1:]
    today = {f"{each.name.text}/{each.arity}" for each in definitions}
    for release in library.releases():
        assert set(json.loads(frozen(release, "files.json"))["prelude"].split()) <= today


def test_the_guards_say_what_to_do(tmp_path):
    with first_release(tmp_path) as games:
        games.grow("game2", "# A comment.", {"must touch": "has to touch"}, release=None)
        games.grow("kozel", "let high = 1\noption wind in left, still = still")
        games.grow("tricks", "let unheard_of = 1", release=None)
        assert list(uncopied_changes()) == [
            "variants/bases/tricks.variant has changed its rules or names since release 1."
            " Copy its released text, from git, to variants/released/1/bases/tricks.variant"
        ]
        assert list(captured_names()) == [
            f"kozel gains `{name}`, which the language has: choose another name"
            for name in ("high", "left")
        ]
        games.write("released/1/kozel.variant", "extends block")
        assert "variants/released/1/kozel.variant is not the text of release 1: restore it" in list(
            uncopied_changes()
        )
        assert load("kozel").options["wind"] == "still"
