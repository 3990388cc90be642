"""What the gateway knows of users: their ratings, and which are bots."""

import itertools
import math
import re
import time

from plyhall_clients.lichess.translation.mapping import CHESS, CORRESPONDENCE, SPEEDS, Json
from plyhall_clients.net.connection import Connection
from plyhall_games.builtin.chess.chess960 import CHESS960_SPEC
from plyhall_protocol.client import replies, requests
from plyhall_protocol.text import name_key
from plyhall_protocol.types import Rating, SeatInfo

_UNRATED = Rating(rank=0, game=CHESS, name="", rating=1500, deviation=350, games=0)
_PROVISIONAL_DEVIATION = 110
_MAX_AGE_SECONDS = 10.0


class UserCache:
    """Chess ratings, fetched from the server when stale, and the bots that are online here."""

    def __init__(self) -> None:
        self.online_bots: dict[str, str] = {}
        """The names that have an event stream open here, by name key. They count as bots."""
        self._ratings: dict[tuple[str, str], Rating] = {}
        """By spec and name key."""
        self._read_at = -math.inf

    async def refresh(self, connection: Connection, *, max_age: float = _MAX_AGE_SECONDS) -> None:
        if time.monotonic() - self._read_at < max_age:
            return
        for page in itertools.count(1):
            # The bare name lists both variants.
            query = requests.GetRatings(game=CHESS, page=page, page_size=requests.MAX_PAGE_SIZE)
            reply = await connection.request(query, replies.Ratings)
            self._ratings |= {(each.game, name_key(each.name)): each for each in reply.ratings}
            if not reply.more:
                break
        self._read_at = time.monotonic()

    def rated_name(self, name: str) -> str | None:
        return self._rating(name, CHESS).name or self._rating(name, CHESS960_SPEC).name or None

    def profile(self, name: str, *, min_games: int = 0) -> Json:
        """A user's profile. Standard chess has one rating here, so every speed shows it."""
        perfs = dict.fromkeys(
            [*SPEEDS, CORRESPONDENCE], _perf(self._rating(name, CHESS), min_games)
        )
        perfs["chess960"] = _perf(self._rating(name, CHESS960_SPEC), min_games)
        title = {"title": "BOT"} if name_key(name) in self.online_bots else {}
        return {"id": name_key(name), "username": name, "perfs": perfs, **title}

    def player(self, seat: SeatInfo, game: str = CHESS) -> Json:
        name = seat.name or "?"
        rating = self._rating(name, game)
        level = re.match(r"ai:level=(\d)", name) if seat.kind == "ai" else None
        return {
            "id": name_key(name),
            "name": name,
            "title": "BOT" if seat.kind != "user" or name_key(name) in self.online_bots else None,
            "rating": round(rating.rating),
            "provisional": rating.deviation > _PROVISIONAL_DEVIATION,
            **({"aiLevel": int(level[1])} if level else {}),
        }

    def _rating(self, name: str, game: str) -> Rating:
        return self._ratings.get((game, name_key(name)), _UNRATED)


def _perf(rating: Rating, min_games: int) -> Json:
    return {
        "games": max(rating.games, min_games),
        "rating": round(rating.rating),
        "rd": round(rating.deviation),
        "prog": 0,
        "prov": rating.deviation > _PROVISIONAL_DEVIATION,
    }
