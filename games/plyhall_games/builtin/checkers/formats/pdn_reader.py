"""Reads Portable Draughts Notation tolerantly. A result gives Black's score first."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from plyhall_games.builtin.checkers.game import Checkers
from plyhall_games.builtin.checkers.notation import moves_named
from plyhall_games.core.errors import GameError, InvalidMove, InvalidPosition, quoted
from plyhall_games.core.game import state_after
from plyhall_games.core.text_files import BadFile, Source
from plyhall_games.records.movetext import RESULT, Dialect, GameText, Word, annotate, split_games
from plyhall_games.records.record import RECORD_FORMAT, Ply, Record

ENGLISH_GAME_TYPE = "21"
QUIET_PLIES_TAG = "QuietPlies"
"""Our own tag, for the count towards the forty-move rule that PDN's FEN has no place for."""

_GAME = Checkers()
_MAX_READINGS = 64
_NULL_MOVE = re.compile(r"\s*([BW])::\s*", re.IGNORECASE)
_PDN = Dialect(
    delimiters=re.compile(r'[][{};()%]|/\s*+FEN\s*+"(?P<setup>[^"]{0,400})"\s*/', re.IGNORECASE),
    tokens=re.compile(
        rf"""(?P<result> (?:{RESULT}|[02]-0|0-2|1-1)(?![\dxX/-]) | \* | --/\+ | \+/-- | --/--)
          | (?P<move>\d\d?(?>(?:\ ?[-xX:]\ ?\d\d?)+)(?!\d)) \*?
          | \d++\s*+\.+ | \.+ | \$\d+ | [-+]/[-+] | [!?+=,]+
          | (?P<stray>[\w-]+|\S)""",
        re.VERBOSE,
    ),
    could_be_move=re.compile(r"(?:\d\d?|[a-h][1-8]) ?[-xX:] ?(?:\d\d?\b|[a-h][1-8])").match,
    allows_bare_tags=True,
)


class _Reading(NamedTuple):
    """One way to understand the moves so far: the last of them, and a link to the rest."""

    state: bytes
    ply: Ply | None = None
    earlier: "_Reading | None" = None

    def plies(self) -> list[Ply]:
        plies, reading = [], self
        while reading.ply and reading.earlier:
            plies.append(reading.ply)
            reading = reading.earlier
        return plies[::-1]


def read(path: Source) -> Iterator[tuple[int, Record | BadFile]]:
    for text in split_games(path, _PDN):
        try:
            yield text.line, _record(path, text)
        except BadFile as fault:
            yield text.line, fault


def _record(path: Source, text: GameText) -> Record:
    tags = text.tags
    kind = tags.get("gametype", "").partition(",")[0].strip() or ENGLISH_GAME_TYPE
    if kind != ENGLISH_GAME_TYPE:
        cause = f"GameType {quoted(kind)} is not English checkers, which is {ENGLISH_GAME_TYPE}"
        raise BadFile(path, text.line, cause)
    if text.fault:
        raise BadFile(path, *text.fault)
    fen, words = tags.get("fen"), text.moves
    if fen and (quiet_plies := tags.get(QUIET_PLIES_TAG.lower())):
        fen = f"{fen.rstrip('. ')}:H{quiet_plies}"
    try:
        start = state_after(_GAME, fen or None)
        if words and words[0].is_setup and not fen:
            fen, words = words[0].text, words[1:]
            start = _after_setup(start, fen)
    except GameError as error:
        raise BadFile(path, text.line, str(error)) from None
    return Record(
        format=RECORD_FORMAT,
        game=_GAME.facts.name,
        players=[tags.get("black") or tags.get("red") or "?", tags.get("white") or "?"],
        moves=_plies(path, start, words),
        start=_GAME.position_text(start) if fen else None,
        scores=text.scores(),
        reason=tags.get("reason"),
        event=tags.get("event"),
        round=tags.get("round"),
        tags=text.spelt_tags,
    )


def _plies(path: Source, start: bytes, words: Sequence[Word]) -> list[Ply]:
    """The moves. Where a jump given by its ends fits two paths, the later moves decide."""
    readings, first_ambiguous = [_Reading(start)], None
    for index, word in enumerate(words):
        followed: dict[bytes, _Reading] = {}
        faults = []
        for reading in readings:
            try:
                followed |= {each.state: each for each in _continuations(reading, word)}
            except (InvalidMove, InvalidPosition) as error:
                faults.append(error)
        if not followed:
            raise BadFile(path, word.line, f"move {index // 2 + 1}: {faults[0]}")
        readings = list(followed.values())
        first_ambiguous = (first_ambiguous or word) if len(readings) > 1 else None
        if len(readings) > _MAX_READINGS:
            break
    if first_ambiguous:
        cause = f"{first_ambiguous.text} fits more than one jump; give the squares in between"
        raise BadFile(path, first_ambiguous.line, cause)
    return readings[0].plies()


def _continuations(reading: _Reading, word: Word) -> Iterator[_Reading]:
    if word.is_setup:
        after = _after_setup(reading.state, word.text)
        yield _Reading(after, Ply("setup", position=_GAME.position_text(after)), reading)
        return
    # Players may go on past a draw that neither claimed.
    is_past_the_end = _GAME.is_end(reading.state)
    state = _without_history(reading.state) if is_past_the_end else reading.state
    for move in moves_named(word.text, _GAME.actions(state)):
        ply, after = Ply(move), _GAME.successor(state, move)
        annotate(ply, word, _GAME.player(state))
        if is_past_the_end:
            ply.position, after = _GAME.position_text(after), _without_history(after)
        yield _Reading(after, ply, reading)


def _after_setup(state: bytes, fen: str) -> bytes:
    """The position that `/FEN "..."/` sets up. One with no pieces only says who moves."""
    if null_move := _NULL_MOVE.fullmatch(fen):
        fen = null_move[1] + _GAME.position_text(state)[1:]
    return _GAME.parse_position(fen)


def _without_history(state: bytes) -> bytes:
    return _GAME.parse_position(_GAME.position_text(state))
