"""A `py:` player: a user's bot in a process of its own, which can be killed. It is no sandbox."""

import asyncio
import contextlib
import json
import sys
from pathlib import Path
from typing import Any

from plyhall_clients.players.bot_api import Turn
from plyhall_clients.players.player import (
    START_SECONDS,
    Player,
    PlayerError,
    PlayResult,
    ProcessExited,
)
from plyhall_clients.players.processes import kill_process_group, own_process_group


class PythonPlayer(Player):
    """The parent's side of `child.py`."""

    def __init__(self, path: Path, class_name: str, prints: Path | None) -> None:
        """`prints` is the file that keeps what the bot prints; `None` leaves it on stderr."""
        self._arguments = [str(path), class_name]
        self._prints = prints
        self._process: asyncio.subprocess.Process | None = None

    async def begin_game(self) -> None:
        if self._process is None or self._process.returncode is not None:
            await self._start()
        try:
            async with asyncio.timeout(START_SECONDS):
                await self._exchange({})
        except TimeoutError:
            raise PlayerError("no answer", f"it did not load within {START_SECONDS} s") from None

    async def choose(self, turn: Turn) -> PlayResult:
        return PlayResult((await self._exchange(vars(turn)))["move"])

    async def close(self) -> None:
        process, self._process = self._process, None
        if process:
            if process.returncode is None:
                kill_process_group(process.pid)
            await process.wait()

    async def _start(self) -> None:
        with contextlib.ExitStack() as files:
            if self._prints:
                self._prints.parent.mkdir(parents=True, exist_ok=True)
            self._process = await asyncio.create_subprocess_exec(
                *(sys.executable, "-P", "-u", "-m", "plyhall_clients.players.python.child"),
                *self._arguments,
                stdin=asyncio.subprocess.PIPE,
                stdout=asyncio.subprocess.PIPE,
                stderr=files.enter_context(self._prints.open("ab")) if self._prints else None,
                limit=2**20,
                **own_process_group(),
            )

    async def _exchange(self, request: dict[str, Any]) -> dict[str, str]:
        process = self._process
        assert process is not None and process.stdin is not None and process.stdout is not None
        if not process.stdin.is_closing():
            process.stdin.write(json.dumps(request).encode() + b"\n")
        line = await process.stdout.readline()
        if not line:
            raise ProcessExited(await process.wait())
        reply: dict[str, str] = json.loads(line)
        if "error" in reply:
            raise PlayerError("crash", reply["error"], reply["report"])
        return reply
