"""What the gateway knows of users: their ratings, and which are bots."""

import contextlib
import math
import re
import time
from collections import OrderedDict
from collections.abc import Iterable

from plyhall_clients.errors import UserError
from plyhall_clients.lichess.translation.mapping import CHESS, CORRESPONDENCE, SPEEDS, Json
from plyhall_clients.net.connection import Connection
from plyhall_games.builtin.chess.chess960 import CHESS960_SPEC
from plyhall_protocol.client import replies, requests
from plyhall_protocol.errors import RequestError
from plyhall_protocol.text import name_key
from plyhall_protocol.types import Rating, SeatInfo, TableInfo

_UNRATED = Rating(rank=0, game=CHESS, name="", rating=1500, deviation=350, games=0)
_PROVISIONAL_DEVIATION = 110
_MAX_AGE_SECONDS = 10.0
_MAX_NAMES = 50_000


class UserCache:
    """The chess ratings of the names that were asked about, and the bots that are online here."""

    def __init__(self) -> None:
        self.online_bots: dict[str, str] = {}
        """The names that have an event stream open here, by name key. They count as bots."""
        self._ratings: OrderedDict[tuple[str, str], tuple[float, Rating]] = OrderedDict()
        """When each was read, and what it was, by spec and name key. The oldest comes first."""

    async def refresh(
        self, connection: Connection, names: Iterable[str], *, max_age: float = _MAX_AGE_SECONDS
    ) -> None:
        keys, now = list(dict.fromkeys(map(name_key, names))), time.monotonic()
        for game in (CHESS, CHESS960_SPEC):
            stale = [key for key in keys if now - self._read_at(game, key) >= max_age]
            for start in range(0, len(stale), requests.MAX_PAGE_SIZE):
                await self._read(connection, game, stale[start : start + requests.MAX_PAGE_SIZE])
        while len(self._ratings) > _MAX_NAMES:
            self._ratings.popitem(last=False)

    async def refresh_seats(self, connection: Connection, info: TableInfo) -> None:
        """Reads the ratings at a table if it can. A game goes on without them."""
        with contextlib.suppress(RequestError, UserError):
            await self.refresh(connection, filter(None, (seat.full_name for seat in info.seats)))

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
        name = seat.full_name or "?"
        rating = self._rating(name, game)
        level = re.match(r"ai:level=(\d)", seat.name or "") if seat.kind == "ai" else None
        return {
            "id": name_key(name),
            "name": name,
            "title": "BOT" if seat.kind != "user" or name_key(name) in self.online_bots else None,
            "rating": round(rating.rating),
            "provisional": rating.deviation > _PROVISIONAL_DEVIATION,
            **({"aiLevel": int(level[1])} if level else {}),
        }

    async def _read(self, connection: Connection, game: str, keys: list[str]) -> None:
        # A server that does not know `players` answers with the top of the ladder.
        query = requests.GetRatings(game=game, players=(*keys,), page_size=requests.MAX_PAGE_SIZE)
        reply = await connection.request(query, replies.Ratings)
        found = {name_key(each.name): each for each in reply.ratings if each.game == game}
        for key in keys:
            self._ratings[game, key] = time.monotonic(), found.get(key, _UNRATED)
            self._ratings.move_to_end((game, key))

    def _read_at(self, game: str, key: str) -> float:
        return self._ratings.get((game, key), (-math.inf, _UNRATED))[0]

    def _rating(self, name: str, game: str) -> Rating:
        return self._ratings.get((game, name_key(name)), (0, _UNRATED))[1]


def _perf(rating: Rating, min_games: int) -> Json:
    return {
        "games": max(rating.games, min_games),
        "rating": round(rating.rating),
        "rd": round(rating.deviation),
        "prog": 0,
        "prov": rating.deviation > _PROVISIONAL_DEVIATION,
    }
