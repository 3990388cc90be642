"""Turns a command into events, or refuses it. It changes nothing."""

from typing import Final

from msgspec.structs import replace

from plyhall_protocol.errors import ErrorCode, RequestError
from plyhall_protocol.text import name_key
from plyhall_server.common.limits import Timeouts
from plyhall_server.table import (
    clocks,
    commands,
    endings,
    forfeits,
    offers,
    sitting_out,
    tournament_rules,
)
from plyhall_server.table.commands import Command
from plyhall_server.table.events import ChatPosted, Ended, Event, Left, SeatTaken, SeatVacated
from plyhall_server.table.moves import earlier_copy, judge_moves
from plyhall_server.table.state import Table

MAX_EVENTS: Final = 20_000
MAX_CHAT_LINES: Final = 1_000


def decide(table: Table, command: Command, now: float, timeouts: Timeouts) -> list[Event]:
    """The command's events: none if there is nothing to do, as for a resend.

    Raises `RequestError` if the command is refused.
    """
    if command.request in table.requests:
        return []
    if (
        isinstance(command, commands.MakeMove)
        and (command.turn < table.turn or table.round)
        and earlier_copy(table, command)
    ):
        return []
    if table.status == "over":
        raise RequestError(ErrorCode.GAME_OVER, "the game is over")
    now = max(now, table.time)
    events = _events_for(table, command, now, timeouts)
    if events and isinstance(events[-1], Ended):
        events[-1] = endings.with_fallbacks(table, events[-1], events)
    return [replace(event, at=now, request=command.request) for event in events]


def _events_for(table: Table, command: Command, now: float, timeouts: Timeouts) -> list[Event]:
    if table.sequence >= MAX_EVENTS:
        return [endings.aborted("too long")]
    if isinstance(command, commands.MakeMove):
        return judge_moves(table, command, now)
    match command:
        case commands.TakeSeat():
            return _take_seat(table, command)
        case commands.Abort(seat=seat, reason=reason):
            return _abort(table, seat, reason)
        case commands.Say(seat=seat, text=text):
            if table.chat_lines >= MAX_CHAT_LINES:
                raise RequestError(
                    ErrorCode.LIMIT, f"a table holds {MAX_CHAT_LINES} lines of chat at most"
                )
            return [ChatPosted(seat=seat, text=text)]
        case commands.Timeout(lag=lag):
            if now < clocks.deadline(table, timeouts, lag):
                return []
            due = {seat: clocks.move_deadline(table, seat, timeouts, lag) for seat in table.movers}
            return _time_out(table, tuple(seat for seat in due if due[seat] <= now), now)
        case commands.Abandon(seat=seat, reason=reason):
            return _abandon(table, seat, reason)
        case commands.SitOut(seat=seat):
            return forfeits.time_out(table, seat, "", now) if seat == table.mover else []
        case commands.Berserk(seat=seat):
            return tournament_rules.berserk(table, seat)
        case commands.AddTime():
            return tournament_rules.add_time(table, command)
        case commands.Adjudicate(scores=scores):
            return tournament_rules.adjudicate(table, scores)
        case commands.ServerAbort(reason=reason):
            return [endings.aborted(reason)]
    if table.status == "waiting":
        raise RequestError(ErrorCode.NOT_ALLOWED, "the game has not begun; abort it instead")
    match command:
        case commands.Resign(seat=seat, reason=reason, detail=detail):
            if seat not in table.seats_in_play():
                raise RequestError(
                    ErrorCode.NOT_ALLOWED, "your place is settled; watch the rest, or go"
                )
            events = forfeits.forfeit(table, seat, reason, detail)
            return _with_last_turn(table, events, now, command.thinking_time)
        case commands.Offer():
            return _with_last_turn(table, offers.propose(table, command, now), now)
        case commands.Answer():
            return _with_last_turn(table, offers.answer(table, command, now), now)
    raise TypeError(f"not a command: {command!r}")


def _with_last_turn(
    table: Table, events: list[Event], now: float, thinking_time: float | None = None
) -> list[Event]:
    """Notes the mover's time on an event that ends its turn, or its clock would jump back."""
    first = events[0] if events else None
    seat: int | None
    if isinstance(first, Ended):
        seat = next((each for each in first.by if each in table.movers), table.mover)
    elif isinstance(first, Left) and first.seat in table.movers:
        seat = first.seat
    else:
        return events
    spent = clocks.last_turn(table, seat, now, thinking_time)
    return [replace(first, last_turn=spent), *events[1:]]


def _take_seat(table: Table, command: commands.TakeSeat) -> list[Event]:
    own = table.seats_of(name_key(command.name))
    # A user who has a seat already, taken or reserved, may not take an open one.
    candidates = own or [
        index for index, seat in enumerate(table.seats) if not seat.taken and not seat.owner
    ]
    candidates = [index for index in candidates if command.seat in (None, index)]
    if not candidates:
        raise RequestError(
            ErrorCode.NOT_ALLOWED, "there is no seat for you at this table; watch it instead"
        )
    return (
        []
        if table.seats[candidates[0]].taken
        else [SeatTaken(seat=candidates[0], name=command.name, display_name=command.display_name)]
    )


def _abort(table: Table, seat: int, reason: str = "") -> list[Event]:
    if table.setup.tournament:
        if table.seats[seat].taken:
            raise RequestError(
                ErrorCode.NOT_ALLOWED, "a tournament game is played out, or resigned"
            )
        return tournament_rules.leave(table, seat, "declined")
    if table.status == "waiting":
        if not table.seats[seat].taken:
            return [endings.aborted("declined", (seat,), reason)]
        if not table.setup.seats[seat].owner:
            return [SeatVacated(seat=seat)]
    elif table.setup.match:
        raise RequestError(ErrorCode.NOT_ALLOWED, "a match game is played out")
    elif all(table.moves_made) and (table.setup.rated or not table.is_solo):
        raise RequestError(
            ErrorCode.NOT_ALLOWED, "everyone has moved, so it is too late to abort; resign"
        )
    return [endings.aborted("aborted", (seat,))]


def _time_out(table: Table, late: tuple[int, ...], now: float) -> list[Event]:
    """`late` has the seats whose moves are overdue."""
    if table.adjourned:
        return [endings.aborted("never resumed")]
    if table.setup.tournament and table.status == "waiting":
        return tournament_rules.time_out_waiting(table)
    if missing := table.missing_in_play():
        return tournament_rules.leave(table, missing[0], table.missing[missing[0]])
    if table.mover is None:
        absent = tuple(index for index, seat in enumerate(table.seats) if not seat.taken)
        return [endings.aborted("no-show", absent)]
    reason = "time" if clocks.is_timed(table, late[0]) else "no answer" if table.setup.match else ""
    if len(late) > 1 and set(late) >= set(table.seats_in_play()):
        # None of them may win by the order of the seats.
        level = [0] * len(table.seats)
        ending = endings.decided(table, table.state, level, reason, late)
        return [ending if reason else endings.aborted("no-show", late)]
    if reason or (sitting_out.is_allowed(table) and not table.is_solo):
        return forfeits.time_out(table, late[0], reason, now)
    return _abandon(table, late[0])


def _abandon(table: Table, seat: int, reason: str = "abandonment") -> list[Event]:
    if seat not in table.seats_in_play():
        return []
    if table.seats[seat].local:
        return [endings.aborted("interrupted")]  # The match's runner left, not the player.
    if table.setup.tournament:
        is_no_show = reason == "abandonment" and not table.moves_made[seat]
        return tournament_rules.leave(table, seat, "no-show" if is_no_show else reason)
    if table.status == "waiting":
        return _abort(table, seat)
    if table.setup.match or all(table.moves_made):
        return forfeits.forfeit(table, seat, reason)
    return [endings.aborted("no-show" if reason == "abandonment" else reason, (seat,))]
