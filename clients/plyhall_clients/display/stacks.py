"""Reads a board whose surface is `points` (backgammon) as stacks of pieces."""

from collections import defaultdict
from collections.abc import Sequence

from msgspec.structs import replace

from plyhall_protocol.types import Board, Cell, Piece

CUBE = "cube"
"""The name of the doubling cube's cell."""

Stack = Sequence[Cell]
"""The cells of one column in one half of the board, from the edge inwards."""


def stacks_of(board: Board) -> list[Stack]:
    last_row = max((cell.row for cell in board.cells), default=0)
    stacks: defaultdict[tuple[int, bool], list[Cell]] = defaultdict(list)
    for cell in sorted(board.cells, key=lambda cell: min(cell.row, last_row - cell.row)):
        if 2 * cell.row != last_row:
            stacks[cell.column, 2 * cell.row < last_row].append(cell)
    return list(stacks.values())


def dice_of(board: Board) -> list[Cell]:
    last_row = max((cell.row for cell in board.cells), default=0)
    return [cell for cell in board.cells if 2 * cell.row == last_row and cell.name != CUBE]


def is_point(board: Board, stack: Stack) -> bool:
    """Whether a stack is a point. One in an unlabelled column, such as the bar, is not."""
    return any(board.columns[stack[0].column : stack[0].column + 1])


def pieces_in(stack: Stack) -> list[Piece]:
    """A stack's pieces. If there are more pieces than cells, a label gives their number."""
    shown = [cell.piece for cell in stack if cell.piece]
    height = max([len(shown), *(int(cell.label) for cell in stack if cell.label.isdecimal())])
    return shown + shown[-1:] * (height - len(shown))


def top_of(stack: Stack) -> Cell:
    """The cell of a stack's top piece, or its first cell if it is empty."""
    return next((cell for cell in reversed(stack) if cell.piece), stack[0])


def with_piece_moved(board: Board, origin: str, target: str) -> Board:
    """The board after moving one piece. Opposing pieces on the target are removed."""
    stacks = {stack[0].step: stack for stack in stacks_of(board)}
    *staying, piece = pieces_in(stacks[origin])
    joined = [each for each in pieces_in(stacks[target]) if each.seat == piece.seat]
    changed = _cells_with(stacks[origin], staying) | _cells_with(stacks[target], [*joined, piece])
    return replace(board, cells=tuple(changed.get(cell.name, cell) for cell in board.cells))


def _cells_with(stack: Stack, pieces: Sequence[Piece]) -> dict[str, Cell]:
    height = str(len(pieces)) if len(pieces) > len(stack) else ""
    return {
        cell.name: replace(
            cell,
            piece=pieces[index] if index < len(pieces) else None,
            label=height if cell is stack[-1] else "",
        )
        for index, cell in enumerate(stack)
    }
