"""A `cmd:` player: a bot in any language, which reads a turn as JSON and prints its answer."""

import asyncio
import contextlib
import time

import msgspec
import psutil

from plyhall_clients.players.answers import read_answer_line
from plyhall_clients.players.bot_api import Turn
from plyhall_clients.players.engines.bot_process import BotProcess
from plyhall_clients.players.player import PlayerError, PlayResult
from plyhall_clients.players.processes import process_tree

_MAX_LOAD_SECONDS = 10
_POLL_SECONDS = 0.02
_IDLE_POLLS = 3
_MAX_LOGGED_CHARACTERS = 1000
_MAX_LOGGED_LINES = 20
_KEYS = (
    *("game", "seat", "legal_moves", "position", "history", "start", "raise_range"),
    *("time_left", "clocks", "increment", "increments", "per_move", "moves_to_go"),
    *("main_time", "period", "periods", "period_moves", "delay"),
)


class CommandPlayer(BotProcess):
    """A program that answers each line with one line. One process plays many games."""

    async def begin_game(self) -> None:
        if self._process.is_running:
            return
        await self._restart(self._spec.command)
        await self._wait_until_loaded()
        if not self._process.is_running:
            await self._process.end_input()
            cause = f"{self._process.exit_error()} before it was sent a turn"
            raise PlayerError("crash", cause, "\n".join(self.log_lines()))

    async def choose(self, turn: Turn) -> PlayResult:
        fields = {key: getattr(turn, key) for key in _KEYS}
        fields["observation"] = msgspec.Raw(turn._observation_json or "null")
        request = msgspec.json.encode(fields).decode()
        return read_answer_line(await self._process.request(request, lambda line: line or None))

    def log_lines(self) -> list[str]:
        lines = self._process.log.last_lines()[-_MAX_LOGGED_LINES:]
        return [line[:_MAX_LOGGED_CHARACTERS] for line in lines]

    async def _wait_until_loaded(self) -> None:
        """Waits for it to stop computing, since it has no way to say that it is ready.

        An interpreter's start-up would otherwise be charged to the first move.
        """
        deadline, idle_polls = time.monotonic() + _MAX_LOAD_SECONDS, 0
        while self._process.is_running and idle_polls < _IDLE_POLLS and time.monotonic() < deadline:
            idle_polls = idle_polls + 1 if _is_waiting(self._process.pid) else 0
            await asyncio.sleep(_POLL_SECONDS)


def _is_waiting(pid: int) -> bool:
    with contextlib.suppress(psutil.Error):
        return all(each.status() == psutil.STATUS_SLEEPING for each in process_tree(pid))
    return False
