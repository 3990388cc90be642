"""Calls a user's `Bot`, whether it runs on a thread or in a child process."""

import asyncio
import inspect
import traceback
from collections.abc import Awaitable

from plyhall_clients.players.bot_api import Bot, Turn


class BotCaller:
    """Calls one bot for one game. An async bot keeps one event loop from move to move."""

    def __init__(self, bot_class: type[Bot]) -> None:
        self._bot_class = bot_class
        self._bot: Bot | None = None
        self._loop = asyncio.Runner()

    def move(self, turn: Turn) -> str:
        if self._bot is None:
            self._bot = self._bot_class()
        answer = self._bot.move(turn)
        return str(self._loop.run(_awaited(answer)) if inspect.isawaitable(answer) else answer)

    def close(self) -> None:
        self._loop.close()


async def _awaited(answer: Awaitable[str]) -> str:
    return await answer


def bot_traceback(error: BaseException) -> str:
    """Formats a traceback from the bot's first frame, leaving out plyhall's frames."""
    ours = ("plyhall_clients.", "asyncio.", "importlib.", "_frozen_importlib")
    frames = error.__traceback__
    while frames:
        spec = frames.tb_frame.f_globals.get("__spec__")
        if not (spec and spec.name.startswith(ours)):
            break
        frames = frames.tb_next
    return "".join(traceback.format_exception(type(error), error, frames))
