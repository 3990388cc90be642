"""A program that speaks the Go Text Protocol: one command, then one answer."""

import asyncio
import contextlib
from collections import deque
from typing import Any

from plyhall_clients.bots.mover import (
    DIALOGUE_LINES_KEPT,
    SECONDS_TO_QUIT,
    MoverFailed,
    kill_process_group,
    own_process_group,
    tied_to_this_process,
)
from plyhall_clients.bots.specs import PlayerSpec

_LONGEST_LINE = 4096
_MOST_LINES_IN_AN_ANSWER = 1000


class Refused(MoverFailed):
    def __init__(self, command: str, cause: str) -> None:
        super().__init__("crash", f"it refused {command!r}: {cause[:200]}")


class GtpProcess(asyncio.SubprocessProtocol):
    def __init__(self) -> None:
        self.dialogue: deque[str] = deque(maxlen=DIALOGUE_LINES_KEPT)
        self._transport: asyncio.SubprocessTransport | None = None
        self._unfinished = {1: b"", 2: b""}
        self._lines: list[str] = []
        self._answer: asyncio.Future[Any] | None = None
        self._exit = asyncio.get_running_loop().create_future()

    async def start(self, spec: PlayerSpec) -> None:
        try:
            self._transport, _ = await asyncio.get_running_loop().subprocess_exec(
                lambda: self,
                spec.command[0],
                *spec.command[1:],
                cwd=spec.folder,
                **own_process_group(),
                **tied_to_this_process(),
            )
        except OSError as error:
            raise MoverFailed("crash", str(error)) from None

    @property
    def is_running(self) -> bool:
        return self._transport is not None and not self._exit.done()

    async def ask(self, command: str) -> str:
        """Raises `MoverFailed`, or its subclass `Refused`."""
        assert self._transport is not None
        answer = self._answer = asyncio.get_running_loop().create_future()
        self._send(command)
        await asyncio.wait([answer, self._exit], return_when=asyncio.FIRST_COMPLETED)
        if not answer.done():
            status = self._transport.get_returncode()
            raise MoverFailed("crash", f"its process ended with status {status}")
        text: str = answer.result()
        if text.startswith("?"):
            raise Refused(command, text[1:].strip())
        return text[1:].strip()

    async def close(self) -> None:
        if self._transport is None:
            return
        try:
            if self.is_running and (self._answer is None or self._answer.done()):
                self._send("quit")
                await asyncio.wait([self._exit], timeout=SECONDS_TO_QUIT)
        finally:
            if self.is_running:
                kill_process_group(self._transport.get_pid())
        await asyncio.wait([self._exit], timeout=SECONDS_TO_QUIT)
        with contextlib.suppress(ProcessLookupError):
            self._transport.close()
        self._transport = None

    def pipe_data_received(self, fd: int, data: bytes) -> None:
        *lines, rest = (self._unfinished[fd] + data).split(b"\n")
        self._unfinished[fd] = rest[:_LONGEST_LINE]
        for raw in lines:
            line = raw[:_LONGEST_LINE].decode("utf-8-sig", errors="replace").strip()
            if line:
                self.dialogue.append(f"{'<' if fd == 1 else '!'} {line[:1000]}")
            if fd == 1:
                self._hear(line)

    def process_exited(self) -> None:
        self._exit.set_result(None)

    def _hear(self, line: str) -> None:
        """An answer begins with `=` or `?`, and ends with an empty line. Other talk is skipped."""
        if not line and self._lines:
            if self._answer and not self._answer.done():
                self._answer.set_result("\n".join(self._lines))
            self._lines = []
        elif line.startswith(("=", "?")) or self._lines:
            self._lines[_MOST_LINES_IN_AN_ANSWER:] = [line]

    def _send(self, command: str) -> None:
        assert self._transport is not None
        self.dialogue.append(f"> {command}")
        pipe = self._transport.get_pipe_transport(0)
        if pipe and not pipe.is_closing():
            pipe.write(f"{command}\n".encode())  # type: ignore[attr-defined]
