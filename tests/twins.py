"""Stepping the two engines through the same game: the plain interpreter against optimised C."""

import random

from tilewright.interpreter import GameFault, engines
from tilewright.interpreter.machine.events import KINDS, NOTHING, Snapshot
from tilewright.interpreter.machine.schema import FIELDS

EVERYTHING = frozenset(KINDS)
# What is slow to compare is compared after every so many moves.
_SPACING = 7


class Twins:
    """One game on both engines. `fault` is the diagnostic that ended it, if one did."""

    def __init__(self, machines=(), fault=None):
        self.machines, self.fault = machines, fault

    @classmethod
    def of(cls, actions):
        """Each action gives a machine. They must agree, or else fault alike."""
        machines, faults = [], []
        for action in actions:
            try:
                machines.append(action())
                faults.append(None)
            except GameFault as fault:
                faults.append(fault.diagnostics[0])
        assert faults[0] == faults[1]
        if faults[0]:
            return cls(fault=faults[0])
        _assert_alike(*machines)
        return cls(machines)

    @classmethod
    def start(cls, both, seed):
        """Watching turns some of the C's short cuts off, so only every other game is watched."""
        watching = NOTHING if seed % 2 else EVERYTHING
        return cls.of(lambda each=each: each.start(seed, 0, watching) for each in both)

    @property
    def moves(self):
        return self.machines[0].moves if self.machines else []

    def after(self, index):
        def played(machine):
            machine = machine.copy()
            machine.play(index if index % 2 else machine.moves[index])
            return machine

        return Twins.of(lambda each=each: played(each) for each in self.machines)

    def look_closely(self):
        reference, native = self.machines
        assert native.described_moves() == reference.described_moves()
        seat = reference.total_moves % len(reference.position.scores)
        assert native.observation(seat) == reference.observation(seat)
        # Half of the games go on from the transferred position, and the others from C's own.
        moved = native.engine.resume(reference.position, native.seed, 0, native.watching)
        assert _fields(moved.position) == _fields(reference.position)
        assert moved.moves == reference.moves
        self.machines = reference, moved if native.watching else native


def _fields(position):
    program = position.program
    return {f.name: list(f.layout.pack(program, getattr(position, f.name))) for f in FIELDS}


def _events(machine):
    return [
        (type(event), _fields(event.position)) if isinstance(event, Snapshot) else event
        for event in machine.events
    ]


def _assert_alike(reference, native):
    where = f"seed {reference.seed}, move {reference.total_moves}"
    assert _fields(native.position) == _fields(reference.position), where
    assert native.moves == reference.moves, where
    assert _events(native) == _events(reference), where
    assert (native.move_count, native.to_move) == (len(reference.moves), reference.to_move), where


def both_engines(variant):
    return engines.interpreted(variant._program), engines.compiled(variant._program)


def play_both(variant, seeds, most_moves=200):
    """Returns the number of moves played and the faults met."""
    both, played, faults = both_engines(variant), 0, []
    for seed in seeds:
        twins, chooser = Twins.start(both, seed), random.Random(seed)
        for moves in range(most_moves):
            if not twins.moves:
                break
            if moves % _SPACING == 0:
                twins.look_closely()
            twins = twins.after(chooser.randrange(len(twins.moves)))
            played += not twins.fault
        faults += [twins.fault] if twins.fault else []
    return played, faults


def try_moves_on_both(variant, seed, steps, breadth=6):
    """Like play_both, but each position tries every `probe` and a few other moves, and play goes
    on from one that did not fault. Returns the moves tried and the faults met."""
    twins, dice = Twins.start(both_engines(variant), seed), random.Random(seed)
    names, tried, faults = [move.name for move in variant._program.moves], 0, []
    for _ in range(steps):
        if not twins.moves:
            break
        twins.look_closely()
        by_name, onward = {}, {}
        for index, (kind, _) in enumerate(twins.moves):
            by_name.setdefault(names[kind], []).append(index)
        for name, indices in by_name.items():
            for index in indices if name == "probe" else dice.choices(indices, k=breadth):
                after = twins.after(index)
                tried += 1
                if after.fault:
                    faults.append(after.fault)
                elif after.moves:
                    onward.setdefault(name, []).append(after)
        if not onward:
            break
        twins = dice.choice(dice.choice(list(onward.values())))
        # Laying tiles between the trials fills the board sooner.
        for _ in range(dice.randrange(4)):
            if lays := [i for i, (kind, _) in enumerate(twins.moves) if names[kind] == "lay"]:
                twins = twins.after(dice.choice(lays))
    return tried, faults + [twins.fault] * bool(twins.fault)
