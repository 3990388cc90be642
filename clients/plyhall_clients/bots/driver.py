"""Plays one seat with a player. A failure of the player forfeits that game and no other."""

import asyncio
import contextlib
import traceback
from collections.abc import Awaitable, Callable
from typing import NamedTuple, TypeAlias, TypeVar

from plyhall_clients.net.connection import Connection, ConnectionEvent, Failure
from plyhall_clients.net.remote_table import RemoteTable, has_days
from plyhall_clients.players.bot_api import GameEnd, GameStart, Turn
from plyhall_clients.players.player import HOOK_SECONDS, Player, PlayerError, PlayResult
from plyhall_protocol.client import replies, requests
from plyhall_protocol.errors import ErrorCode, RequestError
from plyhall_protocol.text import printable
from plyhall_protocol.types import Departure, OfferKind, Result, TableInfo

MOVE_TIMEOUT_SECONDS = 120
"""In a game without a clock, a player that takes longer over a move is taken to have hung."""

_BAD_MOVES = (ErrorCode.ILLEGAL_MOVE, ErrorCode.MALFORMED_MOVE, ErrorCode.AMBIGUOUS_MOVE)
_OFFERS_FOR_PLAYERS = ("draw", "takeback")
_NOT_FORFEITS = ("resignation", "aborted")

_Answer = TypeVar("_Answer")


class ForfeitReport(NamedTuple):
    """Why a player forfeited a game."""

    info: TableInfo
    seat: int
    reason: str
    detail: str
    report: str
    """Its traceback, its stack if it hung, or the last lines of its engine log."""
    has_lost: bool = True
    """False if it failed only on hearing the result."""


OnForfeit: TypeAlias = Callable[[ForfeitReport], None]


async def play_seat(
    connection: Connection, info: TableInfo, seat: int, player: Player, on_forfeit: OnForfeit
) -> RemoteTable:
    """Plays until the game is over. Raises `RequestError` if the seat is refused or lost."""
    # The program gets ready before it sits down, so that starting up costs it no time.
    failure = await _failure_of(_get_ready(player, info, seat), player)
    join = requests.Join(table=info.table, seat=seat, observation=True, turns_only=True)
    table = await RemoteTable.open(connection, join)
    driver = _Driver(table, player, failure)
    try:
        await driver.play()
    finally:
        table.close()
    if (result := table.state.result) is None:
        return table
    late_failure = None
    if driver.is_ready and "on_game_end" in player.hooks:
        end = player.on_game_end(_end_of(table, seat, result))
        late_failure = await _failure_of(call_hook(end, "the game's end"), player)
    if fault := _fault(result, seat):
        report = _report(driver.failure, player)
        on_forfeit(ForfeitReport(table.info, seat, fault.reason, fault.detail, report))
        await player.close()
    elif late_failure:
        cause, report = str(late_failure), _report(late_failure, player)
        on_forfeit(ForfeitReport(table.info, seat, late_failure.reason, cause, report, False))
    return table


async def call_hook(call: Awaitable[_Answer], about: str) -> _Answer:
    """Awaits one of a player's hooks. Raises `PlayerError` if it takes too long."""
    try:
        async with asyncio.timeout(HOOK_SECONDS):
            return await call
    except TimeoutError:
        raise PlayerError("no answer", f"it took over {HOOK_SECONDS} s over {about}") from None


def _report(failure: PlayerError | None, player: Player) -> str:
    return (failure.report if failure else "") or "\n".join(player.log_lines())


def _fault(result: Result, seat: int) -> Result | Departure | None:
    """The record of this seat's forfeit, if it forfeited."""
    forfeit = next((each for each in result.departures if each.seat == seat), None)
    cause = forfeit or (result if seat in result.by else None)
    return cause if cause and cause.reason not in _NOT_FORFEITS else None


async def _get_ready(player: Player, info: TableInfo, seat: int) -> None:
    await player.begin_game()
    if "on_game_start" in player.hooks:
        names = tuple(each.name or "" for each in info.seats)
        start = GameStart(game=info.game, seat=seat, players=names)
        await call_hook(player.on_game_start(start), "the game's start")


async def _failure_of(call: Awaitable[None], player: Player) -> PlayerError | None:
    try:
        await call
    except PlayerError as failure:
        await player.close()
        return failure
    return None


class _Driver:
    """Asks a player for its moves. `_handle_event` wakes `play` only when it has work."""

    def __init__(self, table: RemoteTable, player: Player, failure: PlayerError | None) -> None:
        assert table.seat is not None
        self.failure = failure
        self.is_ready = failure is None
        self._table = table
        self._seat = table.seat
        self._player = player
        self._is_choosing = False
        self._turn_taken = 0
        self._seat_lost: Exception | None = None
        self._interruption = asyncio.timeout(None)
        self._loop = asyncio.get_running_loop()
        self._wake_up: asyncio.Future[None] = self._loop.create_future()
        self._controls = [table.info.clock_of(seat) for seat in range(len(table.info.seats))]
        if has_days(table.info):  # A program that took its days would keep a core for that long.
            self._controls = [None for _ in self._controls]
        self._increments = tuple(each.increment for each in self._controls if each) or None

    async def play(self) -> None:
        self._table.forward_to(self._handle_event)
        while not self._has_ended():
            try:
                async with asyncio.timeout(None) as self._interruption:
                    await self._take_turns()
            except TimeoutError:  # `_handle_event` has cancelled the move.
                if not self._will_hear_the_end():
                    await self._close_player()  # It may never stop by itself.
            except PlayerError as failure:
                self._forfeit(failure)
                await self._close_player()
        if self._seat_lost:
            raise self._seat_lost

    async def _close_player(self) -> None:
        self._is_choosing = self.is_ready = False
        await self._player.close()

    def _will_hear_the_end(self) -> bool:
        result = self._table.state.result
        return bool(
            result and "on_game_end" in self._player.hooks and not _fault(result, self._seat)
        )

    def _handle_event(self, event: ConnectionEvent) -> None:
        table = self._table
        if isinstance(event, replies.Update):
            if event.offers and not self._answers_offers():
                for kind in table.offers_to_me():
                    accepts = self._usually_accepts(kind)
                    table.act_without_reply(requests.Answer, kind=kind, accept=accepts)
        elif isinstance(event, Failure):
            self._seat_lost = event.error
        elif isinstance(event, replies.Error) and event.code in _BAD_MOVES:
            self._forfeit(PlayerError("illegal move", event.message))
        if self._is_choosing:
            if self._is_move_obsolete() and not self._interruption.expired():
                self._interruption.reschedule(0)
        elif (
            table.state.legal or table.state.offers or self._has_ended()
        ) and not self._wake_up.done():
            self._wake_up.set_result(None)

    def _has_ended(self) -> bool:
        return self._table.is_over or self._seat_lost is not None

    def _is_move_obsolete(self) -> bool:
        """Whether the move being chosen is no longer wanted."""
        return self._has_ended() or self._table.state.turn != self._turn_taken

    def _answers_offers(self) -> bool:
        return self.is_ready and "on_offer" in self._player.hooks

    def _usually_accepts(self, offer: OfferKind) -> bool:
        return offer == "resume" or (offer == "takeback" and not self._table.info.rated)

    async def _take_turns(self) -> None:
        table = self._table
        while not self._has_ended():
            if table.state.offers and await self._answer_offer():
                continue
            if table.is_my_turn and table.state.turn != self._turn_taken:
                self._turn_taken = table.state.turn
                await self._take_turn()
            else:
                self._wake_up = self._loop.create_future()
                await self._wake_up

    async def _answer_offer(self) -> bool:
        """Puts an open offer to a player that answers them, and returns whether there was one."""
        table = self._table
        if not (self._answers_offers() and (offers := table.offers_to_me())):
            return False
        offer, turn = offers[0], table.state.turn
        accepts = None
        if offer in _OFFERS_FOR_PLAYERS:
            accepts = await call_hook(self._player.on_offer(offer, self._turn()), f"a {offer}")
        if table.state.turn == turn:
            accepts = self._usually_accepts(offer) if accepts is None else accepts
            with contextlib.suppress(RequestError):  # Play has moved on.
                await table.act(requests.Answer, kind=offer, accept=accepts)
        return self._has_ended() or table.state.turn != turn or offer not in table.offers_to_me()

    async def _take_turn(self) -> None:
        table = self._table
        self._is_choosing = True
        if not self.is_ready:
            if self.failure:
                raise self.failure
            await _get_ready(self._player, table.info, self._seat)
            self.is_ready = True
        result = await self._choose()
        self._is_choosing = False
        # A move would decline an offer that came while the player was thinking.
        if table.state.offers and await self._answer_offer() and self._is_move_obsolete():
            return
        if result.resigns:
            table.act_without_reply(requests.Resign)
        else:
            move = printable(result.move.strip())
            table.move(move, result.evaluation, self._turn_taken, result.line, fallback=result.fallback)

    async def _choose(self) -> PlayResult:
        """Asks the player for a move, turning every failure into a `PlayerError`."""
        try:
            if self._table.info.match or (self._table.state.ticking and self._controls[self._seat]):
                return await self._player.choose(self._turn())
            async with asyncio.timeout(MOVE_TIMEOUT_SECONDS):
                return await self._player.choose(self._turn())
        except TimeoutError:
            raise PlayerError("no answer", f"no move within {MOVE_TIMEOUT_SECONDS} s") from None
        except PlayerError:
            raise
        except Exception as error:
            raise PlayerError("crash", repr(error), traceback.format_exc()) from None

    def _turn(self) -> Turn:
        table, control = self._table, self._controls[self._seat]
        state, clocks = table.state, table.clocks() if control else None
        return Turn(
            game=table.info.game,
            seat=self._seat,
            position=state.position,
            legal_moves=state.legal,
            history=tuple(table.history),
            start=table.info.start,
            clocks=tuple(clocks) if clocks else None,
            increment=control.increment if control else 0,
            per_move=control.per_move if control else 0,
            moves_to_go=state.moves_to_go,
            increments=self._increments,
            _observation_json=state.observation,
        )

    def _forfeit(self, failure: PlayerError) -> None:
        self.failure = failure
        detail = printable(str(failure)[:500])
        self._table.act_without_reply(requests.Resign, reason=failure.reason, detail=detail)


def _end_of(table: RemoteTable, seat: int, result: Result) -> GameEnd:
    return GameEnd(
        game=table.info.game,
        seat=seat,
        history=tuple(table.history),
        reason=result.reason,
        scores=result.scores,
        utilities=result.utilities,
    )
