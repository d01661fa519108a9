"""`optional` moves and `put ... under`, on both engines."""

from tilewright.interpreter.machine.notation import Notation
from tilewright.interpreter.reference.legality import read_move

from support import variant_from
from twins import play_both

GAME = """
    players 1
    tiles dominoes 0..1
    zone stack open
    setup deal: put tiles into stack
    move bury optional:
        pick tile in stack
        put tile under stack
    move go when moves == 0
    move rest otherwise when moves < 3
    rule note before turn when can(rest): score 1
    end blocked when stuck: tie
"""


def test_an_optional_move_is_offered_beside_each_group_and_is_no_way_to_move():
    referee = variant_from(GAME)._engine.reference.referee
    position, offered = referee.start(0), []
    while not position.over:
        offered.append({referee.program.moves[kind].name for kind, _ in position.choices})
        referee.play(position, read_move(position, "bury 0/1"))
    assert offered == [{"go", "bury"}, {"rest", "bury"}, {"rest", "bury"}]
    assert position.scores == [2]


def test_a_tile_put_under_a_stack_is_its_last():
    referee = variant_from(GAME)._engine.reference.referee
    position = referee.start(0)
    referee.play(position, read_move(position, "bury 1/1"))
    (pile,) = position.piles.values()
    faces = [Notation(position, None).face(position.pose_of[tile]) for tile in reversed(pile)]
    assert faces == ["0/1", "0/0", "1/1"]


def test_the_engines_agree():
    played, faults = play_both(variant_from(GAME), range(20))
    assert (played, faults) == (60, [])
