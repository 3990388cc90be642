"""The rules interface, in the textbook's words."""

import random
from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import partial
from typing import Any, Final, Generic, TypeAlias, TypeVar

from plyhall_games.core.errors import IllegalMove, InvalidMove, InvalidPosition, quoted
from plyhall_games.core.view import MoveView, View

State = TypeVar("State", bound=Hashable)
Action = TypeVar("Action", bound=Hashable)

CHANCE: Final = -1
"""The player who rolls the dice and deals the cards."""

MAX_SEATS: Final = 16

_MAX_MOVES_LISTED = 12


@dataclass(frozen=True, kw_only=True)
class Facts:
    """What a game declares about itself, as OpenSpiel's `GameType` and `GameInfo` do.

    The algorithms are chosen by these facts, and never by the game's name.
    """

    name: str
    title: str = ""
    seats: tuple[str, ...] = ("First", "Second")
    chance: bool = False
    hidden_information: bool = False
    keeps_secrets: bool = False
    """Whether what is hidden stays so after the end, as a folded hand does."""
    bluffing: bool = False
    """Whether a predictable player loses, so that a large game is searched by sampled CFR."""
    simultaneous: bool = False
    """Whether `movers` may give several seats. It is set for a `SimultaneousGame`."""
    zero_sum: bool = True
    wide_tree: bool = False
    """Whether positions have too many moves for alpha-beta, so that MCTS is used."""
    max_utility: float = 1
    """No utility is further from zero than this."""
    score_scale: int = 400
    """The AI's score at which the odds of winning are ten to one. It scales the evaluation bar."""
    usual_moves: int = 0
    """A seat's usual number of moves, if games are long. The AI divides its clock by it."""
    options: Mapping[str, int | float | str] = field(default_factory=dict)
    """The constructor's keyword arguments, with their defaults."""
    implied: Mapping[str, str] = field(default_factory=dict)
    """Defaults that follow from what a spec states: `{"rules=japanese": "komi=6.5"}`.

    A bare name in a condition stands for any value but the default. A later entry prevails.
    """
    variants: tuple[str, ...] = ()
    """Settings of the options that a lobby offers beside the defaults: `size=19`."""
    prominence: int = 0
    """The order in lists of games: the higher comes first."""
    rules: str = ""
    """A paragraph for someone who has never played."""
    move_help: str = ""
    """One line on how moves are written."""
    concessions: tuple[str, ...] = ()
    """Moves that give up one game, and take the place of draw offers.

    `parse_move` reads them on the mover's turn, though `actions` does not list them.
    """
    has_handicap: bool = False
    """Whether the options give one seat a head start, so that a rematch keeps the seats."""
    can_be_sampled: bool = True
    """Whether the AI can find states that fit what a seat saw. If not, it refuses the game."""
    settings: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    """A lobby's form, in place of `variants`: `{"Size": {"size=9": "Small", "size=19": "Big"}}`."""


class Game(ABC, Generic[State, Action]):
    """The rules of one game. States are immutable and hashable; seats count from 0.

    Six methods are required. The defaults of the others suit a game with perfect information.
    """

    facts: Facts

    @abstractmethod
    def initial_state(self) -> State: ...

    @abstractmethod
    def player(self, state: State) -> int:
        """The seat that moves next, or `CHANCE`."""

    @abstractmethod
    def actions(self, state: State) -> Sequence[Action]:
        """The legal actions, always in the same order. There is one at least until the end."""

    @abstractmethod
    def successor(self, state: State, action: Action) -> State: ...

    @abstractmethod
    def is_end(self, state: State) -> bool: ...

    @abstractmethod
    def utility(self, state: State) -> Sequence[float]:
        """What an end state is worth to each seat."""

    def movers(self, state: State) -> Sequence[int]:
        """The seats that choose at once, beginning with `player`. See `SimultaneousGame`."""
        return (self.player(state),)

    def probabilities(self, state: State) -> Sequence[Fraction | float]:
        """How likely each of `actions(state)` is, when chance moves."""
        count = len(self.actions(state))
        return [Fraction(1, count)] * count

    def observation(self, state: State, seat: int | None) -> Hashable:
        """All that a seat (`None`: a spectator) has seen and done so far: its information set."""
        self._require_perfect_information("observation")
        return state

    def describe(self, state: State, action: Action, seat: int | None) -> str:
        """What a seat (`None`: a spectator) sees of an action."""
        self._require_perfect_information("describe")
        return self.move_text(state, action)

    def sample_state(self, observation: Any, seat: int | None, rng: random.Random) -> State | None:
        """A random state in which the seat to move has this observation, as likely as by chance.

        A game with `bluffing` is also asked for a spectator, whose seat is `None`.
        The observation has been through JSON, as a bot's has. Without this method, the AI draws
        whole histories that fit the moves which the seat saw, which is slower.
        """
        return None

    def view(self, observation: Hashable) -> View:
        """A picture of an observation. It is not given the state, so it cannot leak any."""
        return View(notes=tuple(str(observation).splitlines()))

    def forfeit(self, state: State, seat: int, reason: str) -> Sequence[float]:
        """Each seat's utility when one resigns, leaves or (reason `time`) runs out of time."""
        stake, others = self.facts.max_utility, len(self.facts.seats) - 1
        return [-stake if each == seat else stake / others for each in range(others + 1)]

    def withdrawal(self, state: State, seat: int) -> Action | None:
        """With three seats or more, the action that takes a leaver out while the rest play on.

        It is made on anyone's turn. `parse_move` reads it, though `actions` does not list it.
        Without one, arbitrary moves are made for the leaver.
        """
        return None

    def has_finished(self, state: State, seat: int) -> bool:
        """Whether a seat's result is settled while others play on, so that it may go freely."""
        return False

    def end_reason(self, state: State) -> str:
        """Why an end state is one, in a few words: `checkmate`. Details go in parentheses."""
        return "the rules"

    def episode(self, state: State) -> int:
        """Which of a table's games is in play, from 0, where a table is a whole match."""
        return 0

    def evaluate(self, state: State) -> float | Sequence[float]:
        """An estimate of each seat's utility, for a search that cannot reach the end.

        Its scale is that of `utility`: where a win is 1 and a loss -1, 0.5 is a 75% chance.
        One number will do for the first seat's, if the others share its opposite equally.
        """
        return 0

    def noisy_actions(self, state: State) -> Sequence[Action]:
        """The actions, such as captures, to play out before `evaluate` can be trusted."""
        return ()

    def move_priority(self, state: State, action: Action) -> float:
        """How promising an action looks. A search that prunes tries the highest first."""
        return 0

    def move_text(self, state: State, action: Action) -> str:
        """The one way that an action is written in messages and records."""
        return str(action)

    def move_view(self, state: State, action: Action) -> MoveView:
        text = self.move_text(state, action)
        return MoveView(label=text, steps=(text,))

    def parse_move(self, state: State, text: str) -> Action:
        """The legal action that `text` names. Raises `InvalidMove`."""
        if self.is_end(state):
            raise IllegalMove("the game is over")
        legal = actions_by_text(self, state)
        text = text.strip()
        if text in legal:
            return legal[text]
        alike = [move for move in legal if move.casefold() == text.casefold()]
        if len(alike) == 1:
            return legal[alike[0]]
        listed = ", ".join(list(legal)[:_MAX_MOVES_LISTED])
        more = ", ..." if len(legal) > _MAX_MOVES_LISTED else ""
        raise IllegalMove(f"{quoted(text)} is not a legal move; choose from {listed}{more}")

    def split_moves(self, text: str) -> list[str]:
        """The moves in a line of them. A game whose moves hold spaces must say where each ends."""
        return text.split()

    def position_text(self, state: State) -> str | None:
        """The state in the game's standard notation, if it has one."""
        return None

    def parse_position(self, text: str) -> State:
        """The inverse of `position_text`. Raises `InvalidPosition`."""
        raise InvalidPosition(f"{self.facts.name} has no notation for positions; give moves")

    def start_positions(self) -> Sequence[str]:
        """If the start is drawn by lot, as in Chess960: each one, as `position_text` writes it.

        The server draws before play, so this is no move by chance and does not affect the AI.
        """
        return ()

    def _require_perfect_information(self, method: str) -> None:
        # The defaults show everything, which a game with secrets must never inherit by accident.
        if self.facts.hidden_information:
            raise NotImplementedError(f"a game with hidden information must define {method}()")


def actions_by_text(game: Game[State, Action], state: State) -> dict[str, Action]:
    actions = list(game.actions(state))  # A game may make each action anew whenever it is read.
    is_default = type(game).move_text is Game.move_text  # Saves a call for each action.
    texts = map(str if is_default else partial(game.move_text, state), actions)
    return dict(zip(texts, actions, strict=True))


def estimates(game: Game[State, Action], state: State) -> Sequence[float]:
    """The game's `evaluate`, with a number for each seat."""
    estimate, others = game.evaluate(state), len(game.facts.seats) - 1
    if isinstance(estimate, Sequence):
        return estimate
    return [estimate, *(-estimate / others for _ in range(others))]


def state_after(
    game: Game[State, Action], position: str | None = None, moves: Iterable[str] = ()
) -> State:
    """The state that `moves` lead to from `position`, or from the start."""
    state = game.initial_state() if position is None else game.parse_position(position)
    for number, move in enumerate(moves, start=1):
        try:
            state = game.successor(state, game.parse_move(state, move))
        except InvalidMove as error:
            raise type(error)(f"move {number}: {error}") from None
    return state


def line_labels(game: Game[State, Action], state: State, moves: Iterable[str]) -> tuple[str, ...]:
    """A line of play as players write it, as far as it is legal."""
    labels = []
    for move in moves:
        try:
            action = game.parse_move(state, move)
        except InvalidMove:
            break
        labels.append(game.move_view(state, action).label)
        state = game.successor(state, action)
    return tuple(labels)


AnyGame: TypeAlias = Game[Any, Any]
"""A game with any types of state and action."""
