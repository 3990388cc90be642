"""Builds the `Ended` event, which carries each seat's result. No game ends without one."""

from collections.abc import Hashable, Sequence

from msgspec.structs import replace

from plyhall_games.core.scores import scores_of
from plyhall_server.table.events import Ended, Event, Forfeit, Moved
from plyhall_server.table.state import Table


def decided(
    table: Table,
    state: Hashable,
    utilities: Sequence[float],
    reason: str,
    by: tuple[int, ...] = (),
    detail: str = "",
    *,
    forfeits: Sequence[Forfeit] | None = None,
) -> Ended:
    """An ending with a result. Seats that forfeited rank last, and the earliest lowest."""
    forfeits = table.forfeits if forfeits is None else forfeits
    utilities, ranks = list(utilities), list(utilities)
    if gone := [each.seat for each in forfeits]:
        worst = min(utility for seat, utility in enumerate(utilities) if seat not in gone)
        for later_leavers, seat in enumerate(reversed(gone)):
            utilities[seat] = min(utilities[seat], worst)
            ranks[seat] = worst - 1 - later_leavers
    return Ended(
        reason=reason,
        utilities=tuple(map(float, utilities)),
        scores=scores_of(ranks),
        by=by,
        detail=detail,
        position=table.game.position_text(state),
        forfeits=tuple(forfeits),
    )


def forfeited(table: Table, seat: int, reason: str, detail: str = "") -> Ended:
    utilities = table.game.forfeit(table.state, seat, reason)
    return decided(table, table.state, utilities, reason, (seat,), detail)


def drawn(table: Table, state: Hashable, reason: str) -> Ended:
    return decided(table, state, [0] * len(table.seats), reason)


def with_fallbacks(table: Table, ending: Ended, new: Sequence[Event]) -> Ended:
    """The ending with a count of each seat's fallback moves, those among `new` included."""
    moves = (*table.moves(), *(each for each in new if isinstance(each, Moved)))
    if not (seats := [move.seat for move in moves if move.fallback]):
        return ending
    return replace(ending, fallbacks=tuple(map(seats.count, range(len(table.seats)))))


def aborted(reason: str, by: tuple[int, ...] = (), detail: str = "") -> Ended:
    """An ending without a result. It does not call the game, whose failure may be the cause."""
    return Ended(reason=reason, by=by, detail=detail)
