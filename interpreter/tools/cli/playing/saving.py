"""Keeping a game in a file, and never at the cost of another file."""

from __future__ import annotations

import itertools
import os
import shlex
from collections.abc import Sequence
from pathlib import Path

from .....dsl.diagnostics import VariantError, error
from ....records import Replay, Rules, writing
from ..narration import say
from .keyboard import Keyboard

SUFFIX = ".jsonl"


class Saver:
    def __init__(self, keyboard: Keyboard, players: Sequence[str], file: Path | None) -> None:
        """`file` holds this game and no other."""
        self._keyboard, self._players = keyboard, players
        self.file = file
        self._stamp = _stamp(file) if file else None
        # Whether a person has made or taken back a move that is in no file.
        self.is_behind = False

    def save(self, game: Replay, name: str = "") -> bool:
        """False if the person would rather keep the file of that name."""
        if "\0" in name:
            raise error("unwritable-file", "that is not the name of a file")
        path = Path(os.path.expanduser(name.strip("\"'"))) if name else self._usual(game)
        taken = os.path.isfile(path) and not self._is_ours(path)
        if taken and not self._keyboard.confirm(f"{path} exists. Replace it?"):
            say("Not saved.")
            return False
        rules = Rules.of(game.variant, Path(os.path.realpath(path)).parent)
        with writing(path) as write:
            write(game.record(rules, self._players).line())
        self.file, self._stamp, self.is_behind = path, _stamp(path), False
        say(f"Saved. To go on later: {_resuming(path)}")
        return True

    def offer(self, game: Replay) -> None:
        """The last chance, so a file that cannot be written does not end it."""
        if not self._keyboard.confirm(f"Save the game as {self._usual(game)}?", usually=True):
            return
        name = ""
        while True:
            try:
                if self.save(game, name):
                    return
            except VariantError as problem:
                say(*str(problem).splitlines())
            name = self._keyboard.ask("Type another name, or press Enter to leave. ")
            if not name:
                return

    def say_what_is_left(self, game: Replay) -> None:
        if self.file and self._is_ours(self.file):
            say("The latest moves are not saved.", f"To go back: {_resuming(self.file)}")
        elif game.game == 0:
            say(f"The game is not saved. For the same deal, play with --seed {game.seed}.")
        else:
            say("The game is not saved.")

    def _usual(self, game: Replay) -> Path:
        if self.file and (self._is_ours(self.file) or not os.path.lexists(self.file)):
            return self.file
        tails = itertools.chain([""], (f"-{number}" for number in itertools.count(2)))
        names = (Path(f"{game.variant.name}{tail}{SUFFIX}") for tail in tails)
        return next(name for name in names if not os.path.lexists(name))

    def _is_ours(self, path: Path) -> bool:
        """Something else may have written there since this game did."""
        return self._stamp is not None and _stamp(path) == self._stamp


def _stamp(path: Path) -> tuple[int, ...] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_dev, status.st_ino, status.st_size, status.st_mtime_ns


def _resuming(path: Path) -> str:
    return f"tilewright play --resume {shlex.quote(str(path))}"
