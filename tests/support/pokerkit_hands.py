"""Plays a random hand of hold'em by our rules and by PokerKit's, side by side."""

import random
from collections import Counter
from functools import lru_cache

from pokerkit import Automation, NoLimitTexasHoldem, StandardHighHand

from plyhall_games.builtin.holdem import dealer, notation
from plyhall_games.builtin.holdem.cards import DECK, cards_text
from plyhall_games.builtin.holdem.hand import Stakes, seats_after
from plyhall_games.builtin.holdem.pots import pots, rank_of
from plyhall_games.core.errors import IllegalMove

_BY_HAND = {Automation.HOLE_DEALING, Automation.BOARD_DEALING, Automation.CARD_BURNING}
_AUTOMATIONS = tuple(set(Automation) - _BY_HAND)


class Disagreement(AssertionError):
    pass


class _HighHand(StandardHighHand):
    """PokerKit ranks each hand about six times, which would be most of the time taken."""

    @classmethod
    def from_game(cls, hole_cards, board_cards=()):
        return _ranked(tuple(hole_cards), tuple(board_cards))


class _TheirGame(NoLimitTexasHoldem):
    hand_types = (_HighHand,)


_ranked = lru_cache(maxsize=64)(StandardHighHand.from_game)


def random_stakes(rng, players):
    """Stacks run from one chip to 200 blinds, so that short all-ins and side pots are common."""
    blind, button = rng.choice([2, 5, 10, 100]), rng.randrange(players)
    stacks = tuple(rng.randint(1, blind * rng.choice([2, 6, 20, 200])) for _ in range(players))
    small, big = ((button + (players > 2) + place) % players for place in (0, 1))
    blinds = tuple({small: blind // 2, big: blind}.get(seat, 0) for seat in range(players))
    ante = rng.choice([0, rng.randint(1, blind)])
    return Stakes(button, stacks, blinds, (ante,) * players, blind)


def compare_hand(seed):
    """Returns a count of what the hand had in it. Raises `Disagreement`."""
    rng = random.Random(seed)
    stakes = random_stakes(rng, players=2 + seed % 5)
    order, blind = seats_after(stakes.button, stakes.stacks), stakes.big_blind
    stacks = [stakes.stacks[seat] for seat in order]
    theirs = _TheirGame.create_state(
        _AUTOMATIONS, True, stakes.antes[0], (blind // 2, blind), blind, stacks, len(order)
    )
    deck = list(rng.choice([DECK, DECK, DECK[-20:]]))  # Few ranks make for many split pots.
    rng.shuffle(deck)
    hand, seen = dealer.new_hand(stakes), Counter({"hands": 1, f"{len(order)} seats": 1})

    def require(what, ours, other):
        if ours != other:
            raise Disagreement(f"seed {seed}: {what} is {ours}, and in PokerKit {other}")

    while hand.stage != "over":
        if hand.stage == "showdown":
            move = dealer.showdown_move(hand)
        elif hand.stage == "betting":
            require("the actor", order.index(hand.actor), theirs.actor_index)
            require("a fold", _is_legal(hand, "fold"), theirs.can_fold())
            require("the call", hand.to_call, theirs.checking_or_calling_amount)
            least = theirs.min_completion_betting_or_raising_to_amount
            limits = least and (least, theirs.max_completion_betting_or_raising_to_amount)
            require("the range of a raise", hand.raise_range, limits)
            least, most = limits or (hand.all_in_total(hand.actor),) * 2
            for size in (least - 1, least, most, most + 1):
                is_legal = bool(limits) and least <= size <= most
                require(f"a raise to {size}", _is_legal(hand, f"raise {size}"), is_legal)
            seen["decisions"] += 1
            seen["closed by a short all-in"] += (
                0 < hand.to_call < min(hand.largest_raise, hand.stacks[hand.actor])
            )
            move = notation.parse_bet(hand, _random_bet(rng, hand))
            _bet(theirs, move)
        else:
            require("the actor", None, theirs.actor_index)
            move = dealer.dealing(hand, deck.pop())
            if theirs.can_burn_card("??"):
                theirs.burn_card("??")
            if move.seat is None:
                theirs.deal_board(cards_text(move.cards))
            else:
                theirs.deal_hole(cards_text(move.cards), order.index(move.seat))
        hand = dealer.after(hand, move)
    require("the end", True, not theirs.status)
    require("the stacks", [hand.stacks[seat] for seat in order], theirs.stacks)
    seen["showdowns"] += bool(hand.shown)
    seen["with side pots"] += len(pots(hand)) > 1
    seen["with a split pot"] += bool(splits := _splits(hand))
    seen["with odd chips"] += any(splits)
    return seen


def _is_legal(hand, text):
    try:
        notation.parse_bet(hand, text)
    except IllegalMove:
        return False
    return True


def _random_bet(rng, hand):
    bets = ["call"] * 5 + ["fold"] * 2 * bool(hand.to_call)
    if hand.raise_range:
        least, most = hand.raise_range
        sizes = least, most, rng.randint(least, most), rng.randint(least, min(2 * least, most))
        bets += [f"raise {size}" for size in sizes]
    return rng.choice(bets)


def _bet(theirs, move):
    if move.kind == "raise":
        theirs.complete_bet_or_raise_to(move.amount)
    elif move.kind == "fold":
        theirs.fold()
    else:
        theirs.check_or_call()


def _splits(hand):
    """The odd chips of each pot that was split."""
    ranks = {seat: rank_of(hand, seat) for seat in hand.shown}
    contested = [pot for pot in pots(hand) if len(pot.seats) > 1]
    shares = [[ranks[seat] for seat in pot.seats] for pot in contested]
    winners = [each.count(max(each)) for each in shares]
    return [pot.chips % count for pot, count in zip(contested, winners, strict=True) if count > 1]
