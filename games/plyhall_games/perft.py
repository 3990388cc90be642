"""Counts move paths, the usual check of a move generator."""

from collections.abc import Hashable, Iterator

from plyhall_games.compiled_game import CompiledGame
from plyhall_games.registry import AnyGame


def perft(game: AnyGame, state: Hashable, depth: int) -> int:
    if isinstance(game, CompiledGame):
        assert isinstance(state, bytes)
        return game.position(state).perft(depth)
    if depth == 0:
        return 1
    return sum(count for _, count in perft_by_move(game, state, depth))


def perft_by_move(game: AnyGame, state: Hashable, depth: int) -> Iterator[tuple[str, int]]:
    """How many of the paths begin with each move."""
    if depth == 0 or game.is_end(state):
        return
    for action in game.actions(state):
        yield game.move_text(state, action), perft(game, game.successor(state, action), depth - 1)
