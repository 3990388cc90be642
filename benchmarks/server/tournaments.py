"""A Swiss of 300 players and an arena of 1,000 bots, with bystanders who play beside them.

python -m benchmarks.server.tournaments [quiet] [swiss] [arena] [instant_arena]
"""

import asyncio
import json
import multiprocessing
import random
import time
from multiprocessing.synchronize import Event
from pathlib import Path
from typing import Any

from websockets.asyncio.client import ClientConnection

from benchmarks.common import (
    cpu_seconds,
    fresh_home,
    listening,
    percentile,
    run_parts,
    serve_command,
    verdict,
)
from benchmarks.server import load_clients as load
from benchmarks.server.bystander import Run, bystanders, describe
from plyhall.runtime import event_loop

SWISS_PLAYERS, SWISS_ROUNDS = 300, 9
ARENA_BOTS, ARENA_SECONDS, THINKING_SECONDS = 1_000, 28, 0.5
EVENT = {"tournament": "load"}


async def play_all(socket: ClientConnection, thinking: float) -> None:
    """Takes every seat that it is offered, and moves at random."""
    async for frame in socket:
        message = load.decode(frame)
        if message["type"] == "invitation":
            await socket.send(load.request("join", table=message["info"]["table"]))
        elif "legal" in message:
            await asyncio.sleep(random.uniform(0.5, 1.5) * thinking)
            where = {"table": message["table"], "turn": message["turn"]}
            move = random.choice(message["legal"])
            await socket.send(load.encode({"type": "move", **where, "move": move}))


def run_bots(url: str, count: int, thinking: float, entered: Event) -> None:
    async def enter(number: int) -> ClientConnection:
        socket = await load.log_in(url, f"bot{number}")
        await load.ask(socket, "join_tournament", **EVENT)
        return socket

    async def run() -> None:
        sockets = await load.for_each(enter, range(count))
        entered.set()
        await asyncio.gather(*(play_all(socket, thinking) for socket in sockets))

    event_loop.run(run())


async def organise(url: str, home: str, settings: dict[str, Any]) -> ClientConnection:
    key = json.loads(await asyncio.to_thread(Path(home, "server.json").read_text))["operator_key"]
    socket = await load.open_socket(url)
    hello = {"type": "hello", "protocol": 1, "name": "organiser", "operator_key": key}
    await socket.send(load.encode(hello))
    await socket.recv()
    await load.ask(socket, "create_tournament", name="load", settings=settings)
    return socket


async def run_rounds(organiser: ClientConnection) -> list[float]:
    """For each round, the time from the organiser's word until all its tables are open."""
    seconds = []
    for _ in range(SWISS_ROUNDS):
        started = time.perf_counter()
        await load.ask(organiser, "start_round", **EVENT)
        seconds.append(time.perf_counter() - started)
        while (await report(organiser))["info"].get("games_playing"):  # noqa: ASYNC110
            await asyncio.sleep(0.2)
    return seconds


async def report(socket: ClientConnection, **fields: object) -> dict[str, Any]:
    return await load.ask(socket, "get_tournament", **EVENT, **fields)


async def run_arena(organiser: ClientConnection) -> list[float]:
    """Starts an arena, and asks for all its standings each second, as a projector would."""
    await load.ask(organiser, "start_round", **EVENT)
    deadline = time.monotonic() + ARENA_SECONDS
    while time.monotonic() < deadline:
        await report(organiser)
        await asyncio.sleep(1)
    return []


def measure(settings: dict[str, Any], bots: int, thinking: float) -> tuple[Run, list[float]]:
    spawn = multiprocessing.get_context("spawn")

    async def run(url: str, home: str) -> tuple[Run, list[float]]:
        organiser, entered = await organise(url, home, settings), spawn.Event()
        players = spawn.Process(target=run_bots, args=(url, bots, thinking, entered))
        players.start()
        try:
            assert await asyncio.to_thread(entered.wait, 60)
            is_swiss, beside = settings["format"] == "swiss", Run([], [])
            started, cpu_before = time.perf_counter(), cpu_seconds(server.process)
            event = asyncio.create_task(run_rounds(organiser) if is_swiss else run_arena(organiser))
            while not event.done():
                beside.latencies.extend(
                    (await bystanders(url, f"b{len(beside.latencies)}-")).latencies
                )
            share = (cpu_seconds(server.process) - cpu_before) / (time.perf_counter() - started)
            games = max(game["number"] for game in (await report(organiser))["games"])
            assert players.is_alive(), "the bots have stopped"
            print(
                f"{games} games in {time.perf_counter() - started:.0f} s, on {share:.0%} of a core"
            )
            return beside, event.result()
        finally:
            players.kill()

    with fresh_home() as environment, listening(serve_command(), environment) as server:
        return event_loop.run(run(server.url, environment["PLYHALL_HOME"]))


def judge_bystanders(what: str, beside: Run) -> None:
    verdict(what, describe(beside), "p99 under 50 ms", percentile(beside.latencies, 0.99) < 0.05)


def quiet() -> None:
    with fresh_home() as environment, listening(serve_command(), environment) as server:
        print(f"with no tournament: {describe(event_loop.run(bystanders(server.url, 'quiet')))}")


def swiss() -> None:
    settings = {"game": "tictactoe", "format": "swiss", "rounds": SWISS_ROUNDS, "manual": True}
    beside, seconds = measure(settings | {"clock": {"base": 60}}, SWISS_PLAYERS, 0.1)
    figure = f"{', '.join(f'{each:.1f}' for each in seconds)} s"
    verdict(f"rounds of {SWISS_PLAYERS} players", figure, "10 s", max(seconds) < 10)
    judge_bystanders("beside the Swiss", beside)


ARENA = {"game": "connect4", "format": "arena", "minutes": 10, "clock": {"base": 60}, "pause": 0}


def arena() -> None:
    beside, _ = measure(ARENA, ARENA_BOTS, THINKING_SECONDS)
    judge_bystanders(f"beside {ARENA_BOTS} bots that think for {THINKING_SECONDS} s", beside)


def instant_arena() -> None:
    """Bots that answer at once send as many moves as the server can take."""
    beside, _ = measure(ARENA, ARENA_BOTS, 0)
    judge_bystanders(f"beside {ARENA_BOTS} bots that move at once", beside)


if __name__ == "__main__":
    run_parts("Tournaments under load", quiet, swiss, arena, instant_arena)
