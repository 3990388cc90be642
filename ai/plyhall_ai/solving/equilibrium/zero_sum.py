"""What a player of a game with hidden information needs of the solver, in the game's own terms."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import NamedTuple, TypeAlias

from plyhall_ai.solving.equilibrium.cfr import approximate
from plyhall_ai.solving.equilibrium.perfect_recall import require_perfect_recall
from plyhall_ai.solving.equilibrium.regret_minimizer import Learner
from plyhall_ai.solving.equilibrium.sequence_form import SequenceForm
from plyhall_ai.solving.errors import Unsolvable
from plyhall_ai.solving.expansion import expand
from plyhall_games.core.game import AnyGame
from plyhall_games.trees.tree import MAX_NODES

Policy: TypeAlias = Mapping[tuple[int, Hashable], Mapping[str, float]]
"""For a seat and its observation, the probability of each move, by its text."""


class Equilibrium(NamedTuple):
    policy: Policy
    exploitability: float
    iterations: int


class Response(NamedTuple):
    policy: Policy
    value: float
    """The responding seat's expected utility."""


class Duel:
    """A game of two seats whose utilities have a constant sum. Raises `Unsolvable`."""

    def __init__(
        self, game: AnyGame, limit: int = MAX_NODES, should_stop: Callable[[], bool] = lambda: False
    ) -> None:
        self.tree = expand(game, limit=limit, should_stop=should_stop)
        if not (self.tree.is_duel and game.facts.hidden_information):
            raise Unsolvable(f"{game.facts.name} is no two-seat, constant-sum game with secrets")
        require_perfect_recall(self.tree)
        self._form = SequenceForm(self.tree)

    def equilibrium(
        self, exploitability: float = 0.001, should_stop: Callable[[], bool] = lambda: False
    ) -> Equilibrium:
        """By CFR+, for both seats and every observation."""
        found = approximate(self._form, exploitability, should_stop)
        return Equilibrium(self._policy(found.strategy), found.exploitability, found.iterations)

    def best_response(self, seat: int, opponent: Policy) -> Response:
        """The opponent moves at random where its policy is silent.

        Where the opponent never lets play come, every move is as good, and the first is given.
        """
        sets, (own, other) = self.tree.sets, self._form.sequences[:: -1 if seat else 1]
        strategy = {
            number: [shares.get(move, 0) for move in sets[number].moves]
            for number in other.sets
            if (shares := opponent.get((1 - seat, sets[number].observation)))
        }
        gain, choices = Learner(self._form, seat).respond(other.plan(strategy))
        pure = {
            number: [float(index == choice) for index in range(len(sets[number].moves))]
            for number, choice in zip(own.sets, choices, strict=True)
        }
        return Response(self._policy(pure), gain + float(self.tree.constant_sum or 0) / 2)

    def _policy(self, strategy: Mapping[int, Sequence[float]]) -> Policy:
        policy = {}
        for number, shares in strategy.items():
            where = self.tree.sets[number]
            policy[where.seat, where.observation] = dict(zip(where.moves, shares, strict=True))
        return policy
