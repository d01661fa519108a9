"""Pygments finds this by an entry point, for `.variant` files and ```tilewright blocks."""

from __future__ import annotations

import re
from collections.abc import Iterator

from pygments import token
from pygments.lexer import Lexer

from .highlighting import scopes

_TOKENS = {
    "comment.line.number-sign": token.Comment.Single,
    "string.quoted.double": token.String.Double,
    "keyword.control": token.Keyword,
    "keyword.other": token.Keyword.Reserved,
    "keyword.operator": token.Operator,
    "entity.name.function": token.Name.Function,
    "entity.name.namespace": token.Name.Namespace,
    "entity.name.tag": token.Name.Label,
    "variable.other.property": token.Name.Attribute,
    "constant.language": token.Name.Constant,
    "constant.numeric": token.Number,
    "constant.other": token.String.Symbol,
}


class TilewrightLexer(Lexer):
    name = "Tilewright"
    aliases = ["tilewright", "variant"]  # noqa: RUF012
    filenames = ["*.variant"]  # noqa: RUF012

    def get_tokens_unprocessed(self, text: str) -> Iterator[tuple[int, token._TokenType, str]]:
        done = 0
        for line in re.finditer(".+", text):
            for start, end, scope in scopes(line[0]):
                offset = line.start() + start
                if done < offset:
                    yield done, token.Text, text[done:offset]
                yield offset, _TOKENS[scope], line[0][start:end]
                done = line.start() + end
        if done < len(text):
            yield done, token.Text, text[done:]
