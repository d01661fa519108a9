"""Saying what a syntax error is, in the author's words rather than the grammar's."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise, takewhile

from ..core.builtins import ACTIONS
from ..diagnostics import Diagnostic, alphabets, nearest
from ..diagnostics.source import Span
from . import automaton
from .lexer import LAYOUT, Token
from .tables import tables

# A token, the terminal that it was taken for, and the stack before it.
Step = tuple[Token, str, automaton.Stack]

_PLAIN_WORDS = {
    "NAME": "a name",
    "NUMBER": "a number",
    "TEXT": "text in quotes",
    "ROW": "a row such as `4 | . . s1/2`",
    "REST_OF_LINE": "something more",
    "_END": "the end of the line",
    "_INDENT": "an indented block",
    "_DEDENT": "the end of the block",
}
_FOUND = _PLAIN_WORDS | {automaton.END: "nothing"}
_CLOSERS = {"(": ")", "[": "]"}
_QUOTES = '"\u201c\u201d\u201e\u00ab\u00bb'
# After an expression, any operator could follow. A message lists only these, to stay short.
_CONTINUATIONS = (":", ")", "]", "=", "on", "into", "under", "to", "from", "else", "by")
_STATEMENTS = {*(action.usage.split()[0] for action in ACTIONS.values())}
_STATEMENTS |= {"pick", "require", "roll", "arrange", "inherited", "if", "else", "for"}
_STATEMENTS |= {"given", "play", "illegal", "expect", "ended"}
_OTHER_VERBS = {
    "draw": "to draw a tile, write `deal 1 from stack to me.hand`; for a drawn game, `tie`",
    "discard": "write `remove TILE`, or `put TILE into ZONE`",
    **dict.fromkeys(["skip", "miss"], "the next player misses a turn with `next me.next.next`"),
    **dict.fromkeys(
        ["turn", "rotate", "flip"],
        "`put tile.rotated on tile.cell` turns a tile round; `show` and `hide` turn it over",
    ),
}
_OTHER_SPELLINGS = {
    "/": "to divide, write `//`; a tile is written without spaces, as in `1/2`",
    "//": "a comment starts with `#`",
    "&": "to join two tests, write `and`",
    "|": "to join two tests, write `or`",
    "!": "write `not`, or `!=` for `is not equal`",
    "is": "write `==` to compare, or `is empty`",
    "elif": "write `else if`",
    "then": "write a colon",
    ";": "put each statement on a line of its own",
    "{": "a block starts with a colon, and is indented",
    "\u00d7": "write the letter `x` in a board's size, and `*` to multiply",
    **dict.fromkeys("'\u2018\u2019`", 'text goes in double quotes: "like this"'),
    **dict.fromkeys("\u2010\u2011\u2013\u2014\u2212", "write a plain hyphen, `-`"),
    "\u2026": "a range has two dots, as in `1..3`",
}


def diagnose(trace: list[Step], later: list[Token]) -> Diagnostic:
    """The last token of the trace cannot stand where it does; `later` are those after it."""
    failure = _UnexpectedToken(trace, later)
    return next(failure.causes(), None) or failure.unexpected()


def is_follow_on(previous: Diagnostic, line: Sequence[Token]) -> bool:
    """Whether this line's error follows from the previous one: a missing indent or bracket."""
    texts = [token.text.lower() for token in line]
    if previous.code == "unclosed":
        return sum(map(texts.count, _CLOSERS.values())) > sum(map(texts.count, _CLOSERS))
    return previous.code == "indent" and texts[0] in _STATEMENTS


def mixed_alphabets(token: Token) -> Diagnostic | None:
    if letter := alphabets.intruder(token.text):
        message = f"`{token.text}` mixes alphabets: it has {alphabets.described(letter)} in it"
        return Diagnostic("mixed-alphabets", message, token.span, "type the word again")
    return None


class _UnexpectedToken:
    def __init__(self, trace: list[Step], later: list[Token]) -> None:
        self.token, _, stack = trace[-1]
        self.expected = automaton.accepts(stack)
        self.words = [word for word, name in tables().keywords.items() if name in self.expected]
        # The statement at fault, which may run over several lines: as far as was read, and whole.
        before = takewhile(lambda step: step[0].kind not in LAYOUT, reversed(trace[:-1]))
        self.read = [*reversed(list(before)), trace[-1]]
        rest = takewhile(lambda token: token.kind not in LAYOUT, [self.token, *later])
        self.line = [*(step[0] for step in self.read[:-1]), *rest]

    def causes(self) -> Iterator[Diagnostic]:
        """The likely causes, likeliest first."""
        for token in self.line:
            if token.kind == "SIGN" and token.text in _QUOTES:
                hint = "close it on the same line; a longer text is several in a row"
                yield Diagnostic("unclosed", "this quote has no partner", token.span, hint)
        if self.token.kind == "WORD" and (mixed := mixed_alphabets(self.token)):
            yield mixed
        yield from self._missing_colon()
        yield from self._unclosed_bracket()
        yield from self._assignment()
        yield from self._indent()

    def _missing_colon(self) -> Iterator[Diagnostic]:
        colon = tables().keywords[":"]
        for (last, _, _), (token, _, stack) in pairwise(self.read):
            ends_line = token.kind == "_END" or token.span.line > last.span.line
            starts_block = token is self.token or token.text.lower() == "if"
            if ends_line and starts_block and automaton.can_accept(stack, colon):
                yield Diagnostic("syntax", "this line needs a colon at its end", _after(last))

    def _unclosed_bracket(self) -> Iterator[Diagnostic]:
        opened: list[Token] = []
        for token in self.line:
            if token.kind == "SIGN" and token.text in _CLOSERS:
                opened.append(token)
            elif token.kind == "SIGN" and token.text in _CLOSERS.values():
                if opened:
                    opened.pop()
                elif token is self.token:
                    yield Diagnostic("unclosed", "this bracket closes nothing", token.span)
        ran_out = self.token.kind == "_END" and "CELL_NAME" in self.expected
        if opened and (_CLOSERS[opened[-1].text] in self.words or ran_out):
            hint = f"add `{_CLOSERS[opened[-1].text]}`; a line goes on only if the next is indented"
            yield Diagnostic("unclosed", "this bracket is never closed", opened[-1].span, hint)

    def _assignment(self) -> Iterator[Diagnostic]:
        signs = [token.text for token in self.line if token.kind == "SIGN"]
        span, text = self.token.span, self.token.text
        for word, token, equals in zip(self.line, self.line[1:], self.line[2:], strict=False):
            sign = token.text
            if word.text.lower() == "score" and sign in ("+", "-") and equals.text == "=":
                hint = f"write `score {sign.strip('+')}10`, or `set me.score = me.score {sign} 10`"
                yield Diagnostic("syntax", f"there is no `{sign}=`", token.span, hint)
        if text == "=" and "==" in self.words:
            yield Diagnostic("syntax", "`=` does not compare", span, "write `==`")
        if text == "==" and "=" in self.words:
            yield Diagnostic("syntax", "`==` compares, and gives no value", span, "write `=`")
        if self.token.kind == "WORD" and "set" in self.words and "=" in signs:
            target = list(takewhile(lambda t: t.text not in ("=", "+", "-"), self.line[1:]))
            if not target or target[0].text in (".", "("):
                name = span.through(target[-1].span).text if target else text
                hint = f"write `set {name} = ...` to change it"
                hint += "" if target else f", or `let {name} = ...` to define it"
                yield Diagnostic("syntax", "this line needs `set` or `let` in front", span, hint)
        if text in ("+", "-") and "=" in self.words and "=" in signs:
            hint = f"write it out, as in `set total = total {text} 1`"
            yield Diagnostic("syntax", f"there is no `{text}=`", span, hint)

    def _indent(self) -> Iterator[Diagnostic]:
        if "_INDENT" in self.expected and self.token.kind != "_INDENT":
            last = automaton.span_before_top(self.read[0][2]) or self.token.span
            message = "expected an indented block after this colon"
            yield Diagnostic("indent", message, last, "indent the lines that belong to it")
        if len(self.read) > 1 and "_END" in self.expected:
            previous = self.read[-2][0]
            if self.token.text and self.token.span.line > previous.span.line:
                message = "this line is indented, so it is read as the rest of the line above"
                hint = "line it up with the lines that it belongs with"
                yield Diagnostic("indent", message, self.token.span, hint)

    def unexpected(self) -> Diagnostic:
        token = self.token
        message = f"expected {self._wanted()}, but found {_found(token)}"
        return Diagnostic("syntax", message, token.span, self._hint())

    def _wanted(self) -> str:
        words = self.words
        if "CELL_NAME" in self.expected:
            return "a value"
        if "variant" in words:
            return "a declaration, such as `rule`, `move` or `set`"
        if "require" in words:
            return "a statement, such as `put`, `score` or `require`"
        if "." in words or "+" in words or "where" in words:
            words = [word for word in words if word in _CONTINUATIONS]
        options = [f"`{word}`" for word in words]
        options += [text for terminal, text in _PLAIN_WORDS.items() if terminal in self.expected]
        *others, last = options or ["nothing more"]
        return f"{', '.join(others)} or {last}" if others else last

    def _hint(self) -> str:
        word = self.token.text.lower()
        previous = self.read[-2][0] if len(self.read) > 1 else self.token
        if previous.text == "." and self.token.kind == "NUMBER":
            return "numbers are whole; a range has two dots, as in `1..3`"
        if previous.text.lower() == "is":
            return _OTHER_SPELLINGS["is"]
        if previous.text.lower() in ("win", "lose") and self.token.kind == "_END":
            return f"say who, as in `{previous.text.lower()} me`"
        if word in _OTHER_VERBS and "require" in self.words:
            return _OTHER_VERBS[word]
        if hint := self._hint_for_the_line():
            return hint
        if "variant" in self.words and word in _STATEMENTS:
            return "a statement belongs in a `move`, `rule`, `setup` or `example`, and is indented"
        if word in _OTHER_SPELLINGS and word != "is":
            return _OTHER_SPELLINGS[word]
        keywords = [each for each in self.words if each.isalpha()]
        if word in tables().keywords:
            # It is spelt rightly, and `for` is no slip for `or`.
            keywords = [each for each in keywords if each not in ("and", "or")]
        if self.token.kind == "WORD" and (hint := nearest(word, keywords)):
            return hint
        if self.expected == {"TEXT"}:
            return 'text goes in double quotes: "like this"'
        return ""

    def _hint_for_the_line(self) -> str:
        """By how the line starts, as far as the word at fault."""
        words = [token.text.lower() for token, _, _ in self.read]
        match words[words[0] == "replace" :]:
            case ["rule", "before" | "after" as timing, event] if self.token.kind == "WORD":
                return f"a rule needs a name, as in `rule bonus {timing} {event}`"
            case ["setup", ":"]:
                return "a setup needs a name, as in `setup deal:`"
            case ["end", _, ":"] | ["end", "when", _]:
                return "an ending has a name and a test, as in `end blocked when stuck: lose me`"
            case ["var", name, ":", _, ","]:
                return f"a variable has a type: number the cases, as in `var {name}: number`"
            case ["pick", _, "in", *_, "of"] | ["pick", _] if "of" in (t.text for t in self.line):
                return "to pick several, write `pick group as 2..3 of me.hand`"
            case ["expect", who, "wins" | "won"]:
                return f"write `expect winners == {who}`"
            case [*_, ":", "if" | "for" as word]:
                return f"`{word}` starts a line of its own; a rule can also say `when`"
            case ["example", *_, ":", "given"]:
                return "`given` starts a line of its own"
            case ["for", _, "in", *_, "for" | ","] | ["for", _, ","]:
                return "nest the loops, with the second `for` on a line of its own"
            case [*start, "for" | ","] if self._is_in_a_loop(start):
                return "nest the loops, as in `sum(sum(x * y for y in 1..2) for x in 1..2)`"
            case [*start, ")"] if "for" in start and "if" in start[start.index("for") :]:
                return "to leave some out, write `for t in me.hand where it.double`"
            case [*start, ","] if {"remove", "take", "show", "hide", "put"} & {*start}:
                return "to name several tiles, write `a + b`"
        return ""

    def _is_in_a_loop(self, words: list[str]) -> bool:
        """Whether the innermost open bracket has a `for` in it."""
        depth = 0
        for word in reversed(words):
            depth += (word in _CLOSERS.values()) - (word in _CLOSERS)
            if depth < 0 or (word == "for" and not depth):
                return word == "for" and words.count("(") > words.count(")")
        return False


def _found(token: Token) -> str:
    if not token.text:
        return _FOUND[token.kind]
    if token.kind == "SIGN" and not (token.text.isascii() and token.text.isprintable()):
        return alphabets.spelt_out(token.text)
    return "a row of a diagram" if token.kind == "ROW" else f"`{token.text}`"


def _after(token: Token) -> Span:
    return token.span.part(len(token.text), len(token.text) + 1)
