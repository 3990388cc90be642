"""Lines from standard input, without blocking the event loop."""

import asyncio
import contextlib
import io
import sys
import threading

_LINES_READ_AHEAD = 16
_LONGEST_LINE = 2_000


class Keyboard:
    """It reads in a thread, which alone works for terminals, pipes and files on every system."""

    def __init__(self) -> None:
        self.is_terminal = sys.stdin is not None and sys.stdin.isatty()
        self._lines: asyncio.Queue[str | None] = asyncio.Queue()
        self._room = threading.Semaphore(_LINES_READ_AHEAD)
        loop = asyncio.get_running_loop()
        threading.Thread(target=self._read, args=(loop,), daemon=True).start()

    @property
    def has_line(self) -> bool:
        return not self._lines.empty()

    async def line(self) -> str | None:
        """`None` at the end of input."""
        line = await self._lines.get()
        self._room.release()
        if line is None:
            self._lines.put_nowait(None)
        return line

    def _read(self, loop: asyncio.AbstractEventLoop) -> None:
        # A RuntimeError means that the loop has closed, and nobody wants more.
        with contextlib.suppress(RuntimeError):
            with contextlib.suppress(OSError):
                # Not sys.stdin, whose lock this thread would hold while Python shuts down.
                raw = io.FileIO(0, closefd=False)
                text = io.TextIOWrapper(io.BufferedReader(raw), "utf-8-sig", "replace")
                while self._room.acquire() and (line := text.readline(_LONGEST_LINE)):
                    loop.call_soon_threadsafe(self._lines.put_nowait, line.strip())
                    while line and not line.endswith("\n"):  # Its rest must not pass for a command.
                        line = text.readline(_LONGEST_LINE)
            loop.call_soon_threadsafe(self._lines.put_nowait, None)
