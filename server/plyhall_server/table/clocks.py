"""Clock arithmetic: the time that a move is charged, and the deadline for the next one."""

import math

from msgspec import Struct
from msgspec.structs import replace

from plyhall_games.core.game import CHANCE
from plyhall_games.core.marking import Marking
from plyhall_protocol import time_controls
from plyhall_server.common.limits import Timeouts
from plyhall_server.table import sitting_out
from plyhall_server.table.commands import MakeMove
from plyhall_server.table.events import LastTurn, Moved
from plyhall_server.table.state import Table

_REPORTING_SECONDS = 1.0
"""How late a runner that times its own programs may be with a move that was made in time."""


class ClockUpdate(Struct, gc=False):
    """What a move does to its player's clock."""

    charged: float = 0
    lag_compensation: float = 0
    clock: float | None = None
    flagged: bool = False
    period_moves: int = 0


def clock_runs(table: Table) -> bool:
    if table.round:
        return any(is_timed(table, seat) for seat in table.movers)
    return table.mover is not None and is_timed(table, table.mover)


def is_timed(table: Table, mover: int) -> bool:
    """Outside matches a seat's first move is free, so that nobody loses time by arriving late."""
    if not table.setup.clock or mover == CHANCE:
        return False
    return bool(table.setup.match or table.moves_made[mover])


def clocks_at(table: Table, now: float) -> tuple[float, ...]:
    readings = list(table.clocks)
    for seat in table.movers:
        if is_timed(table, seat):
            left = time_controls.time_during_move(readings[seat], now - table.turn_began)
            readings[seat] = _rounded(left)
    return tuple(readings)


def elapsed_for_delays(table: Table, now: float) -> tuple[float, ...]:
    """How long each clock has run in this turn, if some seat has a delay. Else it is empty."""
    seats = range(len(table.seats))
    if not any(control and control.delay for control in map(table.setup.clock_of, seats)):
        return ()
    running = {seat: now - table.turn_began for seat in table.movers if is_timed(table, seat)}
    if table.ending and (last := table.ending.last_turn):
        running = {last.seat: last.charged}
    return tuple(_rounded(running.get(seat, 0)) for seat in seats)


def clocks_to_resume_with(table: Table, now: float) -> tuple[float, ...]:
    """The readings for an adjournment. The turn will begin afresh, and so will its delay."""
    controls = filter(None, map(table.setup.clock_of, range(len(table.seats))))
    return tuple(
        _rounded(min(began, left + control.delay))
        for control, began, left in zip(controls, table.clocks, clocks_at(table, now), strict=True)
    )


def charge(table: Table, play: MakeMove, now: float) -> ClockUpdate:
    if play.seat == CHANCE:
        return ClockUpdate()
    taken = now - table.turn_began if play.thinking_time is None else play.thinking_time
    clock = table.setup.clock_of(play.seat)
    if clock is None:
        return ClockUpdate(charged=_rounded(taken))
    remaining = table.clocks[play.seat]
    if not is_timed(table, play.seat):
        return ClockUpdate(clock=remaining)
    lag_compensation = min(taken, _max_lag_compensation(table, play.seat, play.lag))
    charged = taken - lag_compensation
    # Outside a match, a slow server is no reason for its own player to lose.
    can_flag = table.setup.match or table.seats[play.seat].kind == "user"
    if can_flag and charged > remaining + _margin(table):
        return ClockUpdate(flagged=True)
    if isinstance(table.game, Marking) and table.game.is_mark(play.move) and not table.setup.match:
        clock = replace(clock, increment=0)  # Or marking to and fro would buy time to play on.
    if play.seat in table.berserkers:
        clock = table.seats[play.seat].clock or replace(clock, increment=0)
    to_make = clock.period_moves and period_moves(table, play.seat)
    left, to_make = time_controls.after_move(
        clock, remaining, charged, table.moves_made[play.seat], to_make
    )
    return ClockUpdate(
        _rounded(charged), _rounded(lag_compensation), _rounded(left), False, to_make
    )


def period_moves(table: Table, seat: int) -> int:
    """The moves to make in a Canadian period. The last move holds it, so a takeback restores it."""
    for entry in reversed(table.plies):
        if isinstance(entry.event, Moved) and entry.event.seat == seat:
            return entry.event.period_moves
    return 0


def last_turn(
    table: Table, seat: int | None, now: float, thinking_time: float | None = None
) -> LastTurn | None:
    """The time spent on a turn that ends now without a move, if it is a seat's turn."""
    if seat is None or seat == CHANCE or (table.clocks and not is_timed(table, seat)):
        return None
    taken = now - table.turn_began if thinking_time is None else thinking_time
    left = time_controls.time_during_move(table.clocks[seat], taken) if table.clocks else None
    return LastTurn(seat=seat, charged=_rounded(taken), clock=left and _rounded(left))


def moves_to_go(table: Table, seat: int) -> int | None:
    control = table.setup.clock_of(seat)
    return time_controls.moves_to_go(control, table.moves_made[seat]) if control else None


def deadline(table: Table, timeouts: Timeouts, lag: float) -> float:
    """The table time at which waiting ends. The server's own players are timed by their jobs."""
    if table.adjourned:
        return table.turn_began + timeouts.solo
    if table.status == "waiting":
        if table.setup.is_correspondence:
            return max(timeouts.idle, *table.clocks)
        return timeouts.first_move if table.setup.is_scheduled else timeouts.idle
    if table.missing and table.missing_in_play():
        return 0
    if table.round and table.movers:
        return min(move_deadline(table, seat, timeouts, lag) for seat in table.movers)
    return move_deadline(table, table.mover, timeouts, lag)


def move_deadline(table: Table, mover: int | None, timeouts: Timeouts, lag: float) -> float:
    if mover is None or mover == CHANCE or table.seats[mover].kind != "user":
        return math.inf
    match = table.setup.match
    if is_timed(table, mover):
        wait = table.clocks[mover] + _margin(table) + _max_lag_compensation(table, mover, lag)
    elif match:
        wait = match.move_timeout
    elif mover in table.sitting_out:
        wait = sitting_out.shortest_turn(table, mover)
    elif table.setup.is_correspondence:
        wait = table.clocks[mover]
    elif table.setup.tournament and not table.moves_made[mover]:
        wait = timeouts.first_move
    elif table.is_solo:
        wait = timeouts.solo
    else:
        wait = timeouts.first_move if table.setup.clock else timeouts.idle
    return table.turn_began + wait + (_REPORTING_SECONDS if table.is_runners_own else 0)


def _max_lag_compensation(table: Table, seat: int, lag: float) -> float:
    return 0.0 if table.seats[seat].local else min(lag, table.lag_quotas[seat])


def _rounded(seconds: float) -> float:
    """Rounds to 0.1 ms. `round(seconds, 4)` would make a slow decimal conversion."""
    return round(seconds * 10_000) / 10_000


def _margin(table: Table) -> float:
    return table.setup.match.margin if table.setup.match else 0.0
