"""A round: a turn in which several seats choose at once."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import Self

from plyhall_games.core.game import AnyGame, actions_by_text
from plyhall_games.core.simultaneous import turns_at
from plyhall_server.table.events import Moved


@dataclass
class Round:
    """Each seat's legal moves, and the moves that have been chosen but not yet made."""

    states: dict[int, Hashable]
    """For each seat, in the order in which the moves are made: a state where it is to move."""
    legal: dict[int, dict[str, Hashable]]
    submitted: dict[int, Moved] = field(default_factory=dict)

    @classmethod
    def at(cls, game: AnyGame, state: Hashable) -> Self | None:
        """The round that begins at a state, if one does."""
        if not game.facts.simultaneous or game.is_end(state) or len(game.movers(state)) < 2:
            return None
        states = turns_at(game, state)
        return cls(states, {seat: actions_by_text(game, each) for seat, each in states.items()})
