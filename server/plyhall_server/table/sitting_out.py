"""A poker player who is too slow checks or folds, and then sits out until it moves again.

A match is strict, so a program that is too slow forfeits there, as in any other game.
"""

from typing import Final

from plyhall_games.core.betting import as_betting_game
from plyhall_protocol import time_controls
from plyhall_server.table.events import Moved
from plyhall_server.table.state import Table

SHORT_TURN_SECONDS: Final = 10.0
"""The turn of a seat that sits out. No turn is shorter, or a spent clock would bar its return."""


def is_allowed(table: Table) -> bool:
    return not table.setup.match and as_betting_game(table.game) is not None


def shortest_turn(table: Table, seat: int) -> float:
    control = table.setup.clock_of(seat)
    whole = time_controls.starting_time(control) if control else SHORT_TURN_SECONDS
    return whole if table.setup.is_correspondence else min(whole, SHORT_TURN_SECONDS)


def least_clock(table: Table, seat: int) -> float:
    """After the seat's own move. One that sat out gets back what it had not spent by then."""
    unspent = 0.0
    for entry in reversed(table.plies):
        if isinstance(moved := entry.event, Moved) and moved.seat == seat:
            if not moved.timed_out:
                break
            unspent = round(entry.clocks[seat] - moved.charged, 4)
    return max(unspent, shortest_turn(table, seat))


def timed_out_move(table: Table, seat: int, now: float) -> Moved:
    game = as_betting_game(table.game)
    assert game
    is_free_first_move = bool(table.clocks) and not table.moves_made[seat]
    return Moved(
        seat=seat,
        move=game.move_text(table.state, game.timeout_action(table.state)),
        charged=0 if is_free_first_move else round(now - table.turn_began, 4),
        clock=shortest_turn(table, seat) if table.clocks else None,
        timed_out=True,
    )
