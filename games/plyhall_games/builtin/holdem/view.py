"""The table, drawn from an observation."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from operator import sub
from typing import Literal

from plyhall_games.builtin.holdem.cards import card_text
from plyhall_games.builtin.holdem.evaluator import best_five
from plyhall_games.builtin.holdem.hand import BOARD_SIZES, HOLE_SIZE, PREFLOP, RIVER, UNSEEN, Hand
from plyhall_games.builtin.holdem.hand_log import hand_log, hand_result, pot_names
from plyhall_games.builtin.holdem.hand_names import hand_name
from plyhall_games.builtin.holdem.observation import Observation
from plyhall_games.builtin.holdem.pots import pots
from plyhall_games.core.poker_view import (
    FACE_DOWN,
    BetSize,
    BettingOptions,
    HandEvent,
    PokerHand,
    PokerSeat,
    PokerTable,
    Pot,
)
from plyhall_games.core.view import Cell, Piece, View

_PLACES = ("first", "second", "third", "fourth", "fifth", "sixth")
_OPENING_BLINDS = {"2.5 BB": 2.5, "3 BB": 3}
_POT_FRACTIONS = {"1/3 pot": 1 / 3, "1/2 pot": 1 / 2, "3/4 pot": 3 / 4}


def table_view(observation: Observation) -> View:
    """A poker table. Its cells and notes say the essentials to a client that knows no poker."""
    table = _poker_table(observation)
    hand = table.hand
    own = () if observation.seat is None else hand.seats[observation.seat].cards
    rows = {"Board": hand.board, **({"You": own} if own else {})}
    return View(
        columns=("",) * max(len(hand.board), HOLE_SIZE),
        rows=tuple(rows),
        cells=tuple(
            Cell(f"{holder} {column + 1}", column, row, "", Piece(0, card[0], card[0]), label=card)
            for row, (holder, cards) in enumerate(rows.items())
            for column, card in enumerate(cards)
            if card != FACE_DOWN
        ),
        notes=tuple(_notes(table, observation.pot)),
        surface="cards",
        poker=table,
    )


def _poker_table(observation: Observation) -> PokerTable:
    hand, last, number = observation.hand, observation.last, observation.hand_number
    totals = earlier_totals = observation.chips if observation.hands else None
    if totals and hand.stage == "over":
        earlier_totals = tuple(map(sub, totals, hand.payoffs))
    shown = _hand_view(hand, number, observation.hands, totals)
    if left := observation.hands_to_next_level:
        rise = f"rising in {left} hands" if left > 1 else "rising next hand"
        shown = replace(shown, title=f"{shown.title}, {rise}")
    previous = last and _finished_hand_view(last, number - 1, observation.hands, earlier_totals)
    if not observation.hands:
        shown = _with_places(shown, hand, observation.out)
        previous = previous and last and _with_places(previous, last, observation.out)
    return PokerTable(
        hand=shown, previous=previous, viewer=observation.seat, options=_options(hand)
    )


def _hand_view(hand: Hand, number: int, hands: int, totals: Sequence[int] | None) -> PokerHand:
    collected = pots(hand)
    first_shown = next((play.street for play in hand.plays if play.kind == "show"), RIVER)
    return PokerHand(
        number=number,
        title=_title(hand, number, hands),
        big_blind=hand.stakes.big_blind,
        button=hand.stakes.button,
        seats=tuple(
            _seat_view(hand, seat, totals[seat] if totals else None)
            for seat in range(len(hand.stacks))
        ),
        board=_texts(hand.board),
        pots=tuple(
            Pot(name, *pot) for name, pot in zip(pot_names(len(collected)), collected, strict=True)
        ),
        log=hand_log(hand),
        to_act=hand.actor,
        result=hand_result(hand),
        winning_cards=_winning_cards(hand),
        runout=RIVER - first_shown if hand.stage == "over" and hand.live[1:] else 0,
    )


# The hand before is sent with every move of the next.
_finished_hand_view = lru_cache(maxsize=256)(_hand_view)


def _with_places(shown: PokerHand, hand: Hand, out: Sequence[int]) -> PokerHand:
    """In a sit-and-go, a hand's result also says whom it put out."""
    places = tuple(
        HandEvent(hand.plies, seat, f"is out, in {_PLACES[place]} place")
        for place, seat in zip(range(len(hand.stacks) - 1, 0, -1), out, strict=False)
        if hand.stage == "over" and hand.stakes.stacks[seat] and not hand.stacks[seat]
    )
    return replace(shown, result=shown.result + places) if places else shown


def _title(hand: Hand, number: int, hands: int) -> str:
    big, ante = hand.stakes.big_blind, max(hand.stakes.antes)
    small = min((blind for blind in hand.stakes.blinds if 0 < blind < big), default=big // 2)
    title = f"Hand {number}{f' of {hands}' if hands > 1 else ''}, blinds {small:,}/{big:,}"
    return f"{title}, ante {ante:,}" if ante else title


def _seat_view(hand: Hand, seat: int, total: int | None) -> PokerSeat:
    won, cards = hand.won[seat] if hand.won else 0, hand.holes[seat]
    stack = hand.stacks[seat] - won
    status: Literal["", "folded", "all-in", "out"] = "" if stack else "all-in"
    if seat not in hand.live:
        status = "folded" if hand.stakes.stacks[seat] else "out"
    has_a_name = seat in hand.live and UNSEEN not in cards and len(hand.board) >= BOARD_SIZES[1]
    return PokerSeat(
        stack=stack,
        bet=hand.bets[seat],
        cards=_texts(cards),
        status=status,
        action=_last_action(hand, seat),
        hand=hand_name(cards + hand.board).removeprefix("a ").capitalize() if has_a_name else "",
        won=won,
        total=total,
    )


def _last_action(hand: Hand, seat: int) -> str:
    """A fold or a muck, or else what the seat last did on this street."""
    own = [play for play in hand.plays if play.seat == seat]
    if seat not in hand.live:
        return own[-1].kind.capitalize() if own else ""
    if not own or own[-1].street != hand.street or hand.stage != "betting":
        return ""
    raises = [play for play in hand.plays if play.street == hand.street and play.kind == "raise"]
    return "Bet" if hand.street != PREFLOP and raises[:1] == own[-1:] else own[-1].kind.capitalize()


def _winning_cards(hand: Hand) -> tuple[str, ...]:
    if hand.stage != "over" or len(hand.board) < BOARD_SIZES[RIVER]:
        return ()
    winners = (seat for seat in hand.shown if hand.won[seat])
    return _texts(sorted({card for s in winners for card in best_five(hand.holes[s] + hand.board)}))


def _options(hand: Hand) -> BettingOptions | None:
    if hand.actor is None:
        return None
    matched = hand.committed[hand.actor] + hand.to_call
    # A short stack cannot win what others have bet above its all-in.
    is_short = hand.bets[hand.actor] + hand.to_call < max(hand.bets)
    return BettingOptions(
        call=hand.to_call,
        pot=sum(min(chips, matched) for chips in hand.committed) if is_short else hand.pot,
        sizes=_bet_sizes(hand),
        is_bet=not any(hand.bets),
    )


def _bet_sizes(hand: Hand) -> tuple[BetSize, ...]:
    if not (limits := hand.raise_range):
        return ()
    (least, most), big_blind = limits, hand.stakes.big_blind
    if hand.street == PREFLOP and max(hand.bets) <= big_blind:
        usual = {round(count * big_blind): label for label, count in _OPENING_BLINDS.items()}
    else:
        usual = {hand.pot_raise(share): label for label, share in _POT_FRACTIONS.items()}
    labels = {**usual, hand.pot_raise(1): "Pot", least: "Min", most: "All-in"}
    return tuple(BetSize(labels[size], size) for size in sorted(labels) if least <= size <= most)


def _notes(table: PokerTable, pot: int) -> Iterator[str]:
    yield f"{table.hand.title}. Pot {pot:,}."
    for index, seat in enumerate(table.hand.seats):
        name = "You" if index == table.viewer else f"Seat {index + 1}"
        facts = (f"{seat.stack + seat.won:,}", seat.bet and f"bet {seat.bet:,}", seat.status)
        yield f"{name}: {', '.join(fact for fact in facts if fact)}."
    last = table.hand if table.hand.result else table.previous
    for event in last.result if last else ():
        yield f"Last hand: Seat {event.seat + 1} {event.text}."


def _texts(cards: Sequence[int]) -> tuple[str, ...]:
    return tuple(FACE_DOWN if card == UNSEEN else card_text(card) for card in cards)
