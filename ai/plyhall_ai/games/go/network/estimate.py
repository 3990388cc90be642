"""What the network's ownership says of a board: the dead stones, and how near the end it is."""

from functools import cached_property

from plyhall_ai.games.go.network.network import Network
from plyhall_ai.games.go.network.network_file import shipped_network
from plyhall_ai.games.go.network.opinion import Opinion, opinion_of
from plyhall_ai.games.go.ownership import sensible_moves
from plyhall_games.builtin.go.game import Go
from plyhall_games.builtin.go.notation import point_names
from plyhall_games.builtin.go.regions import grid_of

SYMMETRIES = 8
_SIGNS = {"X": 1, "O": -1, ".": 0}
_DEAD_OWNERSHIP = 0.1  # The opponent's, on average over a chain.
_SECURE_OWNERSHIP = 0.3


class NetworkEstimate:
    """An `Estimate`. It sees the board with each side to move, as a pass gives up the turn."""

    def __init__(
        self, game: Go, state: bytes, move_before: str = "pass", symmetries: int = SYMMETRIES
    ) -> None:
        self._game, self._state, self._position = game, state, game.position(state)
        self.network = Network(shipped_network(), game.size, game.is_japanese)
        self._symmetries = symmetries
        self.opinion = opinion_of(self.network, self._position, move_before, False, symmetries)

    @cached_property
    def hold(self) -> dict[str, float]:
        """For each stone, its own side's mean ownership of its chain: 1 is alive, and -1 dead."""
        stones, names = self._position.setup().stones, point_names(self._game.size)
        both = self.opinion.ownership, self._after_pass.ownership
        hold: dict[str, float] = {}
        for chain in grid_of(self._game.size).chains(stones):
            total = sum(_SIGNS[stones[point]] * each[point] for each in both for point in chain)
            hold |= {names[point]: total / (len(both) * len(chain)) for point in chain}
        return hold

    @cached_property
    def dead(self) -> frozenset[str]:
        return frozenset(stone for stone, hold in self.hold.items() if hold < -_DEAD_OWNERSHIP)

    @cached_property
    def lead(self) -> float:
        sign = -1 if self._game.player(self._state) else 1
        return sign * self._game.score(self._state, self.dead).lead

    @property
    def win_rate(self) -> float:
        """A finished board is counted, which is more exact than the network."""
        return self.opinion.win_rate if self.open_points else float(self.lead > 0)

    @cached_property
    def open_points(self) -> int:
        areas = self._game.score(self._state, self.dead).areas
        sensible = sensible_moves(self._position)
        maps = self.opinion.ownership, self._after_pass.ownership
        return sum(
            name in sensible
            if owner == "."
            else min(_SIGNS[owner] * each for each in ownerships) < _SECURE_OWNERSHIP
            for name, owner, *ownerships in zip(
                point_names(self._game.size), areas, *maps, strict=True
            )
        )

    def is_neutral(self, point: str) -> bool:
        """Whether counting now would give the point to neither side."""
        areas = self._game.score(self._state, self.dead).areas
        return areas[point_names(self._game.size).index(point)] == "."

    @cached_property
    def _after_pass(self) -> Opinion:
        return opinion_of(self.network, self._position, "pass", True, self._symmetries)
