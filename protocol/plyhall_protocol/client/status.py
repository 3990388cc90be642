"""What `plyhall status` asks for: the servers, with their tables, workers and queues."""

from typing import Literal

from plyhall_protocol.client.replies import ServerMessage
from plyhall_protocol.client.requests import Request
from plyhall_protocol.types import WireStruct, WorkerStatus


class ServerStatus(WireStruct, frozen=True):
    """One server. Of one that is `unreachable`, only what the database has is known."""

    name: str
    version: str
    state: Literal["ok", "no database", "no broker", "unreachable"]
    started: float
    lease_seconds: float | None = None
    """What is left of its lease, in a cluster whose database can be read."""
    connections: int = 0
    tables: int = 0
    waiting_writes: int = 0
    waiting_jobs: int = 0


class GetStatus(Request, frozen=True, kw_only=True, tag="get_status"):
    """For the operator and organisers."""


class Status(ServerMessage, frozen=True, kw_only=True, tag="status"):
    """Every server of a cluster, or the only one, and the workers that they use."""

    servers: tuple[ServerStatus, ...]
    workers: tuple[WorkerStatus, ...] = ()
