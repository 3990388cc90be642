"""Says whose a seat is, where its name was chosen freely and so proves nothing."""

from plyhall_protocol.text import ai_name
from plyhall_protocol.types import SeatInfo
from plyhall_server.table.ai_options import is_customised
from plyhall_server.table.events import Seat, TableCreated


def seat_info(setup: TableCreated, seat: Seat) -> SeatInfo:
    kind = "local" if seat.local else seat.kind
    return SeatInfo(seat.role, kind, seat.name, seat.taken, _named_by(setup, seat))


def _named_by(setup: TableCreated, seat: Seat) -> str | None:
    """The user who named a seat, unless it is an account or a standard player of the server's."""
    if seat.kind == "user":
        return seat.owner if seat.local else None
    standard = ai_name(seat.level, seat.style) if seat.kind == "ai" else "random"
    is_standard = seat.name == standard and not is_customised(seat)
    return setup.creator if setup.match and not is_standard else None
