"""Forfeits: resignation, flag fall and the like. If two other seats remain, they play on.

The game may take the leaver out with an action of its own; if not, moves are made for it. Either
way the log holds ordinary moves, so records, bots and AI jobs need know nothing of leaving.
"""

import zlib
from collections.abc import Hashable, Sequence
from typing import Final

from plyhall_server.table import endings
from plyhall_server.table.events import Event, Forfeit, Left, Moved
from plyhall_server.table.state import Table

_MAX_STAND_IN_MOVES: Final = 1_000


def forfeit(table: Table, seat: int, reason: str, detail: str = "") -> list[Event]:
    if len(table.seats_in_play()) <= 2:
        return [endings.forfeited(table, seat, reason, detail)]
    game, state = table.game, table.state
    left = Left(seat=seat, reason=reason, detail=detail)
    events: list[Event] = [left]
    if (withdrawal := game.withdrawal(state, seat)) is not None:
        events.append(Moved(seat=seat, move=game.move_text(state, withdrawal)))
        state = game.successor(state, withdrawal)
    return events + forced_events(table, state, [*table.forfeits, table.forfeit_record(left)])


def forced_events(table: Table, state: Hashable, forfeits: Sequence[Forfeit]) -> list[Event]:
    """The events that follow `state` by themselves: moves for forfeited seats, and the end."""
    game, gone = table.game, [each.seat for each in forfeits]
    events: list[Event] = []
    while not game.is_end(state):
        if not gone or (seat := game.player(state)) not in gone:
            return events
        if len(events) == _MAX_STAND_IN_MOVES:
            return [endings.aborted("too long")]
        actions = game.actions(state)
        arbitrary = zlib.crc32(f"{table.id} {table.turn} {len(events)}".encode())
        action = actions[arbitrary % len(actions)]
        events.append(Moved(seat=seat, move=game.move_text(state, action)))
        state = game.successor(state, action)
    utilities, reason = game.utility(state), game.end_reason(state)
    return [*events, endings.decided(table, state, utilities, reason, forfeits=forfeits)]
