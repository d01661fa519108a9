"""Completion, hover and definitions. `$` marks the cursor."""

import textwrap
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from tilewright.dsl.core.builtins import FORMS, PRIMITIVES
from tilewright.dsl.diagnostics.source import Source
from tilewright.dsl.modules import library
from tilewright.dsl.parsing import parser
from tilewright.interpreter.tools.editor import glossary
from tilewright.interpreter.tools.editor.completion import complete
from tilewright.interpreter.tools.editor.lookup import meaning
from tilewright.interpreter.tools.editor.outline import Outline
from tilewright.interpreter.tools.editor.problems import problems

BASE = """\
base "Parent"
extends third-set
option goal in 1..9 = 3 "Points that win"
option style in fast, slow = fast
zone hand per player private
diagram start:
    1 | s0/0
# Counts twice.
let worth(t: tile) = 2 * t.pips
let top = 1
move lay:
    pick piece in me.hand
    pick spot in empty
    put piece on spot
move pass otherwise
rule lay after lay: score 1
end done when stuck: tie
let unfinished(a, b) = a +
"""


def at_cursor(text):
    before, _, after = f"extends parent\n{textwrap.dedent(text)}".partition("$")
    unsaved = {Path("parent.variant").resolve(): BASE}
    *above, line = before.split("\n")
    return Source.of(before + after, "child.variant"), unsaved, len(above) + 1, len(line) + 1


def offered(text):
    return [suggestion.word for suggestion in complete(*at_cursor(text))[1]]


def meant(text):
    source, unsaved, *place = at_cursor(text)
    return meaning(Outline.of(source, unsaved), *place)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("set $", "goal style"),
        ('example "e" with goal = 1, s$', "goal style"),
        ("rule r $", "before after"),
        ("rule r before $", "lay pass turn"),
        ("rule r after lay, $", "lay pass turn round"),
        ("rule r after lay ahead of $", "lay"),
        ("replace move $", "lay pass"),
        ("drop move pass\nrule r before $", "lay turn"),
        ("drop end $", "done"),
        ("setup s: arrange $", "start"),
        ("let a = can($)", "lay pass"),
        ("zone pile $", "per open private hidden"),
        ("rule $", ""),
        ("move m:\n    pick $", ""),
        ("let a = 1 # the $", ""),
        ('let a = 1 "the $', ""),
        ("let a = 1$", ""),
        ("diagram d:\n    1 | $", ""),
    ],
)
def test_exactly_these_are_offered(text, words):
    assert sorted(offered(text)) == sorted(words.split())


@pytest.mark.parametrize(
    ("text", "present", "absent"),
    [
        ("ru$", "rule replace set", "put goal"),
        ("extends $", "game2 riski", "rule"),
        ("var a: $", "number tiles", "goal"),
        ("let f(a: tile, b: $", "cell", "goal"),
        ("rule r after lay:\n    $", "put score if", "rule goal expect"),
        ('example "e":\n    $', "given play expect", "rule"),
        ("rule r after lay: score $", "piece spot goal fast south unfinished abs count not", "put"),
        ("rule r after pass: score $", "goal", "piece"),
        ("rule r after lay: score me.$", "hand worth score next", "goal piece moves not"),
        ("rule r after lay: put piece $", "on into where", "goal"),
        ("let f(a: tile, b) = $", "a b", "piece"),
        ("match new, old: $", "new old", "piece"),
        ("let a = sum($ for p in players)", "p", ""),
        ("let a = sum(1 for p in players) + $", "goal", "p"),
        ("setup s:\n    for p in players:\n        let q = 1\n        score $", "p q", ""),
        ("setup s:\n    for p in players:\n        let q = 1\n    score $", "goal", "p q"),
        ("setup s:\n    for p in players: score $", "p", ""),
        ("setup s:\n    let q = $\n    let z = 1", "goal", "q z"),
        ("replace move lay:\n    inherited\n    require $", "piece", ""),
        ("replace move lay:\n    pick other in $", "goal", "piece other"),
        ("drop let top\ndrop option goal\nlet a = $", "worth", "goal"),
        # A mistake higher up does not get in the way.
        ("rule r after lay:\n    let q = (1 +\n    $", "put score", "goal rule"),
        ("rule r after lay when (:\n    score $", "piece goal", ""),
        # Nor does what is still to be typed.
        ("rule r after lay: put $", "piece", ""),
        ("rule r after lay: deal 1 from $", "spot", ""),
        ('example "e" with $', "goal", "piece"),
        ("let a = can(l$ay, me)", "lay", "goal"),
        # A loop's variable has no value yet in its own collection.
        ("setup s:\n    for p in $", "goal", "p"),
        ("let a = sum(1 for p in $)", "goal", "p"),
    ],
)
def test_what_is_offered_suits_the_place(text, present, absent):
    words = set(offered(text))
    assert words >= set(present.split())
    assert words.isdisjoint(absent.split())


def test_a_word_comes_before_a_longer_one_that_starts_with_it():
    found = offered("rule r after lay when piece.$")
    assert found.index("double") < found.index("doubles")


def test_the_nearest_names_come_first():
    assert offered("let mine = 1\nrule r after lay: score $")[:3] == ["piece", "spot", "mine"]


@pytest.mark.parametrize(
    ("text", "file", "line"),
    [
        ("set go$al = 2", "parent", "option goal"),
        ("rule r after $lay: tie", "parent", "move lay"),
        ("drop rule lay$", "parent", "rule lay"),
        ("replace let $top = 2", "parent", "let top"),
        ("replace let top = 2\nlet a = $top", "child", "replace let top"),
        ("replace let top = $inherited", "parent", "let top"),
        ("replace move lay:\n    $inherited", "parent", "move lay"),
        ("replace $board line", "third-set", "board 8"),
        ("rule r after lay: take $piece", "parent", "pick piece"),
        ("let a = $SOUTH.hand", "third-set", "players south"),
        ("let a = $slow", "parent", "option style"),
        ("let a = $unfinished(1, f(2, 3", "parent", "let unfinished"),
        ("let f(tile) = $tile", "child", "let f"),
        ("let f(tile) = tile.cell.$tile", "prelude", "let tile"),
        ("let f(t) = t.$top", "prelude", "let top"),
        ("rule r after lay: score piece.$top", "prelude", "let top"),
        ("move m:\n    pick $tile", "child", "pick tile"),
        ("let worth(other) = $other", "child", "let worth"),
        ('example "e":\n    ended by $done', "parent", "end done"),
        ('example "e":\n    play $pass', "parent", "move pass"),
        ("extends game2, third$-set", "third-set", "base"),
    ],
)
def test_a_name_leads_to_its_definition(text, file, line):
    (place,) = meant(text).definitions
    assert Path(place.source.path).stem == file
    assert place.source.lines[place.line - 1].strip().startswith(line)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("let a = $worth(1/2)", "# Counts twice.\nlet worth(t: tile) = 2 * t.pips"),
        ("let a = $leaders", "the player with the highest score"),
        ("let a = me.$score", "kept from round to round"),
        ("setup s: $score 1", "score NUMBER [for PLAYERS]"),
        ("setup s: $next me", "next PLAYER"),
        ("let a = me.$next", "the player after"),
        ("let a = $count(players)", "How many there are"),
        ("move m $otherwise", "only when no other"),
        ('let $a = 1 "```"', '````tilewright\nlet a = 1 "```"\n````'),
    ],
)
def test_hovering(text, said):
    assert said in meant(text).entries[0].markdown


@pytest.mark.parametrize(
    ("call", "codes", "definitions"),
    [
        ("$top(box)", ["top(a zone)"], 0),
        ("tile.$top", ["let top(t: tile) = t.digit(1)"], 1),
        ("me.$tiles", ["tiles(a player)"], 0),
        ("$tiles(empty)", ["tiles(some cells)"], 0),
    ],
)
def test_the_types_say_which_built_in_of_a_name_is_meant(call, codes, definitions):
    line = f"rule r after slide: let it_is = {call}"
    source = Source.of(f"extends game2\n{line.replace('$', '')}", "mine.variant")
    found = meaning(Outline.of(source, {}), 2, line.index("$") + 1)
    assert [entry.code.splitlines()[0] for entry in found.entries] == codes
    assert len(found.definitions) == definitions


@pytest.mark.parametrize("text", ["let a = $unknown", "let a = 1 # $goal", 'about "$goal"', "$"])
def test_nothing_is_said_of_what_is_not_a_name(text):
    assert meant(text) is None


def test_the_glossary_keeps_up_with_the_language():
    assert {entry.word for entry in glossary.built_ins()} >= {
        each.name for each in (*PRIMITIVES, *FORMS) if each.name
    }
    documented = {entry.word for entry in glossary.keywords()}
    assert documented <= parser.keywords().keys()
    starters = [*offered("$"), *offered('example "e":\n    $')]
    assert set(starters) - documented == {"if", "for"}


def test_files_that_extend_each_other_are_read_once():
    unsaved = {
        Path("a.variant").resolve(): "extends b",
        Path("b.variant").resolve(): "extends a\nlet x = 1",
    }
    outline = Outline.of(Source.of("extends b", "a.variant"), unsaved)
    assert [symbol.name for symbol in outline.symbols].count("x") == 1


# The checker raises Python's recursion limit, which hypothesis remarks on.
@pytest.mark.filterwarnings("ignore:The recursion limit")
@settings(max_examples=60)
@given(st.sampled_from(sorted(library.built_in().values())), st.randoms(use_true_random=True))
def test_any_half_typed_file_is_answered(path, random):
    text = path.read_text(encoding="utf-8")
    cut = random.randrange(len(text))
    rest = random.choice(["", text[cut + random.randrange(30) :]])
    text = text[:cut] + random.choice(["", "(", '"', "\t", ":", "\n"]) + rest
    source = Source.of(text, str(Path("half.variant").resolve()))
    unsaved = {Path(source.path): text}
    *above, line = text[:cut].split("\n")
    place = (len(above) + 1, len(line) + 1)
    typed, _ = complete(source, unsaved, *place)
    assert line.endswith(typed.text)
    if found := meaning(Outline.of(source, unsaved), *place):
        assert found.word.column <= place[1] <= found.word.end_column
    assert all(each.span.source.lines == source.lines for each in problems(source, unsaved))
