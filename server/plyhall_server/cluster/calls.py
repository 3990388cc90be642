"""Calls procedures on the other servers, and runs theirs."""

import asyncio
import contextlib
import logging
from collections.abc import Callable

from plyhall_server.cluster.link import Link
from plyhall_server.cluster.messages import Answer, ProcedureCall
from plyhall_server.cluster.network import Network
from plyhall_server.cluster.shared_limits import SharedLimits
from plyhall_server.cluster.tasks import Tasks
from plyhall_server.common.peers import Peers
from plyhall_server.common.rate_limit import RateLimiter

logger = logging.getLogger(__name__)


class ClusterPeers(Peers):
    """The servers at the other ends of a network's links."""

    def __init__(
        self,
        network: Network,
        tasks: Tasks,
        lock: Callable[[str], contextlib.AbstractAsyncContextManager[None]],
    ) -> None:
        super().__init__()
        self._network = network
        self._tasks = tasks
        self._lock = lock
        self.shared_limits = SharedLimits(self)
        network.handlers[ProcedureCall] = self._start

    async def call(self, name: str, arguments: tuple[object, ...], *, waits: bool) -> list[bytes]:
        nodes = self._network.links
        results = await asyncio.gather(*(self._call(n, name, arguments, waits) for n in nodes))
        return [result for result in results if result is not None]

    def lock(self, name: str) -> contextlib.AbstractAsyncContextManager[None]:
        return self._lock(name)

    def rate_limiter(self, name: str, capacity: float, period: float) -> RateLimiter:
        return self.shared_limits.add(name, capacity, period)

    async def _call(
        self, node: str, name: str, arguments: tuple[object, ...], waits: bool
    ) -> bytes | None:
        while link := self._network.links.get(node):
            if link.is_up:
                answered: asyncio.Future[Answer | None] = asyncio.Future()
                link.send(ProcedureCall(link.expect_answer(settle(answered)), name, arguments))
                if answer := await answered:
                    return answer.result
            elif waits:
                await self._network.changed()
            else:
                break
        return None

    def _start(self, link: Link, call: ProcedureCall) -> None:
        self._tasks.start(self._serve(link, call))

    async def _serve(self, link: Link, call: ProcedureCall) -> None:
        result = None
        try:
            if procedure := self.procedures.get(call.name):  # A later version may have more.
                result = await procedure.serve(call.arguments)
        except Exception:
            logger.exception("the procedure %s failed", call.name)
        link.send(Answer(call.call, result))


def settle(future: asyncio.Future[Answer | None]) -> Callable[[Answer | None], None]:
    """A callback that gives a future its result, unless its caller has been cancelled."""
    return lambda answer: None if future.done() else future.set_result(answer)
