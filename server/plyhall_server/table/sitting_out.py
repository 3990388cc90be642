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


def timed_out_move(table: Table, seat: int, now: float) -> Moved:
    game = as_betting_game(table.game)
    assert game
    return Moved(
        seat=seat,
        move=game.move_text(table.state, game.timeout_action(table.state)),
        charged=round(now - table.turn_began, 4),
        clock=shortest_turn(table, seat) if table.clocks else None,
        timed_out=True,
    )
