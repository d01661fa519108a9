"""What the parser tells the formatter and the editor about single tokens."""

from tilewright.dsl.diagnostics.source import Source
from tilewright.dsl.parsing import lexer, parser


def lines_of(text):
    return next(lexer.declarations(Source.of(text, "test.variant")))


def test_a_word_is_a_keyword_only_where_one_can_stand():
    read = [terminal for _, terminal in parser.terminals(lines_of("move move otherwise"))]
    assert read == ["MOVE", "NAME", "OTHERWISE", "_END"]


def test_what_could_stand_at_a_token():
    lines = lines_of("rule bonus oops lay")
    *_, wrong, later = lines[0].tokens
    assert parser.acceptable_at(lines, wrong) == {"BEFORE", "AFTER"}
    assert parser.acceptable_at(lines, later) is None
