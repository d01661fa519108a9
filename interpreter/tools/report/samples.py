"""Games to step through: a picture and a caption for each move, packed small."""

from __future__ import annotations

import base64
import gzip
import json
import re
from collections.abc import Iterable, Iterator
from itertools import islice

from attrs import frozen

from ....dsl.core.types import Type
from ....dsl.diagnostics import printable
from ...game import Variant
from ...machine.position import Position
from ...records.replaying import Moment, Replay
from ...session.narration import describe_move, round_verdict, verdict
from ...views.pictures import Pictures

# Each takes some milliseconds to draw, and about 200 bytes of the page.
MOST_MOVES = 2000


@frozen
class Step:
    """`move` is how many moves have been made. The end of a round is a step of its own."""

    move: int
    caption: str
    picture: str


@frozen
class Sample:
    heading: str
    ending: str
    steps: list[Step]

    @property
    def packed(self) -> str:
        """One picture is much like the last, so they compress well."""
        text = json.dumps([(step.move, step.caption, step.picture) for step in self.steps])
        return base64.b64encode(gzip.compress(text.encode(), mtime=0)).decode()


def sample(
    variant: Variant, pictures: Pictures, seed: int, game: int, moves: Iterable[int], heading: str
) -> Sample:
    """Each of `moves` is an index into the choices of its position."""
    replay, remaining = Replay(variant, seed, game), iter(moves)
    steps = list(_steps(replay.advance(None), pictures))
    for index in islice(remaining, MOST_MOVES):
        steps += _steps(replay.advance(replay.position.choices[index]), pictures)
    ending = _quoted(verdict(variant, replay.result))
    if next(remaining, None) is not None:
        ending = f"The game goes on: only its first {MOST_MOVES:,} moves are shown."
    last = steps.pop()
    return Sample(
        heading, ending, [*steps, Step(last.move, f"{last.caption} {ending}", last.picture)]
    )


def _steps(moment: Moment, pictures: Pictures) -> Iterator[Step]:
    before = moment.before
    caption = printable(f"{describe_move(moment, None)}.") if moment.choice else "The start."
    picked = _picked_cells(moment)
    for position in (*moment.finished_rounds, moment.after):
        marked = [
            position.board.name(cell)
            for cell in {*picked, *before.tile_at, *position.tile_at}
            if position.round == before.round
            and (cell in picked or _shown(before, cell) != _shown(position, cell))
        ]
        if position is not moment.after:
            caption += f" {_quoted(round_verdict(position))}"
        yield Step(moment.number, caption, pictures.draw(position, None, marked))
        caption = f"Round {position.round + 1} begins."


def _picked_cells(moment: Moment) -> list[int]:
    """They may look the same afterwards, as when the tile laid there is taken at once."""
    if moment.choice is None:
        return []
    picks = zip(moment.before.program.moves[moment.choice[0]].picks, moment.choice[1], strict=True)
    return [value for pick, value in picks if pick.local.type is Type.CELL]


def _quoted(sentence: str) -> str:
    return re.sub("`(.*?)`", "\u201c\\1\u201d", sentence)


def _shown(position: Position, cell: int) -> tuple[int, int, int] | None:
    if (tile := position.tile_at.get(cell)) is None:
        return None
    return position.pose_of[tile], position.owner_of[tile], position.face_down >> tile & 1
