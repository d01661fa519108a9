"""Each property of the conformance suite fails for a variant, or an engine, that breaks it."""

import itertools
import re

import pytest
from tilewright.interpreter.machine import notation
from tilewright.interpreter.machine.chance import game_key
from tilewright.interpreter.machine.position import Position
from tilewright.interpreter.reference import machine, primitives, referee
from tilewright.interpreter.tools.verify import conformance as suite
from tilewright.interpreter.tools.verify import properties
from tilewright.interpreter.tools.verify.trial import Effort

from support import variant_from

GAME = """
players 2..3 = 2
board 3 x 3 squares
tiles 2 sets of dominoes 0..1
zone stack hidden
zone hand per player private
setup deal:
    shuffle tiles into stack
    for p in players: deal 2 from stack to p.hand
move lay:
    pick tile in me.hand
    pick cell in empty
    put tile on cell
end out when me.hand is empty: win me
"""


@pytest.fixture(autouse=True)
def little_shrinking(monkeypatch):
    monkeypatch.setattr(suite, "_SHRINKING", 500)


def failure(extra="", **fixed):
    effort = Effort(games=12, breadth=4, max_moves=40)
    return suite.conformance(variant_from(GAME + extra), effort, **fixed).failure


def test_a_sound_game_passes_and_leaves_no_files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert failure() is None
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("extra", "code", "severity"),
    [
        ("invariant few: count(board) < 3", "invariant", "error"),
        ("rule odd after lay: score 1 // (2 - moves)", "division-by-zero", "error"),
        ("rule fussy before lay: require moves < 2", "stuck", "error"),
        ("rule back after lay: put tile into me.hand", "unfinished", "warning"),
        ("move peek when stack.pips > 1: tie", "secret-moves", "warning"),
    ],
)
def test_a_broken_variant_fails(extra, code, severity):
    found = failure(extra)
    assert (found.code, found.severity) == (code, severity)
    assert found.span.source.path == "test.variant"


def test_options_and_players_are_drawn_unless_they_are_given():
    trap = "option deep = no\ninvariant shallow: not deep\n"
    assert "--set deep=yes" in failure(trap).hint
    assert failure(trap, options={"deep": False}) is None
    crowd = "invariant two: count(players) == 2\n"
    assert "--players 3" in failure(crowd).hint
    assert failure(crowd, players=2) is None


def test_players_who_cannot_form_the_teams_are_not_a_failure():
    assert failure("teams 2") is None


def test_the_seed_and_moves_of_a_failure_repeat_it():
    extra = 'invariant apart: count(board) < 2 or 0/0 not in board "a blank came early"'
    found = failure(extra)
    assert "a blank came early" in found.message
    seed, players = map(int, re.search(r"--seed (\d+) --players (\d+)", found.hint).groups())
    variant = variant_from(GAME + extra, players=players)
    state = variant.start(seed)
    for move in " ".join(found.picture).split(", "):
        assert not list(
            variant._engine.reference.referee.broken_invariants(state._machine.position)
        )
        state = state.play(move)
    assert list(variant._engine.reference.referee.broken_invariants(state._machine.position))


def test_an_engine_that_copies_a_tile_fails(monkeypatch):
    lay = Position.lay

    def lay_and_keep(position, pose, cell, face_down):
        lay(position, pose, cell, face_down)
        position.piles[0] = [*position.piles.get(0, []), pose // 2]

    monkeypatch.setattr(Position, "lay", lay_and_keep)
    assert failure().code == "tiles-not-conserved"


def test_an_engine_that_does_not_merge_equal_tiles_fails(monkeypatch):
    monkeypatch.setitem(primitives.PRIMITIVES, "unlike_tiles", lambda _, tiles: tiles)
    assert failure().code == "duplicate-moves"


def test_equal_picks_fail_even_under_different_texts():
    position = variant_from(GAME).start()._machine.position
    position.choices = position.choices[:1] * 2
    with pytest.raises(properties.Broken):
        properties.moves_differ(position, ["one", "another"])


@pytest.mark.parametrize("misreading", [lambda text: "dance", lambda text: text[:-2] + "c3"])
def test_an_engine_that_misreads_its_own_moves_fails(monkeypatch, misreading):
    read = machine.read_move
    monkeypatch.setattr(machine, "read_move", lambda at, text, **_: read(at, misreading(text)))
    assert failure().code == "listed-move"


def test_an_engine_that_plays_a_move_it_did_not_list_fails(monkeypatch):
    list_choices = referee.Referee._list_choices

    def list_half(self, position):
        list_choices(self, position)
        position.choices = position.choices[::2]

    monkeypatch.setattr(referee.Referee, "_list_choices", list_half)
    assert failure().code == "unlisted-move"


def test_an_engine_whose_refusals_change_the_position_fails(monkeypatch):
    read = machine.read_move

    def read_and_fine(position, text, **_):
        position.scores[0] -= text not in properties.move_texts(position)
        return read(position, text)

    monkeypatch.setattr(machine, "read_move", read_and_fine)
    assert failure().code == "state-changed"


def test_an_engine_that_shows_every_tile_fails(monkeypatch):
    monkeypatch.setattr(notation, "seen", lambda position, player: -1)
    assert "is shown the digits of a hidden tile in stack" in failure().message


def test_a_view_that_tells_anything_of_hidden_tiles_fails(monkeypatch):
    view = properties.view
    monkeypatch.setattr(
        properties,
        "view",
        lambda at, seat: suite.evolve(view(at, seat), round=tuple(at.contents)),
    )
    assert "depends on tiles that they cannot see" in failure().message


def test_an_engine_that_ignores_the_seed_fails(monkeypatch):
    clock = itertools.count()
    monkeypatch.setattr(machine, "game_key", lambda seed, game: game_key(next(clock), game))
    assert failure().code == "not-repeatable"
