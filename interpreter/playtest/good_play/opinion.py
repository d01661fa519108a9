"""The second opinion on one variant: who is ahead in good play, and how surely that is known."""

from __future__ import annotations

from abc import ABC, abstractmethod
from functools import cached_property
from typing import Any

from attrs import frozen

from ....dsl.diagnostics import counted
from ...game import program_of
from ...machine.secrets import has_secrets
from ..fair_share import Edge, fair_share
from ..fairness import Gap, points, side_of, unfairness
from ..figures import Figure, percentage_points, written
from ..intervals import FIRM, Estimate, wilson
from ..shortfall import Shortfall, about
from ..summary import Summary, edges_of
from ..wording import in_play, listed, percent
from .evidence import CUT_OFF_SECONDS, Evidence
from .leads import Lead, between, families

# A gap that cannot be wider than this is called close. Any wider, and the games "cannot tell".
_CLOSE = 0.05
# Games that are worth less than this share of their number are said to be alike.
_DISTINCT = 0.9


class SecondOpinion(ABC):
    @property
    @abstractmethod
    def grounds(self) -> list[str]:
        """What is proved, what is estimated, and whether random play says the same."""

    @property
    @abstractmethod
    def conclusion(self) -> str: ...

    @property
    def advice(self) -> str:
        """How the conclusion ends if the games cannot tell."""
        return ""

    @abstractmethod
    def as_json(self) -> dict[str, Any]: ...


def cautions(*evidence: Evidence) -> list[str]:
    """What limits the worth of the games."""
    first, said = evidence[0], []
    if first.is_cut:
        said.append(
            f"The clock cut these games short after {CUT_OFF_SECONDS} seconds, so another run of"
            " this seed may play more or fewer."
        )
    if any(each.guesses_points for each in evidence):
        said.append("The bot had to guess whether points are good or bad: see `check`.")
    if len(first.sides) > 1 and any(has_secrets(program_of(e.games.variant)) for e in evidence):
        said.append("The bot does not bluff, so a game of bluff may go otherwise between people.")
    if len(first.sides) > 2:
        said.append(
            "A side that cannot win may still decide who does, and the bot does so by habit."
        )
    if unfinished := sum(each.games.unfinished for each in evidence):
        games = counted(sum(each.games.games for each in evidence), "game")
        when = (
            f" after {first.limit:,} moves, and might have gone either way" if first.limit else ""
        )
        said.append(f"Of the {games}, {unfinished:,} had not ended{when}.")
    if fixed := list(filter(_shows_habits, evidence)):
        worth = round(min(each.worth for each in fixed))
        alike = f" Many start with the same moves, so they are worth only {counted(worth, 'game')}."
        alike *= worth < _DISTINCT * first.games.games
        said.append(
            f"With no chance in the rules, the games show this bot's habits in one position.{alike}"
        )
    if first.stronger:
        results = " of A, and ".join(_results(each.stronger) for each in evidence if each.stronger)
        said.append(in_play([first.stronger.bot], results + " of B" * (len(evidence) > 1) + "."))
    return said


def _shows_habits(evidence: Evidence) -> bool:
    """Beside a proof it matters only as the reason why many games can show so little."""
    are_alike = evidence.worth < _DISTINCT * evidence.games.games
    return not evidence.has_chance and (are_alike or not evidence.proof.is_exact)


def _results(evidence: Evidence) -> str:
    wins = (
        f"{side} won {n:,}" for side, n in zip(evidence.sides, evidence.games.wins, strict=True)
    )
    return f"{listed(wins)} in {counted(evidence.games.games, 'game')}"


def more_games(evidence: Evidence, shortfall: Shortfall | None, what: str) -> str:
    if evidence.stronger and evidence.proof.solutions:
        return "A longer `solve` may settle it; more games would show only one bot's habits."
    games = about(shortfall.played + shortfall.more if shortfall else 10 * evidence.games.games)
    how = evidence.advice or f"For more, add --bots {evidence.bot} --games {games}."
    return f"{shortfall.sentence(what)} {how}" if shortfall else how


def opinion_of(random: Summary, evidence: Evidence) -> Opinion:
    return (_OfSides if len(evidence.sides) > 1 else _OfPatience)(random, evidence)


@frozen(slots=False)
class Opinion(SecondOpinion):
    random: Summary
    evidence: Evidence

    @property
    def favours(self) -> int | None:
        """The side that is shown to be ahead of every other."""
        return None

    @property
    def proved_ahead(self) -> str | None:
        """The name of the side that perfect play favours."""
        return None

    @property
    def edges(self) -> list[Edge]:
        """Those that the games show, where nothing is proved."""
        return []

    @property
    def open_edges(self) -> list[Edge]:
        """Those of random play that good play neither confirms nor rules out."""
        return []

    @property
    def figures(self) -> list[Figure]:
        """The few of good play that are worth showing beside those of random play."""
        return [
            each
            for each in self.evidence.games.figures.values()
            if each.telling and (each.section in ("results", "order") or each.name == "mean_moves")
        ]

    @property
    def grounds(self) -> list[str]:
        evidence = self.evidence
        estimated = [in_play([evidence.bot], self._estimated()), *cautions(evidence)]
        return [
            f"Proved: {evidence.proof.in_words(evidence.sides)}",
            f"Estimated: {' '.join(estimated)}",
            *filter(None, [self._contrast()]),
        ]

    def as_json(self) -> dict[str, Any]:
        return self.evidence.games.as_json() | {
            "verdict": " ".join([self.conclusion, *self.grounds]),
            "partial": self.evidence.is_cut,
            "favours": self.favours,
        }

    @abstractmethod
    def _estimated(self) -> str: ...

    @abstractmethod
    def _contrast(self) -> str:
        """With random play."""


class _OfPatience(Opinion):
    @property
    def conclusion(self) -> str:
        proof = self.evidence.proof
        perfect = proof.bounds(proof.wins(0))
        if proof.same_deals and perfect.low == perfect.high:
            return (
                f"With perfect play, the game {'is' if perfect.low else 'cannot be'} won (proved)."
            )
        good = f"In good play, the game is won {_range(self._won())} of the time (estimated)."
        if not proof.decided:
            return good
        return f"With perfect play, {_range(perfect)} of the deals can be won (proved). {good}"

    def _won(self, chance: float = 0.05) -> Estimate:
        games, worth = self.evidence.games, self.evidence.worth
        least, most = (
            wilson((games.wins[0] + extra) / games.games, worth, chance)
            for extra in (0, self.evidence.given_up)
        )
        return Estimate(least.value, least.low, most.high)

    def _estimated(self) -> str:
        games = self.evidence.games
        return f"{games.wins[0]:,} of {counted(games.games, 'game')} were won."

    def _contrast(self) -> str:
        proof, random = self.evidence.proof, self.random.figures["first_seat_wins"].estimate
        if max(self._won(FIRM).low, proof.bounds(proof.wins(0), FIRM).low) <= random.high:
            return ""
        return f"Skill counts: random play wins only {written(random.value, True)} of the time."


class _OfSides(Opinion):
    @property
    def favours(self) -> int | None:
        if self._proved_side is not None or not any(each.is_by_seat for each in self._shown):
            return self._proved_side
        best, second, *_ = families(self.evidence)[0]
        if not between(best, second, self.evidence).is_firm:
            return None
        return self.evidence.sides.index(side_of(best))

    @property
    def proved_ahead(self) -> str | None:
        return None if self._proved_side is None else self.evidence.sides[self._proved_side]

    @property
    def edges(self) -> list[Edge]:
        if self._proved_side is not None or self._nobody_wins:
            return []
        fair = fair_share(self.evidence.games.figures)
        gaps = (Gap(each.ahead, each.behind, each.size()) for each in self._shown)
        return [Edge(each, fair, len(self.evidence.sides)) for each in gaps]

    @property
    def open_edges(self) -> list[Edge]:
        if self._proved_side is not None or self._nobody_wins:
            return []
        found, shown = [], [each.wins.section for each in self.edges]
        for edge in edges_of(self.random):
            figures, gap = self.evidence.games.figures, edge.gap
            same = between(figures[gap.best.name], figures[gap.worst.name], self.evidence)
            most = min(same.most_proved, same.size(FIRM).high)
            if edge.wins.section not in shown and most >= gap.estimate.low:
                found.append(edge)
        return found

    @property
    def conclusion(self) -> str:
        proof, sides, side = self.evidence.proof, self.evidence.sides, self._proved_side
        if side is not None:
            if proof.same_deals:
                return f"With perfect play, {sides[side]} wins (proved)."
            whom = f"{sides[side]} over {sides[1 - side]}"
            return f"With perfect play, wins favour {whom} (proved of enough deals to be sure)."
        if self._nobody_wins:
            ends = {"draw": "the game is tied", "loss": "everyone loses"}
            end = ends.get(proof.solutions[0].outcome, "neither side wins")
            return f"With perfect play, {end} (proved)."
        if self._shown:
            alone = self.favours is not None or not any(each.is_by_seat for each in self._shown)
            rest = "" if alone else " No one side is shown to be ahead of all the others."
            whom = ", and ".join(each.over for each in self._shown)
            shares = ", and ".join(each.clause for each in self.edges)
            favoured = f"In good play, wins favour {whom} (estimated, not proved)."
            return f"{favoured} That is, {shares}.{rest}"
        if overruled := [each for each in self._leads if each.is_firm]:
            most = percentage_points(max(overruled[0].most_proved, 0))
            return (
                f"With perfect play, any edge for {side_of(overruled[0].ahead)} is at most {most}"
                f" (proved). The wider gap in play by {self.evidence.bot} comes of its mistakes."
            )
        if self._widest <= _CLOSE:
            most = percentage_points(self._widest)
            return f"In good play, the sides are close: any gap is at most {most} (estimated)."
        unsettled = "".join(f" In random play, {each.clause}." for each in self.open_edges)
        return f"In good play, these games cannot tell who is ahead.{unsettled} {self.advice}"

    @property
    def advice(self) -> str:
        games = self.evidence.games.games
        nearest = min(
            (Shortfall.of(each.size(), games) for each in self._leads), key=lambda s: s.more
        )
        return more_games(self.evidence, nearest, "gap")

    @cached_property
    def _leads(self) -> list[Lead]:
        return [between(each[0], each[-1], self.evidence) for each in families(self.evidence)]

    @property
    def _widest(self) -> float:
        return max(each.size().high for each in self._leads)

    @cached_property
    def _proved_side(self) -> int | None:
        return next(filter(self.evidence.proof.is_ahead, (0, 1)), None)

    @property
    def _nobody_wins(self) -> bool:
        proof = self.evidence.proof
        return proof.same_deals and not any(proof.bounds(proof.wins(side)).high for side in (0, 1))

    @cached_property
    def _shown(self) -> list[Lead]:
        """The estimated leads that are beyond luck, and that no proof speaks against."""
        firm = (each for each in self._leads if each.is_firm)
        return [each for each in firm if each.most_proved >= each.size().low]

    def _estimated(self) -> str:
        if self.evidence.games.unfinished == self.evidence.games.games:
            return "No game was finished."
        if firm := [f"{e.over}, by {points(e.size())}" for e in self._leads if e.is_firm]:
            return f"Wins favour {', and '.join(firm)}."
        possible = f"a gap of up to {percentage_points(self._widest)} is possible"
        if habits := [each.over for each in self._leads if each.luck < FIRM]:
            return f"Wins favour {listed(habits)}, but a stronger bot does not confirm it."
        if likely := [each.over for each in self._leads if each.is_likely]:
            return f"Wins lean to {listed(likely)}, but that could be luck: {possible}, or none."
        return f"No side is shown to be ahead, but {possible}."

    def _contrast(self) -> str:
        gap = (
            unfairness(self.random.figures) if self.random.unfinished < self.random.games else None
        )
        if not gap or gap.estimate.low <= 0:
            shown = self._proved_side is not None or self._shown
            return "Random play hides this: it shows no side to be ahead." if shown else ""
        figures, who = self.evidence.games.figures, side_of(gap.best)
        same = between(figures[gap.best.name], figures[gap.worst.name], self.evidence)
        size, most = same.size(FIRM), same.most_proved
        disagrees = f"Random play disagrees, and misleads: good play takes away its edge for {who}."
        if self._proved_side is not None and same.is_by_seat:
            agrees = self.evidence.sides[self._proved_side] == who
            return f"Random play also favours {who}." if agrees else disagrees
        if most <= 0 or size.high <= 0:
            return disagrees
        if same.is_firm and most >= same.size().low:
            understates = size.low > gap.estimate.high
            more = (
                ", but by less" if understates else ", but by more" * (size.high < gap.estimate.low)
            )
            return f"Random play also favours {who}{more}."
        if min(most, size.high) < gap.estimate.low:
            return f"Random play disagrees: good play leaves {who} a smaller edge, or none."
        return f"These games neither confirm nor rule out the edge that random play gives {who}."


def _range(share: Estimate) -> str:
    return f"{percent(share.low)} to {percent(share.high, up=True)}"
