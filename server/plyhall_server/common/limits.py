"""Every limit that an operator can set. docs/server.md says what each one protects."""

import math
import time
from collections.abc import Iterable
from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Any, Self

from plyhall_protocol.client.codec import DEFAULT_MAX_NESTING
from plyhall_server.table.clocks import Patience


@dataclass(frozen=True)
class ServerLimits:
    frame_bytes: int = 65_536
    frame_nesting: int = DEFAULT_MAX_NESTING
    messages_per_second: int = 100
    backlog_bytes: int = 1_048_576
    connections: int = 20_000
    connections_per_address: int = 1_000
    new_names_per_hour: int = 500
    tables_per_user: int = 50
    watches_per_connection: int = 200
    ai_seconds_per_hour: float = 3_600.0
    ai_seconds_per_move: float = 60.0
    chat_characters: int = 300
    chat_lines_per_minute: int = 30
    hello_seconds: float = 10.0
    first_move_seconds: float = 60.0
    absence_seconds: float = 300.0
    idle_seconds: float = 86_400.0
    resume_days: float = 30.0
    restart_grace_seconds: float = 30.0

    @cached_property
    def patience(self) -> Patience:
        return Patience(self.first_move_seconds, self.idle_seconds, self.resume_days * 86_400)

    def changed(self, settings: Iterable[str]) -> Self:
        """With each `name=value` applied. Raises `ValueError`."""
        changes: dict[str, Any] = {}
        names = [field.name for field in fields(self)]
        for setting in settings:
            name, _, text = setting.partition("=")
            name = name.strip().lower().replace("-", "_")
            if name not in names:
                raise ValueError(f"no limit is named {name!r}; choose from {', '.join(names)}")
            default = getattr(ServerLimits, name)
            try:
                changes[name] = type(default)(text)
            except ValueError:
                changes[name] = 0
            if not 0 < changes[name] < math.inf:
                raise ValueError(f"{name} needs a number above 0, like {default}, not {text!r}")
        return replace(self, **changes)


class Allowance:
    """A token bucket: it refills evenly, taking `period` seconds from empty to full."""

    __slots__ = ("_capacity", "_level", "_rate", "_refilled")

    def __init__(self, capacity: float, period: float) -> None:
        self._capacity = self._level = capacity
        self._rate = capacity / period
        self._refilled = time.monotonic()

    def spend(self, amount: float = 1) -> None:
        """It may go into debt."""
        self._level = self.level() - amount

    @property
    def may_be_in_debt(self) -> bool:
        """Quick, as it does not look at the time."""
        return self._level < 0

    def try_spend(self) -> bool:
        affordable = self.level() >= 1
        self._level -= affordable
        return affordable

    def level(self) -> float:
        now = time.monotonic()
        self._level = min(self._level + (now - self._refilled) * self._rate, self._capacity)
        self._refilled = now
        return self._level

    def seconds_in_debt(self) -> float:
        return max(0.0, -self.level() / self._rate)

    def is_full(self) -> bool:
        return self.level() >= self._capacity


class Allowances:
    """One allowance for each key. Full ones are forgotten, as a new one would be the same."""

    def __init__(self, capacity: float, period: float) -> None:
        self._terms = capacity, period
        self._by_key: dict[str, Allowance] = {}
        self._prune_at = 1024

    def __getitem__(self, key: str) -> Allowance:
        if key not in self._by_key:
            if len(self._by_key) >= self._prune_at:
                self._by_key = {k: each for k, each in self._by_key.items() if not each.is_full()}
                self._prune_at = 1024 + 2 * len(self._by_key)
            self._by_key[key] = Allowance(*self._terms)
        return self._by_key[key]
