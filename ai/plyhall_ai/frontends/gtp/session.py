"""The commands of GTP version 2."""

import inspect
import math
import time
from collections.abc import Callable, Iterable
from pathlib import Path

from plyhall_ai.frontends.gtp.board import GtpBoard
from plyhall_ai.frontends.gtp.clock import GtpClock, time_control
from plyhall_games.builtin.go import notation
from plyhall_games.builtin.go.formats.sgf_values import read_rules
from plyhall_games.builtin.go.game import Go, load_go
from plyhall_games.builtin.go.setup_stones import with_setup_stones
from plyhall_games.catalog import load_game
from plyhall_games.core.errors import GameError, InvalidMove
from plyhall_games.core.game import state_after
from plyhall_games.core.text_files import BadFile
from plyhall_games.record_formats import read_games
from plyhall_protocol.jobs.job import JobFailed, SearchLimits
from plyhall_protocol.jobs.time_manager import NO_CLOCK_LIMITS
from plyhall_protocol.text import printable
from plyhall_protocol.time_controls import starting_time
from plyhall_protocol.types import Clock
from plyhall_protocol.version import VERSION

_SEATS = {"b": 0, "black": 0, "w": 1, "white": 1}
_MAX_NUMBER = 2**31
_FREE_HANDICAP_STONES = {"chinese": 0, "aga": 1}
"""Under these rules of KGS, White gets a point for each handicap stone beyond so many."""
_PLACEMENT_LIMITS = SearchLimits(seconds=0.2)  # For each stone. GTP has no clock for them.


class _GtpError(Exception):
    """A failure response. The protocol fixes the text of the common ones."""


class GtpSession:
    """One conversation with a controller: it reads commands and writes responses."""

    def __init__(
        self, level: int, movetime: float | None, *, captures_dead: bool, rules: str = "chinese"
    ) -> None:
        self._level, self._movetime = level, movetime
        game = load_game(f"go:size=19,rules={rules}")
        assert isinstance(game, Go)
        self._board = GtpBoard(game)
        self._komi, self._handicap, self._kgs_rules = game.komi, 0, ""
        """As the controller gave them. The board's komi includes White's points for a handicap."""
        self._control: Clock | None = None
        self._clocks: dict[int, GtpClock] = {}
        self._commands: dict[str, Callable[..., str | None]] = {
            "protocol_version": lambda: "2",
            "name": lambda: "plyhall",
            "version": lambda: VERSION,
            "known_command": lambda name: str(name in self._commands).lower(),
            "list_commands": lambda: "\n".join(self._commands),
            "quit": lambda: None,
            "boardsize": self._set_size,
            "clear_board": lambda: self._new_game(self._board.game),
            "komi": self._set_komi,
            "kgs-rules": self._set_rules,
            "fixed_handicap": self._fix_handicap,
            "place_free_handicap": self._place_handicap,
            "set_free_handicap": self._set_handicap,
            "play": self._play,
            "genmove": lambda colour: self._generate(colour, captures_dead=captures_dead),
            "kgs-genmove_cleanup": lambda colour: self._generate(colour, captures_dead=True),
            "reg_genmove": lambda colour: self._choose(_seat(colour), captures_dead=captures_dead),
            "undo": self._undo,
            "time_settings": self._set_time,
            "kgs-time_settings": self._set_kgs_time,
            "time_left": self._set_time_left,
            "final_score": lambda: self._board.score().result,
            "final_status_list": self._list_stones,
            "loadsgf": self._load,
            "showboard": self._show_board,
        }

    def run(self, lines: Iterable[str], write: Callable[[str], None]) -> None:
        for line in lines:
            words = line.lstrip("\ufeff").partition("#")[0].split()
            if not words:
                continue
            number = words.pop(0) if words[0].isdecimal() else ""
            name, *arguments = words or [""]
            try:
                write(f"={number} {self._answer(name.lower(), arguments)}\n\n")
            except (_GtpError, GameError, JobFailed) as failure:
                write(f"?{number} {printable(str(failure))}\n\n")
            if name.lower() == "quit":
                return

    def _answer(self, name: str, arguments: list[str]) -> str:
        if name not in self._commands:
            raise _GtpError("unknown command")
        try:
            inspect.signature(self._commands[name]).bind(*arguments)
        except TypeError:
            raise _GtpError("syntax error") from None
        return self._commands[name](*arguments) or ""

    def _new_game(self, game: Go, state: bytes | None = None, handicap: int = 0) -> None:
        self._board, self._handicap = GtpBoard(game, state), handicap
        self._apply_rules(game.rules)
        self._reset_clocks()

    def _apply_rules(self, rules: str) -> None:
        owed = self._handicap - _FREE_HANDICAP_STONES.get(self._kgs_rules, self._handicap)
        self._board.game = _with_komi(self._board.game.size, self._komi + max(0, owed), rules)

    def _set_size(self, text: str) -> None:
        if (size := _number(text)) not in notation.SIZES:
            raise _GtpError("unacceptable size")
        self._new_game(_with_komi(int(size), self._komi, self._board.game.rules))

    def _set_komi(self, text: str) -> None:
        self._komi = _number(text)
        self._apply_rules(self._board.game.rules)

    def _set_rules(self, name: str) -> None:
        if (rules := read_rules(name)) is None:
            raise _GtpError("unknown rules")
        self._kgs_rules = name.lower()
        self._apply_rules(rules)

    def _fix_handicap(self, text: str) -> str:
        size = self._board.game.size
        points = notation.handicap_points(size, _stones(text, notation.max_fixed_handicap(size)))
        self._set_handicap(*points)
        return " ".join(points)

    def _place_handicap(self, text: str) -> str:
        """An engine may place fewer stones than it is offered."""
        count = min(_stones(text, self._board.game.size**2 - 1), notation.MAX_HANDICAP)
        points = self._board.choose_handicap(count, _PLACEMENT_LIMITS, self._level)
        self._set_handicap(*points)
        return " ".join(points)

    def _set_handicap(self, *points: str) -> None:
        game = self._board.game
        if self._board.setup.stones.strip("."):
            raise _GtpError("board not empty")
        letters = {point.upper(): "X" for point in points if notation.coordinates(point, game.size)}
        if not 2 <= len(letters) == len(points) < game.size**2:
            raise _GtpError("bad vertex list")
        state = with_setup_stones(game, self._board.state, letters, seat=1)
        self._new_game(game, state, len(points))

    def _play(self, colour: str, move: str) -> None:
        if move.lower() != "pass" and not notation.coordinates(move, max(notation.SIZES)):
            raise _GtpError("syntax error")
        try:
            self._board.play(_seat(colour), move)
        except InvalidMove:
            raise _GtpError("illegal move") from None

    def _generate(self, colour: str, *, captures_dead: bool) -> str:
        seat, started = _seat(colour), time.monotonic()
        move = self._choose(seat, captures_dead=captures_dead)
        if move != "resign":
            self._board.play(seat, move)
        if seat in self._clocks:
            self._clocks[seat].charge(time.monotonic() - started)
        return move

    def _choose(self, seat: int, *, captures_dead: bool) -> str:
        clock = self._clocks.get(seat)
        limits = clock.limits(self._board.moves_expected) if clock else NO_CLOCK_LIMITS
        if self._movetime is not None:
            seconds = min(self._movetime, limits.seconds or 0) if clock else self._movetime
            limits = SearchLimits(seconds, seconds)
        return self._board.choose(seat, limits, self._level, captures_dead=captures_dead)

    def _undo(self) -> None:
        if not self._board.undo():
            raise _GtpError("cannot undo")

    def _set_time(self, main: str, period: str, stones: str) -> None:
        self._control = time_control(_number(main), _number(period), int(_number(stones)))
        self._reset_clocks()

    def _set_kgs_time(self, system: str, *texts: str) -> None:
        match system.lower(), list(map(_number, texts)):
            case "none", []:
                self._control = None
            case "absolute", [main]:
                self._control = time_control(main)
            case "byoyomi", [main, period, periods]:
                self._control = time_control(main, period * (periods >= 1), periods=int(periods))
            case "canadian", [main, period, stones]:
                self._control = time_control(main, period, int(stones))
            case _:
                raise _GtpError("syntax error")
        self._reset_clocks()

    def _reset_clocks(self) -> None:
        full = self._control
        self._clocks = {seat: GtpClock(full, starting_time(full)) for seat in (0, 1) if full}

    def _set_time_left(self, colour: str, seconds: str, stones: str) -> None:
        left, count = _number(seconds), max(0, int(_number(stones)))
        self._clocks[_seat(colour)] = GtpClock.reported(self._control, left, count)

    def _list_stones(self, status: str) -> str:
        """Stones in a seki are listed as alive."""
        setup, dead = self._board.setup, self._board.score().dead
        alive = [name for letter in "XO" for name in setup.points_of(letter) if name not in dead]
        lists = {"alive": alive, "dead": list(dead), "seki": []}
        if status.lower() not in lists:
            raise _GtpError("syntax error")
        return " ".join(lists[status.lower()])

    def _load(self, file: str, before_move: str = str(_MAX_NUMBER)) -> None:
        count = max(0, int(_number(before_move)) - 1)
        try:
            played = next(read_games(Path(file)))
        except (BadFile, ValueError):
            played = None
        if isinstance(played, BadFile | None):
            raise _GtpError("cannot load file")
        if not isinstance(game := load_game(played.record.game), Go):
            raise _GtpError("cannot load file")
        even = load_go(game.size, game.komi, rules=game.rules)
        board = GtpBoard(even, state_after(game, played.record.start))
        board.replay(played.record.moves, count)
        self._board, self._komi, self._handicap = board, game.komi, 0
        self._reset_clocks()

    def _show_board(self) -> str:
        size, stones = self._board.game.size, self._board.setup.stones
        rows = [f"{row + 1:2} {' '.join(stones[row * size :][:size])}" for row in range(size)]
        return "\n".join(["", f"   {' '.join(notation.COLUMN_NAMES[:size])}", *reversed(rows)])


def _with_komi(size: int, komi: float, rules: str) -> Go:
    """The game with the nearest usable komi. Areas are whole, so 6.3 decides as 6.5 does."""
    komi = math.floor(komi) + 0.5 if komi % 1 else komi
    return load_go(size, max(-size * size, min(komi, size * size)), rules=rules)


def _stones(text: str, most: int) -> int:
    if not (count := _number(text)).is_integer() or not 2 <= count <= most:
        raise _GtpError("invalid number of stones")
    return int(count)


def _seat(colour: str) -> int:
    if colour.lower() not in _SEATS:
        raise _GtpError("syntax error")
    return _SEATS[colour.lower()]


def _number(text: str) -> float:
    try:
        number = float(text)
    except ValueError:
        number = math.nan
    if not abs(number) <= _MAX_NUMBER:
        raise _GtpError("syntax error")
    return number
