"""The `gateway` command, which serves the Lichess Bot and Board API in front of a server."""

from typing import Annotated

import typer

from plyhall.cli.common.options import Host, Port, Server


def gateway(
    server: Server = None,
    host: Host = "127.0.0.1",
    port: Port = 8766,
    concurrency: Annotated[
        int, typer.Option(min=1, max=1000, help="Match games that each bot is offered at once.")
    ] = 1,
) -> None:
    """Let Lichess bots and clients play here. Each needs a token from `plyhall token add`.

    Example: plyhall gateway --server club.example
    """
    import asyncio
    import logging

    from plyhall.embedded.connecting import ClientOptions
    from plyhall.runtime import event_loop
    from plyhall_clients.lichess.application import run_gateway

    async def run() -> None:
        stopping = asyncio.Event()
        event_loop.on_termination(stopping.set)
        locate = ClientOptions(server).locator()
        async with run_gateway(locate, host, port, capacity=concurrency) as url:
            print(f"Serving the Lichess API at {url}", flush=True)
            await stopping.wait()

    logging.basicConfig(format="%(asctime)s %(message)s")
    event_loop.allow_many_files()
    event_loop.run(run())
