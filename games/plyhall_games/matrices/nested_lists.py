"""Reads a matrix that is typed as nested lists, such as `[[(3,3),(0,5)],[(5,0),(1,1)]]`."""

import re
from pathlib import Path
from typing import TypeAlias

from plyhall_games.core.errors import quoted
from plyhall_games.core.game import MAX_SEATS
from plyhall_games.core.text_files import BadFile
from plyhall_games.matrices.matrix import MAX_CELLS, Matrix, check_shape, default_seats, numbered
from plyhall_games.trees.exact_numbers import Exact, parse_number
from plyhall_games.trees.tree import Utilities

_Nested: TypeAlias = "Exact | list[_Nested]"

_TOKEN = re.compile(r"""[][()]|[^][(),\s"']+""")
_CLOSERS = {"[": "]", "(": ")"}
_EXAMPLE = "'[[0,-1],[1,0]]' or '[[(3,3),(0,5)],[(5,0),(1,1)]]'"


def parse_nested_lists(text: str, source: Path) -> Matrix:
    """One level of lists for each player. A cell is a list of payoffs, or one zero-sum number.

    Raises `BadFile`.
    """
    try:
        return _matrix(_nested(text))
    except ValueError as error:
        raise BadFile(source, None, str(error)) from None


def _nested(text: str) -> _Nested:
    outermost: list[_Nested] = []
    open_lists = [(outermost, "")]
    for match in _TOKEN.finditer(text):
        token, (items, closer) = match[0], open_lists[-1]
        if token in _CLOSERS:
            items.append(inner := list[_Nested]())
            open_lists.append((inner, _CLOSERS[token]))
        elif token == closer:
            open_lists.pop()
        elif token in _CLOSERS.values():
            raise ValueError(f"the {token} at character {match.end()} closes nothing")
        else:
            items.append(parse_number(token))
        if len(open_lists) > MAX_SEATS + 2 or len(items) > MAX_CELLS:
            raise ValueError(f"a matrix may have {MAX_SEATS} players and {MAX_CELLS:,} cells")
    if len(open_lists) > 1:
        raise ValueError(f"a {quoted(open_lists[-1][1])} is missing at the end")
    if len(outermost) != 1:
        raise ValueError(f"write it as one list of rows, such as {_EXAMPLE}")
    return outermost[0]


def _matrix(nested: _Nested) -> Matrix:
    depth, first = 0, nested
    while isinstance(first, list):
        depth, first = depth + 1, first[0] if first else 0
    if depth < 2:
        raise ValueError(f"write it as a list of rows, such as {_EXAMPLE}")
    players = max(2, depth - 1)
    level: list[_Nested] = [nested]
    shape = []
    for seat in default_seats(players):
        lists = [each for each in level if isinstance(each, list)]
        lengths = sorted(set(map(len, lists)))
        if len(lists) < len(level):
            raise ValueError(f"a number stands where a list of {seat}'s strategies should")
        if len(lengths) > 1:
            counts = f"{lengths[0]} strategies in one list and {lengths[-1]} in another"
            raise ValueError(f"{seat} has {counts}; every row needs as many cells")
        shape.append(lengths[0])
        check_shape(shape)
        level = [item for each in lists for item in each]
    payoffs = tuple(_payoffs(cell, players) for cell in level)
    return Matrix("", default_seats(players), tuple(map(numbered, shape)), payoffs)


def _payoffs(cell: _Nested, players: int) -> Utilities:
    if not isinstance(cell, list):
        cell = [cell, -cell] if players == 2 else [cell]
    payoffs = tuple(each for each in cell if not isinstance(each, list))
    if not len(payoffs) == len(cell) == players:
        raise ValueError(
            f"the lists nest for {players} players, so a cell needs {players} payoffs, "
            f"but one has {len(payoffs)}; each player takes one level of lists"
        )
    return payoffs
