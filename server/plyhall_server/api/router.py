"""The one way from a connection to whatever answers its moves and requests."""

import logging
from collections.abc import Awaitable, Callable
from typing import TypeAlias

from plyhall_games.core.errors import FaultyGame
from plyhall_protocol.client import requests
from plyhall_protocol.client.replies import Error, ServerMessage
from plyhall_protocol.errors import ErrorCode, RequestError
from plyhall_server.api.handlers import play
from plyhall_server.api.handlers.context import Redirect, RequestContext, Services
from plyhall_server.api.handlers.routes import handle

logger = logging.getLogger(__name__)

Routed: TypeAlias = requests.Move | requests.Request


class Router:
    """Answers everything on this server. A cluster's router first finds the owner."""

    def __init__(self, services: Services) -> None:
        self._services = services

    def forward_move(
        self, context: RequestContext, move: requests.Move, on_settled: Callable[[bool], None]
    ) -> bool:
        """Sends a move to another server without a task, or else returns false."""
        return False

    async def answer(self, context: RequestContext, message: Routed) -> ServerMessage | None:
        """The reply, unless the client is sent it in another way. Send it before any `await`."""
        return await guarded(message, self.route(context, message))

    async def route(self, context: RequestContext, message: Routed) -> ServerMessage | None:
        if isinstance(message, requests.Request):
            try:
                return await handle(context, message)
            except Redirect as redirect:
                return await self.route(context, redirect.request)
        if live := self._services.tables.get(message.table):
            play.move(context, live, message, lambda _: None)
            return None
        return await play.late_move(context, message)


async def guarded(message: Routed, work: Awaitable[ServerMessage | None]) -> ServerMessage | None:
    """Turns a handler's exception into the reply to its request."""
    request_id = getattr(message, "id", "")
    try:
        return await work
    except RequestError as refusal:
        return Error(id=request_id, code=refusal.code, message=str(refusal))
    except Exception as error:
        logger.exception("a request failed")
        cause = str(error) if isinstance(error, FaultyGame) else "the server failed"
        return Error(id=request_id, code=ErrorCode.INTERNAL, message=cause)
