"""Answers plain HTTP: the web client, /healthz and /metrics."""

from http import HTTPStatus
from pathlib import Path

from websockets.asyncio.server import ServerConnection
from websockets.http11 import Request, Response

from plyhall_server.api.handlers.context import Services
from plyhall_server.api.static import page_response


async def respond(
    socket: ServerConnection, request: Request, services: Services, web_folder: Path
) -> Response:
    if request.method != "GET":
        return socket.respond(HTTPStatus.METHOD_NOT_ALLOWED, "")
    path = request.path.partition("?")[0]
    return page_response(request, web_folder, path) or socket.respond(*await _route(services, path))


async def _route(services: Services, path: str) -> tuple[HTTPStatus, str]:
    if path == "/healthz":
        if "database" in services.presence.outages:
            return HTTPStatus.SERVICE_UNAVAILABLE, "the database cannot write\n"
        if "broker" in services.presence.outages:
            return HTTPStatus.SERVICE_UNAVAILABLE, "the broker cannot be reached\n"
        return HTTPStatus.OK, "ok\n"
    if path == "/metrics":
        shared = services.process_metrics
        return HTTPStatus.OK, await shared.render() if shared else services.metrics.render()
    return HTTPStatus.NOT_FOUND, "This is a plyhall server. Its games are shown at /\n"
