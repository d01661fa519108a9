import random
from collections import Counter
from functools import cache

import pytest
from tilewright.interpreter import IllegalMove, State, choose, load
from tilewright.interpreter.bots import check_bot
from tilewright.interpreter.bots.choosing import _searcher
from tilewright.interpreter.bots.kinds import built_in
from tilewright.interpreter.machine.chance import Chance, Stream
from tilewright.interpreter.machine.secrets import refilled
from tilewright.interpreter.machine.stop import Stop, Stopped
from tilewright.interpreter.native.search import NativeSearcher
from tilewright.interpreter.reference.search import ReferenceSearcher
from tilewright.interpreter.reference.standing import Standings

from support import variant_from

# Blind picks from a heap and from a stack, a variable that marks hidden tiles, gifts and dice.
THIEVES = """
    variant "Thieves"
    extends hands
    players 3
    tiles dominoes 0..4
    replace let hand_size = 3
    var loot: tiles per player
    move steal:
        pick tile in union(p.hand for p in players - me)
        put tile into me.hand
        give tile to me
        set me.loot = tile
        score tile.pips
    move dig:
        pick tile in stack
        put tile into me.hand
        score tile.pips - me.loot.pips
    move gamble:
        roll die in 1..6
        score die
    end done when moves == 9: win leaders
"""
# Turning up the double blank divides by zero, but it is always at the bottom.
IMPOSSIBLE = """
    variant "Impossible"
    players 2
    tiles dominoes 0..2
    zone stack hidden
    setup deal:
        put doubles(tiles) where it.pips == 0 into stack
        put box into stack
    move flip:
        score 12 // top(stack).pips
        take top(stack)
    move wait: score 0
    end done when moves == 4: win leaders
"""
ENDLESS = """
    variant "Endless"
    players 2
    tiles dominoes 0..1
    move left: score 1
    move right: score 2
    end never when moves < 0: tie
"""
# The box is a stack, and scores are read but never made.
BOXED = """
    variant "Boxed"
    players 2
    tiles dominoes 0..3
    setup deal: shuffle tiles into box
    move grab:
        pick n in 1..3
        deal n from box to me.taken
    end heavy when me.taken.pips + me.score > 12: lose me
"""
WRITTEN = {"boxed": BOXED, "thieves": THIEVES, "impossible": IMPOSSIBLE, "endless": ENDLESS}
GREEDY = built_in("greedy")
SECRETIVE = ["thieves", "game1", "all-fives", "triangles-advanced"]


@cache
def game(name):
    if name in WRITTEN:
        return variant_from(WRITTEN[name])
    return load(name, options={"patience": 4} if name == "game1" else None)


def states(name, every, most=30):
    """Some moments of a random game at which there is a choice."""
    state, dice, found = game(name).start(3), random.Random(1), []
    for _ in range(most):
        found += [state] * (len(state.moves) > 1)
        state = state.play(dice.choice(state.moves))
        if state.result:
            break
    assert len(found) > every
    return found[::every]


@pytest.mark.parametrize(
    ("name", "playouts", "every"),
    [
        ("tic-tac-toe", 400, 2),
        ("thieves", 120, 2),
        ("impossible", 40, 1),
        ("boxed", 60, 1),
        ("endless", 4, 20),
        ("game1", 20, 5),
        ("all-fives", 15, 3),
        ("triangles-advanced", 6, 4),
    ],
)
def test_c_and_python_make_the_same_choices(name, playouts, every):
    native, python = _searcher(game(name)._program), ReferenceSearcher(game(name)._program)
    assert isinstance(native, NativeSearcher)
    for seed, state in enumerate(states(name, every)):
        for bot in (GREEDY, built_in(f"mcts:{playouts}")):
            ours = native.choose(state._machine.position, bot, seed)
            assert ours == python.choose(state._machine.position, bot, seed), (seed, bot)


@pytest.mark.parametrize("bot", ["random", "greedy", "mcts:200"])
@pytest.mark.parametrize("name", SECRETIVE)
def test_hidden_tiles_and_the_luck_to_come_never_change_a_choice(name, bot):
    changed = 0
    for seed, state in enumerate(states(name, 2)):
        for other in range(3):
            position = refilled(state._machine.position, state.to_move, Stream(seed, other))
            position.chance = Chance(other)
            twin = State(state.variant, state.variant._engine.reference.resume(position, 0))
            changed += str(twin) != str(state)
            assert choose(twin, bot, seed) == choose(state, bot, seed)
    assert changed


def test_a_blind_pick_does_not_learn_that_a_heap_is_listed_by_its_digits():
    position, searcher = (
        game("thieves").start(0)._machine.position,
        _searcher(game("thieves")._program),
    )
    picks = Counter(searcher.choose(position, GREEDY, seed) for seed in range(1000))
    hand = position.zone_of[position.choices[0][1][0]]
    steals = [n for n, (kind, _) in enumerate(position.choices) if kind == 0]
    stolen = [picks[n] for n in steals if position.zone_of[position.choices[n][1][0]] == hand]
    assert len(stolen) == 3
    assert min(stolen) > sum(stolen) / 5


@pytest.mark.parametrize("bot", ["greedy", "mcts:300"])
def test_a_win_is_taken(bot):
    state = game("tic-tac-toe").start()
    for cell in ("a1", "a2", "b1", "b2"):
        state = state.play(f"mark {cell}")
    assert {choose(state, bot, seed).text for seed in range(10)} == {"mark c1"}


def test_search_blocks_a_threat():
    state = game("tic-tac-toe").start().play("mark a1").play("mark b2").play("mark b1")
    assert {choose(state, "mcts:1000", seed).text for seed in range(10)} == {"mark c1"}


@pytest.mark.parametrize("bot", ["greedy", "mcts:50"])
def test_a_fault_in_an_imagined_game_does_not_stop_the_real_one(bot):
    state = game("impossible").start()
    while not state.result:
        state = state.play(choose(state, bot))
    assert state.result.reason == "done"


@pytest.mark.parametrize(
    ("ending", "sign"),
    [
        ("end done when moves == 3: win leaders", 1),
        ("end done when moves == 3: lose leaders", -1),
        ("end done when moves == 3: win players with lowest it.score", -1),
        ("end done when me.score >= 21: win me", 1),
        ("end done when me.score >= 21: lose me", -1),
        ("end done when me.score <= 0 - 5: lose me", 1),
        ("end done when moves == 3: lose me", 1),
        ("end done when moves == 3: win leaders\nresult when round == 2: lose leaders", -1),
    ],
)
def test_the_rules_say_whether_points_are_good(ending, sign):
    text = f'variant "T"\nplayers 2\ntiles dominoes 0..1\nmove go: score 1\n{ending}\n'
    assert Standings(variant_from(text)._program).sign == sign


@pytest.mark.parametrize(
    ("players", "ending", "best"),
    [
        (1, "lose me", "add 3"),
        (1, "win me", "add 3"),
        (2, "lose players", "add 3"),
        (2, "win players with lowest it.score", "add 0"),
    ],
)
@pytest.mark.parametrize("bot", [GREEDY, built_in("mcts:150")])
def test_points_guide_a_game_whatever_its_end(players, ending, best, bot):
    variant = variant_from(f"""
        variant "Adding"
        players {players}
        tiles dominoes 0..1
        move add:
            pick n in 0..3
            score n
        end done when moves == 2: {ending}
    """)
    state = variant.start()
    chosen = {
        ReferenceSearcher(variant._program).choose(state._machine.position, bot, s)
        for s in range(4)
    }
    assert {state.moves[index].text for index in chosen} == {best}


@pytest.mark.parametrize("searcher", [ReferenceSearcher, NativeSearcher])
def test_a_search_can_be_stopped(searcher):
    variant, stop = game("endless"), Stop()
    position = variant.start()._machine.position
    stop.set()
    with pytest.raises(Stopped):
        searcher(variant._program).choose(position, built_in("mcts:1000000"), 0, stop)


def test_a_users_bot_gets_its_view_the_moves_and_seeded_chance():
    state, told = game("all-fives").start(), []

    def bot(view, moves, dice):
        told.append((view, moves, dice.random()))
        return moves[-1].text

    assert (
        choose(state, bot, 1) == choose(state, bot, 1) == choose(state, bot, 2) == state.moves[-1]
    )
    assert told[0] == told[1] != told[2]
    assert told[0][:2] == (state.view(state.to_move), state.moves)


def test_a_users_bot_must_return_a_legal_move():
    state = game("tic-tac-toe").start().play("mark a1")
    with pytest.raises(IllegalMove, match="the cell is taken"):
        choose(state, lambda *_: "mark a1")
    with pytest.raises(TypeError, match="returned None"):
        choose(state, lambda *_: None)


@pytest.mark.parametrize("bot", ["", "mcts", "mcts:0", "mcts:-1", "mcts:1000001", "Greedy", 5])
def test_other_names_are_refused(bot):
    with pytest.raises(ValueError, match=r"bot|playouts"):
        check_bot(bot)
