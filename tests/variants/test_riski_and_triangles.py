"""The rules that an example cannot show: counts of moves, secrets and shuffles."""

from collections import Counter

import pytest
from tilewright.dsl.modules import loader
from tilewright.interpreter import load

from support import variant_from


def arranged(game, *rows, **settings):
    """The game, dealt as these rows of a diagram."""
    diagram = "".join(f"    {row}\n" for row in rows)
    text = f"extends {game}\ndiagram here:\n{diagram}replace setup deal: arrange here\n"
    return variant_from(text, **settings).start()


def texts(state):
    return sorted(move.text for move in state.moves)


def digits(tiles):
    return sorted(tile.digits for tile in tiles)


def doubles_hidden(seed):
    state = load("game1").start(seed)
    for _ in range(8):
        state = state.play(state.moves[0])
    return state


def test_each_side_has_every_ordered_pair():
    board = load("game2").start().view(0).board.values()
    pairs = [(top, bottom) for top in range(4) for bottom in range(4)]
    assert [digits(t for t in board if t.owner == seat) for seat in (0, 1)] == [pairs, pairs]


@pytest.mark.parametrize(
    ("game", "options"),
    [("game2", {}), ("game3", {}), ("game4", {}), ("game6", {"figure": False}), ("game7", {})],
)
def test_both_sides_are_shuffled(game, options):
    variant = load(game, options=options)
    boards = [variant.start(seed).view(0).board for seed in (1, 2)]
    for seat in (0, 1):
        first, second = ({c: t for c, t in board.items() if t.owner == seat} for board in boards)
        assert first.keys() == second.keys()
        assert first != second


def test_game1_players_know_only_their_own_doubles():
    state = doubles_hidden(0)
    for seat, rank in enumerate(("8", "1")):
        unknown = [cell for cell, tile in state.view(seat).board.items() if tile.digits is None]
        assert unknown == [file + rank for file in ("bdfh", "aceg")[seat]]


def test_game1_shuffles_the_other_tiles_after_the_doubles():
    assert len(load("game1").start().moves) == 4 * 4
    assert doubles_hidden(1).view(0).board != doubles_hidden(2).view(0).board


def test_leaving_is_one_move_however_many_lines_are_open():
    assert texts(arranged("game2", "d6 | s1/2")) == ["leave d6"]


@pytest.mark.parametrize("game", ["game4", "game5", "game6"])
def test_a_stand_in_says_so(game):
    file = loader.load(game).main.file
    assert "stand-in" in file.heading.title
    assert "not the author's rules" in file.remark("about")


def test_game7_a_double_turned_round_is_one_move():
    state = arranged("game7", "4 | n1/0", "1 | s1/1")
    assert texts(state) == ["cross a1-a5"]


def test_game7_can_end_before_the_first_move():
    assert arranged("game7", "4 | n1/0", "1 | s2/3").result.outcome == "draw"


def test_game8_starts_on_any_cell():
    variant = load("game8")
    cells = Counter(cell for seed in range(640) for cell in variant.start(seed).view(0).board)
    assert len(cells) == 64
    assert max(cells.values()) < 25


def test_game8_equal_tiles_in_a_hand_are_one_move():
    state = arranged("game8", "d4 | 1/0", "p1.hand | 1/2", "stack | 2/1 3/3")
    assert texts(state) == ["lay 2/1 d5"]


def test_game8_hands_are_open_and_the_stack_is_not():
    zones = load("game8", players=16).start().view(15).zones
    assert zones["p1.hand"][0].digits is not None
    assert {tile.digits for tile in zones["stack"]} == {None}


def test_game8_a_lone_player_wins():
    state = arranged("game8", "d4 | 1/0", "stack | 3/3", players=1)
    assert state.play("keep").result.winners == (0,)


def test_the_triangles_are_every_combination_up_to_rotation():
    faces = load("triangles-simple")._program.tiles.faces
    assert (len(set(faces)), len(faces), sum(map(sum, faces))) == (76, 76, 570)
    assert {(0, 1, 2), (0, 2, 1)} < set(faces)


def test_triangle_hands_are_secret():
    zones = load("triangles-simple").start().view(0).zones
    assert None not in [tile.digits for tile in zones["p1.hand"]]
    assert {tile.digits for tile in zones["p2.hand"] + zones["stack"]} == {None}


@pytest.mark.parametrize(
    ("hands", "starter"),
    [
        (["4/5/5", "0/0/0", "3/5/5"], 1),
        (["1/1/1", "0/0/0 4/5/5", "2/2/2"], 2),
        (["3/4/4 3/3/4", "0/0/1 4/4/5", "1/2/3"], 1),
        (["0/0/1", "3/4/5", "3/5/4"], 1),
    ],
    ids=["a triple", "the highest triple", "the highest sum on one tile", "the lower seat"],
)
def test_who_starts_the_triangles(hands, starter):
    rows = [f"p{seat}.hand | {hand}" for seat, hand in enumerate(hands, 1)]
    state = arranged("triangles-simple", *rows, players=3)
    assert state.to_move == starter


def test_the_first_triangle_has_one_place_and_one_way_round():
    assert len(load("triangles-simple").start().moves) == 9


def test_a_triple_is_one_move_for_each_place():
    state = arranged("triangles-simple", "centre | 1/1/2", "p1.hand | 1/1/1", "p2.hand | 0/0/1")
    assert texts(state) == ["lay 1/1/1 1,0"]


def test_the_advanced_starter_chooses_among_equal_sums():
    state = arranged("triangles-advanced", "p1.hand | 3/4/5 2/5/5 0/0/1", "p2.hand | 0/0/2")
    assert texts(state) == ["lay 2/5/5 centre", "lay 3/4/5 centre"]


def test_each_round_has_its_own_starter():
    state, starters = load("triangles-advanced", options={"target": 500}, players=3).start(), {}
    while not state.result:
        view = state.view(state.to_move)
        if view.round not in starters:
            hands = [state.view(seat).zones[f"p{seat + 1}.hand"] for seat in range(3)]
            best = [max((len(set(t.digits)) == 1, sum(t.digits)) for t in hand) for hand in hands]
            assert state.to_move == best.index(max(best))
            starters[view.round] = state.to_move
        state = state.play(state.moves[0])
    assert len(set(starters.values())) > 1
