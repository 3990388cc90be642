"""Draws a payoff matrix in the terminal, with best responses and pure equilibria marked."""

import itertools
from collections.abc import Iterator

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from plyhall.cli.solve.number_format import short_text
from plyhall.cli.solve.text_diagram import SEAT_STYLES
from plyhall_ai.solving.errors import Unsolvable
from plyhall_ai.solving.strategic.best_responses import best_responses
from plyhall_games.matrices.matrix import Cell, Matrix

MAX_CELLS_DRAWN = 2_500


def require_drawable(matrix: Matrix) -> None:
    if len(matrix.payoffs) > MAX_CELLS_DRAWN:
        raise Unsolvable(f"the matrix has over {MAX_CELLS_DRAWN:,} cells, too many to draw")


def print_matrix(matrix: Matrix) -> None:
    """A grid of the first two players' strategies, for each choice of the others."""
    console, cells = Console(soft_wrap=True, highlight=False), _Cells(matrix)
    console.print(Text(f"Payoffs are for {', '.join(matrix.seats)}. A * marks a best response."))
    console.print(
        "A cell in [ ] is a pure equilibrium: there, all the players respond best.", markup=False
    )
    for rest in itertools.product(*map(range, matrix.shape[2:])):
        console.print()
        if rest:
            choices = zip(matrix.seats[2:], matrix.strategies[2:], rest, strict=True)
            plays = (f"{seat} plays {names[each]}" for seat, names, each in choices)
            console.print(Text(f"When {' and '.join(plays)}:"))
        for line in _aligned(list(_grid(matrix, cells, rest))):
            console.print(line)


class _Cells:
    """The text of each cell, with every player's payoffs padded to one width."""

    def __init__(self, matrix: Matrix) -> None:
        self._matrix, self._best = matrix, best_responses(matrix)
        by_seat = zip(*matrix.payoffs, strict=True)
        self._widths = [max(len(short_text(each)) for each in own) for own in by_seat]

    def text(self, cell: Cell) -> Text:
        parts = [
            Text(
                short_text(payoff).rjust(self._widths[seat]) + " *"[int(self._best[seat][cell])],
                _style(seat) + " bold" * int(self._best[seat][cell]),
            )
            for seat, payoff in enumerate(self._matrix[cell])
        ]
        left, right = "[]" if all(own[cell] for own in self._best) else "  "
        return Text.assemble(left, Text(" ").join(parts), right)


def _grid(matrix: Matrix, cells: _Cells, rest: Cell) -> Iterator[list[Text]]:
    corner = (Text(seat, _style(place)) for place, seat in enumerate(matrix.seats[:2]))
    above = [Text(name, _style(1)) for names in matrix.strategies[1:2] for name in names]
    yield [Text(" \\ ").join(corner), *(above or [Text()])]
    columns = list(itertools.product(*map(range, matrix.shape[1:2])))
    for row, name in enumerate(matrix.strategies[0]):
        yield [Text(name, _style(0)), *(cells.text((row, *each, *rest)) for each in columns)]


def _aligned(rows: list[list[Text]]) -> Iterator[Text]:
    widths = [max(cell_len(each.plain) for each in column) for column in zip(*rows, strict=True)]
    for row in rows:
        for place, (text, width) in enumerate(zip(row, widths, strict=True)):
            text.align("center" if place else "left", width)
        line = Text("  ").join(row)
        line.rstrip()
        yield line


def _style(seat: int) -> str:
    return SEAT_STYLES[seat % len(SEAT_STYLES)]
