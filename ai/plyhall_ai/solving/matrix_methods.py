"""Chooses the methods that suit a game in strategic form, and applies them."""

import itertools
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field

from plyhall_ai.solving.methods import SEARCH_SECONDS
from plyhall_ai.solving.numerical.path_form import PathForm
from plyhall_ai.solving.numerical.search import least_regret, logit_candidates
from plyhall_ai.solving.solution import Method
from plyhall_ai.solving.strategic.best_responses import checked, payoff_array, pure_equilibria
from plyhall_ai.solving.strategic.correlated import Correlated, best_correlated
from plyhall_ai.solving.strategic.dominance import Elimination, eliminations, survivors
from plyhall_ai.solving.strategic.lemke_howson import lemke_howson
from plyhall_ai.solving.strategic.linear_programs import maximin
from plyhall_ai.solving.strategic.stackelberg import Commitment, best_commitment
from plyhall_ai.solving.strategic.vertex_enumeration import extreme_equilibria
from plyhall_ai.solving.strategies.regret import TOLERANCE, Equilibrium
from plyhall_ai.solving.strategies.strategy import Strategy, pure
from plyhall_games.matrices.conversion import as_tree
from plyhall_games.matrices.matrix import Cell, Matrix

MAX_EQUILIBRIA = 5_000
MAX_CELLS_ANALYSED = 10_000
"""Beyond this, dominance and commitments are left out."""
_MAX_SHORTER_SIDE_ENUMERATED = 14
_MAX_CELLS_PIVOTED_EXACTLY = 3_600
_SECONDS_FOR_EACH_STEP = 15


@dataclass
class MatrixSolution:
    """All that was found out about a matrix. What the game is too large for is `None`."""

    matrix: Matrix
    method: Method
    reason: str
    equilibria: list[Equilibrium]
    """Their strategies are indexed by seat. Those that use the fewest strategies come first."""
    is_complete: bool
    """Whether they are all the extreme equilibria."""
    pure: list[Cell]
    dominance: list[Elimination] | None
    correlated: Correlated | None = None
    commitments: list[Commitment] = field(default_factory=list)


def solve_matrix(matrix: Matrix) -> MatrixSolution:
    is_small = len(matrix.payoffs) <= MAX_CELLS_ANALYSED
    steps = eliminations(matrix) if is_small else None
    # No equilibrium uses a strictly dominated strategy, but one may use a weakly dominated one.
    kept = survivors(matrix, list(itertools.takewhile(lambda step: step.is_strict, steps or ())))
    reduced, cells = _restricted(matrix, kept), pure_equilibria(matrix)
    method, reason, found = _nash_equilibria(reduced)
    profiles = [_in_whole_game(each, kept, matrix.shape) for each in found[:MAX_EQUILIBRIA]]
    if method != "vertex-enumeration":
        listed = (
            dict(enumerate(map(pure, each, matrix.shape))) for each in cells[: MAX_EQUILIBRIA - 1]
        )
        profiles += [each for each in listed if each != profiles[0]]
    equilibria = sorted((checked(matrix, each) for each in profiles), key=_simplest_first)
    tolerance = TOLERANCE * matrix.payoff_range
    equilibria = [each for each in equilibria if each.regret <= tolerance] or equilibria
    is_complete = method == "vertex-enumeration" and len(found) <= MAX_EQUILIBRIA
    solution = MatrixSolution(matrix, method, reason, equilibria, is_complete, cells, steps)
    if correlated := best_correlated(reduced):
        drawn = correlated.probabilities.items()
        in_whole = {
            tuple(own[x] for own, x in zip(kept, cell, strict=True)): each for cell, each in drawn
        }
        solution.correlated = correlated._replace(probabilities=in_whole)
    if is_small and len(matrix.seats) > 1:
        should_stop = _after(_SECONDS_FOR_EACH_STEP)
        commitments = (best_commitment(matrix, x, should_stop) for x in range(len(matrix.seats)))
        solution.commitments = list(filter(None, commitments))
    return solution


def _nash_equilibria(matrix: Matrix) -> tuple[Method, str, list[Strategy]]:
    if len(matrix.seats) != 2:
        count = f"{len(matrix.seats)} players" if len(matrix.seats) > 1 else "one player"
        return "logit", f"Logit tracing, because the game has {count}.", [_by_logit(matrix)]
    if min(matrix.shape) <= _MAX_SHORTER_SIDE_ENUMERATED and (
        every := extreme_equilibria(matrix, _after(_SECONDS_FOR_EACH_STEP))
    ):
        reason = (
            "Vertex enumeration in exact fractions, because the game is small and has two players."
        )
        return "vertex-enumeration", reason, every
    cause = "because the game is too large to list every equilibrium"
    if matrix.is_constant_sum and (one := _by_linear_program(matrix)):
        return "linear-program", f"A linear program, {cause}, and has a constant sum.", [one]
    if len(matrix.payoffs) <= _MAX_CELLS_PIVOTED_EXACTLY and (
        one := lemke_howson(matrix, _after(_SECONDS_FOR_EACH_STEP))
    ):
        return "lemke-howson", f"Lemke-Howson in exact fractions, {cause}.", [one]
    if one := lemke_howson(matrix, _after(_SECONDS_FOR_EACH_STEP), exactly=False):
        return "lemke-howson", f"Lemke-Howson, {cause}.", [_best_of(matrix, [one])]
    return "logit", f"Logit tracing, {cause}.", [_by_logit(matrix)]


def _by_logit(matrix: Matrix) -> Strategy:
    form = PathForm(as_tree(matrix))
    return _best_of(matrix, logit_candidates(form, _after(SEARCH_SECONDS)))


def _by_linear_program(matrix: Matrix) -> Strategy | None:
    rows, columns = maximin(payoff_array(matrix, 0)), maximin(payoff_array(matrix, 1).T)
    return _best_of(matrix, [{0: rows, 1: columns}]) if rows and columns else None


def _best_of(matrix: Matrix, candidates: Iterable[Strategy]) -> Strategy:
    return least_regret(candidates, lambda each: checked(matrix, each).regret, matrix.payoff_range)


def _restricted(matrix: Matrix, kept: list[list[int]]) -> Matrix:
    names = (tuple(own[x] for x in left) for own, left in zip(matrix.strategies, kept, strict=True))
    payoffs = tuple(map(matrix.__getitem__, itertools.product(*kept)))
    return Matrix(matrix.title, matrix.seats, tuple(names), payoffs)


def _in_whole_game(profile: Strategy, kept: list[list[int]], shape: Sequence[int]) -> Strategy:
    whole = {}
    for seat, count in enumerate(shape):
        probabilities = dict(zip(kept[seat], profile[seat], strict=True))
        whole[seat] = tuple(probabilities.get(each, 0) for each in range(count))
    return whole


def _simplest_first(found: Equilibrium) -> tuple[object, ...]:
    probabilities = [each for seat in sorted(found.strategy) for each in found.strategy[seat]]
    return sum(map(bool, probabilities)), -sum(found.value), [-each for each in probabilities]


def _after(seconds: float) -> Callable[[], bool]:
    deadline = time.monotonic() + seconds
    return lambda: time.monotonic() > deadline
