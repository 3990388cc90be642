"""The histories that are consistent with the moves as one seat saw them."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from plyhall_games.core.game import CHANCE, AnyGame, actions_by_text
from plyhall_protocol.jobs.job import JobFailed

MAX_POSITIONS = 200_000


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
    def state_to_move(self) -> Hashable | None:
        """A state that the seat cannot tell from the true one, or None if it is not its turn."""
        unfinished = (each.state for each in self.histories if not self.game.is_end(each.state))
        return next((state for state in unfinished if self.game.player(state) == self.seat), None)

    @cached_property
    def successors(self) -> dict[str, "ConsistentHistories"]:
        """The consistent histories after the next move, keyed by how the seat sees that move."""
        game, count = self.game, 0
        found: defaultdict[str, list[History]] = defaultdict(list)
        for history in self.histories:
            for action, extended in [] if game.is_end(history.state) else self._extensions(history):
                found[game.describe(history.state, action, self.seat)].append(extended)
                count += 1
            if count > MAX_POSITIONS:
                raise JobFailed(
                    f"the AI cannot play {game.facts.name}: it is too large, "
                    f"with over {MAX_POSITIONS:,} positions that look alike"
                )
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
