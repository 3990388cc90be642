"""Reads and writes Gambit's .nfg files, in which the first player's strategy changes fastest."""

import itertools
from collections.abc import Iterator, Sequence
from pathlib import Path

from plyhall_games.matrices.matrix import Cell, Matrix, check_shape, numbered
from plyhall_games.trees.gambit_tokens import Tokens
from plyhall_games.trees.labels import distinct_labels
from plyhall_games.trees.tree import Utilities


def parse_nfg(text: str, source: Path) -> Matrix:
    """Reads a list of payoffs, or a list of outcomes. Raises `BadFile`."""
    tokens = Tokens(text, source)
    title, seats = tokens.header("NFG", "1")
    strategies = _strategies(tokens, len(seats))
    comment = tokens.comment()
    read = _outcomes if tokens.next == "{" else _payoffs
    cells = _in_file_order(list(map(len, strategies)))
    payoffs = dict(zip(cells, read(tokens, len(seats)), strict=False))
    if tokens.next:
        tokens.fail(f"all {len(payoffs):,} cells have their payoffs, yet more follows")
    return Matrix(
        title, seats, strategies, tuple(map(payoffs.__getitem__, sorted(payoffs))), comment
    )


def nfg_text(matrix: Matrix) -> str:
    """The matrix as a list of outcomes, one for each cell."""
    cells = list(_in_file_order(matrix.shape))
    lines = [
        f"NFG 1 R {_string(matrix.title)} {_names(matrix.seats)}",
        f"{{ {' '.join(map(_names, matrix.strategies))} }}",
        _string(matrix.comment),
        "",
        "{",
        *(f'{{ "" {", ".join(map(str, matrix[cell]))} }}' for cell in cells),
        "}",
        " ".join(numbered(len(cells))),
    ]
    return "\n".join(lines) + "\n"


def _in_file_order(shape: Sequence[int]) -> Iterator[Cell]:
    return (cell[::-1] for cell in itertools.product(*map(range, reversed(shape))))


def _strategies(tokens: Tokens, players: int) -> tuple[tuple[str, ...], ...]:
    """Each player's strategies, which a file either names or only counts."""
    line, given = tokens.line(), list[tuple[str, ...] | int]()
    tokens.one_of(("{",), "{ and each player's strategies")
    for _ in range(players):
        if tokens.next == "{":
            given.append(distinct_labels(tokens.names("the strategies", "a strategy's name")))
        else:
            given.append(tokens.whole_number(f"the strategies of each of {players} players"))
    tokens.one_of(("}",), f"}} after the strategies of {players} players")
    try:
        check_shape([each if isinstance(each, int) else len(each) for each in given])
    except ValueError as error:
        tokens.fail(str(error), line)
    return tuple(numbered(each) if isinstance(each, int) else each for each in given)


def _payoffs(tokens: Tokens, players: int) -> Iterator[Utilities]:
    while True:
        yield tuple([tokens.number("a payoff") for _ in range(players)])


def _outcomes(tokens: Tokens, players: int) -> Iterator[Utilities]:
    tokens.take()
    outcomes: list[Utilities] = [(0,) * players]
    while tokens.one_of(("{", "}"), "{ and an outcome, or }") == "{":
        line = tokens.line()
        tokens.string("the outcome's name")
        outcomes.append(tokens.payoffs(players, line))
    while True:
        line, number = tokens.line(), tokens.whole_number("the number of a cell's outcome")
        if number >= len(outcomes):
            tokens.fail(f"there is no outcome {number}: the file lists {len(outcomes) - 1}", line)
        yield outcomes[number]


def _string(text: str) -> str:
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'


def _names(names: Sequence[str]) -> str:
    return f"{{ {' '.join(map(_string, names))} }}"
