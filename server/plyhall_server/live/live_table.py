"""The interface through which the rest of the server reaches a table in play."""

from collections.abc import Callable
from typing import Protocol, TypeAlias

from plyhall_protocol.client.replies import ServerMessage, Update
from plyhall_protocol.errors import RequestError
from plyhall_server.common.connection import ClientConnection
from plyhall_server.common.cpu_quota import CpuShare
from plyhall_server.table.commands import Command
from plyhall_server.table.events import Event
from plyhall_server.table.hidden_information import Viewer
from plyhall_server.table.state import Table

Outcome: TypeAlias = list[Event] | RequestError
"""The events that a command committed, or why it was refused."""
OnOutcome: TypeAlias = Callable[[Outcome], None]


class LiveTable(Protocol):
    """A table in play. `TableActor` implements it, and only `TableRegistry` knows that class."""

    @property
    def table(self) -> Table:
        """The committed state, for reading only. Its log and position need `load` first."""

    @property
    def spectator_count(self) -> int: ...

    @property
    def seconds_since_move(self) -> float: ...

    @property
    def all_present(self) -> bool:
        """Whether every seated user is connected."""

    @property
    def is_listed(self) -> bool:
        """Whether it is a public game in progress. One that waits for absent players is not."""

    @property
    def is_open_to_all(self) -> bool:
        """Whether it is public, has a seat for anyone, and its creator is or need not be here."""

    @property
    def bars_marks(self) -> bool:
        """Whether a bot that knows no marks is seated, so that a count goes on without them."""

    async def load(self) -> None:
        """Brings the log into memory, if it is not. Raises `RequestError` if the rules cannot."""

    async def prepare(self, viewer: Viewer, after: int, share: CpuShare) -> None:
        """Does the slow parts of an update in slices. Await it just before `subscribe`."""

    def submit(self, command: Command, on_outcome: OnOutcome | None = None) -> None:
        """Queues a command. `on_outcome` is called after the subscribers have been updated."""

    async def execute(self, command: Command) -> None:
        """Submits a command and waits for it. Raises `RequestError` if it is refused."""

    def subscribe(
        self, client: ClientConnection, viewer: Viewer, after: int, request_id: str
    ) -> Update:
        """Adds a player or a spectator, and returns the update that brings it up to date."""

    def unsubscribe(self, client: ClientConnection, seat: int | None = None) -> None:
        """Stops a client's updates, for one seat or altogether. The user keeps the seat."""

    def update_ignored(self, client: ClientConnection) -> None:
        """Follows a change in whose chat a subscriber is sent."""

    def seats_held(self, client: ClientConnection) -> dict[int | None, Viewer]:
        """The seats that this connection plays."""

    def connection_of(self, seat: int | None) -> ClientConnection | None:
        """The connection that plays a seat."""

    def update(self, viewer: Viewer, after: int) -> Update:
        """The table as `viewer` may see it, with the events whose sequence is above `after`."""

    def publish(self, message_for: Callable[[Viewer], ServerMessage | None]) -> None:
        """Sends each subscriber a message that is not stored, such as spectators' chat."""
