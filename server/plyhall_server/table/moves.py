"""Judges a move."""

from collections.abc import Hashable

from plyhall_games.core.errors import AmbiguousMove, IllegalMove, InvalidMove, MalformedMove
from plyhall_protocol.errors import ErrorCode, RequestError
from plyhall_server.table import clocks, forfeits
from plyhall_server.table.adjudication import adjudicate
from plyhall_server.table.commands import Play
from plyhall_server.table.events import Ended, Event, Moved
from plyhall_server.table.state import Entry, Table

_CODES = {MalformedMove: ErrorCode.MALFORMED_MOVE, AmbiguousMove: ErrorCode.AMBIGUOUS_MOVE}


def judge_move(table: Table, play: Play, now: float) -> list[Event]:
    """The move and the result that it brings are returned, and so committed, together."""
    if play.turn != table.turn:
        raise RequestError(
            ErrorCode.STALE_TURN, f"that move was for turn {play.turn}; this is {table.turn}"
        )
    if play.seat != table.mover:
        raise RequestError(ErrorCode.NOT_YOUR_TURN, "it is not your turn")
    bill = clocks.bill(table, play, now)
    if bill.flagged:
        return forfeits.forfeit(table, play.seat, "time")

    game = table.game
    try:
        action = _chosen_action(table, play.move)
    except InvalidMove as error:
        if table.setup.match:
            return forfeits.forfeit(table, play.seat, "illegal move", str(error))
        raise RequestError(_CODES.get(type(error), ErrorCode.ILLEGAL_MOVE), str(error)) from None
    moved = Moved(
        at=now,
        seat=play.seat,
        move=game.move_text(table.state, action),
        charged=bill.charged,
        forgiven=bill.forgiven,
        clock=bill.clock,
        judgement=play.judgement,
    )
    state = table.foresee(moved.move, action)
    sequel = forfeits.sequel(table, state, table.departures)
    match = table.setup.match
    if match and not (sequel and isinstance(sequel[-1], Ended)):
        verdict = adjudicate(table, moved, state, match.adjudication)
        sequel = [verdict] if verdict else sequel
    return [moved, *sequel]


def is_legal(table: Table, move: str) -> bool:
    try:
        _chosen_action(table, move)
    except InvalidMove:
        return False
    return True


def _chosen_action(table: Table, move: str) -> Hashable:
    """Raises `InvalidMove`, also for a withdrawal, which the rules read but no player may make."""
    action = table.action(move)
    if move not in table.legal and action is not None:
        seats = range(len(table.seats))
        if any(action == table.game.withdrawal(table.state, seat) for seat in seats):
            raise IllegalMove("leaving is not a move; resign instead")
    return action


def earlier_copy(table: Table, play: Play) -> Entry | None:
    """The entry for this very move, if it was made before and this is a resend."""
    for entry in reversed(table.log):
        if entry.turn < play.turn:
            break
        if entry.turn == play.turn and isinstance(made := entry.event, Moved):
            try:
                action = table.game.parse_move(entry.state, play.move)
            except InvalidMove:
                return None
            same = (play.seat, table.game.move_text(entry.state, action)) == (made.seat, made.move)
            return entry if same else None
    return None
