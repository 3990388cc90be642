"""Games in which several seats choose at once, and their conversion to hidden moves in turn.

Every algorithm works on the converted game. Only a table lets the seats think at the same time.
"""

import dataclasses
import random
from abc import abstractmethod
from collections.abc import Hashable, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from plyhall_games.core.errors import IllegalMove, quoted
from plyhall_games.core.game import Action, AnyGame, Facts, Game, State
from plyhall_games.core.view import MoveView, View


class SimultaneousGame(Game[State, Action]):
    """A game in which several seats may choose at once, unseen until the last has chosen.

    Write `actions_of` and `joint_successor` in place of `player`, `actions` and `successor`.
    Declare hidden information only if something else is hidden too.
    """

    def movers(self, state: State) -> Sequence[int]:
        """The seats that choose next, or `(CHANCE,)`. By default, all of them."""
        return range(len(self.facts.seats))

    @abstractmethod
    def actions_of(self, state: State, seat: int) -> Sequence[Action]:
        """The legal actions of one of the `movers`."""

    @abstractmethod
    def joint_successor(self, state: State, actions: tuple[Action, ...]) -> State:
        """The state after an action by each of the `movers`, in their order."""

    def player(self, state: State) -> int:
        return self.movers(state)[0]

    def actions(self, state: State) -> Sequence[Action]:
        return self.actions_of(state, self.player(state))

    def successor(self, state: State, action: Action) -> State:
        return self.joint_successor(state, (action,))


class TurnState(NamedTuple):
    """A simultaneous game's state, with the actions that have been chosen there so far."""

    state: Hashable
    movers: tuple[int, ...]
    """Empty at the end."""
    chosen: tuple[Hashable, ...] = ()
    past: tuple[Hashable, ...] = ()
    """The actions of earlier rounds, if nothing else is hidden. A seat must not forget them."""


class TurnObservation(NamedTuple):
    """What a seat knows of a `TurnState`."""

    state: Hashable
    past: tuple[Hashable, ...]
    chosen: Hashable
    """The seat's own action in this round, or `None`."""


class TurnBasedGame(Game[TurnState, Hashable]):
    """A simultaneous game in which the seats choose in turn, without seeing the others' choices.

    `describe` gives what is seen of an action once its round is over. See `moves_seen`.
    """

    def __init__(self, rules: SimultaneousGame[Any, Any]) -> None:
        self.rules = rules
        self.facts = turn_based_facts(rules.facts)

    def initial_state(self) -> TurnState:
        return self._round_at(self.rules.initial_state(), ())

    def player(self, state: TurnState) -> int:
        return state.movers[len(state.chosen)]

    def movers(self, state: TurnState) -> Sequence[int]:
        return state.movers[len(state.chosen) :]

    def actions(self, state: TurnState) -> Sequence[Hashable]:
        return self.rules.actions_of(state.state, self.player(state))

    def successor(self, state: TurnState, action: Hashable) -> TurnState:
        chosen = (*state.chosen, action)
        if len(chosen) < len(state.movers):
            return TurnState(state.state, state.movers, chosen, state.past)
        past = () if self.rules.facts.hidden_information else state.past + chosen
        return self._round_at(self.rules.joint_successor(state.state, chosen), past)

    def is_end(self, state: TurnState) -> bool:
        return not state.movers

    def utility(self, state: TurnState) -> Sequence[float]:
        return self.rules.utility(state.state)

    def probabilities(self, state: TurnState) -> Sequence[Fraction | float]:
        return self.rules.probabilities(state.state)

    def observation(self, state: TurnState, seat: int | None) -> TurnObservation:
        pairs = zip(state.movers, state.chosen, strict=False)
        own = next((action for mover, action in pairs if mover == seat), None)
        return TurnObservation(self.rules.observation(state.state, seat), state.past, own)

    def describe(self, state: TurnState, action: Hashable, seat: int | None) -> str:
        if seat == self.player(state):
            return self.move_text(state, action)
        return self.rules.describe(state.state, action, seat)

    def sample_state(
        self, observation: Any, seat: int | None, rng: random.Random
    ) -> TurnState | None:
        """The state is from before anyone has chosen in the round."""
        state = self.rules.sample_state(observation.state, seat, rng)
        return None if state is None else self._round_at(state, observation.past)

    def view(self, observation: Hashable) -> View:
        assert isinstance(observation, TurnObservation)
        return self.rules.view(observation.state)

    def forfeit(self, state: TurnState, seat: int, reason: str) -> Sequence[float]:
        return self.rules.forfeit(state.state, seat, reason)

    def has_finished(self, state: TurnState, seat: int) -> bool:
        return self.rules.has_finished(state.state, seat)

    def end_reason(self, state: TurnState) -> str:
        return self.rules.end_reason(state.state)

    def evaluate(self, state: TurnState) -> float | Sequence[float]:
        return self.rules.evaluate(state.state)

    def move_text(self, state: TurnState, action: Hashable) -> str:
        return self.rules.move_text(state.state, action)

    def move_view(self, state: TurnState, action: Hashable) -> MoveView:
        return self.rules.move_view(state.state, action)

    def parse_move(self, state: TurnState, text: str) -> Hashable:
        if self.is_end(state) or not defines(self, "parse_move"):
            return super().parse_move(state, text)
        action: Hashable = self.rules.parse_move(state.state, text)
        if action not in self.actions(state):
            raise IllegalMove(f"{quoted(text)} is not a legal move for this seat")
        return action

    def split_moves(self, text: str) -> list[str]:
        return self.rules.split_moves(text)

    def _round_at(self, state: Hashable, past: tuple[Hashable, ...]) -> TurnState:
        movers = () if self.rules.is_end(state) else tuple(self.rules.movers(state))
        return TurnState(state, movers, (), past)


def turn_based_facts(facts: Facts) -> Facts:
    return dataclasses.replace(facts, hidden_information=True, simultaneous=True)


def as_written(game: AnyGame) -> AnyGame:
    """The rules that the game's author wrote, before any conversion."""
    return game.rules if isinstance(game, TurnBasedGame) else game


def defines(game: AnyGame, method: str) -> bool:
    """Whether the game's author wrote one of the optional methods."""
    return getattr(type(as_written(game)), method) is not getattr(Game, method)


def moves_seen(described: Sequence[str], state: Hashable) -> tuple[str, ...]:
    """What is known at `state` of the moves that led to it: all but those of an open round."""
    unseen = len(state.chosen) if isinstance(state, TurnState) else 0
    return tuple(described[: len(described) - unseen])


def before_choices(state: Hashable) -> Hashable:
    """The state without the choices that have been made in an open round."""
    return state._replace(chosen=()) if isinstance(state, TurnState) else state


def turns_at(game: AnyGame, state: Hashable) -> dict[int, Hashable]:
    """For each of the `movers`, a state in which it is to move. It cannot tell it from `state`."""
    first, *others = game.movers(state)
    turns = {first: state}
    for seat in others:
        state = turns[seat] = game.successor(state, game.actions(state)[0])
    return turns
