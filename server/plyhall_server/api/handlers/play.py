"""Requests at a table: moves, resignation, offers and chat."""

import time
from collections.abc import Callable

from plyhall_games.core.concessions import predates_concessions
from plyhall_games.core.marking import without_marks
from plyhall_protocol.client import requests
from plyhall_protocol.client.replies import Chat, Done, Error, Notice, Update
from plyhall_protocol.client.tournaments import Berserk
from plyhall_protocol.errors import ErrorCode, RequestError
from plyhall_protocol.text import printable
from plyhall_server.api.handlers.context import RequestContext
from plyhall_server.common.connection import send_to_each
from plyhall_server.isolation.game import run_rules
from plyhall_server.live import older_bots
from plyhall_server.live.live_table import LiveTable, Outcome
from plyhall_server.table import commands
from plyhall_server.table.events import Moved, StoredEvaluation, Submitted
from plyhall_server.table.hidden_information import Viewer
from plyhall_server.table.moves import earlier_copy, resent_after
from plyhall_server.table.state import Table

_MAX_REASON_CHARACTERS = 200
_NOT_TIMED_HERE = (
    "only a match's runner with both seats may time moves, in a game without chance or secrets"
)
_MADE = Moved, Submitted
_TOO_LATE = RequestError(ErrorCode.GAME_OVER, "the game is over")


def move(
    context: RequestContext,
    live: LiveTable,
    message: requests.Move,
    on_settled: Callable[[bool], None],
) -> None:
    """Submits a move without a task, as this is the hot path. `on_settled` gets its success."""
    client, table, arrived = context.client, live.table, time.perf_counter()
    is_timed = message.seconds is not None or bool(message.following)
    try:
        viewer = _mover(live.seats_held(client), table, message)
        if is_timed and not _may_be_timed(table, message):
            raise RequestError(ErrorCode.NOT_ALLOWED, _NOT_TIMED_HERE)
        if viewer.view and live.bars_marks and not without_marks(table.game, [message.move]):
            raise RequestError(ErrorCode.NOT_ALLOWED, older_bots.REFUSAL)
    except RequestError as refusal:
        client.send(_move_error(message, refusal))
        on_settled(False)
        return
    command = _move_command(message, viewer, client.lag)
    command.fallback = message.fallback
    if is_timed and (seat := _seat_for_turn(table, message.turn)) is not None:
        command.seat = seat  # After a reconnection, that seat's own `join` may be yet to come.
    # Only a person asks for boards. A program that did so would only spend its own time.
    command.by_person = viewer.view and not table.seats[command.seat].local
    if predates_concessions(table.game) and message.move not in table.listed_moves:
        command.may_face_program = _may_face_program(live, command.seat)

    def on_outcome(outcome: Outcome) -> None:
        made = isinstance(outcome, list) and bool(outcome) and isinstance(outcome[0], _MADE)
        if made:
            context.services.metrics.move_latency.observe(time.perf_counter() - arrived)
        elif outcome == [] and (entry := earlier_copy(table, command)):
            client.send(live.update(viewer, resent_after(table, entry)))
        else:
            refusal = outcome if isinstance(outcome, RequestError) else _TOO_LATE
            client.send(_move_error(message, refusal, live.update(viewer, table.sequence)))
        on_settled(made)

    live.submit(command, on_outcome)


async def late_move(context: RequestContext, message: requests.Move) -> Error | Update:
    """Answers a move for a finished table, which may be a resend of the last one."""
    try:
        finished = await context.open_finished(message.table)
    except RequestError as refusal:
        return _move_error(message, refusal)
    table = finished.table
    wanted = _seat_for_turn(table, message.turn) if message.seat is None else message.seat
    seat = context.own_seat(table, wanted)
    viewer = Viewer(context.own_seat(table, seat), False, True)
    if seat is not None:
        command = _move_command(message, viewer, 0)
        if entry := await run_rules(table.game, earlier_copy, table, command):
            return await context.finished_update(finished, viewer, resent_after(table, entry))
    return _move_error(message, _TOO_LATE, finished.update(viewer, table.sequence))


async def resign(context: RequestContext, request: requests.Resign) -> Done:
    detail = _remark(context, request.detail)
    return await _execute(
        context, request, lambda seat: commands.Resign(seat, request.reason, detail)
    )


async def abort(context: RequestContext, request: requests.Abort) -> Done:
    reason = _remark(context, request.reason[:_MAX_REASON_CHARACTERS])
    return await _execute(context, request, lambda seat: commands.Abort(seat, reason))


async def berserk(context: RequestContext, request: Berserk) -> Done:
    return await _execute(context, request, commands.Berserk)


async def offer(context: RequestContext, request: requests.Offer) -> Done:
    live = context.services.tables.get(request.table)
    was_open = live is not None and request.kind in live.table.offers
    done = await _execute(context, request, lambda seat: commands.Offer(seat, request.kind))
    if live and request.kind == "resume" and not was_open and "resume" in live.table.offers:
        _call_back(context, live.table)
    return done


async def answer(context: RequestContext, request: requests.Answer) -> Done:
    kind, accept = request.kind, request.accept
    return await _execute(context, request, lambda seat: commands.Answer(seat, kind, accept))


async def say(context: RequestContext, request: requests.Say) -> Done:
    """Player chat goes to everyone. Spectator chat goes only to spectators, so none can coach."""
    client, services = context.client, context.services
    name, text = client.require_name(), _checked_chat(context, request)
    line = Chat(table=request.table, name=name, text=text, display_name=client.display_name)
    live = services.tables.get(request.table)
    if live is None:
        table = (await context.open_finished(request.table)).table
        _require_seat(context, table, request.seat)
        for owner in {seat.owner for seat in table.seats if seat.owner}:
            listeners = services.presence.clients_by_user.get(owner, ())
            send_to_each((each for each in listeners if client.user not in each.ignored), line)
    elif context.own_seat(live.table, request.seat) is not None:
        await _execute(context, request, lambda seat: commands.Say(seat, line.text))
    elif live.table.id in client.table_ids:
        live.publish(
            lambda viewer: None if viewer.is_player or client.user in viewer.ignored else line
        )
    else:
        raise RequestError(ErrorCode.NOT_ALLOWED, "watch this table to talk at it")
    return Done(id=request.id)


def _call_back(context: RequestContext, table: Table) -> None:
    """Tells the other players of an offer to resume, wherever they are on the server."""
    client = context.client
    game = table.game.facts.title or table.game.facts.name
    message = f"{client.name} asks to resume your game of {game}, at table {table.id}."
    notice = Notice(kind="resume offered", message=message)
    for owner in {table.seats[seat].owner or "" for seat in table.seats_in_play()} - {client.user}:
        clients = context.services.presence.clients_by_user.get(owner, ())
        away = (each for each in clients if table.id not in each.table_ids)
        send_to_each((each for each in away if client.user not in each.ignored), notice)


def _remark(context: RequestContext, text: str) -> str:
    """Text that goes with a request and that others read, which must not replace chat."""
    return "" if context.client.is_silenced else printable(text)


def _checked_chat(context: RequestContext, request: requests.Say) -> str:
    context.client.require_voice()
    limit, text = context.services.limits.chat_characters, request.text.strip()
    if not 0 < len(text) <= limit:
        raise RequestError(
            ErrorCode.LIMIT, f"a line of chat has 1 to {limit} characters, not {len(text)}"
        )
    if printable(text) != text:
        raise RequestError(
            ErrorCode.BAD_REQUEST, "chat must be one line of text, with no control characters"
        )
    if not context.services.chat_limiter[context.client.user or ""].try_spend():
        raise RequestError(ErrorCode.LIMIT, "you are talking too fast; wait a moment")
    return text


async def _execute(
    context: RequestContext,
    request: requests.TableRequest,
    command_for: Callable[[int], commands.Command],
) -> Done:
    live = await context.find_live(request.table)
    table = live.table if live else await context.find_table(request.table)
    if context.idempotency_key(request) not in table.requests:
        command = command_for(_require_seat(context, table, request.seat))
        command.request = context.idempotency_key(request)
        if live is None:
            raise RequestError(ErrorCode.GAME_OVER, "the game is over")
        await live.execute(command)
    return Done(id=request.id)


def _require_seat(context: RequestContext, table: Table, wanted: int | None) -> int:
    seat = context.own_seat(table, wanted)
    if seat is None:
        raise RequestError(ErrorCode.NOT_ALLOWED, "you have no seat at this table")
    return seat


def _mover(held: dict[int | None, Viewer], table: Table, message: requests.Move) -> Viewer:
    """Which of a connection's seats a move is for."""
    if not held or (message.seat is not None and message.seat not in held):
        raise RequestError(ErrorCode.NOT_ALLOWED, "join this table to move at it")
    if message.seat is not None:
        return held[message.seat]
    if table.round and len(held.keys() & table.round.states.keys()) > 1:
        raise RequestError(ErrorCode.BAD_REQUEST, "your seats choose at once, so name the seat")
    return held.get(_seat_for_turn(table, message.turn)) or next(iter(held.values()))


def _may_face_program(live: LiveTable, mover: int) -> bool:
    """Whether some other user's seat is not known to have a person at it."""

    def has_person(seat: int) -> bool:
        client = live.connection_of(seat)
        return client is not None and live.seats_held(client)[seat].view

    return any(
        each.kind == "user" and seat != mover and (each.local or not has_person(seat))
        for seat, each in enumerate(live.table.seats)
    )


def _seat_for_turn(table: Table, turn: int) -> int | None:
    """The seat that had a turn. It tells apart the seats of a connection that holds several."""
    if turn == table.turn:
        return table.mover
    for entry in reversed(table.plies):
        if entry.turn == turn and isinstance(entry.event, Moved):
            return entry.event.seat
    return None


def _may_be_timed(table: Table, message: requests.Move) -> bool:
    facts = table.game.facts
    is_plain = len(table.seats) == 2 and not (facts.chance or facts.hidden_information)
    return table.is_runners_own and is_plain and message.seconds is not None


def _move_command(message: requests.Move, viewer: Viewer, lag: float) -> commands.MakeMove:
    assert viewer.seat is not None
    command = _one_move(message, viewer.seat, message.turn, lag)
    if message.following:
        numbered = enumerate(message.following, start=message.turn + 1)
        command.following = tuple(
            _one_move(each, viewer.seat, turn, lag) for turn, each in numbered
        )
    return command


def _one_move(
    move: requests.Move | requests.TimedMove, seat: int, turn: int, lag: float
) -> commands.MakeMove:
    sent = move.evaluation
    evaluation = (
        StoredEvaluation(score=sent.score, depth=sent.depth, win_in=sent.win_in) if sent else None
    )
    line = tuple(map(printable, move.line)) if move.line else ()
    return commands.MakeMove(seat, turn, move.move, lag, move.seconds, evaluation, line)


def _move_error(
    message: requests.Move, refusal: RequestError, state: Update | None = None
) -> Error:
    return Error(
        code=refusal.code,
        message=str(refusal),
        table=message.table,
        seat=message.seat,
        turn=message.turn,
        state=state,
    )
