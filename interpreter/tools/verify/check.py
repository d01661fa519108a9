"""The whole check of a variant: first without playing, then by its examples, then by play."""

from __future__ import annotations

from attrs import evolve, field, frozen

from ....dsl import Diagnostic
from ....dsl.analysis import Analysis
from ....dsl.core import Options
from ....dsl.diagnostics import warning
from .examples import Run
from .points import doubtful_points


@frozen
class Report:
    diagnostics: list[Diagnostic]
    # The examples that pass: those that must, and the inherited ones that still do.
    passed: list[Run] = field(factory=list)
    still_holding: list[Run] = field(factory=list)
    # The titles of the inherited examples that the rules over them have changed.
    changed: list[str] = field(factory=list)


def examine(
    found: Analysis,
    options: Options | None = None,
    players: int | None = None,
    *,
    deep: bool = False,
) -> Report:
    """`options` and `players` are those that `found` was analysed with."""
    report = with_examples(found)
    _play(found, report, options, players, deep)
    return report


def with_examples(found: Analysis) -> Report:
    report = Report(list(found.diagnostics))
    if found.program is None:
        return report
    assert found.merged
    report.diagnostics.extend(doubtful_points(found.merged, found.program))
    for run in map(Run, found.examples):
        if run.failure:
            report.diagnostics.append(run.failure)
        else:
            report.passed.append(run)
    _try_inherited(found, report)
    return report


def _play(
    found: Analysis, report: Report, options: Options | None, players: int | None, deep: bool
) -> None:
    """Adds what random games show to the report. `deep` also runs the conformance suite."""
    if found.merged is None or found.program is None or found.merged.is_base:
        return
    from .playcheck import Setting, play_check

    given = Setting(tuple((options or {}).items()), players)
    passing = [run.example for run in report.passed + report.still_holding]
    problems = play_check(found.merged, found.program, given, passing)
    if len(report.passed) < len(found.examples):
        # Mending the example may well mend these.
        problems = [problem for problem in problems if problem.code != "never-occurred"]
    if deep:
        from ...game import Variant
        from .conformance import conformance

        variant = Variant(found.merged, found.program)
        failure = conformance(variant, options=options, players=players).failure
        if failure and (failure.code, failure.span) not in [(p.code, p.span) for p in problems]:
            problems.append(failure)
    report.diagnostics.extend(problems)


def _try_inherited(found: Analysis, report: Report) -> None:
    """A house rule may change what happens in them, but its own lines must not fault."""
    assert found.merged
    checked = found.merged.stack.given
    for layer, example, script in found.inherited_examples():
        run = Run(script) if script else None
        if run and not run.failure:
            report.still_holding.append(run)
            continue
        report.changed.append(example.title)
        if not (run and run.fault and run.failure) or run.fault.span == run.example.program.span:
            continue
        newer = [each.file.source for each in checked if not layer.sees(each)]
        known = [each.span for each in report.diagnostics]
        if run.fault.span and run.fault.span.source in newer and run.fault.span not in known:
            message = f'{run.fault.message}, in the inherited example "{example.title}"'
            found_fault = warning("inherited-example", message, run.fault.span)
            report.diagnostics.append(
                evolve(found_fault, notes=run.failure.notes, picture=run.failure.picture)
            )
