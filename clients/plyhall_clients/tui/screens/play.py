"""The player's screen."""

from collections.abc import Mapping
from functools import partial
from typing import ClassVar

from textual.binding import Binding, BindingType

from plyhall_clients.bots.local_opponents import LocalOpponents
from plyhall_clients.display import formatting
from plyhall_clients.display.move_entry import MoveEntry, entry_for
from plyhall_clients.net import table_commands
from plyhall_clients.net.connection import ConnectionEvent
from plyhall_clients.net.remote_table import RemoteTable
from plyhall_clients.tui.boards.painter import Marks
from plyhall_clients.tui.screens.base import OpenTable, ScreenContext
from plyhall_clients.tui.screens.dialogs import Menu
from plyhall_clients.tui.screens.move_input import MoveInput
from plyhall_clients.tui.screens.table import UNTIL_NEXT_MOVE, TableScreen
from plyhall_clients.tui.theme import ACCENT, MUTED
from plyhall_clients.tui.widgets.board_view import BoardView
from plyhall_protocol.client import replies
from plyhall_protocol.types import Board

_PLAYER_COMMANDS = {
    "resign": "^R",
    "draw": "^D",
    "concede": "^D",
    "takeback": "^T",
    "adjourn": "",
    "resume": "",
    "accept": "^Y",
    "decline": "^X",
    "abort": "",
    "berserk": "^B",
    "hint": "^G",
    "rematch": "^N",
}
_INVITATION = "invitation"
_RESIGN_ALL = "Resign, and lose all that is at stake? Concede gives up less."


class PlayScreen(TableScreen):
    """A `TableScreen` with move entry, offers, hints and rematches."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+r", "command('resign')", priority=True),
        Binding("ctrl+d", "draw_or_concede", priority=True),
        Binding("ctrl+t", "command('takeback')", priority=True),
        Binding("ctrl+g", "command('hint')", priority=True),
        Binding("ctrl+y", "command('accept')", priority=True),
        Binding("ctrl+x", "command('decline')", priority=True),
        Binding("ctrl+b", "command('berserk')", priority=True),
        Binding("ctrl+n", "command('rematch')", priority=True),
    ]
    COMMAND_KEYS: ClassVar[Mapping[str, str]] = {**_PLAYER_COMMANDS, **TableScreen.COMMAND_KEYS}
    KEY_HELP = (
        ("typing", "a move, then Enter; Tab completes it"),
        ("arrows, mouse", "choose cells or buttons, with Enter, Space or a click"),
        ("Esc", "put a piece down, or undo the last part of a move"),
        *TableScreen.KEY_HELP,
    )

    def __init__(
        self, context: ScreenContext, table: RemoteTable, advice: str | None = None
    ) -> None:
        super().__init__(context, table)
        is_new = not (table.is_over or table.moves[1:])
        self._advice = advice or (table.info.move_help if is_new else None)
        self._input = MoveInput(
            self, self.board_view, self.buttons, self._play, self._show_progress
        )
        self._input.begin(self.new_entry())
        self._entry_turn: tuple[int, bool] | None = None

    @property
    def _entry(self) -> MoveEntry:
        return self._input.entry

    def new_entry(self) -> MoveEntry:
        return entry_for(self.table.state)

    async def follow(self) -> None:
        async with LocalOpponents(self.context.engines, lambda _: None).seated_at(self.table):
            await super().follow()

    def handle_event(self, event: ConnectionEvent) -> None:
        state = self.table.state
        if (turn := (state.turn, bool(state.choices))) != self._entry_turn or self.table.is_over:
            self._entry_turn = turn
            self._input.begin(self.new_entry())
            if state.choices and self.plies_shown is not None:
                self.action_go_to(len(self.table.moves))
        super().handle_event(event)
        self.chat.remove_notices(_INVITATION)
        if self.table.awaits_local_player:
            self.chat.add_notice(formatting.LOCAL_PLAYERS_ONLY, _INVITATION)
        elif self._advice:  # Not before the first update, whose moves would make it stale.
            self.chat.add_notice(self._advice, UNTIL_NEXT_MOVE)
            self._advice = None

    def redraw(self) -> None:
        self._input.show_buttons(is_active=self.plies_shown is None)
        super().redraw()

    def current_board(self) -> Board:
        return self._entry.board

    def marks(self, moved: frozenset[str]) -> Marks:
        if self.plies_shown is not None or self._is_out():
            return super().marks(moved)
        return self._input.marks(moved)

    def status(self) -> tuple[str, str]:
        table = self.table
        if table.info.tournament and table.state.status == "waiting":
            return "Waiting for the others. Whoever does not come forfeits.", ACCENT
        if table.info.tournament and table.is_over and self.plies_shown is None:
            return "The game is over. You will be taken to your next one.", MUTED
        if table.state.status == "waiting":
            return f"Your opponent can sit down with: {table.join_command()}", ACCENT
        if self._is_out() and not table.is_over and self.plies_shown is None:
            return "You have left the game, and are watching the others play on.", MUTED
        for offer in table.state.offers:
            if table.seat not in offer.seats:
                offered = replies.Offered(0, offer.seats[0], offer.kind)
                text = formatting.event_text(table.info, offered)
                return f"{text} ^Y accepts, ^X declines.", f"bold {ACCENT}"
        if table.state.adjourned and self.plies_shown is None:
            if any(offer.kind == "resume" for offer in table.state.offers):
                return "You have asked to resume. Stay until the others agree.", ACCENT
            return "The game is adjourned, and you may leave. Type resume to go on.", ACCENT
        if table.is_my_turn and self.plies_shown is None:
            if partial_text := self._entry.partial_text:
                return f"So far {partial_text}. Go on, or press Esc to undo.", "bold"
            if table.state.waiting_for:
                return "Your move, unseen until all have chosen.", "bold"
            is_new = all(move.seat != table.seat for move in table.moves)
            if is_new and not self._entry.off_board_moves:
                return "Your move. Type it, or use the arrow keys or the mouse.", "bold"
            return "Your move.", "bold"
        return super().status()

    def keys(self) -> list[tuple[str, str, str]]:
        table = self.table
        if table.state.status != "playing":
            words = ["rematch", "review", "save", "flip"] if table.is_over else []
        elif self._is_out():
            words = ["flip"]
        elif table.offers_to_me():
            words = ["accept", "decline", "resign", "flip"]
        elif table.state.adjourned:
            words = ["resign", "flip"]
        else:
            words = ["hint", "takeback", "draw", "concede", "resign", "flip"]
        if not self._is_out() and all(move.seat != table.seat for move in table.moves):
            words.append("berserk")
        keys = self.command_keys(words)
        return keys if self._is_solo() else [*keys, ("^S", "chat", "begin_chat")]

    def completions(self, typed: str) -> list[str]:
        return self._entry.completions(typed) or super().completions(typed)

    def submit(self, line: str) -> None:
        word, rest = table_commands.split_command(line)
        if word == "concede" and rest:
            self._input.enter_text(f"{word} {rest}")
        elif line.startswith("/") or (word in self.COMMAND_KEYS and not self._entry.is_move(line)):
            super().submit(line)
        else:
            self._input.enter_text(line)

    def on_board_view_picked(self, event: BoardView.Picked) -> None:
        self._input.cursor.hide()
        if self._may_move():
            self._input.pick(event.cell)

    def action_arrow(self, right: int, down: int) -> None:
        if self._is_out() or self.plies_shown is not None:
            super().action_arrow(right, down)
        else:
            self._input.move_cursor(right, down)

    def action_pick(self) -> None:
        if self._may_move():
            self._input.pick_at_cursor()

    def action_press(self, index: int) -> None:
        if self.plies_shown is None:
            self._input.press(index)

    def action_escape(self) -> None:
        table = self.table
        may_leave = self._is_out() or table.waits_for_me
        if self._entry.steps and not self.command_line.value:
            self._input.undo()
        elif self.command_line.value or self.plies_shown is not None or may_leave:
            super().action_escape()
        elif table.state.status == "waiting" and not table.info.tournament:
            self.confirm("Stop waiting, and give up this seat?", self._withdraw)
        elif table.info.clock or not self._is_solo():
            self.confirm("Leave the table? The game goes on without you.", self._leave)
        else:
            super().action_escape()

    def action_draw_or_concede(self) -> None:
        self.action_command("concede" if self.table.info.concessions else "draw")

    def action_command(self, word: str, rest: str = "") -> None:
        table, send = self.table, partial(self.send_command, word)
        match word:
            case "rematch":
                self.run_in_background(self._rematch)
            case _ if word in _PLAYER_COMMANDS and table.is_over:
                self.show_error("the game is over")
            case "resign":
                self.confirm(_RESIGN_ALL if table.info.concessions else "Resign this game?", send)
            case "concede":
                self._offer_concessions()
            case "abort" if table.state.status == "waiting" and not table.waits_for_me:
                self.action_escape()
            case "abort":
                self.confirm("Call this game off?", send)
            case "draw" if self.is_allowed(word):
                self.confirm("Offer a draw?", send)
            case "accept" | "decline" if word in table.state.legal and not table.offers_to_me():
                self._play(word)
            case "hint":
                self.run_in_background(self._hint, "hint")
            case _:
                super().action_command(word, rest)

    def _offer_concessions(self) -> None:
        moves, turn = self.table.info.concessions, self.table.state.turn

        def chosen(index: int | None) -> None:
            if index is not None and self.table.state.turn == turn:
                self._input.enter_text(moves[index])

        if not moves:
            self.show_error("this game has no concessions; resign gives it up")
        elif not self.table.is_my_turn:
            self.show_error("you can concede only on your own turn")
        else:
            entries = [(move.split()[-1][0], move) for move in moves]
            self.app.push_screen(Menu("Give up this game?", entries), chosen)

    def _may_move(self) -> bool:
        return self.table.is_my_turn and self.plies_shown is None

    def _show_progress(self) -> None:
        if self.table.is_my_turn:
            self.status_line.set_text(*self.status())
        self.redraw()

    def _play(self, text: str) -> None:
        if self.table.is_over:
            self.show_error("the game is over")
        elif not self.table.is_my_turn:
            self.show_error("it is not your turn")
        else:
            if not self._entry.partial_text:  # Moved pieces stay in place until the server replies.
                self._entry.steps = ()
            self.table.move(text)
            if not self.table.connection.is_up:
                self.status_line.set_text(
                    "Your move will be sent when the connection is back.", ACCENT
                )

    async def _withdraw(self) -> None:
        await self.send_command("abort")
        self.action_back()

    async def _leave(self) -> None:
        self.action_back()

    async def _hint(self) -> None:
        table, turn = self.table, self.table.state.turn
        self.status_line.set_text("The AI is looking...", MUTED)
        hint = await table_commands.hint(table)
        if table.state.turn == turn:
            self.status_line.set_text(formatting.hint_text(table.info, hint), f"bold {ACCENT}")

    async def _rematch(self) -> None:
        self.post_message(OpenTable(await table_commands.rematch(self.table)))

    def _is_out(self) -> bool:
        return self.table.is_over or self.table.seat in self.table.leavers

    def _is_solo(self) -> bool:
        return table_commands.is_solo(self.table.info)
