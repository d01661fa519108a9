"""The game on the table: whose turn it is, and what they ask for."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from .....dsl import limits
from .....dsl.bitsets import NONE
from .....dsl.diagnostics import VariantError, error
from .....dsl.diagnostics.source import Source
from .....dsl.parsing.formatter import formatted
from ....game import merged_of, program_of
from ....machine.chance import Stream, game_key
from ....machine.errors import GameFault, IllegalMove
from ....machine.position import Choice, Position
from ....machine.secrets import seen
from ....records import Replay
from ....records.format import Step
from ....records.replaying import Moment
from ....records.telling import verdict
from ...verify.snapshot import example
from ..narration import introduce, paragraph, say
from .audience import Audience
from .keyboard import Keyboard
from .menu import Menu
from .opponents import HUMAN, choose, usual_bot
from .refusals import refuse
from .saving import Saver
from .screen import Screen, put_up, wipe

_HELP = """\
A move, or its number in the list, plays it. The move's name may be left out.
  moves [WORDS]  list the moves, or those with these words, such as a cell
  board          draw the position again
  rules          print the rules
  hint [BOT]     ask a bot what it would play
  undo           take back the last move that a person made
  save [FILE]    keep the game, for `tilewright play --resume` and `replay`
  example        write the position as an example to paste into a variant
  quit           leave
If the game has a move with one of these names, write the command as /undo."""

_SYNONYMS = {"?": "help", "exit": "quit"}
_TAKE_WORDS = ("moves", "hint", "save", "help")
# These show no tile, so anyone may use them while the keyboard changes hands.
_BETWEEN_TURNS = ("save", "quit", "help")


class _Quit(Exception):
    pass


class Table:
    def __init__(self, game: Replay, players: Sequence[str], file: Path | None = None) -> None:
        """`file` holds this game and no other, so `save` may write there without asking."""
        self.game, self.players = game, players
        self.names = game.variant.players
        self.moments: list[Moment] = []
        self.audience = Audience([seat for seat, name in enumerate(players) if name == HUMAN])
        self.keyboard = Keyboard()
        self.saver = Saver(self.keyboard, players, file)
        # A number plays nothing until the person has seen what it stands for.
        self.has_listed = False
        self.commands: dict[str, Callable[[str], object]] = {
            "moves": self._list_moves,
            "board": lambda _: self._draw(offering=not self.has_stopped),
            "rules": self._rules,
            "hint": self._hint,
            "undo": self._undo,
            "save": lambda name: self.saver.save(self.game, name),
            "example": self._example,
            "help": lambda _: say(*_HELP.splitlines()),
            "quit": self._quit,
        }

    @property
    def position(self) -> Position:
        return self.game.position

    @property
    def has_stopped(self) -> bool:
        return self.position.over or self.position.total_moves >= limits.MOVES

    def run(self, steps: Sequence[Step] = ()) -> None:
        """Plays on from these steps, or from a new deal."""
        self.moments = list(self.game.follow(steps, discreet=True)) or [self.game.advance(None)]
        self.audience.start_at(max(len(self.moments) - len(self.names), 0))
        try:
            self._introduce()
            while True:
                self._turn()
        except _Quit:
            self._leave(can_ask=True)
        except (EOFError, KeyboardInterrupt):
            say("")
            self._leave(can_ask=self.keyboard.is_live)
        except GameFault:
            # The game up to a fault is what the author needs to find it again.
            if self.audience.people:
                say("The rules went wrong.")
                self._offer_to_save()
            raise

    def _introduce(self) -> None:
        introduce(self.game.variant, self.players)
        if self.audience.people:
            say("Type `help` for the commands.")

    def _leave(self, *, can_ask: bool) -> None:
        if self.position.over:
            return
        if self.saver.is_behind and can_ask:
            self._offer_to_save()
        if self.saver.is_behind:
            self.saver.say_what_is_left(self.game)

    def _offer_to_save(self) -> None:
        try:
            # Ctrl-C or a fault may have left a move half made.
            self._rewind(len(self.game.steps))
            self.saver.offer(self.game)
        except (EOFError, KeyboardInterrupt):
            say("")

    # Turns

    def _turn(self) -> None:
        if self.has_stopped:
            self._finish()
        elif self.position.me in self.audience.people:
            self._hand_to(self.position.me)
            self._draw(offering=True)
            self._obey_until_a_change(f"{self.names[self.position.me]}> ")
        else:
            self.audience.catch_up(self.moments)
            if not self.audience.people:
                # Nobody can undo, and bots may play on for a very long time.
                self.moments.clear()
                self.audience.start_at(0)
            self._play(choose(self.players[self.position.me], self.game))

    def _finish(self) -> None:
        self._draw(offering=False)
        say(verdict(self.game.variant, self.game.result))
        if not self.audience.people:
            raise _Quit
        say("You can `save`, `undo` or `quit`.")
        self._obey_until_a_change("> ")

    def _hand_to(self, seat: int) -> None:
        audience = self.audience
        if seat != audience.viewer and audience.has_secrets(self.moments):
            if audience.viewer != NONE:
                self._draw(offering=False)
                self._wait("Press Enter to hide the table. ")
            self.keyboard.forget()
            if wipe():
                self._introduce()
            self._wait(f"Pass the keyboard to {self.names[seat]}, then press Enter. ")
        audience.turn_to(seat)

    def _wait(self, prompt: str) -> None:
        while typed := self.keyboard.ask(prompt):
            name, words = _as_command(typed)
            if name in _BETWEEN_TURNS:
                self._command(name, words)
            else:
                say("Between turns, you can only `save`, `quit` or ask for `help`.")

    def _draw(self, *, offering: bool) -> None:
        self.audience.catch_up(self.moments)
        menu = self._menu() if offering else None
        page = Screen.measured().page(self.position, self.audience.viewer, menu)
        self.has_listed = page.lists_moves
        put_up(page)
        if not offering:
            say("")

    def _play(self, choice: Choice) -> None:
        self.moments.append(self.game.advance(choice))

    def _rewind(self, steps: int) -> None:
        game = Replay(self.game.variant, self.game.seed, self.game.game)
        self.moments, self.game = list(game.follow(self.game.steps[:steps])), game
        self.audience.go_back_to(steps)

    def _menu(self) -> Menu:
        key = game_key(self.game.seed, self.game.game)
        return Menu(self.position, Stream(key, -1 - self.position.total_moves))

    # What is typed

    def _obey_until_a_change(self, prompt: str) -> None:
        moment = self.moments[-1]
        while self.moments[-1] is moment:
            if typed := self.keyboard.ask(prompt):
                self._obey(typed)

    def _obey(self, typed: str) -> None:
        name, words = _as_command(typed)
        is_move = any(move.name == typed.split()[0].lower() for move in self.position.program.moves)
        if name in self.commands and not is_move:
            self._command(name, words)
        elif choice := self._read(typed):
            self.saver.is_behind = True
            self._play(choice)

    def _command(self, name: str, words: str) -> None:
        if words and name not in _TAKE_WORDS:
            say(f"Type `{name}` by itself.")
            return
        try:
            self.commands[name](words)
        except VariantError as problem:
            say(*str(problem).splitlines())

    def _read(self, typed: str) -> Choice | None:
        menu = self._menu()
        if typed.isdecimal() and menu.moves:
            return self._read_number(typed, menu)
        try:
            return menu.choice(typed)
        except IllegalMove as refusal:
            refuse(typed, refusal, menu, self.commands)
        if menu.lines(typed):
            self._list_moves(typed)
        return None

    def _read_number(self, typed: str, menu: Menu) -> Choice | None:
        """An entry of the list, or a move's only pick, as in a bid of 30."""
        entry = {str(number): move for number, move in enumerate(menu.moves, 1)}.get(typed)
        picked = None
        with suppress(IllegalMove):
            picked = menu.text(menu.choice(typed))
        if entry and picked and entry != picked:
            paragraph(f"That could be `{picked}`, or the list's `{entry}`. Type the one you mean.")
        elif move := picked or (self.has_listed and entry):
            return menu.choice(move)
        else:
            self._list_moves("")
            say(f"Choose a number from 1 to {len(menu.moves)}.")
        return None

    # Commands

    def _list_moves(self, words: str) -> None:
        lines = self._menu().lines(words, Screen.measured().columns)
        self.has_listed |= bool(lines)
        say(*lines or ["There is no such move."])

    def _rules(self, _: str) -> None:
        from ...rulebook.changes import rulebook
        from ...rulebook.text import WIDTH, as_text

        book = rulebook(merged_of(self.game.variant), program_of(self.game.variant))
        say(*as_text(book, min(Screen.measured().columns, WIDTH)).splitlines())

    def _hint(self, bot: str) -> None:
        if self.position.over:
            raise error("no-hint", "the game is over")
        choice = choose(bot or usual_bot(self.game), self.game)
        say(f"Try `{self._menu().text(choice)}`.")

    def _undo(self, _: str) -> None:
        people = self.audience.people
        own = [each.number for each in self.moments if each.choice and each.before.me in people]
        if not own:
            say("There is no move to take back.")
            return
        self._rewind(own[-1])
        self.saver.is_behind = True
        say(f"Back to before move {own[-1]}.")

    def _example(self, _: str) -> None:
        every_tile = (1 << len(self.position.cell_of)) - 1
        unseen = every_tile & ~seen(self.position, self.audience.viewer)
        if not unseen or self.keyboard.confirm("An example shows every hidden tile. Go on?"):
            block = Source.of("\n".join(example(self.game)), "example")
            say("", *formatted(block).splitlines(), "")

    def _quit(self, _: str) -> None:
        raise _Quit


def _as_command(typed: str) -> tuple[str, str]:
    """The command that this would be, and the words after it."""
    word, *rest = typed.split(maxsplit=1)
    name = word.lower().removeprefix("/")
    return _SYNONYMS.get(name, name), "".join(rest)
