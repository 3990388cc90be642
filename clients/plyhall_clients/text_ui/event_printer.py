"""Tells a table's news in lines of text."""

from plyhall_clients.display import formatting
from plyhall_clients.display.move_entry import entry_for
from plyhall_clients.net.connection import Link, News
from plyhall_clients.net.remote_table import RemoteTable
from plyhall_clients.text_ui.board import board_lines
from plyhall_clients.text_ui.printing import remark, say
from plyhall_games.records.record import score_text
from plyhall_protocol.client import replies

_MAX_MOVES_NAMED = 12


class Narrator:
    def __init__(self, table: RemoteTable) -> None:
        self.flipped = table.seat == 1
        self._table = table
        self._status: str | None = None
        self._turn_drawn: int | None = None

    def tell(self, news: News) -> None:
        info = self._table.info
        match news:
            case replies.Update():
                self._tell_update(news)
            case replies.Thinking(seat=seat, evaluation=evaluation):
                verdict = f"{formatting.evaluation_text(evaluation)} at depth {evaluation.depth}"
                line = formatting.moves_text(news.line)
                say(f"  {formatting.player_name(info, seat)} thinks {verdict}: {line}")
            case replies.Chat():
                say(f"{news.name} says: {news.text}")
            case replies.Error():
                say(f"Not played: {news.message}.")
            case replies.Notice():
                remark(news.message)
            case Link(up=up):
                remark("Connected again." if up else "The connection is lost; reconnecting...")

    def show_board(self, state: replies.Update) -> None:
        lines = board_lines(state.board, flipped=self.flipped) if state.board else []
        say("", *lines, "")
        if state.clocks:
            seats = self._table.info.seats
            readings = zip(seats, map(formatting.time_text, state.clocks), strict=True)
            say("Clocks: " + ", ".join(f"{seat.role} {time}" for seat, time in readings) + ".")

    def _tell_update(self, update: replies.Update) -> None:
        info, is_first = self._table.info, self._status is None
        if update.status != self._status and (is_first or self._status == "waiting"):
            self._introduce(update)
        if is_first and update.events:
            self._tell_history(update)
        else:
            for event in update.events:
                say(self._sentence(event))
        # Chance moves at once, so a board before it would only be in the way.
        is_settled = update.to_move is not None
        if len(info.seats) > 2 and self._table.seat not in (None, *self._table.leavers):
            is_settled = bool(update.legal)  # Once a round is enough.
        if (is_settled or update.status == "over") and update.turn not in (self._turn_drawn, 0):
            self._turn_drawn = update.turn
            self.show_board(update)
            if update.legal:
                say(_prompt(update))
        if update.result and self._status != "over":
            score = score_text(update.result.scores)
            say(f"{formatting.result_text(info, update.result)} ({score})")
            if ratings := formatting.rating_text(info, update.result):
                say(ratings)
        self._status = update.status

    def _introduce(self, update: replies.Update) -> None:
        info, seat = self._table.info, self._table.seat
        players = " vs ".join(formatting.player_text(info, each) for each in range(len(info.seats)))
        say(f"{formatting.terms_text(info)}. Table {info.table}: {players}.")
        if update.status == "waiting":
            say("Waiting for the other seats to be taken.")
        elif seat is not None and update.status == "playing":
            say(f"You play {info.seats[seat].role}. {info.move_help} Type help for the rest.")

    def _tell_history(self, update: replies.Update) -> None:
        labels: list[str] = []
        for event in update.events:
            if isinstance(event, replies.Moved):
                labels.append(event.label or event.move)
            elif isinstance(event, replies.TookBack):
                del labels[-event.plies :]
            elif isinstance(event, replies.Said | replies.Left):
                say(self._sentence(event))
        if labels:
            say("Moves so far: " + formatting.moves_text(labels))
        for offer in update.offers:
            say(self._sentence(replies.Offered(0, offer.seats[0], offer.kind)))

    def _sentence(self, event: replies.TableEvent) -> str:
        sentence = formatting.event_text(self._table.info, event)
        if isinstance(event, replies.Offered) and self._table.seat not in (None, event.seat):
            return f"{sentence} Type accept or decline."
        return sentence


def _prompt(update: replies.Update) -> str:
    """It names the moves that the board gives no sign of."""
    words = [choice.label for choice in entry_for(update).off_board]
    if not 0 < len(words) <= _MAX_MOVES_NAMED:
        return "Your move."
    if len(words) < len(update.choices):
        return f"Your move. You may also {' or '.join(words)}."
    return f"Your move. Choose from: {', '.join(words)}."
