"""A `uci:` player: any chess engine.

It does not use python-chess's `play`, which would send `ucinewgame` on the engine's clock, and
would judge each move before the server does.
"""

import asyncio
from collections.abc import Sequence

from chess.engine import EngineError, Option

from plyhall_clients.players.bot_api import Turn
from plyhall_clients.players.engines.engine_process import EnginePlayer
from plyhall_clients.players.engines.uci_options import parse_option, setoption_commands
from plyhall_clients.players.player import START_SECONDS, PlayerError, PlayResult, ProcessExited
from plyhall_clients.players.specs import PlayerSpec
from plyhall_games.builtin.chess.chess960 import is_chess960
from plyhall_protocol.types import Evaluation

GAME = "chess"

_UCIOK_SECONDS = 20
_DEFAULT_MOVETIME = 1.0
_MATE_SCORE = 30_000
_ILLEGAL_INSTRUCTION = (-4, 0xC000001D)  # The exit status on POSIX, and on Windows.


class UciPlayer(EnginePlayer):
    """A chess engine that speaks the Universal Chess Interface."""

    def __init__(self, spec: PlayerSpec, time_share: float, games: Sequence[str] = ()) -> None:
        """If `games` names Chess960, an engine that cannot play it is refused as it starts."""
        super().__init__(spec, time_share)
        self._starts_in_chess960 = any(map(is_chess960, games))
        self._offers_chess960 = self._is_in_chess960 = False

    async def begin_game(self) -> None:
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
        except ProcessExited as error:
            hint = (
                ", binary not compatible with cpu?" if error.status in _ILLEGAL_INSTRUCTION else ""
            )
            detail = f"engine process died unexpectedly (exit code: {error.status}{hint})"
            raise PlayerError("crash", detail) from None

    async def choose(self, turn: Turn) -> PlayResult:
        last_score = ""

        def read_line(line: str) -> PlayResult | None:
            nonlocal last_score
            if line.startswith("info"):
                if " score " in line and _is_principal_variation(line):
                    last_score = line
            elif (words := line.split())[:1] == ["bestmove"]:
                return PlayResult("".join(words[1:2]), _evaluation(last_score))
            return None

        self._set_chess960(is_chess960(turn.game))
        start = f"fen {turn.start}" if turn.start else "startpos"
        moves = " moves " + " ".join(turn.history) if turn.history else ""
        return await self._engine.request(f"position {start}{moves}\n{self._go(turn)}", read_line)

    async def _handshake(self) -> None:
        declared: dict[str, Option] = {}

        def read_line(line: str) -> bool | None:
            if line.split()[:1] == ["option"]:
                option = parse_option(line)
                declared[option.name] = option
            return line == "uciok" or None

        async with asyncio.timeout(_UCIOK_SECONDS):
            await self._engine.request("uci", read_line)
        for command in setoption_commands(declared.values(), self._spec.engine_options):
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

    def _go(self, turn: Turn) -> str:
        spec = self._spec
        depth = f" depth {spec.depth}" if spec.depth else ""
        nodes = f" nodes {spec.nodes}" if spec.nodes else ""
        return f"go{self._times(turn)}{depth}{nodes}"

    def _times(self, turn: Turn) -> str:
        seconds = self._movetime(turn)
        if seconds is None and turn.clocks:
            white, black = turn.clocks
            times = f" wtime {_milliseconds(white)} btime {_milliseconds(black)}"
            increment = _milliseconds(turn.increment)
            return f"{times} winc {increment} binc {increment}" if turn.increment else times
        if seconds is None and not self._spec.has_own_limit:
            seconds = _DEFAULT_MOVETIME
        return "" if seconds is None else f" movetime {_milliseconds(seconds)}"


def _milliseconds(seconds: float) -> int:
    """Rounds to milliseconds, but never to 0, which many engines take for no limit."""
    return round(1000 * seconds) or 1


def _is_principal_variation(info: str) -> bool:
    is_runner_up = " multipv " in info and " multipv 1 " not in f"{info} "
    return not (is_runner_up or info.startswith("info string"))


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
