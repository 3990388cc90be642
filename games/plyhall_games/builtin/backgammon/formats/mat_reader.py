"""Reads Jellyfish's .mat format tolerantly. The cube's actions are passed over."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from plyhall_games.builtin.backgammon.formats.mat_setup import SETUP_LINE, read_setup
from plyhall_games.builtin.backgammon.game import Backgammon
from plyhall_games.builtin.backgammon.notation import NO_PLAY
from plyhall_games.builtin.backgammon.state import START, State
from plyhall_games.core.errors import GameError, quoted
from plyhall_games.core.text_files import BadFile, Source, numbered_lines
from plyhall_games.core.typography import plain
from plyhall_games.records.record import RECORD_FORMAT, Ply, Record

SWAPPED = "(White on the right)"
"""The format has no colours, so White is the left player unless a game's title ends so."""

_GAME = Backgammon()
_MAX_LINE_LENGTH = 1024
_LEFT_COLUMN_ENDS = 20
_TAG = re.compile(r'[;#]\s*\[(\w+)\s+"(.*)"\]')
_TITLE = re.compile(r"game\s+(\d+)", re.IGNORECASE)
_LENGTH = re.compile(r"\d+\s+point\s+match", re.IGNORECASE)
_NAMES = re.compile(r"([^:]*):\s*\d+\s([^:]*):\s*\d+")
_ENTRY = re.compile(
    r"\b(?:[1-6][1-6]:|(?:doubles|takes|drops|beavers|raccoons|resigns|loss?es|wins)\b)",
    re.IGNORECASE,
)
_ROW_NUMBER = re.compile(r"\s*(?:\d+\))?\s*")
_FIRST_ROW = re.compile(r"\d+\)\s*[1-6][1-6]:")
_NOT_PLAYED = re.compile(r"|\?+|can(?:no|['\N{RIGHT SINGLE QUOTATION MARK}])t move", re.IGNORECASE)


class _Entry(NamedTuple):
    line: int
    column: int
    word: str
    rest: str


@dataclass
class _GameText:
    line: int
    title: str
    tags: dict[str, str]
    lines: list[tuple[int, str]] = field(default_factory=list)
    setup: tuple[int, str] | None = None


def read(path: Source) -> Iterator[tuple[int, Record | BadFile]]:
    for text in _split_games(path):
        try:
            yield text.line, _record(path, text)
        except BadFile as fault:
            yield text.line, fault


def _split_games(path: Source) -> Iterator[_GameText]:
    game, tags = None, dict[str, str]()
    for number, whole_line in numbered_lines(path, _MAX_LINE_LENGTH):
        line = whole_line.strip()
        if _TITLE.match(line) and ":" not in line:
            if game:
                yield game
            game = _GameText(number, line, tags)
        elif tag := _TAG.match(line):
            tags = tags | {tag[1].lower(): tag[2]}
        elif game and (setup := SETUP_LINE.match(line)):
            game.setup = number, setup[1]
        elif game and line and line[0] not in ";#" and not _LENGTH.fullmatch(line):
            game.lines.append((number, whole_line.expandtabs()))
        elif not game and _FIRST_ROW.match(line):
            game = _GameText(number, "", tags)
    if game:
        yield game


def _record(path: Source, text: _GameText) -> Record:
    if not text.title:
        raise BadFile(path, text.line, "these moves need a line such as Game 1 above the names")
    variation = text.tags.get("variation", _GAME.facts.name)
    if variation.lower() != _GAME.facts.name:
        raise BadFile(path, text.line, f"the variation {quoted(variation)} is not backgammon")
    names = _NAMES.fullmatch(text.lines[0][1].strip()) if text.lines else None
    if names is None:
        raise BadFile(
            path, text.line, "the next line must name the players, as in: Ann : 0  Bo : 0"
        )
    entries = _fix_first_column([each for row in text.lines[1:] for each in _entries(path, *row)])
    turns = [entry for entry in entries if entry.word.endswith(":")]
    left_seat = int(text.title.lower().endswith(SWAPPED.lower()))
    first_seat = left_seat ^ (turns[0].column if turns else 0)
    start = _start(path, text, left_seat, first_seat)
    moves, end = _replay(path, start, first_seat, turns)
    record = Record(
        format=RECORD_FORMAT,
        game=_GAME.facts.name,
        players=[names[1 + (seat ^ left_seat)].strip() or "?" for seat in (0, 1)],
        moves=list(map(Ply, moves)),
        start=None if start.is_opening else _GAME.position_text(start),
        event=text.tags.get("event"),
    )
    _add_result(record, end, entries, left_seat)
    return record


def _entries(path: Source, number: int, line: str) -> Iterator[_Entry]:
    line = plain(line)
    found = list(_ENTRY.finditer(line))
    if not 1 <= len(found) <= 2 or not _ROW_NUMBER.fullmatch(line[: found[0].start()]):
        if _ROW_NUMBER.fullmatch(line):
            return
        raise BadFile(path, number, f"{quoted(line.strip())} is not a row like 1) 31: 8/5 6/5")
    if found[0][0].lower() == "wins" and len(found) == 1 and not found[0].start():
        raise BadFile(path, number, "this result is in neither player's column; indent it")
    ends = [*(each.start() for each in found[1:]), len(line)]
    for index, (each, end) in enumerate(zip(found, ends, strict=True)):
        column = index if len(found) == 2 else int(each.start() > _LEFT_COLUMN_ENDS)
        yield _Entry(number, column, each[0].lower(), line[each.end() : end].strip())


def _fix_first_column(entries: list[_Entry]) -> list[_Entry]:
    """Moves a lone first entry to the right column.

    Players alternate, which is a surer sign than spaces that an editor may have changed.
    """
    if len(entries) > 1 and entries[1].word != "wins" and entries[0].line != entries[1].line:
        entries[0] = entries[0]._replace(column=1)
    return entries


def _start(path: Source, text: _GameText, left_seat: int, first_seat: int) -> State:
    if text.setup is None:
        return START
    number, layout = text.setup
    try:
        return read_setup(layout, first_seat ^ left_seat)._replace(seat=first_seat)
    except GameError as error:
        raise BadFile(path, number, str(error)) from None


def _replay(
    path: Source, state: State, first_seat: int, turns: list[_Entry]
) -> tuple[list[str], State]:
    moves = []
    for turn in turns:
        # White's die comes first in the opening roll.
        texts = ["".join(sorted(turn.word[:2], reverse=not first_seat)), turn.rest]
        try:
            for text in texts:
                is_blank = _NOT_PLAYED.fullmatch(text)
                if is_blank and turn is turns[-1] and NO_PLAY not in _GAME.actions(state):
                    break  # The player resigned after rolling.
                moves.append(_GAME.parse_move(state, NO_PLAY if is_blank else text))
                state = _GAME.successor(state, moves[-1])
        except GameError as error:
            raise BadFile(path, turn.line, str(error)) from None
    return moves, state


def _add_result(record: Record, end: State, entries: list[_Entry], left_seat: int) -> None:
    """Sets the result, with the points that the file gives, which a cube may have multiplied."""
    win = next((entry for entry in entries if entry.word == "wins"), None)
    if end.is_over:
        winner, record.reason = 1 - end.seat, _GAME.end_reason(end)
    elif win:
        drop = next((entry for entry in entries if entry.word == "drops"), None)
        winner = (1 - drop.column if drop else win.column) ^ left_seat
        record.reason = "dropped double" if drop else None
    else:
        return
    if win and (stated_points := re.match(r"\d{1,6}", win.rest)):
        points = float(stated_points[0])
    else:
        points = _GAME.utility(end)[winner] if end.is_over else 1.0
    record.scores = [float(seat == winner) for seat in (0, 1)]
    record.utilities = [points if seat == winner else -points for seat in (0, 1)]
