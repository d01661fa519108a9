"""Turns, rounds, endings and results. `log` gains a digit for each step that runs."""

import textwrap

import pytest

from support import variant_from

TABLE = """
players 1..4 = 2
tiles dominoes 0..1
var log: number each game
let then(step: number) = 10 * log + step
move go: score 0
"""


def start(rules, players=None, **neighbours):
    return variant_from(TABLE + textwrap.dedent(rules), players=players, **neighbours).start()


def after(state, *moves):
    for move in moves:
        state = state.play(move)
    return state


def log(state):
    return str(state.view(0).variables["log"])


def names(state):
    return [move.name for move in state.moves]


def test_a_turn_runs_in_one_order_however_it_is_written():
    state = start("""
        result: set log = then(7)
        rule f after round: set log = then(6)
        end e when moves == 1:
            set log = then(5)
            tie
        rule d after turn: set log = then(4)
        rule c after act: set log = then(3)
        move act: set log = then(2)
        rule b before turn: set log = then(1)
        setup a: set log = then(9)
    """)
    assert (log(state), log(state.play("act"))) == ("91", "91234567")


def test_inherited_rules_come_first_and_a_replaced_rule_keeps_its_place():
    base = TABLE + "rule a after go: set log = then(1)\nrule b after go: set log = then(2)"
    house = """
        extends base
        rule c after go: set log = then(3)
        rule d after go ahead of b: set log = then(4)
        replace rule a after go:
            set log = then(5)
            inherited
    """
    assert log(variant_from(house, base=base).start().play("go")) == "51423"


def test_the_endings_of_a_house_rule_are_tried_first():
    house = "extends base\nend mine when moves == 1: win me\nend late when moves == 1: tie"
    variant = variant_from(house, base=TABLE + "end theirs when moves == 1: tie")
    assert variant.start().play("go").result.reason == "mine"


def test_endings_are_tried_once_after_the_setup():
    state = start("end at_once when yes: win me")
    assert (state.result.winners, state.moves) == ((0,), ())


def test_a_win_stops_the_rest_of_the_turn():
    state = start("""
        rule a after go:
            win me
            set log = then(1)
        rule b after go: set log = then(2)
        rule c after turn: set log = then(3)
        rule d after round: set log = then(4)
    """).play("go")
    assert (log(state), state.result.reason) == ("4", "a")


def test_again_goes_on_with_the_same_turn():
    state = start("""
        var steps: number each turn
        move step:
            set steps = steps + 1
            again
        rule a before turn: set log = then(1)
        rule b after turn: set log = then(steps)
        end tired when steps == 3: lose me
    """)
    twice = after(state, "step", "step")
    assert (twice.to_move, log(twice)) == (0, "1")
    assert (twice.play("go").to_move, log(twice.play("go"))) == (1, "121")
    assert twice.play("go").view(0).variables["steps"] == 0
    assert twice.play("step").result.winners == (1,)


def test_next_chooses_one_turn_and_then_the_seats_go_round():
    state = start("setup s: next p3\nmove back: next me.previous", players=3)
    assert [after(state, *moves).to_move for moves in ([], ["go"], ["back"], ["back", "go"])] == [
        2,
        0,
        1,
        2,
    ]


def test_otherwise_moves_wait_for_ordinary_ones_and_a_pass_waits_for_both():
    state = start("""
        move pass otherwise
        move draw otherwise when moves < 2: score 1
        rule once before go: require moves == 0
    """)
    assert [names(after(state, *moves)) for moves in ([], ["go"], ["go", "draw"])] == [
        ["go"],
        ["draw"],
        ["pass"],
    ]


def test_only_a_move_with_no_picks_and_no_effects_is_a_pass():
    state = start("""
        move knock when yes
        rule fine after knock: score -1
        rule note after turn: set log = then(passes + 1)
    """)
    assert log(after(state, "knock", "knock", "go", "knock")) == "2312"


def test_a_stuck_ending_is_about_the_player_who_has_no_move():
    state = start("rule once before go: require moves == 0\nend mate when stuck: lose me")
    assert state.play("go").result.winners == (0,)


def test_can_asks_about_any_player():
    state = start("""
        move boast when me == p2: score 1
        rule note before turn:
            set log = then(count(can(boast, p) for p in players) + (2 if can(boast) else 0))
    """)
    assert log(state.play("go")) == "13"


@pytest.mark.parametrize(
    ("players", "teams", "ending", "outcome", "winners"),
    [
        (3, 0, "win p2", "win", (1,)),
        (3, 0, "win [p1, p2]", "draw", ()),
        (3, 0, "win []", "draw", ()),
        (2, 0, "lose p1", "win", (1,)),
        (3, 0, "lose p1", "draw", ()),
        (2, 0, "lose []", "draw", ()),
        (1, 0, "lose me", "loss", ()),
        (2, 0, "lose players", "loss", ()),
        (4, 2, "win p2", "win", (1, 3)),
        (4, 2, "win [p1, p3]", "win", (0, 2)),
        (4, 2, "win [p1, p2]", "draw", ()),
        (4, 2, "lose p4", "win", (0, 2)),
    ],
)
def test_who_wins(players, teams, ending, outcome, winners):
    result = start(f"teams {teams}\nend e when yes: {ending}", players).result
    assert (result.outcome, result.winners) == (outcome, winners)


def test_a_new_round_keeps_scores_and_game_variables_and_nothing_else():
    state = start("""
        zone pot open
        var tally: number = 5
        move grab:
            put tiles into pot
            set tally = 9
            set log = then(moves)
            score 2
            win me
        result when round == 2: lose me
    """)
    second = after(state, "go", "grab")
    view = second.view(0)
    assert (view.round, view.to_move, view.scores, view.zones["pot"]) == (2, 0, (0, 2), ())
    assert view.variables == {"log": 2, "tally": 5}
    end = second.play("grab")
    assert (log(end), end.result.winners, end.result.reason) == ("21", (1,), "grab")


def test_a_rule_after_the_round_can_choose_the_next_starter():
    state = start("""
        end e when moves == 1: win p3
        rule lead after round: next first(winners)
        result when round == 2: tie
    """, players=3)  # fmt: skip
    assert state.play("go").to_move == 2


def test_a_refused_deal_leaves_nothing_behind():
    state = start("""
        setup s:
            roll die in 1..50
            score 1
            set log = then(die)
            require die == 7
    """)
    assert (log(state), state.view(0).scores) == ("7", (1, 0))


def test_variables_belong_to_a_player_a_team_or_a_cell():
    state = start("""
        teams 2
        board 2 x 2 squares
        var own: number per player
        var shared: player per team
        var marked: truth per cell
        setup s:
            set p3.own = 1
            set p3.shared = p4
            set @b2.marked = yes
            set nobody.own = 7
            set log = p1.shared.seat + nobody.own
    """, players=4)  # fmt: skip
    assert state.view(0).variables == {
        **{"log": 4, "p1.own": 0, "p2.own": 0, "p3.own": 1, "p4.own": 0},
        **{"p1.shared": "p4", "p2.shared": "nobody", "p3.shared": "p4", "p4.shared": "nobody"},
        "@b2.marked": True,
    }


def test_a_rule_is_counted_only_when_it_changes_something():
    state = start("""
        rule idle after go: take []
        rule rare after go when moves == 2: score 1
        rule usual after go: score 1
    """)
    position = after(state, "go", "go", "go")._machine.position
    fired = dict(zip(position.program.rules, position.fired, strict=True))
    assert fired == {"idle": 0, "rare": 1, "usual": 3}
