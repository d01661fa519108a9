"""The rules that the records of one file name."""

from __future__ import annotations

from pathlib import Path

from ...game import Variant, merged_of
from ...records import Rules
from ...records.fingerprint import fingerprint
from .console import say


class RecordedRules:
    """Loads each run of records' rules once, and warns if they have changed."""

    def __init__(self, file: Path) -> None:
        self._folder = file.resolve().parent
        self._last: tuple[Rules, Variant] | None = None

    def variant(self, rules: Rules) -> Variant:
        if self._last is None or self._last[0] != rules:
            variant = rules.load(self._folder)
            if fingerprint(merged_of(variant)) != rules.fingerprint:
                say(f"warning: the rules of {variant.name} have changed since this game", err=True)
            elif release := merged_of(variant).stack.release:
                say(f"note: this game uses the built-in games of release {release}", err=True)
            self._last = rules, variant
        return self._last[1]
