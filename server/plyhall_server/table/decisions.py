"""Turns a command into events, or refuses it. It changes nothing."""

from typing import Final

from msgspec.structs import replace

from plyhall_protocol.errors import ErrorCode, RequestError
from plyhall_protocol.text import name_key
from plyhall_server.table import clocks, commands, endings, forfeits, offers
from plyhall_server.table.clocks import Patience
from plyhall_server.table.commands import Command
from plyhall_server.table.events import Event, Said, Sat, Stood
from plyhall_server.table.moves import earlier_copy, judge_move
from plyhall_server.table.state import Table

MAX_EVENTS: Final = 20_000
MAX_LINES_SAID: Final = 1_000


def decide(table: Table, command: Command, now: float, patience: Patience) -> list[Event]:
    """No events means that there is nothing to do, as for a resend. Raises `RequestError`."""
    if command.request in table.requests:
        return []
    if (
        isinstance(command, commands.Play)
        and command.turn < table.turn
        and earlier_copy(table, command)
    ):
        return []
    if table.status == "over":
        raise RequestError(ErrorCode.GAME_OVER, "the game is over")
    now = max(now, table.time)
    return [
        replace(event, at=now, request=command.request)
        for event in _consequences(table, command, now, patience)
    ]


def _consequences(table: Table, command: Command, now: float, patience: Patience) -> list[Event]:
    if table.sequence >= MAX_EVENTS:
        return [endings.aborted("too long")]
    match command:
        case commands.Play():
            return judge_move(table, command, now)
        case commands.Sit():
            return _sit(table, command)
        case commands.Abort(seat=seat):
            return _abort(table, seat)
        case commands.Say(seat=seat, text=text):
            if table.lines_said >= MAX_LINES_SAID:
                raise RequestError(
                    ErrorCode.LIMIT, f"a table holds {MAX_LINES_SAID} lines of chat at most"
                )
            return [Said(seat=seat, text=text)]
        case commands.Expire(lag=lag):
            return _expire(table) if now >= clocks.deadline(table, patience, lag) else []
        case commands.Desert(seat=seat):
            return _desert(table, seat)
        case commands.Cancel(reason=reason):
            return [endings.aborted(reason)]
    if table.status == "waiting":
        raise RequestError(ErrorCode.NOT_ALLOWED, "the game has not begun; abort it instead")
    match command:
        case commands.Resign(seat=seat, reason=reason, detail=detail):
            if seat not in table.seats_in_play():
                raise RequestError(
                    ErrorCode.NOT_ALLOWED, "your place is settled; watch the rest, or go"
                )
            return forfeits.forfeit(table, seat, reason, detail)
        case commands.Offer():
            return offers.propose(table, command)
        case commands.Answer():
            return offers.answer(table, command)
    raise TypeError(f"not a command: {command!r}")


def _sit(table: Table, sit: commands.Sit) -> list[Event]:
    own = table.seats_of(name_key(sit.name))
    # Whoever has a seat already, or has one kept, takes no open one.
    candidates = own or [
        index for index, seat in enumerate(table.seats) if not seat.taken and not seat.owner
    ]
    candidates = [index for index in candidates if sit.seat in (None, index)]
    if not candidates:
        raise RequestError(
            ErrorCode.NOT_ALLOWED, "there is no seat for you at this table; watch it instead"
        )
    return [] if table.seats[candidates[0]].taken else [Sat(seat=candidates[0], name=sit.name)]


def _abort(table: Table, seat: int) -> list[Event]:
    if table.status == "waiting":
        if not table.seats[seat].taken:
            return [endings.aborted("declined", (seat,))]
        if not table.setup.seats[seat].owner:
            return [Stood(seat=seat)]
    elif table.setup.match:
        raise RequestError(ErrorCode.NOT_ALLOWED, "a match game is played out")
    elif all(table.moves_made) and (table.setup.rated or not table.is_solo):
        raise RequestError(
            ErrorCode.NOT_ALLOWED, "everyone has moved, so it is too late to abort; resign"
        )
    return [endings.aborted("aborted", (seat,))]


def _expire(table: Table) -> list[Event]:
    if table.mover is None:
        absent = tuple(index for index, seat in enumerate(table.seats) if not seat.taken)
        return [endings.aborted("no-show", absent)]
    if clocks.clock_runs(table):
        return forfeits.forfeit(table, table.mover, "time")
    if table.setup.match:
        return forfeits.forfeit(table, table.mover, "no answer")
    return _desert(table, table.mover)


def _desert(table: Table, seat: int) -> list[Event]:
    if seat not in table.seats_in_play():
        return []
    if table.seats[seat].local:
        return [endings.aborted("interrupted")]  # The runner went, which is no player's fault.
    if table.status == "waiting":
        return _abort(table, seat)
    if table.setup.match or all(table.moves_made):
        return forfeits.forfeit(table, seat, "abandonment")
    return [endings.aborted("no-show", (seat,))]
