import random
import subprocess
import sys
from pathlib import Path

import pytest
from tilewright.dsl import VariantError
from tilewright.dsl.bitsets import NONE
from tilewright.interpreter import GameFault, IllegalMove, load
from tilewright.interpreter.reference.machine import ReferenceMachine
from tilewright.interpreter.session import HUMAN, SavedGame, Session
from tilewright.interpreter.session.menu import Ambiguous, Incomplete, NoSuchEntry, NotInAnyMove
from tilewright.interpreter.session.narration import MoveTold, RoundTold
from tilewright.interpreter.session.session import OutOfTurn

from support import THIEVES, variant_from

PEOPLE, ALONE = [HUMAN, HUMAN], [HUMAN, "random"]


def play(session, *moves):
    """The bots answer each move."""
    for move in moves:
        session.hand_over()
        session.play(session.menu().choice(move))
        while not session.person_to_move and not session.is_over:
            session.play_bot()
    return session


def play_on(session, turns):
    """Each move is drawn by its number, so two sessions in one position go on alike."""
    for _ in range(turns):
        dice = random.Random(session.machine.total_moves)
        play(session, dice.choice(session.menu().moves))
    return session


def texts(session):
    return [passage.text for passage in session.news()]


def test_undo_takes_back_a_persons_move_and_the_bots_answer():
    session = Session(load("tic-tac-toe"), ALONE, 0)
    assert session.undo() is None and not session.has_unsaved_moves
    before = play(session, "a1").view()
    play(session, session.menu().moves[0]).news()
    assert session.undo() == 3
    assert session.view() == before and session.news() == []
    play(session, session.menu().moves[0])
    assert [passage.number for passage in session.news()] == [3, 4]


@pytest.mark.parametrize("seed", range(5))
def test_a_game_goes_the_same_way_after_undo_whatever_luck_was_taken_back(seed):
    variant = load(THIEVES, options={"turns": 4})
    straight = play_on(Session(variant, ALONE, seed), 4)
    undone = Session(variant, ALONE, seed)
    for _ in range(4):
        play(undone, "gamble").undo()
        play_on(undone, 1)
    assert straight.is_over and undone.replay.steps == straight.replay.steps
    assert undone.undo() and not undone.is_over


def test_a_blind_pick_is_drawn_at_random_but_not_again_after_undo():
    places = set()
    for seed in range(20):
        session = Session(load(THIEVES), ALONE, seed)
        stolen = session.menu().choice("steal p2.hand[?]")
        places.add([move for move in session.machine.moves if move[0] == stolen[0]].index(stolen))
        session.play(stolen)
        session.undo()
        assert session.menu().choice("steal p2.hand[?]") == stolen
    assert places == {0, 1, 2}


def test_a_hand_is_seen_only_once_its_holder_has_the_screen():
    def hands_in_sight():
        return [name for name, tiles in session.view().zones.items() if tiles and tiles[0].digits]

    session = Session(load(THIEVES), PEOPLE, 1)
    assert session.viewer == NONE and hands_in_sight() == []
    for hand in "p1.hand", "p2.hand":
        assert session.needs_privacy() and hand not in hands_in_sight()
        for request in session.menu, session.hint, lambda: session.play(session.machine.moves[0]):
            with pytest.raises(OutOfTurn):
                request()
        session.hand_over()
        assert hands_in_sight() == [hand] and session.hides_tiles() and not session.needs_privacy()
        play(session, session.menu().having("bury")[0])


def test_each_person_is_told_each_move_once_and_as_they_saw_it():
    session = Session(load(THIEVES), PEOPLE, 1)
    session.hand_over()
    play(session, move := session.menu().having("bury")[0])
    assert texts(session) == [f"p1: {move}"] and texts(session) == []
    session.hand_over()
    assert texts(session) == ["p1: bury p1.hand[?]"]


def test_people_with_no_secrets_read_the_screen_together():
    session = play(Session(load("tic-tac-toe"), PEOPLE, 0), "a1")
    assert texts(session) == ["x: mark a1"]
    assert not session.needs_privacy() and not session.hides_tiles()
    session.hand_over()
    assert session.viewer == 1 and texts(session) == []


def test_a_bot_does_not_move_for_a_person_nor_show_its_hand():
    session = Session(load(THIEVES), ALONE, 0)
    with pytest.raises(OutOfTurn):
        session.play_bot()
    session.play(session.hint("random")[0].choice)
    assert not session.needs_privacy()
    for request in session.hand_over, session.menu:
        with pytest.raises(OutOfTurn):
            request()


def test_bots_alone_are_narrated_to_the_end_without_their_luck():
    session, news = Session(load(THIEVES), ["random", "random"], 3), []
    while not session.has_stopped:
        session.play_bot()
        news += session.news()
    assert [type(each) for each in news] == [*[MoveTold] * 8, RoundTold, *[MoveTold] * 8]
    assert session.undo() is None and not session.has_unsaved_moves


def test_a_hint_finds_the_win_and_plays_nothing():
    session = play(Session(load("tic-tac-toe"), PEOPLE, 0), "a1", "a2", "b1", "b2")
    session.hand_over()
    assert session.menu().text(session.hint("greedy")[0].choice) == "mark c1"
    assert session.machine.total_moves == 4
    with pytest.raises(VariantError, match="there is no bot"):
        session.hint("me")
    with pytest.raises(VariantError, match="the game is over"):
        play(session, "c1").hint("greedy")


def test_the_menu_says_why_what_was_typed_is_no_move():
    menu = Session(load("game2", options={"figure": True}), ALONE, 0).menu()
    assert isinstance(menu.interpret("b2"), Incomplete)
    assert isinstance(menu.interpret("1"), NoSuchEntry)
    assert menu.text(menu.interpret("1", numbered=True)) == menu.moves[0]
    refusal = menu.interpret("a7-a6")
    assert isinstance(refusal, IllegalMove) and refusal.reason == "you can move only your own tiles"
    assert isinstance(Session(load("draw"), ALONE, 1).menu().interpret("a7"), NotInAnyMove)
    bidder = play(Session(load("texas-42"), [HUMAN, *["random"] * 3], 2), "bid 42")
    assert bidder.menu().interpret("5") == Ambiguous("trumps 5", "trumps 4")


def test_a_resumed_game_goes_on_as_if_there_had_been_no_break(tmp_path):
    variant, path = load(THIEVES), tmp_path / "game.jsonl"
    session = play_on(Session(variant, ALONE, 5), 3)
    assert session.has_unsaved_moves and session.file.path is None
    session.save(path)
    assert not session.has_unsaved_moves
    saved = SavedGame.read(path)
    resumed = Session.resume(saved, saved.record.rules.load(tmp_path), saved.record.bots)
    assert resumed.players == session.players and resumed.file.default_path() == path
    assert [passage.number for passage in resumed.news()] == [5, 6]
    assert resumed.undo() == 5
    assert play_on(resumed, 6).replay.steps == play_on(session, 5).replay.steps


def test_a_file_is_the_games_own_only_until_something_else_writes_it(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    session = Session(load("tic-tac-toe"), PEOPLE, 0)
    session.save(path := session.file.default_path())
    assert session.file.path == path and not session.file.is_taken(path)
    path.write_text(path.read_text() * 2)
    assert session.file.path is None and session.file.is_taken(path)
    assert session.file.default_path() == Path("tic-tac-toe-2.jsonl")
    assert Session.resume(SavedGame.read(path), session.variant, PEOPLE).file.is_taken(path)


def test_a_move_that_faults_is_not_made():
    rule = "rule oops after turn when moves == 2: score 1 // me.score"
    session = play(Session(variant_from(f"extends tic-tac-toe\n{rule}"), PEOPLE, 0), "a1")
    with pytest.raises(GameFault):
        play(session, "b1")
    assert list(session.view().board) == ["a1"] and len(session.menu().moves) == 8


def test_a_move_that_is_interrupted_is_not_made(monkeypatch):
    def play_and_interrupt(machine, move):
        machine.play_all([0])
        raise KeyboardInterrupt

    session = Session(load("tic-tac-toe"), PEOPLE, 0)
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(ReferenceMachine, "play", play_and_interrupt)
        play(session, "a1")
    assert texts(play(session, "b2")) == ["x: mark b2"] and list(session.view().board) == ["b2"]


def test_it_needs_no_terminal_library():
    code = "import sys, tilewright.interpreter.session; sys.exit('click' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
