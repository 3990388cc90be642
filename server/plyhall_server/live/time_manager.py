"""Decides how long the server's AI may search for a move."""

from collections.abc import Sequence

from plyhall_protocol.jobs.job import SearchLimits
from plyhall_protocol.jobs.time_manager import NO_CLOCK_LIMITS, allocate_on_clock
from plyhall_protocol.types import FULL_STRENGTH
from plyhall_server.table import ai_options, clocks
from plyhall_server.table.events import Seat, TimeControl
from plyhall_server.table.state import Table

_MIN_SECONDS = 0.02
# However long the clock, one game must not keep a worker from everyone else's.
_MAX_OUTSIDE_MATCHES = SearchLimits(seconds=10, soft_seconds=5)


def search_limits(
    table: Table, seat: int, share: float = 1, level_ratings: Sequence[int] = ()
) -> SearchLimits:
    """The limits for one move. Outside matches, the time is scaled by `share`, from 0 to 1.

    A seat with a rating needs the game's `level_ratings`.
    """
    occupant, clock, match = table.seats[seat], table.setup.clock_of(seat), table.setup.match
    expected = table.game.facts.usual_moves - table.moves_made[seat]
    to_go = clocks.moves_to_go(table, seat)
    to_make = clocks.period_moves(table, seat)
    if match:
        remaining = table.clocks[seat] if clock else 0
        limits = match_limits(clock, remaining, match.move_timeout, expected, to_go, to_make)
        return ai_options.apply_to_limits(occupant, limits)
    if clock and clock.per_move:
        limits = SearchLimits(0.9 * clock.per_move, 0.9 * clock.per_move)
    elif clock:
        limits = allocate_on_clock(
            clock,
            table.clocks[seat],
            moves_expected=expected,
            moves_to_go=to_go,
            period_moves=to_make,
        )
    else:
        limits = _MAX_OUTSIDE_MATCHES if _counts_nodes(occupant, level_ratings) else NO_CLOCK_LIMITS
    return SearchLimits(
        _scaled_by_load(limits.seconds, _MAX_OUTSIDE_MATCHES.seconds, share),
        _scaled_by_load(limits.soft_seconds, _MAX_OUTSIDE_MATCHES.soft_seconds, share),
    )


def match_limits(
    clock: TimeControl | None,
    remaining: float,
    move_timeout: float,
    moves_expected: int = 0,
    moves_to_go: int | None = None,
    period_moves: int = 0,
) -> SearchLimits:
    """The limits in a match. A fixed move time is used in full: the margin covers latency."""
    if clock is None:
        return SearchLimits(seconds=move_timeout)
    if clock.per_move:
        return SearchLimits(clock.per_move, clock.per_move)
    return allocate_on_clock(
        clock,
        remaining,
        moves_expected=moves_expected,
        moves_to_go=moves_to_go,
        period_moves=period_moves,
    )


def _counts_nodes(seat: Seat, level_ratings: Sequence[int]) -> bool:
    """Whether its search ends by itself. Above level 7, some moves are at full strength."""
    if seat.elo:
        return any(seat.elo <= rating for rating in level_ratings[:-1])
    return seat.level != FULL_STRENGTH


def _scaled_by_load(seconds: float | None, cap: float | None, share: float) -> float:
    assert seconds is not None and cap is not None
    return min(seconds, max(min(seconds, cap) * share, _MIN_SECONDS))
