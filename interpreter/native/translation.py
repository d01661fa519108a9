"""From an optimised program to one C file: its sizes, the runtime, its tables and its rules."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise
from pathlib import Path

from attrs import frozen

from ...dsl import core, limits
from ...dsl.bitsets import NONE, collect
from ...dsl.core.types import Type as T
from ...dsl.core.work import pick_combinations
from ...dsl.diagnostics import Diagnostic
from ...dsl.diagnostics.faults import Fault
from ...dsl.diagnostics.source import Span
from ..machine import events
from ..machine.errors import NoNativeEngine
from ..machine.profile import Line, Meter
from ..machine.schema import holders, words
from ..optimiser.facts import Facts
from . import c_types
from .boards import board_in_c
from .c_types import TYPES, array, c_type, initialiser
from .constants import Constants, GivenConstants
from .guessing import after_deal
from .lays import LayWriter
from .meters import MeteredWriter
from .shapes import shape_sizes, shape_tables
from .statements import StatementWriter
from .twins import twin_tables
from .writer import LONG_STEPS

RUNTIME = Path(__file__).with_name("runtime")
FAULTS = tuple(Fault)
_FLAGGED = (
    *("sight", "may_fit", "redeal", "next", "tiles_in_row", "beside_tiles"),
    *("lays_by_end", "lays_by_tile"),
)
# With no other parts, nothing needs a list of every move, and only the rules read the fields below.
_RANDOM_PLAY = {"standing", "counting", "exhibits", "batch"}
_MAY_GO_STALE = ("moves", "quiet_moves", "passes", "held")
# A call that has no stop gives up after so many steps, which take about a tenth of a second.
_IMPATIENT_STEPS = 200_000_000
# Half of the smallest stack that a thread may have. Larger rules also take minutes to compile.
_MOST_STACK = 256 << 10
_MOST_INLINED_LINES = 200
_MOST_INLINED_MEMO_BYTES = 256
_MOST_HASTY_LINES = 25
# Unoptimised code keeps more copies on the stack.
_MOST_UNOPTIMISED_STACK = _MOST_STACK // 4


@frozen
class Translation:
    """A fault in C names its place by an index into `sites`."""

    source: str
    sites: tuple[Span, ...]
    # The operators, primitives and actions that the C calls.
    ops: frozenset[str]
    # What a shared source must be given.
    given: bytes
    # What each entry of a meter stands for.
    metered: tuple[Line | None, ...]


def translate(
    program: core.Program,
    parts: Sequence[str],
    preface: str = "",
    *,
    shared: bool = False,
    meter: Meter | None = None,
) -> Translation:
    """`parts` are the files of the runtime whose entry points are wanted; `preface` is their C.

    A `shared` source leaves out the numbers and tables of the rules. Only batch.h can give them.
    One with a `meter` is only for watching.h.
    """
    facts = Facts(program)
    constants = GivenConstants(facts) if shared else Constants(facts)
    is_random = set(parts) == _RANDOM_PLAY
    plain = LayWriter if is_random and not shared else StatementWriter
    writer = MeteredWriter(facts, constants, meter) if meter else plain(facts, constants)
    _write_rules(writer, program)
    _keep_long_rules_apart(writer, hasty=shared)
    if writer.stack_bytes > _MOST_STACK:
        message = "written out in full, the rules work out too many collections to be compiled"
        hint = "work out once, in a variable, what many rules use"
        raise NoNativeEngine(Diagnostic("no-compiler", message, None, hint))
    board = board_in_c(facts)
    pieces = [
        c_types.defines(_sizes(facts, writer.ops) | board.sizes | {"EVENTS": "machine" in parts}),
        c_types.defines({"LONG_MOVES": writer.steps > LONG_STEPS, "NUMBERS_GIVEN": shared}),
        c_types.defines(_kept(writer.ops, is_random)),
        c_types.defines({"METERED": bool(meter), "TIMED": meter == "time"}),
        c_types.defines({"RULES_STACK": writer.stack_bytes + writer.memo_bytes}),
        *map(_runtime, ("system", "base", "stops", "sets", "layouts")),
        *_equipment(facts),
        *_picks(program),
        *board.tables,
        *shape_tables(program.tiles),
        *_variables(facts),
        *map(_runtime, ("state", *board.files, *["shapes"] * bool(program.tiles.spread))),
        *map(_runtime, ("events", "primitives", "regions", "repetition", "actions")),
        *map(_runtime, ("moves", "lays")),
        *constants.definitions(),
        *_forgetting(facts, constants),
        *writer.lines,
        _runtime("flow"),
        preface,
        *map(_runtime, parts),
    ]
    source = "\n".join(pieces) + "\n"
    metered = tuple(writer.metered) if isinstance(writer, MeteredWriter) else ()
    sites, ops = tuple(writer.sites), frozenset(writer.ops)
    return Translation(source, sites, ops, bytes(constants.given), metered)


def most_picks(program: core.Program) -> int:
    return max((len(move.picks) for move in program.moves), default=0) or 1


def last_words(program: core.Program) -> int:
    """The width of the set of last picks in a group of moves."""
    lasts = (move.picks[-1].source.type for move in program.moves if move.picks)
    return max((words(program, kind) for kind in lasts), default=1)


@cache
def _runtime(name: str) -> str:
    return (RUNTIME / f"{name}.h").read_text(encoding="utf-8")


def _write_rules(writer: StatementWriter, program: core.Program) -> None:
    for name in (
        "setup",
        "before_turn",
        "after_move",
        "after_turn",
        "endings",
        "stuck_endings",
        "after_round",
        "result",
    ):
        with writer.braces(f"INLINE int {name}(State *restrict s)"):
            writer.block(getattr(program, name))
            writer.lines.append("return GO_ON;")
    with writer.braces("INLINE int after_deal(State *restrict s)"):
        writer.block(after_deal(program))
        writer.lines.append("return GO_ON;")
    with writer.braces("INLINE bool match_over(const State *restrict s)"):
        writer.lines.append(f"return {writer.value(program.match_over)};")
    with writer.braces("INLINE bool is_out(const State *restrict s, int player)"):
        out = program.knocked_out
        test = "false" if out is None else f"few_contains(s->variables.v{out}[1], player)"
        writer.lines.append(f"return {test};")
    with (
        writer.braces("INLINE void measures(const State *restrict s, int *values)"),
        writer.unmetered(),
    ):
        for index, measure in enumerate(program.measures):
            writer.lines.append(f"values[{index}] = {writer.value(measure.value)};")
    with writer.braces("INLINE bool list_moves(const State *restrict s, Moves *restrict moves)"):
        writer.lines.append("size_t groups = 0; int total = 0; open_list(moves);")
        for tier in program.offers:
            with writer.braces("if (!total)"):
                writer.block(tier)
        if program.optional_offers:
            with writer.braces("if (total)"):
                writer.block(program.optional_offers)
        writer.lines.append("close_list(moves, groups, total); return total;")
    with writer.braces("INLINE int effects(State *restrict s, Choice choice)"):
        for index, move in enumerate(program.moves):
            with writer.braces(f"if ({len(program.moves)} == 1 || choice.kind == {index})"):
                for position, pick in enumerate(move.picks, 1):
                    writer.bind(pick.local, f"choice.picks[{position % len(move.picks)}]")
                writer.block(move.effects)
                writer.lines.append("return GO_ON;")
        writer.lines.append("return GO_ON;")


def _keep_long_rules_apart(writer: StatementWriter, *, hasty: bool) -> None:
    """A copy at each call would take long to compile and gain nothing, and memos take stack.

    Most of play is listing moves, so a hasty build spends no time on making other long rules quick.
    """
    lines, has_large_memos = writer.lines, writer.memo_bytes > _MOST_INLINED_MEMO_BYTES
    may_skimp = hasty and writer.stack_bytes <= _MOST_UNOPTIMISED_STACK
    starts = [at for at, line in enumerate(lines) if line.startswith("INLINE ")]
    for start, end in pairwise([*starts, len(lines)]):
        has_memos = has_large_memos and any("is_first_time" in line for line in lines[start:end])
        if may_skimp and end - start > _MOST_HASTY_LINES and "list_moves" not in lines[start]:
            lines[start] = lines[start].replace("INLINE", "UNOPTIMISED", 1)
        elif has_memos or end - start > _MOST_INLINED_LINES:
            lines[start] = lines[start].replace("INLINE", "OUTLINE", 1)


def _sizes(facts: Facts, ops: set[str]) -> dict[str, int]:
    program, tiles = facts.program, facts.program.tiles
    statements = [each for block in program.blocks for each in core.flatten(block)]
    laid = [s for s in statements if isinstance(s, core.Do) and s.action in ("put_on", "scatter")]
    return {
        **{f"FAULT_{fault.name}": index for index, fault in enumerate(FAULTS)},
        **{f"EVENT_{kind.__name__}": index for index, kind in enumerate(events.KINDS)},
        "WHOLE_VARIANT": 0,
        "NUMBER_LIMIT": limits.NUMBER,
        "DIRECTION_REACH": limits.DIRECTION_REACH,
        "REDEALS": limits.REDEALS,
        "LONG_STEPS": LONG_STEPS,
        "IMPATIENT_STEPS": _IMPATIENT_STEPS,
        "REMEMBERED_TURNS": limits.REMEMBERED_TURNS if "remember" in ops else 1,
        "PLAYERS": len(program.seats),
        "TILES": len(tiles),
        "PORTS": tiles.ports,
        "PORT_SLOTS": 2 if tiles.spread else tiles.ways,
        "TILE_DIGITS": tiles.kind.digits,
        **shape_sizes(tiles),
        "WAYS": tiles.ways,
        "SHOWN": tiles.shown,
        "DIGITS": len(program.accepts),
        "CELLS": facts.size(T.CELL),
        **{
            f"{k.name[:-1]}_WORDS": words(program, k)
            for k in (T.NUMBERS, T.TILES, T.POSES, T.CELLS)
        },
        "ZONES": len(program.zones),
        "PILES": sum(zone.ordered for zone in program.zones),
        "RULES": len(program.rules),
        "REASONS": len(program.reasons),
        "MEASURES": len(program.measures),
        "MOST_PICKS": most_picks(program),
        "MOST_GROUPS": _room_for_moves(facts),
        "LAST_WORDS": last_words(program),
        "ALL_MOVES_COUNT": all(move.counts for move in program.moves),
        "FIXED_OWNERS": facts.fixed_owners,
        "MATCHES_EQUAL": all(mask == 1 << digit for digit, mask in enumerate(program.accepts)),
        "USES_FACE_DOWN": "hide" in ops or any(each.arguments[2] != core.NO for each in laid),
        "USES_AGAIN": bool(ops & {"again", "set_again"}),
        "USES_SHOWN": bool(ops & {"show", "hide"}),
        **{f"USES_{op.upper()}": op in ops for op in _FLAGGED},
    }


def _kept(ops: set[str], is_random: bool) -> dict[str, int]:
    """`set_quiet_moves` says whether it changed the count, so it reads it too."""
    ops = {op.removeprefix("set_") for op in ops}
    kept = {f"KEEPS_{op.upper()}": op in ops or not is_random for op in _MAY_GO_STALE}
    return kept | {"RANDOM_PLAY": is_random}


def _room_for_moves(facts: Facts) -> int:
    """Each of two counts is enough. The checker has limited the one made on the picks as written;
    that on the optimised loops is usually smaller, but can be far larger."""
    program = facts.program
    written = sum(pick_combinations(facts, move.picks[:-1]) for move in program.moves)
    optimised = sum(_groups(facts, tier) for tier in (*program.offers, program.optional_offers))
    return min(written, optimised)


def _groups(facts: Facts, block: core.Block) -> int:
    """The most groups of moves that these statements can offer."""
    count = 0
    for statement in block:
        match statement:
            case core.For():
                count += facts.most(statement.source) * _groups(facts, statement.body)
            case core.If():
                count += _groups(facts, statement.then + statement.otherwise)
            case core.Offer():
                count += 1
    return count


def _equipment(facts: Facts) -> Iterator[str]:
    program, tiles, zones = facts.program, facts.program.tiles, facts.program.zones
    # A single half, or a shape, shows its one digit in both slots.
    slots = ((face * 2)[:2] if tiles.spread else face or (0,) for face in tiles.poses)
    faces = ("{" + ",".join(map(str, face)) + "}" for face in slots)
    # A row of four is quicker to find than one of three.
    yield array("uint8_t", "FACE", faces, "[][PORT_SLOTS == 3 ? 4 : PORT_SLOTS]")
    showing = (initialiser(facts, T.POSES, poses) for port in tiles.with_digit for poses in port)
    # Told that these never change, a compiler spends an instruction on each where a load is free.
    yield array("Poses", "WITH_DIGIT", showing, "[PORT_SLOTS * DIGITS]", is_const=False)
    yield array("uint8_t", "LOOKS", tiles.looks)
    yield array("Small", "FIRST_OWNER", tiles.owners)
    yield array("uint32_t", "ACCEPTS", (f"{mask}u" for mask in program.accepts))
    yield from twin_tables(facts)
    teams = (program.seats.team(seat) for seat in range(NONE, len(program.seats)))
    yield array("Few", "TEAM", (initialiser(facts, T.PLAYERS, team) for team in teams))
    piles = (sum(z.ordered for z in zones[: i + 1]) * zone.ordered for i, zone in enumerate(zones))
    yield array("Small", "PILE_OF", [0, *piles])
    ordered = [index for index, zone in enumerate(zones) if zone.ordered] or [NONE]
    yield c_types.defines({"FIRST_PILE": ordered[0], "LAST_PILE": ordered[-1]})
    yield array("bool", "IS_HEAP", [0, *(int(zone.is_heap) for zone in zones)])
    seats = range(len(program.seats))
    yield array("uint32_t", "SEEN_BY", (f"{collect(filter(z.shows_to, seats))}u" for z in zones))
    yield array("bool", "IS_OPEN", [0, *(int(zone.visibility == "open") for zone in zones)])
    yield array("bool", "COUNTS", (int(move.counts) for move in program.moves))
    yield array("bool", "IS_PASS", (int(move.is_pass) for move in program.moves))
    turns = sum((1 << looks) - 1 << tile * tiles.ways for tile, looks in enumerate(tiles.looks))
    yield f"#define UNLIKE_TURNS {c_types.literal(facts, T.POSES, turns)}"
    yield f"#define ALL_CELLS {c_types.literal(facts, T.CELLS, facts.everything(T.CELL).value)}"


def _picks(program: core.Program) -> Iterator[str]:
    """For each kind of move, in the order that the rules declare them."""
    yield c_types.defines({f"TYPE_{kind.name}": number for number, kind in enumerate(TYPES)})
    yield array("int", "PICK_COUNT", (len(move.picks) for move in program.moves))
    types = ([TYPES.index(pick.local.type) for pick in move.picks] for move in program.moves)
    rows = ("{" + ",".join(map(str, each or [0])) + "}" for each in types)
    yield array("uint8_t", "PICK_TYPE", rows, "[][MOST_PICKS]")
    places = ([pick.place for pick in move.picks] for move in program.moves)
    rows = ("{" + ",".join(map(str, each or [0])) + "}" for each in places)
    yield array("uint8_t", "PLACE_IN_GROUP", rows, "[][MOST_PICKS + 1]")
    has_groups = any(pick.place for move in program.moves for pick in move.picks)
    yield c_types.defines({"HAS_GROUPS": has_groups})


def _variables(facts: Facts) -> Iterator[str]:
    """Entry 0 of each is that of `nobody` or `nowhere`, and keeps its first value."""
    fields = ["char unused;"]
    for index, variable in enumerate(facts.program.variables):
        count = holders(facts.program, variable)
        fields.append(f"{c_type(variable.type)} v{index}[{count + 1}];")
    yield f"typedef struct {{ {' '.join(fields)} }} Variables;"


def _forgetting(facts: Facts, constants: Constants) -> Iterator[str]:
    for lifetime, kinds in {"turn": ["turn"], "round": ["turn", "round"], "game": ["game"]}.items():
        yield f"INLINE void forget_{lifetime}(State *s) {{"
        for index, variable in enumerate(facts.program.variables):
            if variable.lifetime in kinds:
                first = constants.literal(variable.type, variable.initial)
                count = holders(facts.program, variable)
                yield f"for (int n = 0; n <= {count}; n++) s->variables.v{index}[n] = {first};"
        yield "}"
