"""Tracks which clients are online."""

from collections.abc import Callable

from plyhall_protocol.client.replies import Notice, ServerMessage
from plyhall_server.common.connection import ClientConnection, send_to_each
from plyhall_server.store.engine.writer import Writer

_PAUSED = Notice(kind="paused", message="The server cannot save moves. Clocks stop until it can.")
_RESUMED = Notice(kind="resumed", message="The server saves moves again.")


class Presence:
    """The connections that have said hello, by user. It tells them of database outages."""

    def __init__(self, writer: Writer) -> None:
        self.clients: set[ClientConnection] = set()
        self.clients_by_user: dict[str, set[ClientConnection]] = {}
        self.operators: set[str] = set()
        """The users who have shown the operator's key since the server started."""
        self.connect_listeners: list[Callable[[ClientConnection], None]] = []
        self.disconnect_listeners: list[Callable[[ClientConnection], None]] = []
        self._writer = writer
        writer.health_listeners.append(self._on_store_health)

    def connect(self, client: ClientConnection) -> None:
        self.clients.add(client)
        if not self._writer.healthy:
            client.send(_PAUSED)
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

    def send_to_user(self, user: str, message: ServerMessage) -> None:
        send_to_each(self.clients_by_user.get(user, ()), message)

    def send_to_all(self, message: ServerMessage) -> None:
        send_to_each(self.clients, message)

    def _on_store_health(self, healthy: bool) -> None:
        self.send_to_all(_RESUMED if healthy else _PAUSED)
