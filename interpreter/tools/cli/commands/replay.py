from __future__ import annotations

from pathlib import Path

import click

from .....dsl.diagnostics import error, nearest
from ....game import Variant
from ....records import Record, Replay, read_records
from ....records.files import Line
from ....session.narration import narrate, verdict
from ..console import say
from ..narration import introduce, show, tell
from ..recorded_rules import RecordedRules


@click.command("replay")
@click.argument("file", type=click.Path(path_type=Path, readable=False))
@click.option("--game", type=click.IntRange(1), metavar="N", help="The Nth game of the file.")
@click.option("--all", "every", is_flag=True, help="Every game of the file, in turn.")
@click.option("--seat", metavar="SEAT", help="Show only what this seat saw: a name, or from 1.")
@click.option("--brief", is_flag=True, help="Draw only the last position.")
def command(file: Path, game: int | None, every: bool, seat: str | None, brief: bool) -> None:
    """Show a recorded game: the first of the file, unless you choose another."""
    if game and every:
        raise click.UsageError("give --game or --all, not both")
    rules, wanted, count = RecordedRules(file), game or 1, 0
    for line in read_records(file):
        if count and line.is_cut_off and count + 1 != game:
            say(f"warning: {file} is cut off in line {line.number}: that game is lost", err=True)
            break
        count += 1
        if every or count == wanted:
            _replay(line, count, rules, seat, brief)
        if count == game:
            return
    if count < wanted:
        held = {0: "no games", 1: "only one game"}.get(count, f"only {count:,} games")
        raise error("no-such-game", f"{file} holds {held}")
    if count > 1 and not every:
        say(f"That was the first of {count:,} games. Choose another with --game N.", err=True)


def _replay(line: Line, count: int, rules: RecordedRules, seat: str | None, brief: bool) -> None:
    record = line.record()
    variant = rules.variant(record.rules)
    viewer = None if seat is None else _seat(variant, seat)
    introduce(variant, record.bots)
    # The seed would give the deal away.
    whose = f"seed {record.seed}" if viewer is None else f"as {variant.players[viewer]} saw it"
    say(f"Game {count}, {whose}")
    replay = Replay(variant, record.seed, record.game)
    for moment in replay.follow(record.steps, discreet=viewer is not None):
        tell(narrate(moment, viewer), viewer)
        if not brief or moment.number == len(record.steps) - 1:
            show(moment.after, viewer)
    say(verdict(variant, replay.result), "")
    if replay.result != record.result:
        raise error("replay", f"game {count} no longer ends as it did", None, _ending(record))


def _ending(record: Record) -> str:
    if record.result is None:
        return "the record has it unfinished"
    result = record.result
    winners = " and ".join(f"seat {seat + 1}" for seat in result.winners)
    scores = ", ".join(map(str, result.scores))
    outcome = result.outcome + (winners and f" for {winners}")
    return f"the record has a {outcome}, by `{result.reason}`, with scores {scores}"


def _seat(variant: Variant, seat: str) -> int:
    for number, name in enumerate(variant.players):
        if seat.lower() in (name, str(number + 1)):
            return number
    hint = nearest(seat, variant.players, or_list=True)
    raise error("unknown-seat", f"this game has no seat `{seat}`", None, hint)
