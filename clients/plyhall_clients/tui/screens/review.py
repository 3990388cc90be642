"""The review screen."""

import asyncio
from collections.abc import Callable, Sequence
from functools import partial
from typing import ClassVar, Literal

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.widget import Widget

from plyhall_clients.display import review_text
from plyhall_clients.display.chance_graph import ChanceGraph
from plyhall_clients.errors import UserError
from plyhall_clients.review.studies import Studies
from plyhall_clients.review.study import BEST_LINES
from plyhall_clients.tui.boards.painter import Marks, moved_cells
from plyhall_clients.tui.screens.base import BaseScreen, OpenReview, OpenTable, ScreenContext
from plyhall_clients.tui.screens.dialogs import help_page
from plyhall_clients.tui.screens.move_input import MoveInput
from plyhall_clients.tui.seat_colours import SeatColours
from plyhall_clients.tui.theme import ACCENT, MUTED, WARNING
from plyhall_clients.tui.widgets import review_panels
from plyhall_clients.tui.widgets.board_view import BoardView
from plyhall_clients.tui.widgets.command_line import CommandLine
from plyhall_clients.tui.widgets.move_buttons import MoveButtons
from plyhall_clients.tui.widgets.move_list import MoveList
from plyhall_clients.tui.widgets.panels import FittedPanel, Panel, key_line
from plyhall_clients.tui.win_probability import WinProbability
from plyhall_protocol.errors import RequestError

# A search cannot be called back, so none begins while someone is stepping quickly.
_SECONDS_BEFORE_LINES = 0.25
_KEY_HELP = (
    ("Left, Right", "one move back or on; Up and Down go by two"),
    ("Home, End", "the start, the end"),
    ("m", "the position before the next mistake"),
    ("b, r", "step through the better line, or the reply that punishes"),
    ("t  ^T", "try again at this mistake, or at the next"),
    ("e, a click", "make any move, and see the best lines; PgUp takes one back"),
    ("c  ^N", "play on from here against the AI"),
    ("w  ^W", "save the game with its review"),
    ("s", "with more than two seats: graph the next one"),
    ("n, p", "the next game in the file, the one before"),
    ("f  ^F", "turn the board round"),
    ("Esc, q", "go back"),
)
_GRAPH_HELP = (
    "The columns show the winning chance of the seat marked graph. A move that gives up 5 points "
    "of it is an inaccuracy (?!), 10 a mistake (?), and 15 a blunder (??). Luck is never marked. "
    "Backgammon's marks are for 0.04, 0.08 and 0.16 of equity. Its error rates are thousandths "
    "of equity lost for each decision, and PR is half the overall rate."
)


class ReviewScreen(BaseScreen):
    """Steps through a finished game, explains its mistakes, and lets any move be tried."""

    AUTO_FOCUS = ""
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "step(-1)"),
        Binding("right,space", "step(1)"),
        Binding("pageup", "step(-1)", priority=True),
        Binding("pagedown", "step(1)", priority=True),
        Binding("up", "step(-2)"),
        Binding("down", "step(2)"),
        Binding("home", "go_to(0)"),
        Binding("end", "go_to(1000000)"),
        Binding("m", "next_mistake"),
        Binding("b", "show_line('better')"),
        Binding("r", "show_line('punishment')"),
        Binding("t", "retry"),
        Binding("ctrl+t", "retry(True)", priority=True),
        Binding("ctrl+g", "show_line('better')", priority=True),
        Binding("e,enter", "explore"),
        Binding("c", "play_on"),
        Binding("ctrl+n", "play_on", priority=True),
        Binding("w", "save"),
        Binding("ctrl+w", "save", priority=True),
        Binding("s", "change_graph_seat"),
        Binding("n", "change_game(1)"),
        Binding("p", "change_game(-1)"),
        Binding("f", "flip"),
        Binding("ctrl+f", "flip", priority=True),
        Binding("question_mark", "help"),
        Binding("q", "back"),
        Binding("escape", "escape", priority=True),
    ]

    def __init__(self, context: ScreenContext, studies: Studies, *, flipped: bool = False) -> None:
        super().__init__(context)
        self._studies, self._study = studies, studies.current
        self._is_moving = False
        """Whether keys and clicks enter moves."""
        self._message: tuple[str, str] | None = None
        """The answer to the user's last action, which stands until their next."""
        self._failure = ""
        """Why the game cannot be reviewed."""
        self._graph_seat = self._study.outline.seat or 0
        self._seat_colours = SeatColours(self._study.outline.roles, context.theme)
        self._board_view = BoardView(context.theme, flipped=flipped)
        self._players, self._graph = Panel(id="players"), FittedPanel(self.redraw, id="graph")
        self._advice = Panel(id="advice")
        self._move_list, self._buttons = MoveList(), MoveButtons(context.theme)
        self._input = MoveInput(self, self._board_view, self._buttons, self._play, self.redraw)
        self._command_line = CommandLine(
            lambda typed: self._input.entry.completions(typed), self._input.enter_text
        )

    def side_panels(self) -> Sequence[Widget]:
        notes = self._board_view.side_notes
        return self._players, notes, self._advice, self._move_list, self._graph

    def compose(self) -> ComposeResult:
        yield self.title_bar
        with Horizontal(id="body"):
            yield self._board_view
            yield Vertical(*self.side_panels(), id="side")
        yield Horizontal(self.status_line, self._buttons, id="turn")
        prompt = Panel(Text("> ", f"bold {ACCENT}"), id="prompt")
        yield Horizontal(prompt, self._command_line, id="entry")
        yield self.keys_line

    def on_mount(self) -> None:
        self._input.begin(self._study.new_entry())
        self.action_go_to(self._study.place.plies)
        if notes := self._study.outline.notes:
            self._message = notes[-1], WARNING
        self.run_in_background(self._load, "review")

    def on_click(self, event: events.Click) -> None:
        if event.widget is self._graph and (offset := event.get_content_offset(self._graph)):
            graph = ChanceGraph(len(self._study.outline.moves), self._graph.size.width)
            self.action_go_to(graph.ply_at(offset.x))

    def on_board_view_picked(self, event: BoardView.Picked) -> None:
        if not self._is_moving:
            self.action_explore()
        self._input.cursor.hide()
        self._input.pick(event.cell)

    def show_error(self, problem: str) -> None:
        self._tell(problem[:1].upper() + problem[1:], f"bold {WARNING}")

    def redraw(self) -> None:
        study, seat, theme = self._study, self._graph_seat, self.context.theme
        self.heading = study.outline.heading
        super().redraw()
        self.draw_position()
        self._graph.set_text(review_panels.graph_text(study, seat, self._graph.size, theme))
        self.status_line.set_text(*(self._message or self._status()))
        self.keys_line.set_text(key_line([*self._keys(), ("?", "help", "help")]))

    def draw_position(self) -> None:
        study, seat = self._study, self._graph_seat
        outline, board, plies = study.outline, self._input.entry.board, study.shown.plies
        self._seat_colours.observe(board)
        moved = moved_cells(study.shown_moves)
        marks = self._input.marks(moved) if self._is_moving else Marks(moved=moved)
        self._board_view.show(board, marks, outline.roles, self._evaluation_bar())
        self._input.show_buttons(is_active=self._is_moving)
        self._move_list.show(outline.moves, self._seat_colours, plies, study.marks)
        flipped, width = self._board_view.flipped, self._players.size.width
        self._players.set_text(
            review_panels.players_text(
                study, self._seat_colours, seat, flipped=flipped, width=width
            )
        )
        self._advice.set_text(review_panels.advice_text(study, self._advice.size.width))

    def action_step(self, change: int) -> None:
        self._navigate(partial(self._study.step, change), is_moving=self._is_moving)

    def action_go_to(self, plies: int) -> None:
        self._navigate(partial(self._study.go_to, plies))

    def action_next_mistake(self) -> None:
        self._navigate(self._study.next_mistake)

    def action_show_line(self, kind: Literal["better", "punishment"]) -> None:
        self._navigate(partial(self._study.show_line, kind))

    def action_retry(self, advance: bool = False) -> None:
        self._navigate(partial(self._study.retry, advance=advance), is_moving=True)

    def action_explore(self) -> None:
        self._navigate(lambda: None, is_moving=True)

    def action_arrow(self, right: int, down: int) -> None:
        self._input.move_cursor(right, down)

    def action_pick(self) -> None:
        self._input.pick_at_cursor()

    def action_press(self, index: int) -> None:
        self._input.press(index)

    def action_escape(self) -> None:
        if self._command_line.value:
            self._command_line.clear()
        elif self._input.entry.steps:
            self._input.undo()
        elif self._is_moving or self._study.place.line:
            self._navigate(self._study.back_to_game)
        else:
            self.action_back()

    def action_play_on(self) -> None:
        async def play_on() -> None:
            self.post_message(OpenTable(await self._study.play_on()))

        self.run_in_background(play_on, "play on")

    def action_save(self) -> None:
        async def save() -> None:
            self._tell(f"Saved as {await self._study.save()}", ACCENT)

        self.run_in_background(save, "save")

    def action_change_game(self, change: int) -> None:
        if self._studies.move(change):
            self._studies.current.go_to(0)
            self.post_message(OpenReview(self._studies, self._board_view.flipped))
        else:
            self._tell(f"This is the {'first' if change < 0 else 'last'} game.", MUTED)

    def action_change_graph_seat(self) -> None:
        if (seats := len(self._study.outline.roles)) > 2:
            self._graph_seat = (self._graph_seat + 1) % seats
            self.redraw()

    def action_flip(self) -> None:
        self._board_view.flip()
        self.redraw()

    def action_help(self) -> None:
        self.app.push_screen(help_page(("Keys", _KEY_HELP), ("The graph", _GRAPH_HELP)))

    def _navigate(self, change_place: Callable[[], None], *, is_moving: bool = False) -> None:
        try:
            change_place()
        except UserError as error:
            self.show_error(str(error))
            return
        self._message = None
        self._set_moving(is_moving)
        self.run_in_background(self._fetch, "board")

    def _set_moving(self, is_moving: bool) -> None:
        self._is_moving = self.query_one("#entry").display = is_moving
        self.set_focus(self._command_line if is_moving else None)

    def _play(self, text: str) -> None:
        async def play() -> None:
            study = self._study
            if study.is_retrying:
                answer = await study.answer(text)
                style = WARNING if answer.mark else ACCENT
                self._message = review_text.answer_text(answer), f"bold {style}"
            else:
                await study.play(text)
                self._message = None
            self._input.begin(study.new_entry())
            await self._fetch()

        self._input.entry.steps = ()
        self.run_in_background(play, "board")

    async def _fetch(self) -> None:
        study, before = self._study, self._study.position
        await study.fetch()
        if (study.position.board, study.position.choices) != (before.board, before.choices):
            self._input.begin(study.new_entry())
        self.redraw()
        if (self._is_moving and not study.is_retrying) or not study.outline.moves:
            await asyncio.sleep(_SECONDS_BEFORE_LINES)
            await study.fetch(BEST_LINES)
            self.redraw()

    async def _load(self) -> None:
        try:
            await self._study.load(self.redraw)
        except (RequestError, UserError) as error:
            self._failure = f"No review: {error}."
            self.redraw()

    def _tell(self, text: str, style: str) -> None:
        self._message = text, style
        self.status_line.set_text(text, style)

    def _evaluation_bar(self) -> WinProbability | None:
        study, seat = self._study, self._graph_seat
        if study.position.lines:
            best = study.position.lines[0]
            return WinProbability(best.seat, best.chance)
        chances, plies = review_panels.chances(study, seat), study.shown.plies
        is_known = plies < len(chances) and not study.shown.depth
        return WinProbability(seat, chances[plies]) if is_known else None

    def _status(self) -> tuple[str, str]:
        study = self._study
        if partial_text := self._input.entry.partial_text:
            return f"So far {partial_text}. Go on, or press Esc to undo.", "bold"
        if study.is_retrying:
            return study.retry_text(), "bold"
        if study.position.moves:
            return study.variation_text(), ACCENT
        if self._is_moving:
            return "Make any move: type it, or use the arrow keys or the mouse.", "bold"
        if (index := study.mistake) is not None:
            return study.mistake_text(index), f"bold {WARNING}"
        progress = "" if study.summary else review_panels.progress_text(study, self.context.theme)
        return f"{study.place_text()} {self._failure or progress}", MUTED

    def _keys(self) -> list[tuple[str, str, str]]:
        study = self._study
        if self._is_moving:
            first = ("PgUp", "take back", "step(-1)")
            if study.is_retrying:
                first = ("^G", "show me", "show_line('better')")
            play_on, escape = ("^N", "play on from here", "play_on"), ("Esc", "back", "escape")
            return [first, ("^T", "next mistake", "retry(True)"), play_on, escape]
        keys = [("Left/Right", "step", "step(1)"), ("m", "mistake", "next_mistake")]
        if study.mistake is not None:
            keys = [keys[1], ("b", "better", "show_line('better')")]
            keys += [("r", "reply", "show_line('punishment')"), ("t", "try", "retry")]
        keys += [("e", "explore", "explore"), ("c", "play on", "play_on")]
        if study.mistake is None:
            keys.append(("w", "save", "save"))
            keys += [("s", "seat", "change_graph_seat")] if len(study.outline.roles) > 2 else []
            keys += [("n", "next", "change_game(1)")] if self.context.connection is None else []
        return [*keys, ("Esc", "back", "escape")]
