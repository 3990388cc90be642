"""A `py:` player: a user's `Bot` in a process of its own."""

import asyncio
import dataclasses
import json
import sys
from typing import Any

import msgspec

from plyhall_clients.players.answers import read_answer
from plyhall_clients.players.bot_api import GameEnd, GameStart, Turn
from plyhall_clients.players.engines.bot_process import BotProcess
from plyhall_clients.players.player import START_SECONDS, PlayerError, PlayResult
from plyhall_clients.players.processes import ask_for_stack
from plyhall_clients.players.python.call_bot import bot_stack

_CHILD = (sys.executable, "-P", "-u", "-m", "plyhall_clients.players.python.child")
_MAX_STACK_LINES = 100


class _Reply(msgspec.Struct):
    """A line from the child. It is checked, since a bot can write to the same pipe."""

    result: Any = None
    hooks: frozenset[str] = frozenset()
    error: str | None = None
    report: str = ""


class PythonPlayer(BotProcess):
    """The parent's side of `child.py`."""

    _stack: tuple[str, ...] = ()

    async def begin_game(self) -> None:
        if not self._process.is_running:
            await self._restart((*_CHILD, *self._spec.command))
        self._stack = ()
        try:
            async with asyncio.timeout(START_SECONDS):
                self.hooks = (await self._exchange({})).hooks
        except TimeoutError:
            await self.close()
            cause = f"it did not load within {START_SECONDS} s"
            raise PlayerError("no answer", cause, "\n".join(self.log_lines())) from None

    async def choose(self, turn: Turn) -> PlayResult:
        return read_answer(await self._call("move", turn))

    async def on_game_start(self, start: GameStart) -> None:
        await self._call("on_game_start", start)

    async def on_game_end(self, end: GameEnd) -> None:
        if self._process.is_thinking:  # The answer is no longer wanted, but comes first.
            await self._process.listen(lambda line: line or None)
        await self._call("on_game_end", end)

    async def on_offer(self, offer: str, turn: Turn) -> bool | None:
        accepts = await self._call("on_offer", turn, offer=offer)
        return None if accepts is None else bool(accepts)

    async def close(self) -> None:
        try:
            if self._process.is_thinking:
                await self._read_stack()
        finally:
            await super().close()

    def log_lines(self) -> list[str]:
        return bot_stack([f"  {line}" for line in self._stack])

    async def _read_stack(self) -> None:
        def read_line(line: str) -> None:
            if line.startswith("File ") and len(self._stack) < _MAX_STACK_LINES:
                self._stack += (line,)

        self._process.listen(read_line).cancel()
        ask_for_stack(self._process.pid)
        await self._process.end_input()

    async def _call(self, method: str, argument: Turn | GameStart | GameEnd, **more: str) -> Any:
        fields = {each.name: getattr(argument, each.name) for each in dataclasses.fields(argument)}
        return (await self._exchange({"call": method, **fields, **more})).result

    async def _exchange(self, request: dict[str, Any]) -> _Reply:
        line = await self._process.request(json.dumps(request), lambda line: line or None)
        try:
            reply = msgspec.convert(json.loads(line), _Reply)
        except (ValueError, RecursionError):
            raise PlayerError("crash", f"it wrote {line[:100]!r} to plyhall's own pipe") from None
        if reply.error is not None:
            raise PlayerError("crash", reply.error, reply.report)
        return reply
