from pathlib import Path

import pytest
from tilewright.dsl import check
from tilewright.dsl.bitsets import NONE
from tilewright.interpreter.records.fingerprint import fingerprint
from tilewright.interpreter.session.labels import Label, labels
from tilewright.interpreter.tools.rulebook.flatten import flattened
from tilewright.interpreter.views.text import draw

from support import merged_from, recorded, variant_from

GAME = """
players 2
board 2 x 1 squares
tiles dominoes 0..2
zone hand per player private
var marked: truth per player
var turns_left: number = 3
var draws: number each turn
var home: cell
diagram start:
    1       | 1/2 .
    p1.hand | 0/1 1/1
    p2.hand | 2/2
setup deal: arrange start
move mark:
    set me.marked = yes
    set draws = 2
    set home = @b1
    again
"""


def told(more, seat=0, moves=0):
    return labels(recorded(variant_from(GAME + more), moves=moves).position, seat)


def said(text, **neighbours):
    files = {Path(f"{name}.variant"): each for name, each in {"mine": text, **neighbours}.items()}
    return [each.message for each in check("mine.variant", unsaved=files) if each.code != "unused"]


def test_a_variable_with_no_label_is_shown_only_while_it_has_something_to_say():
    assert told("") == [Label("turns left: 3")]
    assert told("", moves=1) == [
        Label("marked", seat=0),
        *map(Label, ["turns left: 3", "draws: 2", "home: b1"]),
    ]


def test_labels_speak_for_the_variables_that_they_name():
    more = """
label open for p in players when p.marked "open"
label house for c in [home] "{me}'s house"
label clock "{turns_left} to go,"
    "with {board} laid"
label draws none"""
    assert told(more, moves=1) == [
        Label("open", seat=0),
        Label("p1's house", cell="b1"),
        Label("3 to go, with 1/2 laid"),
    ]


@pytest.mark.parametrize(("seat", "pips"), [(0, ["3"]), (1, ["4"]), (NONE, []), (None, ["3", "4"])])
def test_a_label_that_reads_a_hand_is_shown_only_to_those_who_see_it(seat, pips):
    more = """
let size(p: player) = count(p.hand)
label pips for p in players "{p.hand.pips}"
label size for p in players "{p.size}"
label turns_left none"""
    assert [each.text for each in told(more, seat)] == [*pips, "2", "1"]


def test_a_label_that_faults_is_left_out_and_control_characters_are_harmless():
    more = 'let bad = 1 // draws\nlabel a "{bad}"\nlabel turns_left "x\x1b[2Jy"'
    assert told(more) == [Label("x\ufffd[2Jy")]


@pytest.mark.parametrize(
    ("label", "message"),
    [
        ('label a "{nothing}"', "`nothing`"),
        ('label a "{1 + 1}"', "braces hold a name"),
        ('label a "{draws"', "braces hold a name"),
        ('label a for t in tiles "x"', "some cells or some players"),
        ('label a when draws "x"', "yes or no"),
        ("label nothing none", "there is no var `nothing`"),
        ('label a when made(mark) > 0 "x"', "only if one of its rules uses it"),
        ('label a when any(top(me.hand)) "x"', "only if one of the game's rules does"),
        ('label a "x"\nlabel a "y"', "`label a` is already defined"),
    ],
)
def test_a_mistake_in_a_label(label, message):
    (found,) = said(GAME + label)
    assert message in found


@pytest.mark.parametrize(
    ("change", "texts"),
    [
        ("drop var extra", []),
        ('replace label a "new {extra}"', ["new 0"]),
        ('label a "new {extra}"', ["new 0"]),
        ("drop label a", ["extra: 0"]),
    ],
)
def test_a_house_rule_can_change_a_label_and_is_never_broken_by_one(change, texts):
    base = f'{GAME}var extra: number\nlabel a "old {{extra}}"\nlabel turns_left none'
    variant = variant_from(f"extends base\n{change}", base=base)
    assert [each.text for each in labels(recorded(variant, moves=0).position, 0)] == texts
    assert flattened(variant._merged, variant._program)[1]


def test_wording_changes_neither_the_hash_nor_the_game():
    rule = "rule r after mark: score 1{}\nend e when me.score > 2: win me{}\n"
    plain = GAME + rule.format("", "")
    worded = GAME + rule.format(' "a mark"', ' "three marks"') + 'label a "{draws}"'
    assert fingerprint(merged_from(plain)) == fingerprint(merged_from(worded))
    assert recorded(variant_from(plain)).steps == recorded(variant_from(worded)).steps


def test_mexican_train_shows_whose_train_is_whose_which_are_open_and_that_a_double_waits():
    table = """
extends mexican-train
diagram start:
    a1      | 12/3
    p1.hand | 3/3 0/1
    p2.hand | 4/5
replace setup deal: arrange start
"""
    game = recorded(variant_from(table, players=2), moves=0)
    for move in ("3/3 a2", "pass"):
        game.advance(game.machine.read(move))
    drawn = draw(game.position, 1, labels=labels(game.position, 1))
    assert [" ".join(line.split()) for line in drawn[1:4]] == [
        "a p1's train, open, double waits [12|3][3|3]<a3>",
        "b p2's train <b1>",
        "c shared train <c1>",
    ]
    assert not any(word in "".join(drawn) for word in ("drawn", "marked", "started"))
