"""The players that need no process of their own."""

import asyncio
import contextlib
import queue
import random
import secrets
import sys
import threading
import traceback
from collections.abc import Callable
from concurrent.futures import Future, InvalidStateError
from typing import Any

from msgspec.structs import replace

from plyhall_clients.players.answers import read_answer
from plyhall_clients.players.bot_api import Bot, GameEnd, GameStart, Turn
from plyhall_clients.players.player import DEFAULT_TIME_SHARE, Player, PlayerError, PlayResult
from plyhall_clients.players.python.call_bot import BotCaller, bot_stack, bot_traceback, hooks_of
from plyhall_clients.players.specs import PlayerSpec
from plyhall_games.catalog import is_known
from plyhall_games.core.marking import Marking, without_marks
from plyhall_games.core.spec import name_in
from plyhall_protocol.jobs.job import Job, JobExecutor, JobFailed, SearchLimits
from plyhall_protocol.jobs.time_manager import NO_CLOCK_LIMITS, allocate_on_clock


class RandomPlayer(Player):
    """Plays a random legal move."""

    async def begin_game(self) -> None:
        """It has nothing to prepare."""

    async def choose(self, turn: Turn) -> PlayResult:
        has_rules = is_known(name_in(turn.game))  # It can play a game that only the server has.
        moves = without_marks(turn.rules, turn.legal_moves) if has_rules else turn.legal_moves
        return PlayResult(random.choice(moves))

    async def close(self) -> None:
        """It has nothing to end."""


class AiPlayer(Player):
    """Plyhall's AI, searching on this machine rather than on the server."""

    def __init__(self, executor: JobExecutor, spec: PlayerSpec) -> None:
        self._executor = executor
        self._spec = spec
        self._affinity_key = ""

    async def begin_game(self) -> None:
        self._affinity_key = secrets.token_hex(8)

    async def choose(self, turn: Turn) -> PlayResult:
        limits = NO_CLOCK_LIMITS
        if turn.time_left is not None and turn.per_move:
            seconds = DEFAULT_TIME_SHARE * turn.time_left
            limits = SearchLimits(seconds, seconds)
        elif turn.time_left is not None and turn._control:
            facts = turn.rules.facts
            expected = facts.usual_moves - len(turn.history) // len(facts.seats)
            limits = allocate_on_clock(
                turn._control,
                turn.time_left,
                moves_expected=expected,
                moves_to_go=turn.moves_to_go,
                period_moves=turn._period_moves,
            )
        # The server may list fewer marks than the rules allow.
        has_marks = is_known(name_in(turn.game)) and isinstance(turn.rules, Marking)
        job = Job(
            turn.game,
            turn.start,
            turn.history,
            replace(limits, depth=self._spec.depth, nodes=self._spec.nodes),
            level=self._spec.level,
            elo=self._spec.elo,
            style=self._spec.style,
            threads=self._spec.threads,
            seed=random.getrandbits(31),
            affinity_key=self._affinity_key,
            seat=turn.seat,
            observation=turn._observation_json,
            candidates=turn.legal_moves if turn._observation_json or has_marks else (),
        )
        try:
            result = await self._executor.run(job)
        except JobFailed as failure:
            raise PlayerError("crash", str(failure)) from None
        if result.fallback:
            return PlayResult(result.move, fallback=True)
        return PlayResult(result.move, result.evaluation, result.resigns)

    async def close(self) -> None:
        """Its workers belong to the executor."""


_Requests = queue.SimpleQueue[tuple[Callable[[BotCaller], Any], Future[Any]] | None]


class ThreadPlayer(Player):
    """A `Bot` on its own thread, so that one that blocks stalls no other table."""

    def __init__(self, bot_class: type[Bot]) -> None:
        self.hooks = hooks_of(bot_class)
        self._bot_class = bot_class
        self._requests: _Requests | None = None
        self._thread_id = 0
        self._is_called = False
        self._stack: list[str] = []

    async def begin_game(self) -> None:
        await self.close()
        self._requests, self._stack = queue.SimpleQueue(), []
        # A daemon, unlike an executor's threads: a bot that never returns must not block exit.
        thread = threading.Thread(target=self._serve, args=(self._requests,), daemon=True)
        thread.start()
        self._thread_id = thread.ident or 0

    async def choose(self, turn: Turn) -> PlayResult:
        return read_answer(await self._call(lambda bot: bot.move(turn)))

    async def on_game_start(self, start: GameStart) -> None:
        await self._call(lambda bot: bot.on_game_start(start))

    async def on_game_end(self, end: GameEnd) -> None:
        await self._call(lambda bot: bot.on_game_end(end))

    async def on_offer(self, offer: str, turn: Turn) -> bool | None:
        accepts: bool | None = await self._call(lambda bot: bot.on_offer(offer, turn))
        return accepts

    async def close(self) -> None:
        if self._requests:
            if self._is_called and (frame := sys._current_frames().get(self._thread_id)):
                self._stack = [entry.rstrip() for entry in reversed(traceback.format_stack(frame))]
            self._requests.put(None)
            self._requests, self._is_called = None, False

    def log_lines(self) -> list[str]:
        return bot_stack(self._stack)

    async def _call(self, call: Callable[[BotCaller], Any]) -> Any:
        assert self._requests is not None
        answer: Future[Any] = Future()
        self._requests.put((call, answer))
        self._is_called = True
        result = await asyncio.wrap_future(answer)
        self._is_called = False
        return result

    def _serve(self, requests: _Requests) -> None:
        with contextlib.closing(BotCaller(self._bot_class)) as caller:
            for call, answer in iter(requests.get, None):
                with contextlib.suppress(InvalidStateError):  # The game ended during the call.
                    try:
                        result = call(caller)
                    except BaseException as error:
                        failure = PlayerError("crash", repr(error), bot_traceback(error))
                        answer.set_exception(failure)
                    else:
                        answer.set_result(result)
