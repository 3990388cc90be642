"""The search that answers one `go`."""

import contextlib
import threading
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from msgspec.structs import replace

from plyhall_ai.core.control import SearchControl
from plyhall_ai.engine.engine import Engine
from plyhall_ai.frontends.uci.info import info_lines
from plyhall_ai.frontends.uci.options import Options
from plyhall_ai.frontends.uci.position import MAX_HALFMOVE_CLOCK, NULL_MOVE, Root
from plyhall_ai.games.chess.syzygy import WIN, Rank, Syzygy
from plyhall_ai.search.alphabeta.monitor import SearchMonitor
from plyhall_ai.search.alphabeta.multi_pv import result_of
from plyhall_protocol.jobs.job import Job, JobFailed, Line, SearchLimits, SearchResult
from plyhall_protocol.types import FULL_STRENGTH

_CURRMOVE_AFTER_SECONDS = 3
_CURRMOVE_POLL_SECONDS = 0.1
_MAX_PROBE_SECONDS = 2
_TABLEBASE_WIN_CENTIPAWNS = 20_000
_QUIET_MOVE_NODES = 10_000


@dataclass
class MoveSearch:
    """Finds a move whenever a legal one exists, and sends `info` lines meanwhile."""

    root: Root
    job: Job
    control: SearchControl
    engine: Engine
    syzygy: Syzygy | None
    options: Options
    send: Callable[[str], None]
    _monitor: SearchMonitor = field(default_factory=SearchMonitor)
    _ranks: dict[str, Rank] = field(default_factory=dict)
    _depth: int = 0

    def best_move(self) -> str:
        """The arguments of `bestmove`."""
        if self.root.state is None:
            return self._any_legal_move()
        job = self._restricted_by_tablebase() or self._restricted_by_fifty_moves() or self.job
        with self._announcing_current_move():
            try:
                result = self.engine.search(job, self._send_info, self.control, self._monitor)
            except JobFailed as failure:  # There is no memory for the table.
                self.send(f"info string {failure}")
                result = Engine(1).search(job, self._send_info, self.control, self._monitor)
        self._send_info(result)
        return " ponder ".join(self._ranked(result).pv[:2])

    def _any_legal_move(self) -> str:
        board = self.root.board()
        if not (moves := self._allowed([move.uci() for move in board.legal_moves])):
            self.send(f"info depth 0 score {'mate' if board.is_check() else 'cp'} 0")
            return NULL_MOVE
        is_drawn = board.is_insufficient_material()
        if not is_drawn:
            self.send("info string no game can reach this position, so it is not searched")
        lines = [Line(0, 0 if is_drawn else None, (move,)) for move in moves]
        self._send_info(result_of(lines[: self.options.multi_pv], 1, 0, 0))
        return moves[0]

    def _allowed(self, moves: list[str]) -> list[str]:
        return [move for move in moves if move in self.job.candidates] or moves

    def _restricted_by_tablebase(self) -> Job | None:
        """The job with only the moves that rank best, so that the search just breaks ties."""
        if not self.syzygy or self.job.level < FULL_STRENGTH or self.job.elo:
            return None
        if sum(map(str.isalpha, self.root.fen().split()[0])) > self.syzygy.max_pieces:
            return None
        seconds = self.job.limits.seconds
        seconds = _MAX_PROBE_SECONDS if seconds is None else min(seconds / 2, _MAX_PROBE_SECONDS)
        ranks = self._ranks = self.syzygy.rank_moves(self.root.board(), seconds)
        if not ranks:
            return None
        moves = sorted(self._allowed(list(ranks)), key=ranks.__getitem__, reverse=True)
        worst = ranks[moves[: self.options.multi_pv][-1]]
        best = tuple(move for move in moves if ranks[move] >= worst)
        # The search knows no ranks, so where they differ it must give a line for every move.
        multi_pv = self.job.multi_pv if ranks[best[0]] == worst else len(best)
        return replace(self.job, candidates=best, multi_pv=multi_pv)

    def _restricted_by_fifty_moves(self) -> Job | None:
        """The job with one sound quiet move, once every quiet move scores as a draw.

        The search would choose any of them, and a GUI may play on.
        """
        fields = self.root.fen().split()
        if int(fields[4]) < MAX_HALFMOVE_CLOCK or self.job.multi_pv or self.job.candidates:
            return None
        board = self.root.board()
        zeroing = [move.uci() for move in board.legal_moves if board.is_zeroing(move)]
        quiet = tuple(move.uci() for move in board.legal_moves if not board.is_zeroing(move))
        limits = SearchLimits(nodes=_QUIET_MOVE_NODES)
        without_clock = Job(self.job.game, " ".join(fields[:4]), (), limits, candidates=quiet)
        return replace(self.job, candidates=(*zeroing, Engine(1).search(without_clock).move))

    def _ranked(self, result: SearchResult) -> SearchResult:
        """The result with the tablebase's order and scores, if it has any."""
        if not (ranks := self._ranks):
            return result
        lines = sorted(result.best_lines, key=lambda line: ranks[line.move], reverse=True)
        lines = [_corrected(line, ranks[line.move]) for line in lines[: self.options.multi_pv]]
        return result_of(lines, result.depth, result.nodes, result.seconds)

    def _send_info(self, result: SearchResult) -> None:
        self._depth = result.depth
        for text in info_lines(self._ranked(result), self._monitor, len(self._ranks), self.options):
            self.send(text)

    @contextlib.contextmanager
    def _announcing_current_move(self) -> Iterator[None]:
        """Sends `currmove` once the search is a few seconds old. A short one starts no thread."""
        seconds = self.job.limits.seconds
        if seconds is not None and seconds <= _CURRMOVE_AFTER_SECONDS:
            yield
            return
        finished = threading.Event()
        announcer = threading.Thread(target=self._announce, args=(finished,), daemon=True)
        announcer.start()
        try:
            yield
        finally:
            finished.set()
            announcer.join()

    def _announce(self, finished: threading.Event) -> None:
        finished.wait(_CURRMOVE_AFTER_SECONDS)
        sent = ""
        while not finished.wait(_CURRMOVE_POLL_SECONDS):
            if progress := self._monitor.root_progress():
                move, number = progress
                text = f"info depth {self._depth + 1} currmove {move} currmovenumber {number}"
                if text != sent:
                    self.send(sent := text)


def _corrected(line: Line, rank: Rank) -> Line:
    """The line with the tablebase's result, unless the search has found the mate itself."""
    if abs(rank.wdl) < WIN:
        return Line(0, 0, line.pv)
    if line.win_in and line.win_in * rank.wdl > 0:
        return line
    return Line(_TABLEBASE_WIN_CENTIPAWNS * rank.wdl // WIN + rank.negated_dtz, None, line.pv)
