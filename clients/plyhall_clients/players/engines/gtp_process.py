"""A program that speaks the Go Text Protocol: one command, then one answer."""

import asyncio
from typing import Any

from plyhall_clients.players.engines.engine_process import Dialogue, death, end_engine
from plyhall_clients.players.player import PlayerError
from plyhall_clients.players.processes import own_process_group, tied_to_this_process
from plyhall_clients.players.specs import PlayerSpec

_MAX_LINES_IN_AN_ANSWER = 1000


class Refused(PlayerError):
    def __init__(self, command: str, cause: str) -> None:
        super().__init__("crash", f"it refused {command!r}: {cause[:200]}")


class GtpProcess(asyncio.SubprocessProtocol):
    def __init__(self) -> None:
        self.dialogue = Dialogue()
        self._transport: asyncio.SubprocessTransport | None = None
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
            raise PlayerError("crash", str(error)) from None

    @property
    def is_running(self) -> bool:
        return self._transport is not None and not self._exit.done()

    async def ask(self, command: str) -> str:
        """Raises `PlayerError`, or its subclass `Refused`."""
        assert self._transport is not None
        answer = self._answer = asyncio.get_running_loop().create_future()
        self._send(command)
        await asyncio.wait([answer, self._exit], return_when=asyncio.FIRST_COMPLETED)
        if not answer.done():
            raise death(self._transport.get_returncode())
        text: str = answer.result()
        if text.startswith("?"):
            raise Refused(command, text[1:].strip())
        return text[1:].strip()

    async def close(self) -> None:
        if self._transport:
            is_idle = self._answer is None or self._answer.done()
            await end_engine(self._transport, self._exit, self._send, is_listening=is_idle)
            self._transport = None

    def pipe_data_received(self, fd: int, data: bytes) -> None:
        for line in self.dialogue.hear(fd, data):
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
            self._lines[_MAX_LINES_IN_AN_ANSWER:] = [line]

    def _send(self, command: str) -> None:
        assert self._transport is not None
        self.dialogue.note_sent(command)
        pipe = self._transport.get_pipe_transport(0)
        if pipe and not pipe.is_closing():
            pipe.write(f"{command}\n".encode())  # type: ignore[attr-defined]
