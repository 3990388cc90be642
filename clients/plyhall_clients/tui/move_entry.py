"""Builds a move from steps, such as a square and then another, out of the server's choices."""

from collections.abc import Sequence

from plyhall_clients.tui.drawing import Marks
from plyhall_protocol.parts import Board, Choice


class MoveEntry:
    def __init__(self, choices: Sequence[Choice] = ()) -> None:
        self.choices = choices
        self.steps: tuple[str, ...] = ()

    @property
    def candidates(self) -> list[Choice]:
        return [each for each in self.choices if each.steps[: len(self.steps)] == self.steps]

    @property
    def next_steps(self) -> set[str]:
        depth = len(self.steps)
        return {each.steps[depth] for each in self.candidates if len(each.steps) > depth}

    def pick(self, step: str) -> None:
        """A step that does not go on from here begins again; the same one twice is an undo."""
        if step not in self.next_steps:
            is_repeat, self.steps = self.steps[-1:] == (step,), ()
            if is_repeat or step not in self.next_steps:
                return
        self.steps += (step,)

    def finished(self) -> Choice | None:
        candidates = self.candidates
        return candidates[0] if len(candidates) == 1 and candidates[0].steps == self.steps else None

    def needs_menu(self, board: Board) -> bool:
        """Whether the board alone cannot settle it, as with a promotion."""
        may_stop_here = any(each.steps == self.steps for each in self.candidates)
        return may_stop_here or bool(self.next_steps - {cell.step for cell in board.cells})

    def marks(self, board: Board, moved: Sequence[str], cursor: str | None) -> Marks:
        targets = self.next_steps if self.steps else ()
        return Marks(
            moved=frozenset(moved),
            chosen=frozenset(cell.name for cell in board.cells if cell.step in self.steps),
            targets=frozenset(cell.name for cell in board.cells if cell.step in targets),
            cursor=cursor,
        )

    def completions(self, typed: str) -> list[str]:
        """As typed comes first, since only its case tells the b-pawn from a bishop."""
        labels = [each.label for each in self.choices]
        for spellings in (labels, [each.move for each in self.choices]):
            exact = [text for text in spellings if text.startswith(typed)]
            loose = [text for text in spellings if text.lower().startswith(typed.lower())]
            if loose:
                return sorted(exact or loose, key=len)
        return []
