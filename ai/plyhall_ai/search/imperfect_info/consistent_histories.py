"""What a seat can infer from the moves as it saw them: every way that play may have gone."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from functools import cached_property
from typing import NamedTuple

from plyhall_games.core.game import CHANCE, AnyGame, actions_by_text
from plyhall_protocol.jobs.job import JobFailed

MAX_POSITIONS = 200_000


class Decision(NamedTuple):
    observation: Hashable
    moves: tuple[str, ...]
    chosen: str


class History(NamedTuple):
    state: Hashable
    luck: float
    """How likely chance was to play its part."""
    decisions: tuple[Decision, ...]
    """The opponent's."""


class Knowledge:
    """The histories that fit what was seen. What follows is kept, so a replay is only look-ups."""

    def __init__(self, game: AnyGame, seat: int, histories: Sequence[History]) -> None:
        self._game = game
        self._seat = seat
        self.histories = histories

    @classmethod
    def at_the_start(cls, game: AnyGame, seat: int) -> "Knowledge":
        return cls(game, seat, [History(game.initial_state(), 1, ())])

    @cached_property
    def is_over(self) -> bool:
        return all(self._game.is_end(history.state) for history in self.histories)

    @cached_property
    def turn(self) -> Hashable | None:
        """A state like the true one in all that the seat can tell, if it may be its turn."""
        game, states = self._game, (history.state for history in self.histories)
        fits = (
            each for each in states if not game.is_end(each) and game.player(each) == self._seat
        )
        return next(fits, None)

    @cached_property
    def sequels(self) -> dict[str, "Knowledge"]:
        """By how the seat sees the next move."""
        game, count = self._game, 0
        found: defaultdict[str, list[History]] = defaultdict(list)
        for history in self.histories:
            for action, sequel in [] if game.is_end(history.state) else self._sequels(history):
                found[game.describe(history.state, action, self._seat)].append(sequel)
                count += 1
            if count > MAX_POSITIONS:
                raise JobFailed(
                    f"the AI cannot play {game.facts.name}: it is too large, "
                    f"with over {MAX_POSITIONS:,} positions that look alike"
                )
        return {seen: Knowledge(game, self._seat, fitting) for seen, fitting in found.items()}

    def _sequels(self, history: History) -> list[tuple[Hashable, History]]:
        game, (state, luck, decisions) = self._game, history
        actions, mover = actions_by_text(game, state), game.player(state)
        odds = game.probabilities(state) if mover == CHANCE else [1] * len(actions)
        sequels = []
        for (move, action), share in zip(actions.items(), odds, strict=True):
            made = decisions
            if mover == 1 - self._seat:
                made += (Decision(game.observation(state, mover), tuple(actions), move),)
            sequel = History(game.successor(state, action), luck * float(share), made)
            sequels.append((action, sequel))
        return sequels
