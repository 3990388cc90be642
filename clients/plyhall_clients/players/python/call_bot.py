"""Calls a user's `Bot`, whether it runs on a thread or in a child process."""

import asyncio
import inspect
import traceback
from collections.abc import Awaitable
from functools import cached_property
from typing import Any

from plyhall_clients.players.bot_api import Bot, Choice, GameEnd, GameStart, Turn

STACK_HEADING = "Stack of the bot when it was stopped (most recent call first):"

_HOOKS = ("on_game_start", "on_game_end", "on_offer")
_MAX_MOVE_CHARACTERS = 200
_MAX_LINE_MOVES = 20


def hooks_of(bot_class: type[Bot]) -> frozenset[str]:
    """The optional methods that a bot overrides."""
    return frozenset(name for name in _HOOKS if getattr(bot_class, name) is not getattr(Bot, name))


class BotCaller:
    """Calls one bot for one game. An async bot keeps one event loop from move to move."""

    def __init__(self, bot_class: type[Bot]) -> None:
        self._bot_class = bot_class
        self._loop = asyncio.Runner()

    def move(self, turn: Turn) -> dict[str, Any]:
        """The bot's answer, in the plain values that `answers.read_answer` takes."""
        choice = self._result(self._bot.move(turn))
        if not isinstance(choice, Choice):
            return {"move": _text(choice)}
        line = choice.line.split() if isinstance(choice.line, str) else list(choice.line)
        return {
            "move": _text(choice.move),
            "score": None if choice.score is None else float(choice.score),
            "depth": int(choice.depth),
            "line": list(map(_text, line[:_MAX_LINE_MOVES])),
            "resign": bool(choice.resign),
        }

    def on_game_start(self, start: GameStart) -> None:
        self._result(self._bot.on_game_start(start))

    def on_game_end(self, end: GameEnd) -> None:
        self._result(self._bot.on_game_end(end))

    def on_offer(self, offer: str, turn: Turn) -> bool | None:
        accepts = self._result(self._bot.on_offer(offer, turn))
        return None if accepts is None else bool(accepts)

    def close(self) -> None:
        self._loop.close()

    @cached_property
    def _bot(self) -> Bot:
        return self._bot_class()

    def _result(self, answer: object) -> object:
        return self._loop.run(_awaited(answer)) if inspect.isawaitable(answer) else answer


async def _awaited(answer: Awaitable[object]) -> object:
    return await answer


def _text(move: object) -> str:
    return str(move)[:_MAX_MOVE_CHARACTERS]


def bot_traceback(error: BaseException) -> str:
    """Formats a traceback from the bot's first frame, leaving out plyhall's frames."""
    ours = ("plyhall_clients.", "asyncio.", "importlib.", "_frozen_importlib", "functools")
    frames = error.__traceback__
    while frames:
        spec = frames.tb_frame.f_globals.get("__spec__")
        if not (spec and spec.name.startswith(ours)):
            break
        frames = frames.tb_next
    return "".join(traceback.format_exception(type(error), error, frames))


def bot_stack(stack: list[str]) -> list[str]:
    """A hung bot's stack, innermost call first, cut where plyhall's frames begin."""
    ours = (__file__, "<frozen importlib")
    end = next((i for i, line in enumerate(stack) if any(map(line.__contains__, ours))), None)
    return [STACK_HEADING, *stack[:end]] if stack[:end] else []
