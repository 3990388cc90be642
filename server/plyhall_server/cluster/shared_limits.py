"""Makes each user's rate limits hold for the whole cluster."""

import asyncio
from collections.abc import Mapping

from plyhall_server.common.peers import Peers
from plyhall_server.common.rate_limit import RateLimiter

_Spending = dict[str, dict[str, float]]
"""How many tokens were taken, by limiter and key."""


class SharedLimits:
    """Spends on every server what a user spends on one, a moment later."""

    def __init__(self, peers: Peers, limiters: Mapping[str, RateLimiter]) -> None:
        self._limiters = limiters
        self._spend = peers.procedure("spend", self._spend_here)
        for limiter in limiters.values():
            limiter.record_spending()

    async def keep_sharing(self, period: float) -> None:
        while True:
            await asyncio.sleep(period)
            taken = {name: each.take_spending() for name, each in self._limiters.items()}
            if any(taken.values()):
                await self._spend.elsewhere(taken)

    async def _spend_here(self, spending: _Spending) -> None:
        for name in spending.keys() & self._limiters.keys():
            self._limiters[name].copy_spending(spending[name])
