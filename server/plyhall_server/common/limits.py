"""Every limit that an operator can set. docs/operations/server.md says what each one protects."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Any, Self

from plyhall_protocol.client.codec import DEFAULT_MAX_NESTING


@dataclass(frozen=True)
class Timeouts:
    """How many seconds a table waits for a move when no clock is running."""

    first_move: float
    idle: float
    solo: float


@dataclass(frozen=True)
class ServerLimits:
    """The limits, under the names that `--limit` takes."""

    frame_bytes: int = 65_536
    frame_nesting: int = DEFAULT_MAX_NESTING
    messages_per_second: int = 100
    backlog_bytes: int = 1_048_576
    connections: int = 20_000
    connections_per_address: int = 1_000
    new_names_per_hour: int = 500
    password_attempts_per_hour: int = 20
    reports_per_hour: int = 10
    tables_per_user: int = 50
    storage_megabytes_per_user: float = 1_000.0
    watches_per_connection: int = 200
    ai_seconds_per_hour: float = 3_600.0
    ai_seconds_per_move: float = 60.0
    chat_characters: int = 300
    chat_lines_per_minute: int = 30
    entry_changes_per_minute: int = 20
    hello_seconds: float = 10.0
    first_move_seconds: float = 60.0
    absence_seconds: float = 300.0
    showdown_seconds: float = 3.0
    idle_seconds: float = 86_400.0
    resume_days: float = 30.0
    restart_grace_seconds: float = 30.0
    lease_seconds: float = 5.0
    cpu_seconds_per_minute: float = 15.0
    unload_seconds: float = 60.0
    rules_seconds: float = 5.0
    rules_megabytes: int = 1_024

    def __post_init__(self) -> None:
        if not 1 <= self.lease_seconds <= 3600:
            raise ValueError(f"lease_seconds must be from 1 to 3600, not {self.lease_seconds:g}")

    @cached_property
    def timeouts(self) -> Timeouts:
        return Timeouts(self.first_move_seconds, self.idle_seconds, self.resume_days * 86_400)

    def changed(self, settings: Iterable[str]) -> Self:
        """Returns a copy with each `name=value` applied. Raises `ValueError`."""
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
