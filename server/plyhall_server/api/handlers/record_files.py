"""The request for a table's record as a file, for a client that cannot write one itself."""

import asyncio

from plyhall_games.core.errors import GameError
from plyhall_games.record_formats import choose_format
from plyhall_games.records.record import record_from
from plyhall_protocol.client import replies, requests
from plyhall_protocol.client.record_fields import record_fields
from plyhall_protocol.client.reviews import ReviewedMove
from plyhall_protocol.errors import ErrorCode, RequestError
from plyhall_server.api.handlers.context import RequestContext
from plyhall_server.api.handlers.listings import table_record
from plyhall_server.review.betting import as_seen_by
from plyhall_server.review.positions import FinishedGame
from plyhall_server.review.records import annotated


async def get_record_file(
    context: RequestContext, request: requests.GetRecordFile
) -> replies.RecordFile:
    table, share = await context.find_table(request.table), context.share
    try:
        chosen = choose_format(table.setup.game, request.format, annotated=request.annotated)
    except GameError as error:
        raise RequestError(ErrorCode.BAD_REQUEST, str(error)) from None
    game = await table_record(context, table)
    review: list[ReviewedMove] = []
    if request.annotated:
        review = await context.services.reviews.load(table, 0, share, count=len(game.moves))
        if len(review) < len(game.moves):
            raise RequestError(ErrorCode.NOT_ALLOWED, "this game's review is not finished")
        review = as_seen_by(context.own_seat(table, None), FinishedGame.of_table(table), review)

    def write() -> str:
        record = record_from(record_fields(game))
        return chosen.begin_file()(annotated(record, review) if request.annotated else record)

    async with share.reading():
        text = await asyncio.to_thread(share.timed(write))
    name = f"plyhall-{table.id}{'-review' * request.annotated}.{chosen.name}"
    return replies.RecordFile(id=request.id, name=name, text=text)
