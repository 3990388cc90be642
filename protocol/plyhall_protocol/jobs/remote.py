"""What a server and its remote workers say to each other through a broker. See docs/mqtt.md."""

from typing import Annotated, Final, TypeAlias

import msgspec
from msgspec import Meta, Struct

from plyhall_protocol.jobs.job import Job, SearchResult
from plyhall_protocol.types import Identifier

HEARTBEAT_SECONDS: Final = 1.0
MAX_SLOTS: Final = 1024
MAX_REPORT_BYTES: Final = 65_536

ROLL_CALL_TOPIC: Final = "roll-call"
EVERY_WORKERS_REPORTS: Final = "workers/+/+/reports"

JobId: TypeAlias = tuple[Identifier, int]
"""A server's id and a serial number. Each attempt has its own, which is how a late one is known."""


def worker_topic(account: str, worker: str, leaf: str) -> str:
    """The broker's ACL matches `account` to the login, and `worker` to the client id."""
    return f"workers/{account}/{worker}/{leaf}"


class Heartbeat(Struct, frozen=True, tag="present"):
    """A worker's heartbeat. Servers of every version read it, so only add to it."""

    version: Identifier
    slots: Annotated[int, Meta(ge=0, le=MAX_SLOTS)]
    """0 once it is only finishing what it has."""
    games: dict[str, str]
    """Each game's content hash, which is empty for a built-in one."""
    running: tuple[JobId, ...] = ()


class WorkerOffline(Struct, frozen=True, tag="gone"):
    """A worker's last words, which the broker says for it if it dies."""


class JobProgress(Struct, frozen=True, tag="musing"):
    id: JobId
    thought: SearchResult


class JobResult(Struct, frozen=True, tag="answer"):
    id: JobId
    thought: SearchResult


class JobError(Struct, frozen=True, tag="unable"):
    id: JobId
    reason: str


class Assign(Struct, frozen=True, tag="assign"):
    id: JobId
    job: Job


class Cancel(Struct, frozen=True, tag="cancel"):
    id: JobId


class Discover(Struct, frozen=True, tag="roll_call"):
    """A server has connected, and need not wait for the next heartbeats."""


class ServerOffline(Struct, frozen=True, tag="server_gone"):
    """Nobody waits for its jobs any more."""

    server: Identifier


Report: TypeAlias = Heartbeat | WorkerOffline | JobProgress | JobResult | JobError
Order: TypeAlias = Assign | Cancel | Discover | ServerOffline

_reports = msgspec.msgpack.Decoder(Report)
_orders = msgspec.msgpack.Decoder(Order)


def decode_report(payload: bytes) -> Report:
    """Raises `ValueError`."""
    if len(payload) > MAX_REPORT_BYTES:
        raise ValueError(f"it is longer than {MAX_REPORT_BYTES} bytes")
    try:
        report: Report = _reports.decode(payload)
    except RecursionError:
        raise ValueError("it nests too deep") from None
    return report


def decode_order(payload: bytes) -> Order:
    """Raises `ValueError`."""
    try:
        order: Order = _orders.decode(payload)
    except RecursionError:
        raise ValueError("it nests too deep") from None
    return order
