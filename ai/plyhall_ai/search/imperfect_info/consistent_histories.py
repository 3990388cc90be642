"""The histories that are consistent with the moves as one seat saw them."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from plyhall_games.core.game import CHANCE, AnyGame, actions_by_text
from plyhall_games.core.simultaneous import turns_at


class OpponentDecision(NamedTuple):
    """A move that the opponent made, with what it observed and could choose from."""

    observation: Hashable
    moves: tuple[str, ...]
    chosen: str


class History(NamedTuple):
    """One way that play may have gone."""

    state: Hashable
    chance_reach: float = 1
    """The product of the probabilities of its chance outcomes."""
    decisions: tuple[OpponentDecision, ...] = ()


@dataclass(eq=False)
class ConsistentHistories:
    """The histories that fit what a seat saw. Successors are cached, so a replay is cheap."""

    game: AnyGame
    seat: int
    histories: Sequence[History]

    @cached_property
    def is_over(self) -> bool:
        return all(self.game.is_end(history.state) for history in self.histories)

    @cached_property
    def turns(self) -> list[Hashable]:
        """The states in which the seat may be to move. There are none if it is not its turn."""
        unfinished = (each.state for each in self.histories if not self.game.is_end(each.state))
        turns = (turns_at(self.game, state) for state in unfinished)
        return [each[self.seat] for each in turns if self.seat in each]

    @cached_property
    def successors(self) -> dict[str, "ConsistentHistories"]:
        """The consistent histories after the next move, keyed by how the seat sees that move."""
        game = self.game
        found: defaultdict[str, list[History]] = defaultdict(list)
        for history in self.histories:
            for action, extended in [] if game.is_end(history.state) else self._extensions(history):
                found[game.describe(history.state, action, self.seat)].append(extended)
        return {
            seen: ConsistentHistories(game, self.seat, fitting) for seen, fitting in found.items()
        }

    def _extensions(self, history: History) -> list[tuple[Hashable, History]]:
        game, (state, chance_reach, decisions) = self.game, history
        actions, mover = actions_by_text(game, state), game.player(state)
        odds = game.probabilities(state) if mover == CHANCE else [1] * len(actions)
        successors = []
        for (move, action), probability in zip(actions.items(), odds, strict=True):
            made = decisions
            if mover not in (CHANCE, self.seat):
                made += (OpponentDecision(game.observation(state, mover), tuple(actions), move),)
            reach = chance_reach * float(probability)
            successors.append((action, History(game.successor(state, action), reach, made)))
        return successors
