"""`serve --processes`: several servers of a cluster on one port, and the parent that keeps them."""

import asyncio
import contextlib
import logging
import multiprocessing
import os
import signal
import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess

from plyhall.embedded import run_server
from plyhall.embedded.run_server import Addresses
from plyhall.runtime import event_loop
from plyhall.runtime.data_dir import Home
from plyhall_ai.workers.local.pool import Pool
from plyhall_clients.errors import UserError
from plyhall_server.server import CannotListen, RunningServer, ServerSettings, bind

logger = logging.getLogger(__name__)

_RESTART_SECONDS = 1.0


def serve_in_processes(
    home: Home,
    settings: ServerSettings,
    pools: Sequence[Pool],
    on_ready: Callable[[Addresses], None],
) -> None:
    """Runs a server for each pool, and restarts any that ends. Linux shares out the connections."""
    if sys.platform != "linux":
        raise UserError("--processes needs Linux; run several servers with --cluster instead")
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    children: list[_Child] = []
    with run_server.holding_home(home), contextlib.suppress(KeyboardInterrupt):
        settings = _with_shared_ports(settings)
        try:
            # The first goes alone, so that a wrong setting is reported once.
            children.append(_Child(settings, pools, 0))
            addresses = children[0].until_ready()
            children += (_Child(settings, pools, number) for number in range(1, len(pools)))
            for child in children[1:]:
                child.until_ready()
            run_server.write_record(home, settings, addresses, embedded=False)
            on_ready(addresses)
            _keep_running(children, settings, pools)
        finally:
            signal.signal(signal.SIGTERM, signal.SIG_IGN)
            home.remove_record()
            for child in children:
                child.process.terminate()
            for child in children:
                child.process.join()


def _with_shared_ports(settings: ServerSettings) -> ServerSettings:
    """Binds the ports alone first, as sharing would hide that another server has them."""
    try:
        with bind(settings.host, settings.port) as public, bind("127.0.0.1", 0) as local:
            port, local_port = public.getsockname()[1], local.getsockname()[1]
    except CannotListen as error:
        raise UserError(str(error)) from None
    return replace(settings, port=port, local_port=local_port)


def _keep_running(
    children: list["_Child"], settings: ServerSettings, pools: Sequence[Pool]
) -> None:
    while True:
        wait([child.process.sentinel for child in children])
        time.sleep(_RESTART_SECONDS)
        for index, child in enumerate(children):
            if (status := child.process.exitcode) is not None:
                logger.warning(
                    "process %s ended with %s; starting another", child.process.pid, status
                )
                children[index] = _Child(settings, pools, index)


class _Child:
    """One server's process. It is forked, as a TLS context cannot be pickled."""

    def __init__(self, settings: ServerSettings, pools: Sequence[Pool], number: int) -> None:
        settings, pool = replace(settings, process=number), pools[number]
        context = multiprocessing.get_context("fork")
        self._news, sender = context.Pipe(duplex=False)
        with sender:
            self.process: BaseProcess = context.Process(target=_run, args=(settings, pool, sender))
            self.process.start()

    def until_ready(self) -> Addresses:
        try:
            news: Addresses | str = self._news.recv()
        except EOFError:
            news = "a server process ended before it was ready"
        if isinstance(news, str):
            raise UserError(news)
        return news


def _run(settings: ServerSettings, pool: Pool, parent_pipe: Connection) -> None:
    parent = multiprocessing.parent_process()
    assert parent is not None

    def on_stopping(server: RunningServer) -> None:
        if server.stop_requested.is_set() and parent.is_alive():
            os.kill(os.getppid(), signal.SIGTERM)

    async def serve() -> None:
        loop = asyncio.get_running_loop()

        def on_orphaned() -> None:
            loop.remove_reader(parent.sentinel)
            signal.raise_signal(signal.SIGTERM)

        loop.add_reader(parent.sentinel, on_orphaned)
        await run_server.serve(settings, pool, settings.cluster, parent_pipe.send, on_stopping)

    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    try:
        event_loop.run(serve())
    except UserError as error:
        parent_pipe.send(str(error))
