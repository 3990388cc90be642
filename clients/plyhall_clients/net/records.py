"""Fetches games from a server, and converts them to `Record`s."""

from collections.abc import AsyncIterator

from msgspec.structs import replace

from plyhall_clients.net.connection import Connection
from plyhall_games.records.record import Record, record_from
from plyhall_protocol.client import replies, requests
from plyhall_protocol.client.record_fields import record_fields
from plyhall_protocol.text import name_key
from plyhall_protocol.types import GameRecord


async def fetch_records(
    connection: Connection, query: requests.GetRecords
) -> AsyncIterator[Record]:
    """In the user's own match, players have their names in its report, which scripts look up."""
    own = f"{name_key(connection.welcome.name or '')}/" if query.match else ""
    while True:
        page = await connection.request(query, replies.Records)
        for game in page.records:
            record = as_record(game)
            yield replace(record, players=[name.removeprefix(own) for name in record.players])
        if page.next is None:
            return
        query = replace(query, after=page.next)


def as_record(game: GameRecord) -> Record:
    return record_from(record_fields(game))
