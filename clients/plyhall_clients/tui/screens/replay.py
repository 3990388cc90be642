"""The replay screen."""

from collections.abc import Iterator
from functools import partial
from typing import ClassVar

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical

from plyhall_clients.display import formatting
from plyhall_clients.tui import win_probability
from plyhall_clients.tui.boards.painter import Marks, moved_cells
from plyhall_clients.tui.reviews import Review
from plyhall_clients.tui.screens.base import BaseScreen, ScreenContext
from plyhall_clients.tui.screens.dialogs import help_page
from plyhall_clients.tui.seat_colours import SeatColours
from plyhall_clients.tui.theme import ACCENT, MUTED, WARNING
from plyhall_clients.tui.widgets.board_view import BoardView
from plyhall_clients.tui.widgets.move_list import MoveList
from plyhall_clients.tui.widgets.panels import Panel, justified, key_line
from plyhall_clients.tui.win_probability import PositionEval, WinProbability
from plyhall_protocol.text import printable
from plyhall_protocol.types import Board

_KEY_HELP = (
    ("Left, Right", "one move back or on; Up and Down go by two"),
    ("Home, End", "the start, the end"),
    ("m", "the next mistake"),
    ("s", "with more than two seats: graph the next one"),
    ("n, p", "the next game in the file, the one before"),
    ("f", "turn the board round"),
    ("Esc, q", "leave"),
)
_GRAPH_HELP = (
    "The columns show the chances of the seat marked graph, as the AI sees them in a quick look. "
    "? marks a move that lost 12% of a point or more, and ?? one that lost 25%. "
    "A game with dice or cards has no such marks, as a fall may be bad luck."
)


class ReplayScreen(BaseScreen):
    """Steps through finished games, with an evaluation graph and the worst mistakes."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left,pageup", "step(-1)"),
        Binding("right,pagedown,space", "step(1)"),
        Binding("up", "step(-2)"),
        Binding("down", "step(2)"),
        Binding("home", "go_to(0)"),
        Binding("end", "go_to(1000000)"),
        Binding("m", "next_mistake"),
        Binding("s", "change_graph_seat"),
        Binding("n", "change_game(1)"),
        Binding("p", "change_game(-1)"),
        Binding("f,ctrl+f", "flip"),
        Binding("question_mark", "help"),
        Binding("escape,q", "back"),
    ]

    def __init__(
        self, context: ScreenContext, reviews: Iterator[Review], *, flipped: bool = False
    ) -> None:
        """`reviews` must not be empty. It is read only as far as the user goes."""
        super().__init__(context)
        self.evals: dict[int, PositionEval] = {}
        self.is_analysed = False
        self._unread, self._reviews, self._index = reviews, [next(reviews)], 0
        self._plies = 0
        self._shown = 0, Board()
        self._seat_colours = SeatColours(self._review.roles, context.theme)
        self._graph_seat = 0
        self._board_view = BoardView(context.theme, flipped=flipped)
        self._players, self._graph = Panel(id="players"), Panel(id="graph")
        self._move_list = MoveList()

    @property
    def _review(self) -> Review:
        return self._reviews[self._index]

    def compose(self) -> ComposeResult:
        yield self.title_bar
        with Horizontal(id="body"):
            yield self._board_view
            notes = self._board_view.side_notes
            yield Vertical(self._players, notes, self._move_list, self._graph, id="side")
        yield self.status_line
        yield self.keys_line

    def on_mount(self) -> None:
        keys = [("Left", "back", "step(-1)"), ("Right", "on", "step(1)")]
        keys.append(("m", "mistake", "next_mistake"))
        if len(self._review.roles) > 2:
            keys.append(("s", "seat", "change_graph_seat"))
        if self.context.connection is None:
            keys.append(("n", "next game", "change_game(1)"))
        keys += [("f", "flip", "flip"), ("Esc", "leave", "back"), ("?", "help", "help")]
        self.keys_line.set_text(key_line(keys))
        self.action_change_game(0)

    def on_click(self, event: events.Click) -> None:
        if event.widget is self._graph and (offset := event.get_content_offset(self._graph)):
            self.action_go_to(offset.x * (len(self._review.moves) + 1) // self._graph.size.width)

    def redraw(self) -> None:
        review, (plies, board) = self._review, self._shown
        self.heading = review.heading
        super().redraw()
        probabilities, mistakes = self._probabilities(), self.mistakes()
        self._seat_colours.observe(board)
        marks = Marks(moved=moved_cells(review.moves[:plies]))
        seat = self._graph_seat
        bar = WinProbability(seat, probabilities[plies]) if plies in probabilities else None
        self._board_view.show(board, marks, review.roles, bar)
        self._move_list.show(review.moves, self._seat_colours, plies, mistakes)
        self._draw_players()
        graphed = mistakes
        if len(review.roles) > 2:
            graphed = {i: mark for i, mark in mistakes.items() if review.moves[i].seat == seat}
        size, length, theme = self._graph.size, len(review.moves), self.context.theme
        graph = win_probability.graph(probabilities, graphed, length, plies, size, theme)
        self._graph.set_text(graph)
        self.status_line.set_text(*self._status(plies, mistakes))

    def mistakes(self) -> dict[int, str]:
        return win_probability.worst_mistakes(self.evals, self._labels(), len(self._review.roles))

    def action_step(self, change: int) -> None:
        self.action_go_to(self._plies + change)

    def action_go_to(self, plies: int) -> None:
        self._plies = max(0, min(plies, len(self._review.moves)))
        self.run_in_background(partial(self._show, self._plies), "board")

    def action_next_mistake(self) -> None:
        after = [index + 1 for index in self.mistakes()]
        if after:
            self.action_go_to(next((plies for plies in after if plies > self._plies), after[0]))
        else:
            self.status_line.set_text("No mistake has been found.", MUTED)

    def action_change_game(self, change: int) -> None:
        index = self._index + change
        if index == len(self._reviews) and (following := next(self._unread, None)):
            self._reviews.append(following)
        if not 0 <= index < len(self._reviews):
            end = "first" if index < 0 else "last"
            self.status_line.set_text(f"This is the {end} game.", MUTED)
            return
        self._index, self._shown, self.evals, self.is_analysed = index, (0, Board()), {}, False
        self._seat_colours = SeatColours(self._review.roles, self.context.theme)
        self._graph_seat = 0
        self.action_go_to(0)
        self.run_in_background(self._analyse, "analysis")

    def action_change_graph_seat(self) -> None:
        if (seats := len(self._review.roles)) > 2:
            self._graph_seat = (self._graph_seat + 1) % seats
            self.redraw()

    def action_flip(self) -> None:
        self._board_view.flip()
        self.redraw()

    def action_help(self) -> None:
        self.app.push_screen(help_page(("Keys", _KEY_HELP), ("The graph", _GRAPH_HELP)))

    def _draw_players(self) -> None:
        review, lines = self._review, []
        for seat in self._seat_colours.order(self._board_view.flipped):
            name = Text(printable(review.names[seat]), "bold")
            prefix = "graph " if seat == self._graph_seat else ""
            role = Text.assemble((prefix, ACCENT), self._seat_colours.role(seat, MUTED))
            lines.append(justified(name, role, self._players.size.width))
        self._players.set_text(Text("\n").join([*lines, Text(printable(review.result), ACCENT)]))

    def _probabilities(self) -> dict[int, float]:
        """The graphed seat's win probability by ply. A ply without one repeats the last."""
        review, probabilities = self._review, dict[int, float]()
        for plies in range(max(self.evals, default=-1) + 1):
            known = self.evals.get(plies)
            if plies == len(review.moves) and review.scores:
                probabilities[plies] = review.scores[self._graph_seat]
            elif known and (len(review.roles) <= 2 or known.seat == self._graph_seat):
                probabilities[plies] = known.probability
            elif plies - 1 in probabilities:
                probabilities[plies] = probabilities[plies - 1]
        return probabilities

    def _labels(self) -> list[tuple[int, str]]:
        return [(move.seat, move.label or move.move) for move in self._review.moves]

    def _status(self, plies: int, mistakes: dict[int, str]) -> tuple[str, str]:
        if plies == 0 and self._review.notes:
            return self._review.notes[-1], WARNING
        verdict = self.evals[plies].text if plies in self.evals else ""
        if mark := mistakes.get(plies - 1):
            best = self.evals[plies - 1].best
            label, kind = self._labels()[plies - 1][1], "blunder" if mark == "??" else "mistake"
            advice = f" {best} was better." if best else ""
            return f"{label} was a {kind} ({verdict}).{advice}", f"bold {WARNING}"
        if plies in self.evals and (best := self.evals[plies].best):
            verdict += f", best {best}."
        busy = "" if self.is_analysed else "The AI is still looking..."
        return f"After {plies} of {len(self._review.moves)} moves. {verdict}  {busy}", MUTED

    async def _show(self, plies: int) -> None:
        self._shown = plies, await self._review.board_after(plies)
        self.redraw()

    async def _analyse(self) -> None:
        """Evaluates each position with the AI, or else takes the player's recorded evaluation."""
        review, count = self._review, len(self._review.moves)
        for plies in range(count + 1):
            if plies < count and review.moves[plies].seat < 0:
                continue
            if found := await review.analyse_after(plies):
                seat, evaluation = found.seat, found.evaluation
                best = next(iter(found.line), found.move)
            elif plies < count and (recorded := review.moves[plies].evaluation):
                seat, evaluation, best = review.moves[plies].seat, recorded, None
            else:
                if plies == count and self.evals and review.scores:
                    self.evals[plies] = PositionEval(review.scores[0], "The end.")
                continue
            verdict = formatting.verdict_text(evaluation, seat, review.roles)
            probability = win_probability.from_evaluation(
                evaluation, seat, len(review.roles), review.score_scale
            )
            self.evals[plies] = PositionEval(probability.expected_score, verdict, best, seat)
            self.redraw()
        self.is_analysed = True
        self.redraw()
