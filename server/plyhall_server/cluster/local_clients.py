"""A server's own clients, as the cluster knows them: it announces them, and passes frames on."""

import itertools
from dataclasses import dataclass, field

from plyhall_server.api.handlers.context import RequestContext
from plyhall_server.cluster.link import Link
from plyhall_server.cluster.messages import Connected, Delivery, Disconnected, Identity, Message
from plyhall_server.cluster.network import Network
from plyhall_server.cluster.subscriptions import READ_HEADER, FollowedTables
from plyhall_server.common.connection import ClientConnection
from plyhall_server.live.presence import Presence


@dataclass(slots=True)
class LocalClient:
    """A connection to this server, and what it has on the others."""

    connection: ClientConnection
    number: int
    context: RequestContext | None = None
    """Known from the first request that is forwarded."""
    tables: FollowedTables = field(default_factory=FollowedTables)
    tournaments: dict[str, tuple[Link, str]] = field(default_factory=dict)
    """The owner and the name of each that it follows, by id."""
    match_link: Link | None = None
    """To the owner of the matches that it runs."""


class LocalClients(dict[ClientConnection, LocalClient]):
    """Tells every other server who is connected here, which gives them all one presence."""

    def __init__(self, presence: Presence, network: Network) -> None:
        super().__init__()
        self._network = network
        self._by_number: dict[int, LocalClient] = {}
        self._numbers = itertools.count()
        presence.connect_listeners.append(self._on_connect)
        presence.change_listeners.append(self._on_change)
        presence.disconnect_listeners.append(self._on_disconnect)
        network.up_listeners.append(self._on_up)
        network.handlers[Delivery] = self._on_delivery

    def _on_connect(self, connection: ClientConnection) -> None:
        if not connection.is_remote:
            client = self[connection] = LocalClient(connection, next(self._numbers))
            self._by_number[client.number], connection.remote_table_ids = client, client.tables
            self._on_change(connection)

    def _on_change(self, connection: ClientConnection) -> None:
        if client := self.get(connection):
            self._send_to_all(_announcement(client))

    def _on_disconnect(self, connection: ClientConnection) -> None:
        if client := self.pop(connection, None):
            del self._by_number[client.number]
            self._send_to_all(Disconnected(client.number))
            for followed in client.tables.values():
                if followed.repair:
                    followed.repair.cancel()
            client.tables.clear()

    def _on_up(self, link: Link) -> None:
        for client in self.values():
            link.send(_announcement(client))

    def _on_delivery(self, _: Link, delivery: Delivery) -> None:
        header = None
        for number in delivery.clients:
            if client := self._by_number.get(number):
                header = header or READ_HEADER[client.connection.wire_format](delivery.frame)
                client.tables.note(header)
                client.connection.send_frame(delivery.frame)

    def _send_to_all(self, message: Message) -> None:
        for link in self._network.links.values():
            link.send(message)


def _announcement(client: LocalClient) -> Connected:
    fields = (getattr(client.connection, name) for name in Identity.__struct_fields__)
    return Connected(client.number, Identity(*fields))
