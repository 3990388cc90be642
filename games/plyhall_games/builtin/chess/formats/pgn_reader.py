"""Reads PGN tolerantly.

python-chess's reader is not used: it ends a game at any blank line, skips words that it does not
know, and cannot say on which line a game went wrong.
"""

import re
from collections.abc import Iterator

from plyhall_games.builtin.chess import san
from plyhall_games.builtin.chess.chess960 import CHESS960_SPEC
from plyhall_games.builtin.chess.fen import Setup, format_fen, without_stale_rights
from plyhall_games.builtin.chess.formats.variant import needs_chess960
from plyhall_games.builtin.chess.game import Chess
from plyhall_games.builtin.chess.san_patterns import MAX_MOVE_LENGTH, patterns
from plyhall_games.core.errors import InvalidMove, InvalidPosition, quoted
from plyhall_games.core.registry import load_registered
from plyhall_games.core.text_files import BadFile, Source
from plyhall_games.records.deferred_steps import DeferredSteps
from plyhall_games.records.movetext import RESULT, Dialect, GameText, Word, annotate, split_games
from plyhall_games.records.record import RECORD_FORMAT, Ply, Record

# Values of the Variant tag, in lower case and without spaces or punctuation.
_STANDARD_NAMES = {"", "standard", "regular", "normal", "chess", "classical", "fromposition"}
_CHESS960_NAMES = {
    *("chess960", "960", "frc", "freestyle", "freestylechess", "wildfr"),
    *("fischerandom", "fischerrandom", "fischerandomchess", "fischerrandomchess"),
}
_NULL_MOVES = {"--", "Z0", "0000", "@@@@", "<>"}
_PLIES_A_POSITION = 100  # A compiled position has room for only so many moves.
# Some programs' fonts draw ², ³ and µ as evaluations, so those are not letters here.
_WORD = r"(?:[^\W_²³µ]|[♔-♟])+"
_NUMBER = r"(?!0\.5)\d++\s*+\.++"
# A symbol that begins a word belongs to the move, for it may be a piece in a font that we lack.
# A lone N or D marks a novelty or a diagram, but after a move's number it could only be a piece.
_TOKENS = re.compile(
    rf"""\s*+ (?:{_NUMBER}\s*+)? (?:
        {_NUMBER}
      | (?P<result> (?:{RESULT})(?![\w/-]) | \* | --/\+ | \+/-- | --/--)
      | \.+ | \$\d+ | \([NBRQ]\) | [1-9]\d{{0,2}}(?![\w-])
      | (?<![\d.]\.)(?<![\d.]\.\ )(?:RR|N|D|inf|ep|e\.\ ?p)(?![\w@:-])
      | (?P<move>
            (?<![-+])--(?![-+/]) | @@@@ | <> | [0O](?:\ -\ [0O]){{1,2}}
          | (?: [♔-♟]\ | (?<![^\s.])[^\w\s.,]{{1,3}}+(?=[^\W\d]) )?
            {_WORD} (?:[-:=/@]{_WORD})*
            (?: (?<=e)\.p | (?<=[a-h][18]) (?:\ ?=\ ?[NBRQ]\b | \([NBRQ]\)) )?
        )
      | \S)""",
    re.VERBOSE,
)
_SQUARE = re.compile("[a-h][1-8]")
_PGN = Dialect(
    delimiters=re.compile(r"[][{};()](?<!\([NBRQ]\))(?!(?<=\()[NBRQ]\))"),  # But not as in e8(Q).
    tokens=_TOKENS,
    could_be_move=lambda text: _SQUARE.search(text) or patterns(text[:MAX_MOVE_LENGTH]),
)


def read(path: Source) -> Iterator[tuple[int, DeferredSteps | BadFile]]:
    for text in split_games(path, _PGN):
        try:
            yield text.line, _game(path, text)
        except BadFile as fault:
            yield text.line, fault


def _game(path: Source, text: GameText) -> DeferredSteps:
    tags = text.tags
    if text.fault:
        raise BadFile(path, *text.fault)
    variant = re.sub(r"[\s/_-]", "", tags.get("variant", "").lower())
    if variant not in _STANDARD_NAMES | _CHESS960_NAMES:
        raise BadFile(path, text.line, f"the variant {quoted(tags['variant'])} is not played here")
    try:
        game, start = _start(tags.get("fen"), variant in _CHESS960_NAMES)
    except InvalidPosition as error:
        raise BadFile(path, text.line, str(error)) from None
    plies, end = _play(path, game, start, text.moves)
    record = Record(
        format=RECORD_FORMAT,
        game=CHESS960_SPEC if game.is_chess960 else "chess",
        players=[tags.get("white", "?"), tags.get("black", "?")],
        moves=plies,
        start=game.position_text(start) if tags.get("fen") else None,
        scores=text.scores(),
        reason=tags.get("reason"),
        event=tags.get("event"),
        round=tags.get("round"),
        tags=text.spelt_tags,
    )
    return DeferredSteps(game, record, end)


def _start(fen: str | None, is_chess960: bool) -> tuple[Chess, bytes]:
    game = load_registered(CHESS960_SPEC if is_chess960 or needs_chess960(fen or "") else "chess")
    assert isinstance(game, Chess)
    if not fen:
        return game, game.initial_state()
    return game, game.parse_position(without_stale_rights(fen, chess960=game.is_chess960))


def _play(path: Source, game: Chess, start: bytes, words: list[Word]) -> tuple[list[Ply], bytes]:
    """The moves and the last state. A move that our rules would not allow carries its position."""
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
            raise BadFile(path, word.line, f"move {position.setup().fullmove}: {error}") from None
        if word.comments:
            annotate(ply, word, (first_seat + index) % 2)
        plies.append(ply)
    return plies, position.snapshot()


def _after_null_move(setup: Setup) -> str:
    return format_fen(
        setup._replace(
            side=1 - setup.side,
            en_passant=0,
            halfmoves=setup.halfmoves + 1,
            fullmove=setup.fullmove + setup.side,
        )
    )
