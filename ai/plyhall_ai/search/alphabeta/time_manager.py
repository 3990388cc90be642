"""Time management within a move: the search gets longer while its best move is unstable."""


class TimeManager:
    """Scales the soft time limit by best-move stability, node share and a falling score."""

    def __init__(self) -> None:
        self._move: str | None = None
        self._score = 0
        self._stable_depths = 0

    def after_depth(self, move: str, score: int, share_of_nodes: float) -> float:
        """The factor for the soft limit. `share_of_nodes` is the best move's share of all nodes."""
        drop = 0 if self._move is None else self._score - score
        self._stable_depths = self._stable_depths + 1 if move == self._move else 0
        self._move, self._score = move, score
        instability = max(1.15, 1.9 - 0.15 * self._stable_depths)
        # Another move that took many nodes to refute is nearly as good.
        node_factor = 1.7 - 1.15 * share_of_nodes
        falling_eval = 1 + min(max(drop, 0), 50) / 100
        return instability * node_factor * falling_eval
