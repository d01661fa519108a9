"""The bot `strong` in games with no secrets."""

import random
import threading
import time
from functools import cache

import pytest
from tilewright.dsl.files.cache import remembered
from tilewright.interpreter import GameFault, State, choose, load, simulate
from tilewright.interpreter.bots import check_bot, choosing, rate
from tilewright.interpreter.bots.kinds import MOST_MOVES, built_in
from tilewright.interpreter.engines import optimised, strong_searcher
from tilewright.interpreter.game import index_of
from tilewright.interpreter.machine.chance import Chance
from tilewright.interpreter.machine.stop import Stop, Stopped
from tilewright.interpreter.native import learning
from tilewright.interpreter.native.search import Bot
from tilewright.interpreter.session import HUMAN, Session
from tilewright.interpreter.session.hints import Hint

from generated.sanitizers import run_strong_sanitized
from support import quick_strong, run, variant_from

# An unused board lets a game be searched by RAVE too.
WRITTEN = {
    # Sides do not alternate, and the game can be drawn, lost by one's own move or lost by both.
    "count": """
        players 2
        board 1 x 1 squares
        tiles 1 pieces
        var total: number
        setup start:
            roll first in 0..5
            set total = first
        move add:
            pick n in 1..4
            set total = total + n
            if total % 5 == 0: again
        end exact when total == 17: win me
        end level when total == 19 or total == 13: tie
        end ruin when total == 7 and moves == 2: lose players
        end bust when total > 17: lose me
    """,
    "three": """
        players 3
        tiles 1 pieces
        var total: number
        move add:
            pick n in 1..4
            set total = total + n
            if n > 2:
                roll die in 1..6
                score die
        end exact when total == 14 or total == 20: win me
        end bust when total > 20: lose me
    """,
    "pegs": """
        players 1
        board 4 x 3 squares
        tiles 11 pieces
        setup start: scatter tiles on cells
        move jump:
            pick tile in board
            pick way in straight
            pick over in step(tile, way) & occupied
            pick cell in step(over, way) & empty
            remove over.tile
            put tile on cell
        end done when stuck:
            if count(board) <= 2: win me
            else: lose me
    """,
    # Each round starts from a new roll, and few points win.
    "match": """
        players 2
        board 1 x 1 squares
        tiles 1 pieces
        var total: number each round
        setup start:
            roll first in 0..6
            set total = first
        move add:
            pick n in 1..3
            set total = total + n
        end reached when total >= 12:
            score total for me
            win me.opponent
        result when round == 4: win players with lowest it.score
    """,
    "faulty": """
        players 2
        board 1 x 1 squares
        tiles 1 pieces
        var total: number
        move add:
            pick n in 1..3
            set total = total + n
            score 1 // (total - 5)
        end exact when total >= 9: win me
    """,
}


@pytest.fixture(autouse=True, scope="module")
def quickly():
    with quick_strong(learning_moves=300_000):
        yield


@cache
def game(name):
    return variant_from(WRITTEN[name]) if name in WRITTEN else load(name)


@pytest.fixture
def name(request):
    """A game's name. With `by rave` after it, `strong` uses that search though it plays worse."""
    name, by_rave, _ = request.param.partition(" by rave")
    searcher = choosing._strong_searcher(game(name)._program)
    searcher.rooms.new([built_in("strong")], Stop())
    if by_rave:
        searcher.library.c.tw_prefer(True)
    yield name
    if by_rave:
        searcher.library.c.tw_prefer(False)


def games(*names):
    return pytest.mark.parametrize("name", names, indirect=True)


def positions(name, count):
    dice = random.Random(name)
    for seed in range(count):
        state = game(name).start(seed)
        while not state.result:
            yield state
            state = state.play(dice.choice(state.moves))


def result(state, seat):
    if state.result:
        won = seat in state.result.winners
        return "draw" if state.result.outcome == "draw" else "win" if won else "loss"
    return None


def loses_in_one(state, move):
    after, seat = state.play(move), state.to_move
    replies = () if after.result or after.to_move == seat else after.moves
    return any(result(end, seat) == "loss" for end in (after, *map(after.play, replies)))


def best_result(state, seat, known):
    """Plain minimax, with the other side against this one."""
    key = state._machine.key(), seat
    if key not in known and not state.result:
        results = (best_result(state.play(move), seat, known) for move in state.moves)
        best = max if state.to_move == seat else min
        known[key] = best(results, key=["loss", "draw", "win"].index)
    return result(state, seat) or known[key]


@games("tic-tac-toe", "count", "three", "pegs", "match", "tic-tac-toe by rave", "count by rave")
def test_no_budget_misses_a_win_in_one_or_allows_a_loss_in_one(name):
    wins = escapes = 0
    for seed, state in enumerate(positions(name, 12)):
        winning = [m for m in state.moves if result(state.play(m), state.to_move) == "win"]
        safe = [m for m in state.moves if not loses_in_one(state, m)]
        wins += 0 < len(winning) < len(state.moves)
        escapes += not winning and 0 < len(safe) < len(state.moves)
        for budget in (1, 7, 300):
            assert choose(state, f"strong:{budget}", seed) in (winning or safe or state.moves)
    assert wins + escapes > 3


@games("tic-tac-toe", "count", "pegs", "tic-tac-toe by rave", "count by rave")
def test_what_is_proved_is_true_however_early_the_search_is_cut(name):
    known, proved = {}, set()
    for seed, state in enumerate(positions(name, 6)):
        moves = {index_of(move): move for move in state.moves}
        if name == "tic-tac-toe" and len(moves) > 7:
            continue
        truth = {i: best_result(state.play(m), state.to_move, known) for i, m in moves.items()}
        for budget in (1, 2, 5, 12, 30, 80, 200, 1000, 50_000):
            for wanted in (1, 3):
                for each in rate(state, f"strong:{budget}", seed, wanted):
                    assert each.proved in (None, truth[each.choice]), (seed, budget)
                    proved.add(each.proved)
        best = best_result(state, state.to_move, known)
        assert truth[index_of(choose(state, "strong:50000", seed))] == best
    assert {"win", "loss"} < proved and ("draw" in proved or name == "pegs")


@games("match", "match by rave")
def test_the_next_deal_is_not_foreseen(name):
    for seed, state in enumerate(positions(name, 3)):
        position = state._machine.position.copy()
        position.chance = Chance(seed + 99)
        twin = State(state.variant, state.variant._engine.reference.resume(position, 0))
        assert rate(twin, "strong:300", seed, 3) == rate(state, "strong:300", seed, 3)
        assert position.round == 4 or not rate(state, "strong:300", seed, 1)[0].proved


def test_it_wins_a_match_in_which_few_points_win():
    bots = ["strong:300", "random"]
    wins = simulate(game("match"), 60, bots=bots, rotate=True, jobs=1).wins_by_bot
    assert wins["strong:300"] >= 50


@games("match by rave")
def test_playouts_give_a_chance_of_the_round_in_a_match(name):
    hints = rate(game(name).start(), "strong:3000", 0, 3)
    assert len(hints) == 3 and all(each.of_round and 0 < each.chance < 1 for each in hints)


@games("faulty", "faulty by rave")
def test_a_fault_in_an_imagined_move_proves_nothing(name):
    state = game(name).start().play("add 2")
    outlooks = {each.choice: each.proved for each in rate(state, "strong:500", 0, 3)}
    assert len(outlooks) == 3 and outlooks[index_of(state.moves[2])] is None
    with pytest.raises(GameFault):
        state.play("add 3")


def test_it_beats_a_tree_search_whatever_the_jobs_engine_or_cache(monkeypatch):
    how = {"bots": ["strong:1500", "mcts:20"], "rotate": True}
    first = simulate(game("breakthrough"), 12, jobs=1, **how)
    assert first.wins_by_bot["strong:1500"] >= 11
    for other in ({"jobs": 2}, {"jobs": 1, "engine": "interpreter"}):
        again = simulate(game("breakthrough"), 12, **other, **how)
        assert (again.wins, again.mean_moves) == (first.wins, first.mean_moves)
    compared = []

    def learnt_afresh(name, recipe, make):
        compared.append(make() == remembered(name, recipe, bytes))
        return remembered(name, recipe, bytes)

    monkeypatch.setattr(learning, "remembered", learnt_afresh)
    simulate(game("breakthrough"), 1, jobs=1, **how)
    assert compared == [True, True]


def test_games_from_one_position_vary_with_the_seed():
    bots = {"bots": "strong:500", "jobs": 1}
    lengths = {simulate(game("breakthrough"), 1, seed=s, **bots).mean_moves for s in range(6)}
    assert len(lengths) > 3


@games("breakthrough", "breakthrough by rave")
def test_the_largest_budget_has_bounded_memory_and_stops_at_once(name):
    state, stop, bot = game(name).start(), Stop(), built_in(f"strong:{MOST_MOVES}")
    searcher = strong_searcher(optimised(state.variant._program))
    assert searcher.library.c.tw_room_size(Bot(*bot)) < 32 << 20
    searcher.rooms.new([built_in("strong")], stop)
    threading.Timer(0.05, stop.set).start()
    started = time.process_time()
    with pytest.raises(Stopped):
        searcher.choose(state._machine.position, bot, 0, stop)
    assert time.process_time() - started < 2


def test_it_runs_clean_under_the_sanitizers():
    assert run_strong_sanitized(load("game7")) > 40


@pytest.mark.parametrize(("board", "tiles"), [("line", "dominoes"), ("triangles", "triangles")])
def test_it_plays_on_a_board_with_no_edge(board, tiles):
    variant = variant_from(f"""
        players 2
        board {board}
        tiles {tiles} 0..2
        move lay:
            pick tile in turned(box)
            pick cell in fitting(tile) if any(board) else [centre]
            put tile on cell
        end done when stuck or moves == 4: lose me
    """)
    assert rate(variant.start(), "strong", 0, 1)[0].proved


def test_it_plays_with_a_position_of_megabytes():
    marks = "".join(f"var v{n}: cells per cell\n" for n in range(20))
    rules = "players 2\nboard 26 x 26 squares\ntiles 1 pieces\nmove go\nmove wait\n"
    variant = variant_from(f"{rules}{marks}end done when moves > 1: tie\n")
    assert rate(variant.start(), "strong:200", 0, 1)[0].proved == "draw"


def test_names():
    assert [check_bot(name) for name in (" strong", "strong:007")] == ["strong", "strong:7"]
    for name in ("strong:0", f"strong:{MOST_MOVES + 1}"):
        with pytest.raises(ValueError, match="from 1 to 100,000,000 moves"):
            check_bot(name)


def test_without_a_compiler_it_says_so_and_play_falls_back(monkeypatch):
    monkeypatch.setenv("CC", "no-such-compiler")
    choosing._strong_searcher.cache_clear()
    for engine in ("auto", "interpreter"):
        said = run("simulate", "tic-tac-toe", "--bots", "strong", "--engine", engine)
        assert said.exit_code == 1 and "the bot `strong` is written in C" in said.output
        assert "pip install ziglang" in said.output and "far slower" not in said.output
    assert "o: greedy" in run("play", "tic-tac-toe", input="").output


def test_hints_say_what_is_proved():
    session = Session(game("tic-tac-toe"), [HUMAN, HUMAN], 0)
    for cell in ("a1", "b2", "b1"):
        session.hand_over()
        session.play(session.menu().choice(cell))
    session.hand_over()
    hints = session.hint()
    assert session.menu().text(hints[0].choice) == "mark c1"
    assert [hint.outlook for hint in hints] == ["ties, proved", *["loses, proved"] * 2]


def test_an_estimate_never_reads_as_certain():
    words = [Hint((0, ()), chance).outlook for chance in (0, 0.614, 1, None)]
    assert words == ["under 1%", "about 61%", "over 99%", ""]
