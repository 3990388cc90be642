"""The connections that receive one table's messages."""

from collections.abc import Callable, Iterator

from plyhall_protocol.client.replies import Error, ServerMessage, Update
from plyhall_protocol.errors import ErrorCode
from plyhall_server.common.connection import ClientConnection, send_to_each
from plyhall_server.table.hidden_information import Viewer

_MAX_HELD_BACK = 32


def displacement(table_id: str, seat: int | None) -> Error:
    """What a connection is told when its user has taken its seat from another."""
    message = "you took this seat from another connection"
    return Error(code=ErrorCode.DISPLACED, message=message, table=table_id, seat=seat)


class Subscribers:
    """A table's players and spectators. Spectators with the same view share one encoded frame."""

    __slots__ = ("_held_back", "_players", "_spectators")

    def __init__(self) -> None:
        self._players: dict[int, tuple[ClientConnection, Viewer]] = {}
        self._spectators: dict[Viewer, set[ClientConnection]] = {}
        self._held_back: dict[int, int] = {}
        """For each seat that is behind, the last sequence that it was sent."""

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
            self._held_back.pop(viewer.seat, None)

    def update_ignored(self, client: ClientConnection) -> None:
        for seat, (player, viewer) in self._players.items():
            if player is client:  # Not by `add`, which would drop the events that are held back.
                self._players[seat] = client, viewer._replace(ignored=client.ignored)
        for viewer in [viewer for viewer, clients in self._spectators.items() if client in clients]:
            self.add(client, viewer._replace(ignored=client.ignored))

    def vacate(self, seat: int) -> None:
        self._players.pop(seat, None)

    def remove_spectator(self, client: ClientConnection) -> None:
        for viewer, clients in list(self._spectators.items()):
            clients.discard(client)
            if not clients:
                del self._spectators[viewer]

    def sequence_sent(self, seat: int | None, latest: int) -> int:
        """`latest`, or the earlier sequence from which a seat's events are held back."""
        return min(self._held_back[seat], latest) if seat in self._held_back else latest

    def includes(self, client: ClientConnection) -> bool:
        return bool(self.seats_held(client)) or any(
            client in each for each in self._spectators.values()
        )

    def publish(self, message_for: Callable[[Viewer], ServerMessage | None]) -> None:
        """Sends each subscriber its message, players first."""
        for client, viewer in self._players.values():
            if message := message_for(viewer):
                client.send(message)
        for viewer, clients in self._spectators.items():
            if message := message_for(viewer):
                send_to_each(clients, message)

    def publish_events(
        self, update_for: Callable[[Viewer, int], Update], after: int, next_mover: int | None
    ) -> None:
        """Sends the events above sequence `after`, and any that were held back.

        `next_mover` is given if they are only moves, which a `turns_only` seat does not need yet.
        """
        for seat, (client, viewer) in self._players.items():
            sent = self._held_back.pop(seat, after)
            if (
                viewer.turns_only
                and next_mover not in (None, seat)
                and after - sent < _MAX_HELD_BACK
            ):
                self._held_back[seat] = sent
            else:
                client.send(update_for(viewer, sent))
        for viewer, clients in self._spectators.items():
            send_to_each(clients, update_for(viewer, after))
