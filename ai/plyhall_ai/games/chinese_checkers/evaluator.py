"""The Chinese checkers evaluator: each seat's distance to go, against each other seat's."""

import cython
from cython import int as i32
from cython.cimports.plyhall_ai.core.scores import MAX_EVAL
from cython.cimports.plyhall_ai.search.multiplayer.evaluator import MultiplayerEvaluator
from cython.cimports.plyhall_games.builtin.chinese_checkers import board as holes
from cython.cimports.plyhall_games.builtin.chinese_checkers.board import HOLES, MAX_PLAYERS, Holes
from cython.cimports.plyhall_games.builtin.chinese_checkers.position import ChineseCheckersPosition
from cython.cimports.plyhall_games.core.intrinsics import count_bits

from plyhall_games.builtin.chinese_checkers import star


def _cost(place: star.Place, tip: star.Place) -> int:
    """The cost of a marble's place. Stragglers and the sides cost extra, having fewer hops."""
    steps = place.steps_to(tip)
    # The tip, the middle of the board and the hole span a triangle, whose area tells the last.
    area = (tip.column - 12) * (place.row - 8) - (tip.row - 8) * (place.column - 12)
    aside = abs(area) / 16
    return round(60 * steps + 2.5 * steps**2 + 6 * aside**2 + 60 * (steps > 3))


_COSTS = cython.declare(
    cython.int[726], [_cost(place, tip) for tip in star.TIPS for place in star.PLACES]
)
# What a move takes off a seat's costs. Allowing for the turns that a seat has to wait keeps the
# score from swinging with each ply.
_USUAL_GAIN = cython.declare(i32, 330)
_STEPS_BETWEEN = cython.declare(
    cython.uchar[14641], [one.steps_to(other) for one in star.PLACES for other in star.PLACES]
)
_GOALS = cython.declare(Holes[6])
for _corner, _holes in enumerate(star.CORNERS):
    for _hole in _holes:
        holes.toggle(cython.address(_GOALS[_corner]), _hole)


class ChineseCheckersEvaluator(MultiplayerEvaluator):
    def __init__(self, position: ChineseCheckersPosition) -> None:
        super().__init__(position, position.board.seats)
        self.game = position
        self.allows_pruning = True
        self.is_path_dependent = True  # The key leaves out the round, and the last one ends a game.
        self.breadth = 4  # Seeing one's own next move is worth more than a wide choice.

    def evaluate_seats(self, scores: cython.p_int) -> i32:
        """Writes each seat's mean lead over the others, as a utility is its mean result."""
        costs = cython.declare(cython.int[MAX_PLAYERS])
        seat: i32
        other: i32
        for seat in range(self.seats):
            wait: i32 = (seat - self.game.board.mover + self.seats) % self.seats
            costs[seat] = self._way_to_go(seat) + _USUAL_GAIN * wait // self.seats
        for seat in range(self.seats):
            total: i32 = 0
            for other in range(self.seats):
                total += max(-MAX_EVAL, min(costs[other] - costs[seat], MAX_EVAL))
            scores[seat] = total // (self.seats - 1)
        return 0

    def is_settled(self, seat: i32) -> cython.bint:
        return self.game.board.places[seat] != holes.UNPLACED or self.game.is_over()

    def result(self, seat: i32) -> i32:
        return MAX_EVAL * self.game.net_wins(seat) // (self.seats - 1)

    def score_moves(
        self, moves: cython.p_int, scores: cython.p_int, count: i32, depth: i32
    ) -> cython.void:
        costs: cython.p_int = _COSTS + HOLES * self.game.goals[self.game.board.mover]
        index: i32
        for index in range(count):
            gain: i32 = costs[holes.origin_of(moves[index])] - costs[holes.target_of(moves[index])]
            scores[index] = 200 * gain

    def _way_to_go(self, seat: i32) -> i32:
        if self.game.board.places[seat] != holes.UNPLACED:
            # Outweighs the cost of any seat still playing.
            return 2 * MAX_EVAL * self.game.standing(seat)
        goal: i32 = self.game.goals[seat]
        marbles: Holes = self.game.board.marbles[seat]
        cost: i32 = 20 * _steps_to_gaps(marbles, _GOALS[goal])
        while not holes.is_empty(cython.address(marbles)):
            cost += _COSTS[HOLES * goal + holes.take_first(cython.address(marbles))]
        return cost


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _steps_to_gaps(marbles: Holes, goal: Holes) -> i32:
    """The last marble's distance to the last gap, since `_cost` ignores sideways steps.

    The board's length is taken off, so that one gap never looks worse than two.
    """
    straggler = cython.declare(Holes)
    gap = cython.declare(Holes)
    half: i32
    for half in range(2):
        straggler.halves[half] = marbles.halves[half] & ~goal.halves[half]
        gap.halves[half] = goal.halves[half] & ~marbles.halves[half]
    if count_bits(gap.halves[0]) + count_bits(gap.halves[1]) != 1:
        return 0
    origin: i32 = holes.take_first(cython.address(straggler))
    return _STEPS_BETWEEN[HOLES * origin + holes.take_first(cython.address(gap))] - 16
