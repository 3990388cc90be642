"""Fetches games from a server, and converts them to `Record`s."""

from collections.abc import AsyncIterator
from datetime import UTC, datetime

import msgspec
from msgspec.structs import replace

from plyhall_clients.net.connection import Connection
from plyhall_games.records.record import RECORD_FORMAT, Departure, LastTurn, Ply, Record
from plyhall_protocol.client import replies, requests
from plyhall_protocol.types import GameRecord, RecordedMove, SeatInfo


async def fetch_records(
    connection: Connection, query: requests.GetRecords
) -> AsyncIterator[Record]:
    while True:
        page = await connection.request(query, replies.Records)
        for game in page.records:
            yield as_record(game)
        if page.next is None:
            return
        query = replace(query, after=page.next)


def _player(seat: SeatInfo) -> str:
    if seat.full_name is None:
        return "?"
    return seat.full_name if seat.taken else f"{seat.full_name} (absent)"


def as_record(game: GameRecord) -> Record:
    info, result = game.info, game.result
    departures = result.departures if result else ()
    turn = result.last_turn if result else None
    clocks = [info.clock_of(seat) for seat in range(len(info.seats))]
    has_time_odds = len(set(clocks)) > 1
    return Record(
        format=RECORD_FORMAT,
        game=info.game,
        players=[_player(seat) for seat in info.seats],
        moves=list(map(_ply, game.moves)),
        start=info.start,
        scores=list(result.scores) if result and result.scores else None,
        utilities=list(result.utilities) if result and result.utilities else None,
        reason=result.reason if result else None,
        table=info.table,
        event=info.match,
        round=str(game.round) if game.round else None,
        time=datetime.fromtimestamp(info.created, UTC).isoformat(timespec="seconds"),
        clock=None if has_time_odds else msgspec.to_builtins(clocks[0]),
        clocks=msgspec.to_builtins(clocks) if has_time_odds else None,
        last_turn=LastTurn(turn.seat, turn.seconds, turn.clock) if turn else None,
        departures=tuple(Departure(each.seat, each.reason, each.ply) for each in departures),
    )


def _ply(move: RecordedMove) -> Ply:
    ply = Ply(
        move.move, None if move.book else move.seconds, move.clock, book=move.book, line=move.line
    )
    if evaluation := move.evaluation:
        ply.score, ply.win_in, ply.depth = evaluation.score, evaluation.win_in, evaluation.depth
    return ply
