"""Which of a match's connected players can play now, and how long the others have been away."""

import time
from collections import Counter
from collections.abc import Iterable, Sequence

from plyhall_protocol.client.matches import Entrant
from plyhall_protocol.text import name_key
from plyhall_server.live.registry import TableRegistry

_SECONDS_BEFORE_ASKING_AGAIN = 5.0


class Attendance:
    """Entrants are given by index. Only those of kind `user` can be busy or absent."""

    def __init__(self, hall: TableRegistry, match: str, entrants: Sequence[Entrant]) -> None:
        self._hall = hall
        self._match = match
        self._users = {
            index: name_key(entrant.name)
            for index, entrant in enumerate(entrants)
            if entrant.kind == "user"
        }
        self._absent_since: dict[int, float] = {}
        self._last_refusal: dict[int, float] = {}
        self._free_places: Counter[int] = Counter()

    @property
    def absent(self) -> list[int]:
        return sorted(self._absent_since)

    def roll_call(self, playing: Iterable[int]) -> None:
        now, games = time.monotonic(), Counter(playing)
        for entrant, user in self._users.items():
            peers = self._hall.peers_by_user.get(user, ())
            capacity = max((peer.capacity for peer in peers), default=0)
            if not peers:
                self._absent_since.setdefault(entrant, now)
            elif entrant in self._last_refusal:
                capacity = int(now - self._last_refusal[entrant] >= _SECONDS_BEFORE_ASKING_AGAIN)
            else:
                self._absent_since.pop(entrant, None)
            self._free_places[entrant] = capacity - games[entrant] - self._games_elsewhere(user)

    def book(self, entrants: Sequence[int]) -> bool:
        """Takes a place with each of them, if all have one free."""
        if any(self._free_places[each] <= 0 for each in entrants if each in self._users):
            return False
        self._free_places.subtract(entrants)
        return True

    def overdue(self, entrant: int, wait: float) -> bool:
        since = self._absent_since.get(entrant)
        return since is not None and time.monotonic() - since >= wait

    def note_refusal(self, entrant: int) -> None:
        """Being online is not being there: it declined a game, or never answered."""
        if entrant in self._users:
            self._last_refusal[entrant] = time.monotonic()
            self._absent_since.setdefault(entrant, time.monotonic())

    def note_played(self, entrant: int) -> None:
        self._last_refusal.pop(entrant, None)

    def _games_elsewhere(self, user: str) -> int:
        """A player who is busy in other matches is waited for, and is not absent."""
        return sum(
            not table.seats[table.seats_of(user)[0]].local
            for table in (host.table for host in self._hall.hosts_of(user))
            if table.setup.match and table.setup.match.match != self._match
        )
