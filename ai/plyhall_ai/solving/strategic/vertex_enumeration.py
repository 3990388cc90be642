"""Every extreme equilibrium of a two-player game, degenerate or not, from its polytopes' vertices.

All other equilibria are mixtures of extreme ones.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator

from plyhall_ai.solving.strategic.tableau import Tableau, mixed_strategy
from plyhall_ai.solving.strategies.strategy import Strategy
from plyhall_games.matrices.matrix import Matrix

_MAX_ENTRIES_PIVOTED = 20_000_000

_Vertices = dict[frozenset[int], list[int]]
"""By the labels that each vertex lacks, its weights."""


def extreme_equilibria(matrix: Matrix, should_stop: Callable[[], bool]) -> list[Strategy] | None:
    """The equilibria, or `None` if the polytopes have too many vertices."""
    rows = _vertices(Tableau.at_origin(matrix, 0), should_stop)
    columns = rows and _vertices(Tableau.at_origin(matrix, 1), should_stop)
    if not (rows and columns):
        return None
    return [{0: mixed_strategy(x), 1: mixed_strategy(y)} for x, y in _complementary(rows, columns)]


def _vertices(origin: Tableau, should_stop: Callable[[], bool]) -> _Vertices | None:
    """A search of the bases that the lexicographic rule can reach, which cover every vertex."""
    labels = frozenset([*origin.own, *origin.slacks])
    max_bases = _MAX_ENTRIES_PIVOTED // (len(origin.rows) * len(labels))
    vertices: _Vertices = {}
    met, waiting = {frozenset(origin.basis)}, [(origin, -1, -1)]
    while waiting:
        if len(met) > max_bases or should_stop():
            return None
        tableau, entering, row = waiting.pop()
        if entering >= 0:
            tableau = tableau.pivoted(entering, row)
            vertices[tableau.missing_labels()] = tableau.weights()
        basis = frozenset(tableau.basis)
        for entering in labels - basis:
            row = tableau.leaving_row(entering)
            if (neighbour := basis ^ {entering, tableau.basis[row]}) not in met:
                met.add(neighbour)
                waiting.append((tableau, entering, row))
    return vertices


def _complementary(rows: _Vertices, columns: _Vertices) -> Iterator[tuple[list[int], list[int]]]:
    """The pairs that lack no label in common. An integer's bits stand for a set of vertices."""
    lacking: defaultdict[int, int] = defaultdict(int)
    for place, missing in enumerate(columns):
        for label in missing:
            lacking[label] |= 1 << place
    column_weights = list(columns.values())
    for missing, weights in rows.items():
        partners = (1 << len(columns)) - 1
        for label in missing:
            partners &= ~lacking[label]
        while partners:
            place = partners.bit_length() - 1
            partners ^= 1 << place
            yield weights, column_weights[place]
