"""What a tournament's table does about a missing player, berserk, and an organiser's decisions."""

from typing import Final

from plyhall_protocol import time_controls
from plyhall_protocol.errors import ErrorCode, RequestError
from plyhall_server.table import endings, forfeits
from plyhall_server.table.commands import AddTime
from plyhall_server.table.events import ClockSet, Event, SeatTaken
from plyhall_server.table.state import Table

_ADJUDICATED: Final = "the organiser's decision"
_EXPECTED_MOVES: Final = 40


def time_out_waiting(table: Table) -> list[Event]:
    """Follows the grace for sitting down. If two have come, the game begins without the rest."""
    absent = [index for index, seat in enumerate(table.seats) if not seat.taken]
    missing = sorted({*absent, *table.missing})
    if len(table.seats) - len(missing) < 2:
        return [endings.aborted("no-show", tuple(missing))]
    return leave(table, absent[0], "no-show")


def leave(table: Table, seat: int, reason: str) -> list[Event]:
    """A seat's player does not come, or is gone. The tournament scores an abort as a forfeit."""
    if table.status == "playing":
        if len(table.seats) > 2 or all(table.moves_made):
            return forfeits.forfeit(table, seat, reason)
    elif seat in table.missing:
        return []
    elif len(table.seats) - len({seat, *table.missing}) >= 2:
        occupant = table.seats[seat]
        name, shown = occupant.name or "", occupant.display_name
        return [SeatTaken(seat=seat, name=name, display_name=shown, missing=reason)]
    return [endings.aborted(reason, tuple(sorted({seat, *table.missing})))]


def berserk(table: Table, seat: int) -> list[Event]:
    """Halves the main time, and removes the increment, overtime or delay.

    As on Lichess, a clock that consists mostly of those loses only them.
    """
    context, control = table.setup.tournament, table.setup.clock_of(seat)
    if not (context and context.allows_berserk and control):
        raise RequestError(ErrorCode.NOT_ALLOWED, "berserk is for arena games with a clock")
    if seat in table.berserkers:
        return []
    if table.moves_made[seat]:
        raise RequestError(ErrorCode.NOT_ALLOWED, "berserk must come before your first move")
    each_move = control.increment + time_controls.free_seconds(control)
    penalty = 0 if control.base < _EXPECTED_MOVES * each_move else control.base / 2
    main_time = time_controls.reading(control, table.clocks[seat]).seconds
    return [ClockSet(seat=seat, clock=main_time - penalty, berserk=True)]


def add_time(table: Table, command: AddTime) -> list[Event]:
    if not table.clocks:
        raise RequestError(ErrorCode.NOT_ALLOWED, "this game has no clock")
    return [
        ClockSet(seat=seat, clock=table.clocks[seat] + command.seconds) for seat in command.seats
    ]


def adjudicate(table: Table, scores: tuple[float, ...]) -> list[Event]:
    """Ends a game with an organiser's result. One that had hardly begun leaves no rated record."""
    if not all(table.moves_made) or not any(scores):
        return [endings.aborted(_ADJUDICATED)]
    return [endings.decided(table, table.state, [2 * score - 1 for score in scores], _ADJUDICATED)]
