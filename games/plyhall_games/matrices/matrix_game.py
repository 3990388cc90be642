"""A matrix as a game that can be played, once or for several rounds."""

from collections.abc import Hashable, Sequence
from functools import cached_property
from typing import Final, NamedTuple

from plyhall_games.core.game import AnyGame, Facts
from plyhall_games.core.registry import GameFactory
from plyhall_games.core.scores import with_utility_scale
from plyhall_games.core.simultaneous import (
    SimultaneousGame,
    TurnBasedGame,
    as_written,
    turn_based_facts,
)
from plyhall_games.core.view import View
from plyhall_games.matrices.matrix import Matrix
from plyhall_games.trees.exact_numbers import Exact
from plyhall_games.trees.tree_game import MOVE_HELP

MAX_ROUNDS: Final = 1_000
_MAX_MOVES = 8_000  # Each takes up to two events, and a table holds 20,000.
_MAX_CELLS_SHOWN = 36
_MAX_GRID_WIDTH = 60


class Totals(NamedTuple):
    """How far a repeated matrix has been played."""

    rounds: int
    payoffs: tuple[Exact, ...]
    last: tuple[str, ...] = ()
    """Each seat's strategy in the latest round."""


class MatrixGame(SimultaneousGame[Totals, str]):
    """All seats choose a strategy in each round. A seat's utility is its total payoff."""

    def __init__(self, matrix: Matrix, name: str, rounds: int = 1) -> None:
        most = min(MAX_ROUNDS, _MAX_MOVES // len(matrix.seats))
        if not 1 <= rounds <= most:
            raise ValueError(f"rounds must be from 1 to {most:,}")
        self.matrix, self.rounds = matrix, rounds
        largest = max(max(max(cell), -min(cell)) for cell in matrix.payoffs)
        facts = Facts(
            name=name,
            title=matrix.title or name,
            seats=matrix.seats,
            zero_sum=matrix.is_constant_sum and sum(matrix.payoffs[0]) == 0,
            max_utility=float(largest * rounds) or 1,
            options={"rounds": 1},
            rules=matrix.comment or "All choose at once, and are paid what the matrix says.",
            move_help=MOVE_HELP,
        )
        self.facts = with_utility_scale(facts)

    @cached_property
    def stage_game(self) -> TurnBasedGame:
        return TurnBasedGame(MatrixGame(self.matrix, self.facts.name))

    def initial_state(self) -> Totals:
        return Totals(0, (0,) * len(self.matrix.seats))

    def actions_of(self, state: Totals, seat: int) -> Sequence[str]:
        return self.matrix.strategies[seat]

    def joint_successor(self, state: Totals, actions: tuple[str, ...]) -> Totals:
        pairs = zip(self.matrix.strategies, actions, strict=True)
        gains = self.matrix[[names.index(action) for names, action in pairs]]
        payoffs = tuple(total + gain for total, gain in zip(state.payoffs, gains, strict=True))
        return Totals(state.rounds + 1, payoffs, actions)

    def is_end(self, state: Totals) -> bool:
        return state.rounds == self.rounds

    def utility(self, state: Totals) -> Sequence[float]:
        return list(map(float, state.payoffs))

    def forfeit(self, state: Totals, seat: int, reason: str) -> Sequence[float]:
        """With a general sum, each of the others gets its worst payoff in the rounds that remain.

        A larger award would swamp a tournament that is decided by total payoff.
        """
        if self.facts.zero_sum:
            return super().forfeit(state, seat, reason)
        worst = map(min, zip(*self.matrix.payoffs, strict=True))
        left = self.rounds - state.rounds
        totals = [
            float(total + left * each) for total, each in zip(state.payoffs, worst, strict=True)
        ]
        totals[seat] = -self.facts.max_utility
        return totals

    def end_reason(self, state: Totals) -> str:
        return f"the last round (payoffs {_listed(state.payoffs)})"

    def view(self, observation: Hashable) -> View:
        assert isinstance(observation, Totals)
        notes = self._payoff_lines()
        if observation.rounds:
            seats = zip(self.matrix.seats, observation.last, observation.payoffs, strict=True)
            notes += [
                f"{seat} chose {last}, and has {_listed([total])}" for seat, last, total in seats
            ]
        if self.rounds > 1 and not self.is_end(observation):
            notes.append(f"Round {observation.rounds + 1} of {self.rounds}")
        return View(notes=tuple(notes))

    def _payoff_lines(self) -> list[str]:
        """A grid for two seats if it is narrow, and else a line for each cell if they are few."""
        matrix = self.matrix
        if len(matrix.payoffs) > _MAX_CELLS_SHOWN:
            return []
        if len(matrix.seats) == 2:
            grid = [["", *matrix.strategies[1]]]
            for row, name in enumerate(matrix.strategies[0]):
                grid.append(
                    [name, *(_listed(matrix[row, each]) for each in range(matrix.shape[1]))]
                )
            widths = [max(map(len, column)) for column in zip(*grid, strict=True)]
            lines = ["   ".join(map(str.ljust, row, widths)).rstrip() for row in grid]
            if max(map(len, lines)) <= _MAX_GRID_WIDTH:
                return [*lines, ""]
        cells = matrix.cells()
        return [
            *(f"{', '.join(matrix.names(each))}: {_listed(matrix[each])}" for each in cells),
            "",
        ]


def matrix_factory(matrix: Matrix, name: str) -> GameFactory:
    return GameFactory(
        turn_based_facts(MatrixGame(matrix, name).facts),
        lambda rounds: TurnBasedGame(MatrixGame(matrix, name, rounds)),
    )


def one_round(game: AnyGame) -> AnyGame | None:
    """If the game is a matrix: a single round of it, which is the same object every time."""
    rules = as_written(game)
    return rules.stage_game if isinstance(rules, MatrixGame) else None


def _listed(payoffs: Sequence[Exact]) -> str:
    return ", ".join(f"{float(payoff):g}" for payoff in payoffs)
