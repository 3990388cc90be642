"""A `uci:` player: any chess engine.

python-chess runs the process, the handshake and the options. Moves are asked for directly, as its
`play` would put `ucinewgame` on the engine's clock, and judge each move before the server does.
"""

import asyncio
import contextlib
import logging
from collections import deque

import chess.engine

from plyhall_clients.bots.bot import Turn
from plyhall_clients.bots.mover import (
    DIALOGUE_LINES_KEPT,
    SECONDS_TO_QUIT,
    START_SECONDS,
    Decision,
    Mover,
    MoverFailed,
    kill_process_group,
    own_process_group,
    tied_to_this_process,
)
from plyhall_clients.bots.specs import PlayerSpec
from plyhall_protocol.parts import Evaluation

GAME = "chess"

_SECONDS_TO_SAY_UCIOK = 20
_SECONDS_WITHOUT_ANY_LIMIT = 1.0
_MATE_SCORE = 30_000

# What an engine says amiss is kept in its dialogue, and should not litter the terminal.
logging.getLogger("chess.engine").addHandler(logging.NullHandler())


class _Protocol(chess.engine.UciProtocol):
    def __init__(self) -> None:
        super().__init__()
        self.dialogue: deque[str] = deque(maxlen=DIALOGUE_LINES_KEPT)
        self.is_searching = False
        self._answer: asyncio.Future[Decision] | None = None
        self._last_score = ""

    async def search(self, position: str, go: str) -> Decision:
        if self.returncode.done():
            raise self._death()
        self._answer, self._last_score = self.loop.create_future(), ""
        self.is_searching = True
        self.send_line(f"{position}\n{go}")
        return await self._answer

    def send_line(self, line: str) -> None:
        self.dialogue.extend(f"> {each}" for each in line.split("\n"))
        with contextlib.suppress(RuntimeError):  # Its pipe has closed, and its exit is on the way.
            super().send_line(line)

    def line_received(self, line: str) -> None:
        self.dialogue.append(f"< {line[:1000]}")
        if line.startswith("info"):
            if " score " in line and not line.startswith("info string"):
                self._last_score = line
        elif (words := line.split())[:1] == ["bestmove"]:
            self.is_searching = False
            if self._answer and not self._answer.done():
                move = "".join(words[1:2])
                self._answer.set_result(Decision(move, _evaluation(self._last_score)))

    def error_line_received(self, line: str) -> None:
        self.dialogue.append(f"! {line[:1000]}")

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        if self._answer and not self._answer.done():
            self._answer.set_exception(self._death())

    def _death(self) -> MoverFailed:
        return MoverFailed("crash", f"its process ended with status {self.returncode.result()}")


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
            raise MoverFailed("no answer", "it does not answer as a UCI engine") from None
        except (OSError, chess.engine.EngineError) as error:
            raise MoverFailed("crash", str(error)) from None

    async def choose(self, turn: Turn) -> Decision:
        assert self._engine is not None
        start = f"fen {turn.start}" if turn.start else "startpos"
        moves = " moves " + " ".join(turn.history) if turn.history else ""
        return await self._engine.search(f"position {start}{moves}", self._go(turn))

    async def close(self) -> None:
        """How an engine takes its `quit` matters to no game: some crash on it."""
        transport, engine, self._transport = self._transport, self._engine, None
        if transport is None or engine is None:
            return
        try:
            if engine.initialized and not engine.is_searching and not engine.returncode.done():
                engine.send_line("quit")
                await asyncio.wait([engine.returncode], timeout=SECONDS_TO_QUIT)
        finally:
            if not engine.returncode.done():
                kill_process_group(transport.get_pid())
        await asyncio.wait([engine.returncode], timeout=SECONDS_TO_QUIT)
        with contextlib.suppress(ProcessLookupError):
            transport.close()

    def last_dialogue(self) -> list[str]:
        return list(self._engine.dialogue) if self._engine else []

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
        spec, times = self._spec, {}
        if turn.time_left is not None and turn.per_move:
            times["movetime"] = min(self._share * turn.time_left, spec.movetime or turn.time_left)
        elif spec.movetime:
            times["movetime"] = spec.movetime
        elif turn.clocks:
            times["wtime"], times["btime"] = turn.clocks
            if turn.increment:
                times["winc"] = times["binc"] = turn.increment
        elif not spec.has_own_limit:
            times["movetime"] = _SECONDS_WITHOUT_ANY_LIMIT
        limits = {name: max(1, round(1000 * seconds)) for name, seconds in times.items()}
        limits |= {"depth": spec.depth or 0, "nodes": spec.nodes or 0}
        return " ".join(["go", *(f"{name} {value}" for name, value in limits.items() if value)])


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
