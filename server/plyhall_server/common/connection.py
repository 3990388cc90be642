"""One client's connection, independent of the transport."""

import time
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable
from typing import ClassVar

from plyhall_protocol.client.codec import ENCODERS, WireFormat
from plyhall_protocol.client.replies import ServerMessage
from plyhall_protocol.errors import ErrorCode, RequestError

_NOBODY: frozenset[str] = frozenset()


class ClientConnection(ABC):
    """A connected client: who it is, which tables it follows, and how to send to it."""

    __slots__ = (
        "address",
        "blocked",
        "capacity",
        "display_name",
        "guest",
        "has_api_token",
        "ignored",
        "is_open",
        "is_private",
        "name",
        "opened",
        "operator",
        "organiser",
        "remote_table_ids",
        "silence",
        "table_ids",
        "token_hash",
        "user",
        "wire_format",
    )

    is_remote: ClassVar = False
    """Whether it is connected to another server of the cluster."""

    def __init__(self, address: str, wire_format: WireFormat = WireFormat.MSGPACK) -> None:
        self.address = address
        self.opened = time.time()
        self.wire_format = wire_format
        self.name: str | None = None
        """`None` for a visitor, who may only watch."""
        self.user: str | None = None
        """The name's case-insensitive key."""
        self.operator = False
        self.organiser = False
        self.is_private = False
        """Whether nobody else can read what it carries, so that it may carry a password."""
        self.token_hash = ""
        self.has_api_token = False
        self.guest = False
        """Whether its name is one that the server made up, for playing without registering."""
        self.display_name: str | None = None
        self.blocked = self.ignored = _NOBODY
        """The users with a block to or from this one, and all whose chat it is not sent."""
        self.silence: tuple[float, str] | None = None
        """When an organiser's silencing ends, and what the player is told."""
        self.capacity = 1
        self.is_open = True
        self.table_ids: set[str] = set()
        """The live tables that it is subscribed to."""
        self.remote_table_ids: Collection[str] = ()
        """The same on the cluster's other servers."""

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

    @property
    def unheard_seconds(self) -> float:
        """For how long anything that it sent may have been held up between two servers."""
        return 0.0

    def send(self, message: ServerMessage) -> None:
        self.send_frame(ENCODERS[self.wire_format](message))

    def require_member(self, to: str) -> None:
        """Refuses a guest. `to` completes the message: `play rated games`."""
        self.require_name()
        if self.guest:
            raise RequestError(ErrorCode.NOT_ALLOWED, f"register a name to {to}")

    def require_device(self) -> str:
        """Returns the user's key, unless the client is a program with an API token."""
        self.require_name()
        if self.has_api_token:
            raise RequestError(ErrorCode.NOT_ALLOWED, "an API token can only play; sign in first")
        assert self.user is not None
        return self.user

    @property
    def is_silenced(self) -> bool:
        return self.silence is not None and time.time() < self.silence[0]

    def require_voice(self) -> None:
        if self.silence and self.is_silenced:
            raise RequestError(ErrorCode.NOT_ALLOWED, self.silence[1])

    def require_unblocked(self, users: Iterable[str | None]) -> None:
        if self.blocked and (found := self.blocked.intersection(users)):
            raise RequestError(ErrorCode.NOT_ALLOWED, f"you cannot play with {min(found)}")

    def require_organiser(self) -> None:
        if not (self.organiser or self.operator):
            raise RequestError(
                ErrorCode.NOT_ALLOWED,
                "only an organiser may; the operator makes one with `plyhall organiser add NAME`",
            )

    def require_name(self) -> str:
        if self.name is None:
            raise RequestError(
                ErrorCode.NOT_ALLOWED, "a visitor may only watch; give a name in hello"
            )
        return self.name


def send_to_each(clients: Iterable[ClientConnection], message: ServerMessage) -> None:
    """Sends one message to many clients, and encodes it once for each wire format."""
    frames: dict[WireFormat, bytes] = {}
    for client in clients:
        if (frame := frames.get(client.wire_format)) is None:
            frame = frames[client.wire_format] = ENCODERS[client.wire_format](message)
        client.send_frame(frame)
