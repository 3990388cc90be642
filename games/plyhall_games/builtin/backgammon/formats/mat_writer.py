"""Writes Jellyfish's .mat format, as one cubeless session that GNU Backgammon imports.

Each player keeps one column for the whole file, since that is how importers tell them apart.
"""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import zip_longest

from plyhall_games.builtin.backgammon.formats.mat_reader import SWAPPED
from plyhall_games.builtin.backgammon.formats.mat_setup import setup_line
from plyhall_games.builtin.backgammon.game import Backgammon
from plyhall_games.builtin.backgammon.notation import has_blot, read_play
from plyhall_games.builtin.backgammon.state import State
from plyhall_games.core.game import state_after
from plyhall_games.records.record import Record

_GAME = Backgammon()
_MARGIN, _COLUMN = 5, 28


class Writer:
    """Writes the games of one file, numbering them and keeping each pair's running score."""

    def __init__(self) -> None:
        self._games = 0
        self._scores: dict[tuple[str, str], Counter[int]] = {}

    def write(self, record: Record) -> str:
        white, black = map(_sanitised, record.players)
        is_swapped = white != black and (black, white) in self._scores
        names = (black, white) if is_swapped else (white, black)
        scores = self._scores.setdefault(names, Counter())
        lines = [] if self._games else _heading(record)
        self._games += 1
        lines.append(f" Game {self._games} {SWAPPED}" if is_swapped else f" Game {self._games}")
        left, right = (f"{name} : {scores[column]}" for column, name in enumerate(names))
        lines.append(f" {left:<{_COLUMN + 2}} {right}")
        lines += _rows(record, left_seat=int(is_swapped))
        if record.scores and record.scores[0] != record.scores[1]:
            winner = record.scores.index(max(record.scores))
            points = round(record.utilities[winner]) if record.utilities else 1
            column = winner ^ is_swapped
            scores[column] += points
            indent = " " * (_MARGIN + 1 + _COLUMN * column)
            lines.append(f"{indent}Wins {points} point{'s' * (points != 1)}")
        return "\n".join([*lines, "", ""])


def _sanitised(text: str) -> str:
    """The text without what .mat reserves: colons, quotes, and a comma before a rating."""
    return " ".join(re.sub(r'[:"]|,(?=\s*[+\d])', " ", text).split()).lstrip(";# ") or "?"


def _heading(record: Record) -> list[str]:
    tags = {
        "Site": "plyhall",
        "Event": _sanitised(record.event or "Casual game"),
        "EventDate": (record.time or "")[:10].replace("-", "."),
        "Variation": "Backgammon",
        "Jacoby": "Off",
        "CubeLimit": "1",
    }
    return [
        *(f'; [{tag} "{text}"]' for tag, text in tags.items() if text),
        "",
        " 0 point match",
        "",
    ]


def _rows(record: Record, left_seat: int) -> Iterator[str]:
    start = state_after(_GAME, record.start)
    if not start.is_opening:
        yield setup_line(start.side(left_seat), start.side(1 - left_seat))
    turns = list(_turns(start, record))
    cells = [text for _, text in turns]
    if turns and turns[0][0] != left_seat:
        cells.insert(0, "")
    for number, (left, right) in enumerate(zip_longest(cells[::2], cells[1::2], fillvalue=""), 1):
        yield f"{number:>{_MARGIN - 2}}) {left:<{_COLUMN - 1}} {right}".rstrip()


def _turns(state: State, record: Record) -> Iterator[tuple[int, str]]:
    """Each roll with its seat, and with its play unless the game ended first."""
    for ply in [*record.moves, None]:
        if state.dice:
            hops = _hops(state, ply.move) if ply else ()
            yield state.seat, " ".join(["{}{}:".format(*state.dice), *hops])
        if ply:
            state = _GAME.successor(state, ply.move)


def _hops(state: State, play: str) -> Iterator[str]:
    """A play's hops, one for each die, with 25 for the bar and 0 for off."""
    landed = set()
    for origin, target in read_play(state, play)[0].hops:
        yield f"{origin}/{target}" + "*" * (has_blot(state, target) and target not in landed)
        landed.add(target)
