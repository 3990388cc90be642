"""Copies a seat's AI options: from a request into the stored seat, and from there into a job."""

from msgspec.structs import replace

from plyhall_protocol.client.matches import Entrant
from plyhall_protocol.jobs.job import Job, SearchLimits
from plyhall_protocol.types import FULL_STRENGTH, PlayerRequest
from plyhall_server.table.events import Seat


def ai_seat(role: str, name: str, options: PlayerRequest | Entrant) -> Seat:
    """The seat for an AI player. Only a match's entrant can limit depth or nodes."""
    level, style, threads = options.level, options.style, options.threads
    seat = Seat(role=role, kind="ai", name=name, level=level, style=style, threads=threads)
    if options.elo:
        seat = replace(seat, level=None, elo=options.elo)
    if isinstance(options, Entrant):
        return replace(seat, depth=options.depth, nodes=options.nodes)
    return seat


def apply_to_job(seat: Seat, job: Job) -> Job:
    level = seat.level or FULL_STRENGTH
    return replace(job, level=level, elo=seat.elo, style=seat.style, threads=seat.threads)


def apply_to_limits(seat: Seat, limits: SearchLimits) -> SearchLimits:
    return replace(limits, depth=seat.depth, nodes=seat.nodes)


def is_customised(options: Seat | Entrant) -> bool:
    """Whether it differs from the server's standard player of its strength and style."""
    return bool(options.depth or options.nodes or options.threads > 1)
