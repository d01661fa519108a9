import copy
import hashlib
import pickle
import random
import subprocess
import sys
from pathlib import Path

import pytest
from tilewright.dsl.lowering import lower
from tilewright.dsl.modules import library, loader
from tilewright.dsl.modules.merge import merge
from tilewright.interpreter import Variant, load, pettingzoo_env
from tilewright.interpreter.machine.blind import distinguishable
from tilewright.interpreter.machine.chance import Stream
from tilewright.interpreter.machine.observation import Observer
from tilewright.interpreter.machine.secrets import refilled
from tilewright.interpreter.tools.aec.actions import Actions
from tilewright.interpreter.tools.aec.dormant import dormant_variables

from support import THIEVES, playable_names, recorded, variant_from

conformance = pytest.importorskip("pettingzoo.test")

# PettingZoo advises against any observation that is not an array, its own board games' too.
pytestmark = pytest.mark.filterwarnings("ignore:Observation space for each agent probably")

EVERY_PICK = """
players 3
board 3 x 3 squares
tiles dominoes 0..1
var said: numbers
var heading: directions
var friends: players
var marked: cells
var height: number per cell
move everything:
    pick n in 1..3
    pick p in players
    pick d in straight
    pick c in ranks(1)
    pick t in turned(box)
    set said = [n]
    set heading = [d]
    set friends = [p]
    set marked = [c]
    set c.height = n
end enough when moves == 3: win me
"""

CORNERS = """
players 1
board triangles
tiles triangles 0..1
var points: corners
setup lay: put first(box) on @centre
move point:
    pick c in corners(@centre)
    set points = points + c
end enough when moves == 3: lose me
"""

LINE = """
players 2
board line
tiles dominoes 0..2
move lay:
    pick tile in turned(box)
    pick end in fitting(tile)
    put tile on end
    if tile.double: branch tile by 1
end enough when moves == 3: tie
"""

RELEASE_2 = Path(__file__).parents[3] / "variants" / "releases" / "2"


def variant_called(name):
    return variant_from(name) if name in (EVERY_PICK, CORNERS, LINE) else load(name)


VARIANTS = [
    *playable_names(),
    pytest.param(THIEVES, id="thieves"),
    pytest.param(EVERY_PICK, id="every-pick"),
    pytest.param(CORNERS, id="corners"),
]


def allowed(env):
    mask = env.observe(env.agent_selection)["action_mask"]
    return [env.action_names[number] for number in mask.nonzero()[0]]


def spelt(actions, machine):
    spellings = {}
    for move, choice in zip(machine.described_moves(), machine.moves, strict=True):
        spellings.setdefault(actions.spell(move), []).append(choice)
    return spellings


def act(env, *names):
    for name in names:
        env.step(env.action_names.index(name))


@pytest.mark.parametrize("name", VARIANTS)
def test_pettingzoos_own_tests(name):
    variant = variant_called(name)
    conformance.api_test(pettingzoo_env(variant, max_moves=25), num_cycles=200)
    conformance.seed_test(lambda: pettingzoo_env(variant), num_cycles=6)


@pytest.mark.parametrize("name", VARIANTS)
def test_each_move_has_its_own_spelling_and_hidden_tiles_change_nothing(name):
    variant = variant_called(name)
    actions = Actions(variant._program)
    for moves in (0, 9):
        machine = recorded(variant, 1, moves).machine
        spellings = spelt(actions, machine)
        assert sorted(spellings.values()) == sorted(distinguishable(machine.position).values())
        assert not any(s[:end] in spellings for s in spellings for end in range(len(s)))
        for seat in range(len(variant.players)):
            other = refilled(machine.position, seat, Stream(5, seat))
            parts = machine.engine.observer.parts
            assert dict(parts(other, seat)) == dict(parts(machine.position, seat))
            if seat == machine.to_move:
                assert spelt(actions, machine.engine.resume(other, 0)).keys() == spellings.keys()


def test_a_win_is_rewarded_and_the_board_is_observed():
    env = pettingzoo_env(load("tic-tac-toe"), render_mode="ansi")
    env.reset(seed=0)
    act(env, "cell a1", "cell a2", "cell b1", "cell b2", "cell c1")
    assert env.rewards == {"player_0": 1, "player_1": -1}
    assert all(env.terminations.values())
    board = env.observe("player_1")["observation"][env.observation_parts["board"]].reshape(9, 5)
    assert board[:, 4].tolist() == [1, 1, 1, 2, 2, 0, 0, 0, 0]
    assert " 1  x  x  x" in env.render()


def test_a_move_of_five_picks_takes_five_actions_and_only_the_mover_sees_them():
    env = pettingzoo_env(variant_from(EVERY_PICK))
    env.reset(seed=0)
    act(env, "number 2", "player p3", "direction 0,1", "cell b1")
    so_far = env.observation_parts["move so far"]
    spelt = env.observe("player_0")["observation"][so_far]
    assert [env.action_names[n - 1] for n in spelt[:3]] == [
        "move everything",
        "number 2",
        "player p3",
    ]
    assert not env.observe("player_1")["observation"][so_far].any()
    assert not env.observe("player_1")["action_mask"].any()
    assert allowed(env) == ["tile 0/0", "tile 0/1", "tile 1/0", "tile 1/1"]
    act(env, "tile 1/0")
    assert env.agent_selection == "player_1"
    assert env.game_state.view(0).variables["@b1.height"] == 2


def test_an_action_names_the_same_place_whatever_order_the_table_grew_in():
    variant, dice = load("triangles-simple"), random.Random(0)
    actions = Actions(variant._program)
    for seed in range(3):
        machine = recorded(variant, seed, dice.randrange(5, 15)).machine
        for spelling, [(_, picks)] in spelt(actions, machine).items():
            if picks:
                x, y = machine.position.board.places[picks[1]]
                assert [actions.names[n] for n in spelling[-2:]] == [f"x {x}", f"y {y}"]


def test_a_blind_pick_is_as_likely_to_get_the_highest_tile_as_the_lowest():
    env, ranks = pettingzoo_env(load(THIEVES)), []
    for seed in range(90):
        env.reset(seed=seed)
        before = env.game_state.view(1).zones["p2.hand"]
        act(env, "move steal")
        after = env.game_state.view(1).zones["p2.hand"]
        ranks += [n for n in range(3) if len(set(before)) == 3 and before[n] not in after]
    assert min(ranks.count(n) for n in range(3)) > len(ranks) / 6


def test_options_survive_reset_and_a_long_game_is_truncated():
    env = pettingzoo_env(load(THIEVES, options={"turns": 3}, players=3), max_moves=4)
    for options in (None, {"turns": 50}):
        env.reset(options=options)
        while not env.truncations["player_0"]:
            act(env, allowed(env)[0])
        assert (len(env.agents), env.game_state.view(0).round) == (3, 2)
        assert not any(env.terminations.values()) and not any(env.rewards.values())


def test_reset_without_a_seed_deals_the_next_game_of_the_last_seed():
    deals = []
    for env in (pettingzoo_env(load("game2")) for _ in range(2)):
        for seed in (4, None):
            env.reset(seed=seed)
            deals.append(str(env.game_state))
    assert deals[0] == deals[2] == str(load("game2").start(4)) != deals[1] == deals[3]


@pytest.mark.parametrize(
    "name", ["draw", "game2", "triominos", pytest.param(THIEVES, id="thieves")]
)
def test_a_pickled_or_copied_environment_goes_on_with_the_same_game(name):
    env = pettingzoo_env(load(name))
    env.reset(seed=3)
    act(env, allowed(env)[0])
    twins = [env, pickle.loads(pickle.dumps(env)), copy.deepcopy(env)]
    for twin in twins:
        for _ in range(4):
            act(twin, allowed(twin)[0])
    assert len({(str(twin.game_state), *allowed(twin)) for twin in twins}) == 1


@pytest.mark.parametrize(
    ("name", "actions", "numbers", "digest"),
    [
        pytest.param(THIEVES, 45, 125, "685442bc75aa", id="thieves"),
        pytest.param(EVERY_PICK, 325, 420, "25c89b2893f2", id="every-pick"),
        pytest.param(CORNERS, 191, 574, "3fafd62cd719", id="corners"),
        pytest.param(LINE, 142, 469, "de935def51e6", id="line"),
        ("hex", 123, 619, "3e4a53a0a51b"),
        ("kingdomino", 455, 3039, "67bb474322d8"),
        ("qwirkle", 931, 4320, "e8cbb289d8ad"),
        ("ingenious", 276, 906, "df9d13ce43e1"),
        ("quad-ominos", 1476, 6404, "10e04ae195f1"),
        pytest.param(RELEASE_2 / "melds.variant", 60, 136, "9ac054c32f67", id="groups"),
        pytest.param(RELEASE_2 / "cut-in.variant", 155, 610, "96dcad865bca", id="claims"),
        pytest.param(RELEASE_2 / "sudden-death.variant", 153, 608, "005139f622aa", id="knock-outs"),
    ],
)
def test_the_numbers_that_a_trained_agent_relies_on_never_change(name, actions, numbers, digest):
    env = pettingzoo_env(variant_called(name))
    env.reset(seed=0)
    act(env, allowed(env)[0])
    observation = env.observe(env.agent_selection)["observation"].tolist()
    promised = hashlib.sha256(repr((env.action_names, observation)).encode()).hexdigest()[:12]
    assert (len(env.action_names), len(observation), promised) == (actions, numbers, digest)


def test_misuse_is_refused_and_changes_nothing():
    env = pettingzoo_env(load("tic-tac-toe"))
    for too_early in (lambda: env.step(0), env.last, env.agent_iter):
        with pytest.raises(RuntimeError, match="reset"):
            too_early()
    env.reset()
    with pytest.raises(TypeError, match="what `load` returns"):
        pettingzoo_env("tic-tac-toe")
    with pytest.raises(ValueError, match="the agents are player_0, player_1, not 'x'"):
        env.observe("x")
    with pytest.warns(UserWarning, match="render_mode"):
        env.render()
    for action in (0, -1, 999, None):
        with pytest.raises(ValueError, match="not in the mask of player_0"):
            env.step(action)
    assert len(allowed(env)) == 9


def test_the_extra_is_needed_only_when_it_is_used():
    code = (
        "import sys; sys.modules['pettingzoo'] = None\n"
        "from tilewright.interpreter import load, pettingzoo_env\n"
        "assert 'numpy' not in sys.modules\n"
        "pettingzoo_env(load('tic-tac-toe'))"
    )
    run = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert "pip install pettingzoo" in run.stderr.splitlines()[-1]


COUNTERS = """
players 2
board 2 x 2 squares
tiles dominoes 0..2
var low: number = -3
var heading: direction
var friend: player
var spot: cell per player
var held: tiles
move take:
    pick t in box
    pick d in straight
    pick c in cells
    give t to me
    set low = 0 - t.pips
    set heading = d
    set friend = me
    set me.spot = c
    set held = held + t
    score low
end enough when moves == 6: tie
"""


@pytest.mark.parametrize(
    "name", [*VARIANTS, *(pytest.param(v, id="own") for v in (LINE, COUNTERS))]
)
def test_every_observation_is_within_its_bounds(name):
    variant = variant_from(name) if name is COUNTERS else variant_called(name)
    env, dice = pettingzoo_env(variant, max_moves=80), random.Random(0)
    env.reset(seed=1)
    parts = Observer(variant._program).parts(env.game_state._machine.position, 0)
    seen = env.observe("player_0")["observation"]
    dormant = {f"var {name}" for name in dormant_variables(variant._merged, variant._program)}
    for part, numbers in parts:
        assert part in dormant or seen[env.observation_parts[part]].tolist() == list(numbers)
    for agent in env.agent_iter():
        assert env.observation_space(agent).contains(env.observe(dice.choice(env.agents)))
        offered = env.observe(agent)["action_mask"].nonzero()[0]
        env.step(dice.choice(list(offered)) if len(offered) else None)


def test_the_bounds_are_those_of_the_game():
    env = pettingzoo_env(variant_from(COUNTERS))
    box = env.observation_space("player_0")["observation"]
    for part, ends in {"seat": (0, 1), "var low": (-4, 0), "var spot": (-1, 3)}.items():
        where = env.observation_parts[part]
        assert (box.low[where].min(), box.high[where].max()) == ends


def numbering(variant):
    env = pettingzoo_env(variant)
    env.reset(seed=1)
    seen = []
    for _ in range(8):
        seen.append(env.observe(env.agent_selection)["observation"].tolist())
        act(env, allowed(env)[-1])
    return env.action_names, env.observation_parts, env.observation_space("player_0"), seen


@pytest.mark.parametrize(
    ("name", "release"),
    [
        (name, release)
        for release in library.releases()
        for name, path in library.built_in(release).items()
        if library.is_game(path) and library.release_of(path)
    ],
)
def test_a_game_that_has_changed_keeps_its_numbers(name, release):
    merged = merge(loader.load(name, release=release))
    assert numbering(load(name)) == numbering(Variant(merged, lower(merged)))


@pytest.mark.parametrize(
    ("name", "option", "move", "variable"),
    [
        ("texas-42", "nello", "move nello", "var called_nello"),
        ("mexican-train", "whole_train", "move done", "var has_started"),
    ],
)
def test_a_new_option_brings_its_own_numbers(name, option, move, variable):
    env = pettingzoo_env(load(name, options={option: True}))
    assert move in env.action_names
    assert variable in env.observation_parts


def test_released_parts_and_a_users_own_have_numbers_though_they_are_switched_off():
    env = pettingzoo_env(
        variant_from("""
            extends all-fives
            set spinning = no
            option knocking = no
            var knocked: truth
            move knock optional when knocking: set knocked = yes
        """)
    )
    assert "move knock" in env.action_names
    assert {"var spinner", "var knocked"} <= env.observation_parts.keys()
