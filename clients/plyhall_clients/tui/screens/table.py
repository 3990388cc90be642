"""The spectator's screen, which the player's screen extends."""

import asyncio
from collections.abc import Mapping, Sequence
from functools import partial
from typing import ClassVar, get_args

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical

from plyhall_clients.display import formatting
from plyhall_clients.display.move_numbers import place_text
from plyhall_clients.display.poker_text import names_for_result
from plyhall_clients.net import conduct, featured_game, table_commands
from plyhall_clients.net.connection import ConnectionEvent, ConnectionState
from plyhall_clients.net.remote_table import RemoteTable
from plyhall_clients.review.saving import save_table
from plyhall_clients.review.studies import Studies
from plyhall_clients.review.table_source import TableSource
from plyhall_clients.tui import win_probability
from plyhall_clients.tui.boards.painter import Marks, moved_cells
from plyhall_clients.tui.screens.base import BaseScreen, OpenReview, OpenTable, ScreenContext
from plyhall_clients.tui.screens.dialogs import help_page
from plyhall_clients.tui.seat_colours import SeatColours
from plyhall_clients.tui.theme import ACCENT, MUTED
from plyhall_clients.tui.widgets.board_view import BoardView
from plyhall_clients.tui.widgets.command_line import CommandLine
from plyhall_clients.tui.widgets.move_buttons import MoveButtons
from plyhall_clients.tui.widgets.move_list import MoveList
from plyhall_clients.tui.widgets.panels import ChatPanel, Panel, key_line, players_text
from plyhall_protocol.client import replies, requests
from plyhall_protocol.text import printable
from plyhall_protocol.types import Board, Evaluation, OfferKind

RESULT_PAUSE_SECONDS = 2.0
# The topics of notices, besides the kinds of offer.
UNTIL_NEXT_MOVE, _SERVER = "move", "server"
_HELP = {**table_commands.HELP, "lobby": "go to the lobby", "quit": "leave plyhall"}


class TableScreen(BaseScreen):
    """A live table: the board, players, clocks, moves and chat."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("pageup", "step(-1)", priority=True),
        Binding("pagedown", "step(1)", priority=True),
        Binding("escape", "escape", priority=True),
        Binding("ctrl+f", "command('flip')", priority=True),
        Binding("ctrl+s", "begin_chat", priority=True),
        Binding("ctrl+e", "command('review')", priority=True),
        Binding("ctrl+w", "command('save')", priority=True),
    ]
    COMMAND_KEYS: ClassVar[Mapping[str, str]] = {
        "review": "^E",
        "save": "^W",
        "flip": "^F",
        "say": "^S",
        **dict.fromkeys(conduct.WORDS, ""),
        "help": "?",
        "lobby": "Esc",
        "quit": "^Q",
    }
    """The words that can be typed, each with its key, if it has one."""
    KEY_HELP: ClassVar[tuple[tuple[str, str], ...]] = (
        ("PgUp, PgDn", "step through the moves; Home and End go to either end"),
    )

    def __init__(
        self, context: ScreenContext, table: RemoteTable, *, follows: bool = False
    ) -> None:
        """With `follows`, it goes on to another game when this one ends."""
        super().__init__(context)
        self.table, theme = table, context.theme
        self.heading = formatting.terms_text(table.info)
        self._seat_colours = SeatColours([seat.role for seat in table.info.seats], theme)
        self.buttons = MoveButtons(theme)
        self.board_view = BoardView(theme, flipped=table.seat == 1)
        self.command_line = CommandLine(self.completions, self.submit)
        self.chat = ChatPanel()
        self.plies_shown: int | None = None
        """How many plies the board shows, or `None` for the live position."""
        self._follows = follows
        self._past: tuple[int, Board] | None = None
        self._search_info: tuple[int, Evaluation, tuple[str, ...]] | None = None
        self._players, self._move_list = Panel(id="players"), MoveList()
        self._banner = Panel(id="banner", classes="optional")
        self._thinking = Panel(id="thinking", classes="optional")

    def compose(self) -> ComposeResult:
        yield self.title_bar
        with Horizontal(id="body"):
            yield self.board_view
            with Vertical(id="side"):
                yield from self.side_panels()
        yield Horizontal(self.status_line, self.buttons, id="turn")
        prompt = Panel(Text("> ", f"bold {ACCENT}"), id="prompt")
        yield Horizontal(prompt, self.command_line, id="entry")
        yield self.keys_line

    def side_panels(self) -> Sequence[Panel]:
        above = self._players, self._banner, self.board_view.side_notes, self._thinking
        return *above, self._move_list, self.chat

    def on_mount(self) -> None:
        self.board_view.rules = self._rules()
        self.command_line.focus()
        self.run_in_background(self.follow)
        if self.table.info.clock:
            self.set_interval(0.1, self._draw_players)

    def on_unmount(self) -> None:
        self.table.close()

    async def follow(self) -> None:
        async for event in self.table:
            self.handle_event(event)
            if not self.table.has_unread_events:
                self.redraw()
                if self.table.is_over and self._follows:
                    self._follows = False
                    self.run_in_background(self._watch_next_game, "next game")

    def handle_event(self, event: ConnectionEvent) -> None:
        match event:
            case replies.Update(events=events):
                for table_event in events:
                    self._handle_table_event(table_event)
                self._remove_stale_notices(event)
                self.status_line.set_text(*self.status())
            case replies.SearchInfo() if event.turn == self.table.state.turn:
                self._search_info = event.seat, event.evaluation, event.line
            case replies.Chat():
                self.chat.add(
                    f"{formatting.person_text(event.name, event.display_name)}: {event.text}"
                )
            case replies.Notice() if event.kind != "resume offered":  # The status line has that.
                self.chat.remove_notices(_SERVER)
                self.chat.add_notice(
                    event.message, UNTIL_NEXT_MOVE if event.kind == "resumed" else _SERVER
                )
            case ConnectionState(up=True):
                self.chat.remove_notices(_SERVER)
            case replies.Error():
                self.show_error(event.message)

    def redraw(self) -> None:
        super().redraw()
        table, roles = self.table, self._seat_colours.roles
        plies, board = len(table.moves), self.current_board()
        if self._past and self.plies_shown is not None:
            plies, board = self._past
        moved = moved_cells(table.moves[:plies])
        self._seat_colours.observe(board)
        self.board_view.show(board, self.marks(moved), roles, self._draw_evaluation(plies))
        self.draw_moves(plies)
        self._draw_players()
        info, lines = table.info, []
        if result := table.state.result:
            outcome = formatting.result_text(info, result, names_for_result(info, table.state))
            lines = [outcome, formatting.rating_text(info, result)]
        self._banner.set_text(Text("\n".join(filter(None, lines)).replace(": ", ":\n", 1)))
        back = "standings" if self.table.info.tournament else "lobby"
        keys = [*self.keys(), ("Esc", back, "escape"), ("?", "help", "help")]
        self.keys_line.set_text(key_line(keys))

    def draw_moves(self, plies: int) -> None:
        self._move_list.show(self.table.moves, self._seat_colours, plies)

    def current_board(self) -> Board:
        return self.table.state.board or Board()

    def marks(self, moved: frozenset[str]) -> Marks:
        return Marks(moved=moved)

    def status(self) -> tuple[str, str]:
        """The sentence under the board, and its style."""
        table = self.table
        if self.plies_shown is not None:
            return f"{place_text(table.moves, self.plies_shown)} End returns to the game.", ACCENT
        if table.is_over:
            return "The game is over.", MUTED
        if table.state.status == "waiting":
            return "Waiting for the seats to be taken.", MUTED
        if table.state.adjourned:
            return "The game is adjourned.", MUTED
        return formatting.waiting_text(table.info, table.state), MUTED

    def keys(self) -> list[tuple[str, str, str]]:
        steps = [("Left", "back", "step(-1)"), ("Right", "on", "step(1)")]
        words = ["review", "save", "flip"] if self.table.is_over else ["flip"]
        return [*steps, *self.command_keys(words), ("^S", "chat", "begin_chat")]

    def command_keys(self, words: Sequence[str]) -> list[tuple[str, str, str]]:
        allowed = filter(self.is_allowed, words)
        return [(self.COMMAND_KEYS[word], word, f"command('{word}')") for word in allowed]

    def is_allowed(self, word: str) -> bool:
        return word in self.COMMAND_KEYS and table_commands.is_allowed(word, self.table)

    def completions(self, typed: str) -> list[str]:
        begun = (word for word in self.COMMAND_KEYS if typed and word.startswith(typed.lower()))
        return ["say " if word == "say" else word for word in filter(self.is_allowed, begun)]

    def submit(self, line: str) -> None:
        if line:
            self.action_command(*table_commands.split_command(line))

    def action_command(self, word: str, rest: str = "") -> None:
        match word:
            case _ if word in table_commands.REQUEST_WORDS and word in self.COMMAND_KEYS:
                self.run_in_background(partial(self.send_command, word, rest))
            case "flip":
                self.board_view.flip()
                self._draw_players()
            case "review" if self.table.is_over:
                self.workers.cancel_group(self, "next game")
                studies = Studies(iter([TableSource(self.table)]))
                self.post_message(OpenReview(studies, self.board_view.flipped))
            case "review":
                self.show_error("a game is reviewed once it is over")
            case "save":
                self.run_in_background(partial(self._save, rest))
            case "help":
                self.action_help()
            case "lobby":
                self.action_escape()
            case "quit":
                self.app.exit()
            case _:
                self.show_error(f"there is no command {word[:20]!r}; to talk, begin with: say")

    def action_arrow(self, right: int, down: int) -> None:
        self.action_step(right + 2 * down)

    def action_step(self, change: int) -> None:
        now = len(self.table.moves) if self.plies_shown is None else self.plies_shown
        self.action_go_to(now + change)

    def action_go_to(self, plies: int) -> None:
        self.plies_shown = None if plies >= len(self.table.moves) else max(plies, 0)
        self.status_line.set_text(*self.status())
        if self.plies_shown is None:
            self.workers.cancel_group(self, "past")
            self._past = None
            self.redraw()
        else:
            self.workers.cancel_group(self, "next game")
            self.run_in_background(partial(self._fetch_past, self.plies_shown), "past")

    def action_pick(self) -> None:
        """A spectator has nothing to choose."""

    def action_begin_chat(self) -> None:
        self.command_line.fill("say ")

    def action_escape(self) -> None:
        if self.command_line.value:
            self.command_line.clear()
        elif self.plies_shown is not None:
            self.action_go_to(len(self.table.moves))
        else:
            self.action_back()

    def action_help(self) -> None:
        info = self.table.info
        about = info.title, f"{self._rules()} {info.move_help}".strip()
        commands = [
            (f"{self.COMMAND_KEYS[word]:3} {usage}", meaning)
            for usage, meaning in _HELP.items()
            if self.is_allowed(word := table_commands.word_of(usage))
        ]
        self.app.push_screen(help_page(about, ("Keys", self.KEY_HELP), ("Commands", commands)))

    async def send_command(self, word: str, rest: str = "") -> None:
        if outcome := await table_commands.send(self.table, word, rest):
            self.chat.add(outcome, MUTED)

    def _rules(self) -> str:
        name, games = self.table.info.game.partition(":")[0], self.table.connection.welcome.games
        return next((game.rules for game in games if game.name == name), "")

    def _handle_table_event(self, event: replies.TableEvent) -> None:
        info = self.table.info
        if isinstance(event, replies.Moved):
            # A player's notices wait for their own move, as the opponent's may come at once.
            if self.table.seat in (None, event.seat):
                self.chat.remove_notices(UNTIL_NEXT_MOVE)
            if event.fallback:
                self.chat.add(formatting.event_text(info, event), MUTED)
            if event.evaluation:
                line = self._search_info[2] if self._search_info else ()
                if line[:1] != (event.label,):
                    line = (event.label or event.move,)
                self._search_info = event.seat, event.evaluation, line
        elif isinstance(event, replies.Said):
            self.chat.add(f"{formatting.player_name(info, event.seat)}: {event.text}")
        else:
            topic = event.kind if isinstance(event, replies.Offered) else UNTIL_NEXT_MOVE
            self.chat.add_notice(formatting.event_text(info, event), topic)
            if isinstance(event, replies.TookBack):
                self.plies_shown = self._past = self._search_info = None

    def _remove_stale_notices(self, update: replies.Update) -> None:
        standing = {offer.kind for offer in update.offers}
        self.chat.remove_notices(*(kind for kind in get_args(OfferKind) if kind not in standing))
        if update.status == "over":
            self.chat.remove_notices(UNTIL_NEXT_MOVE)

    def _draw_players(self) -> None:
        flipped, width = self.board_view.flipped, self._players.size.width
        text = players_text(self.table, self._seat_colours, flipped, width, self.context.theme)
        self._players.set_text(text)

    def _draw_evaluation(self, plies: int) -> win_probability.WinProbability | None:
        """Shows a spectator the latest evaluation, and returns the value for the bar."""
        search_info = self._search_info
        if self.plies_shown is not None:
            moves = reversed(self.table.moves[:plies])
            search_info = next(((m.seat, m.evaluation, ()) for m in moves if m.evaluation), None)
        if search_info is None or self.table.seat is not None:
            self._thinking.set_text("")
            return None
        (seat, evaluation, line), roles = search_info, self._seat_colours.roles
        verdict = printable(formatting.verdict_text(evaluation, seat, roles))
        depth = f"  depth {evaluation.depth}" if evaluation.depth else ""
        detail = f"{depth}\n{printable(formatting.moves_text(line))}"
        self._thinking.set_text(Text.assemble((verdict, f"bold {ACCENT}"), (detail, MUTED)))
        return win_probability.from_evaluation(
            evaluation, seat, len(roles), self.table.info.score_scale
        )

    async def _save(self, name: str) -> None:
        path = await save_table(self.table.connection, self.table.id, name)
        self.status_line.set_text(f"Saved as {path}", ACCENT)

    async def _fetch_past(self, plies: int) -> None:
        query = requests.GetBoard(table=self.table.id, plies=plies)
        self._past = plies, (await self.table.connection.request(query, replies.PastBoard)).board
        self.redraw()

    async def _watch_next_game(self) -> None:
        await asyncio.sleep(RESULT_PAUSE_SECONDS)
        connection, match = self.table.connection, self.table.info.match
        table = await featured_game.next_in_match(connection, match) if match else None
        table = table or await featured_game.featured_table(connection)
        self.post_message(OpenTable(table, follows=True))
