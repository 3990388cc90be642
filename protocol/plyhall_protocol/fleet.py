"""What a server and its remote workers say to each other through a broker. See docs/mqtt.md."""

from typing import Annotated, Final, TypeAlias

import msgspec
from msgspec import Meta, Struct

from plyhall_protocol.jobs import Job, Thought
from plyhall_protocol.parts import Word

HEARTBEAT_SECONDS: Final = 1.0
MOST_SLOTS: Final = 1024
MOST_REPORT_BYTES: Final = 65_536

ROLL_CALL_TOPIC: Final = "roll-call"
EVERY_WORKERS_REPORTS: Final = "workers/+/+/reports"

JobId: TypeAlias = tuple[Word, int]
"""A server's id and a serial number. Each attempt has its own, which is how a late one is known."""


def worker_topic(account: str, worker: str, leaf: str) -> str:
    """The broker's ACL matches `account` to the login, and `worker` to the client id."""
    return f"workers/{account}/{worker}/{leaf}"


class Present(Struct, frozen=True, tag="present"):
    """A worker's heartbeat. Servers of every version read it, so only add to it."""

    version: Word
    slots: Annotated[int, Meta(ge=0, le=MOST_SLOTS)]
    """0 once it is only finishing what it has."""
    games: dict[str, str]
    """Each game's content hash, which is empty for a built-in one."""
    running: tuple[JobId, ...] = ()


class Gone(Struct, frozen=True, tag="gone"):
    """A worker's last words, which the broker says for it if it dies."""


class Musing(Struct, frozen=True, tag="musing"):
    id: JobId
    thought: Thought


class Answer(Struct, frozen=True, tag="answer"):
    id: JobId
    thought: Thought


class Unable(Struct, frozen=True, tag="unable"):
    id: JobId
    reason: str


class Assign(Struct, frozen=True, tag="assign"):
    id: JobId
    job: Job


class Cancel(Struct, frozen=True, tag="cancel"):
    id: JobId


class RollCall(Struct, frozen=True, tag="roll_call"):
    """A server has connected, and need not wait for the next heartbeats."""


class ServerGone(Struct, frozen=True, tag="server_gone"):
    """Nobody waits for its jobs any more."""

    server: Word


Report: TypeAlias = Present | Gone | Musing | Answer | Unable
Order: TypeAlias = Assign | Cancel | RollCall | ServerGone

_reports = msgspec.msgpack.Decoder(Report)
_orders = msgspec.msgpack.Decoder(Order)


def decode_report(payload: bytes) -> Report:
    """Raises `ValueError`."""
    if len(payload) > MOST_REPORT_BYTES:
        raise ValueError(f"it is longer than {MOST_REPORT_BYTES} bytes")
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
