"""Gives a guest's seats the name that the guest has registered.

This is the only change that is ever made to a stored event. It alters no move and no result.
"""

from typing import NamedTuple, TypeVar

from msgspec.structs import replace

from plyhall_protocol.text import name_key
from plyhall_server.table.events import Event, Seat, SeatTaken, TableCreated
from plyhall_server.table.state import Table

_Event = TypeVar("_Event", bound=Event)


class Renaming(NamedTuple):
    """A guest's key, and the names that replace the guest's."""

    user: str
    name: str
    display_name: str | None

    def of_event(self, event: _Event) -> _Event:
        if isinstance(event, TableCreated):
            creator = name_key(self.name) if event.creator == self.user else event.creator
            return replace(event, seats=tuple(map(self._of_seat, event.seats)), creator=creator)
        if isinstance(event, SeatTaken) and name_key(event.name) == self.user:
            return replace(event, name=self.name, display_name=self.display_name)
        return event

    def apply(self, table: Table) -> None:
        """Makes a table in memory agree with its renamed log."""
        table.setup = self.of_event(table.setup)
        table.seats = list(map(self._of_seat, table.seats))

    def _of_seat(self, seat: Seat) -> Seat:
        if seat.owner != self.user:
            return seat
        seat = replace(seat, owner=name_key(self.name))
        return seat if seat.local else replace(seat, name=self.name, display_name=self.display_name)
