"""Reads PGN tolerantly.

python-chess plays the moves, but its reader is not used: it ends a game at any blank line, skips
words that it does not know, and cannot say on which line a game went wrong.
"""

import re
from collections.abc import Iterator

import chess

from plyhall_games.builtin.chess import san
from plyhall_games.builtin.chess.chess960 import CHESS960_SPEC, start_fens
from plyhall_games.core.errors import InvalidMove, quoted
from plyhall_games.core.text_files import BadFile, Source
from plyhall_games.records.movetext import GameText, Word, annotate, split_games
from plyhall_games.records.record import RECORD_FORMAT, Ply, Record

# Values of the Variant tag, in lower case and without spaces or punctuation.
_STANDARD_NAMES = {"", "standard", "regular", "normal", "chess", "classical", "fromposition"}
_CHESS960_NAMES = {
    *("chess960", "960", "frc", "freestyle", "freestylechess", "wildfr"),
    *("fischerandom", "fischerrandom", "fischerandomchess", "fischerrandomchess"),
}
_NULL_MOVES = {"--", "Z0", "0000"}
_TOKEN = re.compile(
    r"""(?P<comment>\{) | (?P<remark>;.*) | (?P<open>\() | (?P<close>\))
      | (?P<result>1-0|0-1|1/2-1/2|½-½|\*)
      | (?P<noise>\d+\s*[.…]+ | [.…]+ | \$\d+ | e\.p\. | (?:RR|N|D|inf|ep|(?!0000)\d+)(?![\w-]))
      | (?P<move>--(?![-+]) | [^\W_][\w=:-]*[+\#]*)
      | (?P<mark>[^\w\s{}()\[\]]+?) | (?P<stray>\S)""",
    re.VERBOSE,
)


def read(path: Source) -> Iterator[tuple[int, Record | BadFile]]:
    for text in split_games(path, _TOKEN):
        yield text.line, _record(path, text)


def _record(path: Source, text: GameText) -> Record | BadFile:
    tags = text.tags
    if text.fault:
        return BadFile(path, *text.fault)
    variant = re.sub(r"[\s/_-]", "", tags.get("variant", "").lower())
    if variant not in _STANDARD_NAMES | _CHESS960_NAMES:
        return BadFile(path, text.line, f"the variant {quoted(tags['variant'])} is not played here")
    try:
        board = chess.Board(tags.get("fen", chess.STARTING_FEN))
    except ValueError as error:
        return BadFile(path, text.line, f"invalid FEN: {error}")
    board.chess960 = variant in _CHESS960_NAMES or _needs_chess960(board, tags.get("fen", ""))
    start, plies = board.fen() if "fen" in tags else None, []
    for word in text.moves:
        try:
            move = chess.Move.null() if word.text in _NULL_MOVES else san.find(board, word.text)
        except InvalidMove as error:
            return BadFile(path, word.line, f"move {board.fullmove_number}: {error}")
        plies.append(_play(board, move, word))
    return Record(
        format=RECORD_FORMAT,
        game=CHESS960_SPEC if board.chess960 else "chess",
        players=[tags.get("white", "?"), tags.get("black", "?")],
        moves=plies,
        start=start,
        scores=text.scores(),
        reason=tags.get("reason"),
        event=tags.get("event"),
        round=tags.get("round"),
    )


def _needs_chess960(board: chess.Board, fen: str) -> bool:
    """Whether a game is of Chess960 although no tag says so.

    Rights that standard chess lacks are not proof, as many files keep `KQkq` after a king's move.
    """
    if not board.has_chess960_castling_rights():
        return False
    placement, *fields = fen.split()
    names_files = bool("".join(fields[1:2]).strip("KQkq"))
    return names_files or any(start.startswith(f"{placement} ") for start in start_fens())


def _play(board: chess.Board, move: chess.Move, word: Word) -> Ply:
    seat = 0 if board.turn == chess.WHITE else 1
    ply = Ply(board.uci(move), label=word.text if move else "--")
    board.push(move)
    ply.position = board.fen()
    annotate(ply, word, seat)
    return ply
