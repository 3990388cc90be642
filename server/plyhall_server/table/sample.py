"""A picture of a game, for a lobby to show."""

import random

from plyhall_games.core.game import CHANCE, AnyGame
from plyhall_protocol.types import Board
from plyhall_server.table.hidden_information import board

_PLIES = 14


def sample_board(game: AnyGame) -> Board:
    """The first seat's board after a few random moves, which are the same every time."""
    rng = random.Random(1)
    state = shown = game.initial_state()
    for _ in range(_PLIES):
        if game.is_end(state):
            break
        if game.player(state) != CHANCE:
            shown = state
        state = game.successor(state, rng.choice(game.actions(state)))
    return board(game, shown, 0)
