"""A bystander's acknowledgements, with and without a guest who sends the costliest requests."""

import asyncio
import contextlib
import itertools
import multiprocessing
import random
import time
from multiprocessing.sharedctypes import Synchronized
from multiprocessing.synchronize import Event
from typing import Any, NamedTuple

from websockets.asyncio.client import ClientConnection

from benchmarks.common import announce, fresh_home, listening, percentile, serve_command, verdict
from benchmarks.server import load_clients as load
from plyhall.runtime import event_loop

SECONDS = 15
BYSTANDER_TABLES = 10
MOVE_INTERVAL_SECONDS = 0.1
LONG_GAMES, LONG_GAME_PLIES = 20, 1_400
CONNECTIONS, UNANSWERED_PER_CONNECTION = 24, 8
MANY_PLAYS = "/38AAABKKaWUEg:11:black"
"""A backgammon position with 2,127 plays."""
PAIR = [{"kind": "me"}, {"kind": "open"}]


class Run(NamedTuple):
    latencies: list[float]
    overcharges: list[float]
    """For each move, the time charged less the time that the player really took."""


async def sit(url: str, name: str, **settings: object) -> tuple[list[ClientConnection], str]:
    sockets = [await load.log_in(url, f"{name}{side}") for side in "ab"]
    table = (await load.ask(sockets[0], "create", seats=PAIR, **settings))["table"]
    await load.ask(sockets[1], "join", table=table)
    return sockets, table


async def next_update(socket: ClientConnection) -> dict[str, Any]:
    update: dict[str, Any] = load.decode(await socket.recv())
    assert update["type"] == "update", update
    return update


async def send_move(socket: ClientConnection, update: dict[str, Any]) -> None:
    move = random.choice([each for each in update["legal"] if each != "pass"] or ["pass"])
    where = {"table": update["table"], "turn": update["turn"]}
    await socket.send(load.encode({"type": "move", **where, "move": move}))


async def long_game(url: str, number: int) -> str:
    sockets, table = await sit(url, f"go{number}", game="go:size=19")
    updates = [await next_update(sockets[0]), {}]
    for ply in range(LONG_GAME_PLIES):
        if "legal" not in updates[ply % 2]:
            break
        await send_move(sockets[ply % 2], updates[ply % 2])
        updates = [await next_update(each) for each in sockets]
    if updates[0]["status"] != "over":
        await load.ask(sockets[0], "resign", table=table)
    load.abort_all(sockets)
    return table


async def bystanders(url: str, name: str) -> Run:
    run, deadline = Run([], []), time.monotonic() + SECONDS

    async def play(number: int) -> None:
        clock = {"base": 600}
        sockets, table = await sit(url, f"{name}{number}", game="go:size=13", clock=clock)
        updates, taken = [await next_update(sockets[0]), {}], []
        told = time.perf_counter()
        while time.monotonic() < deadline and "legal" in updates[mover := len(taken) % 2]:
            await asyncio.sleep(random.uniform(0.5, 1.5) * MOVE_INTERVAL_SECONDS)
            sent = time.perf_counter()
            taken.append(sent - told)
            await send_move(sockets[mover], updates[mover])
            updates[mover] = await next_update(sockets[mover])
            run.latencies.append(time.perf_counter() - sent)
            updates[1 - mover] = await next_update(sockets[1 - mover])
            told = time.perf_counter()
        (record,) = (await load.ask(sockets[0], "get_records", table=table))["records"]
        for move, seconds in list(zip(record["moves"], taken, strict=True))[2:]:
            run.overcharges.append(move.get("seconds", 0) - seconds)
        load.abort_all(sockets)

    await asyncio.gather(*map(play, range(BYSTANDER_TABLES)))
    return run


async def flood(url: str, tables: list[str], answered: "Synchronized[int]", busy: Event) -> None:
    """Guests read long games as fast as the server answers, and one user opens huge positions."""

    def reading(kind: int) -> bytes:
        table = random.choice(tables)
        return [
            load.request("get_board", table=table, plies=random.randrange(LONG_GAME_PLIES)),
            load.request("watch", table=table, view=True),
            load.request("get_records", table=table),
            load.request("get_records"),
            load.request("get_games", page_size=100),
            load.request("get_lobby"),
        ][kind % 6]

    async def read(kind: int) -> None:
        socket = await load.log_in(url, None)
        for sent in itertools.count(1):
            await socket.send(reading(kind))
            if sent >= UNANSWERED_PER_CONNECTION:
                await socket.recv()
                answered.value += 1
                busy.set()

    async def open_positions() -> None:
        socket = await load.log_in(url, "flooder")
        settings = {"game": "backgammon", "position": MANY_PLAYS, "view": True}
        seats = [{"kind": "me"}, {"kind": "local"}]
        while True:
            table = (await load.ask(socket, "create", seats=seats, **settings))["table"]
            await load.ask(socket, "join", table=table, seat=1, view=True)
            await load.ask(socket, "abort", table=table)

    with contextlib.suppress(TimeoutError):
        async with asyncio.timeout(2 * SECONDS):
            await asyncio.gather(open_positions(), *map(read, range(CONNECTIONS)))


def run_flood(url: str, tables: list[str], answered: "Synchronized[int]", busy: Event) -> None:
    event_loop.run(flood(url, tables, answered, busy))


def describe(run: Run) -> str:
    median, p99 = (1000 * percentile(run.latencies, share) for share in (0.5, 0.99))
    return f"median {median:.1f} ms, p99 {p99:.1f} ms, of {len(run.latencies)} moves"


def main() -> None:
    announce("A bystander beside a flood")
    spawn = multiprocessing.get_context("spawn")
    with fresh_home() as environment, listening(serve_command(), environment) as server:
        url = server.url
        tables = event_loop.run(load.for_each(lambda n: long_game(url, n), range(LONG_GAMES)))
        quiet = event_loop.run(bystanders(url, "quiet"))
        answered, busy = spawn.Value("i", 0), spawn.Event()
        guest = spawn.Process(target=run_flood, args=(url, tables, answered, busy))
        guest.start()
        try:
            assert busy.wait(SECONDS)
            flooded = event_loop.run(bystanders(url, "flooded"))
            assert guest.is_alive(), "the flood ended early"
        finally:
            guest.kill()
    print(f"without the guest: {describe(quiet)}")
    is_fast = percentile(flooded.latencies, 0.99) < 0.05
    what = f"beside {answered.value} answered requests"
    verdict(what, describe(flooded), "p99 under 50 ms", is_fast)
    without, beside = (1000 * sum(r.overcharges) / len(r.overcharges) for r in (quiet, flooded))
    figure = f"{beside:+.2f} ms a move, against {without:+.2f} ms without the guest"
    verdict("charged beyond the time taken", figure, "within 2 ms of that", beside < without + 2)


if __name__ == "__main__":
    main()
