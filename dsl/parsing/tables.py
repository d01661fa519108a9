"""The grammar's LALR tables. lark builds them in half a second, and they are cached as JSON.

lark can cache its own parser, but importing it and loading that cache takes 43 ms of processor
time, where these tables take 3 ms. That would add a tenth to the start of every command, so lark is
imported only to build them, and automaton.py runs them. (Measured with lark 1.3.1.)

`_build` reads lark's parse table, which is not public: try a new version before raising the bound
in pyproject.toml.
"""

from __future__ import annotations

import json
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from ..files.cache import remembered

if TYPE_CHECKING:
    import lark

GRAMMAR = Path(__file__).with_name("grammar.lark")


class Production(NamedTuple):
    """`origin` is made of `size` symbols.

    `children` gives the places of the symbols that are kept, and None for an absent `[x]`.
    """

    origin: str
    size: int
    children: list[int | None]
    # The function of builder.py to call.
    builder: str
    # lark's `?rule`: with only one child, the child is used and the builder is not called.
    transparent: bool


class Tables(NamedTuple):
    """An action `n` shifts to state n, and `~n` reduces by production n."""

    actions: list[dict[str, int]]
    productions: list[Production]
    start: int
    end: int
    # Every keyword and sign, with lark's name for it.
    keywords: dict[str, str]


@cache
def tables() -> Tables:
    recipe = GRAMMAR.read_bytes() + Path(__file__).read_bytes()
    text = remembered("parser", recipe, lambda: json.dumps(_build()).encode())
    actions, productions, *rest = json.loads(text)
    return Tables(actions, [Production(*each) for each in productions], *rest)


def _build() -> Tables:
    import lark

    parser = lark.Lark(GRAMMAR.read_text(encoding="utf-8"), parser="lalr", lexer="basic")
    machine: Any = parser.parse_interactive("").parser_state.parse_conf
    numbers = {rule: ~number for number, rule in enumerate(parser.rules)}
    actions = [
        {symbol: numbers.get(target, target) for symbol, (_, target) in row.items()}
        for _, row in sorted(machine.states.items())
    ]
    productions = [_production(rule) for rule in parser.rules]
    keywords = dict(sorted((each.pattern.value, each.name) for each in parser.terminals))
    return Tables(actions, productions, machine.start_state, machine.end_state, keywords)


def _production(rule: lark.grammar.Rule) -> Production:
    symbols = enumerate(rule.expansion)
    children: list[int | None] = []
    for absent in rule.options.empty_indices or [False] * len(rule.expansion):
        if absent:
            children.append(None)
            continue
        place, symbol = next(symbols)
        if rule.options.keep_all_tokens or not getattr(symbol, "filter_out", False):
            children.append(place)
    origin, transparent = str(rule.origin.name), rule.options.expand1 and not rule.alias
    return Production(origin, len(rule.expansion), children, rule.alias or origin, transparent)
