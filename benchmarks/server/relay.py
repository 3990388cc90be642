"""The baseline of the load benchmarks: bare websockets, with the server's loop and settings.

Each frame goes to every connection that asked for the same path, its sender included.
"""

import asyncio
import contextlib
from collections import defaultdict

from websockets.asyncio.server import ServerConnection, broadcast, serve
from websockets.exceptions import ConnectionClosed

from plyhall.runtime import event_loop

LIFETIME_SECONDS = 600


async def main() -> None:
    rooms: defaultdict[str, list[ServerConnection]] = defaultdict(list)

    async def relay(socket: ServerConnection) -> None:
        room = rooms[socket.request.path]
        room.append(socket)
        with contextlib.suppress(ConnectionClosed):
            async for frame in socket:
                broadcast(room, frame)

    event_loop.allow_many_files()
    async with serve(relay, "127.0.0.1", 0, compression=None, backlog=1024) as server:
        print(f"ws://127.0.0.1:{server.sockets[0].getsockname()[1]}", flush=True)
        await asyncio.sleep(LIFETIME_SECONDS)


if __name__ == "__main__":
    event_loop.run(main())
