"""What a move costs, and how long a table waits for one."""

import math
from dataclasses import dataclass

from plyhall_games.core.game import CHANCE
from plyhall_server.table.commands import Play
from plyhall_server.table.state import Table


@dataclass(frozen=True)
class Patience:
    """How many seconds a table waits where no clock is running."""

    first_move: float
    idle: float
    solo: float


@dataclass(slots=True)
class Bill:
    charged: float = 0
    forgiven: float = 0
    clock: float | None = None
    flagged: bool = False


def clock_runs(table: Table) -> bool:
    """Outside matches a seat's first move is free, so that nobody loses time by arriving late."""
    if not table.setup.clock or table.mover is None or table.mover == CHANCE:
        return False
    return bool(table.setup.match or table.moves_made[table.mover])


def clocks_at(table: Table, now: float) -> tuple[float, ...]:
    readings = list(table.clocks)
    if table.mover is not None and clock_runs(table):
        readings[table.mover] = max(0.0, _tidy(readings[table.mover] - now + table.turn_began))
    return tuple(readings)


def bill(table: Table, play: Play, now: float) -> Bill:
    if play.seat == CHANCE:
        return Bill()
    taken = now - table.turn_began if play.thinking_time is None else play.thinking_time
    clock = table.setup.clock
    if clock is None:
        return Bill(charged=_tidy(taken))
    remaining = table.clocks[play.seat]
    if not clock_runs(table):
        return Bill(clock=remaining)
    forgiven = min(taken, _forgivable(table, play.seat, play.lag))
    charged = taken - forgiven
    # Outside a match, a slow server is no reason for its own player to lose.
    can_flag = table.setup.match or table.seats[play.seat].kind == "user"
    if can_flag and charged > remaining + _margin(table):
        return Bill(flagged=True)
    left = clock.per_move or max(0.0, remaining - charged) + clock.increment
    return Bill(_tidy(charged), _tidy(forgiven), _tidy(left))


def deadline(table: Table, patience: Patience, lag: float) -> float:
    """The table time at which waiting ends. The server's own players are timed by their runner."""
    match = table.setup.match
    if table.status == "waiting":
        return patience.first_move if match else patience.idle
    mover = table.mover
    if mover is None or mover == CHANCE or table.seats[mover].kind != "user":
        return math.inf
    if clock_runs(table):
        wait = table.clocks[mover] + _margin(table) + _forgivable(table, mover, lag)
    elif match:
        wait = match.patience
    elif table.is_solo:
        wait = patience.solo
    else:
        wait = patience.first_move if table.setup.clock else patience.idle
    return table.turn_began + wait


def _forgivable(table: Table, seat: int, lag: float) -> float:
    return 0.0 if table.seats[seat].local else min(lag, table.lag_allowances[seat])


def _tidy(seconds: float) -> float:
    """To a tenth of a millisecond; `round(seconds, 4)` would make a slow decimal conversion."""
    return round(seconds * 10_000) / 10_000


def _margin(table: Table) -> float:
    return table.setup.match.margin if table.setup.match else 0.0
