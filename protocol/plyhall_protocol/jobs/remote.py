"""The MQTT topics and messages between a server and remote workers. See docs/reference/mqtt.md."""

from typing import Annotated, Final, TypeAlias, TypeVar

import msgspec
from msgspec import Meta, Struct

from plyhall_protocol.jobs.job import Job, SearchResult
from plyhall_protocol.types import Identifier

HEARTBEAT_SECONDS: Final = 1.0
MAX_SLOTS: Final = 1024
MAX_REPORT_BYTES: Final = 65_536
MAX_REASON_LENGTH: Final = 500

DISCOVERY_TOPIC: Final = "roll-call"
ALL_REPORTS_TOPIC: Final = "workers/+/+/reports"

JobId: TypeAlias = tuple[Identifier, int]
"""A server's id and a serial number. Each attempt has its own, so late reports can be dropped."""


def worker_topic(account: str, worker: str, leaf: str) -> str:
    """The broker's ACL matches `account` to the login, and `worker` to the client id."""
    return f"workers/{account}/{worker}/{leaf}"


class Heartbeat(Struct, frozen=True, tag="present"):
    """A worker's heartbeat. Servers of every version read it, so fields may only be added."""

    version: Identifier
    slots: Annotated[int, Meta(ge=0, le=MAX_SLOTS)]
    """0 once the worker is shutting down and takes no new jobs."""
    games: dict[str, str]
    """Each game's content hash, which is empty for a built-in one."""
    running: tuple[JobId, ...] = ()


class WorkerOffline(Struct, frozen=True, tag="gone"):
    """A worker's last will: it has left, or its connection is lost."""


class JobProgress(Struct, frozen=True, tag="musing"):
    id: JobId
    result: SearchResult = msgspec.field(name="thought")


class JobResult(Struct, frozen=True, tag="answer"):
    id: JobId
    result: SearchResult = msgspec.field(name="thought")


class JobError(Struct, frozen=True, tag="unable"):
    id: JobId
    reason: str


class Assign(Struct, frozen=True, tag="assign"):
    id: JobId
    job: Job


class Cancel(Struct, frozen=True, tag="cancel"):
    id: JobId


class WrongVersion(Struct, frozen=True, tag="no jobs for this version; upgrade the worker"):
    """Tells a worker why it is idle. Servers of every version send it, so fields may only be added.

    The tag is a sentence because a worker of the first release logs a tag that it does not know.
    """

    version: Identifier


class Discover(Struct, frozen=True, tag="roll_call"):
    """Asks every worker for a heartbeat at once. A server sends it when it connects."""


class ServerOffline(Struct, frozen=True, tag="server_gone"):
    """A server's last will, on which workers cancel its jobs."""

    server: Identifier


JobReport: TypeAlias = JobProgress | JobResult | JobError
Report: TypeAlias = Heartbeat | WorkerOffline | JobReport
Order: TypeAlias = Assign | Cancel | WrongVersion | Discover | ServerOffline

_Message = TypeVar("_Message")
_reports: "msgspec.msgpack.Decoder[Report]" = msgspec.msgpack.Decoder(Report)
_orders: "msgspec.msgpack.Decoder[Order]" = msgspec.msgpack.Decoder(Order)


def decode_report(payload: bytes) -> Report:
    """Raises `ValueError`."""
    if len(payload) > MAX_REPORT_BYTES:
        raise ValueError(f"it is longer than {MAX_REPORT_BYTES} bytes")
    return _decode(_reports, payload)


def decode_order(payload: bytes) -> Order:
    """Raises `ValueError`."""
    return _decode(_orders, payload)


def _decode(decoder: "msgspec.msgpack.Decoder[_Message]", payload: bytes) -> _Message:
    try:
        return decoder.decode(payload)
    except RecursionError:
        raise ValueError("it nests too deep") from None
