import random

import pytest
from tilewright.dsl.diagnostics.source import Source
from tilewright.dsl.modules import library
from tilewright.dsl.parsing import lexer, parser
from tilewright.dsl.parsing import syntax as s
from tilewright.dsl.parsing.repair import repaired


def names(text):
    declarations = repaired(Source.of(text, "")).declarations
    nodes = (node for each in declarations for node in s.walk(each))
    return " ".join(node.text for node in nodes if isinstance(node, s.Name) and node.text)


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("let f(a, b) = a +", "f a b a"),
        ("let a = f(1, g(b, [c", "a f g b c"),
        ("move m:\n    put x\n    score y", "m x y"),
        ("rule r after m when (:\n    score y", "r y m"),
        ("rule r after m: score f(a b) + c", "r f a b c m"),
        ('example "" with goal', "goal"),
        ("diagram d:", "d"),
        ("rlue r after m: score 1\nlet a = 1", "a"),
    ],
)
def test_the_names_of_a_broken_declaration_are_kept(text, kept):
    assert names(text) == kept


def test_a_sound_file_is_left_as_it_is():
    source = library.prelude().file.source
    assert repaired(source) == parser.parse(source)


def test_a_file_cut_short_keeps_each_of_its_definitions():
    chance = random.Random(0)
    for path in library.built_in().values():
        text = path.read_text(encoding="utf-8")
        whole = parser.parse(Source.of(text, "")).declarations
        last = chance.choice([each for each in whole if isinstance(each, s.Definition | s.Replace)])
        lines = text.splitlines()[: chance.randint(last.span.line, last.span.end_line)]
        token = chance.choice(lexer.line_tokens(last.span.source, len(lines)) or [None])
        lines[-1] = lines[-1][: token.span.end_column - 1] if token else ""
        found = repaired(Source.of("\n".join(lines), "")).declarations
        assert [type(each) for each in found] == [type(each) for each in whole[: len(found)]]
        assert found[-1].span.line == last.span.line, lines[-1]
