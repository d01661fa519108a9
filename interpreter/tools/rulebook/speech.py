"""Saying a term that is a number, a thing or a collection. claims.py says those that are true."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from string import ascii_uppercase
from typing import Any

from attrs import evolve

from ....dsl import core
from ....dsl.core.types import Type as T
from ....dsl.equipment.boards import Feature
from ....dsl.modules.merge import Entry
from . import claims, groups
from .grammar import YOU, Words, fill, joined
from .names import quoted, stored
from .terms import Term

_ARITHMETIC = {"+": "plus", "-": "minus", "*": "times"}
# A line of play has ends and a centre, where other boards have cells.
_ON_A_LINE = {
    "fitting": "the open ends that {0} matches",
    "fits": "{0} matches {1}",
    "parent": "the tile before {0}",
}


class Speaker:
    def __init__(self, program: core.Program) -> None:
        self.program = program
        # What each local is called at present.
        self.locals: dict[int, Words] = {}
        # The variant's own definitions that have been named, each with one use of it.
        self.mentioned: dict[Entry[Any], Term] = {}
        self.tile = program.tiles.kind.noun
        self.on_a_line = Feature.ARMS in program.board.features
        # Whether the round that `winners` won is this one, as it is in a rule after the round.
        self.round_is_over = False

    def noun(self, kind: T) -> str:
        """The word for one thing of this type, or for one member of it."""
        kind = kind.member or kind
        tiles = dict.fromkeys((T.TILE, T.POSE, T.ZONE, T.NOTHING), self.tile)
        return {**tiles, T.CELL: "end" if self.on_a_line else "cell", T.TRUTH: "answer"}.get(
            kind, kind.name.lower()
        )

    def names(self) -> set[str]:
        return {words.text for words in self.locals.values()}

    def that(self, local: Term, body: Term | None = None) -> Words:
        """What to call a local that stands for each member of a collection in turn."""
        noun, taken = self.noun(local.type), self.names()
        beside = {self.locals[n].text for n in body.locals() & self.locals.keys()} if body else ()
        noun = f"other {noun}" if f"the {noun}" in beside or f"that {noun}" in taken else noun
        if f"that {noun}" in taken or (local.type is T.PLAYER and "that player" in taken):
            return Words(f"{self.noun(local.type)} {ascii_uppercase[len(taken) % 26]}")
        return Words(f"that {noun}", own="their" if local.type is T.PLAYER else "")

    @contextmanager
    def calling(self, local: Term, words: Words) -> Iterator[None]:
        self.locals[local.number] = words
        try:
            yield
        finally:
            del self.locals[local.number]

    def phrase(self, template: str, *parts: Term) -> Words:
        return fill(template, [self.say(part) for part in parts])

    def say(self, term: Term) -> Words:
        if term.op == "local":
            return self.locals[term.number]
        if term.type is T.TRUTH and term.op != "known":
            return Words(f"whether {claims.claim(self, term).tight}")
        words = self._said(term)
        if term.type is T.PLAYER and not words.own and re.fullmatch(r"\S+( \S+)?", words.text):
            return evolve(words, own=f"{words.text}'s")
        return words

    def template(self, term: Term) -> str:
        """The phrase of a built-in or a definition, in the words of this game's equipment."""
        if term.entry:
            self.mentioned.setdefault(term.entry, term)
            return stored(term.entry.definition) if term.op in ("var", "zone") else term.text
        if self.on_a_line:
            return re.sub(r"\bcell", "place", _ON_A_LINE.get(term.op, term.text))
        if term.op.startswith("forward") and term.parts[0].op == "me":
            return term.text.removesuffix(" for {0}")
        return re.sub(r"\btile", self.tile, term.text)

    def _said(self, term: Term) -> Words:
        match term:
            case Term("known", type=T.CHOICE):
                return Words(quoted(term.text))
            case Term("known"):
                truth = "yes" if term.number else "no"
                return Words(truth if term.type is T.TRUTH else str(term.number))
            case Term("me"):
                return YOU
            case Term("winners") if self.program.seats.teams:
                return Words("the winners", plural=True)
            case Term("losers") if len(self.program.seats) == 2:
                return Words("the loser")
            case Term("leaders") if self.program.seats.teams:
                return Words("the team with the highest score")
            case Term("tile", (Term("parent") as place,)):
                return self.say(place)
            case Term("run", (place, Term("on_board"))):
                return fill("the chain of matching tiles through {0}", [self.say(place)])
            case Term("name"):
                return Words(term.text)
            case Term("if", (then, test, otherwise)):
                first = f"{self.say(then).tight} if {claims.claim(self, test).tight}"
                rest = self.say(otherwise)
                rest_text = rest.text if otherwise.op == "if" else rest.tight
                return Words(f"{first}, otherwise {rest_text}", rest.plural, loose=True)
            case Term("index", (Term("list", entries), position)):
                values = joined([self.say(entry).tight for entry in entries], "or")
                numbers = joined([str(n) for n in range(1, len(entries) + 1)], "or")
                chooser = claims.amounting(self, position, numbers)
                return Words(f"{values} respectively, when {chooser}", loose=True)
            case Term("index"):
                return self.phrase("entry {1} of {0}", *term.parts)
        words = self._number(term) if term.type is T.NUMBER else groups.group(self, term)
        return words or self._filled(term)

    def _filled(self, term: Term) -> Words:
        template, parts = self.template(term), [self.say(part) for part in term.parts]
        for index, part in enumerate(term.parts):
            slot = f"{{{index}}}"
            if f"those of {slot}" in template:
                parts[index] = groups.members(self, part)
                template = template.replace(f"those of {slot}", slot)
                return fill(template, parts, plural=parts[index].plural)
            if part.type is T.NUMBER:
                template = re.sub(rf"\b(rank|file)s {re.escape(slot)}", rf"\1 {slot}", template)
            if part.type is T.ZONE:
                template = template.replace(f"among {slot}", f"in {slot}")
        return fill(template, parts)

    def _number(self, term: Term) -> Words | None:
        match term:
            case Term("negative"):
                return evolve(self.phrase("minus {0}", *term.parts), loose=True)
            case Term("*", (Term("//", (Term("+", (value, half)), unit)), again)) if (
                unit.op == "known"
                and again.is_known(unit.number)
                and half.is_known(unit.number // 2)
            ):
                words = self.say(value)
                start = f"{words.text}, and then" if _has_a_floor(value) else f"{words.tight},"
                return Words(f"{start} rounded to the nearest {unit.number}", loose=True)
            case Term("+", (left, Term("if", (bonus, test, nothing)))) if nothing.is_known(0):
                extra = f"{self.say(bonus).tight} if {claims.claim(self, test).tight}"
                return Words(f"{self._operand(left, '+')}, plus {extra}", loose=True)
            case Term("+" | "-" | "*" as op, (left, right)):
                second = self.say(right)
                after = second.text if op != "*" and right.op == "*" else second.tight
                return Words(f"{self._operand(left, op)} {_ARITHMETIC[op]} {after}", loose=True)
            case Term("//"):
                return evolve(
                    self.phrase("{0} divided by {1}, rounded down", *term.parts), loose=True
                )
            case Term("%"):
                text = self.phrase("the remainder of {0} divided by {1}", *term.parts).text
                return Words(text, loose=True)
            case Term("count", (things,)):
                return Words(f"the number of {groups.bare(self, things)}")
            case Term("each count", (source, local, body)):
                passing = Term("where", (source, local, body), source.type, source.value)
                return Words(f"the number of {groups.bare(self, passing)}")
            case Term("max", (value, floor)) if _has_a_floor(term):
                return Words(f"{self.say(value).text}, but at least {floor.number}", loose=True)
            case Term("max" | "min" as op, (_, _, *others)):
                word = ("high" if op == "max" else "low") + ("est" if others else "er")
                return Words(f"the {word} of {self.listed(term.parts)}", loose=True)
            case Term("each sum" | "each max" | "each min" as op, (source, local, body)):
                return groups.total(self, op, source, local, body)
        return None

    def _operand(self, left: Term, op: str) -> str:
        """Sums read from left to right without brackets."""
        words = self.say(left)
        outside = re.sub(r"\(.*\)", "", words.text)
        plain = left.op == "*" or (op != "*" and left.op in ("+", "-") and "," not in outside)
        return words.text if plain else words.tight

    def listed(self, terms: Sequence[Term], word: str = "and") -> str:
        return joined([self.say(term).tight for term in terms], word)


def _has_a_floor(term: Term) -> bool:
    return term.op == "max" and len(term.parts) == 2 and term.parts[1].op == "known"
