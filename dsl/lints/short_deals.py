"""Following the first setup without playing it, to find a deal that must run out of tiles or cells.

It counts the tiles of each zone, and stops at the first thing that chance or play decides. So
whatever it reports happens in every game.
"""

from __future__ import annotations

from contextlib import suppress

from .. import core
from ..bitsets import NONE, collect, members
from ..core.constants import Calculator, Primitives, Unknown, fixed_primitives
from ..diagnostics import counted, error

_MOVING = {"put_on", "put_into", "put_under", "scatter", "shuffle", "deal", "give"}
_MOVING |= {"win", "lose", "tie"}


def refuse_short_deals(program: core.Program) -> None:
    with suppress(Unknown):
        _Deal(program).follow(program.setup)


def _moves_tiles(block: core.Block) -> bool:
    return any(isinstance(each, core.Do) and each.action in _MOVING for each in core.flatten(block))


class _Deal(Calculator):
    def __init__(self, program: core.Program) -> None:
        self.program = program
        super().__init__(self._primitives())
        self.owners = list(program.tiles.owners)
        # For each zone: how many tiles it holds, and the tiles that are surely among them.
        self.counts = [len(program.tiles)] + [0] * (len(program.zones) - 1)
        self.surely = [(1 << len(program.tiles)) - 1] + [0] * (len(program.zones) - 1)
        # Cells, and how many tiles have been laid somewhere among them.
        self.laid: list[tuple[int, int]] = []

    def follow(self, block: core.Block) -> None:
        for statement in block:
            match statement:
                case core.Bind():
                    self.locals.pop(statement.local.slot, None)
                    with suppress(Unknown):
                        self.locals[statement.local.slot] = self.value(statement.value)
                case core.If() if _moves_tiles((statement,)):
                    holds = self.value(statement.test)
                    self.follow(statement.then if holds else statement.otherwise)
                case core.For() if _moves_tiles(statement.body):
                    for _ in self.each(statement.local, statement.source):
                        self.follow(statement.body)
                case core.Do() if statement.action in _MOVING:
                    self._do(statement)

    def _do(self, do: core.Do) -> None:
        match do.action, do.arguments:
            case "deal", (number, source, target):
                self._deal(do, self.value(number), self._zone(source), self._zone(target))
            case (("put_into" | "put_under" | "shuffle"), (tiles, target)):
                zone = self._zone(target)
                count, surely = self._lift(tiles)
                self.counts[zone] += count
                self.surely[zone] |= surely
            case "scatter", (tiles, cells, _):
                self._scatter(do, self.value(cells), self._lift(tiles)[0])
            case "put_on", (poses, cell, _):
                place = collect([self.value(cell)])
                self.laid.append((place, self._lift(self._unturned(poses))[0]))
            case "give", (tiles, player):
                owner = self.value(player)
                for tile in members(self.value(tiles)):
                    self.owners[tile] = owner
            case _:
                raise Unknown

    def _deal(self, do: core.Do, count: int, source: int, target: int) -> None:
        if count > (left := self.counts[source]):
            name = self.program.zones[source].name
            holds = f"has only {left} left" if left else "is empty by then"
            message = f"this deals {counted(count, 'tile')}, but `{name}` {holds}"
            raise error("short-deal", message, do.span, "deal fewer, or use a larger set")
        if count > 0 and source != target:
            self.counts[source] -= count
            self.counts[target] += count
            self.surely[source] = 0

    def _scatter(self, do: core.Do, cells: int, count: int) -> None:
        self.spend(len(self.laid))
        free = cells.bit_count() - sum(laid for among, laid in self.laid if not among & ~cells)
        if count > free:
            room = counted(max(free, 0), "empty cell")
            message = f"this scatters {counted(count, 'tile')} on at most {room}"
            raise error("short-deal", message, do.span, "give more cells, or fewer tiles")
        self.laid.append((cells, count))

    def _unturned(self, poses: core.Expr) -> core.Expr:
        if isinstance(poses, core.Call) and poses.op == "poses_of":
            return poses.arguments[0]
        ways = self.program.tiles.ways
        return core.Const(poses.type, collect(pose // ways for pose in members(self.value(poses))))

    def _lift(self, tiles: core.Expr) -> tuple[int, int]:
        """Takes them out of their zones. Returns how many they are, and which surely."""
        if isinstance(tiles, core.Call) and tiles.op in ("top", "contents"):
            zone = self._zone(tiles.arguments[0])
            whole = tiles.op == "contents"
            count = self.counts[zone] if whole else min(1, self.counts[zone])
            surely, self.surely[zone] = self.surely[zone] if whole else 0, 0
            self.counts[zone] -= count
            return count, surely
        elsewhere = lifted = self.value(tiles)
        self.spend(len(self.surely) // 10)
        for zone, surely in enumerate(self.surely):
            self.counts[zone] -= (surely & lifted).bit_count()
            self.surely[zone] &= ~lifted
            elsewhere &= ~surely
        if elsewhere:
            raise Unknown
        return lifted.bit_count(), lifted

    def _zone(self, expr: core.Expr) -> int:
        if (zone := self.value(expr)) == NONE:
            raise Unknown
        return zone

    def value(self, expr: core.Expr) -> int:
        match expr:
            case core.Call(op="count", arguments=(core.Call(op="contents", arguments=(zone,)),)):
                return self.counts[self._zone(zone)]
        return super().value(expr)

    def varies(self, op: str) -> bool:
        return op in ("owned", "contents", "occupied")

    def _contents(self, zone: int) -> int:
        if zone == NONE or self.surely[zone].bit_count() != self.counts[zone]:
            raise Unknown
        return self.surely[zone]

    def _occupied(self) -> int:
        self.spend(len(self.laid))
        if any(cells.bit_count() != count for cells, count in self.laid):
            raise Unknown
        return collect(cell for cells, _ in self.laid for cell in members(cells))

    def _primitives(self) -> Primitives:
        """Those that say which tiles and cells a deal is about."""
        seats, tiles, board = self.program.seats, self.program.tiles, self.program.board
        return {
            **fixed_primitives(seats, tiles, board),
            "round": lambda: 1,
            "pose_of": lambda tile: tile * tiles.ways,
            "owned": lambda player: collect(t for t, p in enumerate(self.owners) if p == player),
            "contents": self._contents,
            **({"occupied": self._occupied} if board.has_edge else {}),
        }
