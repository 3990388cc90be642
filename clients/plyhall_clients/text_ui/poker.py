"""Prints a poker game as a dealer would call it, and the table when the player is to act."""

from collections.abc import Iterator

from plyhall_clients.display import poker_text
from plyhall_clients.net.remote_table import RemoteTable
from plyhall_clients.text_ui.event_printer import EventPrinter
from plyhall_clients.text_ui.printing import print_lines
from plyhall_protocol.client.replies import Moved, Update
from plyhall_protocol.poker import PokerHand, PokerTable


def printer_for(table: RemoteTable) -> EventPrinter:
    is_poker = table.state.board and table.state.board.poker
    return PokerPrinter(table) if is_poker else EventPrinter(table)


class PokerPrinter(EventPrinter):
    """Tells each hand from its history, which says more than its moves do."""

    def __init__(self, table: RemoteTable) -> None:
        super().__init__(table)
        self.is_silent = False
        """Whether to leave out the table and the prompt, for a player who sits out."""
        self._hand_number = 0
        self._lines_told = 0
        self._sitting_out: tuple[int, ...] = ()

    def board_lines(self, state: Update) -> list[str]:
        poker = _poker_in(state)
        return poker_text.table_lines(poker, self.seat_names, state.sitting_out) if poker else []

    def print_news(self, update: Update, *, is_first: bool) -> None:
        for event in update.events:
            if not isinstance(event, Moved):
                print_lines(self._event_text(event))
            elif event.timed_out and not is_first:
                print_lines(f"{self.seat_names[event.seat]} runs out of time, and sits out.")
        if not (poker := _poker_in(update)):
            return
        for seat in sorted(set(self._sitting_out) - set(update.sitting_out)):
            print_lines(f"{self.seat_names[seat]} is back.")
        self._sitting_out = update.sitting_out
        for hand in (None if is_first else poker.previous, poker.hand):
            if hand and _is_dealt(hand) and hand.number >= self._hand_number:
                lines = list(self._story(hand))
                told = self._lines_told if hand.number == self._hand_number else 0
                self._hand_number, self._lines_told = hand.number, len(lines)
                for line in lines[told:]:
                    print_lines(line)

    def print_moves(self) -> None:
        """Prints the last hand and the present one."""
        poker = _poker_in(self._table.state)
        for hand in (poker.previous, poker.hand) if poker else ():
            if hand:
                print_lines(*self._story(hand))

    def print_prompt(self, update: Update) -> None:
        poker = _poker_in(update)
        assert poker and poker.options
        notes = (
            update.seat in update.sitting_out and poker_text.SITTING_OUT,
            poker_text.pot_odds_text(poker.options),
        )
        choices = poker_text.choices_text(poker.options)
        print_lines(*(note for note in notes if note), f"Your move: {choices}.")

    def wants_board(self, update: Update) -> bool:
        return bool(update.legal) and not self.is_silent

    @property
    def seat_names(self) -> list[str]:
        return poker_text.seat_names(self._table.info)

    def _story(self, hand: PokerHand) -> Iterator[str]:
        names, seat = self.seat_names, self._table.seat
        yield from ("", f"{hand.title}. {names[hand.button]} has the button.")
        if seat is not None and hand.seats[seat].cards:
            yield f"You are dealt {' '.join(hand.seats[seat].cards)}."
        yield from (poker_text.event_sentence(each, names) for each in (*hand.log, *hand.result))


def _poker_in(update: Update) -> PokerTable | None:
    return update.board.poker if update.board else None


def _is_dealt(hand: PokerHand) -> bool:
    return hand.to_act is not None or bool(hand.result)
