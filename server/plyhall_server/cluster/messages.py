"""What one server sends another. Fields are only ever added at the end, with a default."""

from typing import TypeAlias

import msgspec
from msgspec import Struct

from plyhall_protocol.client.codec import WireFormat


class _Message(Struct, array_like=True, gc=False):
    pass


class Identity(_Message):
    """The attributes of a `ClientConnection` that the other servers keep a copy of."""

    address: str
    wire_format: WireFormat
    opened: float
    name: str | None
    user: str | None
    display_name: str | None
    operator: bool
    organiser: bool
    guest: bool
    has_api_token: bool
    capacity: int
    blocked: frozenset[str]
    ignored: frozenset[str]
    silence: tuple[float, str] | None


class Connected(_Message, tag=0):
    """A client is connected to the sender, which gave it this number, or its account changed."""

    client: int
    identity: Identity


class Disconnected(_Message, tag=1):
    client: int


class Delivery(_Message, tag=2):
    """One encoded message for some of the recipient's clients."""

    frame: bytes
    clients: list[int]


class Forward(_Message, tag=3):
    """A client's move or request, for the owner of its table, match or tournament."""

    call: int
    client: int
    frame: bytes
    lag: float
    resumes: bool = False
    """Whether it is the edge's own request, which renews a subscription that was cut."""


class ProcedureCall(_Message, tag=4):
    call: int
    name: str
    arguments: tuple[object, ...]


class Answer(_Message, tag=5):
    """Ends the call with that number."""

    call: int
    result: bytes | None = None
    """A procedure's result, or the frame that replies to a request."""
    succeeded: bool = True


Message: TypeAlias = Connected | Disconnected | Delivery | Forward | ProcedureCall | Answer


class Packet(_Message):
    """One MQTT message of a link. An empty one is a heartbeat."""

    sender: str
    epoch: int
    number: int
    body: bytes = b""
    """A list of messages, or a part of one."""
    has_more: bool = False
    is_last: bool = False
    """The sender is closing the link."""


_packet_decoder = msgspec.msgpack.Decoder(Packet)


def decode_packet(encoded: bytes) -> Packet:
    """Raises `ValueError`. Only this much is read before the signature has been checked."""
    try:
        return _packet_decoder.decode(encoded)
    except RecursionError:
        raise ValueError("it nests too deeply") from None
