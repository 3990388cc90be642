"""Tracks which clients are online."""

from collections.abc import Callable
from typing import Literal, TypeAlias

from plyhall_protocol.client.replies import Notice, ServerMessage
from plyhall_server.common.connection import ClientConnection, send_to_each
from plyhall_server.store.engine.writer import Writer

Dependency: TypeAlias = Literal["database", "broker"]

_PAUSED = {
    "database": Notice(
        kind="paused", message="The server cannot save moves. Clocks stop until it can."
    ),
    "broker": Notice(
        kind="paused", message="The server cannot reach the others. Clocks stop until it can."
    ),
}
_RESUMED = Notice(kind="resumed", message="The server saves moves again.")


class Presence:
    """The connections that have said hello, by user. It tells them of outages."""

    def __init__(self, writer: Writer) -> None:
        self.clients: set[ClientConnection] = set()
        """Those on this server. All else here covers the whole cluster."""
        self.clients_by_user: dict[str, set[ClientConnection]] = {}
        self.operators: set[str] = set()
        """The users who have shown the operator's key since the server started."""
        self.connect_listeners: list[Callable[[ClientConnection], None]] = []
        self.disconnect_listeners: list[Callable[[ClientConnection], None]] = []
        self.change_listeners: list[Callable[[ClientConnection], None]] = []
        self.outages: set[Dependency] = set()
        self.outage_listeners: list[Callable[[], None]] = []
        writer.health_listeners.append(lambda healthy: self.note_outage("database", not healthy))

    def connect(self, client: ClientConnection) -> None:
        if not client.is_remote:
            self.clients.add(client)
            if self.outages:
                client.send(_PAUSED[min(self.outages)])
        if client.user:
            self.clients_by_user.setdefault(client.user, set()).add(client)
            if client.operator:
                self.operators.add(client.user)
        for listener in self.connect_listeners:
            listener(client)

    def disconnect(self, client: ClientConnection) -> None:
        client.is_open = False
        self.clients.discard(client)
        if client.user in self.clients_by_user:
            self.clients_by_user[client.user].discard(client)
            if not self.clients_by_user[client.user]:
                del self.clients_by_user[client.user]
        for listener in self.disconnect_listeners:
            listener(client)

    def note_change(self, client: ClientConnection) -> None:
        """Follows a change to what a connection has copied from its account."""
        for listener in self.change_listeners:
            listener(client)

    def send_to_user(self, user: str, message: ServerMessage) -> None:
        send_to_each(self.clients_by_user.get(user, ()), message)

    def send_to_all(self, message: ServerMessage) -> None:
        send_to_each(self.clients, message)

    def note_outage(self, of: Dependency, is_down: bool) -> None:
        """Play is paused while anything is down."""
        was_paused = bool(self.outages)
        (self.outages.add if is_down else self.outages.discard)(of)
        if bool(self.outages) != was_paused:
            self.send_to_all(_RESUMED if was_paused else _PAUSED[of])
            for listener in self.outage_listeners:
                listener()
