"""Reads one connection's messages and dispatches them, independent of the transport."""

import asyncio
import time
from collections.abc import AsyncIterator

from plyhall_protocol.client import replies, requests
from plyhall_protocol.client.codec import BadFrame, decode_request
from plyhall_protocol.client.features import Feature
from plyhall_protocol.errors import ErrorCode, RequestError
from plyhall_protocol.version import VERSION
from plyhall_server.api.handlers import play
from plyhall_server.api.handlers.context import RequestContext, Services
from plyhall_server.api.router import Routed, Router
from plyhall_server.common.connection import ClientConnection
from plyhall_server.common.rate_limit import TokenBucket

_MAX_UNANSWERED = 256
_BURST_SECONDS = 2
# What it costs to read and decode a frame, which happens outside any handler.
_SECONDS_PER_FRAME = 1e-4
_SECONDS_PER_BYTE = 2e-8


class Session:
    """Authenticates a client, starts a handler for each request, and limits its rate."""

    __slots__ = (
        "_bucket",
        "_client",
        "_has_room",
        "_last_move_made",
        "_router",
        "_services",
        "_tasks",
        "_unanswered",
    )

    def __init__(self, services: Services, router: Router, client: ClientConnection) -> None:
        self._services = services
        self._router = router
        self._client = client
        rate = services.limits.messages_per_second
        self._bucket = TokenBucket(_BURST_SECONDS * rate, _BURST_SECONDS)
        self._unanswered = 0
        self._last_move_made = True
        self._has_room: asyncio.Future[None] | None = None
        self._tasks: set[asyncio.Task[None]] = set()

    async def run(self, frames: AsyncIterator[bytes | str]) -> None:
        services = self._services
        try:
            context = await self._authenticate(frames)
        except RequestError as refusal:
            self._client.send(replies.Error(code=refusal.code, message=str(refusal)))
            return
        try:
            async for frame in frames:
                if not self._client.is_open:
                    break
                if services.tables.is_stopping:
                    continue  # The client sends it again to the next server.
                if message := self._receive(context, frame):
                    # Its task begins before the turn ends, so requests keep their order.
                    async with context.share.turn():
                        started = time.thread_time()
                        self._dispatch(context, message)
                        context.share.spend(time.thread_time() - started)
                if self._unanswered >= _MAX_UNANSWERED or self._bucket.may_be_in_debt:
                    await self._throttle()
        finally:
            services.presence.disconnect(self._client)
            for task in self._tasks:
                task.cancel()

    async def _authenticate(self, frames: AsyncIterator[bytes | str]) -> RequestContext:
        services, client, limits = self._services, self._client, self._services.limits
        try:
            async with asyncio.timeout(limits.hello_seconds):
                frame = await anext(frames)
                hello = decode_request(frame, limits.frame_nesting, client.wire_format)
        except (TimeoutError, StopAsyncIteration):
            raise RequestError(ErrorCode.BAD_REQUEST, "no hello came") from None
        if not isinstance(hello, requests.Hello):
            raise RequestError(ErrorCode.BAD_REQUEST, "the first message must be hello")
        new_token = await services.sign_in.identify(hello, client)
        client.capacity = hello.capacity
        client.send(
            replies.Welcome(
                protocol=requests.PROTOCOL_VERSION,
                version=VERSION,
                games=services.games,
                name=client.name,
                token=new_token,
                operator=client.operator,
                ai_workers=services.executor.slots,
                address=services.public_address,
                features=tuple(Feature),
                display_name=client.display_name,
                guest=client.guest,
                api_token=client.has_api_token,
                organiser=client.organiser or client.operator,
                closed=services.sign_in.closed,
                passwords=client.is_private,
                web_url=services.web_url,
            )
        )
        services.presence.connect(client)
        return RequestContext(
            services, client, client.token_hash, services.cpu_quota.share_of(client)
        )

    def _receive(
        self, context: RequestContext, frame: bytes | str
    ) -> requests.ClientMessage | BadFrame | None:
        """Submits a player's move at once. Anything else is returned, to wait for its turn.

        So is the move after a refused one, since a refusal carries the whole position.
        """
        services = self._services
        message: requests.ClientMessage | BadFrame
        try:
            message = decode_request(frame, services.limits.frame_nesting, self._client.wire_format)
        except BadFrame as bad:
            message = bad
        if (
            isinstance(message, requests.Move)
            and self._last_move_made
            and self._move(context, message)
        ):
            return None
        context.share.spend(_SECONDS_PER_FRAME + _SECONDS_PER_BYTE * len(frame))
        return message

    def _move(self, context: RequestContext, move: requests.Move) -> bool:
        """Submits or forwards a move without a task, if the client follows its table."""
        self._unanswered += 1
        if move.table in self._client.table_ids:
            tables = self._services.tables
            tables.stall_free_clock.note_reading()
            play.move(context, tables[move.table], move, self._on_move_settled)
        elif not self._router.forward_move(context, move, self._on_move_settled):
            self._unanswered -= 1
            return False
        return True

    def _dispatch(
        self, context: RequestContext, message: requests.ClientMessage | BadFrame
    ) -> None:
        if self._services.tables.is_stopping:
            return
        if isinstance(message, requests.Move) and self._move(context, message):
            return
        self._bucket.spend()
        if isinstance(message, BadFrame):
            self._client.send(
                replies.Error(id=message.request_id, code=message.code, message=str(message))
            )
        elif isinstance(message, requests.Request | requests.Move):
            self._unanswered += 1
            task = asyncio.create_task(self._answer_metered(context, message))
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)
        else:
            self._client.send(
                replies.Error(code=ErrorCode.BAD_REQUEST, message="hello comes only once")
            )

    async def _answer_metered(self, context: RequestContext, message: Routed) -> None:
        await context.share.metered(self._answer(context, message))

    async def _answer(self, context: RequestContext, message: Routed) -> None:
        if answer := await self._router.answer(context, message):
            self._client.send(answer)
        self._count_answer()

    def _on_move_settled(self, made: bool) -> None:
        self._last_move_made = made
        if not made:
            self._bucket.spend()  # Real moves are free, or a fast game would lose time.
        self._count_answer()

    def _count_answer(self) -> None:
        self._unanswered -= 1
        if self._has_room and not self._has_room.done():
            self._has_room.set_result(None)

    async def _throttle(self) -> None:
        """Delays reading from a client that sends too fast. No message is dropped."""
        if self._unanswered >= _MAX_UNANSWERED:
            self._has_room = asyncio.get_running_loop().create_future()
            await self._has_room
        if not self._client.operator and (debt := self._bucket.seconds_in_debt()):
            await asyncio.sleep(debt)
