"""Builds a server from its parts, starts it, and shuts it down in reverse order."""

import asyncio
import contextlib
import errno
import logging
import socket
import ssl
from collections.abc import AsyncIterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from websockets.asyncio.server import Server as Listener
from websockets.asyncio.server import serve
from websockets.frames import CloseCode

from plyhall_games.catalog import known_games
from plyhall_protocol.client.replies import Notice
from plyhall_protocol.jobs.job import JobExecutor
from plyhall_protocol.mqtt.broker import Broker
from plyhall_protocol.tokens import new_token
from plyhall_protocol.types import GameInfo
from plyhall_server.accounts.conduct import Conduct
from plyhall_server.accounts.passwords import Passwords
from plyhall_server.accounts.sign_in import SignIn
from plyhall_server.accounts.signed_in import SignedIn
from plyhall_server.api.addresses import lan_address
from plyhall_server.api.admission import Network, is_loopback
from plyhall_server.api.handlers.context import Services
from plyhall_server.api.process_metrics import ProcessMetrics
from plyhall_server.api.router import Router
from plyhall_server.api.websocket import (
    CLOSE_SECONDS,
    WebSocketEndpoint,
    close_or_abort,
    select_subprotocol,
)
from plyhall_server.common.cpu_quota import CpuQuota
from plyhall_server.common.limits import ServerLimits
from plyhall_server.common.metrics import Metrics
from plyhall_server.common.peers import Peers
from plyhall_server.isolation.user_games import isolated_user_games
from plyhall_server.live.ai_quota import AiQuota
from plyhall_server.live.archive import Archive
from plyhall_server.live.directory import Directory
from plyhall_server.live.feed import Feed
from plyhall_server.live.presence import Presence
from plyhall_server.live.registry import TableRegistry
from plyhall_server.live.server_players import ServerPlayers
from plyhall_server.live.status import StatusReporter
from plyhall_server.live.table_quota import TableQuota
from plyhall_server.lobby import game_options
from plyhall_server.lobby.lobby import Lobby
from plyhall_server.matches.registry import MatchRegistry
from plyhall_server.review.stored import StoredReviews
from plyhall_server.store.engine.database import open_database
from plyhall_server.store.store import Store
from plyhall_server.tournaments.actor import TournamentServices
from plyhall_server.tournaments.registry import TournamentRegistry

if TYPE_CHECKING:
    from plyhall_server.cluster.node import Node

logger = logging.getLogger(__name__)

_DRAIN_SECONDS = 10.0
_EVERY_ADDRESS = {"0.0.0.0": "127.0.0.1", "::": "::1"}
_RESTARTING = Notice(kind="restarting", message="The server is restarting. Your games are safe.")
_STOPPED = Notice(kind="stopped", message="The server was stopped. Your games are safe.")

# A scanner's broken handshake is no fault of ours, and deserves no traceback in the log.
_handshake_logger = logging.getLogger("websockets.server")
_handshake_logger.addFilter(lambda record: record.msg != "opening handshake failed")


class CannotListen(Exception):
    """The port cannot be opened. The message names the cause and the remedy."""


@dataclass(frozen=True)
class ServerSettings:
    """How to run a server."""

    database: str
    web_folder: Path
    """The browser client's files."""
    host: str = "127.0.0.1"
    port: int = 0
    public_url: str | None = None
    """The address to share, where a proxy or a container hides the true one."""
    closed: bool = False
    allow_watching: bool = False
    """Whether a closed server admits visitors, who have no name and may only watch."""
    tls: ssl.SSLContext | None = None
    origins: Sequence[str] = ()
    trusted_proxies: Sequence[Network] = ()
    limits: ServerLimits = field(default_factory=ServerLimits)
    cluster: Broker | None = None
    """The broker of the cluster to join."""
    process: int | None = None
    """Its number, if other processes of this machine listen on the same ports."""
    local_port: int = 0
    """With `tls`, a second port without it, on loopback."""
    operator_key: str = field(default_factory=new_token, repr=False)


@dataclass
class RunningServer:
    """A server that is listening."""

    services: Services
    endpoint: WebSocketEndpoint
    url: str
    """The address to share."""
    local_url: str
    """The address for clients on this machine, where a certificate's name would not match."""
    port: int
    local_port: int
    operator_key: str
    stop_requested: asyncio.Event
    lease_lost: asyncio.Event
    """Set when the cluster has gone on without this server. Leave the block, and run another."""


@contextlib.asynccontextmanager
async def run_server(
    settings: ServerSettings, executor: JobExecutor, feed: Feed | None = None
) -> AsyncIterator[RunningServer]:
    """Runs a server until the block is left.

    Raises `DatabaseUnusable`, `CannotListen` or, in a cluster, `BrokerUnusable`.
    """
    async with contextlib.AsyncExitStack() as cleanup:
        metrics, limits, operator_key = Metrics(), settings.limits, settings.operator_key
        engine = cleanup.enter_context(
            open_database(settings.database, cluster=bool(settings.cluster))
        )
        node = None
        if settings.cluster:
            from plyhall_server.cluster.node import Node  # A single server needs no MQTT code.

            node = Node(engine, settings.cluster, limits.lease_seconds, metrics)
            await cleanup.enter_async_context(node.joined())
        peers = node.peers if node else Peers()
        store = Store(engine, metrics, node.fence if node else None)
        cleanup.push_async_callback(store.close)
        await cleanup.enter_async_context(isolated_user_games(limits))
        presence = Presence(store.writer)
        ai_quota = AiQuota(executor, presence, peers, limits.ai_seconds_per_hour)
        server_players = ServerPlayers(executor, ai_quota, limits.showdown_seconds)
        tables = TableRegistry(store, presence, server_players, limits, metrics, feed, peers)
        cleanup.callback(tables.stop)
        matches = MatchRegistry(tables, presence, store, ai_quota, peers, limits)
        cleanup.callback(matches.stop)
        tournaments = TournamentRegistry(TournamentServices(store, tables, presence), peers)
        cleanup.callback(tournaments.stop)
        signed_in = SignedIn(store, presence, peers)
        cleanup.callback(signed_in.stop)
        passwords = Passwords(peers, limits.password_attempts_per_hour)
        metrics.ai_workers.set_function(lambda: executor.slots)
        metrics.ai_queue.set_function(lambda: executor.waiting)
        stop_requested = asyncio.Event()
        cpu_quota = CpuQuota(limits.cpu_seconds_per_minute)
        table_quota = TableQuota(tables, peers, limits.tables_per_user)
        services = Services(
            limits=limits,
            metrics=metrics,
            store=store,
            executor=executor,
            presence=presence,
            ai_quota=ai_quota,
            cpu_quota=cpu_quota,
            peers=peers,
            tables=tables,
            directory=Directory(tables, peers, cpu_quota),
            table_quota=table_quota,
            archive=Archive(store, peers),
            reviews=StoredReviews(store),
            status=StatusReporter(store, tables, presence, executor, peers),
            lobby=Lobby(tables, store, executor, ai_quota, table_quota, peers, limits),
            matches=matches,
            tournaments=tournaments,
            sign_in=SignIn(
                store,
                signed_in,
                passwords,
                peers.rate_limiter("new names", limits.new_names_per_hour, 3600),
                operator_key,
                closed=settings.closed,
                allow_watching=settings.allow_watching,
            ),
            signed_in=signed_in,
            passwords=passwords,
            conduct=Conduct(store, signed_in, tables, peers),
            report_limiter=peers.rate_limiter("reports", limits.reports_per_hour, 3600),
            chat_limiter=peers.rate_limiter("chat", limits.chat_lines_per_minute, 60),
            entry_limiter=peers.rate_limiter("entries", limits.entry_changes_per_minute, 60),
            shut_down=stop_requested.set,
            games=_games_on_offer(executor),
        )
        services.conduct.ban_listeners.append(tournaments.remove_everywhere)
        is_shared = settings.process is not None
        if settings.process is not None:
            services.process_metrics = ProcessMetrics(
                metrics, peers, settings.process, operator_key
            )
        # Bound first, so that a busy port is found before any table is restored.
        public = local = cleanup.enter_context(bind(settings.host, settings.port, is_shared))
        if settings.tls:
            local = cleanup.enter_context(bind("127.0.0.1", settings.local_port, is_shared))
        if node:
            router = await node.start(services)
        else:
            router = Router(services)
            await tables.restore()
            await tournaments.restore()
        endpoint = WebSocketEndpoint(
            services,
            router,
            web_folder=settings.web_folder,
            origins=settings.origins,
            trusted_proxies=settings.trusted_proxies,
            loopback_only=is_loopback(settings.host),
        )
        listeners = [await _listen(endpoint, public, settings.tls, limits)]
        if settings.tls:
            listeners.append(await _listen(endpoint, local, None, limits))

        host = socket.gethostname() if settings.host in _EVERY_ADDRESS else settings.host
        port = public.getsockname()[1]
        url = _url("wss" if settings.tls else "ws", host, port)
        url = settings.public_url or url
        services.public_address = (
            url if settings.public_url or not is_loopback(settings.host) else None
        )
        if services.public_address:
            services.web_url = _web_url(settings, url, port)
        local_host, local_port = local.getsockname()[:2]
        local_url = _url("ws", _EVERY_ADDRESS.get(local_host, local_host), local_port)
        public.close()  # The listeners have copies, and so the port closes as soon as they do.
        local.close()
        lease_lost = node.is_lost if node else asyncio.Event()
        try:
            yield RunningServer(
                services,
                endpoint,
                url,
                local_url,
                port,
                local_port,
                operator_key,
                stop_requested,
                lease_lost,
            )
        finally:
            is_final = stop_requested.is_set() and not (node and node.has_peers)
            await _drain(services, endpoint, listeners, node, _STOPPED if is_final else _RESTARTING)


def _games_on_offer(executor: JobExecutor) -> tuple[GameInfo, ...]:
    return tuple(
        GameInfo(
            facts.name,
            facts.title or facts.name,
            facts.seats,
            not executor.refusal(facts.name),
            facts.rules,
            game_options.variants(facts),
            facts.hidden_information,
            executor.level_ratings(facts.name),
            game_options.settings(facts),
        )
        for facts in known_games()
    )


def bind(host: str, port: int, is_shared: bool = False) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        bound = socket.create_server(
            (host, port), family=family, backlog=1024, reuse_port=is_shared
        )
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
    endpoint: WebSocketEndpoint,
    bound: socket.socket,
    tls: ssl.SSLContext | None,
    limits: ServerLimits,
) -> Listener:
    return await serve(
        endpoint.serve,
        sock=bound.dup(),
        ssl=tls,
        backlog=1024,
        process_request=endpoint.process_request,
        select_subprotocol=select_subprotocol,
        compression=None,  # It would triple each connection's memory, for frames this small.
        max_size=limits.frame_bytes,
        open_timeout=limits.hello_seconds,
        close_timeout=CLOSE_SECONDS,
        server_header="plyhall",
    )


async def _drain(
    services: Services,
    endpoint: WebSocketEndpoint,
    listeners: list[Listener],
    node: "Node | None",
    notice: Notice,
) -> None:
    """Commits and broadcasts every move already received, and then closes the connections.

    In a cluster the tables move first, so that the clients find them wherever they reconnect.
    """
    for listener in listeners:
        listener.close(close_connections=False)
    services.tournaments.stop()
    services.tables.stop()
    if node is None:
        await services.store.writer.finish(_DRAIN_SECONDS)
    elif not node.is_lost.is_set():
        await node.hand_over(_DRAIN_SECONDS)
    services.presence.send_to_all(notice)
    await asyncio.gather(*(close_or_abort(each, CloseCode.GOING_AWAY) for each in endpoint.sockets))
    with contextlib.suppress(TimeoutError):
        async with asyncio.timeout(CLOSE_SECONDS):
            await asyncio.gather(*(listener.wait_closed() for listener in listeners))
    logger.info("stopped; unfinished tables kept: %d", len(services.tables))


def _web_url(settings: ServerSettings, url: str, port: int) -> str:
    """The page's address. A certificate needs the machine's name, but a phone prefers a number."""
    is_guessed = settings.host == "0.0.0.0" and not (settings.public_url or settings.tls)
    if is_guessed and (address := lan_address()):
        url = _url("ws", address, port)
    url = url.removesuffix(":443" if url.startswith("wss:") else ":80")
    return f"{url.replace('ws', 'http', 1)}/"


def _url(scheme: str, host: str, port: int) -> str:
    return f"{scheme}://[{host}]:{port}" if ":" in host else f"{scheme}://{host}:{port}"
