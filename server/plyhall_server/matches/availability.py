"""Tracks which of a match's users can start a game now, and how long the others have been away."""

import time
from collections import Counter
from collections.abc import Iterable, Sequence

from plyhall_protocol.client.matches import Entrant
from plyhall_protocol.text import name_key
from plyhall_server.live.presence import Presence
from plyhall_server.live.registry import TableRegistry

_RETRY_AFTER_REFUSAL_SECONDS = 5.0


class Availability:
    """Free places and absences by entrant index. Only a `user` entrant can be busy or absent."""

    def __init__(
        self, tables: TableRegistry, presence: Presence, match: str, entrants: Sequence[Entrant]
    ) -> None:
        self._tables = tables
        self._presence = presence
        self._match = match
        self._users = {
            index: name_key(entrant.name)
            for index, entrant in enumerate(entrants)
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

    def refresh(self, playing: Iterable[int]) -> None:
        """Recounts the free places. `playing` names an entrant once for each live game."""
        now, games = time.monotonic(), Counter(playing)
        for entrant, user in self._users.items():
            clients = self._presence.clients_by_user.get(user, ())
            capacity = max((client.capacity for client in clients), default=0)
            if not clients:
                self._absent_since.setdefault(entrant, now)
            elif entrant in self._last_refusal:
                capacity = int(now - self._last_refusal[entrant] >= _RETRY_AFTER_REFUSAL_SECONDS)
            else:
                self._absent_since.pop(entrant, None)
            self._free_places[entrant] = capacity - games[entrant] - self._games_elsewhere(user)

    def reserve(self, entrants: Sequence[int]) -> bool:
        """Takes a place with each of them, if all have one free."""
        if any(self._free_places[each] <= 0 for each in entrants if each in self._users):
            return False
        self._free_places.subtract(entrants)
        return True

    def is_overdue(self, entrant: int, wait: float) -> bool:
        since = self._absent_since.get(entrant)
        return since is not None and time.monotonic() - since >= wait

    def note_refusal(self, entrant: int, reason: str | None) -> None:
        """Waits for a user who declined a game for `reason`, or who ignored it (`None`)."""
        if entrant in self._users:
            self.declined.pop(entrant, None)
            if reason is not None:
                self.declined[entrant] = reason
            self._last_refusal[entrant] = time.monotonic()
            self._absent_since.setdefault(entrant, time.monotonic())

    def note_played(self, entrant: int) -> None:
        self._last_refusal.pop(entrant, None)
        self.declined.pop(entrant, None)

    def _games_elsewhere(self, user: str) -> int:
        """The user's games in other matches. They take up places, but are no absence."""
        return sum(
            not table.seats[table.seats_of(user)[0]].local
            for table in (live.table for live in self._tables.of_user(user))
            if table.setup.match and table.setup.match.match != self._match
        )
