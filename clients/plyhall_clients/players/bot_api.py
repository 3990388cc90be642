"""The bot API, which `plyhall` exports."""

from abc import ABC, abstractmethod
from collections.abc import Awaitable, Hashable, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property
from typing import Any

from plyhall_games.catalog import load_game
from plyhall_games.core.game import AnyGame, state_after
from plyhall_games.core.observations import parse_observation
from plyhall_protocol.time_controls import Reading, reading
from plyhall_protocol.types import Clock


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
    """Each seat's seconds until it loses on time, with any overtime or delay, if it has a clock."""
    increment: float = 0
    per_move: float = 0
    """The seconds to which the clock is set afresh for each move, or 0 if time can be saved."""
    moves_to_go: int | None = None
    """With a control such as 40/60: the moves, this one included, until time is added."""
    increments: tuple[float, ...] | None = None
    """Each seat's increment, if there is a clock. They may differ in a match with time odds."""
    raise_range: tuple[int, int] | None = None
    """In hold'em, if a raise is legal: the least and the greatest `N` of the move `raise N`."""
    _observation_json: str | None = field(default=None, repr=False)
    _clock_fields: tuple[Any, ...] = field(default=(), repr=False)
    """The seat's `Clock` as plain values, since a turn is sent to a bot's process as JSON."""
    _period_moves: int = field(default=0, repr=False)

    @property
    def time_left(self) -> float | None:
        return self.clocks[self.seat] if self.clocks else None

    @property
    def main_time(self) -> float | None:
        """`time_left` without the overtime or the delay. It is 0 in overtime."""
        if self.time_left is None:
            return None
        return 0 if self._reading.is_overtime else self._reading.seconds

    @property
    def period(self) -> float:
        """The length of a period of overtime, or 0 if the clock has none."""
        return self._control.period if self._control else 0

    @property
    def periods(self) -> int:
        """The byo-yomi periods left. A move made within a period does not use it up."""
        return self._reading.periods

    @property
    def period_moves(self) -> int:
        """With Canadian overtime: the moves to make in this period, or in the first to come."""
        return self._reading.period_moves or (self._control.period_moves if self._control else 0)

    @property
    def delay(self) -> float:
        """The seconds at the start of each move that cost nothing."""
        return self._control.delay if self._control else 0

    @cached_property
    def _control(self) -> Clock | None:
        return Clock(*self._clock_fields) if self._clock_fields else None

    @cached_property
    def _reading(self) -> Reading:
        left = self.time_left or 0
        return reading(self._control, left, self._period_moves) if self._control else Reading(left)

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

    @cached_property
    def observation(self) -> Hashable:
        """All that this seat knows: its information set, as `rules.observation` gives it."""
        if not self.rules.facts.hidden_information:
            return self.rules.observation(self.state, self.seat)
        if self._observation_json is None:
            raise ValueError("the server sent no observation; `history` is what this seat saw")
        return parse_observation(self._observation_json)


@dataclass(frozen=True)
class Choice:
    """A move with what the bot thinks of it, or a resignation."""

    move: str = ""
    _: KW_ONLY
    score: float | None = None
    """From the bot's side, in hundredths of a pawn or the like."""
    depth: int = 0
    line: Sequence[str] = ()
    """The moves that the bot expects, beginning with `move`."""
    resign: bool = False


@dataclass(frozen=True, kw_only=True)
class GameStart:
    """What a bot is told before it sits down."""

    game: str
    seat: int
    players: tuple[str, ...]
    """The names, by seat."""


@dataclass(frozen=True, kw_only=True)
class GameEnd:
    """What a bot is told once the game is over."""

    game: str
    seat: int
    history: tuple[str, ...]
    reason: str
    scores: tuple[float, ...] | None
    """From 0 to 1 for each seat, or `None` if the game was aborted."""
    utilities: tuple[float, ...] | None


class Bot(ABC):
    """A user's bot: subclass it and write `move`.

    Each game gets a new instance, made with no arguments. Any of its methods may be `async`.
    """

    @abstractmethod
    def move(self, turn: Turn) -> str | Choice | Awaitable[str | Choice]:
        """Returns a legal move, such as one of `turn.legal_moves`, or a `Choice`."""

    def on_game_start(self, start: GameStart) -> Awaitable[None] | None:
        """Called before the first move, off the clock."""
        return None

    def on_game_end(self, end: GameEnd) -> Awaitable[None] | None:
        """Called with the result."""
        return None

    def on_offer(self, offer: str, turn: Turn) -> bool | Awaitable[bool | None] | None:
        """Returns whether to accept a `draw` or a `takeback`, or `None` for the usual answer."""
        return None
