"""Starts a server's parts in order, and winds them down in reverse."""

import asyncio
import contextlib
import errno
import logging
import socket
import ssl
from collections.abc import AsyncIterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from websockets.asyncio.server import Server as Listener
from websockets.asyncio.server import serve
from websockets.frames import CloseCode

from plyhall_games.catalog import known_games
from plyhall_games.core.game import Facts
from plyhall_protocol.client.replies import Notice
from plyhall_protocol.jobs.job import JobExecutor
from plyhall_protocol.tokens import new_token
from plyhall_protocol.types import GameInfo
from plyhall_server.accounts import Accounts
from plyhall_server.api.handlers.context import Services
from plyhall_server.api.websocket import CLOSE_SECONDS, Doorway, Network, close_firmly, is_loopback
from plyhall_server.common.limits import Allowances, ServerLimits
from plyhall_server.common.metrics import Metrics
from plyhall_server.live.feed import Feed
from plyhall_server.live.registry import TableRegistry
from plyhall_server.lobby import Lobby
from plyhall_server.matches.registry import Matches
from plyhall_server.store.engine.database import open_database
from plyhall_server.store.store import Store

logger = logging.getLogger(__name__)

_DRAIN_SECONDS = 10.0
_EVERY_ADDRESS = {"0.0.0.0": "127.0.0.1", "::": "::1"}
_RESTARTING = Notice(kind="restarting", message="The server is restarting. Your games are safe.")
_STOPPED = Notice(kind="stopped", message="The server was stopped. Your games are safe.")

# A scanner's broken handshake is no fault of ours, and deserves no traceback in the log.
_handshake_logger = logging.getLogger("websockets.server")
_handshake_logger.addFilter(lambda record: record.msg != "opening handshake failed")


class CannotListen(Exception):
    """The message names the cause and the remedy."""


@dataclass(frozen=True)
class Settings:
    database: str
    web_folder: Path
    """The browser client's files."""
    host: str = "127.0.0.1"
    port: int = 0
    public_url: str | None = None
    """The address to share, where a proxy or a container hides the true one."""
    closed: bool = False
    tls: ssl.SSLContext | None = None
    origins: Sequence[str] = ()
    trusted_proxies: Sequence[Network] = ()
    limits: ServerLimits = field(default_factory=ServerLimits)


@dataclass
class RunningServer:
    hall: TableRegistry
    doorway: Doorway
    url: str
    """The address to share."""
    local_url: str
    """For this machine, where a certificate's name would not match."""
    operator_key: str
    stop_requested: asyncio.Event


@contextlib.asynccontextmanager
async def run_server(
    settings: Settings, runner: JobExecutor, feed: Feed | None = None
) -> AsyncIterator[RunningServer]:
    """Raises `DatabaseUnusable` or `CannotListen`. Leaving the block drains the server."""
    async with contextlib.AsyncExitStack() as cleanup:
        metrics, limits, operator_key = Metrics(), settings.limits, new_token()
        store = Store(cleanup.enter_context(open_database(settings.database)), metrics)
        cleanup.push_async_callback(store.close)
        hall = TableRegistry(store, runner, limits, metrics, feed)
        cleanup.callback(hall.stop)
        matches = Matches(hall)
        cleanup.callback(matches.stop)
        stop_requested = asyncio.Event()
        services = Services(
            hall,
            Lobby(hall),
            Accounts(store, limits, operator_key, closed=settings.closed),
            matches,
            Allowances(limits.chat_lines_per_minute, 60),
            stop_requested.set,
            _games_on_offer(runner),
        )
        doorway = Doorway(
            services,
            web_folder=settings.web_folder,
            origins=settings.origins,
            trusted_proxies=settings.trusted_proxies,
            loopback_only=is_loopback(settings.host),
        )
        # Bound first, so that a busy port is found before any table comes to life.
        public = cleanup.enter_context(_bind(settings.host, settings.port))
        local = cleanup.enter_context(_bind("127.0.0.1", 0)) if settings.tls else public
        await hall.restore()
        listeners = [await _listen(doorway, public, settings.tls, limits)]
        if settings.tls:
            listeners.append(await _listen(doorway, local, None, limits))

        host = socket.gethostname() if settings.host in _EVERY_ADDRESS else settings.host
        url = _url("wss" if settings.tls else "ws", host, public.getsockname()[1])
        url = settings.public_url or url
        services.public_address = (
            url if settings.public_url or not is_loopback(settings.host) else None
        )
        local_host, local_port = local.getsockname()[:2]
        local_url = _url("ws", _EVERY_ADDRESS.get(local_host, local_host), local_port)
        try:
            yield RunningServer(hall, doorway, url, local_url, operator_key, stop_requested)
        finally:
            await _drain(
                hall, doorway, listeners, _STOPPED if stop_requested.is_set() else _RESTARTING
            )


def _games_on_offer(runner: JobExecutor) -> tuple[GameInfo, ...]:
    return tuple(
        GameInfo(
            facts.name,
            facts.title or facts.name,
            facts.seats,
            not runner.refusal(facts.name),
            facts.rules,
            _variants(facts),
            facts.hidden_information,
        )
        for facts in known_games()
    )


def _variants(facts: Facts) -> tuple[str, ...]:
    """The defaults come first, spelt out, so that a lobby can name them too."""
    varied = {each.partition("=")[0] for variant in facts.variants for each in variant.split(",")}
    usual = ",".join(f"{key}={value}" for key, value in facts.options.items() if key in varied)
    return (usual, *facts.variants) if facts.variants else ()


def _bind(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        bound = socket.create_server((host, port), family=family, backlog=1024)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            cause = "another program is using that port; choose another with --port"
        else:
            cause = f"{(error.strerror or str(error)).split(' (')[0]}; check --host and --port"
        raise CannotListen(f"cannot listen on {host}:{port}: {cause}") from None
    # Connections inherit this. Without it, a second small frame waits 40 ms behind the first.
    bound.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return bound


async def _listen(
    doorway: Doorway, bound: socket.socket, tls: ssl.SSLContext | None, limits: ServerLimits
) -> Listener:
    return await serve(
        doorway.serve,
        sock=bound.dup(),
        ssl=tls,
        backlog=1024,
        process_request=doorway.process_request,
        compression=None,  # It would triple each connection's memory, for frames this small.
        max_size=limits.frame_bytes,
        open_timeout=limits.hello_seconds,
        close_timeout=CLOSE_SECONDS,
        server_header="plyhall",
    )


async def _drain(
    hall: TableRegistry, doorway: Doorway, listeners: list[Listener], news: Notice
) -> None:
    """Every move already received is committed and told before the connections close."""
    for listener in listeners:
        listener.close(close_connections=False)
    hall.stop()
    await hall.store.writer.finish(_DRAIN_SECONDS)
    hall.tell_everyone(news)
    await asyncio.gather(*(close_firmly(each, CloseCode.GOING_AWAY) for each in doorway.sockets))
    with contextlib.suppress(TimeoutError):
        async with asyncio.timeout(CLOSE_SECONDS):
            await asyncio.gather(*(listener.wait_closed() for listener in listeners))
    logger.info("stopped; unfinished tables kept: %d", len(hall.hosts))


def _url(scheme: str, host: str, port: int) -> str:
    return f"{scheme}://[{host}]:{port}" if ":" in host else f"{scheme}://{host}:{port}"
