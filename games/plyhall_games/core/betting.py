"""What a table and a match need to know of a no-limit poker game, beyond its rules."""

from abc import abstractmethod
from collections.abc import Hashable, Sequence
from typing import Any, TypeAlias

from plyhall_games.core.game import Action, AnyGame, Game, State


class BettingGame(Game[State, Action]):
    """A series of hands in which a raise may be of any size. `actions` lists only a few sizes."""

    hands: int
    """If it is fixed, the number of hands, and utilities are then chips. Otherwise 0."""
    big_blind: int

    @abstractmethod
    def raise_range(self, state: State) -> tuple[int, int] | None:
        """The least and the greatest `N` of a legal `raise N`, if the mover may raise."""

    @abstractmethod
    def timeout_action(self, state: State) -> Action:
        """The move that is made for a player who makes none."""

    @abstractmethod
    def is_between_hands(self, state: State) -> bool:
        """Whether a hand has just ended, and the next has yet to be dealt."""

    @abstractmethod
    def has_shown_cards(self, state: State) -> bool:
        """Whether the latest hand has come to a showdown."""

    @abstractmethod
    def card_slot(self, state: State) -> Hashable:
        """Names the card that chance deals next, in the same way however the betting went."""

    @abstractmethod
    def is_last_hand(self, state: State) -> bool:
        """Whether the game is sure to end with this hand."""

    @abstractmethod
    def in_hindsight(self, state: State, end: State, seat: int | None) -> State:
        """`state` with no hole cards but the seat's own, and those that were shown before `end`."""

    @abstractmethod
    def hides_movers_cards(self, state: State) -> bool:
        """Whether the seat to move holds a card that this state does not know."""

    @abstractmethod
    def pot_in_big_blinds(self, state: State) -> float:
        """With this round's bets."""

    @abstractmethod
    def chip_shares(self, state: State) -> Sequence[float]:
        """How well each seat stands after the finished hands, from 0 to 1."""

    @abstractmethod
    def expected_payoffs(self, state: State) -> Sequence[Sequence[float]]:
        """At the end: each hand's payoffs, with all-ins scored by equity. It may take seconds."""


AnyBettingGame: TypeAlias = BettingGame[Any, Any]


def as_betting_game(game: AnyGame) -> AnyBettingGame | None:
    # The fact is tested first, as `isinstance` is slow on an abstract class.
    return game if game.facts.keeps_secrets and isinstance(game, BettingGame) else None
