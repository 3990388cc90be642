"""Puts the routes on a port."""

import asyncio
import contextlib
import logging
from collections.abc import AsyncIterator

from aiohttp import web
from aiohttp.http import HttpProcessingError

from plyhall_clients.errors import UserError
from plyhall_clients.lichess.context import PLAYERS, ROUTES
from plyhall_clients.lichess.errors import errors_as_json
from plyhall_clients.lichess.players import Players
from plyhall_clients.lichess.routes import accounts, challenges, games, spectating  # noqa: F401
from plyhall_clients.net.endpoints import Locator
from plyhall_protocol.errors import ErrorCode, RequestError

MAX_BODY_BYTES = 16 * 1024
MAX_SOCKETS = 10_000
IDLE_SOCKET_SECONDS = 120


def _quotes_no_request(record: logging.LogRecord) -> bool:
    """aiohttp would log the line of a request that it cannot parse, which may hold a token."""
    return not (record.exc_info and isinstance(record.exc_info[1], HttpProcessingError))


_http_logger = logging.getLogger(__name__)
_http_logger.addFilter(_quotes_no_request)


@ROUTES.get("/healthz")
async def health(_: web.Request) -> web.Response:
    return web.json_response({"ok": True})


@contextlib.asynccontextmanager
async def run_gateway(
    locate: Locator, host: str, port: int, *, capacity: int = 1
) -> AsyncIterator[str]:
    """Gives its address once it is listening. `capacity` is each bot's match games at once."""
    players = Players(locate, capacity)
    await _check_server(players)
    application = web.Application(middlewares=[errors_as_json], client_max_size=MAX_BODY_BYTES)
    application[PLAYERS] = players
    application.add_routes(ROUTES)
    application.on_shutdown.append(lambda _: players.close())
    runner = web.AppRunner(
        application,
        handler_cancellation=True,  # So that a dropped stream is noticed at once.
        shutdown_timeout=1,
        keepalive_timeout=IDLE_SOCKET_SECONDS,
        auto_decompress=False,
        access_log=None,
        logger=_http_logger,
    )
    await runner.setup()
    try:
        with contextlib.closing(await _listen(runner, host, port)) as listener:
            port = listener.sockets[0].getsockname()[1]
            yield f"http://{f'[{host}]' if ':' in host else host}:{port}"
    finally:
        await runner.cleanup()


async def _listen(runner: web.AppRunner, host: str, port: int) -> asyncio.Server:
    def admit() -> asyncio.BaseProtocol:
        assert runner.server is not None
        return runner.server() if len(runner.server.connections) < MAX_SOCKETS else _TurnedAway()

    try:
        return await asyncio.get_running_loop().create_server(admit, host, port, backlog=1024)
    except (OSError, UnicodeError) as error:
        cause = getattr(error, "strerror", None) or error
        raise UserError(
            f"cannot listen on {host} port {port}: {cause}; check --host and --port"
        ) from None


class _TurnedAway(asyncio.Protocol):
    """To a client this is a failure of the network, after which it tries again."""

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        transport.close()


async def _check_server(players: Players) -> None:
    """So that a wrong address is the operator's error now, and not every bot's later."""
    try:
        async with players.connection(None):
            pass
    except RequestError as refusal:
        if (
            refusal.code != ErrorCode.NOT_ALLOWED
        ):  # A closed server lets in no guest, but it is there.
            raise
