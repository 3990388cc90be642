"""Plays a match's game between two programs that both run here, without waiting for the server.

A commit for each move costs far more than a quick engine's turn. So the runner follows the game
with its own copy of the rules, times the moves itself, and sends them several at a time. The server
still judges each one. Wherever the game might end, the runner waits for that judgement, so a
program is never asked for a move in a game that is over.
"""

import asyncio
import contextlib
import time
import traceback
from collections.abc import Sequence
from typing import Any

from msgspec.structs import astuple

from plyhall_clients.bots.seating import OnForfeit, Seating
from plyhall_clients.errors import UserError
from plyhall_clients.net.connection import Connection, ConnectionEvent, Failure
from plyhall_clients.net.remote_table import RemoteTable
from plyhall_clients.players.bot_api import Turn
from plyhall_clients.players.player import Player, PlayerError, PlayResult
from plyhall_games.catalog import load_game
from plyhall_games.core.compiled_game import CompiledGame
from plyhall_games.core.errors import InvalidMove
from plyhall_games.core.game import state_after
from plyhall_protocol import time_controls
from plyhall_protocol.client import replies, requests
from plyhall_protocol.client.matches import MatchSettings
from plyhall_protocol.client.requests import MAX_MOVE_LENGTH, MAX_TIMED_MOVES, TimedMove
from plyhall_protocol.errors import RequestError
from plyhall_protocol.text import printable
from plyhall_protocol.types import TableInfo

_MAX_DELAY_SECONDS = 0.05
"""A move is sent this soon at the latest, so spectators see slower games move by move."""


def is_local_game(info: TableInfo) -> bool:
    """Whether both seats are the runner's, and it can follow the rules and the clocks alone."""
    if [seat.kind for seat in info.seats] != ["local", "local"]:
        return False
    rules, controls = load_game(info.game), filter(None, map(info.clock_of, (0, 1)))
    are_simple = not any(each.moves for each in controls)
    is_plain = not (rules.facts.chance or rules.facts.hidden_information)
    return are_simple and is_plain and isinstance(rules, CompiledGame)  # No user's code runs here.


async def play_local_game(
    connection: Connection,
    info: TableInfo,
    players: Sequence[Player],
    settings: MatchSettings,
    on_forfeit: OnForfeit,
) -> None:
    """Plays until the game is over. Raises `RequestError` if a seat is refused or lost."""
    seatings = [Seating(player, info, seat) for seat, player in enumerate(players)]
    await asyncio.gather(*(each.get_ready() for each in seatings))
    with contextlib.ExitStack() as cleanup:
        tables = []
        for seat in (1, 0):  # Seat 0's updates are the ones that are followed, so they come last.
            join = requests.Join(table=info.table, seat=seat, turns_only=bool(seat), marks=True)
            tables.append(await RemoteTable.open(connection, join))
            cleanup.callback(tables[-1].close)
        tables.reverse()
        await _LocalGame(tables, seatings, settings).play()
    for seating in seatings:
        await seating.finish(tables[0], on_forfeit)


class _LocalGame:
    """The runner's copy of a game, which may be some moves ahead of the server's."""

    def __init__(
        self, tables: list[RemoteTable], seatings: list[Seating], settings: MatchSettings
    ) -> None:
        self._tables = tables
        self._table = table = tables[0]
        self._seatings = seatings
        self._settings = settings
        self._rules = load_game(table.info.game)
        self._history = list(table.history)
        self._state = state_after(self._rules, table.info.start, self._history)
        self._controls = list(map(table.info.clock_of, (0, 1)))
        self._increments = tuple(each.increment for each in self._controls if each) or None
        self._clocks = list(table.state.clocks or ())
        self._period_moves = [table.period_moves(seat, table.state) for seat in (0, 1)]
        self._unsent: list[TimedMove] = []
        self._send_timer: asyncio.TimerHandle | None = None
        self._is_send_due = False
        self._is_acknowledged = asyncio.Event()
        self._thinking: Seating | None = None
        self._loop = asyncio.get_running_loop()
        self._ending: asyncio.Future[Exception | None] = self._loop.create_future()

    async def play(self) -> None:
        self._tables[1].forward_to(lambda _: None)
        self._table.forward_to(self._handle_event)
        moves = asyncio.create_task(self._make_moves())
        try:
            either: list[asyncio.Future[Any]] = [moves, self._ending]
            await asyncio.wait(either, return_when=asyncio.FIRST_COMPLETED)
            if moves.done():
                moves.result()
            error = await self._ending
        finally:
            moves.cancel()
            if self._send_timer:
                self._send_timer.cancel()
        if error:
            raise error
        if self._thinking:
            await self._thinking.interrupt(self._table.state.result)

    async def _make_moves(self) -> None:
        while not self._table.is_over:
            seating = self._seatings[self._rules.player(self._state)]
            started = time.monotonic()
            try:
                result = await self._choose(seating)
            except PlayerError as failure:
                await seating.close()
                await self._catch_up()
                seating.forfeit(self._tables[seating.seat], failure)
                return
            if result.resigns:
                await self._catch_up()
                self._tables[seating.seat].act_without_reply(requests.Resign)
                return
            await self._make_move(seating.seat, result, time.monotonic() - started)

    async def _choose(self, seating: Seating) -> PlayResult:
        if seating.failure:
            raise seating.failure
        self._thinking = seating
        try:
            result = await seating.player.choose(self._turn(seating.seat))
        except Exception as error:
            self._thinking = None
            if isinstance(error, PlayerError):
                raise
            raise PlayerError("crash", repr(error), traceback.format_exc()) from None
        self._thinking = None
        return result

    def _turn(self, seat: int) -> Turn:
        info, control = self._table.info, self._controls[seat]
        return Turn(
            game=info.game,
            seat=seat,
            position=self._rules.position_text(self._state),
            legal_moves=tuple(self._rules.actions(self._state)),
            history=tuple(self._history),
            start=info.start,
            clocks=tuple(self._clocks) or None,
            increment=control.increment if control else 0,
            per_move=control.per_move if control else 0,
            increments=self._increments,
            _clock_fields=astuple(control) if control else (),
            _period_moves=self._period_moves[seat],
        )

    async def _make_move(self, seat: int, result: PlayResult, seconds: float) -> None:
        rules, text = self._rules, printable(result.move.strip())[:MAX_MOVE_LENGTH]
        self._unsent.append(TimedMove(text, seconds, result.evaluation, result.line))
        time_allowed = self._settings.move_timeout
        if control := self._controls[seat]:
            time_allowed = self._clocks[seat]
            self._clocks[seat], self._period_moves[seat] = time_controls.after_move(
                control, time_allowed, seconds, 0, self._period_moves[seat]
            )
        try:
            self._history.append(move := rules.parse_move(self._state, text))
            self._state = rules.successor(self._state, move)
            is_over = rules.is_end(self._state)
        except InvalidMove:
            is_over = True
        if is_over or seconds >= time_allowed or self._may_be_adjudicated(result):
            await self._catch_up()
            if is_over and not self._table.is_over:
                raise UserError("the server's rules differ from these; install the same version")
        elif len(self._unsent) == MAX_TIMED_MOVES:
            self._send()
            if self._unsent:  # The last ones are still being committed.
                await self._catch_up()
        elif seconds > _MAX_DELAY_SECONDS:
            self._send()
        elif not (self._send_timer or self._is_send_due):
            self._send_timer = self._loop.call_later(_MAX_DELAY_SECONDS, self._send)

    def _may_be_adjudicated(self, result: PlayResult) -> bool:
        rules, plies = self._settings.adjudication, len(self._history)
        if rules.max_plies and plies >= rules.max_plies:
            return True
        if result.evaluation is None:
            return False
        lead = abs(result.evaluation.score)
        is_drawish = rules.draw_score is not None and lead <= rules.draw_score
        return lead >= (rules.win_score or lead + 1) or (is_drawish and plies >= rules.draw_after)

    async def _catch_up(self) -> None:
        """Waits until the server has judged every move."""
        self._send()
        while self._table.has_pending_move:
            self._is_acknowledged.clear()
            await self._is_acknowledged.wait()

    def _send(self) -> None:
        """Sends the unsent moves, or has them sent as soon as the last ones are acknowledged."""
        table = self._table
        if self._send_timer:
            self._send_timer.cancel()
        self._send_timer, self._is_send_due = None, table.has_pending_move and bool(self._unsent)
        if self._unsent and not (table.has_pending_move or table.is_over):
            (first, *following), self._unsent = self._unsent, []
            table.send_move(
                requests.Move(
                    table=table.id,
                    turn=table.state.turn,
                    move=first.move,
                    evaluation=first.evaluation,
                    line=first.line,
                    seconds=first.seconds,
                    following=tuple(following),
                )
            )

    def _handle_event(self, event: ConnectionEvent) -> None:
        if self._ending.done():
            return
        if isinstance(event, Failure):
            self._ending.set_result(event.error)
        elif self._table.is_over:
            self._ending.set_result(None)
        elif isinstance(event, replies.Error):
            self._ending.set_result(RequestError(event.code, event.message))
        elif not self._table.has_pending_move:
            if self._is_send_due:
                self._send()
            self._is_acknowledged.set()
