"""What solving a game finds."""

from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from plyhall_ai.solving.exact.ties import Tie
from plyhall_ai.solving.strategies.strategy import Number, Strategy, Values
from plyhall_games.trees.tree import Tree

Method: TypeAlias = Literal[
    "backward-induction", "alpha-beta", "linear-program", "cfr+", "best-response", "evaluation"
]


@dataclass
class Solution:
    tree: Tree
    method: Method
    reason: str
    """A sentence that names the method, and says why it suits."""
    strategy: Strategy
    """What everyone plays."""
    values: list[Values]
    """At each node; empty where that depends on an unknown leaf."""
    exact: bool = True
    exploitability: Number | None = None
    ties: list[Tie] = field(default_factory=list)
    outcomes: list[Values] | None = None
    """Of all the pure subgame-perfect equilibria, where ties allow more than one."""
    responder: int | None = None
    gains: Values = ()
    """What each seat would gain if it alone changed its strategy."""
    is_equilibrium: bool | None = None
    is_subgame_perfect: bool | None = None

    @property
    def value(self) -> Values:
        return self.values[self.tree.root]

    @property
    def found_strategy(self) -> Strategy:
        """Without the opponents that a best response was given."""
        if self.responder is None:
            return self.strategy
        sets = self.tree.sets
        return {
            number: shares
            for number, shares in self.strategy.items()
            if sets[number].seat == self.responder
        }
