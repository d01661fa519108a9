"""Users' files and records from each release still check, play and replay as they did.

releases/N/ holds what release N made of them. It is never written again: see tests/freeze.py.
"""

import json
from pathlib import Path

import pytest
from tilewright.dsl import check
from tilewright.interpreter.records import Record, Replay

from freeze import figures, loaded

FOLDERS = sorted(Path(__file__).with_name("releases").glob("[0-9]*"))


def cases():
    for folder in FOLDERS:
        files = [
            (folder / name).read_text().splitlines() for name in ("cases.jsonl", "games.jsonl")
        ]
        for case, record in zip(*files, strict=True):
            case = json.loads(case)
            name = "-".join([folder.name, case["variant"], *case.get("with", [])])
            yield pytest.param(folder, case, Record.parse(record), id=name)


@pytest.mark.parametrize(("folder", "case", "record"), cases())
def test_it_checks_plays_and_replays_as_it_did(folder, case, record):
    assert [d for d in loaded(case, folder, check) if d.severity == "error"] == []
    assert figures(loaded(case, folder)) == case["figures"]
    replay = Replay(record.rules.load(folder), record.seed, record.game)
    list(replay.follow(record.steps))
    assert (tuple(replay.steps), replay.result) == (record.steps, record.result)
    assert type(record.rules).of(replay.variant, folder).fingerprint == case["rules"]
