"""The spectator's and the player's screens at a poker table."""

import math
import time
from collections.abc import Mapping, Sequence
from typing import ClassVar

from msgspec.structs import replace
from textual.binding import Binding, BindingType
from textual.timer import Timer
from textual.widgets import Input

from plyhall_clients.display import formatting, poker_playback, poker_text
from plyhall_clients.display.bet_entry import BetEntry, bet_entry_for, check_or_fold
from plyhall_clients.display.move_entry import MoveEntry
from plyhall_clients.net.connection import ConnectionEvent
from plyhall_clients.net.remote_table import RemoteTable
from plyhall_clients.tui.boards.poker import Players
from plyhall_clients.tui.screens.base import ScreenContext
from plyhall_clients.tui.screens.play import PlayScreen
from plyhall_clients.tui.screens.table import TableScreen
from plyhall_clients.tui.theme import ACCENT, MUTED
from plyhall_clients.tui.widgets.bet_slider import BetSlider
from plyhall_clients.tui.widgets.hand_log import HandLog
from plyhall_clients.tui.widgets.panels import Panel
from plyhall_protocol.client import replies
from plyhall_protocol.poker import PokerTable
from plyhall_protocol.types import Board


class PokerScreen(TableScreen):
    """Shows the hands at a steady pace, with their history in place of the list of moves."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+pageup", "step_hand(-1)", priority=True),
        Binding("ctrl+pagedown", "step_hand(1)", priority=True),
    ]
    KEY_HELP: ClassVar[tuple[tuple[str, str], ...]] = (
        ("PgUp, PgDn", "step through the decisions; with Ctrl, through the hands"),
    )

    def __init__(
        self, context: ScreenContext, table: RemoteTable, *, follows: bool = False
    ) -> None:
        super().__init__(context, table)
        self._follows = follows
        self._playback = poker_playback.Playback(self._live)
        self._next_frame: Timer | None = None
        self._log = HandLog(context.theme)

    @property
    def _live(self) -> PokerTable:
        board = self.table.state.board
        assert board and board.poker
        return board.poker

    @property
    def _shown(self) -> PokerTable:
        past = self._past[1].poker if self._past and self.plies_shown is not None else None
        return past or self._playback.shown

    def side_panels(self) -> Sequence[Panel]:
        return self._banner, self._log, self.chat

    def handle_event(self, event: ConnectionEvent) -> None:
        if isinstance(event, replies.Update) and event.board and event.board.poker:
            clocks, seat = event.clocks, event.seat
            left = clocks[seat] if event.legal and clocks and seat is not None else math.inf
            delay = min(poker_playback.MAX_DELAY_SECONDS, left * poker_playback.SHARE_OF_CLOCK)
            self._playback.add(event.board.poker, time.monotonic() + delay)
            self._advance()
        super().handle_event(event)

    def redraw(self) -> None:
        super().redraw()
        if self._playback.is_behind:
            self._banner.set_text("")

    def draw_moves(self, plies: int) -> None:
        if self.table.state.status != "waiting":  # Or an open seat would post a blind.
            self._log.show(self._shown, poker_text.seat_names(self.table.info))

    def current_board(self) -> Board:
        return replace(super().current_board(), poker=self._playback.shown)

    def status(self) -> tuple[str, str]:
        hand, state = self._shown.hand, self.table.state
        if self.plies_shown is not None:
            return "Earlier in the game. End returns to the present.", ACCENT
        is_waiting = state.status == "playing" and not (
            state.legal or state.offers or state.adjourned
        )
        if not (self._playback.is_behind or is_waiting):
            return super().status()
        names = poker_text.seat_names(self.table.info)
        actor = "" if hand.to_act is None else f"{names[hand.to_act]} is to act. "
        return actor + "Space skips ahead." * self._playback.is_behind, MUTED

    def action_step(self, change: int, *, by_hand: bool = False) -> None:
        moves = self.table.moves
        now = len(moves) if self.plies_shown is None else self.plies_shown
        self._skip()
        self.action_go_to(poker_playback.plies_after(moves, now, change, by_hand=by_hand))

    def action_step_hand(self, change: int) -> None:
        self.action_step(change, by_hand=True)

    def action_pick(self) -> None:
        if self._playback.is_behind:
            self._skip()
        else:
            super().action_pick()

    def _skip(self) -> None:
        self._playback.skip()
        self._show_next_frame()

    def _advance(self) -> None:
        if self._next_frame:
            self._next_frame.stop()
        wait = self._playback.advance(time.monotonic())
        self._next_frame = None if wait is None else self.set_timer(wait, self._show_next_frame)

    def _show_next_frame(self) -> None:
        self._advance()
        self.status_line.set_text(*self.status())
        self.redraw()

    def _players_shown(self) -> Players:
        table, is_present = self.table, self.plies_shown is None
        clocks = [
            formatting.time_text(shown.seconds)
            if is_present and seat == self._shown.hand.to_act
            else ""
            for seat, (_, shown) in enumerate(table.readings())
        ]
        names, sitting_out = poker_text.seat_names(table.info), table.state.sitting_out
        return Players(names, table.seat or 0, clocks, sitting_out if is_present else ())

    def _draw_players(self) -> None:
        self.board_view.show_players(self._players_shown())


class PokerPlayScreen(PokerScreen, PlayScreen):
    """Adds the bet slider, and sitting out."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+o", "command('sitout')", priority=True),
        Binding("tab", "next_size", priority=True),
    ]
    COMMAND_KEYS: ClassVar[Mapping[str, str]] = {"sitout": "^O", **PlayScreen.COMMAND_KEYS}
    KEY_HELP = (
        ("f, c, r", "then Enter: fold; check or call; raise by the slider's amount"),
        ("300, 3bb, pot", "then Enter: raise to that; also min, 1/2, 3/4 and all-in"),
        ("Up, Down, Tab", "move the slider by a big blind, or to the next usual size"),
        ("Left, Right", "choose a button, for Enter; the mouse works too"),
        *PokerScreen.KEY_HELP,
    )

    def __init__(
        self, context: ScreenContext, table: RemoteTable, advice: str | None = None
    ) -> None:
        super().__init__(context, table)
        self._advice = advice
        self._sits_out = False
        self._slider = BetSlider(
            context.theme, lambda: self._bet, self.buttons, self._show_progress
        )

    @property
    def _bet(self) -> BetEntry | None:
        """The entry, if the player may act on what is on show."""
        entry = self._entry
        return entry if isinstance(entry, BetEntry) and self._may_move() else None

    def on_mount(self) -> None:
        self.mount(self._slider, before="#turn")

    def new_entry(self) -> MoveEntry:
        return bet_entry_for(self.table.state) or super().new_entry()

    def handle_event(self, event: ConnectionEvent) -> None:
        super().handle_event(event)
        self._yield_if_sitting_out()

    def redraw(self) -> None:
        super().redraw()
        self._input.show_buttons(is_active=self._bet is not None)
        self._slider.redraw()

    def status(self) -> tuple[str, str]:
        table = self.table
        if table.state.status == "playing" and self.plies_shown is None:
            if self._sits_out:
                return "You are sitting out. ^O brings you back.", ACCENT
            if table.seat in table.state.sitting_out:
                return (
                    ("Act to come back.", "bold") if self._bet else (poker_text.SITTING_OUT, ACCENT)
                )
        return super().status()

    def keys(self) -> list[tuple[str, str, str]]:
        if self.table.state.status != "playing" or self._is_out():
            return super().keys()
        sit_out = "^O", "come back" if self._sits_out else "sit out", "command('sitout')"
        return [("Up/Down/Tab", "size", "next_size"), sit_out, *super().keys()]

    def on_input_changed(self, event: Input.Changed) -> None:
        self._slider.follow_text(event.value)

    def action_arrow(self, right: int, down: int) -> None:
        if down and self._slider.can_raise:
            self._slider.step(-down)
        elif self._bet:
            self._show_progress()
            super().action_arrow(right, down)
        elif right:
            self.action_step(right)

    def action_choose_amount(self, amount: int) -> None:
        self._slider.choose(amount)

    def action_command(self, word: str, rest: str = "") -> None:
        if word != "sitout":
            super().action_command(word, rest)
            return
        self._sits_out = not self._sits_out
        self._yield_if_sitting_out()
        self._show_next_frame()

    def _may_move(self) -> bool:
        return super()._may_move() and not self._playback.is_behind

    def _play(self, text: str) -> None:
        if self._playback.is_behind and self.table.is_my_turn:
            self._skip()
            self.show_error("not played, as the table had moved on.")
        else:
            super()._play(text)
            self.redraw()

    def action_next_size(self) -> None:
        if self.command_line.value:
            self.command_line.complete()
        else:
            self._slider.next_size()

    def _yield_if_sitting_out(self) -> None:
        if self._sits_out and self.table.is_my_turn and (options := self._live.options):
            self.table.move(check_or_fold(options))

    def _players_shown(self) -> Players:
        players = super()._players_shown()
        own = [players.near] * self._sits_out
        return players._replace(sitting_out=(*players.sitting_out, *own))
