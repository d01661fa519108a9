"""What a report holds, and writing it out."""

from __future__ import annotations

import base64
import hashlib
from collections.abc import Sequence
from pathlib import Path

from attrs import frozen

from ..rulebook.outline import Rulebook
from ..rulebook.templates import templates
from .charts import Chart
from .heat import HeatMap
from .rules import differences
from .samples import Sample

_FOLDER = Path(__file__).parent


@frozen(kw_only=True)
class Play:
    """The pictures of the games that were played."""

    heat_maps: Sequence[HeatMap]
    mapped_deals: int
    samples: Sequence[Sample]
    # The SVG that the samples' pictures share.
    definitions: str


@frozen(kw_only=True)
class Report:
    """Its strings are text, and not HTML."""

    title: str
    # What A and B stand for, in a report on two variants.
    sides: Sequence[tuple[str, str]] = ()
    run: str
    partial: bool
    verdict: Sequence[str]
    charts: Sequence[Chart]
    # If the verdict is a second opinion: its charts, and what the run of `charts` found.
    good_play: Sequence[Chart] = ()
    random_play: Sequence[str] = ()
    rules: Rulebook
    # Whose rules they are, and whose they are marked against, if not the game beneath them.
    rules_of: tuple[str, str] | None = None
    play: Play

    def html(self) -> str:
        script = (_FOLDER / "stepper.js").read_text(encoding="utf-8")
        digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
        template = templates(_FOLDER).get_template("report.html.jinja")
        return template.render(
            report=self, differences=differences(self.rules), script=script, digest=digest
        )
