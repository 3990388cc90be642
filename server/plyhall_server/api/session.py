"""One connection's conversation, from hello to its end. It knows nothing of websockets."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable

from plyhall_games.core.errors import FaultyGame
from plyhall_protocol.client import replies, requests
from plyhall_protocol.client.codec import BadFrame, decode_request
from plyhall_protocol.errors import ErrorCode, RequestError
from plyhall_protocol.version import VERSION
from plyhall_server.api.handlers import admin, analysis, join, listings, matches, play  # noqa: F401
from plyhall_server.api.handlers.context import HANDLERS, Caller, Services
from plyhall_server.common.connection import Peer
from plyhall_server.common.limits import Allowance

logger = logging.getLogger(__name__)

_MAX_UNANSWERED = 256
_BURST_SECONDS = 2


class Session:
    __slots__ = ("_allowance", "_has_room", "_peer", "_services", "_tasks", "_unanswered")

    def __init__(self, services: Services, peer: Peer) -> None:
        self._services = services
        self._peer = peer
        rate = services.hall.limits.messages_per_second
        self._allowance = Allowance(_BURST_SECONDS * rate, _BURST_SECONDS)
        self._unanswered = 0
        self._has_room: asyncio.Future[None] | None = None
        self._tasks: set[asyncio.Task[None]] = set()

    async def run(self, frames: AsyncIterator[bytes | str]) -> None:
        hall = self._services.hall
        try:
            caller = await self._greet(frames)
        except RequestError as refusal:
            self._peer.send(replies.Error(code=refusal.code, message=str(refusal)))
            return
        try:
            async for frame in frames:
                if not self._peer.is_open:
                    break
                if hall.is_stopping:
                    continue  # The client sends it again to the next server.
                if self._receive(caller, frame):
                    await asyncio.sleep(0)  # Its task begins now, so requests keep their order.
                if self._unanswered >= _MAX_UNANSWERED or self._allowance.may_be_in_debt:
                    await self._pace()
        finally:
            hall.leave(self._peer)
            for task in self._tasks:
                task.cancel()

    async def _greet(self, frames: AsyncIterator[bytes | str]) -> Caller:
        services, peer, limits = self._services, self._peer, self._services.hall.limits
        try:
            async with asyncio.timeout(limits.hello_seconds):
                hello = decode_request(await anext(frames), limits.frame_nesting)
        except (TimeoutError, StopAsyncIteration):
            raise RequestError(ErrorCode.BAD_REQUEST, "no hello came") from None
        if not isinstance(hello, requests.Hello):
            raise RequestError(ErrorCode.BAD_REQUEST, "the first message must be hello")
        identity = await services.accounts.identify(hello, peer.address)
        peer.identify(identity.name, operator=identity.operator)
        peer.capacity = hello.capacity
        peer.send(
            replies.Welcome(
                protocol=requests.PROTOCOL_VERSION,
                version=VERSION,
                games=services.games,
                name=identity.name,
                token=identity.new_token,
                operator=identity.operator,
                ai_workers=services.hall.house.runner.slots,
                address=services.public_address,
            )
        )
        services.hall.enter(peer)
        return Caller(services, peer, identity.secret)

    def _receive(self, caller: Caller, frame: bytes | str) -> bool:
        """Says whether it started a task."""
        hall = self._services.hall
        try:
            message = decode_request(frame, hall.limits.frame_nesting)
        except BadFrame as bad:
            self._allowance.spend()
            self._peer.send(replies.Error(id=bad.request_id, code=bad.code, message=str(bad)))
            return False
        if isinstance(message, requests.Move) and (host := hall.hosts.get(message.table)):
            self._unanswered += 1
            play.move(caller, host, message, self._on_move_settled)
            return False
        self._allowance.spend()
        if isinstance(message, requests.Request):
            self._start(HANDLERS[type(message)](caller, message), message.id)
        elif isinstance(message, requests.Move):
            self._start(play.late_move(caller, message), "")
        else:
            self._peer.send(
                replies.Error(code=ErrorCode.BAD_REQUEST, message="hello comes only once")
            )
        return True

    def _start(self, work: Awaitable[replies.ServerMessage], request_id: str) -> None:
        self._unanswered += 1
        task = asyncio.create_task(self._answer(work, request_id))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def _answer(self, work: Awaitable[replies.ServerMessage], request_id: str) -> None:
        try:
            answer = await work
        except RequestError as refusal:
            answer = replies.Error(id=request_id, code=refusal.code, message=str(refusal))
        except Exception as error:
            logger.exception("a request failed")
            cause = str(error) if isinstance(error, FaultyGame) else "the server failed"
            answer = replies.Error(id=request_id, code=ErrorCode.INTERNAL, message=cause)
        self._peer.send(answer)
        self._count_answer()

    def _on_move_settled(self, made: bool) -> None:
        if not made:
            self._allowance.spend()  # Real moves are free, or a fast game would lose time.
        self._count_answer()

    def _count_answer(self) -> None:
        self._unanswered -= 1
        if self._has_room and not self._has_room.done():
            self._has_room.set_result(None)

    async def _pace(self) -> None:
        """A client that is too quick is read more slowly. Nothing that it sends is dropped."""
        if self._unanswered >= _MAX_UNANSWERED:
            self._has_room = asyncio.get_running_loop().create_future()
            await self._has_room
        if not self._peer.operator and (debt := self._allowance.seconds_in_debt()):
            await asyncio.sleep(debt)
