"""Opens a game against the AI from a position of a review."""

from collections.abc import Sequence

from plyhall_clients.display.ai_strength import default_opponent
from plyhall_clients.errors import UserError
from plyhall_clients.net.connection import Connection
from plyhall_clients.net.remote_table import RemoteTable
from plyhall_clients.players.specs import parse_player
from plyhall_clients.review.source import GameOutline
from plyhall_protocol.client import replies, requests
from plyhall_protocol.client.codec import MAX_ITEMS
from plyhall_protocol.client.features import Feature
from plyhall_protocol.types import PlayerRequest, TableInfo


async def open_table(
    connection: Connection, game: GameOutline, moves: Sequence[replies.Moved], mover: int | None
) -> RemoteTable:
    """The user keeps their seat. One who had none takes the seat that is to move."""
    connection.require(Feature.REVIEWS, "playing on from a review")
    if len(moves) > MAX_ITEMS:
        raise UserError(f"play can go on only from the first {MAX_ITEMS} plies of a game")
    seat = max(mover or 0, 0) if game.seat is None else game.seat
    opponent = game.opponent or _usual_opponent(connection, game.game)
    seats = [PlayerRequest("me") if each == seat else opponent for each in range(len(game.roles))]
    request = requests.Create(
        game=game.game,
        seats=tuple(seats),
        position=game.start,
        moves=tuple(move.move for move in moves),
        view=True,
    )
    return await RemoteTable.open(connection, request)


def ai_in(info: TableInfo) -> PlayerRequest | None:
    """The AI that sat at a table, as far as its name tells its strength."""
    for seat in info.seats:
        if seat.kind == "ai" and not seat.owner:
            spec = parse_player(seat.name or "ai")
            return PlayerRequest("ai", level=spec.level, elo=spec.elo, style=spec.style)
    return None


def _usual_opponent(connection: Connection, spec: str) -> PlayerRequest:
    offered = (game for game in connection.welcome.games if game.name == spec.partition(":")[0])
    return next(map(default_opponent, offered), PlayerRequest("ai"))
