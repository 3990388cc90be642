"""The result of solving a game."""

from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from plyhall_ai.solving.exact.ties import Tie
from plyhall_ai.solving.strategies.regret import Equilibrium
from plyhall_ai.solving.strategies.strategy import Number, Strategy, Values
from plyhall_games.trees.tree import Tree

Method: TypeAlias = Literal[
    "backward-induction",
    "alpha-beta",
    "linear-program",
    "cfr+",
    "logit",
    "vertex-enumeration",
    "lemke-howson",
    "best-response",
    "evaluation",
]


@dataclass
class GameSolution:
    """A strategy for a tree, its values, and how it was found."""

    tree: Tree
    method: Method
    reason: str
    """A sentence that names the method, and says why it suits."""
    strategy: Strategy
    values: list[Values]
    """The values at each node; empty where that depends on an unknown leaf."""
    exact: bool = True
    exploitability: Number | None = None
    ties: list[Tie] = field(default_factory=list)
    outcomes: list[Values] | None = None
    """The values of all the pure subgame-perfect equilibria, where ties allow more than one."""
    responder: int | None = None
    gains: Values = ()
    """What each seat would gain if it alone changed its strategy."""
    is_equilibrium: bool | None = None
    is_subgame_perfect: bool | None = None
    regret: Number = 0
    """The most that any seat would gain if it alone changed its strategy."""
    others: list[Equilibrium] = field(default_factory=list)
    """Further equilibria, each with another outcome."""

    @property
    def value(self) -> Values:
        return self.values[self.tree.root]

    @property
    def found_strategy(self) -> Strategy:
        """The strategy, less the given opponents if it is a best response."""
        if self.responder is None:
            return self.strategy
        sets = self.tree.sets
        return {
            number: probabilities
            for number, probabilities in self.strategy.items()
            if sets[number].seat == self.responder
        }
