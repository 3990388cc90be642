"""One client's connection, as everything above the transport sees it."""

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING

from plyhall_protocol.client.codec import encode
from plyhall_protocol.client.replies import ServerMessage
from plyhall_protocol.errors import ErrorCode, RequestError
from plyhall_protocol.text import name_key

if TYPE_CHECKING:
    from plyhall_server.live.actor import TableActor


class Peer(ABC):
    __slots__ = ("address", "capacity", "hosts", "is_open", "name", "operator", "user")

    def __init__(self, address: str) -> None:
        self.address = address
        self.name: str | None = None
        """Missing for a guest, who may only look."""
        self.user: str | None = None
        """The name's key."""
        self.operator = False
        self.capacity = 1
        self.is_open = True
        self.hosts: set[TableActor] = set()
        """The tables that it follows."""

    @abstractmethod
    def send_frames(self, *frames: bytes) -> None:
        """Never waits. A peer that has fallen too far behind is dropped instead."""

    @abstractmethod
    def close(self) -> None:
        """Ends the connection once what was sent has had a chance to leave."""

    @property
    @abstractmethod
    def lag(self) -> float:
        """The latest measured round trip."""

    @abstractmethod
    def measure_lag(self) -> None:
        """Starts a measurement now, rather than at the next heartbeat."""

    def send(self, message: ServerMessage) -> None:
        self.send_frames(encode(message))

    def identify(self, name: str | None, *, operator: bool) -> None:
        self.name, self.user, self.operator = name, name and name_key(name), operator

    def require_name(self) -> str:
        if self.name is None:
            raise RequestError(
                ErrorCode.NOT_ALLOWED, "a guest may only watch; give a name in hello"
            )
        return self.name
