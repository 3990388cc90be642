"""Converts clocks, variants and results to Lichess's terms."""

import math
from typing import Any, TypeAlias

from plyhall_games.builtin.chess.chess960 import CHESS960_SPEC
from plyhall_protocol.time_controls import free_seconds, starting_time
from plyhall_protocol.types import Clock, Result, TableInfo

Json: TypeAlias = dict[str, Any]

CHESS = "chess"
GAMES_BY_VARIANT = {"standard": CHESS, "fromPosition": CHESS, "chess960": CHESS960_SPEC}
GAMES = frozenset(GAMES_BY_VARIANT.values())
"""The specs of the games that the gateway serves."""
COLOURS = ("white", "black")
START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"
SECONDS_PER_DAY = 86_400
NO_CLOCK_MILLISECONDS = 2**31 - 1
NO_CLOCK_SECONDS = NO_CLOCK_MILLISECONDS // 1000
CORRESPONDENCE = "correspondence"
# Each speed's upper bound on a game's length in seconds, counted as the base and 40 increments.
SPEEDS = {"ultraBullet": 30, "bullet": 180, "blitz": 480, "rapid": 1500, "classical": math.inf}
_STATUSES = {
    "checkmate": "mate",
    "stalemate": "stalemate",
    "time": "outoftime",
    "abandonment": "timeout",
    "absence": "timeout",
}


def milliseconds(seconds: float) -> int:
    return round(1000 * seconds)


def is_real_time(clock: Clock | None) -> bool:
    return clock is not None and clock.per_move < SECONDS_PER_DAY


def speed(clock: Clock | None) -> str:
    if clock is None or not is_real_time(clock):
        return CORRESPONDENCE
    periods = math.ceil(40 / clock.moves) if clock.moves else 1
    length = periods * clock.base + 40 * (clock.increment + clock.per_move + free_seconds(clock))
    return next(name for name, too_long in SPEEDS.items() if length < too_long)


def increment_of(clock: Clock | None) -> float:
    """Lichess has no delay or overtime. Its clients get the time until the flag, which is safe."""
    return clock.increment + clock.delay if clock else 0


def time_control(clock: Clock | None) -> Json:
    """The `timeControl` object. A fixed time per move is sent as a clock with no increment."""
    if clock is None:
        return {"type": "unlimited"}
    if not is_real_time(clock):
        return {"type": CORRESPONDENCE, "daysPerTurn": int(clock.per_move // SECONDS_PER_DAY)}
    limit, increment = math.ceil(round(starting_time(clock), 2)), int(increment_of(clock))
    shown = f"{limit / 60:.3g}+{increment}"
    return {"type": "clock", "limit": limit, "increment": increment, "show": shown}


def is_chess960(info: TableInfo) -> bool:
    return info.game == CHESS960_SPEC


def perf(info: TableInfo) -> str:
    """The key of the rating that a game counts towards."""
    return "chess960" if is_chess960(info) else speed(info.clock)


def source(info: TableInfo) -> str:
    against_ai = any(seat.kind == "ai" for seat in info.seats)
    return "api" if info.match else "ai" if against_ai else "friend"


def variant(info: TableInfo) -> Json:
    if is_chess960(info):
        return {"key": "chess960", "name": "Chess960", "short": "960"}
    if info.start in (None, START):
        return {"key": "standard", "name": "Standard", "short": "Std"}
    return {"key": "fromPosition", "name": "From Position", "short": "FEN"}


def initial_fen(info: TableInfo) -> str:
    if is_chess960(info):
        return info.start or START  # Bots build a Chess960 board from this, so it is always a FEN.
    return "startpos" if info.start in (None, START) else str(info.start)


def outcome(result: Result | None) -> Json:
    """The `status` field, and `winner` if there is one."""
    if result is None:
        return {"status": "started"}
    if result.scores is None:
        return {"status": "aborted"}
    if result.scores[0] == result.scores[1]:
        return {"status": _STATUSES.get(result.reason, "draw")}
    winner = COLOURS[result.scores[1] > result.scores[0]]
    return {"status": _STATUSES.get(result.reason, "resign"), "winner": winner}
