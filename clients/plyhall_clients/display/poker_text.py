"""Poker in words. web/static/poker/wording.js has the same wording."""

import re
from collections.abc import Collection, Sequence

from plyhall_clients.display.formatting import player_name
from plyhall_protocol.client.replies import Update
from plyhall_protocol.poker import (
    DEALER,
    FACE_DOWN,
    BettingOptions,
    HandEvent,
    PokerHand,
    PokerSeat,
    PokerTable,
)
from plyhall_protocol.types import TableInfo

SITTING_OUT = "You are sitting out, with little time for each turn. Act to come back."


def seat_names(info: TableInfo) -> list[str]:
    seats = enumerate(info.seats)
    return distinct([player_name(info, seat) if each.name else "Open seat" for seat, each in seats])


def names_for_result(info: TableInfo, update: Update) -> list[str]:
    """A poker table knows its seats by their players' names, and any other by their roles."""
    return seat_names(info) if update.board and update.board.poker else []


def distinct(names: Sequence[str]) -> list[str]:
    """A name that several seats share, as the AI's, is given with the seat's number."""
    return [
        f"{re.sub(r'^AI .*|^ai$', 'AI', name)} #{seat}" if names.count(name) > 1 else name
        for seat, name in enumerate(names, start=1)
    ]


def event_text(event: HandEvent, names: Sequence[str]) -> str:
    """A line of a hand's history, without its cards."""
    return event.text if event.seat == DEALER else f"{names[event.seat]} {event.text}"


def event_sentence(event: HandEvent, names: Sequence[str]) -> str:
    return " ".join([event_text(event, names), *event.cards]) + "."


def pot_of(hand: PokerHand) -> int:
    return sum(pot.amount for pot in hand.pots) + sum(seat.bet for seat in hand.seats)


def pot_odds_text(options: BettingOptions) -> str:
    call, pot = options.call, options.pot
    if not call:
        return ""
    odds, share = f"{pot / call:.1f}".removesuffix(".0"), int(100 * call / (pot + call) + 0.5)
    return f"Pot odds {odds} to 1: a call needs {share}% equity."


def raise_label(options: BettingOptions, amount: int) -> str:
    verb = "bet" if options.is_bet else "raise to"
    return f"{'all-in' if amount == options.sizes[-1].amount else verb} {amount:,}"


def choices_text(options: BettingOptions) -> str:
    """`fold, call 100, or raise to any amount from 400 to 10,000`."""
    choices = ["fold", f"call {options.call:,}"] if options.call else ["check"]
    if len(sizes := options.sizes) > 1:
        verb = "bet" if options.is_bet else "raise to"
        choices.append(f"{verb} any amount from {sizes[0].amount:,} to {sizes[-1].amount:,}")
    elif sizes:
        choices.append(f"go all-in for {sizes[0].amount:,}")
    return " or ".join(filter(None, [", ".join(choices[:-1]), choices[-1]]))


def seat_tag(seat: PokerSeat, *, is_to_act: bool, sits_out: bool) -> str:
    """The word under a seat: what it last did, or why it does nothing."""
    if seat.status == "out" or sits_out:
        return "Out" if seat.status == "out" else "Sitting out"
    if seat.won or is_to_act:
        return ""
    return "All-in" if seat.status == "all-in" else seat.action


def table_lines(
    poker: PokerTable, names: Sequence[str] = (), sitting_out: Collection[int] = ()
) -> list[str]:
    """The table as sentences, which suit a screen reader too."""
    hand = poker.hand
    names = names or [f"Seat {number}" for number in range(1, len(hand.seats) + 1)]
    pots = ", ".join(f"{pot.name.lower()} {pot.amount:,}" for pot in hand.pots)
    board = f"Board: {' '.join(hand.board)}. " if hand.board else ""
    lines = [f"{hand.title}.", f"{board}Pot {pot_of(hand):,}{f' ({pots})' * bool(hand.pots[1:])}."]
    for index, seat in enumerate(hand.seats):
        marks = {"you": poker.viewer, "button": hand.button, "to act": hand.to_act}
        roles = ", ".join(mark for mark, holder in marks.items() if holder == index)
        facts = (
            seat.status != "out" and f"{seat.stack + seat.won:,} chips",
            seat.total and f"{seat.total:+,} overall",
            seat.bet and f"bet {seat.bet:,}",
            seat.status,
            index in sitting_out and "sitting out",
            FACE_DOWN not in seat.cards and " ".join(seat.cards),
        )
        held = f" ({seat.hand.lower()})" if seat.hand else ""
        who = f"{names[index]} ({roles})" if roles else names[index]
        lines.append(f"  {who}: {', '.join(fact for fact in facts if fact)}{held}")
    return lines + [event_sentence(event, names) for event in hand.result]
