"""Checks a move, and returns the events that it causes."""

import dataclasses
from collections.abc import Hashable

from plyhall_games.core.errors import AmbiguousMove, IllegalMove, InvalidMove, MalformedMove
from plyhall_protocol.errors import ErrorCode, RequestError
from plyhall_server.table import clocks, forfeits
from plyhall_server.table.adjudication import adjudicate
from plyhall_server.table.commands import MakeMove
from plyhall_server.table.events import Ended, Event, Moved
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
    if command.seat != table.mover:
        cause = "the game is adjourned" if table.adjourned else "it is not your turn"
        raise RequestError(ErrorCode.NOT_YOUR_TURN, cause)
    clock_update = clocks.charge(table, command, now)
    if clock_update.flagged:
        return forfeits.forfeit(table, command.seat, "time")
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
        action = _chosen_action(table, command.move)
    except InvalidMove as error:
        if table.setup.match and not command.by_person:
            return forfeits.forfeit(table, command.seat, "illegal move", str(error))
        raise refusal_of(error) from None
    moved = Moved(
        at=now,
        seat=command.seat,
        move=game.move_text(table.state, action),
        charged=clock_update.charged,
        lag_compensation=clock_update.lag_compensation,
        clock=clock_update.clock,
        evaluation=command.evaluation,
        line=command.line,
    )
    state = table.cached_successor(moved.move, action)
    following = forfeits.forced_events(table, state, table.forfeits)
    if match and not (following and isinstance(following[-1], Ended)):
        ending = adjudicate(table, moved, state, match.adjudication)
        following = [ending] if ending else following
    return [moved, *following]


def refusal_of(error: InvalidMove) -> RequestError:
    return RequestError(_CODES.get(type(error), ErrorCode.ILLEGAL_MOVE), str(error))


def is_legal(table: Table, move: str) -> bool:
    try:
        _chosen_action(table, move)
    except InvalidMove:
        return False
    return True


def _chosen_action(table: Table, move: str) -> Hashable:
    """Parses a player's move. Raises `InvalidMove`, also for the action that withdraws a seat."""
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
        if entry.turn == command.turn and isinstance(made := entry.event, Moved):
            try:
                action = table.game.parse_move(entry.state, command.move)
            except InvalidMove:
                return None
            same = (command.seat, table.game.move_text(entry.state, action)) == (
                made.seat,
                made.move,
            )
            return entry if same else None
    return None
