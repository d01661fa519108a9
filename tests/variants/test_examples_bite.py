"""Drop or weaken any part of the rules, and some example fails."""

from functools import cache

import pytest
from attrs import evolve, fields
from tilewright.dsl import VariantError
from tilewright.dsl.lowering import lower_example
from tilewright.dsl.modules import library, loader
from tilewright.dsl.modules.merge import merge
from tilewright.dsl.parsing import syntax as s
from tilewright.interpreter.tools.verify.examples import Run

GAMES = [*(f"game{number}" for number in range(1, 9)), "triangles-simple", "triangles-advanced"]
HOUSE_RULES = [name for name, path in library.built_in().items() if "house-rules" in path.parts]

# Whose examples speak for a base.
WITNESSES = {
    "riski": ["riski", "game2"],
    "triangular": ["triangles-simple", "triangles-advanced"],
    "triangles-simple": ["triangles-simple", "triangles-advanced"],
}
# South has filled the cells that half of each of these rules out.
HARMLESS = {"game3": ["dark & ranks([2, 4, 6, 8])"], "game7": ["light & ranks(1..4)"]}


def weakened_here(node):
    match node:
        case s.Selection():
            yield node.source
        case s.Conditional():
            yield from (node.then, node.otherwise)
        case s.Binary(operator="and" | "&"):
            yield from (node.left, node.right)
        case s.Binary(operator="-"):
            yield node.left
        case s.Binary(operator=">=" | "<" | ">" as operator):
            yield evolve(node, operator={">=": ">", "<": "<=", ">": ">="}[operator])
        case s.If():
            yield from (evolve(node, test=s.Name(node.span, word)) for word in ("yes", "no"))
        case s.Action(face_down=True):
            yield evolve(node, face_down=False)
        case s.Call(name=s.Name(text="turned")):
            yield node.arguments[0]
    if isinstance(node, s.Move | s.Rule | s.Result) and node.when:
        yield evolve(node, when=None)
    if isinstance(node, s.Move) and node.otherwise:
        yield evolve(node, otherwise=False)
    if isinstance(node, s.Procedure) and node.ahead_of:
        yield evolve(node, ahead_of=None)


def weakened(node):
    """Each copy of the node with one part weakened or one statement gone, and that part."""
    yield from ((weaker, node) for weaker in weakened_here(node))
    for field in fields(type(node)):
        value = getattr(node, field.name)
        if isinstance(value, s.Node):
            yield from ((evolve(node, **{field.name: new}), part) for new, part in weakened(value))
        for index, item in enumerate(value if isinstance(value, tuple) else ()):
            if not isinstance(item, s.Node):
                continue
            changes = [((new,), part) for new, part in weakened(item)]
            if isinstance(item, s.Require | s.Action | s.Assign | s.If | s.For | s.Arrange):
                changes += [((), item)] if len(value) > 1 or field.name != "body" else []
            for new, part in changes:
                yield evolve(node, **{field.name: value[:index] + new + value[index + 1 :]}), part


@cache
def merged_variant(name):
    return merge(loader.load(name))


def changed(merged, key, definition):
    table = "entries" if key in merged.entries else "prelude"
    entries, dropped = dict(getattr(merged, table)), dict(merged.dropped)
    if definition:
        entries[key] = evolve(entries[key], definition=definition)
    else:
        dropped[key] = entries.pop(key).definition
    return evolve(merged, **{table: entries}, dropped=dropped)


def fails(merged, example):
    try:
        script = lower_example(merged, example, merged.stack.main)
    except VariantError as refusal:
        # Only an ending that is gone, or ends nothing, may stop the rules from loading.
        first = refusal.diagnostics[0]
        assert first.code == "missing" or first.span.line > example.span.line, str(refusal)
        return True
    return Run(script).failure is not None


@pytest.mark.parametrize("name", ["riski", "triangular", *GAMES, *HOUSE_RULES])
def test_every_part_of_the_rules_is_needed_by_an_example(name):
    own = merged_variant(name)
    witnesses = [merged_variant(each) for each in WITNESSES.get(name, [name])]
    examples = [(merged, each) for merged in witnesses for each in merged.stack.main.file.examples]
    tried, unnoticed = 0, []
    for key, entry in (own.prelude | own.entries).items():
        rule = entry.definition
        if entry.layer is not own.stack.main:
            continue
        dropping = [(None, rule)] if isinstance(rule, s.Procedure) else []
        replaced = [(entry.replaced.definition, rule)] if entry.replaced else []
        for weaker, part in [*dropping, *replaced, *weakened(rule)]:
            tried += 1
            for witness in examples:
                if fails(changed(witness[0], key, weaker), witness[1]):
                    # The next change is near this one, so the same example may well notice it.
                    examples.insert(0, examples.pop(examples.index(witness)))
                    break
            else:
                unnoticed.append(part.span.text)
    assert tried
    assert unnoticed == HARMLESS.get(name, [])
