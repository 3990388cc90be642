"""A solved matrix in words, and as the keys of `--json`."""

import itertools
from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from plyhall.cli.solve.number_format import full_text, mixture_text, short_text, vector
from plyhall.cli.solve.report import counted, equilibrium_fields, regret_line, value_line
from plyhall_ai.solving.matrix_methods import MAX_CELLS_ANALYSED, MatrixSolution
from plyhall_ai.solving.strategic.best_responses import best_responses
from plyhall_ai.solving.strategic.correlated import Correlated
from plyhall_ai.solving.strategic.dominance import Elimination, survivors
from plyhall_ai.solving.strategies.files import named_moves
from plyhall_ai.solving.strategies.strategy import Strategy, is_exact
from plyhall_clients.display.columns import aligned
from plyhall_games.matrices.conversion import SET_NAME
from plyhall_games.matrices.matrix import Cell, Matrix

_MAX_LINES = 40
_MAX_RESPONSES_IN_WORDS = 16
_MAX_RESPONSES_IN_JSON = 10_000


def report_lines(solution: MatrixSolution) -> Iterator[str]:
    matrix, first = solution.matrix, solution.equilibria[0]
    size = f"{counted(len(matrix.seats), 'player', 'players')}, {'x'.join(map(str, matrix.shape))}"
    yield f"{(matrix.title or 'The matrix').rstrip('.')}: {size}"
    yield f"Method: {solution.reason}"
    several = ", in the first equilibrium" * (len(solution.equilibria) > 1)
    yield value_line(matrix.seats, first.value, first.exact) + several
    yield regret_line(first.regret, first.exact, matrix.payoff_range)
    for section in (_dominance, _best_responses, _equilibria, _correlated, _commitments):
        if lines := list(section(solution)):
            yield from ("", *lines)


def json_fields(solution: MatrixSolution) -> dict[str, object]:
    matrix, first = solution.matrix, solution.equilibria[0]
    correlated, steps = solution.correlated, solution.dominance
    return equilibrium_fields(first) | {
        "players": matrix.seats,
        "strategies": matrix.strategies,
        "method": solution.method,
        "nodes": len(matrix.payoffs),
        "strategy": {
            seat: {SET_NAME: named_moves(matrix.strategies[place], first.strategy[place])}
            for place, seat in enumerate(matrix.seats)
        },
        "equilibria": [
            equilibrium_fields(each) | {"probabilities": _probabilities(each.strategy)}
            for each in solution.equilibria
        ],
        "complete": solution.is_complete,
        "pure_equilibria": list(map(matrix.names, solution.pure)),
        "best_responses": _response_fields(matrix),
        "dominance": None if steps is None else [_elimination_fields(matrix, x) for x in steps],
        "correlated": correlated and _correlated_fields(matrix, correlated),
        "stackelberg": [
            {
                "leader": matrix.seats[each.leader],
                "value": [full_text(value, is_exact(each.strategy)) for value in each.value],
                "probabilities": _probabilities(each.strategy),
            }
            for each in solution.commitments
        ],
    }


def _probabilities(profile: Strategy) -> list[list[str]]:
    exact = is_exact(profile)
    return [[full_text(each, exact, 17) for each in profile[seat]] for seat in sorted(profile)]


def _response_fields(matrix: Matrix) -> list[dict[str, object]] | None:
    if _count_responses(matrix) > _MAX_RESPONSES_IN_JSON:
        return None
    return [
        {"player": matrix.seats[seat], "against": against, "best": best}
        for seat, against, best in _responses(matrix)
    ]


def _elimination_fields(matrix: Matrix, step: Elimination) -> dict[str, object]:
    names = matrix.strategies[step.seat]
    return {
        "round": step.round,
        "player": matrix.seats[step.seat],
        "strategy": names[step.strategy],
        "by": {names[each]: str(probability) for each, probability in step.by.items()},
        "strict": step.is_strict,
    }


def _correlated_fields(matrix: Matrix, found: Correlated) -> dict[str, object]:
    return {
        "value": [full_text(value, found.exact) for value in found.value],
        "regret": float(found.regret),
        "cells": [
            {"strategies": matrix.names(cell), "probability": full_text(each, found.exact)}
            for cell, each in found.probabilities.items()
        ],
    }


def _dominance(solution: MatrixSolution) -> Iterator[str]:
    matrix, steps = solution.matrix, solution.dominance
    if not steps:
        yield "Dominance: " + ("the game is too large." if steps is None else "none found.")
        return
    yield "Dominance, round by round:"
    yield from _first_few([_elimination_text(matrix, each) for each in steps])
    left = zip(matrix.seats, matrix.strategies, survivors(matrix, steps), strict=True)
    lists = (f"{_listed(names[each] for each in own)} for {seat}" for seat, names, own in left)
    yield f"  That leaves {'; '.join(lists)}."
    if not all(step.is_strict for step in steps):
        yield "  Weak dominance depends on the order of removal, and may remove equilibria."


def _elimination_text(matrix: Matrix, step: Elimination) -> str:
    names = matrix.strategies[step.seat]
    by = mixture_text([names[each] for each in step.by], list(step.by.values()))
    return (
        f"{step.round}. {matrix.seats[step.seat]}'s strategy {names[step.strategy]} is "
        f"{'strictly' if step.is_strict else 'weakly'} dominated by "
        f"{'the mixture ' * (len(step.by) > 1)}{by}."
    )


def _count_responses(matrix: Matrix) -> int:
    return sum(len(matrix.payoffs) // count for count in matrix.shape)


def _responses(matrix: Matrix) -> Iterator[tuple[int, list[str], list[str]]]:
    """A seat, a strategy of each of the others, and the seat's best responses to those."""
    for seat, is_best in enumerate(best_responses(matrix)):
        own, others = (
            matrix.strategies[seat],
            [*matrix.strategies[:seat], *matrix.strategies[seat + 1 :]],
        )
        rows = np.moveaxis(is_best, seat, -1).reshape(-1, len(own))
        for against, row in zip(itertools.product(*others), rows, strict=True):
            yield seat, list(against), list(itertools.compress(own, row))


def _best_responses(solution: MatrixSolution) -> Iterator[str]:
    matrix = solution.matrix
    if len(matrix.seats) > 1 and _count_responses(matrix) <= _MAX_RESPONSES_IN_WORDS:
        yield "Best responses:"
        for seat, group in itertools.groupby(_responses(matrix), lambda each: each[0]):
            answers = (f"{' or '.join(best)} against {_profile(to)}" for _, to, best in group)
            yield f"  {matrix.seats[seat]}: {'; '.join(answers)}"


def _equilibria(solution: MatrixSolution) -> Iterator[str]:
    matrix, found = solution.matrix, solution.equilibria
    yield f"Pure equilibria: {_listed(_cell(matrix, each) for each in solution.pure) or 'none'}"
    if not solution.is_complete:
        yield f"Equilibria found ({len(found):,}; there may be more):"
    else:
        yield f"All extreme equilibria ({len(found):,}):" if found[1:] else "The only equilibrium:"
    rows = [
        [
            *_mixtures(matrix, each.strategy),
            vector(each.value, each.exact),
            short_text(each.regret, each.exact),
        ]
        for each in found
    ]
    yield from _table([*matrix.seats, "Value", "Regret"], rows)


def _correlated(solution: MatrixSolution) -> Iterator[str]:
    if (found := solution.correlated) is None:
        yield "Correlated equilibrium: the game is too large."
        return
    value, regret = vector(found.value, found.exact), short_text(found.regret, found.exact)
    yield f"The correlated equilibrium with the best total: value {value}, regret {regret}"
    cells = found.probabilities.items()
    rows = [[*solution.matrix.names(cell), short_text(each, found.exact)] for cell, each in cells]
    yield from _table([*solution.matrix.seats, "Probability"], rows)


def _commitments(solution: MatrixSolution) -> Iterator[str]:
    matrix = solution.matrix
    if not solution.commitments:
        is_large = len(matrix.payoffs) > MAX_CELLS_ANALYSED
        if len(matrix.seats) > 1:
            yield f"Stackelberg: {'the game is too large' if is_large else 'none found'}."
        return
    followers = (
        "the follower breaks ties" if len(matrix.seats) == 2 else "the rest pick a pure equilibrium"
    )
    yield f"Stackelberg: the leader commits first, and {followers} in its favour:"
    rows = [
        [matrix.seats[leader], *_mixtures(matrix, profile), vector(value, is_exact(profile))]
        for leader, profile, value in solution.commitments
    ]
    yield from _table(["Leader", *matrix.seats, "Value"], rows)


def _mixtures(matrix: Matrix, profile: Strategy) -> Iterator[str]:
    for seat, names in enumerate(matrix.strategies):
        yield mixture_text(names, profile[seat], is_exact(profile))


def _cell(matrix: Matrix, cell: Cell) -> str:
    return _profile(matrix.names(cell))


def _profile(names: Sequence[str]) -> str:
    return names[0] if len(names) == 1 else f"({', '.join(names)})"


def _listed(texts: Iterable[str]) -> str:
    first = list(itertools.islice(texts, _MAX_LINES + 1))
    return ", ".join(first[:_MAX_LINES]) + ", ..." * (len(first) > _MAX_LINES)


def _table(heading: list[str], rows: list[list[str]]) -> Iterator[str]:
    top, *lines = aligned([heading, *rows], left=range(len(heading)))
    yield from (f"  {top}", *_first_few(lines))


def _first_few(lines: list[str]) -> Iterator[str]:
    yield from (f"  {line}" for line in lines[:_MAX_LINES])
    if len(lines) > _MAX_LINES:
        yield f"  ... and {len(lines) - _MAX_LINES:,} more: see --json"
