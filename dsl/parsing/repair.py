"""A syntax tree for a half-typed file, for editors: what is missing is made up, and the rest kept.

What is made up has an empty span, and a made-up name has no text.
"""

from __future__ import annotations

from contextlib import suppress

from attrs import evolve

from .. import limits
from ..diagnostics import VariantError
from ..diagnostics.source import Source, Span
from . import automaton, lexer, syntax
from .automaton import END, Stack
from .lexer import Line, Token
from .parser import feed_tokens, keywords, parse_leniently
from .syntax_errors import Step

# What to put in, best first: what closes something, what a form requires, and what only goes on.
# So a run of them soon ends. Any other keyword or sign comes after these.
_CLOSING = ") ] _DEDENT _END = : NUMBER NAME"
_LIKELIEST = f"{_CLOSING} else on from to by after open tie _INDENT ROW TEXT in where when .. + if"
_TEXTS = {"NUMBER": "0", "TEXT": '""', "ROW": "|"}
_LONGEST_RUN = 30
_MOST_MISTAKES = 12


def repaired(source: Source) -> syntax.File:
    """Its `unread` are the declarations that needed repair, whether or not they could get it."""
    file = parse_leniently(source)[0]
    broken = {each.span.line: each.span for each in file.unread[: limits.ERRORS]}
    found = list(file.declarations)
    for lines in lexer.declarations(source) if broken else ():
        if whole := broken.get(lines[0].span.line):
            with suppress(VariantError):
                # Trying tokens on a stack spoils its lists, so the tree is built afresh.
                if (kept := _mended(lines)) and (
                    stack := feed_tokens(automaton.start(), kept[::-1], [])
                ):
                    found.append(evolve(automaton.top_value(stack), span=whole))
    return evolve(file, declarations=tuple(sorted(found, key=lambda each: each.span.line)))


def _mended(lines: list[Line]) -> list[Token]:
    """Before each token that is refused, puts in what lets it stand, or else leaves it out.

    After too many mistakes the rest is left out. If the first word is wrong, nothing is kept.
    """
    pending: list[Token] = []
    with suppress(VariantError):
        pending.extend(lexer.tokens(lines))
    pending = [Token(END, "", pending[-1].span), *reversed(pending)]
    kept: list[Token] = []
    stack = automaton.start()
    mistakes = 0
    while pending and mistakes <= _MOST_MISTAKES:
        trace: list[Step] = []
        is_whole = feed_tokens(stack, pending, trace) is not None
        kept += [token for token, _, _ in trace]
        if is_whole:
            return kept
        refused, stack = kept.pop(), trace[-1][2]
        if not kept:
            break
        if (mistakes := mistakes + 1) == _MOST_MISTAKES:
            refused, pending = Token(END, "", refused.span), []
        if fillers := _fillers(stack, refused):
            pending += [refused, *reversed(fillers)]
    return []


def _fillers(stack: Stack, refused: Token) -> list[Token]:
    """One that is enough, or else a run of them that closes what is open. None if neither is."""
    at = refused.span
    span = Span(at.source, at.line, at.column, at.line, at.column)
    known = keywords()
    tokens = [
        Token(known.get(word, word), word if word in known else _TEXTS.get(word, ""), span)
        for word in dict.fromkeys([*_LIKELIEST.split(), *sorted(known)])
    ]
    run: list[Token] = []
    while len(run) < _LONGEST_RUN:
        steps = [(each, after) for each in tokens if (after := feed_tokens(stack, [each], []))]
        # After `play`, anything at all would be taken for the text of a move.
        steps = [step for step in steps if "REST_OF_LINE" not in automaton.choices(step[1])]
        for each, after in steps:
            if feed_tokens(after, [refused], []):
                return [*run, each]
        if not steps:
            break
        run.append(steps[0][0])
        stack = steps[0][1]
    return []
