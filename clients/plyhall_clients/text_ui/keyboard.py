"""Reads lines from standard input without blocking the event loop."""

import asyncio
import contextlib
import io
import sys
import threading

_MAX_BUFFERED_LINES = 16
_MAX_LINE_LENGTH = 2_000


class Keyboard:
    """Standard input. Only a thread can read terminals, pipes and files on every system."""

    def __init__(self) -> None:
        self.is_terminal = sys.stdin is not None and sys.stdin.isatty()
        self._lines: asyncio.Queue[str | None] = asyncio.Queue()
        self._peeked: list[str | None] = []
        self._free_slots = threading.Semaphore(_MAX_BUFFERED_LINES)
        loop = asyncio.get_running_loop()
        threading.Thread(target=self._read, args=(loop,), daemon=True).start()

    @property
    def has_line(self) -> bool:
        return bool(self._peeked) or not self._lines.empty()

    async def peek(self) -> str | None:
        """What `line` will return next."""
        if not self._peeked:
            self._peeked.append(await self._lines.get())
        return self._peeked[0]

    async def line(self) -> str | None:
        """The next line, or `None` at the end of input."""
        line = self._peeked.pop() if self._peeked else await self._lines.get()
        self._free_slots.release()
        if line is None:
            self._lines.put_nowait(None)
        return line

    def _read(self, loop: asyncio.AbstractEventLoop) -> None:
        # A RuntimeError means that the event loop has closed.
        with contextlib.suppress(RuntimeError):
            with contextlib.suppress(OSError):
                # Reading sys.stdin would hold its lock while Python shuts down.
                raw = io.FileIO(0, closefd=False)
                text = io.TextIOWrapper(io.BufferedReader(raw), "utf-8-sig", "replace")
                while self._free_slots.acquire() and (line := text.readline(_MAX_LINE_LENGTH)):
                    loop.call_soon_threadsafe(self._lines.put_nowait, line.strip())
                    # Discard the rest of a long line, or it would be read as a command.
                    while line and not line.endswith("\n"):
                        line = text.readline(_MAX_LINE_LENGTH)
            loop.call_soon_threadsafe(self._lines.put_nowait, None)
