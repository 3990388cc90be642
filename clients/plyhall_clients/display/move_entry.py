"""Builds a move from steps, such as a square and then another, out of the server's choices."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from plyhall_clients.display.stacks import stacks_of, top_of, with_piece_moved
from plyhall_protocol.client.replies import Update
from plyhall_protocol.types import Board, Cell, LegalMove

Steps = tuple[str, ...]


def entry_for(update: Update) -> "MoveEntry":
    board = update.board or Board()
    kind = StackEntry if board.surface == "points" else MoveEntry
    return kind(update.choices, board, update.seat)


class MoveEntry:
    def __init__(self, choices: Sequence[LegalMove], board: Board, seat: int | None) -> None:
        self.choices = choices
        self.steps: Steps = ()
        self._board = board
        self._seat = seat
        self._on_board = {cell.step for cell in board.cells}

    @property
    def board(self) -> Board:
        """As it looks with the steps so far."""
        return self._board

    @property
    def off_board(self) -> list[LegalMove]:
        """The moves that begin on no cell, such as a pass or a bet."""
        return [each for each in self.choices if self._on_board.isdisjoint(each.steps[:1])]

    @property
    def candidates(self) -> list[LegalMove]:
        return list(dict.fromkeys(choice for choice, _ in self._ways_on()))

    @property
    def next_steps(self) -> set[str]:
        return {rest[0] for _, rest in self._ways_on() if rest}

    @property
    def so_far(self) -> str:
        """In words, if the steps are more than a piece in hand."""
        return ""

    def pick(self, step: str) -> bool:
        """A step that does not go on from here begins again; the same one twice is an undo.

        Says whether it did anything.
        """
        before = self.steps
        if step not in self.next_steps:
            self._put_down()
            if self.steps != before and before[-1] == step:
                return True
        if step in self.next_steps:
            self.steps += (step,)
        return self.steps != before

    def undo(self) -> None:
        self._put_down()

    def take_typed(self, text: str) -> str | None:
        """The move to send, or `None` if the text was a part of one, which is now entered."""
        begun = [each for each in self.off_board if each.label.lower().startswith(text.lower())]
        is_short_form = text.isalpha() and len(begun) == 1 and not self.is_move(text)
        return begun[0].move if is_short_form else text

    def finished(self) -> LegalMove | None:
        candidates, is_whole = self.candidates, any(not rest for _, rest in self._ways_on())
        return candidates[0] if is_whole and len(candidates) == 1 else None

    def needs_menu(self) -> bool:
        """Whether the board alone cannot settle it, as with a promotion."""
        may_stop_here = any(not rest for _, rest in self._ways_on())
        return may_stop_here or bool(self.next_steps - self._on_board)

    def stops(self) -> Sequence[Cell]:
        """The cells at which a cursor can rest."""
        return self._board.cells

    def chosen_cells(self) -> frozenset[str]:
        return frozenset(cell.name for cell in self._board.cells if cell.step in self.steps)

    def target_cells(self) -> frozenset[str]:
        targets = self.next_steps if self.steps else ()
        return frozenset(cell.name for cell in self._board.cells if cell.step in targets)

    def completions(self, typed: str) -> list[str]:
        """As typed comes first, since only its case tells the b-pawn from a bishop."""
        labels = [each.label for each in self.choices]
        for spellings in (labels, [each.move for each in self.choices]):
            exact = [text for text in spellings if text.startswith(typed)]
            loose = [text for text in spellings if text.lower().startswith(typed.lower())]
            if loose:
                return sorted(exact or loose, key=len)
        return []

    def is_move(self, text: str) -> bool:
        return any(text.lower() in (each.move.lower(), each.label.lower()) for each in self.choices)

    def _put_down(self) -> None:
        self.steps = ()

    def _ways(self) -> Iterator[tuple[LegalMove, Steps]]:
        return ((each, way) for each in self.choices for way in (each.steps, *each.other_steps))

    def _ways_on(self) -> Iterator[tuple[LegalMove, Steps]]:
        """Each move that is still possible, with the steps that it lacks."""
        depth = len(self.steps)
        return ((each, way[depth:]) for each, way in self._ways() if way[:depth] == self.steps)


class StackEntry(MoveEntry):
    """Steps come in pairs, each of which moves a piece, and the pairs come in any order."""

    @property
    def board(self) -> Board:
        board = self._board
        for origin, target in _legs(self.steps):
            board = with_piece_moved(board, origin, target)
        return board

    @property
    def next_steps(self) -> set[str]:
        legs = {leg for _, rest in self._ways_on() for leg in _legs(rest)}
        if self._in_hand:
            return {target for origin, target in legs if origin == self._in_hand}
        own = {c.step for c in self.board.cells if c.piece and c.piece.seat == self._seat}
        return {origin for origin, _ in legs} & own

    @property
    def so_far(self) -> str:
        return " ".join(map("/".join, _legs(self.steps)))

    def undo(self) -> None:
        self.steps = self.steps[: -1 if self._in_hand else -2]

    def take_typed(self, text: str) -> str | None:
        self._put_down()
        before, whole = self.steps, f"{self.so_far} {text}".strip()
        if self.is_move(whole):
            return whole
        paths = [word.replace("*", "").split("/") for word in text.lower().split()]
        steps = [step for path in paths for leg in pairwise(path) for step in leg]
        for step in steps:
            if step not in self.next_steps:
                break
            self.steps += (step,)
        if min(map(len, paths), default=0) > 1 and self.steps == (*before, *steps):
            return choice.move if (choice := self.finished()) else None
        self.steps = before
        return super().take_typed(whole)

    def needs_menu(self) -> bool:
        return False

    def stops(self) -> Sequence[Cell]:
        return [stack[0] for stack in stacks_of(self._board) if stack[0].step]

    def chosen_cells(self) -> frozenset[str]:
        stacks = [each for each in stacks_of(self.board) if each[0].step == self._in_hand]
        return frozenset(top_of(stack).name for stack in stacks)

    def target_cells(self) -> frozenset[str]:
        """Where the piece in hand would come to lie."""
        origin, board = self._in_hand, self.board
        if origin is None:
            return frozenset()
        return frozenset(
            top_of(stack).name
            for target in self.next_steps
            for stack in stacks_of(with_piece_moved(board, origin, target))
            if stack[0].step == target
        )

    def completions(self, typed: str) -> list[str]:
        if not self.so_far:
            return super().completions(typed)
        legs = {"/".join(leg) for _, rest in self._ways_on() for leg in _legs(rest)}
        return sorted(leg for leg in legs if leg.startswith(typed))

    @property
    def _in_hand(self) -> str | None:
        return self.steps[-1] if len(self.steps) % 2 else None

    def _put_down(self) -> None:
        self.steps = self.steps[: len(self.steps) // 2 * 2]

    def _ways_on(self) -> Iterator[tuple[LegalMove, Steps]]:
        done = Counter(_legs(self.steps))
        for choice, way in self._ways():
            legs = Counter(_legs(way))
            if legs and done <= legs:
                yield choice, tuple(step for leg in (legs - done).elements() for step in leg)


def _legs(steps: Steps) -> list[tuple[str, str]]:
    return list(zip(steps[::2], steps[1::2], strict=False))
