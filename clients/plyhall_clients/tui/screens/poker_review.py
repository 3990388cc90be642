"""The review screen for poker."""

from collections.abc import Sequence
from functools import partial
from typing import ClassVar, Literal

from msgspec.structs import replace
from textual.binding import Binding, BindingType
from textual.widget import Widget
from textual.widgets import Input

from plyhall_clients.display import poker_review_text
from plyhall_clients.display.bet_entry import BetEntry
from plyhall_clients.review.poker_study import PokerStudy
from plyhall_clients.review.studies import Studies
from plyhall_clients.tui.boards.painter import Marks
from plyhall_clients.tui.boards.poker import Players
from plyhall_clients.tui.screens.base import ScreenContext
from plyhall_clients.tui.screens.dialogs import help_page
from plyhall_clients.tui.screens.review import ReviewScreen
from plyhall_clients.tui.theme import ACCENT, MUTED, WARNING
from plyhall_clients.tui.widgets import poker_review_panels, review_panels
from plyhall_clients.tui.widgets.bet_slider import BetSlider
from plyhall_clients.tui.widgets.hand_log import HandLog

_KEY_HELP = (
    ("Left, Right", "one decision back or on"),
    ("Up, Down", "the end of the hand before, or of this one"),
    ("Home, End", "the start, the end"),
    ("m", "the next mistake; your own, if you made any"),
    ("t  ^T", "try another action here, or at the next mistake"),
    ("w  ^W", "save the game with its review"),
    ("s", "graph the next player's chips"),
    ("n, p", "the next game in the file, the one before"),
    ("Esc, q", "go back"),
)
_OPTIONS_HELP = (
    "BB is what an option is worth in big blinds, compared with folding. AI is how often the AI "
    "chooses it with these cards. A decision is judged only if you saw its cards."
)


class PokerReviewScreen(ReviewScreen):
    """Shows each decision at the table, with its options and its cost."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "step_hand(-1)"),
        Binding("down", "step_hand(1)"),
        Binding("ctrl+pageup", "step_hand(-1)", priority=True),
        Binding("ctrl+pagedown", "step_hand(1)", priority=True),
        Binding("tab", "next_size", priority=True),
    ]
    _study: PokerStudy

    def __init__(self, context: ScreenContext, studies: Studies, *, flipped: bool = False) -> None:
        super().__init__(context, studies, flipped=flipped)
        self._log = HandLog(context.theme)
        self._slider = BetSlider(context.theme, lambda: self._bet, self._buttons, self.redraw)

    @property
    def _bet(self) -> BetEntry | None:
        """The entry, during a second try."""
        entry = self._input.entry
        return entry if isinstance(entry, BetEntry) and self._study.is_retrying else None

    def side_panels(self) -> Sequence[Widget]:
        return self._players, self._graph, self._log, self._advice

    def on_mount(self) -> None:
        self.mount(self._slider, before="#turn")

    def on_input_changed(self, event: Input.Changed) -> None:
        self._slider.follow_text(event.value)

    def draw_position(self) -> None:
        study, view, width = self._study, self._board_view, self._players.size.width
        if not (table := study.table):
            return
        view.show_players(Players(study.names, study.outline.seat or 0))
        view.show(replace(study.position.board, poker=table), Marks(), study.outline.roles)
        self._log.show(table, study.names, poker_review_text.costs(study.reviewed))
        self._players.set_text(poker_review_panels.player_text(study, self._graph_seat, width))
        self._advice.set_text(poker_review_panels.options_text(study))
        self._input.show_buttons(is_active=self._bet is not None)
        self._slider.redraw()
        self._slider.display = self._bet is not None

    def action_step(self, change: int) -> None:
        self._navigate(partial(self._study.step, change))

    def action_step_hand(self, change: int) -> None:
        self._navigate(partial(self._study.step, change, by_hand=True))

    def action_explore(self) -> None:
        self.action_retry()

    def action_show_line(self, kind: Literal["better", "punishment"]) -> None:
        """Poker has no lines: the options are the answer."""
        self._navigate(self._study.back_to_game)

    def action_arrow(self, right: int, down: int) -> None:
        if down and self._slider.can_raise:
            self._slider.step(-down)
        else:
            super().action_arrow(right, down)

    def action_choose_amount(self, amount: int) -> None:
        self._slider.choose(amount)

    def action_next_size(self) -> None:
        self._slider.next_size()

    def action_change_graph_seat(self) -> None:
        self._graph_seat = (self._graph_seat + 1) % len(self._study.names)
        self.redraw()

    def action_help(self) -> None:
        self.app.push_screen(help_page(("Keys", _KEY_HELP), ("The options", _OPTIONS_HELP)))

    def _play(self, text: str) -> None:
        async def judge() -> None:
            answer = await self._study.answer(text)
            self._set_moving(self._study.is_retrying)
            style = WARNING if answer.mark else ACCENT
            self._message = poker_review_text.answer_text(answer), f"bold {style}"
            self.redraw()

        self._tell("The AI is looking at your move.", MUTED)
        self.run_in_background(judge, "try")

    def _status(self) -> tuple[str, str]:
        study = self._study
        if study.is_retrying:
            return study.retry_text(), "bold"
        progress = "" if study.summary else review_panels.progress_text(study, self.context.theme)
        move = study.decision
        style = f"bold {WARNING}" if move and move.mark else ""
        return f"{study.place_text()} {self._failure or progress}", style

    def _keys(self) -> list[tuple[str, str, str]]:
        escape = "Esc", "back", "escape"
        if self._study.is_retrying:
            return [
                ("Up/Down/Tab", "size", "next_size"),
                ("^T", "next mistake", "retry(True)"),
                escape,
            ]
        is_file = self.context.connection is None
        return [
            ("Arrows", "step", "step(1)"),
            ("m", "mistake", "next_mistake"),
            ("t", "try", "retry"),
            ("s", "seat", "change_graph_seat"),
            ("w", "save", "save"),
            *[("n", "next", "change_game(1)")] * is_file,
            escape,
        ]
