"""Reads Portable Draughts Notation tolerantly. A result gives Black's score first."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from plyhall_games.builtin.checkers.game import Checkers
from plyhall_games.builtin.checkers.notation import moves_named
from plyhall_games.core.errors import GameError, InvalidMove, quoted
from plyhall_games.core.game import state_after
from plyhall_games.core.text_files import BadFile, Source
from plyhall_games.records.movetext import GameText, Word, annotate, split_games
from plyhall_games.records.record import RECORD_FORMAT, Ply, Record

ENGLISH_GAME_TYPE = "21"

_GAME = Checkers()
_MAX_READINGS = 64
_TOKEN = re.compile(
    r"""(?P<comment>\{) | (?P<remark>;.*) | (?P<open>\() | (?P<close>\))
      | (?P<result>(?:[012]-0|0-[12]|1-1|1/2-1/2|½-½)(?![\dxX-]) | \*)
      | (?P<move>\d\d?(?:\ ?[-xX:\N{MULTIPLICATION SIGN}]\ ?\d\d?)++(?!\d)) \*?
      | (?P<noise>\d+\s*[.…]+ | [.…]+ | \$\d+ | [!?+=,]+)
      | (?P<stray>[\w-]+|\S)""",
    re.VERBOSE,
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
    for text in split_games(path, _TOKEN):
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
    try:
        start = state_after(_GAME, tags.get("fen") or None)
    except GameError as error:
        raise BadFile(path, text.line, str(error)) from None
    return Record(
        format=RECORD_FORMAT,
        game=_GAME.facts.name,
        players=[tags.get("black") or tags.get("red") or "?", tags.get("white") or "?"],
        moves=_plies(path, start, text.moves),
        start=_GAME.position_text(start) if tags.get("fen") else None,
        scores=text.scores(),
        reason=tags.get("reason"),
        event=tags.get("event"),
        round=tags.get("round"),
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
            except InvalidMove as error:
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
    # Players may go on past a draw that neither claimed.
    is_past_the_end = _GAME.is_end(reading.state)
    state = _without_history(reading.state) if is_past_the_end else reading.state
    for move in moves_named(word.text, _GAME.actions(state)):
        ply, after = Ply(move), _GAME.successor(state, move)
        annotate(ply, word, _GAME.player(state))
        if is_past_the_end:
            ply.position, after = _GAME.position_text(after), _without_history(after)
        yield _Reading(after, ply, reading)


def _without_history(state: bytes) -> bytes:
    return _GAME.parse_position(_GAME.position_text(state))
