"""A `uci:` player: any chess engine.

It does not use python-chess's `play`, which would send `ucinewgame` on the engine's clock, and
would judge each move before the server does.
"""

import asyncio
import contextlib
import dataclasses
import time
from collections.abc import Sequence
from typing import NamedTuple

from chess.engine import EngineError, Option
from msgspec.structs import replace

from plyhall_clients.players.bot_api import GameEnd, Turn
from plyhall_clients.players.engines.engine_process import EnginePlayer
from plyhall_clients.players.engines.uci_options import parse_option, setoption_commands
from plyhall_clients.players.player import START_SECONDS, PlayerError, PlayResult, ProcessExited
from plyhall_clients.players.sandbox import Sandbox
from plyhall_clients.players.specs import PlayerSpec
from plyhall_games.builtin.chess.chess960 import is_chess960
from plyhall_games.core.errors import GameError
from plyhall_games.core.game import state_after
from plyhall_protocol.jobs.time_manager import allocate_time, share_of_period
from plyhall_protocol.time_controls import after_move
from plyhall_protocol.types import Evaluation

GAME = "chess"

_UCIOK_SECONDS = 20
_DEFAULT_MOVETIME = 1.0
_MATE_SCORE = 30_000


class _BestMove(NamedTuple):
    result: PlayResult
    expected_reply: str


class _Pondering(NamedTuple):
    """A search on the opponent's time, of the position after `history`."""

    history: tuple[str, ...]
    search: asyncio.Future[_BestMove]


class UciPlayer(EnginePlayer):
    """A chess engine that speaks the Universal Chess Interface."""

    def __init__(
        self,
        spec: PlayerSpec,
        time_share: float,
        games: Sequence[str] = (),
        sandbox: Sandbox | None = None,
    ) -> None:
        """If `games` names Chess960, an engine that cannot play it is refused as it starts."""
        super().__init__(spec, time_share, sandbox)
        self._starts_in_chess960 = any(map(is_chess960, games))
        self._offers_chess960 = self._is_in_chess960 = False
        self._pondering: _Pondering | None = None
        if spec.ponder:
            self.hooks = frozenset({"on_game_end"})

    async def _get_ready(self) -> None:
        try:
            if not self._engine.is_running:
                await self._restart()
                await self._handshake()
            self._engine.send("ucinewgame")
            async with asyncio.timeout(START_SECONDS):
                await self._engine.request("isready", lambda line: line == "readyok" or None)
        except TimeoutError:
            raise PlayerError("no answer", "it does not answer as a UCI engine") from None
        except EngineError as error:
            raise PlayerError("crash", str(error)) from None

    async def choose(self, turn: Turn) -> PlayResult:
        started = time.monotonic()
        best = await self._end_pondering(turn.history) if self._pondering else None
        if best is None:
            self._set_chess960(is_chess960(turn.game))
            best = await self._search(turn, "go")
        if self._spec.ponder and best.expected_reply:
            self._ponder(turn, best, time.monotonic() - started)
        return best.result

    async def on_game_end(self, end: GameEnd) -> None:
        if self._pondering:
            await self._end_pondering(None)
        elif self._engine.is_thinking:
            await self.close()

    async def close(self) -> None:
        pondering, self._pondering = self._pondering, None
        if pondering and not pondering.search.cancel() and not pondering.search.cancelled():
            pondering.search.exception()  # Or asyncio would report it as never retrieved.
        await super().close()

    def _search(self, turn: Turn, go: str) -> asyncio.Future[_BestMove]:
        last_score = ""

        def read_line(line: str) -> _BestMove | None:
            nonlocal last_score
            if line.startswith("info"):
                if " score " in line and _is_exact_best_score(line):
                    last_score = line
            elif (words := line.split())[:1] == ["bestmove"]:
                reply = "".join(words[3:4]) if words[2:3] == ["ponder"] else ""
                return _BestMove(PlayResult("".join(words[1:2]), _evaluation(last_score)), reply)
            return None

        start = f"fen {turn.start}" if turn.start else "startpos"
        moves = " moves " + " ".join(turn.history) if turn.history else ""
        return self._engine.request(f"position {start}{moves}\n{go}{self._limits(turn)}", read_line)

    def _ponder(self, turn: Turn, best: _BestMove, seconds_taken: float) -> None:
        line = best.result.move, best.expected_reply
        # Many engines crash on a position that is illegal or over.
        with contextlib.suppress(GameError, ProcessExited):
            if not turn.rules.is_end(state_after(turn.rules, turn.position, line)):
                expected = _turn_after(turn, line, seconds_taken)
                self._pondering = _Pondering(expected.history, self._search(expected, "go ponder"))

    async def _end_pondering(self, history: tuple[str, ...] | None) -> _BestMove | None:
        """The search's result if the opponent made the expected move, and otherwise `None`."""
        assert self._pondering is not None
        (expected, search), self._pondering = self._pondering, None
        if not search.done():
            self._engine.send("ponderhit" if history == expected else "stop")
        best = await search
        return best if history == expected else None

    async def _handshake(self) -> None:
        declared: dict[str, Option] = {}

        def read_line(line: str) -> bool | None:
            if line.split()[:1] == ["option"]:
                option = parse_option(line)
                declared[option.name] = option
            return line == "uciok" or None

        async with asyncio.timeout(_UCIOK_SECONDS):
            await self._engine.request("uci", read_line)
        options = self._spec.engine_options
        if self._spec.ponder:
            if "ponder" not in map(str.lower, declared):
                raise PlayerError("crash", "it cannot ponder, as it has no Ponder option")
            options = options | {"Ponder": "true"}
        for command in setoption_commands(declared.values(), options):
            self._engine.send(command)
        self._offers_chess960 = "uci_chess960" in map(str.lower, declared)
        self._is_in_chess960 = False
        self._set_chess960(self._starts_in_chess960)

    def _set_chess960(self, wanted: bool) -> None:
        """Tells the engine how castling is written. One process may play both variants in turn."""
        if wanted == self._is_in_chess960:
            return
        if not self._offers_chess960:
            raise PlayerError("crash", "it cannot play Chess960, as it has no UCI_Chess960 option")
        self._engine.send(f"setoption name UCI_Chess960 value {str(wanted).lower()}")
        self._is_in_chess960 = wanted

    def _limits(self, turn: Turn) -> str:
        spec = self._spec
        depth = f" depth {spec.depth}" if spec.depth else ""
        nodes = f" nodes {spec.nodes}" if spec.nodes else ""
        return f"{self._times(turn)}{depth}{nodes}"

    def _times(self, turn: Turn) -> str:
        seconds = self._movetime(turn)
        if seconds is None and turn.period:
            seconds = _seconds_with_overtime(turn)
        if seconds is None and turn.clocks:
            return _clock_times(turn, turn.clocks)
        if seconds is None and not self._spec.has_own_limit:
            seconds = _DEFAULT_MOVETIME
        return "" if seconds is None else f" movetime {_milliseconds(seconds)}"


def _seconds_with_overtime(turn: Turn) -> float | None:
    """UCI has no overtime, so a move gets a fixed time, unless the main time gives more."""
    assert turn._control is not None
    seconds = share_of_period(turn._control, turn._reading)
    return seconds if seconds > (allocate_time(turn.main_time or 0, 0).soft_seconds or 0) else None


def _clock_times(turn: Turn, clocks: tuple[float, ...]) -> str:
    """UCI has no delay. An increment is the nearest thing, and `clocks` stays the true limit."""
    overtime = (turn.time_left or 0) - (turn.main_time or 0) if turn.period else 0
    white, black = (max(0, left - overtime) for left in clocks)
    times = f" wtime {_milliseconds(white)} btime {_milliseconds(black)}"
    increments = [each or turn.delay for each in turn.increments or (turn.increment,) * 2]
    if any(increments):
        times += " winc {} binc {}".format(*(round(1000 * each) for each in increments))
    return f"{times} movestogo {turn.moves_to_go}" if turn.moves_to_go else times


def _turn_after(turn: Turn, line: tuple[str, str], seconds_taken: float) -> Turn:
    """The next turn, if `line` is played. Time that a new period would add is not counted."""
    clocks, control, to_make = turn.clocks, turn._control, turn._period_moves
    if clocks and not turn.per_move:
        left = max(0.0, clocks[turn.seat] - seconds_taken) + turn.increment
        if control and (control.period or control.delay):
            control = replace(control, moves=0)
            left, to_make = after_move(control, clocks[turn.seat], seconds_taken, 0, to_make)
        clocks = (clocks[0], left) if turn.seat else (left, clocks[1])
    to_go = turn.moves_to_go and turn.moves_to_go - 1
    history = (*turn.history, *line)
    return dataclasses.replace(
        turn, history=history, clocks=clocks, moves_to_go=to_go or None, _period_moves=to_make
    )


def _milliseconds(seconds: float) -> int:
    """Rounds to milliseconds, but never to 0, which many engines take for no limit."""
    return round(1000 * seconds) or 1


def _is_exact_best_score(info: str) -> bool:
    """A bound says only that the search failed high or low, and has yet to find the score."""
    is_bound = " lowerbound" in info or " upperbound" in info
    is_runner_up = " multipv " in info and " multipv 1 " not in f"{info} "
    return not (is_runner_up or is_bound or info.startswith("info string"))


def _evaluation(info: str) -> Evaluation | None:
    words = info.split()
    try:
        unit, amount = words[words.index("score") + 1 :][:2]
        value = int(amount)
        depth = min(max(int(words[words.index("depth") + 1]), 0), 999) if "depth" in words else 0
    except (ValueError, IndexError):
        return None
    if unit != "mate":
        return Evaluation(max(-_MATE_SCORE, min(value, _MATE_SCORE)), depth)
    plies = 2 * min(abs(value), 500) - (value > 0)
    sign = 1 if value > 0 else -1
    return Evaluation(sign * (_MATE_SCORE - plies), depth, sign * plies or None)
