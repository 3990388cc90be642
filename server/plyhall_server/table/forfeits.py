"""Forfeits: resignation, flag fall and the like. If two other seats remain, they play on.

The game may take the leaver out with an action of its own; if not, moves are made for it. Either
way the log holds ordinary moves, so records, bots and AI jobs need know nothing of leaving.
"""

import zlib
from collections.abc import Hashable, Sequence
from typing import Final

from msgspec.structs import replace

from plyhall_games.core.betting import as_betting_game
from plyhall_server.table import endings, equity_scoring, sitting_out
from plyhall_server.table.events import Event, Forfeit, Left, Moved
from plyhall_server.table.rounds import Round
from plyhall_server.table.state import Table

_MAX_STAND_IN_MOVES: Final = 1_000


def forfeit(table: Table, seat: int, reason: str, detail: str = "") -> list[Event]:
    if len(table.seats_in_play()) <= 2:
        return [endings.forfeited(table, seat, reason, detail)]
    game, state = table.game, table.state
    left = Left(seat=seat, reason=reason, detail=detail)
    events: list[Event] = [left]
    gone = [*table.forfeits, table.forfeit_record(left)]
    if table.round:
        return events + (finish_round(table, [], gone) if table.movers == (seat,) else [])
    if (withdrawal := game.withdrawal(state, seat)) is not None:
        events.append(Moved(seat=seat, move=game.move_text(state, withdrawal)))
        state = game.successor(state, withdrawal)
    return events + forced_events(table, state, gone)


def time_out(table: Table, seat: int, reason: str, now: float) -> list[Event]:
    """The mover has taken too long. It forfeits, unless it may sit out."""
    if not sitting_out.is_allowed(table):
        return forfeit(table, seat, reason)
    moved = sitting_out.timed_out_move(table, seat, now)
    state = table.cached_successor(moved.move, table.action(moved.move))
    return [moved, *forced_events(table, state, table.forfeits)]


def finish_round(table: Table, last: list[Moved], forfeits: Sequence[Forfeit]) -> list[Event]:
    """A round's moves and what follows from them, once `last` completes the choices."""
    assert table.round
    chosen = {
        # An organiser may have added time since.
        seat: replace(moved, clock=table.clocks[seat] if table.clocks else None)
        for seat, moved in table.round.submitted.items()
    } | {moved.seat: moved for moved in last}
    events: list[Event] = []
    game, state = table.game, table.state
    for seat, legal in table.round.legal.items():
        stand_in = Moved(seat=seat, move=list(legal)[_arbitrary(table, seat) % len(legal)])
        events.append(moved := chosen.get(seat, stand_in))
        state = game.successor(state, legal[moved.move])
    return events + forced_events(table, state, forfeits)


def forced_events(table: Table, state: Hashable, forfeits: Sequence[Forfeit]) -> list[Event]:
    """The events that follow `state` by themselves: moves for forfeited seats, and the end."""
    game, gone = table.game, [each.seat for each in forfeits]
    events: list[Event] = []
    while not game.is_end(state):
        if game.facts.simultaneous and not set(game.movers(state)).issubset(gone):
            Round.at(game, state)  # A user's game must be asked now, while its caller can wait.
            return events
        if not gone or (seat := game.player(state)) not in gone:
            return events
        if len(events) == _MAX_STAND_IN_MOVES:
            return [endings.aborted("too long")]
        action = _stand_in_action(table, state, len(events))
        events.append(Moved(seat=seat, move=game.move_text(state, action)))
        state = game.successor(state, action)
    if poker := equity_scoring.game_to_score(table):
        return [*events, equity_scoring.ending(table, poker, state, forfeits)]
    utilities, reason = game.utility(state), game.end_reason(state)
    return [*events, endings.decided(table, state, utilities, reason, forfeits=forfeits)]


def _stand_in_action(table: Table, state: Hashable, number: int) -> Hashable:
    poker = as_betting_game(table.game)
    actions: Sequence[Hashable] = (
        [poker.timeout_action(state)] if poker else table.game.actions(state)
    )
    return actions[_arbitrary(table, number) % len(actions)]


def _arbitrary(table: Table, number: int) -> int:
    return zlib.crc32(f"{table.id} {table.turn} {number}".encode())
