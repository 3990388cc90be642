"""Reads PGN tolerantly.

python-chess's reader is not used: it ends a game at any blank line, skips words that it does not
know, and cannot say on which line a game went wrong.
"""

import re
from collections.abc import Iterator

from plyhall_games.builtin.chess import san
from plyhall_games.builtin.chess.chess960 import CHESS960_SPEC, start_fens
from plyhall_games.builtin.chess.fen import Setup, format_fen, without_stale_rights
from plyhall_games.builtin.chess.game import Chess
from plyhall_games.core.errors import InvalidMove, InvalidPosition, quoted
from plyhall_games.core.registry import load_registered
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
_PLIES_A_POSITION = 100  # A compiled position has room for only so many moves.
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
        game, start = _start(tags.get("fen"), variant in _CHESS960_NAMES)
    except InvalidPosition as error:
        return BadFile(path, text.line, str(error))
    plies = _plies(path, game, start, text.moves)
    if isinstance(plies, BadFile):
        return plies
    return Record(
        format=RECORD_FORMAT,
        game=CHESS960_SPEC if game.is_chess960 else "chess",
        players=[tags.get("white", "?"), tags.get("black", "?")],
        moves=plies,
        start=game.position_text(start) if tags.get("fen") else None,
        scores=text.scores(),
        reason=tags.get("reason"),
        event=tags.get("event"),
        round=tags.get("round"),
    )


def _start(fen: str | None, is_chess960: bool) -> tuple[Chess, bytes]:
    game = load_registered(CHESS960_SPEC if is_chess960 or _needs_chess960(fen or "") else "chess")
    assert isinstance(game, Chess)
    if not fen:
        return game, game.initial_state()
    return game, game.parse_position(without_stale_rights(fen, chess960=game.is_chess960))


def _needs_chess960(fen: str) -> bool:
    """Whether a game is of Chess960 although no tag says so.

    Rights that standard chess lacks are not proof, as many files keep `KQkq` after a king's move.
    """
    if not fen or without_stale_rights(fen) == without_stale_rights(fen, chess960=True):
        return False
    placement, _, rights, *_ = fen.split()
    names_files = bool(rights.strip("KQkq"))
    return names_files or any(start.startswith(f"{placement} ") for start in start_fens())


def _plies(path: Source, game: Chess, start: bytes, words: list[Word]) -> list[Ply] | BadFile:
    """The moves. One that our rules would not allow carries the position that it leads to."""
    position, plies = game.position(start), []
    first_seat = position.seat_to_move()
    for index, word in enumerate(words):
        try:
            if word.text in _NULL_MOVES:
                ply = Ply("0000", label="--", position=_after_null_move(position.setup()))
            else:
                move, is_past_the_end = san.play(position, word.text)
                ply = Ply(move)
                if is_past_the_end:
                    ply.label, ply.position = word.text, format_fen(position.setup())
            if ply.position:
                position = game.position(game.parse_position(ply.position))
            elif index % _PLIES_A_POSITION == 0:
                position = game.position(position.snapshot())
        except (InvalidMove, InvalidPosition) as error:
            return BadFile(path, word.line, f"move {position.setup().fullmove}: {error}")
        if word.comments:
            annotate(ply, word, (first_seat + index) % 2)
        plies.append(ply)
    return plies


def _after_null_move(setup: Setup) -> str:
    return format_fen(
        setup._replace(
            side=1 - setup.side,
            en_passant=0,
            halfmoves=setup.halfmoves + 1,
            fullmove=setup.fullmove + setup.side,
        )
    )
