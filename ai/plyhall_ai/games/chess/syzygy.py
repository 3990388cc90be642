"""Ranks the root's moves by Syzygy tablebases, which python-chess reads."""

import threading
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import chess
import chess.syzygy

WIN = 2
_FIFTY_MOVES = 100


class Rank(NamedTuple):
    """The worth of a move. A greater rank is better."""

    wdl: int
    """2 wins, 0 draws and -2 loses. 1 and -1 are a win and a loss that come too late to count."""
    negated_dtz: int = 0
    """The plies to the next capture, pawn move or mate: negative if the mover wins."""


class Syzygy:
    """The tables in some folders."""

    def __init__(self, folders: Iterable[str], warn: Callable[[str], None]) -> None:
        self._tables, self._warn = chess.syzygy.Tablebase(), warn
        self.file_count = self.max_pieces = 0
        for folder in folders:
            try:
                for path in filter(self._tables.add_file, Path(folder).iterdir()):
                    self.file_count += 1
                    self.max_pieces = max(self.max_pieces, len(path.stem.replace("v", "")))
            except (OSError, ValueError):
                warn(f"cannot read the folder {folder}")

    def rank_moves(self, board: chess.Board, seconds: float) -> dict[str, Rank]:
        """Each legal move's rank, or nothing if the tables cannot tell in time.

        Where only the distances are missing, moves with the same result rank alike.
        """
        found: list[dict[str, Rank]] = [{}]
        abandoned = threading.Event()

        def probe() -> None:
            try:
                for ranks in self._rankings(board.copy(), abandoned):
                    found.append(ranks)
            except chess.syzygy.MissingTableError:
                pass
            except Exception as error:  # The prober trusts its files, so it may raise anything.
                self._warn(f"a Syzygy table is damaged: {error}")

        if board.piece_count() <= self.max_pieces and not board.castling_rights:
            # On a thread of its own, neither a slow disk nor a damaged table can hold up the move.
            thread = threading.Thread(target=probe, daemon=True)
            thread.start()
            thread.join(seconds)
            abandoned.set()
        return found[-1]

    def _rankings(
        self, board: chess.Board, abandoned: threading.Event
    ) -> Iterator[dict[str, Rank]]:
        """The ranks by result alone, which are quick to find, and then with distances."""
        wdl = {move: -self._wdl(_after(board, move)) for move in board.legal_moves}
        if _sign(max(wdl.values())) != _sign(self._wdl(board)):
            raise ValueError("its results contradict each other")
        if _has_repeated(board):
            for move in wdl:
                child = _after(board, move)
                can_repeat = wdl[move] > 0 and child.can_claim_threefold_repetition()
                if can_repeat or child.is_repetition():
                    wdl[move] = 0
        yield {move.uci(): Rank(result) for move, result in wdl.items()}
        ranks = {}
        for move, result in wdl.items():
            if abandoned.is_set():
                return
            ranks[move.uci()] = self._rank(board, move, result)
        yield ranks

    def _wdl(self, board: chess.Board) -> int:
        return 0 if board.is_insufficient_material() else self._tables.probe_wdl(board)

    def _rank(self, board: chess.Board, move: chess.Move, wdl: int) -> Rank:
        child, sign = _after(board, move), _sign(wdl)
        if not wdl or child.is_checkmate():
            return Rank(wdl)
        if board.is_zeroing(move):
            return Rank(wdl, -sign * (1 if abs(wdl) == WIN else 1 + _FIFTY_MOVES))
        plies = 1 + abs(self._tables.probe_dtz(child))
        is_in_time = board.halfmove_clock + plies <= _FIFTY_MOVES
        return Rank(wdl if is_in_time else sign, -sign * plies)


def _after(board: chess.Board, move: chess.Move) -> chess.Board:
    child = board.copy(stack=board.halfmove_clock)
    child.push(move)
    return child


def _has_repeated(board: chess.Board) -> bool:
    """Whether a position has stood twice since the last capture or pawn move."""
    earlier = board.copy(stack=board.halfmove_clock)
    while earlier.move_stack and not earlier.is_repetition(2):
        earlier.pop()
    return bool(earlier.move_stack)


def _sign(number: int) -> int:
    return (number > 0) - (number < 0)
