"""Reads Jellyfish's .mat format tolerantly."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby, islice, tee
from typing import Literal, NamedTuple

from plyhall_games.builtin.backgammon.formats.mat_setup import POSITION_LINE, SETUP_LINE, read_setup
from plyhall_games.builtin.backgammon.formats.transcript import Transcript, Turn, Win, records
from plyhall_games.builtin.backgammon.position_id import read_position
from plyhall_games.builtin.backgammon.rules import Rules
from plyhall_games.builtin.backgammon.state import START, State
from plyhall_games.core.errors import GameError, quoted
from plyhall_games.core.text_files import BadFile, Source, numbered_lines
from plyhall_games.core.typography import plain
from plyhall_games.records.record import Record

SWAPPED = "(White on the right)"
"""The format has no colours, so White is the left player unless a game's title ends so."""

MAX_GAME_LINES = 10_000
_MAX_LINE_LENGTH = 1024
_GAMES_SEARCHED_FOR_A_CUBE = 1_000
_USED_TAGS = {"beaver", "crawford", "cubelimit", "event", "eventdate", "jacoby", "variation"}
_LEFT_COLUMN_ENDS = 20
_TAG = re.compile(r'[;#]\s*\[(\w+)\s+"(.*)"\]')
_TITLE = re.compile(r"game\s+(\d+)", re.IGNORECASE)
_LENGTH = re.compile(r"(\d{1,6})[\s-]+points?\s+match", re.IGNORECASE)
_NAMES = re.compile(r"([^:]*):\s*(\d{1,9})\s([^:]*):\s*(\d{1,9})")
_CUBE_ACTIONS: dict[str, Literal["double", "take", "drop", "beaver", "raccoon"]] = {
    "doubles": "double",
    "takes": "take",
    "accepts": "take",
    "drops": "drop",
    "passes": "drop",
    "rejects": "drop",
    "beavers": "beaver",
    "raccoons": "raccoon",
}
_ENTRY = re.compile(
    rf"\b(?:[1-6][1-6]:|(?:{'|'.join(_CUBE_ACTIONS)}|resigns|loss?es|wins)\b)",
    re.IGNORECASE,
)
_DOUBLE = re.compile(r"\bdoubles\b", re.IGNORECASE)
_DATE = re.compile(r"(\d{4})\D(\d\d)\D(\d\d)")
_ROW_NUMBER = re.compile(r"\s*(?:\d+\))?\s*")
_FIRST_ROW = re.compile(r"\d+\)\s*[1-6][1-6]:")
_NOT_PLAYED = re.compile(r"|\?+|can(?:no|['\N{RIGHT SINGLE QUOTATION MARK}])t move", re.IGNORECASE)


class _Entry(NamedTuple):
    line: int
    column: int
    word: str
    rest: str


class _Heading(NamedTuple):
    """The line that begins a match, or with a length of 0, a money session."""

    line: int = 0
    length: int = 0


@dataclass
class _GameText:
    line: int
    title: str
    tags: dict[str, str]
    heading: _Heading
    lines: list[tuple[int, str]] = field(default_factory=list)
    setup: tuple[int, str] | None = None
    position: tuple[int, str] | None = None


def read(path: Source) -> Iterator[tuple[int, Record | BadFile]]:
    return records(path, _games(path))


def _games(path: Source) -> Iterator[tuple[int, Transcript | BadFile]]:
    for _, session in groupby(_split_games(path), lambda text: text.heading):
        texts, ahead = tee(session)
        signs = map(_has_cube, islice(ahead, _GAMES_SEARCHED_FOR_A_CUBE))
        has_cube = next((sign for sign in signs if sign is not None), False)
        del ahead, signs  # Otherwise they would keep the whole session in memory.
        for text in texts:
            try:
                yield text.line, _transcript(path, text, has_cube)
            except BadFile as fault:
                yield text.line, fault


def _has_cube(text: _GameText) -> bool | None:
    """What a game shows of its session. Untagged money play has a cube if anyone doubles."""
    if "cubelimit" in text.tags:
        return text.tags["cubelimit"].strip() != "1"
    doubles = any(_DOUBLE.search(line) for _, line in text.lines[1:])
    return True if text.heading.length or doubles else None


def _split_games(path: Source) -> Iterator[_GameText]:
    game, tags, heading = None, dict[str, str](), _Heading()
    for number, whole_line in numbered_lines(path, _MAX_LINE_LENGTH):
        line = whole_line.strip()
        if _TITLE.match(line) and ":" not in line:
            if game:
                yield game
            game = _GameText(number, line, tags, heading)
        elif tag := _TAG.match(line):
            if tag[1].lower() in _USED_TAGS:
                tags = tags | {tag[1].lower(): tag[2]}
        elif length := _LENGTH.fullmatch(line):
            heading = _Heading(number, int(length[1]))
        elif game and (setup := SETUP_LINE.match(line)):
            game.setup = number, setup[1]
        elif game and (position := POSITION_LINE.match(line)):
            game.position = number, position[1]
        elif game and line and line[0] not in ";#":
            if len(game.lines) == MAX_GAME_LINES:
                raise BadFile(path, game.line, f"the game is over {MAX_GAME_LINES:,} lines")
            game.lines.append((number, whole_line.expandtabs()))
        elif not game and _FIRST_ROW.match(line):
            game = _GameText(number, "", tags, heading)
    if game:
        yield game


def _transcript(path: Source, text: _GameText, has_cube: bool) -> Transcript:
    if not text.title:
        raise BadFile(path, text.line, "these moves need a line such as Game 1 above the names")
    variation = text.tags.get("variation", "backgammon")
    if variation.lower() != "backgammon":
        raise BadFile(path, text.line, f"the variation {quoted(variation)} is not backgammon")
    names = _NAMES.fullmatch(text.lines[0][1].strip()) if text.lines else None
    if names is None:
        raise BadFile(
            path, text.line, "the next line must name the players, as in: Ann : 0  Bo : 0"
        )
    entries = _fix_first_column([each for row in text.lines[1:] for each in _entries(path, *row)])
    turns = [turn for entry in entries if (turn := _turn(entry))]
    left_seat = int(text.title.lower().endswith(SWAPPED.lower()))
    first_seat = left_seat ^ (entries[0].column if turns else 0)
    white, black = names.group(1, 2), names.group(3, 4)
    if left_seat:
        white, black = black, white
    rules, date = _rules(text, has_cube, turns), _DATE.match(text.tags.get("eventdate", ""))
    return Transcript(
        line=text.line,
        rules=rules,
        players=[name.strip() or "?" for name, _ in (white, black)],
        score=(int(white[1]), int(black[1])),
        turns=turns,
        first_seat=first_seat,
        win=_win(entries, left_seat),
        start=_start(path, text, rules, left_seat, first_seat),
        event=text.tags.get("event"),
        date="-".join(date.groups()) if date else None,
    )


def _rules(text: _GameText, has_cube: bool, turns: list[Turn]) -> Rules:
    def is_on(tag: str, default: str = "off") -> bool:
        return text.tags.get(tag, default).strip().lower() == "on"

    length = text.heading.length
    is_money = has_cube and not length
    return Rules(
        has_cube=has_cube,
        match_length=length,
        crawford=not length or is_on("crawford", "on"),
        jacoby=is_money and is_on("jacoby"),
        beavers=is_money and (is_on("beaver") or any(turn.kind == "beaver" for turn in turns)),
    )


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


def _turn(entry: _Entry) -> Turn | None:
    if entry.word in _CUBE_ACTIONS:
        return Turn(entry.line, _CUBE_ACTIONS[entry.word])
    if not entry.word.endswith(":"):
        return None
    play = "" if _NOT_PLAYED.fullmatch(entry.rest) else entry.rest
    return Turn(entry.line, "roll", dice=entry.word[:2], play=play)


def _win(entries: list[_Entry], left_seat: int) -> Win | None:
    win = next((entry for entry in entries if entry.word == "wins"), None)
    if win is None:
        return None
    points = re.match(r"\d{1,6}", win.rest)
    return Win(
        win.column ^ left_seat, int(points[0]) if points else None, "match" in win.rest.lower()
    )


def _start(path: Source, text: _GameText, rules: Rules, left_seat: int, first_seat: int) -> State:
    if not (given := text.position or text.setup):
        return START
    number, layout = given
    try:
        if text.position:
            return read_position(layout, rules)
        return read_setup(layout, first_seat ^ left_seat)._replace(seat=first_seat)
    except GameError as error:
        raise BadFile(path, number, str(error)) from None
