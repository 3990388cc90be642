"""Prints a table's events as lines of text."""

from plyhall_clients.display import formatting
from plyhall_clients.display.move_entry import entry_for
from plyhall_clients.display.poker_text import names_for_result
from plyhall_clients.net.connection import ConnectionEvent, ConnectionState
from plyhall_clients.net.remote_table import RemoteTable
from plyhall_clients.text_ui.board import board_lines
from plyhall_clients.text_ui.printing import print_lines, print_notice
from plyhall_games.records.record import score_text
from plyhall_protocol.client import replies
from plyhall_protocol.time_controls import Reading
from plyhall_protocol.types import Clock

_MAX_MOVES_NAMED = 12


class EventPrinter:
    """Prints one table's moves, boards, chat and result as they arrive."""

    def __init__(self, table: RemoteTable) -> None:
        self.flipped = table.seat == 1
        self._table = table
        self._status: str | None = None
        self._adjourned = False
        self._turn_drawn: int | None = None
        self._submitted: str | None = None

    def print_event(self, event: ConnectionEvent) -> None:
        info = self._table.info
        match event:
            case replies.Update():
                self._print_update(event)
            case replies.SearchInfo(seat=seat, evaluation=evaluation):
                verdict = f"{formatting.evaluation_text(evaluation)} at depth {evaluation.depth}"
                line = formatting.moves_text(event.line)
                print_lines(f"  {formatting.player_name(info, seat)} thinks {verdict}: {line}")
            case replies.Chat():
                print_lines(
                    f"{formatting.person_text(event.name, event.display_name)} says: {event.text}"
                )
            case replies.Error():
                print_lines(f"Not played: {event.message}.")
            case replies.Notice():
                print_notice(event.message)
            case ConnectionState(up=True):
                print_notice("Connected again.")
            case ConnectionState():
                print_notice("The connection is lost; reconnecting...")

    def print_board(self, state: replies.Update, *, is_now: bool = False) -> None:
        print_lines("", *self.board_lines(state), "")
        if state.clocks:
            faces = self._table.readings(None if is_now else state)
            readings = zip(self.seat_names, faces, strict=True)
            clocks = ", ".join(f"{name} {_reading_text(*each)}" for name, each in readings)
            print_lines(f"Clocks: {clocks}.")

    @property
    def seat_names(self) -> list[str]:
        return [seat.role for seat in self._table.info.seats]

    def board_lines(self, state: replies.Update) -> list[str]:
        return board_lines(state.board, flipped=self.flipped) if state.board else []

    def print_news(self, update: replies.Update, *, is_first: bool) -> None:
        if is_first and update.events:
            self._print_history(update)
        else:
            for event in update.events:
                print_lines(self._event_text(event))

    def print_moves(self) -> None:
        labels = [move.label or move.move for move in self._table.moves]
        print_lines(formatting.moves_text(labels) or "No moves yet.")

    def print_prompt(self, update: replies.Update) -> None:
        print_lines(_prompt(update))

    def wants_board(self, update: replies.Update) -> bool:
        table = self._table
        if len(table.info.seats) > 2 and table.seat not in (None, *table.leavers):
            return bool(update.legal)  # With many seats, print one board a round.
        return update.to_move is not None  # A chance move follows at once.

    def _print_update(self, update: replies.Update) -> None:
        info, is_first = self._table.info, self._status is None
        if update.status != self._status and (is_first or self._status == "waiting"):
            self._print_heading(update)
        self.print_news(update, is_first=is_first)
        if update.adjourned != self._adjourned and update.status == "playing":
            self._adjourned = update.adjourned
            print_lines(formatting.ADJOURNED if update.adjourned else "The game is resumed.")
        is_due = self.wants_board(update) or update.status == "over"
        if is_due and update.turn not in (self._turn_drawn, 0):
            self._turn_drawn = update.turn
            self.print_board(update)
            if update.legal:
                self.print_prompt(update)
        if update.submitted is not None and self._submitted is None:
            print_lines(formatting.waiting_text(info, update))
        self._submitted = update.submitted
        if update.result and self._status != "over":
            score = score_text(update.result.scores)
            names = names_for_result(info, update)
            print_lines(f"{formatting.result_text(info, update.result, names)} ({score})")
            if ratings := formatting.rating_text(info, update.result):
                print_lines(ratings)
        self._status = update.status

    def _print_heading(self, update: replies.Update) -> None:
        info, seat = self._table.info, self._table.seat
        players = " vs ".join(formatting.player_text(info, each) for each in range(len(info.seats)))
        print_lines(f"{formatting.terms_text(info)}. Table {info.table}: {players}.")
        if update.status == "waiting":
            print_lines("Waiting for the other seats to be taken.")
        elif seat is not None and update.status == "playing":
            print_lines(
                f"You play {info.seats[seat].role}. {info.move_help} Type help for the rest."
            )

    def _print_history(self, update: replies.Update) -> None:
        labels: list[str] = []
        for event in update.events:
            if isinstance(event, replies.Moved):
                labels.append(event.label or event.move)
            elif isinstance(event, replies.TookBack):
                del labels[-event.plies :]
            elif isinstance(event, replies.Said | replies.Left):
                print_lines(self._event_text(event))
        if labels:
            print_lines("Moves so far: " + formatting.moves_text(labels))
        for offer in update.offers:
            print_lines(self._event_text(replies.Offered(0, offer.seats[0], offer.kind)))

    def _event_text(self, event: replies.TableEvent) -> str:
        sentence = formatting.event_text(self._table.info, event)
        if isinstance(event, replies.Offered) and self._table.seat not in (None, event.seat):
            return f"{sentence} Type accept or decline."
        return sentence


def _reading_text(clock: Clock, shown: Reading) -> str:
    note = formatting.reading_note(clock, shown)
    return formatting.time_text(shown.seconds) + (f" ({note})" if note else "")


def _prompt(update: replies.Update) -> str:
    """The prompt for a move. It lists the moves that are on no cell, such as a pass."""
    words = [choice.label for choice in entry_for(update).off_board_moves]
    call = "Your move, unseen until all have chosen." if update.waiting_for else "Your move."
    if not 0 < len(words) <= _MAX_MOVES_NAMED:
        return call
    if len(words) < len(update.choices):
        return f"{call} You may also {' or '.join(words)}."
    return f"{call} Choose from: {', '.join(words)}."
