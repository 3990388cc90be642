"""The messages between a pool and its worker processes: msgpack, each prefixed by its length."""

import struct
from typing import TypeAlias

import msgspec

from plyhall_protocol.jobs.job import Job, SearchResult


class Stop(msgspec.Struct, tag="stop"):
    """Ends the running search early. The worker still reports its result."""


class Ready(msgspec.Struct, tag="ready"):
    """A worker's first message, sent once it has imported the games."""


class Progress(msgspec.Struct, tag="progress"):
    result: SearchResult


class Finished(msgspec.Struct, tag="finished"):
    result: SearchResult


class Failed(msgspec.Struct, tag="failed"):
    reason: str


Order: TypeAlias = Job | Stop
Report: TypeAlias = Ready | Progress | Finished | Failed

HEADER = struct.Struct("!I")
decode_order = msgspec.msgpack.Decoder(Order).decode
decode_report = msgspec.msgpack.Decoder(Report).decode


def frame(message: Order | Report) -> bytes:
    body = msgspec.msgpack.encode(message)
    return HEADER.pack(len(body)) + body
