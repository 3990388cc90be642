"""One client's connection, independent of the transport."""

from abc import ABC, abstractmethod
from collections.abc import Iterable

from plyhall_protocol.client.codec import ENCODERS, WireFormat
from plyhall_protocol.client.replies import ServerMessage
from plyhall_protocol.errors import ErrorCode, RequestError
from plyhall_protocol.text import name_key


class ClientConnection(ABC):
    """A connected client: who it is, which tables it follows, and how to send to it."""

    __slots__ = (
        "address",
        "capacity",
        "is_open",
        "name",
        "operator",
        "table_ids",
        "user",
        "wire_format",
    )

    def __init__(self, address: str, wire_format: WireFormat = WireFormat.MSGPACK) -> None:
        self.address = address
        self.wire_format = wire_format
        self.name: str | None = None
        """`None` for a guest, who may only watch."""
        self.user: str | None = None
        """The name's case-insensitive key."""
        self.operator = False
        self.capacity = 1
        self.is_open = True
        self.table_ids: set[str] = set()
        """The live tables that it is subscribed to."""

    @abstractmethod
    def send_frame(self, frame: bytes) -> None:
        """Sends without waiting. A client whose backlog is too large is disconnected instead."""

    @abstractmethod
    def close(self) -> None:
        """Ends the connection once what was sent has had a chance to leave."""

    @property
    @abstractmethod
    def lag(self) -> float:
        """The latest measured round-trip time, in seconds."""

    @abstractmethod
    def measure_lag(self) -> None:
        """Starts a measurement now, rather than at the next heartbeat."""

    def send(self, message: ServerMessage) -> None:
        self.send_frame(ENCODERS[self.wire_format](message))

    def identify(self, name: str | None, *, operator: bool) -> None:
        self.name, self.user, self.operator = name, name and name_key(name), operator

    def require_name(self) -> str:
        if self.name is None:
            raise RequestError(
                ErrorCode.NOT_ALLOWED, "a guest may only watch; give a name in hello"
            )
        return self.name


def send_to_each(clients: Iterable[ClientConnection], message: ServerMessage) -> None:
    """Sends one message to many clients, and encodes it once for each wire format."""
    frames: dict[WireFormat, bytes] = {}
    for client in clients:
        if (frame := frames.get(client.wire_format)) is None:
            frame = frames[client.wire_format] = ENCODERS[client.wire_format](message)
        client.send_frame(frame)
