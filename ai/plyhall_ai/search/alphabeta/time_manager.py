"""How much of its usual time a move deserves: more while the search cannot make up its mind."""


class Pacing:
    def __init__(self) -> None:
        self._move: str | None = None
        self._score = 0
        self._steady_depths = 0

    def after_depth(self, move: str, score: int, share_of_nodes: float) -> float:
        """A factor for the soft limit. `share_of_nodes` is what the best move has had of all."""
        drop = 0 if self._move is None else self._score - score
        self._steady_depths = self._steady_depths + 1 if move == self._move else 0
        self._move, self._score = move, score
        wavering = max(1.15, 1.9 - 0.15 * self._steady_depths)
        # A rival that took many nodes to refute is nearly as good.
        rivalry = 1.7 - 1.15 * share_of_nodes
        worry = 1 + min(max(drop, 0), 50) / 100
        return wavering * rivalry * worry
