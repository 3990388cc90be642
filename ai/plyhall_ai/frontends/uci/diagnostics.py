"""`go perft` and `bench`, in the forms that testers' tools read."""

from collections.abc import Callable, Hashable

from plyhall_ai.core.control import SearchControl
from plyhall_ai.engine.bench import run_bench
from plyhall_ai.frontends.uci.position import Root
from plyhall_games.catalog import load_game
from plyhall_games.checks.perft import perft_by_move
from plyhall_games.core.game import state_after
from plyhall_games.core.position import MAX_PERFT_DEPTH

_MAX_UNINTERRUPTED_DEPTH = 4


def bench(send: Callable[[str], None]) -> None:
    nodes, seconds = run_bench("chess")
    send(f"{nodes} nodes {round(nodes / seconds)} nps")


def perft(root: Root, depth: int, control: SearchControl, send: Callable[[str], None]) -> None:
    """Counts the paths for each first move and in all. If it is stopped, it gives no counts."""
    game = load_game(root.spec)

    def count(state: Hashable, depth: int) -> dict[str, int]:
        if control.is_spent():
            raise ValueError("perft was stopped")
        if not _MAX_UNINTERRUPTED_DEPTH < depth <= MAX_PERFT_DEPTH or game.is_end(state):
            return perft_by_move(game, state, depth)
        return {
            move: sum(count(game.successor(state, move), depth - 1).values())
            for move in game.actions(state)
        }

    try:
        counts = count(state_after(game, root.fen()), depth) if depth else {}
    except ValueError as error:
        send(f"info string {error}")
        return
    for move, paths in counts.items():
        send(f"{move}: {paths}")
    send("")
    send(f"Nodes searched: {sum(counts.values()) if depth else 1}")
