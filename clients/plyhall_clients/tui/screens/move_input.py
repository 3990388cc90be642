"""Entering a move on the board, with the mouse, the cursor, the buttons or a menu."""

from collections.abc import Callable, Sequence

from plyhall_clients.display.move_entry import MoveEntry
from plyhall_clients.tui.boards.painter import Marks
from plyhall_clients.tui.screens.base import BaseScreen
from plyhall_clients.tui.screens.dialogs import Menu
from plyhall_clients.tui.widgets.board_view import BoardView
from plyhall_clients.tui.widgets.cursor import Cursor
from plyhall_clients.tui.widgets.move_buttons import MoveButtons
from plyhall_protocol.types import Board, Cell, LegalMove

_MAX_SUGGESTED_MOVES = 4


class MoveInput:
    """Turns a screen's clicks and keys into a move, which it hands to `play`."""

    def __init__(
        self,
        screen: BaseScreen,
        board_view: BoardView,
        buttons: MoveButtons,
        play: Callable[[str], None],
        on_progress: Callable[[], None],
    ) -> None:
        self.entry = MoveEntry((), Board(), None)
        self.cursor = Cursor(board_view, buttons)
        self._screen = screen
        self._buttons = buttons
        self._play = play
        self._on_progress = on_progress

    def begin(self, entry: MoveEntry) -> None:
        self.entry = entry
        self.cursor.begin_turn(entry)

    def show_buttons(self, *, is_active: bool) -> None:
        moves = self.entry.off_board_moves if is_active else []
        self._buttons.show([move.label for move in moves])
        # A long status, such as an error, wraps and leaves the buttons up to half of the line.
        width = self._screen.size.width
        kept = min(self._buttons.full_width, width // 2) if moves else 0
        self._screen.status_line.styles.max_width = width - kept if width else None

    def marks(self, moved: frozenset[str]) -> Marks:
        entry, cursor = self.entry, self.cursor.cell(self.entry)
        return Marks(
            moved=frozenset() if entry.partial_text else moved,
            chosen=entry.chosen_cells(),
            targets=entry.target_cells(),
            cursor=cursor.name if cursor else None,
        )

    def enter_text(self, text: str) -> None:
        if text and (move := self.entry.enter_text(text)):
            self._play(move)
        else:
            self._on_progress()

    def move_cursor(self, right: int, down: int) -> None:
        if self.entry.choices or any(cell.step for cell in self.entry.cursor_cells()):
            self.cursor.move(self.entry, right, down)
            self._screen.redraw()

    def pick_at_cursor(self) -> None:
        if self._buttons.cursor is not None:
            self.press(self._buttons.cursor)
        elif cell := self.cursor.cell(self.entry):
            self.pick(cell)
        elif self.entry.off_board_moves:
            self._offer_menu(self.entry.off_board_moves)

    def press(self, index: int) -> None:
        moves = self.entry.off_board_moves
        if index >= len(moves):
            return
        if self._buttons.is_for_more(index):
            self._offer_menu(moves)
        else:
            self._play(moves[index].move)

    def pick(self, cell: Cell) -> None:
        entry = self.entry
        was_taken = entry.pick(cell.step)
        if entry.steps and (choice := entry.finished()):
            self._play(choice.move)
        elif entry.steps and entry.needs_menu():
            self._offer_menu(entry.candidates)
        self._on_progress()
        if not was_taken and (cell.piece is None or cell.piece.seat == entry.seat):
            few = [each.label for each in entry.candidates]
            instead = f" Choose {' or '.join(few)}." if 0 < len(few) <= _MAX_SUGGESTED_MOVES else ""
            problem = "no move begins there" if cell.piece else "you cannot play there"
            self._screen.show_error(f"{problem}.{instead}")

    def undo(self) -> None:
        self.entry.undo()
        self._on_progress()

    def _offer_menu(self, choices: Sequence[LegalMove]) -> None:
        entry = self.entry

        def chosen(index: int | None) -> None:
            entry.steps = ()
            if index is not None and self.entry is entry:
                self._play(choices[index].move)

        entries = [("".join(each.steps[len(entry.steps) :])[:1], each.label) for each in choices]
        self._screen.app.push_screen(Menu("Which move?", entries), chosen)
