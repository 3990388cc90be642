"""What a player does at a table."""

import time
from collections.abc import Callable

from plyhall_protocol.client import requests
from plyhall_protocol.client.replies import Chat, Done, Error, Update
from plyhall_protocol.errors import ErrorCode, RequestError
from plyhall_protocol.text import printable
from plyhall_server.api.handlers.context import Caller, handles
from plyhall_server.api.handlers.join import own_seat
from plyhall_server.live.actor import Outcome, TableActor
from plyhall_server.live.archive import find_table, open_finished
from plyhall_server.table import commands
from plyhall_server.table.events import Judgement, Moved
from plyhall_server.table.moves import earlier_copy
from plyhall_server.table.player_view import Viewpoint
from plyhall_server.table.state import Table

_TOO_LATE = RequestError(ErrorCode.GAME_OVER, "the game is over")


def move(
    caller: Caller, host: TableActor, message: requests.Move, on_settled: Callable[[bool], None]
) -> None:
    """The hot path, so it takes no task. `on_settled` hears whether a new move was made."""
    peer, table, arrived = caller.peer, host.table, time.perf_counter()
    held = host.audience.seats_held(peer)
    if not held:
        peer.send(
            _move_error(
                message, RequestError(ErrorCode.NOT_ALLOWED, "join this table to move at it")
            )
        )
        on_settled(False)
        return
    viewpoint = held.get(_seat_for_turn(table, message.turn)) or next(iter(held.values()))
    play = _play(message, viewpoint, peer.lag)

    def on_outcome(outcome: Outcome) -> None:
        made = isinstance(outcome, list) and bool(outcome) and isinstance(outcome[0], Moved)
        if made:
            caller.hall.metrics.move_latency.observe(time.perf_counter() - arrived)
        elif outcome == [] and (entry := earlier_copy(table, play)):
            peer.send(host.update(viewpoint, entry.sequence - 1))
        else:
            refusal = outcome if isinstance(outcome, RequestError) else _TOO_LATE
            peer.send(_move_error(message, refusal, host.update(viewpoint, table.sequence)))
        on_settled(made)

    host.submit(play, on_outcome)


async def late_move(caller: Caller, message: requests.Move) -> Error | Update:
    """A move for a table that has left memory: perhaps a resend of the very last one."""
    try:
        finished = await open_finished(caller.hall.store, message.table)
    except RequestError as refusal:
        return _move_error(message, refusal)
    table = finished.table
    seat = own_seat(caller, table, _seat_for_turn(table, message.turn))
    viewpoint = Viewpoint(own_seat(caller, table, seat), False, True)
    if seat is not None and (entry := earlier_copy(table, _play(message, viewpoint, 0))):
        return finished.update(viewpoint, entry.sequence - 1)
    return _move_error(message, _TOO_LATE, finished.update(viewpoint, table.sequence))


@handles(requests.Resign)
async def resign(caller: Caller, request: requests.Resign) -> Done:
    detail = printable(request.detail)
    return await _act(caller, request, lambda seat: commands.Resign(seat, request.reason, detail))


@handles(requests.Abort)
async def abort(caller: Caller, request: requests.Abort) -> Done:
    return await _act(caller, request, commands.Abort)


@handles(requests.Offer)
async def offer(caller: Caller, request: requests.Offer) -> Done:
    return await _act(caller, request, lambda seat: commands.Offer(seat, request.kind))


@handles(requests.Answer)
async def answer(caller: Caller, request: requests.Answer) -> Done:
    kind, accept = request.kind, request.accept
    return await _act(caller, request, lambda seat: commands.Answer(seat, kind, accept))


@handles(requests.Say)
async def say(caller: Caller, request: requests.Say) -> Done:
    """Spectators hear the players, but only each other hear them, so that nobody can coach."""
    peer, hall = caller.peer, caller.hall
    line = Chat(table=request.table, name=peer.require_name(), text=_checked_chat(caller, request))
    host = hall.hosts.get(request.table)
    if host is None:
        table = (await open_finished(hall.store, request.table)).table
        _require_seat(caller, table, request.seat)
        for owner in {seat.owner for seat in table.seats if seat.owner}:
            hall.tell_user(owner, line)
    elif own_seat(caller, host.table, request.seat) is not None:
        await _act(caller, request, lambda seat: commands.Say(seat, line.text))
    elif host in peer.hosts:
        host.audience.publish(lambda viewpoint: None if viewpoint.is_player else line)
    else:
        raise RequestError(ErrorCode.NOT_ALLOWED, "watch this table to talk at it")
    return Done(id=request.id)


def _checked_chat(caller: Caller, request: requests.Say) -> str:
    most, text = caller.hall.limits.chat_characters, request.text.strip()
    if not 0 < len(text) <= most:
        raise RequestError(
            ErrorCode.LIMIT, f"a line of chat has 1 to {most} characters, not {len(text)}"
        )
    if printable(text) != text:
        raise RequestError(
            ErrorCode.BAD_REQUEST, "chat must be one line of text, with no control characters"
        )
    if not caller.services.chat_allowances[caller.peer.user or ""].try_spend():
        raise RequestError(ErrorCode.LIMIT, "you are talking too fast; wait a moment")
    return text


async def _act(
    caller: Caller, request: requests.TableRequest, command_for: Callable[[int], commands.Command]
) -> Done:
    host = caller.hall.hosts.get(request.table)
    table = await find_table(caller.hall, request.table)
    if caller.stamp(request) not in table.requests:
        command = command_for(_require_seat(caller, table, request.seat))
        command.request = caller.stamp(request)
        if host is None:
            raise RequestError(ErrorCode.GAME_OVER, "the game is over")
        await host.ask(command)
    return Done(id=request.id)


def _require_seat(caller: Caller, table: Table, wanted: int | None) -> int:
    seat = own_seat(caller, table, wanted)
    if seat is None:
        raise RequestError(ErrorCode.NOT_ALLOWED, "you have no seat at this table")
    return seat


def _seat_for_turn(table: Table, turn: int) -> int | None:
    """Whose turn that was, which tells apart the seats of a connection that holds several."""
    if turn == table.turn:
        return table.mover
    for entry in reversed(table.plies):
        if entry.turn == turn and isinstance(entry.event, Moved):
            return entry.event.seat
    return None


def _play(message: requests.Move, viewpoint: Viewpoint, lag: float) -> commands.Play:
    assert viewpoint.seat is not None
    said = message.evaluation
    judgement = Judgement(score=said.score, depth=said.depth, win_in=said.win_in) if said else None
    return commands.Play(viewpoint.seat, message.turn, message.move, lag, judgement=judgement)


def _move_error(
    message: requests.Move, refusal: RequestError, state: Update | None = None
) -> Error:
    return Error(
        code=refusal.code, message=str(refusal), table=message.table, turn=message.turn, state=state
    )
