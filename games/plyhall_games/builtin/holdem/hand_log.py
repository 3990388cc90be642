"""A hand told line by line, as a dealer would call it."""

from collections.abc import Iterator, Sequence

from plyhall_games.builtin.holdem.cards import card_text
from plyhall_games.builtin.holdem.hand import (
    BOARD_SIZES,
    PREFLOP,
    STREETS,
    Hand,
    Play,
    Stakes,
    seats_after,
)
from plyhall_games.builtin.holdem.hand_names import hand_name, kicker
from plyhall_games.builtin.holdem.pots import pots, rank_of
from plyhall_games.core.game import CHANCE
from plyhall_games.core.poker_view import HandEvent

_SHOWDOWN_KINDS = ("show", "muck")


def hand_log(hand: Hand) -> tuple[HandEvent, ...]:
    """The blinds, bets, board and showdown so far."""
    return tuple(_Narrator(hand).events())


def hand_result(hand: Hand) -> tuple[HandEvent, ...]:
    """Who won each pot, and with what."""
    if hand.stage != "over":
        return ()
    found, events = pots(hand), []
    if len({tuple(pot_winners(hand, seats)) for _, seats in found}) == 1:
        found = [found[0]._replace(chips=hand.pot)]
    for name, (chips, seats) in zip(pot_names(len(found)), found, strict=True):
        winners = pot_winners(hand, seats)
        for seat in winners:
            if len(found) > 1:
                gain = f"{'shares' if winners[1:] else 'wins'} the {name.lower()} of {chips:,}"
            else:
                gain = f"splits the pot of {chips:,}" if winners[1:] else f"wins {chips:,}"
            events.append(HandEvent(hand.plies, seat, gain + _holding(hand, seat, seats)))
    return tuple(events)


def pot_names(count: int) -> list[str]:
    if count > 2:
        return ["Main pot", *(f"Side pot {number}" for number in range(1, count))]
    return ["Main pot", "Side pot"][:count]


def pot_winners(hand: Hand, seats: Sequence[int]) -> list[int]:
    if len(seats) == 1:
        return list(seats)
    best = max(rank_of(hand, seat) for seat in seats)
    return [seat for seat in seats if rank_of(hand, seat) == best]


def _holding(hand: Hand, seat: int, rivals: Sequence[int]) -> str:
    """` with a pair of kings, ace kicker`, if the seat had to show its cards."""
    if seat not in hand.shown or len(hand.board) < BOARD_SIZES[-1]:
        return ""
    cards = hand.holes[seat] + hand.board
    shown = (each for each in rivals if each in hand.shown)
    beaten = [each for each in shown if rank_of(hand, each) < rank_of(hand, seat)]
    nearest = max(beaten, key=lambda each: rank_of(hand, each), default=None)
    decider = nearest is not None and kicker(cards, hand.holes[nearest] + hand.board)
    return f" with {hand_name(cards)}" + (f", {decider} kicker" if decider else "")


def _blind_name(stakes: Stakes, seat: int) -> str:
    if seat in stakes.out_of_turn:
        return "a blind out of turn"
    if stakes.blinds[seat] > stakes.big_blind:
        return "a straddle"
    return "the big blind" if stakes.blinds[seat] == stakes.big_blind else "the small blind"


class _Narrator:
    """Goes through a hand's plays, and keeps the running amounts that their words need."""

    def __init__(self, hand: Hand) -> None:
        self._hand = hand
        self._behind = list(hand.stakes.stacks)
        self._bets = [0] * len(self._behind)
        self._street = PREFLOP
        self._ply = hand.plays[0].ply - 1 if hand.plays else hand.plies

    def events(self) -> Iterator[HandEvent]:
        hand = self._hand
        bets = [play for play in hand.plays if play.kind not in _SHOWDOWN_KINDS]
        yield from self._forced_bets()
        for play in bets:
            yield from self._streets_until(play.street)
            self._ply = play.ply
            yield HandEvent(play.ply, play.seat, self._bet_text(play), is_action=True)
        yield from self._uncalled_bet()
        for play in hand.plays[len(bets) :]:
            yield from self._streets_until(play.street)
            self._ply = play.ply
            cards = hand.holes[play.seat] if play.kind == "show" else ()
            yield HandEvent(play.ply, play.seat, f"{play.kind}s", tuple(map(card_text, cards)))
        yield from self._streets_until(hand.street)

    def _forced_bets(self) -> Iterator[HandEvent]:
        stakes = self._hand.stakes
        seats = seats_after(stakes.button, stakes.stacks)
        for seat in seats:
            self._behind[seat] -= min(stakes.antes[seat], stakes.stacks[seat])
        for seat in sorted(seats, key=lambda s: (s in stakes.out_of_turn, stakes.blinds[s])):
            if amount := min(stakes.blinds[seat], self._behind[seat]):
                text = f"posts {_blind_name(stakes, seat)}, {amount:,}{self._paying(seat, amount)}"
                yield HandEvent(self._ply, seat, text)

    def _bet_text(self, play: Play) -> str:
        if play.kind == "call":
            text = f"calls {play.amount - self._bets[play.seat]:,}"
        elif play.kind == "raise":
            text = f"{'raises to' if any(self._bets) else 'bets'} {play.amount:,}"
        else:
            return f"{play.kind}s"
        return text + self._paying(play.seat, play.amount)

    def _paying(self, seat: int, total: int) -> str:
        """Raises a seat's bet to `total`, and returns the words for an all-in if it is one."""
        self._behind[seat] -= total - self._bets[seat]
        self._bets[seat] = total
        return "" if self._behind[seat] else ", all-in"

    def _uncalled_bet(self) -> Iterator[HandEvent]:
        hand = self._hand
        for seat, stack in enumerate(hand.stakes.stacks):
            if returned := stack - self._behind[seat] - hand.committed[seat]:
                yield HandEvent(self._ply, seat, f"takes back {returned:,} uncalled")

    def _streets_until(self, street: int) -> Iterator[HandEvent]:
        board = self._hand.board
        while self._street < street and len(board) >= BOARD_SIZES[self._street + 1]:
            self._street += 1
            cards = board[BOARD_SIZES[self._street - 1] : BOARD_SIZES[self._street]]
            self._ply += len(cards)
            self._bets = [0] * len(self._bets)
            name = STREETS[self._street].capitalize()
            yield HandEvent(self._ply, CHANCE, name, tuple(map(card_text, cards)))
