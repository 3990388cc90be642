"""Counts move paths, the usual check of a move generator."""

from collections.abc import Hashable

from plyhall_games.core.compiled_game import CompiledGame
from plyhall_games.core.game import AnyGame


def perft(game: AnyGame, state: Hashable, depth: int) -> int:
    return sum(perft_by_move(game, state, depth).values()) if depth else 1


def perft_by_move(game: AnyGame, state: Hashable, depth: int) -> dict[str, int]:
    """How many of the paths begin with each move. `depth` is 1 at least."""
    if isinstance(game, CompiledGame):
        assert isinstance(state, bytes)
        return game.position(state).perft_by_move(depth)
    return {
        game.move_text(state, action): perft(game, game.successor(state, action), depth - 1)
        for action in (() if game.is_end(state) else game.actions(state))
    }
