"""Builds one of the legal moves from steps, such as one square and then another."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from plyhall_clients.display.stacks import stacks_of, top_of, with_piece_moved
from plyhall_protocol.client.replies import Update
from plyhall_protocol.types import Board, Cell, LegalMove

Steps = tuple[str, ...]


def entry_for(update: Update) -> "MoveEntry":
    return entry_on(update.board or Board(), update.choices, update.seat)


def entry_on(board: Board, choices: Sequence[LegalMove], seat: int | None) -> "MoveEntry":
    kind = StackEntry if board.surface == "points" else MoveEntry
    return kind(choices, board, seat)


class MoveEntry:
    """The move that a player is entering: the steps so far, and the moves that they fit."""

    def __init__(self, choices: Sequence[LegalMove], board: Board, seat: int | None) -> None:
        self.choices = choices
        self.steps: Steps = ()
        self._board = board
        self.seat = seat
        self._on_board = {cell.step for cell in board.cells}

    @property
    def board(self) -> Board:
        """The board as it looks after the steps so far."""
        return self._board

    @property
    def off_board_moves(self) -> list[LegalMove]:
        """The moves that begin on no cell, such as a pass or a bet."""
        return [each for each in self.choices if self._on_board.isdisjoint(each.steps[:1])]

    @property
    def candidates(self) -> list[LegalMove]:
        return list(dict.fromkeys(choice for choice, _ in self._continuations()))

    @property
    def next_steps(self) -> set[str]:
        return {rest[0] for _, rest in self._continuations() if rest}

    @property
    def partial_text(self) -> str:
        """The entered part of the move as text. It is empty while a piece is only selected."""
        return ""

    def pick(self, step: str) -> bool:
        """Enters a step, and returns whether anything changed.

        A step that does not continue the move starts a new one, and repeating a step cancels it.
        """
        before = self.steps
        if step not in self.next_steps:
            self._deselect()
            if self.steps != before and before[-1] == step:
                return True
        if step in self.next_steps:
            self.steps += (step,)
        return self.steps != before

    def undo(self) -> None:
        self._deselect()

    def enter_text(self, text: str) -> str | None:
        """The move to send, or `None` if the text was a part of one, which is now entered."""
        prefix = text.lower()
        begun = [each for each in self.off_board_moves if each.label.lower().startswith(prefix)]
        is_short_form = text.isalpha() and len(begun) == 1 and not self.is_move(text)
        return begun[0].move if is_short_form else text

    def finished(self) -> LegalMove | None:
        candidates, is_whole = self.candidates, any(not rest for _, rest in self._continuations())
        return candidates[0] if is_whole and len(candidates) == 1 else None

    def needs_menu(self) -> bool:
        """Whether the move cannot be finished on the board alone, as with a promotion."""
        may_stop_here = any(not rest for _, rest in self._continuations())
        return may_stop_here or bool(self.next_steps - self._on_board)

    def cursor_cells(self) -> Sequence[Cell]:
        """The cells at which a cursor can rest."""
        return self._board.cells

    def chosen_cells(self) -> frozenset[str]:
        return frozenset(cell.name for cell in self._board.cells if cell.step in self.steps)

    def target_cells(self) -> frozenset[str]:
        targets = self.next_steps if self.steps else ()
        return frozenset(cell.name for cell in self._board.cells if cell.step in targets)

    def completions(self, typed: str) -> list[str]:
        """The moves that begin with `typed`. Exact case wins: `b` is a pawn, `B` a bishop."""
        labels = [each.label for each in self.choices]
        for spellings in (labels, [each.move for each in self.choices]):
            exact = [text for text in spellings if text.startswith(typed)]
            loose = [text for text in spellings if text.lower().startswith(typed.lower())]
            if loose:
                return sorted(exact or loose, key=len)
        return []

    def is_move(self, text: str) -> bool:
        return any(text.lower() in (each.move.lower(), each.label.lower()) for each in self.choices)

    def _deselect(self) -> None:
        self.steps = ()

    def _step_orders(self) -> Iterator[tuple[LegalMove, Steps]]:
        for move in self.choices:
            yield from ((move, steps) for steps in (move.steps, *move.other_steps))

    def _continuations(self) -> Iterator[tuple[LegalMove, Steps]]:
        """Each move that is still possible, with the steps that it lacks."""
        depth, orders = len(self.steps), self._step_orders()
        return ((move, steps[depth:]) for move, steps in orders if steps[:depth] == self.steps)


class StackEntry(MoveEntry):
    """Move entry for backgammon: (origin, target) pairs of steps, entered in any order."""

    @property
    def board(self) -> Board:
        board = self._board
        for origin, target in _step_pairs(self.steps):
            board = with_piece_moved(board, origin, target)
        return board

    @property
    def next_steps(self) -> set[str]:
        pairs = {pair for _, rest in self._continuations() for pair in _step_pairs(rest)}
        if self._selected:
            return {target for origin, target in pairs if origin == self._selected}
        own = {c.step for c in self.board.cells if c.piece and c.piece.seat == self.seat}
        return {origin for origin, _ in pairs} & own

    @property
    def partial_text(self) -> str:
        return " ".join(map("/".join, _step_pairs(self.steps)))

    def undo(self) -> None:
        self.steps = self.steps[: -1 if self._selected else -2]

    def enter_text(self, text: str) -> str | None:
        self._deselect()
        if text.lower().startswith("concede"):  # It discards a play that is half entered.
            self.steps = ()
            return text
        before, whole = self.steps, f"{self.partial_text} {text}".strip()
        if self.is_move(whole):
            return whole
        paths = [word.replace("*", "").split("/") for word in text.lower().split()]
        steps = [step for path in paths for pair in pairwise(path) for step in pair]
        for step in steps:
            if step not in self.next_steps:
                break
            self.steps += (step,)
        if min(map(len, paths), default=0) > 1 and self.steps == (*before, *steps):
            return choice.move if (choice := self.finished()) else None
        self.steps = before
        return super().enter_text(whole)

    def needs_menu(self) -> bool:
        return False

    def cursor_cells(self) -> Sequence[Cell]:
        return [stack[0] for stack in stacks_of(self._board) if stack[0].step]

    def chosen_cells(self) -> frozenset[str]:
        stacks = [each for each in stacks_of(self.board) if each[0].step == self._selected]
        return frozenset(top_of(stack).name for stack in stacks)

    def target_cells(self) -> frozenset[str]:
        """The cells on which the selected piece could land."""
        origin, board = self._selected, self.board
        if origin is None:
            return frozenset()
        return frozenset(
            top_of(stack).name
            for target in self.next_steps
            for stack in stacks_of(with_piece_moved(board, origin, target))
            if stack[0].step == target
        )

    def completions(self, typed: str) -> list[str]:
        if not self.partial_text:
            return super().completions(typed)
        pairs = {"/".join(pair) for _, rest in self._continuations() for pair in _step_pairs(rest)}
        return sorted(pair for pair in pairs if pair.startswith(typed))

    @property
    def _selected(self) -> str | None:
        return self.steps[-1] if len(self.steps) % 2 else None

    def _deselect(self) -> None:
        self.steps = self.steps[: len(self.steps) // 2 * 2]

    def _continuations(self) -> Iterator[tuple[LegalMove, Steps]]:
        done = Counter(_step_pairs(self.steps))
        for choice, steps in self._step_orders():
            pairs = Counter(_step_pairs(steps))
            if pairs and done <= pairs:
                yield choice, tuple(step for pair in (pairs - done).elements() for step in pair)


def _step_pairs(steps: Steps) -> list[tuple[str, str]]:
    return list(zip(steps[::2], steps[1::2], strict=False))
