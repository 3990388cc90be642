"""Chooses the AI's rating for an even game, from the player's own results against the AI."""

from collections.abc import Sequence

from msgspec.structs import replace

from plyhall_protocol.text import ai_name
from plyhall_protocol.types import FULL_STRENGTH, MIN_ELO
from plyhall_server.ratings.performance import GameResult, performance_rating
from plyhall_server.store.queries import tables
from plyhall_server.store.queries.tables import TableHeader
from plyhall_server.store.store import Store
from plyhall_server.table.events import Seat, TableCreated

_GAMES_COUNTED = 25
_NEWCOMER_SHARE = 0.2  # Of the way up the game's scale.
_ROUNDING = 10


async def with_even_ratings(
    store: Store, setup: TableCreated, level_ratings: Sequence[int]
) -> TableCreated:
    """Gives each seat that asks for an even game the rating of the table's creator."""
    games = await store.read(
        tables.latest_against_ai, setup.creator, setup.game, _GAMES_COUNTED, _shows_strength
    )
    results = [_result(game, level_ratings) for game in games]
    elo = even_rating(results, top=level_ratings[-1])
    seats = [
        replace(seat, elo=elo, name=ai_name(seat.level, seat.style, elo)) if seat.even else seat
        for seat in setup.seats
    ]
    return replace(setup, seats=tuple(seats))


def even_rating(results: Sequence[GameResult], top: int) -> int:
    """The rating for a player with these results, newest first, on a scale that ends at `top`."""
    rating = performance_rating(results, MIN_ELO + _NEWCOMER_SHARE * (top - MIN_ELO))
    return max(MIN_ELO, min(_ROUNDING * round(rating / _ROUNDING), top))


def _shows_strength(game: TableHeader) -> bool:
    """Whether one player played the AI alone, from the start. No other game counts."""
    setup, has_result = game.setup, bool(game.ending and game.ending.scores)
    is_alone = sum(seat.kind != "ai" for seat in setup.seats) == 1
    is_from_the_start = setup.start is None or setup.is_start_drawn
    return has_result and is_alone and is_from_the_start and not setup.match


def _result(game: TableHeader, level_ratings: Sequence[int]) -> GameResult:
    assert game.ending and game.ending.scores
    seats = game.setup.seats
    ratings = [_rating(seat, level_ratings) for seat in seats if seat.kind == "ai"]
    own = next(index for index, seat in enumerate(seats) if seat.kind != "ai")
    return GameResult(sum(ratings) / len(ratings), game.ending.scores[own])


def _rating(seat: Seat, level_ratings: Sequence[int]) -> int:
    of_level = level_ratings[(seat.level or FULL_STRENGTH) - 1]
    return min(seat.elo, level_ratings[-1]) if seat.elo else of_level
