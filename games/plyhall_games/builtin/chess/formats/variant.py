"""Tells a Chess960 position from a standard one where a file does not say."""

from plyhall_games.builtin.chess.chess960 import start_fens
from plyhall_games.builtin.chess.fen import without_stale_rights


def needs_chess960(fen: str) -> bool:
    """Whether the castling rights show a position to be of Chess960. Raises `InvalidPosition`.

    Rights that standard chess lacks are not proof, as many files keep `KQkq` after a king's move.
    """
    if not fen or without_stale_rights(fen) == without_stale_rights(fen, chess960=True):
        return False
    placement, _, rights, *_ = fen.split()
    names_files = bool(rights.strip("KQkq"))
    return names_files or any(start.startswith(f"{placement} ") for start in start_fens())
