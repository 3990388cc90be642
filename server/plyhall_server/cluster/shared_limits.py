"""Makes each user's rate limits hold for the whole cluster."""

import asyncio
from collections import defaultdict

from plyhall_server.common.peers import Peers
from plyhall_server.common.rate_limit import RateLimiter, TokenBucket

_PERIOD_SECONDS = 0.25


class SharedLimits:
    """Spends on every server what a user spends on one, a moment later."""

    def __init__(self, peers: Peers) -> None:
        self._limiters: dict[str, _SharedLimiter] = {}
        self._spend = peers.procedure("spend", self._spend_here)

    def add(self, name: str, capacity: float, period: float) -> RateLimiter:
        limiter = self._limiters[name] = _SharedLimiter(capacity, period)
        return limiter

    async def keep_sharing(self) -> None:
        while True:
            await asyncio.sleep(_PERIOD_SECONDS)
            spent = {name: dict(each.spent) for name, each in self._limiters.items() if each.spent}
            for name in spent:
                self._limiters[name].spent.clear()
            if spent:
                await self._spend.elsewhere(spent)

    async def _spend_here(self, spent: dict[str, dict[str, float]]) -> None:
        for name in spent.keys() & self._limiters.keys():
            for key, amount in spent[name].items():
                TokenBucket.spend(self._limiters[name][key], amount)  # So it is not passed on.


class _SharedLimiter(RateLimiter):
    def __init__(self, capacity: float, period: float) -> None:
        super().__init__(capacity, period)
        self.spent: defaultdict[str, float] = defaultdict(float)
        """The tokens that the other servers have not been told of, by key."""

    def _new_bucket(self, key: str) -> TokenBucket:
        return _SharedBucket(*self._bucket_settings, self.spent, key)


class _SharedBucket(TokenBucket):
    __slots__ = ("_key", "_spent")

    def __init__(
        self, capacity: float, period: float, spent: defaultdict[str, float], key: str
    ) -> None:
        super().__init__(capacity, period)
        self._spent, self._key = spent, key

    def spend(self, amount: float = 1) -> None:
        super().spend(amount)
        self._spent[self._key] += amount
