"""Writes PHH, the Poker Hand History format: a TOML table for each hand.

PHH numbers the players of each hand from the button's left. A card that the record's viewer never
saw is written as `??`.
"""

import json
from collections.abc import Iterator
from datetime import datetime

from plyhall_games.builtin.holdem.cards import cards_text
from plyhall_games.builtin.holdem.game import State
from plyhall_games.builtin.holdem.hand import BOARD_SIZES, HOLE_SIZE, UNSEEN, Hand, seats_after
from plyhall_games.builtin.holdem.notation import held_text
from plyhall_games.core.game import state_after
from plyhall_games.core.registry import load_registered
from plyhall_games.records.record import Record

_CODES = {"fold": "f", "check": "cc", "call": "cc", "raise": "cbr", "show": "sm", "muck": "sm"}


class Writer:
    """Writes the hands of one file, each under its number."""

    def __init__(self, *, may_omit_heading: bool = False) -> None:
        """A `.phh` file is one hand with no heading, and a `.phhs` file has any number."""
        self._may_omit_heading = may_omit_heading
        self._count = 0

    def write(self, record: Record) -> str:
        moves = (ply.move for ply in record.moves)
        state: State = state_after(load_registered(record.game), record.start, moves)
        hands, lines = [hand for hand in (*state.earlier, state.hand) if any(hand.holes)], []
        for number, hand in enumerate(hands, start=1):
            self._count += 1
            if not (self._may_omit_heading and self._count == len(hands) == 1):
                lines.append(f"[{self._count}]")
            lines += [*_fields(record, hand, number), ""]
        return "".join(f"{line}\n" for line in lines)


def _fields(record: Record, hand: Hand, number: int) -> Iterator[str]:
    stakes = hand.stakes
    order = seats_after(stakes.button, stakes.stacks)
    posting = order[::-1] if len(order) == 2 else order  # PHH lists the small blind first.
    began = datetime.fromisoformat(record.time) if record.time else None
    fields = {
        "variant": "NT",
        "ante_trimming_status": not stakes.dead_antes,
        "antes": [stakes.antes[seat] for seat in posting],
        "blinds_or_straddles": [stakes.signed_blind(seat) for seat in posting],
        "min_bet": stakes.big_blind,
        "starting_stacks": [stakes.stacks[seat] for seat in order],
        "actions": list(_actions(hand, order)),
        "event": record.event,
        "year": began and began.year,
        "month": began and began.month,
        "day": began and began.day,
        "table": record.table,
        "hand": number,
        "seats": [seat + 1 for seat in order],
        "seat_count": len(stakes.stacks),
        "players": [record.players[seat] for seat in order],
        "finishing_stacks": [hand.stacks[seat] for seat in order] if hand.won else None,
    }
    for key, value in fields.items():
        if value is not None:
            # These values are written in TOML as in JSON, except that TOML forbids a bare DEL.
            yield f"{key} = " + json.dumps(value, ensure_ascii=False).replace("\x7f", r"\u007f")


def _actions(hand: Hand, order: tuple[int, ...]) -> Iterator[str]:
    names = {seat: f"p{number}" for number, seat in enumerate(order, start=1)}
    for seat, name in names.items():
        yield f"d dh {name} {held_text((*hand.holes[seat], UNSEEN, UNSEEN)[:HOLE_SIZE])}"
    dealt = 0
    for street, size in enumerate(BOARD_SIZES):
        if cards := hand.board[dealt:size]:
            yield f"d db {cards_text(cards)}"
        dealt = size
        for play in (each for each in hand.plays if each.street == street):
            details = {"raise": f" {play.amount}", "show": f" {held_text(hand.holes[play.seat])}"}
            yield f"{names[play.seat]} {_CODES[play.kind]}{details.get(play.kind, '')}"
