"""The betting tree of one street between two players, laid out for `RangeCfr`."""

from collections.abc import Sequence

import numpy as np

from plyhall_ai.games.holdem.betting import BetSizes, Betting
from plyhall_ai.games.holdem.hands import Floats


class StreetTree:
    """The nodes below some roots, breadth first. The moves of `line` lead down from the first."""

    def __init__(self, roots: Sequence[Betting], sizes: BetSizes, line: Sequence[int] = ()) -> None:
        self.seats = roots[0].live
        """The seats of players 0 and 1."""
        self.states = list(roots)
        self.moves: list[tuple[int, ...]] = []
        self.starts = [len(roots)]
        street, lines = max(root.street for root in roots), {0: tuple(line)}
        for node, state in enumerate(self.states):
            played = next(iter(lines.get(node, ())), None)
            moves = state.moves(sizes, played) if state.street == street else ()
            if played in moves:
                lines[len(self.states) + moves.index(played)] = lines[node][1:]
            self.moves.append(moves)
            self.states += map(state.after, moves)
            self.starts.append(len(self.states))
        self.movers = [
            self.seats.index(state.mover) if moves and state.mover is not None else -1
            for state, moves in zip(self.states, self.moves, strict=True)
        ]
        self.leaves = np.flatnonzero(np.array(self.movers) < 0).astype(np.int32)

    def children(self, node: int) -> slice:
        return slice(self.starts[node], self.starts[node + 1])

    def stakes(self, leaves: Sequence[int], player: int, unit: float) -> Floats:
        """For each leaf, the player's payoff with the worse hand, and its gain with the better."""
        seat, seats = self.seats[player], range(len(self.states[0].stacks))
        worse, better = [each != seat for each in seats], [each == seat for each in seats]
        stakes = np.zeros((len(leaves), 2), np.float32)
        for row, leaf in enumerate(leaves):
            losing = self.states[leaf].net_gain(seat, worse)
            stakes[row] = losing / unit, (self.states[leaf].net_gain(seat, better) - losing) / unit
        return stakes
