"""The bot API, which `plyhall` exports."""

from abc import ABC, abstractmethod
from collections.abc import Awaitable, Hashable
from dataclasses import dataclass
from functools import cached_property

from plyhall_games.catalog import load_game
from plyhall_games.core.game import AnyGame, state_after


@dataclass(frozen=True, kw_only=True)
class Turn:
    """What a bot is told when it is to move."""

    game: str
    seat: int
    position: str | None
    """In the game's standard notation, such as FEN, if it has one."""
    legal_moves: tuple[str, ...]
    history: tuple[str, ...]
    """The moves so far, as this seat saw them."""
    start: str | None = None
    """The position that `history` began from, if not the usual one."""
    clocks: tuple[float, ...] | None = None
    """Each seat's seconds, if there is a clock."""
    increment: float = 0
    per_move: float = 0
    """The seconds to which the clock is set afresh for each move, or 0 if time can be saved."""

    @property
    def time_left(self) -> float | None:
        return self.clocks[self.seat] if self.clocks else None

    @property
    def rules(self) -> AnyGame:
        """The game's rules, for looking ahead from `state`."""
        return load_game(self.game)

    @cached_property
    def state(self) -> Hashable:
        """The current state. Raises `ValueError` in a game with hidden information."""
        if self.rules.facts.hidden_information:
            raise ValueError(f"{self.game} hides information, so a player cannot know its state")
        state: Hashable = state_after(self.rules, self.start, self.history)
        return state


class Bot(ABC):
    """A user's bot: subclass it and write `move`.

    Each game gets a new instance, made with no arguments.
    """

    @abstractmethod
    def move(self, turn: Turn) -> str | Awaitable[str]:
        """Returns one of `turn.legal_moves`. It may be `async`."""
