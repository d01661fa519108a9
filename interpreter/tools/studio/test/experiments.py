"""What the Test tab can run. Each runs in a process of its own, and tells how it is going."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path

from attrs import frozen

from .....dsl import Diagnostic, VariantError
from .....dsl.analysis import analyse as analysed
from .....dsl.core import OptionValue
from .....dsl.diagnostics import counted
from ....engines import interpreted
from ....game import Variant, program_of
from ....machine.errors import NoNativeEngine
from ....playtest.analysis.result import analyse
from ....playtest.comparison import Comparison, compare
from ....playtest.good_play import evidence
from ....playtest.good_play.asking import runs_of, second_opinion
from ....playtest.good_play.changes import ComparedOpinion
from ....playtest.good_play.opinion import Opinion
from ....playtest.interrupts import heard
from ....playtest.simulation import GAMES, MOST_GAMES, How, simulate
from ....playtest.summary import Summary
from ....playtest.sweeps import sweep
from ....playtest.wording import capitalised
from ....records import Record, Rules, recorded
from ...report.analysis import analysis_page
from ...report.contents import report_of
from ...report.page import Report
from ...report.play import MAPPED_DEALS
from ...report.samples import Game
from ...verify.check import examine

# Random play is meant to be quick, so it stops here with the games that it has.
_QUICK_SECONDS = 30


@frozen
class Progress:
    doing: str
    # None if there is no telling.
    share: float | None = None


@frozen
class Sample:
    title: str
    record: Record
    variant: Variant


@frozen
class Findings:
    """`page` is a whole report. Each takes the place of the last."""

    page: str
    samples: Sequence[Sample]


@frozen
class Trouble:
    diagnostics: tuple[Diagnostic, ...]


@frozen
class Conclusion:
    """Of an experiment that has no report."""

    sentence: str


@frozen
class Aside:
    """What a command would print as a note."""

    words: str


News = Progress | Findings | Trouble | Conclusion | Aside
Tell = Callable[[News], None]


def playtest(variants: Sequence[Variant], folder: Path, tell: Tell) -> None:
    """Of one variant, or of an original and a change to it: at random, and then in good play."""
    how = _how(tell)
    tell(Progress("Getting ready to play"))
    quick = how | How(
        seconds=_QUICK_SECONDS,
        progress=lambda games: tell(Progress("Playing at random", games / GAMES)),
    )
    random: Summary | Comparison
    if len(variants) == 1:
        first = random = simulate(variants[0], **quick)
    else:
        random = compare(variants[0], variants[1], **quick)
        first = random.a
    if not first.games:
        if not first.partial:
            tell(
                Conclusion(f"The rules are so slow that no game ended in {_QUICK_SECONDS} seconds.")
            )
        return
    tell(_findings(report_of(random), folder))
    if first.partial or heard():
        return
    second = _second_opinion(random, how, tell)
    if isinstance(second, str):
        second = f"These figures are of random play alone, as {second}."
    tell(Progress("Writing the report"))
    tell(_findings(report_of(random, None, second), folder))


def analysis(variant: Variant, seconds: float | None, folder: Path, tell: Tell) -> None:
    tell(Progress("Analysing", 0))
    how = How(_lost=_how(tell)["_lost"])
    if found := analyse(variant, how, seconds, lambda share: tell(Progress("Analysing", share))):
        games = [
            Game(variant, found.seed, game.deal, game.moves, capitalised(caption), bots=game.bots)
            for game, caption in ((each.game, each.caption) for each in found.examples)
        ]
        tell(Findings(analysis_page(found), _samples(games, folder)))


def race(
    variant: Variant,
    grid: Mapping[str, Sequence[OptionValue]],
    seconds: float,
    folder: Path,
    tell: Tell,
) -> None:
    tell(Progress("Getting ready to play"))
    started = time.monotonic()

    def progress(games: int) -> None:
        if games:
            tell(Progress("Playing each setting", min((time.monotonic() - started) / seconds, 1)))

    how = _how(tell) | How(seconds=seconds, progress=progress)
    found = sweep(variant, grid, MOST_GAMES, race=True, **how)
    if found.settings[0].summary.games:
        tell(_findings(report_of(found), folder))


def check_by_play(path: Path, unsaved: Mapping[Path, str], tell: Tell) -> None:
    tell(Progress("Playing random games, to find what goes wrong"))
    found = examine(analysed(path, unsaved=unsaved))
    tell(Trouble(tuple(found.diagnostics)))
    problems = counted(len(found.diagnostics), "problem") if found.diagnostics else "nothing wrong"
    but = " It ran out of time, so it stopped early." * found.is_cut_short
    tell(Conclusion(f"The check found {problems}.{but}"))


def _how(tell: Tell) -> How:
    return How(_landings=MAPPED_DEALS, _lost=lambda problem: tell(Trouble(problem.diagnostics)))


def _second_opinion(
    random: Summary | Comparison, how: How, tell: Tell
) -> Opinion | ComparedOpinion | str:
    """Or else the reason why there is none."""
    runs = runs_of(random)
    too_slow = "these rules are too slow for good play"
    try:
        if runs[0].engine == "interpreter":
            raise NoNativeEngine.because("")
        if evidence.is_hopeless(runs):
            return too_slow
        doing = "Those are the quick figures. Now for good play"
        tell(Progress(doing, 0))
        return second_opinion(random, how, lambda share: tell(Progress(doing, share)))
    except evidence.OutOfTime:
        return too_slow
    except NoNativeEngine as problem:
        return f"good play needs a C compiler: {problem.diagnostics[0].hint}"
    except VariantError as problem:
        tell(Trouble(problem.diagnostics))
        return "the rules went wrong in good play"


def _findings(report: Report, folder: Path) -> Findings:
    games = [each.game for each in report.play.gallery.samples]
    return Findings(report.html(), _samples(games, folder))


def _samples(games: Iterable[Game], folder: Path) -> list[Sample]:
    samples = []
    for game in games:
        engine, rules = interpreted(program_of(game.variant)), Rules.of(game.variant, folder)
        record = recorded(engine, game.seed, game.deal, game.moves, rules, game.bots)
        title = f"{game.heading}, with {game.group}" if game.group else game.heading
        samples.append(Sample(title, record, game.variant))
    return samples
