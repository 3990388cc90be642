"""The connections that receive one table's messages."""

from collections.abc import Callable, Iterator

from plyhall_protocol.client.replies import ServerMessage
from plyhall_server.common.connection import ClientConnection, send_to_each
from plyhall_server.table.hidden_information import Viewer


class Subscribers:
    """A table's players and spectators. Spectators with the same view share one encoded frame."""

    __slots__ = ("_players", "_spectators")

    def __init__(self) -> None:
        self._players: dict[int, tuple[ClientConnection, Viewer]] = {}
        self._spectators: dict[Viewer, set[ClientConnection]] = {}

    def __iter__(self) -> Iterator[ClientConnection]:
        yield from (client for client, _ in self._players.values())
        for clients in self._spectators.values():
            yield from clients

    @property
    def spectator_count(self) -> int:
        return sum(map(len, self._spectators.values()))

    def connection_of(self, seat: int | None) -> ClientConnection | None:
        """The connection that plays a seat now."""
        return self._players[seat][0] if seat in self._players else None

    def viewer_of(self, seat: int | None) -> Viewer | None:
        return self._players[seat][1] if seat in self._players else None

    def seats_held(self, client: ClientConnection) -> dict[int | None, Viewer]:
        return {seat: view for seat, (player, view) in self._players.items() if player is client}

    def add(self, client: ClientConnection, viewer: Viewer) -> None:
        """Subscribes a client, replacing any connection that played the same seat."""
        if viewer.seat is None:
            self.remove_spectator(client)
            self._spectators.setdefault(viewer, set()).add(client)
        else:
            self._players[viewer.seat] = client, viewer

    def vacate(self, seat: int) -> None:
        self._players.pop(seat, None)

    def remove_spectator(self, client: ClientConnection) -> None:
        for viewer, clients in list(self._spectators.items()):
            clients.discard(client)
            if not clients:
                del self._spectators[viewer]

    def includes(self, client: ClientConnection) -> bool:
        return bool(self.seats_held(client)) or any(
            client in each for each in self._spectators.values()
        )

    def publish(self, message_for: Callable[[Viewer], ServerMessage | None]) -> None:
        """Sends each subscriber its message, players first. All broadcasts go through here."""
        for client, viewer in self._players.values():
            if message := message_for(viewer):
                client.send(message)
        for viewer, clients in self._spectators.items():
            if message := message_for(viewer):
                send_to_each(clients, message)
