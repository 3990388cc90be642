"""A player's process, spoken to in lines of text. Engines and bots both use it."""

import asyncio
import contextlib
from abc import abstractmethod
from collections import deque
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from plyhall_clients.players import processes
from plyhall_clients.players.bot_api import Turn
from plyhall_clients.players.player import Player, PlayerError, ProcessExited
from plyhall_clients.players.sandbox import Sandbox
from plyhall_clients.players.specs import PlayerSpec

_EXIT_SECONDS = 0.5
_MAX_LOG_LINES = 60
_MAX_LINE_BYTES = 4096
_MAX_LOGGED_CHARACTERS = 1000
_STDIN, _STDOUT, _STDERR = 0, 1, 2

_Reply = TypeVar("_Reply")


class EngineLog:
    """Splits an engine's output into lines, and keeps the last lines sent and received."""

    def __init__(self, max_line_bytes: int = _MAX_LINE_BYTES) -> None:
        self._max_line_bytes = max_line_bytes
        self._unfinished = {_STDOUT: b"", _STDERR: b""}
        self._entries: deque[tuple[str, str]] = deque(maxlen=_MAX_LOG_LINES)

    def record_sent(self, lines: str) -> None:
        self._entries.append((">", lines))

    def receive(self, descriptor: int, data: bytes) -> list[str]:
        """Returns the lines of standard output that `data` completes. Errors are only logged."""
        *finished, rest = (self._unfinished[descriptor] + data).split(b"\n")
        self._unfinished[descriptor] = rest[: self._max_line_bytes]
        sign, lines = "<" if descriptor == _STDOUT else "!", []
        for raw in finished if descriptor == _STDOUT else finished[-_MAX_LOG_LINES:]:
            text = raw[: self._max_line_bytes].decode(errors="replace")
            line = text.removeprefix("\ufeff").strip()
            lines.append(line)
            if line:
                self._entries.append((sign, line[:_MAX_LOGGED_CHARACTERS]))
        return lines if descriptor == _STDOUT else []

    def last_lines(self) -> list[str]:
        return [f"{sign} {line}" for sign, lines in self._entries for line in lines.split("\n")]


class EngineProcess(asyncio.SubprocessProtocol):
    """One run of an engine, which answers one request at a time."""

    def __init__(
        self,
        on_stderr: Callable[[bytes], None] | None = None,
        max_line_bytes: int = _MAX_LINE_BYTES,
    ) -> None:
        self.log = EngineLog(max_line_bytes)
        self._on_stderr = on_stderr
        self._stdin: asyncio.WriteTransport | None = None
        self._memory_watch: asyncio.Task[None] | None = None
        self._why_killed = ""
        self._loop = asyncio.get_running_loop()
        self._transport: asyncio.SubprocessTransport | None = None
        self._exit_status: asyncio.Future[int | None] = self._loop.create_future()
        self._output_ended: asyncio.Future[None] = self._loop.create_future()
        self._request: tuple[Callable[[str], Any], asyncio.Future[Any]] | None = None
        """Set until the engine has replied, even if the caller has stopped waiting."""

    def connection_made(self, transport: Any) -> None:
        self._transport, self._stdin = transport, transport.get_pipe_transport(_STDIN)

    async def start(
        self, command: Sequence[str], spec: PlayerSpec, sandbox: Sandbox | None
    ) -> None:
        program, *arguments = sandbox.wrap(command, spec) if sandbox else command
        try:
            await self._loop.subprocess_exec(
                lambda: self,
                program,
                *arguments,
                cwd=spec.folder,
                **processes.own_process_group(),
                **processes.tied_to_this_process(),
            )
        except OSError as error:
            raise PlayerError("crash", str(error)) from None
        if sandbox:
            self._memory_watch = asyncio.create_task(self._kill_if_too_large(sandbox))

    @property
    def pid(self) -> int:
        assert self._transport is not None
        return self._transport.get_pid()

    @property
    def is_thinking(self) -> bool:
        return self.is_running and self._request is not None

    @property
    def is_running(self) -> bool:
        return self._transport is not None and not self._exit_status.done()

    def send(self, lines: str) -> None:
        self.log.record_sent(lines)
        if self._stdin and not self._stdin.is_closing():  # Or else the process is exiting.
            self._stdin.write(f"{lines}\n".encode(errors="replace"))

    def request(
        self, lines: str, read_line: Callable[[str], _Reply | None]
    ) -> asyncio.Future[_Reply]:
        """Sends a command, and passes each line of output to `read_line` until it returns a reply.

        It or the future raises `ProcessExited`.
        """
        reply = self.listen(read_line)
        self.send(lines)
        return reply

    def listen(self, read_line: Callable[[str], _Reply | None]) -> asyncio.Future[_Reply]:
        """Like `request`, for output that is due already."""
        if self._exit_status.done():
            raise self.exit_error()
        reply: asyncio.Future[_Reply] = self._loop.create_future()
        self._request = read_line, reply
        return reply

    def exit_error(self) -> ProcessExited:
        return ProcessExited(self._exit_status.result(), self._why_killed)

    async def end_input(self) -> None:
        """Closes its standard input, and gives it a moment to exit and its output to arrive."""
        if self._stdin:
            self._stdin.close()
            await asyncio.wait([self._output_ended], timeout=_EXIT_SECONDS)

    async def close(self, quit_command: str = "") -> None:
        """Asks an idle program to quit, and kills any other. Some crash on `quit`, harmlessly."""
        if (transport := self._transport) is None:
            return
        was_running = self.is_running
        try:
            if self.is_running and self._request is None:
                if quit_command:
                    self.send(quit_command)
                    await asyncio.wait([self._exit_status], timeout=_EXIT_SECONDS)
                else:
                    await self.end_input()
        finally:
            if was_running or not self._output_ended.done():  # Its children may outlive it.
                processes.kill_process_group(transport.get_pid())
        await asyncio.wait([self._exit_status], timeout=_EXIT_SECONDS)
        with contextlib.suppress(ProcessLookupError):
            transport.close()
        self._transport = None

    def pipe_data_received(self, fd: int, data: bytes) -> None:
        if fd == _STDERR and self._on_stderr:
            self._on_stderr(data)
        for line in self.log.receive(fd, data):
            if self._request:
                read_line, reply = self._request
                if (value := read_line(line)) is not None:
                    self._request = None
                    if not reply.done():
                        reply.set_result(value)

    def process_exited(self) -> None:
        if self._memory_watch:
            self._memory_watch.cancel()
        self._exit_status.set_result(self._transport.get_returncode() if self._transport else None)
        # Its last output is still read, but a child that holds its pipes open is not waited for.
        self._loop.call_later(_EXIT_SECONDS, self._fail_request)

    def connection_lost(self, exc: Exception | None) -> None:
        self._output_ended.set_result(None)
        self._fail_request()

    async def _kill_if_too_large(self, sandbox: Sandbox) -> None:
        if self.is_running:
            self._why_killed = await sandbox.wait_until_too_large(self.pid)
            processes.kill_process_group(self.pid)

    def _fail_request(self) -> None:
        if self._request and self._exit_status.done() and not (reply := self._request[1]).done():
            reply.set_exception(self.exit_error())


class EnginePlayer(Player):
    """A player that runs in an `EngineProcess`."""

    def __init__(self, spec: PlayerSpec, time_share: float, sandbox: Sandbox | None = None) -> None:
        """`time_share` is the part of a fixed time per move that the engine is told to use."""
        self._spec = spec
        self._time_share = time_share
        self._sandbox = sandbox
        self._engine = EngineProcess()

    async def begin_game(self) -> None:
        try:
            await self._get_ready()
        except ProcessExited as error:
            await self._engine.end_input()
            lines = self.log_lines()
            if not all(line.startswith(">") for line in lines):  # It may have said why.
                error.report = "\n".join(lines)
            raise

    async def close(self) -> None:
        await self._engine.close("quit")

    def log_lines(self) -> list[str]:
        return self._engine.log.last_lines()

    @abstractmethod
    async def _get_ready(self) -> None:
        """The protocol's part of `begin_game`."""

    async def _restart(self) -> None:
        await self.close()
        self._engine = EngineProcess()
        await self._engine.start(self._spec.command, self._spec, self._sandbox)

    def _movetime(self, turn: Turn) -> float | None:
        """The seconds for this move, if the spec or the clock fixes them."""
        seconds = self._spec.movetime
        if turn.per_move and turn.time_left is not None:
            return min(self._time_share * turn.time_left, seconds or turn.time_left)
        return seconds
