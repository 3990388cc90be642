"""Limits each user's share of the AI's time."""

from plyhall_protocol.errors import ErrorCode, RequestError
from plyhall_protocol.jobs.job import JobExecutor
from plyhall_protocol.types import Style
from plyhall_server.common.peers import Peers
from plyhall_server.live.presence import Presence


class AiQuota:
    """The seconds of search that each user may have in an hour. Operators are exempt."""

    def __init__(
        self, executor: JobExecutor, presence: Presence, peers: Peers, seconds_per_hour: float
    ) -> None:
        self._executor = executor
        self._presence = presence
        self._seconds = peers.rate_limiter("ai", seconds_per_hour, 3600)

    def seconds_in_debt(self, user: str) -> float:
        """How long the user must wait for more AI time."""
        return 0.0 if user in self._presence.operators else self._seconds[user].seconds_in_debt()

    def check(
        self, game: str, user: str, style: Style | None = None, elo: int | None = None
    ) -> None:
        """Refuses a new use of the AI if no worker can serve it or the user has no time left."""
        if reason := self._executor.refusal(game, style, elo):
            raise RequestError(ErrorCode.NOT_ALLOWED, reason)
        if wait := self.seconds_in_debt(user):
            raise RequestError(
                ErrorCode.LIMIT, f"you have used up your AI time; wait {wait + 1:.0f} s"
            )

    def spend(self, user: str, seconds: float) -> None:
        self._seconds[user].spend(seconds)
