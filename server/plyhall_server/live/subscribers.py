"""Who follows one table. Those with the same viewpoint share one encoded message."""

from collections.abc import Callable, Iterator

from plyhall_protocol.client.codec import encode
from plyhall_protocol.client.replies import ServerMessage
from plyhall_server.common.connection import Peer
from plyhall_server.table.player_view import Viewpoint


class Audience:
    __slots__ = ("_holders", "_spectators")

    def __init__(self) -> None:
        self._holders: dict[int, tuple[Peer, Viewpoint]] = {}
        self._spectators: dict[Viewpoint, set[Peer]] = {}

    def __iter__(self) -> Iterator[Peer]:
        yield from (peer for peer, _ in self._holders.values())
        for peers in self._spectators.values():
            yield from peers

    @property
    def spectator_count(self) -> int:
        return sum(map(len, self._spectators.values()))

    def holder(self, seat: int | None) -> Peer | None:
        """The connection that plays a seat now."""
        return self._holders[seat][0] if seat in self._holders else None

    def seats_held(self, peer: Peer) -> dict[int | None, Viewpoint]:
        return {seat: view for seat, (holder, view) in self._holders.items() if holder is peer}

    def add(self, peer: Peer, viewpoint: Viewpoint) -> None:
        """A seat's earlier holder is replaced."""
        if viewpoint.seat is None:
            self.remove_spectator(peer)
            self._spectators.setdefault(viewpoint, set()).add(peer)
        else:
            self._holders[viewpoint.seat] = peer, viewpoint

    def vacate(self, seat: int) -> None:
        self._holders.pop(seat, None)

    def remove_spectator(self, peer: Peer) -> None:
        for viewpoint, peers in list(self._spectators.items()):
            peers.discard(peer)
            if not peers:
                del self._spectators[viewpoint]

    def follows(self, peer: Peer) -> bool:
        return bool(self.seats_held(peer)) or any(
            peer in each for each in self._spectators.values()
        )

    def publish(self, message_for: Callable[[Viewpoint], ServerMessage | None]) -> None:
        """Every message about a table leaves through here. Players hear first."""
        # A match's runner holds every seat, and is woken once if its frames leave together.
        frames: dict[Peer, tuple[bytes, ...]] = {}
        for peer, viewpoint in self._holders.values():
            if message := message_for(viewpoint):
                frames[peer] = (*frames.get(peer, ()), encode(message))
        for peer, own in frames.items():
            peer.send_frames(*own)
        for viewpoint, peers in self._spectators.items():
            if message := message_for(viewpoint):
                frame = encode(message)
                for peer in peers:
                    peer.send_frames(frame)
