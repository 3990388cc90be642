"""The registered poker games, each a series of hands, and their view."""

from collections.abc import Hashable, Sequence

from plyhall_games.builtin.poker.hands import (
    FACE_DOWN,
    Hand,
    KingJackHand,
    KuhnHand,
    LeducHand,
    PokerHand,
)
from plyhall_games.core.game import Facts
from plyhall_games.core.registry import register
from plyhall_games.core.repeated_game import (
    RepeatedGame,
    RepeatedObservation,
    RepeatedState,
    seat_in_hand,
)
from plyhall_games.core.view import Cell, Piece, View

_HANDS = 10
_SEATS = ("South", "North")
_SERIES_RULES = "The players take turns to be first. Whoever is ahead after the last hand wins."


class Poker(RepeatedGame):
    """A series of hands of one kind of poker."""

    single: PokerHand

    def __init__(self, hands: int = _HANDS) -> None:
        super().__init__(self.single, hands)

    def end_reason(self, state: RepeatedState) -> str:
        """The reason, without the margin, since a match tallies its games by reason."""
        result = "more chips" if state.totals[0] else "level"
        return f"{result} after {self.hands} hand{'s' * (self.hands != 1)}"

    def view(self, observation: Hashable) -> View:
        assert isinstance(observation, RepeatedObservation)
        viewer, hand, totals, finished = observation
        assert isinstance(hand, Hand)
        names = ["You" if seat == viewer else name for seat, name in enumerate(_SEATS)]
        number = min(len(finished), self.hands - 1)
        notes = [
            f"Hand {number + 1} of {self.hands}. First to act: {names[seat_in_hand(0, number)]}."
        ]
        if not hand.is_over:
            stakes = [str(hand.stakes[seat_in_hand(seat, number)]) for seat in (0, 1)]
            notes.append(f"Pot {sum(hand.stakes)}: {_by_name(names, stakes)}.")
        if hand.rounds[0]:
            notes.append("Bets: " + " / ".join(map(" ".join, hand.rounds)).strip())
        notes.append(f"Chips: {_by_name(names, [f'{total:+g}' for total in totals])}.")
        if finished:
            notes += self._last_hand(finished, names)
        if finished and not hand.cards:  # Until the next deal, the last hand lies as it was shown.
            hand, number = finished[-1], len(finished) - 1
            assert isinstance(hand, Hand)
        middle = ("Table",) if self.single.has_table_card else ()
        return View(
            columns=("",),
            rows=(names[1], *middle, names[0]),
            cells=tuple(self._card(hand, place, number) for place in range(len(hand.cards))),
            notes=tuple(notes),
            flips=True,
            surface="cards",
        )

    def _card(self, hand: Hand, place: int, number: int) -> Cell:
        card, is_held = hand.cards[place], place < self.single.holders
        seat = seat_in_hand(place, number) if is_held else 0
        bottom = 1 + self.single.has_table_card
        return Cell(
            name=_SEATS[seat] if is_held else "Table",
            column=0,
            row=(bottom, 0)[seat] if is_held else 1,
            step="",
            piece=Piece(seat, card[0], card[0]),
            dark=card == FACE_DOWN,
            label=card,
        )

    def _last_hand(self, finished: Sequence[Hashable], names: list[str]) -> list[str]:
        """Notes on the last hand. The next is dealt at once, so its cards soon leave the table."""
        hand, number = finished[-1], len(finished) - 1
        assert isinstance(hand, Hand)
        players = [names[seat_in_hand(role, number)] for role in (0, 1)]
        gain = self.single.utility(hand)[0]
        outcome = f"{players[gain < 0]} won {abs(gain)}" if gain else "a split pot"
        if hand.is_folded:
            return [f"Last hand: {players[hand.mover]} folded.", f"{outcome}."]
        return [f"Last hand: {outcome}.", f"Shown: {_by_name([*players, 'Table'], hand.cards)}."]


def _by_name(names: Sequence[str], values: Sequence[str]) -> str:
    return ", ".join(f"{name} {value}" for name, value in zip(names, values, strict=False))


def _facts(single: PokerHand, rules: str, move_help: str) -> Facts:
    return Facts(
        name=single.facts.name,
        title=single.facts.title,
        seats=_SEATS,
        chance=True,
        hidden_information=True,
        score_scale=round(100 * single.facts.max_utility),
        options={"hands": _HANDS},
        prominence=2,
        rules=f"Each player puts a chip in the pot. {rules} {_SERIES_RULES}",
        move_help=move_help,
    )


@register
class KingJack(Poker):
    single = KingJackHand()
    facts = _facts(
        single,
        "The first player is dealt a King or a Jack, face down, and bets another chip or stays. "
        "The second folds and loses the pot, or calls, matching any bet. Then a King wins the pot "
        "and a Jack loses it.",
        "With the card, bet or stay; without it, call or fold.",
    )


@register
class Kuhn(Poker):
    single = KuhnHand()
    facts = _facts(
        single,
        "Each is dealt one of a Jack, a Queen and a King, face down. In turn, they check or bet "
        "one chip. Facing a bet, fold and lose the pot, or call. The higher card then wins.",
        "Moves are check or bet, and facing a bet, fold or call.",
    )


@register
class Leduc(Poker):
    single = LeducHand()
    facts = _facts(
        single,
        "Each is dealt a card, face down, from two Jacks, two Queens and two Kings. There is a "
        "round of betting, a card is dealt face up, and there is another round. Bets are two chips "
        "in the first round and four in the second, and each round allows one raise. A card that "
        "pairs the table's wins; otherwise the higher card does.",
        "Moves are check or bet, and facing a bet, fold, call or raise.",
    )
