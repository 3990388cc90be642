"""The server's resident memory: with 10,000 idle connections, and over 20,000 finished games."""

import asyncio
import random

from websockets.asyncio.client import ClientConnection

from benchmarks.common import (
    MEGABYTE,
    Listening,
    announce,
    fresh_home,
    listening,
    serve_command,
    verdict,
)
from benchmarks.server import load_clients as load
from plyhall.runtime import event_loop

CONNECTIONS, GAMES, SAMPLES, PLAYERS = 10_000, 20_000, 10, 100
MAX_GROWTH_MEGABYTES = 5


def megabytes(server: Listening) -> float:
    return server.process.memory_info().rss / MEGABYTE


async def memory_when_idle(server: Listening, *, relayed: bool) -> float:
    sockets = await load.for_each(
        lambda n: load.open_socket(server.url) if relayed else load.log_in(server.url, f"idler{n}"),
        range(CONNECTIONS),
    )
    await asyncio.sleep(25)  # Past the first round of pings.
    resident = megabytes(server)
    load.abort_all(sockets)
    return resident


async def play_games(socket: ClientConnection, count: int) -> None:
    seats = [{"kind": "me"}, {"kind": "random"}]
    for _ in range(count):
        terms = {"seats": seats, "clock": {"base": 600}, "rated": True}
        update = await load.ask(socket, "create", game="tictactoe", **terms)
        while update["status"] != "over":
            if "legal" in update:
                move = {"table": update["table"], "turn": update["turn"]}
                await socket.send(
                    load.encode({"type": "move", **move, "move": random.choice(update["legal"])})
                )
            update = load.decode(await socket.recv())


async def memory_while_playing(server: Listening) -> list[float]:
    sockets = await load.for_each(lambda n: load.log_in(server.url, f"player{n}"), range(PLAYERS))
    samples = []
    for _ in range(SAMPLES):
        await asyncio.gather(*(play_games(each, GAMES // SAMPLES // PLAYERS) for each in sockets))
        samples.append(megabytes(server))
    load.abort_all(sockets)
    return samples


def main() -> None:
    announce("Memory")
    event_loop.allow_many_files()
    with listening(load.RELAY) as relay:
        theirs = event_loop.run(memory_when_idle(relay, relayed=True))
    with fresh_home() as environment, listening(serve_command(), environment) as server:
        ours = event_loop.run(memory_when_idle(server, relayed=False))
    verdict(
        f"{CONNECTIONS} idle connections",
        f"{ours:.0f} MB, relay {theirs:.0f}",
        "300 MB or less",
        ours <= 300,
    )
    with fresh_home() as environment, listening(serve_command(), environment) as server:
        samples = event_loop.run(memory_while_playing(server))
    figure = " ".join(f"{sample:.1f}" for sample in samples) + " MB"
    flat = samples[-1] - samples[0] <= MAX_GROWTH_MEGABYTES
    verdict(
        f"after each {GAMES // SAMPLES} games",
        figure,
        f"flat: within {MAX_GROWTH_MEGABYTES} MB",
        flat,
    )


if __name__ == "__main__":
    main()
