"""Two positions have the same key exactly when they play alike.

Small games are searched whole, and "alike" is worked out from the game tree without the key.
"""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from tilewright.dsl.bitsets import collect, members
from tilewright.interpreter import engines, load
from tilewright.interpreter.machine.notation import Notation
from tilewright.interpreter.machine.schema import FIELDS, InKey

from keyed import EXACT, MARKS, ORDER_MATTERS
from support import playable_names, recorded, variant_from
from twins import both_engines


def search(text):
    """Each position of the game, as its key and the number of its class of alike positions."""
    classes, found = {}, []

    def visit(machine):
        notation, onward = Notation(machine.position, None), set()
        for choice in machine.moves:
            after = machine.copy()
            after.play(choice)
            onward.add((notation.move(choice), visit(after)))
        looks = repr(machine.view(None).__getstate__() | {"board": _board(machine)})
        alike = classes.setdefault((looks, machine.result, frozenset(onward)), len(classes))
        found.append((machine, alike))
        return alike

    visit(engines.interpreted(variant_from(text)._program).start(0))
    return found


def _board(machine):
    return sorted(machine.view(None).board.items())


def count_classes(found):
    pairs = {(machine.key(), alike) for machine, alike in found}
    return len(pairs), len({key for key, _ in pairs}), len({alike for _, alike in pairs})


@pytest.mark.parametrize("name", EXACT)
def test_the_keys_are_exactly_the_classes_of_positions_that_play_alike(name):
    found = [(machine, alike) for machine, alike in search(EXACT[name]) if machine.move_count]
    pairs, keys, classes = count_classes(found)
    assert pairs == keys == classes
    assert keys < len({machine.position.numbers().tobytes() for machine, _ in found})


@pytest.mark.parametrize("name", ORDER_MATTERS)
def test_where_the_rules_can_tell_the_numbers_so_can_the_key(name):
    pairs, keys, _ = count_classes(search(ORDER_MATTERS[name]))
    assert pairs == keys


def test_tic_tac_toe_has_its_well_known_5478_positions():
    start = engines.compiled(load("tic-tac-toe")._program).start(0)
    known, pending = {start.key()}, [start]
    while pending:
        machine = pending.pop()
        for index in range(machine.move_count):
            after = machine.copy()
            after.play(index)
            if (key := after.key()) not in known:
                known.add(key)
                pending.append(after)
    assert len(known) == 5478


def renumbered(position, dice):
    """With the numbers of equal tiles shuffled."""
    tiles, twin, sets = position.program.tiles, position.copy(), {}
    for tile, look in enumerate(zip(tiles.faces, tiles.owners, strict=True)):
        sets.setdefault(look, []).append(tile)
    new = {a: b for s in sets.values() for a, b in zip(s, dice.sample(s, len(s)), strict=True)}

    def renamed(bits):
        return collect(new[tile] for tile in members(bits))

    for old, tile in new.items():
        twin.cell_of[tile], twin.zone_of[tile] = position.cell_of[old], position.zone_of[old]
        twin.owner_of[tile] = position.owner_of[old]
        twin.pose_of[tile] = tile * tiles.ways + position.pose_of[old] % tiles.ways
    twin.piles = {zone: [new[tile] for tile in pile] for zone, pile in position.piles.items()}
    twin.face_down, twin.shown = renamed(position.face_down), renamed(position.shown)
    for variable, values in zip(position.program.variables, twin.variables, strict=True):
        if variable.type.name == "TILES":
            values.update({holder: renamed(bits) for holder, bits in values.items()})
    twin.reindex()
    return twin


@pytest.mark.parametrize("name", ["game8", "breakthrough", "domineering", "tic-tac-toe"])
def test_renumbering_equal_tiles_changes_neither_the_key_nor_the_play(name):
    variant = load(name)

    @settings(max_examples=8)
    @given(st.integers(0, 999), st.integers(0, 6))
    def holds(seed, moves):
        dice, one = random.Random(seed), recorded(variant, seed, moves).machine.copy()
        other = one.engine.resume(renumbered(one.position, dice), seed)
        assert other.position.numbers() != one.position.numbers() or not moves
        for _ in range(6):
            assert one.key() == other.key()
            texts = [sorted(map(Notation(m.position, None).move, m.moves)) for m in (one, other)]
            assert texts[0] == texts[1]
            if not texts[0]:
                break
            text = dice.choice(texts[0])
            for machine in (one, other):
                machine.play(machine.read(text, sees_all=True))

    holds()


@pytest.mark.parametrize("name", playable_names())
def test_positions_that_look_different_have_different_keys(name):
    game, looks = recorded(load(name), seed=1, moves=0), {}
    dice = random.Random(1)
    while game.machine.move_count and len(game.steps) < 25:
        view = repr(game.machine.view(None))
        assert looks.setdefault(game.machine.key(), view) == view
        game.advance(dice.choice(game.machine.moves))
    assert len(looks) > 1


@pytest.mark.parametrize("name", ["game1", "triangles-advanced", "mexican-train"])
def test_both_engines_give_one_key(name):
    reference, native = (engine.start(5) for engine in both_engines(load(name)))
    for _ in range(12):
        for machine in (reference, native):
            machine.play(machine.move_count - 1)
        assert reference.key() == native.key()


@pytest.mark.parametrize("field", [f for f in FIELDS if f.in_key is InKey.IF_READ])
def test_a_counter_is_in_the_key_only_if_a_rule_reads_it(field):
    def keys(rule):
        machine = engines.interpreted(variant_from(MARKS + rule)._program).start(0)
        before = machine.key()
        setattr(machine.position, field.name, 1)
        return {before, machine.key()}

    assert len(keys(f"    measure watched = {field.name}")) == 1
    assert len(keys(f"    end tired when {field.name} == 3: tie")) == 2
