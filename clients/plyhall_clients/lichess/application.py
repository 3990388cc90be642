"""The gateway's aiohttp application and its listening socket."""

import asyncio
import contextlib
import logging
from collections.abc import AsyncIterator
from functools import partial

from aiohttp import web
from aiohttp.http import HttpProcessingError

from plyhall_clients.errors import UserError
from plyhall_clients.lichess.errors import errors_as_json
from plyhall_clients.lichess.routes import accounts, challenges, exports, games, links, spectating
from plyhall_clients.lichess.routes.request_context import SESSIONS
from plyhall_clients.lichess.sessions.session_pool import SessionPool
from plyhall_clients.net.endpoints import Locator

MAX_BODY_BYTES = 16 * 1024
MAX_SOCKETS = 10_000
MAX_SOCKETS_PER_ADDRESS = 1_000
IDLE_SOCKET_SECONDS = 120


def _is_safe_to_log(record: logging.LogRecord) -> bool:
    """Drops aiohttp's log of a request that it cannot parse, which may hold a token."""
    return not (record.exc_info and isinstance(record.exc_info[1], HttpProcessingError))


_http_logger = logging.getLogger(__name__)
_http_logger.addFilter(_is_safe_to_log)


async def health(_: web.Request) -> web.Response:
    return web.json_response({"ok": True})


@contextlib.asynccontextmanager
async def run_gateway(
    locate: Locator, host: str, port: int, *, capacity: int = 1
) -> AsyncIterator[str]:
    """Serves the API, and yields its URL. `capacity` is each bot's match games at once."""
    sessions = SessionPool(locate, capacity)
    await sessions.check_server()
    application = web.Application(middlewares=[errors_as_json], client_max_size=MAX_BODY_BYTES)
    application[SESSIONS] = sessions
    application.router.add_get("/healthz", health)
    for module in (accounts, challenges, exports, games, links, spectating):
        application.add_routes(module.ROUTES)
    application.on_shutdown.append(lambda _: sessions.close())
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
    assert runner.server is not None
    admit = partial(_Admission, runner.server, {})
    try:
        return await asyncio.get_running_loop().create_server(admit, host, port, backlog=1024)
    except (OSError, UnicodeError) as error:
        cause = getattr(error, "strerror", None) or error
        raise UserError(
            f"cannot listen on {host} port {port}: {cause}; check --host and --port"
        ) from None


class _Admission(asyncio.Protocol):
    """Hands a new socket to aiohttp, or closes it if there are too many.

    Clients take that for a network failure, and try again.
    """

    def __init__(self, server: web.Server, sockets: dict[str, list[asyncio.BaseTransport]]) -> None:
        """`sockets` is shared by all, and lists by address those that may still be open."""
        self._server = server
        self._sockets = sockets

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        address = (transport.get_extra_info("peername") or ("",))[0]
        for each in list(self._sockets) if len(self._sockets) > 2 * MAX_SOCKETS else [address]:
            known = self._sockets.pop(each, [])
            if still_open := [socket for socket in known if not socket.is_closing()]:
                self._sockets[each] = still_open
        is_full = len(self._server.connections) >= MAX_SOCKETS
        if is_full or len(self._sockets.get(address, ())) >= MAX_SOCKETS_PER_ADDRESS:
            transport.close()
            return
        self._sockets.setdefault(address, []).append(transport)
        handler = self._server()
        transport.set_protocol(handler)
        handler.connection_made(transport)
