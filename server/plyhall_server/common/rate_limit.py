"""Token buckets, which limit how fast something may be used."""

import time


class TokenBucket:
    """Refills evenly, taking `period` seconds from empty to full."""

    __slots__ = ("_capacity", "_level", "_rate", "_refilled")

    def __init__(self, capacity: float, period: float) -> None:
        self._capacity = self._level = capacity
        self._rate = capacity / period
        self._refilled = time.monotonic()

    def spend(self, amount: float = 1) -> None:
        """Takes tokens even if there are too few, which leaves the bucket in debt."""
        self._level = self.level() - amount

    @property
    def may_be_in_debt(self) -> bool:
        """A cheap check that does not read the clock, and so ignores any refill."""
        return self._level < 0

    def try_spend(self) -> bool:
        if affordable := self.level() >= 1:
            self.spend()
        return affordable

    def level(self) -> float:
        now = time.monotonic()
        self._level = min(self._level + (now - self._refilled) * self._rate, self._capacity)
        self._refilled = now
        return self._level

    def seconds_in_debt(self) -> float:
        return self.seconds_until(0)

    def seconds_until(self, level: float) -> float:
        return max(0.0, (level - self.level()) / self._rate)

    def is_full(self) -> bool:
        return self.level() >= self._capacity


class RateLimiter:
    """One token bucket for each key. Full buckets are dropped, since a new one is the same."""

    def __init__(self, capacity: float, period: float) -> None:
        self._bucket_settings = capacity, period
        self._by_key: dict[str, TokenBucket] = {}
        self._prune_at = 1024

    def __getitem__(self, key: str) -> TokenBucket:
        if key not in self._by_key:
            if len(self._by_key) >= self._prune_at:
                self._by_key = {k: each for k, each in self._by_key.items() if not each.is_full()}
                self._prune_at = 1024 + 2 * len(self._by_key)
            self._by_key[key] = self._new_bucket(key)
        return self._by_key[key]

    def _new_bucket(self, key: str) -> TokenBucket:
        return TokenBucket(*self._bucket_settings)
