"""Plays a hand on: posts the blinds, deals, takes the bets, and runs the showdown."""

from functools import cache
from typing import Final, NamedTuple

from plyhall_games.builtin.holdem.cards import DECK
from plyhall_games.builtin.holdem.hand import (
    BOARD_SIZES,
    HOLE_SIZE,
    PREFLOP,
    RIVER,
    STREETS,
    UNSEEN,
    Hand,
    Play,
    Stakes,
    seats_after,
    with_item,
)
from plyhall_games.builtin.holdem.pots import rank_of, winnings


class Move(NamedTuple):
    """A move by a player or by the dealer."""

    kind: str
    """`fold`, `check`, `call` or `raise`; `deal`, `flop`, `turn`, `river`, `show` or `muck`.

    There is also `leave`, which belongs to the game and not to a hand.
    """
    amount: int = 0
    """The total of a raise."""
    seat: int | None = None
    """Whose cards the dealer deals, shows or mucks."""
    cards: tuple[int, ...] = ()


FOLD: Final = Move("fold")
CHECK: Final = Move("check")
CALL: Final = Move("call")

_LISTED_POT_FRACTIONS: Final = (0.5, 1)


def new_hand(stakes: Stakes, plies: int = 0) -> Hand:
    """A hand with its antes and blinds posted, before the first card."""
    stacks, order = stakes.stacks, seats_after(stakes.button, stakes.stacks)
    antes = list(map(min, stakes.antes, stacks))
    bets = tuple(min(stakes.blinds[s], stacks[s] - ante) for s, ante in enumerate(antes))
    committed = tuple(ante + bet for ante, bet in zip(antes, bets, strict=True))
    return Hand(
        stakes,
        "holes",
        waiting=order * HOLE_SIZE,
        live=order,
        stacks=tuple(stack - paid for stack, paid in zip(stacks, committed, strict=True)),
        bets=bets,
        committed=committed,
        holes=((),) * len(stacks),
        plies=plies,
    )


def listed_moves(hand: Hand) -> list[Move]:
    """The dealer's possible moves, or the actor's with a few sizes of raise."""
    if hand.stage == "over":
        return []
    if hand.stage == "showdown":
        return [showdown_move(hand)]
    if hand.stage != "betting":
        known, deals = hand.known_cards(), _with_each_card(dealing(hand, UNSEEN))
        return [deals[card] for card in DECK if card not in known]
    moves = [FOLD, CALL] if hand.to_call else [CHECK]
    if limits := hand.raise_range:
        least, most = limits
        sizes = {least, most, *map(hand.pot_raise, _LISTED_POT_FRACTIONS)}
        moves += [Move("raise", size) for size in sorted(sizes) if least <= size <= most]
    return moves


def dealing(hand: Hand, card: int) -> Move:
    """The move that deals `card` to whichever seat or street is due one."""
    if hand.stage == "holes":
        return Move("deal", 0, hand.waiting[0], (card,))
    return Move(STREETS[hand.street], cards=(card,))


def showdown_move(hand: Hand) -> Move:
    """A hand is mucked if one that is face up beats it. Once anyone is all-in, all are shown."""
    seat = hand.waiting[0]
    cards, is_all_in = hand.holes[seat], not all(hand.stacks[each] for each in hand.live)
    is_beaten = UNSEEN in cards or (
        not is_all_in and any(rank_of(hand, each) > rank_of(hand, seat) for each in hand.shown)
    )
    return Move("muck", 0, seat) if is_beaten else Move("show", 0, seat, cards)


def after(hand: Hand, move: Move) -> Hand:
    """The hand after a legal move."""
    hand = hand._replace(plies=hand.plies + 1)
    if hand.stage == "betting":
        return _after_bet(hand, move)
    if hand.stage == "showdown":
        return _after_showing(hand, move)
    if hand.stage == "holes":
        seat, *rest = hand.waiting
        holes = with_item(hand.holes, seat, hand.holes[seat] + move.cards)
        hand = hand._replace(holes=holes, waiting=tuple(rest))
        return hand if rest else _begin_betting(hand)
    hand = hand._replace(board=hand.board + move.cards)
    return hand if len(hand.board) < BOARD_SIZES[hand.street] else _begin_betting(hand)


@cache
def _with_each_card(move: Move) -> tuple[Move, ...]:
    return tuple(move._replace(cards=(card,)) for card in DECK)


def _begin_betting(hand: Hand) -> Hand:
    order = hand.live
    if hand.street == PREFLOP:
        # The last of the largest blinds acts last. Heads-up, the button posts first.
        posting = order[::-1] if len(order) == 2 else order
        order = _from_left_of(max(reversed(posting), key=hand.stakes.signed_blind), order)
    most_at_risk = sorted(map(hand.all_in_total, order))[-2]
    waiting = tuple(seat for seat in order if hand.stacks[seat] and hand.bets[seat] < most_at_risk)
    hand = hand._replace(stage="betting", waiting=waiting, largest_raise=0)
    return hand if waiting else _end_betting(hand)


def _after_bet(hand: Hand, move: Move) -> Hand:
    seat, waiting, live = hand.waiting[0], hand.waiting[1:], hand.live
    total, largest_raise = 0, hand.largest_raise
    if move.kind == "fold":
        live = tuple(each for each in live if each != seat)
    elif move.kind == "call":
        total = hand.bets[seat] + hand.to_call
    elif move.kind == "raise":
        total, largest_raise = move.amount, max(largest_raise, move.amount - max(hand.bets))
        waiting = tuple(each for each in _from_left_of(seat, live)[:-1] if hand.stacks[each])
    if total:
        hand = _paid(hand, seat, total - hand.bets[seat])
    plays = (*hand.plays, Play(hand.street, seat, move.kind, total, hand.plies))
    hand = hand._replace(waiting=waiting, live=live, largest_raise=largest_raise, plays=plays)
    return hand if waiting and len(live) > 1 else _end_betting(hand)


def _end_betting(hand: Hand) -> Hand:
    *_, called, highest = sorted(hand.bets)
    bettor = hand.bets.index(highest)
    if highest > called and bettor in hand.live:
        hand = _paid(hand, bettor, called - highest)
    hand = hand._replace(bets=(0,) * len(hand.bets))
    can_bet_again = hand.street < RIVER and sum(hand.stacks[seat] > 0 for seat in hand.live) > 1
    if len(hand.live) > 1 and not can_bet_again and not hand.shown:
        return hand._replace(stage="showdown", waiting=_showdown_order(hand))
    return _next_street(hand)


def _showdown_order(hand: Hand) -> tuple[int, ...]:
    """The street's last raiser shows first, or else the first seat on the button's left."""
    raises = [play for play in hand.plays if play.kind == "raise" and play.street == hand.street]
    first = hand.live.index(raises[-1].seat) if raises and raises[-1].seat in hand.live else 0
    return hand.live[first:] + hand.live[:first]


def _after_showing(hand: Hand, move: Move) -> Hand:
    seat, waiting = hand.waiting[0], hand.waiting[1:]
    play = Play(hand.street, seat, move.kind, ply=hand.plies)
    hand = hand._replace(waiting=waiting, plays=(*hand.plays, play))
    if move.kind == "show":
        holes = with_item(hand.holes, seat, move.cards)
        hand = hand._replace(holes=holes, shown=(*hand.shown, seat))
    else:
        hand = hand._replace(live=tuple(each for each in hand.live if each != seat))
    return hand if waiting and len(hand.live) > 1 else _next_street(hand)


def _next_street(hand: Hand) -> Hand:
    if hand.street < RIVER and len(hand.live) > 1:
        return hand._replace(stage="board", waiting=(), street=hand.street + 1)
    won = winnings(hand)
    stacks = tuple(stack + gain for stack, gain in zip(hand.stacks, won, strict=True))
    return hand._replace(stage="over", waiting=(), stacks=stacks, won=won)


def _paid(hand: Hand, seat: int, chips: int) -> Hand:
    return hand._replace(
        stacks=with_item(hand.stacks, seat, hand.stacks[seat] - chips),
        bets=with_item(hand.bets, seat, hand.bets[seat] + chips),
        committed=with_item(hand.committed, seat, hand.committed[seat] + chips),
    )


def _from_left_of(seat: int, order: tuple[int, ...]) -> tuple[int, ...]:
    start = order.index(seat) + 1
    return order[start:] + order[:start]
