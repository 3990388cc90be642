"""Entering a poker action: a fold, a check or call, or a raise of any legal size."""

import math
import re

from plyhall_clients.display.move_entry import MoveEntry
from plyhall_clients.display.poker_text import raise_label
from plyhall_protocol.client.replies import Update
from plyhall_protocol.poker import BettingOptions
from plyhall_protocol.types import Board, LegalMove

_VERB = r"(?:(?:raise|bet|r|b) ?(?:to )?)?"
_TYPED_AMOUNT = re.compile(_VERB + r"([0-9]{1,3}(?:,[0-9]{3}){1,5}|[0-9]{1,18})")
_TYPED_SIZE = re.compile(
    _VERB + r"(?:(?P<min>min)|(?P<blinds>[0-9]{1,6}(?:\.[0-9]{1,3})?) ?bb|(?P<label>.+?)(?: pot)?)"
)


class BetEntry(MoveEntry):
    """Its choices are the three buttons, of which the last raises to `amount`."""

    def __init__(self, board: Board, options: BettingOptions, big_blind: int) -> None:
        super().__init__((), board, None)
        self.options = options
        self._big_blind = big_blind
        amounts = [size.amount for size in options.sizes] or [0]
        self.least, self.most = amounts[0], amounts[-1]
        self.amount = self.least
        self.set_amount(self.least)

    def set_amount(self, amount: int) -> None:
        """Chooses the legal raise that is nearest to `amount`."""
        self.amount, call = min(max(amount, self.least), self.most), self.options.call
        labels = {"fold": "fold", "call": f"call {call:,}"} if call else {"check": "check"}
        if self.options.sizes:
            labels[f"raise {self.amount}"] = raise_label(self.options, self.amount)
        self.choices = [LegalMove(move, label, (move,)) for move, label in labels.items()]

    def step(self, direction: int) -> None:
        """Goes to the next multiple of the big blind, up or down."""
        rounded = math.floor if direction > 0 else math.ceil
        self.set_amount((rounded(self.amount / self._big_blind) + direction) * self._big_blind)

    def next_size(self) -> None:
        """Goes to the next of the usual sizes, and after the last to the first."""
        larger = (size.amount for size in self.options.sizes if size.amount > self.amount)
        self.set_amount(next(larger, self.least))

    @property
    def position(self) -> float:
        """On a slider from 0 to 1. Its scale is geometric, so that small bets get their share."""
        span = math.log(self.most / self.least) if self.least else 0
        return math.log(self.amount / self.least) / span if span else 0

    def slide_to(self, position: float) -> None:
        unit = max(self._big_blind // 2, 1)
        inner = round(self.least * (self.most / self.least) ** position / unit) * unit
        self.set_amount(self.least if position <= 0 else self.most if position >= 1 else inner)

    def amount_in(self, text: str) -> int | None:
        """The total that `raise 300`, `300`, `3bb`, `min`, `pot` or `1/2` stands for."""
        words = " ".join(text.lower().split())
        if typed := _TYPED_AMOUNT.fullmatch(words):
            return int(typed[1].replace(",", ""))
        if not (self.options.sizes and (size := _TYPED_SIZE.fullmatch(words))):
            return None
        if size["blinds"]:
            return round(float(size["blinds"]) * self._big_blind)
        named = {
            each.label.lower().removesuffix(" pot"): each.amount for each in self.options.sizes
        }
        return self.least if size["min"] else named.get(size["label"])

    def enter_text(self, text: str) -> str | None:
        """A bare `raise` is for the chosen amount. The server reads whatever is no amount."""
        if self.options.sizes and text.lower() in ("raise", "bet", "r", "b"):
            return f"raise {self.amount}"
        amount = self.amount_in(text)
        return text if amount is None else f"raise {amount}"


def bet_entry_for(update: Update) -> BetEntry | None:
    """The entry for a player whose turn it is at a poker table."""
    board = update.board
    if not (update.legal and board and board.poker and board.poker.options):
        return None
    return BetEntry(board, board.poker.options, board.poker.hand.big_blind)


def check_or_fold(options: BettingOptions) -> str:
    return "fold" if options.call else "check"
