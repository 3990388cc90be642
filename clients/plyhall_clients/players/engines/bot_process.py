"""What `cmd:` and `py:` players share: a process that is sent JSON, and whose prints are kept."""

import contextlib
import sys
from collections.abc import Sequence
from pathlib import Path

from plyhall_clients.players.engines.engine_process import EngineProcess
from plyhall_clients.players.log_files import append_printed
from plyhall_clients.players.player import Player
from plyhall_clients.players.sandbox import Sandbox
from plyhall_clients.players.specs import PlayerSpec

_MAX_ANSWER_BYTES = 2**17


class BotProcess(Player):
    """A bot in a process of its own, which can be killed."""

    def __init__(self, spec: PlayerSpec, prints: Path | None, sandbox: Sandbox | None) -> None:
        """`prints` is the file that keeps what the bot prints; `None` passes it to stderr."""
        self._spec = spec
        self._prints = prints
        self._sandbox = sandbox
        self._process = EngineProcess()

    async def close(self) -> None:
        await self._process.close()

    async def _restart(self, command: Sequence[str]) -> None:
        await self.close()
        if self._prints:
            self._prints.parent.mkdir(parents=True, exist_ok=True)
        self._process = EngineProcess(self._keep_printed, _MAX_ANSWER_BYTES)
        await self._process.start(command, self._spec, self._sandbox)

    def _keep_printed(self, data: bytes) -> None:
        with contextlib.suppress(OSError):  # A full disk is no fault of the bot's.
            if self._prints:
                append_printed(self._prints, data)
            else:
                print(data.decode(errors="replace"), end="", file=sys.stderr, flush=True)
