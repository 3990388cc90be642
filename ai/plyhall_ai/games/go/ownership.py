"""An estimate, from rollouts, of who owns each point and how far the game is from its end."""

import cython
from cython import int as i32
from cython import pointer
from cython.cimports.plyhall_games.builtin.go import board as go
from cython.cimports.plyhall_games.builtin.go.board import POINTS, Board
from cython.cimports.plyhall_games.builtin.go.playout.tactics import is_bad_self_atari
from cython.cimports.plyhall_games.builtin.go.position import GoPosition
from cython.cimports.plyhall_games.builtin.go.scoring import (
    OwnershipTally,
    count_areas,
    estimate_ownership,
    remove_dead,
)

_SECURE_OWNERSHIP = 0.4


class OwnershipEstimate:
    """The lead, the win rate and the unsettled points, for the seat to move."""

    def __init__(self, position: GoPosition) -> None:
        board: pointer[Board] = cython.address(position.board)
        tally = cython.declare(OwnershipTally)
        cleared = cython.declare(Board)
        owners = cython.declare(cython.int[POINTS])
        estimate_ownership(board, position.area_komi(), cython.address(tally))
        remove_dead(board, cython.address(tally), cython.address(cleared))
        black_lead = count_areas(cython.address(cleared), owners) - position.area_komi()
        self.lead: float = black_lead * go.sign_of(board.mover)
        """In points, by the count that would be proposed now."""
        self.win_rate: float = tally.black_wins if board.mover == go.BLACK else 1 - tally.black_wins
        """The fraction of rollouts won."""
        self.open_points = 0
        """How many points are still to be taken, or might change hands."""
        point: i32
        for point in range(POINTS):
            if owners[point] != go.EMPTY:
                security = tally.ownership[point] * go.sign_of(owners[point])
                self.open_points += security < _SECURE_OWNERSHIP
            elif board.colour[point] == go.EMPTY:
                self.open_points += _is_sensible(board, point)


def sensible_moves(position: GoPosition) -> set[str]:
    """The moves that neither fill an eye nor give away a chain."""
    board: pointer[Board] = cython.address(position.board)
    points = [board.empties[index] for index in range(board.empty_count)]
    return {position.move_text(point) for point in points if _is_sensible(board, point)}


@cython.cfunc
def _is_sensible(board: pointer[Board], point: i32) -> cython.bint:
    is_waste: cython.bint = go.is_eye(board, point, board.mover) or is_bad_self_atari(board, point)
    return go.is_playable(board, point) and not is_waste
