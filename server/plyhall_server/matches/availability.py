"""Tracks which of a match's users can start a game now, and how long the others have been away."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence

from plyhall_protocol.text import name_key
from plyhall_server.common.peers import Peers
from plyhall_server.live.presence import Presence
from plyhall_server.live.registry import TableRegistry
from plyhall_server.store.queries.matches import StoredMatch

_RETRY_AFTER_REFUSAL_SECONDS = 5.0


class MatchGames:
    """Counts the match games that users are in, on every server."""

    def __init__(self, tables: TableRegistry, peers: Peers) -> None:
        self._tables = tables
        self._count = peers.procedure("match_games", self._count_here)

    async def count(self, users: list[str], but_for: str) -> list[int]:
        """A number for each user, leaving out one match."""
        return list(map(sum, zip(*await self._count.everywhere(users, but_for), strict=True)))

    async def _count_here(self, users: list[str], but_for: str) -> list[int]:
        return [
            sum(
                not table.seats[table.seats_of(user)[0]].local
                for table in (live.table for live in self._tables.of_user(user))
                if table.setup.match and table.setup.match.match != but_for
            )
            for user in users
        ]


class Availability:
    """Free places and absences by entrant index. Only a `user` entrant can be busy or absent."""

    def __init__(
        self, games: MatchGames, presence: Presence, uptime: Callable[[], float], match: StoredMatch
    ) -> None:
        """Absences are timed by `uptime`, so that an outage makes nobody late."""
        self._games = games
        self._presence = presence
        self._now = uptime
        self._match = match.id
        self._other_games: dict[int, int] = {}
        self._users = {
            index: name_key(entrant.name)
            for index, entrant in enumerate(match.settings.entrants)
            if entrant.kind == "user"
        }
        self._absent_since: dict[int, float] = {}
        self._last_refusal: dict[int, float] = {}
        self.declined: dict[int, str] = {}
        """The users whose last answer was to decline, with the reason that each gave."""
        self._free_places: Counter[int] = Counter()

    @property
    def absent(self) -> list[int]:
        return sorted(self._absent_since)

    async def count_other_games(self) -> None:
        """Call it before `refresh`. Games in other matches take up places, but are no absence."""
        if self._users:
            counts = await self._games.count(list(self._users.values()), self._match)
            self._other_games = dict(zip(self._users, counts, strict=True))

    def refresh(self, playing: Iterable[int]) -> None:
        """Recounts the free places. `playing` names an entrant once for each live game."""
        now, games = self._now(), Counter(playing)
        for entrant, user in self._users.items():
            clients = self._presence.clients_by_user.get(user, ())
            capacity = max((client.capacity for client in clients), default=0)
            if not clients:
                self._absent_since.setdefault(entrant, now)
            elif entrant in self._last_refusal:
                capacity = int(now - self._last_refusal[entrant] >= _RETRY_AFTER_REFUSAL_SECONDS)
            else:
                self._absent_since.pop(entrant, None)
            self._free_places[entrant] = capacity - games[entrant] - self._other_games[entrant]

    def reserve(self, entrants: Sequence[int]) -> bool:
        """Takes a place with each of them, if all have one free."""
        if any(self._free_places[each] <= 0 for each in entrants if each in self._users):
            return False
        self._free_places.subtract(entrants)
        return True

    def is_overdue(self, entrant: int, wait: float) -> bool:
        since = self._absent_since.get(entrant)
        return since is not None and self._now() - since >= wait

    def note_refusal(self, entrant: int, reason: str | None) -> None:
        """Waits for a user who declined a game for `reason`, or who ignored it (`None`)."""
        if entrant in self._users:
            self.declined.pop(entrant, None)
            if reason is not None:
                self.declined[entrant] = reason
            self._last_refusal[entrant] = self._now()
            self._absent_since.setdefault(entrant, self._now())

    def note_played(self, entrant: int) -> None:
        self._last_refusal.pop(entrant, None)
        self.declined.pop(entrant, None)
