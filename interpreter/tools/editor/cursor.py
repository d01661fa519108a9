"""A place in a file: what kind of name belongs there, and which local names reach it."""

from __future__ import annotations

import operator
import re
from collections.abc import Iterator, Sequence
from itertools import pairwise, takewhile

from attrs import frozen

from ....dsl.parsing import lexer
from .outline import NAMED_KINDS, Outline, Symbol, heading, listed, tokens_of, words

_KIND = "|".join(NAMED_KINDS)
# The first pattern that matches the end of the words before a name says what it names.
# A group in the pattern gives the kind of definition.
_ROLES = tuple(
    (re.compile(rf"(?:{pattern})\Z"), role)
    for pattern, role in (
        (r"^extends .*", "file"),
        (rf"^(?:replace|drop) ({_KIND}) ", "inherited"),
        (rf"^({_KIND}) ", "new"),
        (r"^(?:replace )?(player)s (?:\S+ , )*", "new"),
        (r'^set |^example " with (?:\S+ = \S+ , )*', "option"),
        (r"^(?:replace )?rule \S+\s(?:before|after) (?:\S+ ,\s)*", "event"),
        (r"^(?:replace )?(rule|end|setup) [^:]*\sahead of ", "other"),
        (r"^(?:replace )?(?:var \S+|let \S+ \([^)]*) : ", "type"),
        (r"(?:\n|: )arrange ", "diagram"),
        (r"\scan \( |\n(?:play|illegal) .*", "move"),
        (r"\nended by ", "reason"),
        (r"\s\. ", "member"),
    )
)
_ROLE_KINDS = {
    "value": ("local", "player", "choice", "option", "let", "var", "zone"),
    "member": ("let", "var", "zone"),
    "event": ("move",),
    "reason": ("end", "rule", "move", "setup"),
}


@frozen
class Cursor:
    """A word, in the declaration that holds it. `kinds` are those of symbol that it may name."""

    outline: Outline
    lines: list[lexer.Line]
    token: lexer.Token
    role: str
    kinds: tuple[str, ...]

    @classmethod
    def at(cls, outline: Outline, line: int, column: int) -> Cursor | None:
        """The word that this place is in, or is just past."""
        for lines in lexer.declarations(outline.source):
            tokens = tokens_of(lines)
            for index, token in enumerate(tokens):
                span = token.span
                inside = span.line == line and span.column <= column <= span.end_column
                if inside and token.kind == "WORD":
                    return cls(outline, lines, token, *_role(tokens[: index + 1]))
        return None

    def symbols(self) -> list[Symbol]:
        """What could be named here, nearest first."""
        found = [*self._locals(), *self.outline.symbols]
        return [
            symbol
            for symbol in found
            if symbol.kind in self.kinds
            and (symbol.arity or self.role != "member")
            and not (symbol.lines == self.lines and self.role in ("inherited", "other"))
        ]

    @property
    def arity(self) -> int:
        """How many arguments the word is given, counting one before a dot."""
        tokens = tokens_of(self.lines)
        after = words(tokens[tokens.index(self.token) + 1 :])
        given, depth = int(self.role == "member"), 0
        for word in after if after[:1] == ["("] else ():
            depth += (word in "([") - (word in ")]")
            given += depth == 1 and word in "(,"
            if not depth:
                break
        return given

    def _locals(self) -> Iterator[Symbol]:
        yield from self._loop_variables()
        yield from self._bound_above()
        keyword, *rest = heading(self.lines)
        after = words(rest)
        names: list[lexer.Token] = []
        match keyword.text.lower():
            case "let" if after[1:2] == ["("]:
                names = listed(rest[2:])
            case "match":
                names = listed(rest[:3])
            case "tiles" if "as" in after:
                names = listed(rest[after.index("as") + 1 :])
            case "rule":
                for event in words(listed(rest[2:])):
                    yield from self._picks(event)
            case "move" if after:
                yield from self._picks(after[0], inherited_only=True)
        yield from (Symbol("local", name.span, self.lines[:1]) for name in names)

    def _loop_variables(self) -> Iterator[Symbol]:
        """Those of `f(... for x in things)`, which are used before they are named."""
        around: list[list[Symbol]] = []
        reaching: list[list[Symbol]] = []
        for line in self.lines:
            for index, token in enumerate(line.tokens):
                if token is self.token:
                    reaching = around[::-1]
                if token.text == "(":
                    around.append([])
                elif token.text == ")" and around:
                    around.pop()
                elif around and _binds(line.tokens[index : index + 3], "for"):
                    around[-1].append(Symbol("local", line.tokens[index + 1].span, [line]))
        return (symbol for symbols in reaching for symbol in symbols)

    def _bound_above(self) -> Iterator[Symbol]:
        here = self.token.span.line
        above = list(takewhile(lambda line: line.span.line <= here, self.lines[1:]))
        margin = len(above[-1].indent) if above else 0
        for line in reversed(above):
            depth = len(line.indent)
            in_loop = depth < margin or line.span.line == here
            verbs = ["pick", "let", "roll", *["for"] * in_loop]
            if depth <= margin and _binds(line.tokens[:3], *verbs):
                name = line.tokens[1]
                if line.span.line < here or name is self.token or _binds(line.tokens[:3], "for"):
                    yield Symbol("local", name.span, [line])
            margin = min(margin, depth)

    def _picks(self, move: str, *, inherited_only: bool = False) -> Iterator[Symbol]:
        """A move's picks, with those that it keeps by saying `inherited`."""
        for symbol in self.outline.symbols:
            if (symbol.kind, symbol.name) != ("move", move):
                continue
            for line in () if inherited_only and symbol.lines == self.lines else symbol.lines:
                for index in range(len(line.tokens)):
                    if _binds(line.tokens[index : index + 3], "pick"):
                        yield Symbol("local", line.tokens[index + 1].span, [line])
            if "inherited" not in words(tokens_of(symbol.lines)):
                return


def _binds(tokens: Sequence[lexer.Token], *verbs: str) -> bool:
    written = words(tokens)
    return len(written) == 3 and written[0] in verbs and written[2] in ("in", "=")


def _role(tokens: list[lexer.Token]) -> tuple[str, tuple[str, ...]]:
    """What the last of a declaration's tokens so far would name."""
    gaps = (" " if a.span.line == b.span.line else "\n" for a, b in pairwise(tokens))
    before = "".join(map(operator.add, words(tokens), gaps))
    for pattern, role in _ROLES:
        if found := pattern.search(before):
            return role, found.groups() or _ROLE_KINDS.get(role, (role,))
    return "value", _ROLE_KINDS["value"]
