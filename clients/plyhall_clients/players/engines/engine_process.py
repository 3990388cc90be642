"""What UCI and GTP engines share: a dialogue in lines of text, and how their processes end."""

import asyncio
import contextlib
from collections import deque
from collections.abc import Callable
from typing import Any

from plyhall_clients.players.player import PlayerError
from plyhall_clients.players.processes import kill_process_group

_SECONDS_TO_QUIT = 0.5
_LINES_KEPT = 60
_LONGEST_LINE = 4096
_LONGEST_LINE_SHOWN = 1000
_OUTPUT, _ERRORS = 1, 2


class Dialogue:
    """Cuts what an engine says into lines, and keeps the last few from both sides."""

    def __init__(self) -> None:
        self._unfinished = {_OUTPUT: b"", _ERRORS: b""}
        self._kept: deque[tuple[str, str]] = deque(maxlen=_LINES_KEPT)

    def note_sent(self, lines: str) -> None:
        self._kept.append((">", lines))

    def hear(self, descriptor: int, data: bytes) -> list[str]:
        """The lines of standard output that `data` completes. Standard error is only kept."""
        *finished, rest = (self._unfinished[descriptor] + data).split(b"\n")
        self._unfinished[descriptor] = rest[:_LONGEST_LINE]
        sign, lines = "<" if descriptor == _OUTPUT else "!", []
        for raw in finished:
            line = raw[:_LONGEST_LINE].decode(errors="replace").removeprefix("\ufeff").strip()
            lines.append(line)
            if line:
                self._kept.append((sign, line[:_LONGEST_LINE_SHOWN]))
        return lines if descriptor == _OUTPUT else []

    def last_lines(self) -> list[str]:
        return [f"{sign} {line}" for sign, lines in self._kept for line in lines.split("\n")]


def death(status: int | None) -> PlayerError:
    return PlayerError("crash", f"its process ended with status {status}")


async def end_engine(
    transport: asyncio.SubprocessTransport,
    exited: asyncio.Future[Any],
    send_line: Callable[[str], None],
    *,
    is_listening: bool,
) -> None:
    """How an engine takes its `quit` matters to no game: some crash on it."""
    try:
        if is_listening and not exited.done():
            send_line("quit")
            await asyncio.wait([exited], timeout=_SECONDS_TO_QUIT)
    finally:
        if not exited.done():
            kill_process_group(transport.get_pid())
    await asyncio.wait([exited], timeout=_SECONDS_TO_QUIT)
    with contextlib.suppress(ProcessLookupError):
        transport.close()
