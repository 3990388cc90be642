"""Tries to settle a position exactly, before any estimate is resorted to."""

from plyhall_ai.core.context import SearchContext
from plyhall_ai.games.connect4.book import book_move
from plyhall_ai.games.connect4.solver import Prover, Unproven
from plyhall_ai.search.alphabeta.search import WIN_SCORE
from plyhall_games.builtin.connect4.position import COLUMN_NAMES, Connect4Position
from plyhall_protocol.jobs.job import SearchResult

_CELLS = 42
_SHARE_FOR_THE_RESULT = 0.75
"""Of the time and the nodes. The rest is for the ordinary search, should no proof be found."""
_NODES_TO_HURRY_A_WIN = 300_000
"""In a game, a quicker win is taken only if it is so easy that it will be found again."""
_NODES_FOR_THE_LINE = 100_000


def proven_thought(task: SearchContext) -> SearchResult | None:
    """None if there was no time to tell a win from a draw from a loss."""
    inquiry = _Inquiry(task)
    try:
        inquiry.find_result()
    except Unproven:
        return None
    try:
        inquiry.find_distance()
        inquiry.find_line()
    except Unproven:
        pass
    inquiry.report()
    return inquiry.thought()


class _Inquiry:
    """The score lies from `floor` to `ceiling`, and the first move of `line` secures the floor."""

    def __init__(self, task: SearchContext) -> None:
        assert isinstance(task.state, bytes)
        self.task, self.played = task, task.state
        self.prover = _prover_for(task)
        self.columns = [COLUMN_NAMES.index(move) for move in task.moves]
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
        limits, budget = self.task.job.limits, self.task.budget
        seconds = limits.soft_seconds or limits.seconds
        self.prover.allow(
            budget,
            seconds and _SHARE_FOR_THE_RESULT * seconds - budget.elapsed(),
            limits.nodes and int(_SHARE_FOR_THE_RESULT * limits.nodes),
        )
        for target in (max(self.ceiling, 1), 1, 0, self.floor + 1):  # At once, win, draw, anything.
            if self._ask(target):
                return

    def find_distance(self) -> None:
        """Halves the range until it closes."""
        job, budget = self.task.job, self.task.budget
        is_winning_a_game = bool(job.thinker) and self.floor > 0
        if is_winning_a_game and self.from_book:
            return
        soft = job.limits.soft_seconds
        self.prover.allow(
            budget,
            soft and soft - budget.elapsed(),
            _NODES_TO_HURRY_A_WIN if is_winning_a_game else None,
        )
        while self.floor < self.ceiling:
            self.report()
            self._ask((self.floor + self.ceiling + 1) // 2)

    def find_line(self) -> None:
        if self.floor < self.ceiling:
            return
        self.prover.allow(self.task.budget, nodes=_NODES_FOR_THE_LINE)
        score = self.floor
        while len(self.line) < self._plies_left():
            score = -score
            played = self.played + "".join(COLUMN_NAMES[each] for each in self.line).encode()
            column = self.prover.move_reaching(Connect4Position(played), score)
            assert column is not None
            self.line.append(column)

    def report(self) -> None:
        thought = self.thought()
        if (thought.win_in, thought.pv) != self._reported:
            self._reported = thought.win_in, thought.pv
            self.task.report(thought)

    def thought(self) -> SearchResult:
        """Until the range has closed, the distance is the longest that it may be."""
        plies, sign = self._plies_left(), (self.floor > 0) - (self.ceiling < 0)
        line = tuple(COLUMN_NAMES[column] for column in self.line)
        spent = self.task.budget.nodes, self.task.budget.elapsed()
        return SearchResult(line[0], sign * (WIN_SCORE - plies), sign * plies, plies, *spent, line)

    def _ask(self, target: int) -> bool:
        column = self.prover.move_reaching(Connect4Position(self.played), target, self.columns)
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


def _prover_for(task: SearchContext) -> Prover:
    """A job limited by nodes gets an empty table, so that its answer is repeatable."""
    size, nodes = task.memory.size_in_bytes, task.job.limits.nodes
    if nodes:
        return Prover(min(size, 8 * nodes))
    return task.memory.keep((Prover, task.job.thinker), lambda: Prover(size))
