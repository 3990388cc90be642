"""An engine's process, spoken to in lines of text. UCI and GTP players both use it."""

import asyncio
import contextlib
from collections import deque
from collections.abc import Callable
from typing import Any, TypeVar

from plyhall_clients.players import processes
from plyhall_clients.players.bot_api import Turn
from plyhall_clients.players.player import Player, PlayerError, ProcessExited
from plyhall_clients.players.specs import PlayerSpec

_EXIT_SECONDS = 0.5
_MAX_LOG_LINES = 60
_MAX_LINE_BYTES = 4096
_MAX_LOGGED_CHARACTERS = 1000
_STDIN, _STDOUT, _STDERR = 0, 1, 2

_Reply = TypeVar("_Reply")


class EngineLog:
    """Splits an engine's output into lines, and keeps the last lines sent and received."""

    def __init__(self) -> None:
        self._unfinished = {_STDOUT: b"", _STDERR: b""}
        self._entries: deque[tuple[str, str]] = deque(maxlen=_MAX_LOG_LINES)

    def record_sent(self, lines: str) -> None:
        self._entries.append((">", lines))

    def receive(self, descriptor: int, data: bytes) -> list[str]:
        """Returns the lines of standard output that `data` completes. Errors are only logged."""
        *finished, rest = (self._unfinished[descriptor] + data).split(b"\n")
        self._unfinished[descriptor] = rest[:_MAX_LINE_BYTES]
        sign, lines = "<" if descriptor == _STDOUT else "!", []
        for raw in finished:
            line = raw[:_MAX_LINE_BYTES].decode(errors="replace").removeprefix("\ufeff").strip()
            lines.append(line)
            if line:
                self._entries.append((sign, line[:_MAX_LOGGED_CHARACTERS]))
        return lines if descriptor == _STDOUT else []

    def last_lines(self) -> list[str]:
        return [f"{sign} {line}" for sign, lines in self._entries for line in lines.split("\n")]


class EngineProcess(asyncio.SubprocessProtocol):
    """One run of an engine, which answers one request at a time."""

    def __init__(self) -> None:
        self.log = EngineLog()
        self._loop = asyncio.get_running_loop()
        self._transport: asyncio.SubprocessTransport | None = None
        self._exit_status: asyncio.Future[int | None] = self._loop.create_future()
        self._request: tuple[Callable[[str], Any], asyncio.Future[Any]] | None = None
        """Set until the engine has replied, even if the caller has stopped waiting."""

    def connection_made(self, transport: Any) -> None:
        self._transport = transport

    async def start(self, spec: PlayerSpec) -> None:
        try:
            await self._loop.subprocess_exec(
                lambda: self,
                spec.command[0],
                *spec.command[1:],
                cwd=spec.folder,
                **processes.own_process_group(),
                **processes.tied_to_this_process(),
            )
        except OSError as error:
            raise PlayerError("crash", str(error)) from None

    @property
    def is_running(self) -> bool:
        return self._transport is not None and not self._exit_status.done()

    def send(self, lines: str) -> None:
        self.log.record_sent(lines)
        pipe = self._transport and self._transport.get_pipe_transport(_STDIN)
        if pipe and not pipe.is_closing():  # A closed pipe means that the process is exiting.
            pipe.write(f"{lines}\n".encode(errors="replace"))  # type: ignore[attr-defined]

    async def request(self, lines: str, read_line: Callable[[str], _Reply | None]) -> _Reply:
        """Sends a command, and passes each line of output to `read_line` until it returns a reply.

        Raises `ProcessExited`.
        """
        if self._exit_status.done():
            raise ProcessExited(self._exit_status.result())
        reply: asyncio.Future[_Reply] = self._loop.create_future()
        self._request = read_line, reply
        self.send(lines)
        return await reply

    async def close(self) -> None:
        """Asks an idle engine to quit, and kills any other. Some crash on `quit`, harmlessly."""
        if (transport := self._transport) is None:
            return
        try:
            if self.is_running and self._request is None:
                self.send("quit")
                await asyncio.wait([self._exit_status], timeout=_EXIT_SECONDS)
        finally:
            if self.is_running:
                processes.kill_process_group(transport.get_pid())
        await asyncio.wait([self._exit_status], timeout=_EXIT_SECONDS)
        with contextlib.suppress(ProcessLookupError):
            transport.close()
        self._transport = None

    def pipe_data_received(self, fd: int, data: bytes) -> None:
        for line in self.log.receive(fd, data):
            if self._request:
                read_line, reply = self._request
                if (value := read_line(line)) is not None:
                    self._request = None
                    if not reply.done():
                        reply.set_result(value)

    def process_exited(self) -> None:
        self._exit_status.set_result(self._transport.get_returncode() if self._transport else None)
        # Its last output is still read, but a child that holds its pipes open is not waited for.
        self._loop.call_later(_EXIT_SECONDS, self._fail_request)

    def connection_lost(self, exc: Exception | None) -> None:
        self._fail_request()

    def _fail_request(self) -> None:
        if self._request and self._exit_status.done() and not (reply := self._request[1]).done():
            reply.set_exception(ProcessExited(self._exit_status.result()))


class EnginePlayer(Player):
    """A player that runs in an `EngineProcess`."""

    def __init__(self, spec: PlayerSpec, time_share: float) -> None:
        """`time_share` is the part of a fixed time per move that the engine is told to use."""
        self._spec = spec
        self._time_share = time_share
        self._engine = EngineProcess()

    async def close(self) -> None:
        await self._engine.close()

    def log_lines(self) -> list[str]:
        return self._engine.log.last_lines()

    async def _restart(self) -> None:
        await self.close()
        self._engine = EngineProcess()
        await self._engine.start(self._spec)

    def _movetime(self, turn: Turn) -> float | None:
        """The seconds for this move, if the spec or the clock fixes them."""
        seconds = self._spec.movetime
        if turn.per_move and turn.time_left is not None:
            return min(self._time_share * turn.time_left, seconds or turn.time_left)
        return seconds
