"""Each player's rating at each game."""

import time
from collections.abc import Sequence

import sqlalchemy as sa

from plyhall_protocol.text import name_key
from plyhall_protocol.types import Rating
from plyhall_server.ratings import glicko
from plyhall_server.ratings.glicko import Glicko2Rating
from plyhall_server.store.engine.database import paged
from plyhall_server.store.queries.game_filter import GameFilter
from plyhall_server.store.schema import ratings

_SECONDS_PER_PERIOD = 5 * 86_400


def rate_game(
    connection: sa.Connection, game: str, names: Sequence[str], scores: Sequence[float]
) -> tuple[float, ...]:
    """Counts a game as one against each other seat, and returns each seat's change."""
    now = time.time()
    before = [_load(connection, game, name, now) for name in names]
    changes = []
    for name, (rating, games), score in zip(names, before, scores, strict=True):
        results = [
            (theirs, (score > their_score) + (score == their_score) / 2)
            for other, (theirs, _), their_score in zip(names, before, scores, strict=True)
            if other != name
        ]
        after = glicko.after_results(rating, results)
        connection.execute(ratings.delete().where(_has_key(game, name)))
        row = {"game": game, "player": name_key(name), "name": name, "games": games + 1}
        connection.execute(ratings.insert(), {**row, **after._asdict(), "updated": now})
        changes.append(round(after.rating - rating.rating, 1))
    return tuple(changes)


def page(
    connection: sa.Connection, game: GameFilter | None, offset: int, count: int
) -> list[Rating]:
    best_first = (ratings.c.rating.desc(), ratings.c.player)
    rank = sa.func.row_number().over(partition_by=ratings.c.game, order_by=best_first)
    query = sa.select(rank, *ratings.c["game", "name", "rating", "deviation", "games"])
    if game:
        query = query.where(game.matches(ratings.c.game))
    query = paged(query.order_by(ratings.c.game, *best_first), offset, count)
    return [Rating(*row) for row in connection.execute(query)]


def _has_key(game: str, name: str) -> sa.ColumnElement[bool]:
    return sa.and_(ratings.c.game == game, ratings.c.player == name_key(name))


def _load(connection: sa.Connection, game: str, name: str, now: float) -> tuple[Glicko2Rating, int]:
    row = connection.execute(ratings.select().where(_has_key(game, name))).first()
    if row is None:
        return Glicko2Rating(), 0
    periods = max(0.0, now - row.updated) / _SECONDS_PER_PERIOD
    rating = Glicko2Rating(row.rating, row.deviation, row.volatility)
    return glicko.after_absence(rating, periods), row.games
