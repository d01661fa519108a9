"""Putting the merged rules in a rulebook's order, and in words."""

from __future__ import annotations

from typing import Any

from ....dsl import core
from ....dsl.checker.moves import rules
from ....dsl.core.types import Type as T
from ....dsl.modules.merge import Entry, Merged
from ....dsl.parsing import syntax as s
from . import breakdown, glossary
from .claims import operands
from .desk import Desk
from .equipment import equipment
from .grammar import joined
from .names import player_name, quoted, spaced
from .outline import Item
from .reader import Place
from .references import mentions
from .steps import ONLY_IF, Instructor, conditional, run_on, under
from .terms import Term, known


def sections(merged: Merged, program: core.Program) -> tuple[Item, ...]:
    desk = Desk(merged, program)
    play = _Play(desk)
    # Each of these depends on what those before it have mentioned.
    setup, turn, end, scoring = play.setup(), play.turn(), play.end(), play.scoring()
    terms = glossary.terms(desk)
    found = {
        "Equipment": equipment(desk),
        "Setup": setup,
        "A turn": turn,
        "Scoring": scoring,
        "The end": end,
        "Terms": terms,
        "Options": glossary.options(desk),
    }
    return tuple(Item("", tuple(items), name, (name,)) for name, items in found.items())


class _Play:
    def __init__(self, desk: Desk) -> None:
        self.desk = desk
        self.merged, self.program = desk.merged, desk.program
        self.reader, self.speaker, self.stops = desk.reader, desk.speaker, desk.stops

    def _condition(self, entry: Entry[Any], names: dict[str, Term]) -> Term:
        when = entry.definition.when
        return self.reader.read(when, Place(entry, names)) if when else known(1, T.TRUTH)

    def _procedure(
        self, entry: Entry[Any], names: dict[str, Term] | None = None, *within: str
    ) -> list[Item]:
        def write(instructor: Instructor) -> list[Item]:
            instructor.in_setup = entry.definition.kind == "setup"
            test = self._condition(entry, names or {})
            if test.is_known(0):
                return []
            body = instructor.block(entry.definition.body, Place(entry, names or {}))
            return instructor.when(test, body)

        return self.desk.defined(entry, write, *within)

    def _rules(self, timing: str, event: str, names: dict[str, Term] | None = None) -> list[Item]:
        found = rules(self.reader.context, timing, event)
        return [item for entry in found for item in self._procedure(entry, names, timing, event)]

    def setup(self) -> list[Item]:
        self.reader.zone_sizes = {core.BOX: len(self.program.tiles)}
        items = [item for e in self.merged.in_order(s.Setup) for item in self._procedure(e)]
        self.reader.zone_sizes = {}
        steps = (
            step.text for item in items for step in (item.children if item.numbered else [item])
        )
        certain = any(
            text.endswith(" starts") and not text.startswith(("if ", "otherwise")) for text in steps
        )
        if len(self.program.seats) == 1:
            return items or [Item("there is nothing to set up")]
        if not certain:
            later = any(
                isinstance(e, core.Do) and e.action == "next"
                for e in core.flatten(self.program.after_round)
            )
            unless = ""
            if later:
                unless = "unless a rule here or under Scoring names another player, "
            elif "next" in self.desk.users:
                unless = "unless a rule names another player, "
            items.append(Item(f"{unless}{player_name(self.program, 0)} starts"))
        return items

    def turn(self) -> list[Item]:
        order = f"play goes round in the order of the seats. {quoted('You')} are the player in turn"
        items = [Item(order)] if len(self.program.seats) > 1 else []
        if before := self._rules("before", "turn"):
            items.append(Item("at the start of your turn:", tuple(before), key=("before",)))
        tiers = {move.name: move.tier for move in self.program.moves}
        moves = sorted(self.merged.all(s.Move), key=lambda e: tiers[e.definition.name.text])
        optional = [move for move in moves if move.definition.optional]
        written: list[Item] = []
        for move in (move for move in moves if not move.definition.optional):
            written += self._move(move, tiers, [item.key[1] for item in written])
        opening = "you must make one of these moves:" if len(written) > 1 else "make this move:"
        items.append(Item(opening, tuple(written), key=("moves",)))
        if extras := [item for move in optional for item in self._move(move, tiers, [])]:
            which = "one of these" if len(extras) > 1 else "this"
            opening = f"in place of any of those moves, you may choose {which}:"
            items.append(Item(opening, tuple(extras), key=("optional",)))
        if after := self._rules("after", "turn"):
            items.append(Item("at the end of your turn:", tuple(after), key=("after",)))
        return items

    def _move(self, entry: Entry[s.Move], tiers: dict[str, int], offered: list[str]) -> list[Item]:
        name = entry.definition.name.text

        def write(instructor: Instructor) -> list[Item]:
            test = self._condition(entry, {})
            if test.is_known(0):
                return []
            rivals = [spaced(other) for other in offered if tiers[other] < tiers[name]]
            tests = operands(test) if test.op == "and" else [test]
            steps = [step for each in tests for step in instructor.requirement(each)]
            steps += self._steps(entry, instructor)
            limits = []
            while steps[1:] and _is_plain_limit(steps[0]):
                limits.append(steps.pop(0).text.removeprefix(ONLY_IF))
            opening = _only_if(rivals, limits)
            if len(steps) == 1 and not steps[0].key and (clause := run_on(steps)):
                return [Item(f"{opening}: {clause}" if opening else clause)]
            return [Item(opening and f"{opening}:", tuple(steps), numbered=len(steps) > 1)]

        return self.desk.defined(entry, write)

    def _steps(self, move: Entry[s.Move], instructor: Instructor) -> list[Item]:
        """The move's own, with the rules before and after it in their places."""
        name = move.definition.name.text
        own = list(instructor.steps(move.definition.body, Place(move)))
        choices = (i for i, (node, _) in enumerate(own, 1) if isinstance(node, s.Pick | s.Require))
        items, chosen = [item for _, item in own], max(choices, default=0)
        # A rule that needs no pick can stop the player before they start choosing.
        early: list[Item] = []
        late: list[Item] = []
        for rule in rules(self.reader.context, "before", name):
            written, picks = rule.definition, instructor.picks
            test = () if written.when is None else (written.when,)
            needs_a_pick = mentions([*test, *written.body], picks)
            (late if needs_a_pick else early).extend(self._procedure(rule, picks, "before", name))
        effects = items[chosen:] + self._rules("after", name, instructor.picks)
        return [*early, *items[:chosen], *late, *(effects or [Item("do nothing")])]

    def scoring(self) -> list[Item]:
        items = []
        if scorers := dict.fromkeys(self.desk.users.get("score", ())):
            items.append(Item(f"for points during play, see {joined([*map(quoted, scorers)])}"))
        self.speaker.round_is_over = True
        if after := self._rules("after", "round"):
            items.append(Item(f"when {self.stops} has ended:", tuple(after), key=("round",)))
        self.speaker.round_is_over = False
        return items

    def end(self) -> list[Item]:
        deciders = [
            name for verb in ("win", "lose", "tie") for name in self.desk.users.get(verb, ())
        ]
        endings = [item for e in self.merged.in_order(s.End) for item in self._procedure(e)]
        items = []
        if endings:
            first = ", and the first that applies decides" if len(endings) > 1 else ""
            opening = f"check after every move whether {self.stops} has ended{first}:"
            items.append(Item(opening, tuple(endings), key=("endings",)))
        if deciding := dict.fromkeys(deciders):
            also = "also " if endings else ""
            names = joined([*map(quoted, deciding)])
            items.append(Item(f"{self.stops} can {also}end during a turn: see {names}"))
        if result := self.merged.one(s.Result):
            items += self.desk.defined(result, lambda instructor: self._result(result, instructor))
        if "share" in self.desk.users and self.program.seats.sides > 1:
            side = "team" if self.program.seats.teams else "player"
            items.append(Item(f"a win that more than one {side} would share is a draw"))
        return items

    def _result(self, entry: Entry[s.Result], instructor: Instructor) -> list[Item]:
        instructor.stops, self.speaker.round_is_over = "the game", True
        test = self._condition(entry, {})
        steps = instructor.block(entry.definition.body, Place(entry))
        steps = steps or [Item("the game is over")]
        if test.is_known(1):
            return [under("once the round has been scored", steps)]
        again = "set up and play another round, keeping the scores"
        if test.op == "known":
            return [Item(again)]
        condition = breakdown.condition(self.speaker, test)
        ending = conditional(condition, steps, "once the round has been scored, ")
        return [*ending, Item(f"otherwise, {again}")]


def _is_plain_limit(step: Item) -> bool:
    return step.text.startswith(ONLY_IF) and not (step.key or step.children)


def _only_if(rivals: list[str], limits: list[str]) -> str:
    """When a move is on offer. `rivals` are the moves that come before it."""
    if len(limits) + bool(rivals) > 1:
        limits = [f"either {limit}" if " or " in limit else limit for limit in limits]
    if rivals:
        limits = [f"you cannot {joined(rivals, 'or')}", *limits]
    return f"only if {', and '.join(limits)}" if limits else ""
