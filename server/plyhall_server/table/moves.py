"""Checks a move, and returns the events that it causes."""

import dataclasses
from collections.abc import Hashable
from itertools import takewhile

from plyhall_games.core.errors import AmbiguousMove, IllegalMove, InvalidMove, MalformedMove
from plyhall_protocol.errors import ErrorCode, RequestError
from plyhall_server.table import clocks, endings, forfeits, sitting_out
from plyhall_server.table.adjudication import adjudicate
from plyhall_server.table.commands import MakeMove
from plyhall_server.table.events import Ended, Event, Moved, Submitted
from plyhall_server.table.state import Entry, Table

_CODES = {MalformedMove: ErrorCode.MALFORMED_MOVE, AmbiguousMove: ErrorCode.AMBIGUOUS_MOVE}


def judge_moves(table: Table, command: MakeMove, now: float) -> list[Event]:
    """Judges a move and those `following` it. Any that come after the game's end are dropped."""
    events = _judge_move(table, command, now)
    if command.following:
        table = table.draft()
    for move in command.following:
        if not isinstance(events[-1], Moved):
            break
        table.apply(events[-1])
        assert table.mover is not None
        events += _judge_move(table, dataclasses.replace(move, seat=table.mover), now)
    return events


def _judge_move(table: Table, command: MakeMove, now: float) -> list[Event]:
    """Returns the move together with any ending that it causes, so both are in one commit."""
    if command.turn != table.turn:
        raise RequestError(
            ErrorCode.STALE_TURN, f"that move was for turn {command.turn}; this is {table.turn}"
        )
    if command.seat not in table.movers:
        cause = "the game is adjourned" if table.adjourned else "it is not your turn"
        if table.round and command.seat in table.round.submitted:
            cause = "you have chosen already"
        raise RequestError(ErrorCode.NOT_YOUR_TURN, cause)
    clock_update = clocks.charge(table, command, now)
    if clock_update.flagged:
        return forfeits.time_out(table, command.seat, "time", now)
    if clock_update.clock is not None and sitting_out.is_allowed(table):
        clock_update.clock = max(clock_update.clock, sitting_out.least_clock(table, command.seat))
    match = table.setup.match
    if (
        match
        and not table.clocks
        and clock_update.charged > match.move_timeout
        and table.is_runners_own
    ):
        return forfeits.forfeit(table, command.seat, "no answer")

    game = table.game
    try:
        action = _chosen_action(table, command.seat, command.move)
    except InvalidMove as error:
        if table.setup.match and not command.by_person:
            return forfeits.forfeit(table, command.seat, "illegal move", str(error))
        raise refusal_of(error) from None
    moved = Moved(
        at=now,
        seat=command.seat,
        move=game.move_text(table.state_for(command.seat), action),
        charged=clock_update.charged,
        lag_compensation=clock_update.lag_compensation,
        clock=clock_update.clock,
        period_moves=clock_update.period_moves,
        evaluation=command.evaluation,
        line=command.line,
        fallback=command.fallback,
    )
    if command.may_face_program and moved.move in game.facts.concessions:
        cause = "your opponent is a program, or away, and cannot be sent a concession"
        raise RequestError(ErrorCode.NOT_ALLOWED, f"{cause}; play on, or resign")
    if table.round:
        return _choose_in_round(table, moved)
    state = table.cached_successor(moved.move, action)
    following = forfeits.forced_events(table, state, table.forfeits)
    if match and not (following and isinstance(following[-1], Ended)):
        ending = adjudicate(table, moved, state, match.adjudication)
        following = [ending] if ending else following
    return [moved, *following]


def _choose_in_round(table: Table, moved: Moved) -> list[Event]:
    if len(table.movers) > 1:
        return [Submitted(moved=moved)]
    events = forfeits.finish_round(table, [moved], table.forfeits)
    match = table.setup.match
    limit = match.adjudication.max_plies if match else None
    if limit and len(table.plies) + len(events) >= limit and not isinstance(events[-1], Ended):
        events.append(endings.drawn(table, table.state, "move limit"))
    return events


def refusal_of(error: InvalidMove) -> RequestError:
    return RequestError(_CODES.get(type(error), ErrorCode.ILLEGAL_MOVE), str(error))


def is_legal(table: Table, seat: int, move: str) -> bool:
    try:
        _chosen_action(table, seat, move)
    except InvalidMove:
        return False
    return True


def _chosen_action(table: Table, mover: int, move: str) -> Hashable:
    """Parses a player's move. Raises `InvalidMove`, also for the action that withdraws a seat."""
    if table.round:
        parsed: Hashable = table.game.parse_move(table.state_for(mover), move)
        return parsed
    action = table.action(move)
    if move not in table.listed_moves and action is not None:
        seats = range(len(table.seats))
        withdraws = any(action == table.game.withdrawal(table.state, seat) for seat in seats)
        if withdraws and move not in table.legal:
            raise IllegalMove("leaving is not a move; resign instead")
    return action


def earlier_copy(table: Table, command: MakeMove) -> Entry | None:
    """The log entry for this same move, if the command is a resend."""
    for entry in reversed(table.log):
        if entry.turn < command.turn:
            break
        made, state = entry.event, entry.state
        if isinstance(made, Submitted) and table.round and entry.turn == table.turn:
            state = table.state_for(made.moved.seat)
            made = made.moved
        if entry.turn == command.turn and isinstance(made, Moved) and made.seat == command.seat:
            try:
                action = table.game.parse_move(state, command.move)
            except InvalidMove:
                return None
            return entry if table.game.move_text(state, action) == made.move else None
    return None


def resent_after(table: Table, entry: Entry) -> int:
    """The sequence above which to send events again, for the resend of the move in `entry`."""
    earlier = takewhile(lambda each: each.turn == entry.turn, reversed(table.log[: entry.sequence]))
    return (
        min(each.sequence for each in earlier if each is entry or isinstance(each.event, Moved)) - 1
    )
