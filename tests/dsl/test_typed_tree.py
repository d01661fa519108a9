import pytest
from tilewright.dsl import VariantError
from tilewright.dsl.checker import Scope, references
from tilewright.dsl.checker import typed as t
from tilewright.dsl.core.types import Type as T
from tilewright.dsl.diagnostics import suggested
from tilewright.dsl.lowering import compile_variant, lower
from tilewright.dsl.modules import loader
from tilewright.dsl.modules.merge import Entry, merge

from support import merged_from, playable_names, variant_from

GAME = """
players south, north
board 4 x 4 squares
tiles dominoes 0..3
zone hand per player private
zone stack hidden
var flag: truth
option on = yes
option pace in fast, slow = fast
let same(x) = x
let table(x) = [1, 2, 4]
let pile(p) = stack
move lay:
    pick tile in me.hand
    pick cell in empty
    put tile on cell
end done when stuck: tie
"""


def rule(*lines):
    return merged_from(GAME + "rule r after lay:\n" + "".join(f"    {each}\n" for each in lines))


def checked(*lines):
    return compile_variant(rule(*lines), {}, None).checked


def value(text):
    (move,) = checked(f"let v = {text}").tree.moves
    return move.rules_after[0].body[0].value


@pytest.mark.parametrize(
    ("text", "node", "kind"),
    [
        ("tile", t.LocalUse, T.TILE),
        ("north", t.Player, T.PLAYER),
        ("slow", t.Choice, T.CHOICE),
        ("pace", t.Option, T.CHOICE),
        ("flag", t.Variable, T.TRUTH),
        ("me.hand", t.OwnZone, T.ZONE),
        ("top(stack)", t.PrimitiveCall, T.TILES),
        ("tile.top", t.Use, T.NUMBER),
        ("count(stack)", t.FormCall, T.NUMBER),
        ("can(lay)", t.Can, T.TRUTH),
    ],
)
def test_a_name_keeps_its_place_its_type_and_what_it_means(text, node, kind):
    found = value(text)
    assert (type(found), found.type, found.span.text) == (node, kind, text)


def test_each_use_of_a_let_has_a_body_of_its_own_types():
    first, second = map(t.unconverted, value("same(tile) in same(stack)").parts)
    assert first.entry is second.entry
    assert (first.body.type, second.body.type) == (T.TILE, T.ZONE)
    assert first.body.local is first.parameters[0]


def test_a_rule_names_the_very_pick_of_its_move():
    (move,) = checked("take tile").tree.moves
    (taken,) = move.rules_after[0].body[0].arguments
    assert t.unconverted(taken).local is move.legality.picks[0]


def test_checking_goes_on_past_a_mistake():
    found = checked("put nonsense on cell", "if rubbish: score tile", "score 1")
    put, branch, score = found.tree.moves[0].rules_after[0].body
    assert [each.span.text for each in found.problems] == ["nonsense", "rubbish", "tile"]
    assert [each.local.name.text for each in put.rest] == ["cell"]
    assert isinstance(branch.test, t.Invalid)
    assert isinstance(score, t.Action)
    assert not found.is_sound


def test_the_names_in_a_hint_are_data():
    (problem,) = checked("score count(stak)").problems
    assert suggested(problem).names == ("stack",)
    assert suggested(problem).is_close


@pytest.mark.parametrize(
    "lines",
    [
        ["score table(1)[2]"],
        ["score table(tile)[2]"],
        ["score table(pile(me))[2]"],
        ["score table(on and yes)[2]"],
        ["let a = table(south.hand)", "let b = [a]", "score b[2]"],
    ],
)
def test_a_written_list_is_known_through_names(lines):
    effects = lower(rule(*lines)).moves[0].effects
    entry = effects[-1].then[0].body[-1].arguments[0]
    assert (entry.op, [each.value for each in entry.arguments]) == ("entry", [2, 1, 2, 4])


@pytest.mark.parametrize(
    "lines", [["score table(me)[2]"], ["score same([1, 2])[2]"], ["let a = flag", "set a = yes"]]
)
def test_a_value_that_was_worked_out_is_no_list_or_variable(lines):
    with pytest.raises(VariantError, match=r"expected a list|cannot be changed"):
        lower(rule(*lines))


@pytest.mark.parametrize("name", playable_names())
def test_resolving_without_types_agrees_with_the_typed_tree(name):
    merged = merge(loader.load(name))
    for procedure in compile_variant(merged, {}, None).checked.tree.procedures:
        entry = procedure.entry
        meant = {r.span: r.target for r in references(merged, entry.definition, Scope.of(entry))}
        for node in (node for node in t.expressions(procedure) if node.span in meant):
            target = meant[node.span]
            if isinstance(node, t.LocalUse):
                assert target.name == node.local.name
            elif isinstance(target, Entry) and not isinstance(node, t.Convert):
                assert target is getattr(node, "first", node).entry


@pytest.mark.parametrize("argument", ["max([1])", "min([sum([2])])", "can(gone)"])
def test_an_argument_that_lowers_to_a_constant_keeps_a_list_a_list(argument):
    base = "players 1\ntiles 1 pieces\nmove go\nmove gone\nend done when moves == 1: tie"
    text = "extends base\ndrop move gone\nlet table(n) = [1, 5]\n"
    text += f"rule bonus after go: score table({argument})[2]"
    assert variant_from(text, base=base).start().play("go").result.scores == (5,)
