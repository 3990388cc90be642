"""Chess at one move a second on each table: the server's CPU and its latency.

python -m benchmarks.server.move_cost [TABLES]...            bots, beside a bare relay
python -m benchmarks.server.move_cost boards [GAME [TABLES]] clients with boards, beside bots
"""

import asyncio
import gc
import random
import secrets
import statistics
import sys
import time
import urllib.request
from typing import Any, NamedTuple, NotRequired, TypedDict

import msgspec
from websockets.asyncio.client import ClientConnection
from websockets.asyncio.connection import broadcast

from benchmarks.common import (
    Listening,
    announce,
    cpu_seconds,
    fresh_home,
    listening,
    percentile,
    serve_command,
    verdict,
)
from benchmarks.server import load_clients as load
from plyhall.runtime import event_loop

WARM_UP_SECONDS = 3
SECONDS = 20  # One whole round of keepalive pings.
TARGETS = {200: (5, 3), 2000: (2.2, 5)}
"""For each number of tables: the most CPU, against the relay's, and how many runs."""
NEW_TABLE = {
    "game": "chess",
    "seats": [{"kind": "me"}, {"kind": "open"}],
    "clock": {"base": 600, "increment": 2},
    "rated": True,
}
BOARD_TABLES, BOARD_SECONDS, BOARD_RUNS = 500, 10, 3


class Players(NamedTuple):
    """What the clients play, and what they ask the server for."""

    game: str = "chess"
    view: bool = False
    as_json: bool = False


class _Update(TypedDict):
    """The fields that a client here acts on. Skipping the others keeps it cheap."""

    type: NotRequired[str]
    table: NotRequired[str]
    status: NotRequired[str]
    turn: NotRequired[int]
    legal: NotRequired[list[str]]
    board: NotRequired[msgspec.Raw]
    choices: NotRequired[msgspec.Raw]


_DECODERS = {False: msgspec.msgpack.Decoder(_Update), True: msgspec.json.Decoder(_Update)}
BOTS = Players()


class Run(NamedTuple):
    cpu_per_move: float
    p99: float
    moves_per_second: float
    longest_commit: float = 0


class Table:
    """Two sockets. On each tick, whichever has the move makes a random one."""

    def __init__(
        self, sockets: list[ClientConnection], latencies: list[float], players: Players = BOTS
    ) -> None:
        self.sockets = sockets
        self._players = players
        self._latencies = latencies
        self._next: tuple[ClientConnection, dict[str, Any]] | None = None
        self._sent: tuple[ClientConnection, float] | None = None

    def tick(self) -> None:
        if self._next and not self._sent:
            (socket, update), self._next = self._next, None
            move = {"table": update["table"], "turn": update["turn"]}
            self._sent = socket, time.perf_counter()
            self._send(socket, {"type": "move", **move, "move": random.choice(update["legal"])})

    async def listen(self, socket: ClientConnection) -> None:
        async for frame in socket:
            if self._sent and self._sent[0] is socket:
                self._latencies.append(time.perf_counter() - self._sent[1])
                self._sent = None
            self.on_update(socket, dict(_DECODERS[self._players.as_json].decode(frame)))

    def begin(self) -> None:
        self._ask(self.sockets[0], "create", NEW_TABLE | {"game": self._players.game})

    def on_update(self, socket: ClientConnection, update: dict[str, Any]) -> None:
        assert update["type"] == "update", update
        if "legal" in update:
            assert ("board" in update and "choices" in update) == self._players.view
            self._next = socket, update
        elif update["status"] == "waiting":
            self._ask(self.sockets[1], "join", {"table": update["table"]})
        elif update["status"] == "over" and socket is self.sockets[0]:
            self.begin()

    def _ask(self, socket: ClientConnection, kind: str, fields: dict[str, Any]) -> None:
        view = self._players.view
        self._send(socket, {"type": kind, "id": secrets.token_hex(8), "view": view, **fields})

    def _send(self, socket: ClientConnection, message: dict[str, Any]) -> None:
        as_json = self._players.as_json
        frame = msgspec.json.encode(message) if as_json else load.encode(message)
        broadcast((socket,), frame, text=as_json)


class RelayedTable(Table):
    def begin(self) -> None:
        self.on_update(self.sockets[0], {"turn": 0})

    def on_update(self, socket: ClientConnection, update: dict[str, Any]) -> None:
        turn = update["turn"] + 1
        if socket is self.sockets[(turn - 1) % 2]:
            self._next = socket, {"table": "7kq2m9xw4ahd", "turn": turn, "legal": ["e2e4"]}


async def measure(
    server: Listening, count: int, *, relayed: bool, players: Players = BOTS, seconds: int = SECONDS
) -> Run:
    latencies: list[float] = []

    async def seat(number: int) -> Table:
        if relayed:
            return RelayedTable(
                [await load.open_socket(f"{server.url}/{number}") for _ in "wb"], latencies
            )
        names = f"w{number}", f"b{number}"
        sockets = [await load.log_in(server.url, name, as_json=players.as_json) for name in names]
        return Table(sockets, latencies, players)

    async def tick_every_second(table: Table) -> None:
        due = time.monotonic() + random.random()
        await asyncio.sleep(due - time.monotonic())
        table.begin()
        while True:
            due += 1
            await asyncio.sleep(due - time.monotonic())
            table.tick()

    tables = await load.for_each(seat, range(count))
    gc.collect()
    gc.disable()  # This process's pauses would be taken for the server's.
    async with asyncio.TaskGroup() as group:
        tasks = [group.create_task(tick_every_second(table)) for table in tables]
        tasks += [group.create_task(t.listen(socket)) for t in tables for socket in t.sockets]
        await asyncio.sleep(WARM_UP_SECONDS)
        latencies.clear()
        before = cpu_seconds(server.process)
        await asyncio.sleep(seconds)
        spent, moves = cpu_seconds(server.process) - before, len(latencies)
        p99 = percentile(latencies, 0.99)
        for task in tasks:
            task.cancel()
    load.abort_all(socket for table in tables for socket in table.sockets)
    gc.enable()
    return Run(spent / moves, p99, moves / seconds)


def longest_commit(url: str) -> float:
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with opener.open(url.replace("ws", "http", 1) + "/metrics") as page:
        line = next(line for line in page if line.startswith(b"plyhall_longest_commit_seconds"))
    return float(line.split()[1])


def pair_of_runs(count: int) -> tuple[Run, Run]:
    with listening(load.RELAY) as relay:
        theirs = event_loop.run(measure(relay, count, relayed=True))
    with fresh_home() as environment, listening(serve_command(), environment) as server:
        ours = event_loop.run(measure(server, count, relayed=False))
        ours = ours._replace(longest_commit=longest_commit(server.url))
    print(
        f"  {count} tables: {ours.moves_per_second:.0f} moves/s, "
        f"{ours.cpu_per_move * 1e6:.0f} us a move (relay {theirs.cpu_per_move * 1e6:.0f}), "
        f"p99 {ours.p99 * 1e3:.1f} ms (relay {theirs.p99 * 1e3:.1f}), "
        f"longest commit {ours.longest_commit * 1e3:.0f} ms",
        flush=True,
    )
    return ours, theirs


def cost_of(players: Players, tables: int) -> float:
    with fresh_home() as environment, listening(serve_command(), environment) as server:
        run = event_loop.run(
            measure(server, tables, relayed=False, players=players, seconds=BOARD_SECONDS)
        )
    print(
        f"  {players}: {run.moves_per_second:.0f} moves/s, {run.cpu_per_move * 1e6:.0f} us a move",
        flush=True,
    )
    return run.cpu_per_move


def boards(game: str = "chess", tables: int | str = BOARD_TABLES) -> None:
    """Both players of every table get a board after each move, and the mover gets its choices."""
    announce(f"The cost of a move with boards, in {game}")
    event_loop.allow_many_files()
    kinds = Players(game), Players(game, view=True), Players(game, view=True, as_json=True)
    costs = [[cost_of(players, int(tables)) for players in kinds] for _ in range(BOARD_RUNS)]
    for index, transport in enumerate(("msgpack", "JSON"), start=1):
        ratio = statistics.median(run[index] / run[0] for run in costs)
        figure = f"{ratio:.2f} times a bot's"
        verdict(f"CPU a move with boards, over {transport}", figure, "2 or less", ratio <= 2)


def main(*counts: int) -> None:
    """Takes the numbers of tables to try; by default, both."""
    announce("The cost of a move")
    event_loop.allow_many_files()
    for count in counts or TARGETS:
        max_ratio, runs = TARGETS[count]
        pairs = [pair_of_runs(count) for _ in range(runs)]
        ratio = statistics.median(ours.cpu_per_move / theirs.cpu_per_move for ours, theirs in pairs)
        verdict(
            f"CPU a move at {count} tables",
            f"{ratio:.2f} times the relay's",
            f"{max_ratio} or less",
            ratio <= max_ratio,
        )
    p99 = 1000 * statistics.median(ours.p99 for ours, _ in pairs)
    longest = 1000 * max(ours.longest_commit for ours, _ in pairs)
    figure = f"p99 {p99:.1f} ms, longest commit {longest:.0f} ms"
    verdict(f"acknowledgement at {count} tables", figure, "p99 within 50 ms", p99 <= 50)


if __name__ == "__main__":
    if sys.argv[1:2] == ["boards"]:
        boards(*sys.argv[2:])
    else:
        main(*map(int, sys.argv[1:]))
