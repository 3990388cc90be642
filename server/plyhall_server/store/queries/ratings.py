"""Each player's rating at each game."""

import time
from collections.abc import Sequence

import sqlalchemy as sa

from plyhall_protocol.client.accounts import RatingHistory
from plyhall_protocol.text import name_key
from plyhall_protocol.types import Rating
from plyhall_server.ratings import glicko
from plyhall_server.ratings.glicko import Glicko2Rating
from plyhall_server.store.engine.database import paged
from plyhall_server.store.queries.game_filter import GameFilter, game_name
from plyhall_server.store.schema import rating_history, ratings, users

_SECONDS_PER_PERIOD = 5 * 86_400
_MAX_HISTORIES, _MAX_POINTS = 20, 100
_DISPLAY_NAME = sa.select(users.c.display_name).where(users.c.key == ratings.c.player)
_SELECT = sa.select(*ratings.c["game", "name", "rating", "deviation", "games"]).add_columns(
    _DISPLAY_NAME.scalar_subquery()
)
_BY_RANK = ratings.c.game_name, ratings.c.game, ratings.c.rating.desc(), ratings.c.player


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
        row |= {**after._asdict(), "game_name": game_name(game), "updated": now}
        connection.execute(ratings.insert(), row)
        point = {key: row[key] for key in ("player", "game", "games", "rating")}
        connection.execute(rating_history.insert(), point | {"rated": now})
        changes.append(round(after.rating - rating.rating, 1))
    return tuple(changes)


def page(
    connection: sa.Connection, game: GameFilter | None, offset: int, count: int
) -> list[Rating]:
    query = _SELECT.order_by(*_BY_RANK)
    if game:
        query = query.where(ratings.c.game_name == game_name(game.spec), game.matches(ratings))
    found: list[Rating] = []
    for row in connection.execute(paged(query, offset, count)).all():
        if found:
            rank = found[-1].rank + 1 if found[-1].game == row.game else 1
        else:
            rank = 1 + offset - _count_before(connection, game, row.game)
        found.append(Rating(rank, *row))
    return found


def of_players(connection: sa.Connection, game: str, names: Sequence[str]) -> list[Rating]:
    """Some players' ratings. Their rank is 0, since counting it would read the ladder."""
    query = _SELECT.where(ratings.c.game == game, ratings.c.player.in_([*map(name_key, names)]))
    return [Rating(0, *row) for row in connection.execute(query)]


def histories(connection: sa.Connection, name: str) -> list[RatingHistory]:
    """A player's most played games. Points are read by their keys, so their number is fixed."""
    player, points = name_key(name), rating_history.c
    query = _SELECT.where(ratings.c.player == player).order_by(ratings.c.games.desc())
    found = []
    for row in connection.execute(query.limit(_MAX_HISTORIES)).all():
        steps = {1 + (row.games - 1) * step // (_MAX_POINTS - 1) for step in range(_MAX_POINTS)}
        chosen = points.player == player, points.game == row.game, points.games.in_(steps)
        history = sa.select(points.rated, points.rating).where(*chosen).order_by(points.games)
        line = tuple((at, round(rating, 1)) for at, rating in connection.execute(history))
        found.append(RatingHistory(row.game, row.rating, row.deviation, row.games, line))
    return found


def _count_before(connection: sa.Connection, game: GameFilter | None, spec: str) -> int:
    """How many rows of a listing come before the ladder of `spec`."""
    if game and not game.any_options:
        return 0
    name = game_name(spec)
    ranges = [sa.and_(ratings.c.game_name == name, ratings.c.game < spec)]
    if not game:
        ranges.append(ratings.c.game_name < name)
    return sum(connection.scalar(sa.select(sa.func.count()).where(each)) or 0 for each in ranges)


def _has_key(game: str, name: str) -> sa.ColumnElement[bool]:
    return sa.and_(ratings.c.game == game, ratings.c.player == name_key(name))


def _load(connection: sa.Connection, game: str, name: str, now: float) -> tuple[Glicko2Rating, int]:
    row = connection.execute(ratings.select().where(_has_key(game, name))).first()
    if row is None:
        return Glicko2Rating(), 0
    periods = max(0.0, now - row.updated) / _SECONDS_PER_PERIOD
    rating = Glicko2Rating(row.rating, row.deviation, row.volatility)
    return glicko.after_absence(rating, periods), row.games
