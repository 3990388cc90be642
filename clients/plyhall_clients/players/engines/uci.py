"""A `uci:` player: any chess engine.

python-chess runs the process, the handshake and the options. Moves are asked for directly, as its
`play` would put `ucinewgame` on the engine's clock, and judge each move before the server does.
"""

import asyncio
import logging

import chess.engine

from plyhall_clients.players.bot_api import Turn
from plyhall_clients.players.engines.engine_process import Dialogue, death, end_engine
from plyhall_clients.players.player import START_SECONDS, Mover, PlayerError, PlayResult
from plyhall_clients.players.processes import own_process_group, tied_to_this_process
from plyhall_clients.players.specs import PlayerSpec
from plyhall_protocol.types import Evaluation

GAME = "chess"

_SECONDS_TO_SAY_UCIOK = 20
_SECONDS_WITHOUT_ANY_LIMIT = 1.0
_MATE_SCORE = 30_000

# What an engine says amiss is kept in its dialogue, and should not litter the terminal.
logging.getLogger("chess.engine").addHandler(logging.NullHandler())


class _Protocol(chess.engine.UciProtocol):
    def __init__(self) -> None:
        super().__init__()
        self.dialogue = Dialogue()
        self._answer: asyncio.Future[PlayResult] | None = None
        """Stands until the engine has moved, even if nobody waits for that any more."""
        self._last_score = ""

    @property
    def is_listening(self) -> bool:
        return self.initialized and self._answer is None

    def search(self, position: str, go: str) -> asyncio.Future[PlayResult]:
        if self.returncode.done():
            raise death(self.returncode.result())
        self._answer, self._last_score = self.loop.create_future(), ""
        self.send_line(f"{position}\n{go}")
        return self._answer

    def send_line(self, line: str) -> None:
        self.dialogue.note_sent(line)
        pipe = self.transport and self.transport.get_pipe_transport(0)
        if pipe and not pipe.is_closing():  # Otherwise its exit is on the way.
            pipe.write(f"{line}\n".encode(errors="replace"))  # type: ignore[attr-defined]

    def pipe_data_received(self, fd: int, data: bytes) -> None:  # type: ignore[override]
        for line in self.dialogue.hear(fd, data):
            if self._answer is None:
                super().pipe_data_received(fd, f"{line}\n".encode())
            elif line.startswith("info"):
                if " score " in line and _is_about_the_best_line(line):
                    self._last_score = line
            elif (words := line.split())[:1] == ["bestmove"]:
                answer, self._answer = self._answer, None
                if not answer.done():
                    answer.set_result(
                        PlayResult("".join(words[1:2]), _evaluation(self._last_score))
                    )

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        if self._answer and not self._answer.done():
            self._answer.set_exception(death(self.returncode.result()))


class UciMover(Mover):
    def __init__(self, spec: PlayerSpec, share: float) -> None:
        """`share` is how much of a fixed time for each move the engine is told to use."""
        self._spec = spec
        self._share = share
        self._transport: asyncio.SubprocessTransport | None = None
        self._engine: _Protocol | None = None

    async def begin_game(self) -> None:
        try:
            if self._transport is None or self._transport.get_returncode() is not None:
                await self.close()
                await self._start()
            assert self._engine is not None
            self._engine.send_line("ucinewgame")
            await asyncio.wait_for(self._engine.ping(), START_SECONDS)
        except TimeoutError:
            raise PlayerError("no answer", "it does not answer as a UCI engine") from None
        except (OSError, chess.engine.EngineError) as error:
            raise PlayerError("crash", str(error)) from None

    async def choose(self, turn: Turn) -> PlayResult:
        assert self._engine is not None
        start = f"fen {turn.start}" if turn.start else "startpos"
        moves = " moves " + " ".join(turn.history) if turn.history else ""
        return await self._engine.search(f"position {start}{moves}", self._go(turn))

    async def close(self) -> None:
        transport, engine, self._transport = self._transport, self._engine, None
        if transport and engine:
            await end_engine(
                transport, engine.returncode, engine.send_line, is_listening=engine.is_listening
            )

    def last_dialogue(self) -> list[str]:
        return self._engine.dialogue.last_lines() if self._engine else []

    async def _start(self) -> None:
        self._transport, self._engine = await _Protocol.popen(
            list(self._spec.command),
            cwd=self._spec.folder,
            **own_process_group(),
            **tied_to_this_process(),
        )
        await asyncio.wait_for(self._engine.initialize(), _SECONDS_TO_SAY_UCIOK)
        options = dict(self._spec.engine_options)
        for name in [name for name in options if name.lower() in chess.engine.MANAGED_OPTIONS]:
            self._engine.send_line(f"setoption name {name} value {options.pop(name)}")
        await self._engine.configure(options)

    def _go(self, turn: Turn) -> str:
        spec = self._spec
        depth = f" depth {spec.depth}" if spec.depth else ""
        nodes = f" nodes {spec.nodes}" if spec.nodes else ""
        return f"go{self._times(turn)}{depth}{nodes}"

    def _times(self, turn: Turn) -> str:
        seconds = self._spec.movetime
        if turn.per_move and turn.time_left is not None:
            seconds = min(self._share * turn.time_left, seconds or turn.time_left)
        elif not seconds and turn.clocks:
            white, black = turn.clocks
            times = f" wtime {_milliseconds(white)} btime {_milliseconds(black)}"
            increment = _milliseconds(turn.increment)
            return f"{times} winc {increment} binc {increment}" if turn.increment else times
        elif not self._spec.has_own_limit:
            seconds = _SECONDS_WITHOUT_ANY_LIMIT
        return "" if seconds is None else f" movetime {_milliseconds(seconds)}"


def _milliseconds(seconds: float) -> int:
    """Never 0, which many engines take for no limit."""
    return round(1000 * seconds) or 1


def _is_about_the_best_line(info: str) -> bool:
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
