"""Solves the root position: its result, then the distance to the end, then the best line."""

from plyhall_ai.core.context import SearchContext
from plyhall_ai.core.scores import WIN_SCORE
from plyhall_ai.games.connect4.book import book_move
from plyhall_ai.games.connect4.solver import Solver, SolveTimeout
from plyhall_games.builtin.connect4.position import COLUMN_NAMES, Connect4Position
from plyhall_protocol.jobs.job import SearchResult

_CELLS = 42
_SHARE_FOR_THE_RESULT = 0.75
"""Of the time and the nodes. The rest is for the ordinary search, should no proof be found."""
_FASTER_WIN_NODES = 300_000
"""In a game, a quicker win is taken only if it is so easy that it will be found again."""
_NODES_FOR_THE_LINE = 100_000


def solve_root(context: SearchContext) -> SearchResult | None:
    """The proven best move, or None if there was no time to tell a win, a draw or a loss."""
    bounds = _BoundsSearch(context)
    try:
        bounds.find_result()
    except SolveTimeout:
        return None
    try:
        bounds.find_distance()
        bounds.find_line()
    except SolveTimeout:
        pass
    bounds.report()
    return bounds.result()


class _BoundsSearch:
    """Narrows the root's score to `floor`..`ceiling`. The first move of `line` gets `floor`."""

    def __init__(self, context: SearchContext) -> None:
        assert isinstance(context.state, bytes)
        self.context, self.played = context, context.state
        self.solver = _solver_for(context)
        self.columns = [COLUMN_NAMES.index(move) for move in context.moves]
        self.ceiling = (_CELLS + 1 - len(self.played)) // 2
        self.floor = -((_CELLS - len(self.played)) // 2) - 1  # Below all, until a move is known.
        self.line: list[int] = []
        self.from_book = False
        self._reported: object = None

    def find_result(self) -> None:
        column = book_move(self.played)
        if column is not None and column in self.columns:
            self.floor, self.line, self.from_book = 1, [column], True
            return
        limits, control = self.context.job.limits, self.context.control
        seconds = limits.soft_seconds or limits.seconds
        self.solver.allow(
            control,
            seconds and _SHARE_FOR_THE_RESULT * seconds - control.elapsed(),
            limits.nodes and int(_SHARE_FOR_THE_RESULT * limits.nodes),
        )
        for target in (max(self.ceiling, 1), 1, 0, self.floor + 1):  # At once, win, draw, anything.
            if self._test_target(target):
                return

    def find_distance(self) -> None:
        """Bisects the range of scores until it closes."""
        job, control = self.context.job, self.context.control
        is_winning_a_game = bool(job.affinity_key) and self.floor > 0
        if is_winning_a_game and self.from_book:
            return
        soft = job.limits.soft_seconds
        self.solver.allow(
            control,
            soft and soft - control.elapsed(),
            _FASTER_WIN_NODES if is_winning_a_game else None,
        )
        while self.floor < self.ceiling:
            self.report()
            self._test_target((self.floor + self.ceiling + 1) // 2)

    def find_line(self) -> None:
        if self.floor < self.ceiling:
            return
        self.solver.allow(self.context.control, nodes=_NODES_FOR_THE_LINE)
        score = self.floor
        while len(self.line) < self._plies_left():
            score = -score
            played = self.played + "".join(COLUMN_NAMES[each] for each in self.line).encode()
            column = self.solver.move_reaching(Connect4Position(played), score)
            assert column is not None
            self.line.append(column)

    def report(self) -> None:
        result = self.result()
        if (result.win_in, result.pv) != self._reported:
            self._reported = result.win_in, result.pv
            self.context.report(result)

    def result(self) -> SearchResult:
        """The result so far. Until the range closes, its distance is the longest possible."""
        plies, sign = self._plies_left(), (self.floor > 0) - (self.ceiling < 0)
        line = tuple(COLUMN_NAMES[column] for column in self.line)
        spent = self.context.control.nodes, self.context.control.elapsed()
        return SearchResult(line[0], sign * (WIN_SCORE - plies), sign * plies, plies, *spent, line)

    def _test_target(self, target: int) -> bool:
        column = self.solver.move_reaching(Connect4Position(self.played), target, self.columns)
        if column is None:
            self.ceiling = min(self.ceiling, target - 1)
        else:
            self.floor, self.line = target, [column]
        return column is not None

    def _plies_left(self) -> int:
        return plies_to_end(len(self.played), self.floor if self.floor >= 0 else self.ceiling)


def plies_to_end(plies: int, score: int) -> int:
    """How much longer a game lasts that has had `plies` moves and has this score for the mover."""
    if score == 0:
        return _CELLS - plies
    winner_is_first = (plies % 2 == 0) == (score > 0)
    return _CELLS + 2 - 2 * abs(score) - winner_is_first - plies


def _solver_for(context: SearchContext) -> Solver:
    """A job limited by nodes gets an empty table, so that its answer is repeatable."""
    size, nodes = context.worker_cache.size_in_bytes, context.job.limits.nodes
    if nodes:
        return Solver(min(size, 8 * nodes))
    return context.worker_cache.keep((Solver, context.job.affinity_key), lambda: Solver(size))
