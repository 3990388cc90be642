"""Says whose a seat or an entrant is, where its name was chosen freely and so proves nothing."""

from plyhall_protocol.client.matches import Entrant
from plyhall_protocol.text import ai_name
from plyhall_protocol.types import SeatInfo
from plyhall_server.table.ai_options import is_customised
from plyhall_server.table.events import Seat, TableCreated
from plyhall_server.table.setup import wire_clock


def seat_info(setup: TableCreated, seat: Seat) -> SeatInfo:
    kind = "local" if seat.local else seat.kind
    owner = _named_by(setup, seat)
    return SeatInfo(
        seat.role,
        kind,
        seat.name,
        seat.taken,
        owner,
        clock=wire_clock(seat.clock),
        display_name=seat.display_name,
    )


def entrant_owner(entrant: Entrant, runner: str) -> str | None:
    """The `owner` of the seats that a match gives to an entrant."""
    is_named_freely = entrant.kind == "local" or not (
        entrant.kind == "user" or _is_standard(entrant)
    )
    return runner if is_named_freely else None


def _named_by(setup: TableCreated, seat: Seat) -> str | None:
    """The user who named a seat, unless it is an account or a standard player of the server's."""
    if seat.kind == "user":
        return seat.owner if seat.local else None
    return setup.creator if setup.match and not _is_standard(seat) else None


def _is_standard(player: Seat | Entrant) -> bool:
    standard = ai_name(player.level, player.style, player.elo) if player.kind == "ai" else "random"
    return player.name == standard and not is_customised(player)
