"""A streaming response of newline-delimited JSON."""

import asyncio
import contextlib
from collections.abc import Mapping

import msgspec
from aiohttp import web

KEEP_ALIVE_SECONDS = 6.0
"""Clients give up after 15 s of silence, and lichess-bot runs its timers on these empty lines."""
MAX_BACKLOG_BYTES = 2**20
NDJSON = "application/x-ndjson"


def json_line(message: Mapping[str, object]) -> bytes:
    return msgspec.json.encode(message) + b"\n"


class NdjsonStream:
    """An open response. Sending never waits: a client that falls too far behind is cut off."""

    def __init__(self, request: web.Request) -> None:
        self._request = request
        self._backlog = bytearray()
        self._has_data = asyncio.Event()
        self._is_finished = False

    def send(self, message: Mapping[str, object]) -> None:
        if len(self._backlog) > MAX_BACKLOG_BYTES:
            self.abort()
        elif not self._is_finished:
            self._backlog += json_line(message)
            self._has_data.set()

    def finish(self) -> None:
        """Ends the stream cleanly, after its backlog. A bot takes that for the game's end."""
        self._is_finished = True
        self._has_data.set()

    def abort(self) -> None:
        """Ends the stream as a network failure would, so that the client opens it again."""
        self.finish()
        if self._request.transport:
            self._request.transport.abort()

    async def serve(self) -> web.StreamResponse:
        # The second header asks a proxy to pass each line on at once.
        response = web.StreamResponse(headers={"Content-Type": NDJSON, "X-Accel-Buffering": "no"})
        with contextlib.suppress(ConnectionError):
            await response.prepare(self._request)
            while self._backlog or not self._is_finished:
                await response.write(await self._next_lines())
        return response

    async def _next_lines(self) -> bytes:
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(KEEP_ALIVE_SECONDS):
                await self._has_data.wait()
        self._has_data.clear()
        lines = bytes(self._backlog)
        self._backlog.clear()
        return lines or b"\n"
