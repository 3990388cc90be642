"""Writes Jellyfish's .mat format, as GNU Backgammon imports it.

Each player keeps one column for a whole session, since that is how importers tell them apart.
"""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby, zip_longest
from typing import TypeAlias

from plyhall_games.builtin.backgammon import decisions
from plyhall_games.builtin.backgammon.formats.mat_reader import SWAPPED
from plyhall_games.builtin.backgammon.formats.mat_setup import setup_line
from plyhall_games.builtin.backgammon.formats.transcript import Win, load_backgammon
from plyhall_games.builtin.backgammon.game import Backgammon
from plyhall_games.builtin.backgammon.notation import has_blot, read_play
from plyhall_games.builtin.backgammon.rules import MAX_CUBE, Rules
from plyhall_games.builtin.backgammon.state import Phase, State
from plyhall_games.core.game import state_after
from plyhall_games.records.record import Record

_Step: TypeAlias = tuple[State, str | None]
"""A state, and the move made in it unless the record ends there."""

_MARGIN, _COLUMN = 5, 28


class Writer:
    """Writes one file. A match has its own heading, and a run of money games shares one."""

    def __init__(self) -> None:
        self._rules: Rules | None = None
        self._games = 0
        self._scores: dict[tuple[str, str], Counter[int]] = {}

    def write(self, record: Record) -> str:
        game, lines = load_backgammon(record.game), []
        if game.rules != self._rules or game.rules.match_length:
            self._rules, self._games, self._scores = game.rules, 0, {}
            lines = _heading(record, game.rules)
        white, black = map(_sanitised, record.players)
        is_swapped = white != black and (black, white) in self._scores
        names = (black, white) if is_swapped else (white, black)
        for steps, win in _games(game, record):
            scores = self._scores.setdefault(names, Counter(dict(enumerate(steps[0][0].score))))
            self._games += 1
            lines.append(f" Game {self._games} {SWAPPED}" if is_swapped else f" Game {self._games}")
            left, right = (f"{name} : {scores[column]}" for column, name in enumerate(names))
            lines.append(f" {left:<{_COLUMN + 2}} {right}")
            lines += _rows(game, steps, left_seat=int(is_swapped))
            if win:
                column, points = win.seat ^ is_swapped, win.points or 1
                scores[column] += points
                indent = " " * (_MARGIN + 1 + _COLUMN * column)
                match = " and the match" * win.takes_match
                lines.append(f"{indent}Wins {points} point{'s' * (points != 1)}{match}")
            lines.append("")
        return "\n".join([*lines, ""])


def _games(game: Backgammon, record: Record) -> Iterator[tuple[list[_Step], Win | None]]:
    """Each game of a record, with its result."""
    state, steps = state_after(game, record.start), list[_Step]()
    for ply in record.moves:
        steps.append((state, move := game.parse_move(state, ply.move)))
        state = game.successor(state, move)
    steps.append((state, None))
    *earlier, last = (list(each) for _, each in groupby(steps, lambda step: step[0].game_number))
    for each, following in zip(earlier, [*earlier, last][1:], strict=True):
        result = following[0][0].last_game
        assert result
        yield each, Win(result.winner, result.points)
    win = _last_win(game.rules, record, state)
    if win or len(last) > 1 or not earlier:
        yield last, win


def _last_win(rules: Rules, record: Record, end: State) -> Win | None:
    if not record.scores or record.scores[0] == record.scores[1]:
        return None
    winner = record.scores.index(max(record.scores))
    if not rules.match_length:
        return Win(winner, round(record.utilities[winner]) if record.utilities else 1)
    # A forfeit gives the winner all the points still needed.
    points = rules.result(end).points if end.is_over else rules.match_length - end.score[winner]
    return Win(winner, points, takes_match=True)


def _sanitised(text: str) -> str:
    """The text without what .mat reserves: colons, quotes, and a comma before a rating."""
    return " ".join(re.sub(r'[:"]|,(?=\s*[+\d])', " ", text).split()).lstrip(";# ") or "?"


def _heading(record: Record, rules: Rules) -> list[str]:
    tags = {
        "Site": "plyhall",
        "Event": _sanitised(record.event or "Casual game"),
        "EventDate": (record.time or "")[:10].replace("-", "."),
        "Variation": "Backgammon",
        "Crawford": _switch(rules.crawford) if rules.match_length else "",
        "Jacoby": "" if rules.match_length else _switch(rules.jacoby),
        "Beaver": _switch(rules.beavers) if rules.has_cube and not rules.match_length else "",
        "CubeLimit": str(MAX_CUBE if rules.has_cube else 1),
    }
    return [
        *(f'; [{tag} "{text}"]' for tag, text in tags.items() if text),
        "",
        f" {rules.match_length} point match",
        "",
    ]


def _switch(is_on: bool) -> str:
    return "On" if is_on else "Off"


def _rows(game: Backgammon, steps: list[_Step], left_seat: int) -> Iterator[str]:
    start = steps[0][0]
    if not start.is_opening:
        yield setup_line(start.side(left_seat), start.side(1 - left_seat))
    if not game.rules.is_plain and (not start.is_opening or start.cube > 1):
        yield f"; Position={game.position_text(start)}"
    turns = list(_turns(steps))
    cells = [text for _, text in turns]
    if turns and turns[0][0] != left_seat:
        cells.insert(0, "")
    for number, (left, right) in enumerate(zip_longest(cells[::2], cells[1::2], fillvalue=""), 1):
        row = f"{number:>{_MARGIN - 2}}) {left:<{_COLUMN - 1}} {right}"
        # GNU Backgammon completes a very short row with what it read in the one before.
        yield row if left.startswith(" ") else row.rstrip()


def _turns(steps: list[_Step]) -> Iterator[tuple[int, str]]:
    """Each cube action, and each roll with its play unless the game ended first."""
    unplayed = None
    for state, move in steps:
        cube_actions = {
            decisions.DOUBLE: f"Doubles => {2 * state.cube}",
            decisions.TAKE: "Takes",
            decisions.DROP: "Drops",
            decisions.BEAVER: f"Beavers => {4 * state.cube}",
        }
        if move in cube_actions:
            yield state.decider, f" {cube_actions[move]}"
        elif state.dice and state.phase is Phase.CHECKERS:
            unplayed = state.seat, "{}{}:".format(*state.dice)
            if move and move not in decisions.WORDS:
                yield state.seat, " ".join([unplayed[1], *_hops(state, move)])
                unplayed = None
    if unplayed:
        yield unplayed


def _hops(state: State, play: str) -> Iterator[str]:
    """A play's hops, one for each die, with 25 for the bar and 0 for off."""
    landed = set()
    for origin, target in read_play(state, play)[0].hops:
        yield f"{origin}/{target}" + "*" * (has_blot(state, target) and target not in landed)
        landed.add(target)
