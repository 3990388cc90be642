"""How a pool and its workers talk: msgpack messages, each after its length."""

import struct
from typing import TypeAlias

import msgspec

from plyhall_protocol.jobs.job import Failed, Finished, Job, Progress, Ready, Stop

ToWorker: TypeAlias = Job | Stop
FromWorker: TypeAlias = Ready | Progress | Finished | Failed

HEADER = struct.Struct("!I")
decode_order = msgspec.msgpack.Decoder(ToWorker).decode
decode_report = msgspec.msgpack.Decoder(FromWorker).decode


def frame(message: ToWorker | FromWorker) -> bytes:
    body = msgspec.msgpack.encode(message)
    return HEADER.pack(len(body)) + body
