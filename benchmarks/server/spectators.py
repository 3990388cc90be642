"""One chess table with 2,000 spectators, beside a bare `broadcast` of frames of the same size."""

import random
import statistics

from websockets.asyncio.client import ClientConnection

from benchmarks.common import (
    Listening,
    announce,
    cpu_seconds,
    fresh_home,
    listening,
    serve_command,
    verdict,
)
from benchmarks.server import load_clients as load
from plyhall.runtime import event_loop

SPECTATORS, MOVES, ROUNDS = 2000, 60, 3


async def all_receive(sockets: list[ClientConnection]) -> int:
    return max([len(await socket.recv()) for socket in sockets])


async def measure_server(server: Listening, *, view: bool) -> tuple[float, list[int]]:
    players = [await load.log_in(server.url, name) for name in ("white", "black")]
    seats = [{"kind": "me"}, {"kind": "open"}]
    table = (await load.ask(players[0], "create", game="chess", seats=seats, view=view))["table"]
    await load.ask(players[1], "join", table=table, view=view)
    update = load.decode(await players[0].recv())

    async def watch(_: int) -> ClientConnection:
        socket = await load.log_in(server.url, None)
        await load.ask(socket, "watch", table=table, view=view)
        return socket

    spectators = await load.for_each(watch, range(SPECTATORS))
    rng, sizes, before = random.Random(1), [], cpu_seconds(server.process)
    for ply in range(MOVES):
        move = {"table": table, "turn": update["turn"], "move": rng.choice(update["legal"])}
        await players[ply % 2].send(load.encode({"type": "move", **move}))
        update = [load.decode(await player.recv()) for player in players][1 - ply % 2]
        sizes.append(await all_receive(spectators))
    spent = cpu_seconds(server.process) - before
    load.abort_all(players + spectators)
    return spent / MOVES, sizes


async def measure_relay(relay: Listening, sizes: list[int]) -> float:
    sockets = await load.for_each(lambda _: load.open_socket(relay.url), range(SPECTATORS + 2))
    before = cpu_seconds(relay.process)
    for size in sizes:
        await sockets[0].send(bytes(size))
        await all_receive(sockets)
    spent = cpu_seconds(relay.process) - before
    load.abort_all(sockets)
    return spent / MOVES


def main() -> None:
    announce("Spectators")
    event_loop.allow_many_files()
    for view in (True, False):
        pairs = []
        for _ in range(ROUNDS):
            with fresh_home() as environment, listening(serve_command(), environment) as server:
                ours, sizes = event_loop.run(measure_server(server, view=view))
            with listening(load.RELAY) as relay:
                pairs.append((ours, event_loop.run(measure_relay(relay, sizes))))
        ours, theirs = map(statistics.median, zip(*pairs, strict=True))
        figure = (
            f"{ours * 1e3:.1f} ms a move, broadcast {theirs * 1e3:.1f}, ratio {ours / theirs:.2f}"
        )
        what = (
            f"{SPECTATORS} spectators, {'with' if view else 'without'} boards ({sizes[-1]} bytes)"
        )
        verdict(what, figure, "ratio 1.5 or less", ours <= 1.5 * theirs)


if __name__ == "__main__":
    main()
