import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from tilewright.dsl.bitsets import members
from tilewright.dsl.equipment import TileSet
from tilewright.dsl.equipment.boards import Grid, Line, Triangles
from tilewright.dsl.equipment.directions import direction
from tilewright.dsl.equipment.tiles import DOMINOES, SQUARES, TRIANGLES


def hundred(kind):
    return TileSet(kind, ((0,) * kind.ports,) * 100, (-1,) * 100)


BOARDS = {
    "dominoes": (lambda: Grid(hundred(DOMINOES), 3, 4), 2),
    "squares": (lambda: Grid(hundred(SQUARES), 3, 4), 4),
    "triangles": (lambda: Triangles(hundred(TRIANGLES)), 3),
    "line": (lambda: Line(hundred(DOMINOES)), 2),
}


@pytest.mark.parametrize("kind", BOARDS)
@settings(max_examples=15)
@given(growth=st.lists(st.integers(0, 99), max_size=30))
def test_cells_meet_each_other_keep_their_names_and_can_be_regrown(kind, growth):
    make, ports = BOARDS[kind]
    board = make()
    for number in growth:
        board.uncover(cell := number % len(board.places))
        if kind == "line" and number % 3 == 0:
            board.branch(cell)
    regrown = make()
    regrown.regrow(board.growth())
    assert regrown == board
    assert (board == make()) == (board.has_edge or not growth)
    for cell in members(board.cells):
        assert board.cell_at(*board.coordinates(board.name(cell))) == cell
        assert all(cell in members(board.beside(other)) for other in members(board.beside(cell)))
        assert board.beside(cell).bit_count() <= (board.most_neighbours or board.capacity)
        for port in range(ports):
            assert all((cell, port) in board.meets(*other) for other in board.meets(cell, port))


@pytest.mark.parametrize("kind", ["triangles", "line"])
def test_a_copy_grows_alone(kind):
    board = BOARDS[kind][0]()
    board.copy().uncover(0)
    assert (board.cells, board.beside(0), list(board.meets(0, 0))) == (1, 0, [])


def test_a_triangle_meets_twelve_others_and_shares_a_side_with_three():
    board = BOARDS["triangles"][0]()
    for cell in range(30):
        board.uncover(cell)
    met = [other for port in range(3) for other, _ in board.meets(0, port)]
    assert (len(met), len(set(met))) == (15, 12)
    assert {other for other in met if met.count(other) == 2} == set(members(board.beside(0)))


def test_a_ray_stops_at_the_edge():
    board = BOARDS["dominoes"][0]()
    rays = [board.ray(0, direction(*step)) for step in ((1, 1), (1, 2), (-1, 0), (0, 0))]
    assert [list(map(board.name, ray)) for ray in rays] == [["b2", "c3"], ["b3"], [], []]
