"""Looks one ply ahead at Chinese checkers: the move that gains most steps, with ties by chance."""

import random

import plyhall
from plyhall_games.builtin.chinese_checkers import star


def steps_gained(move: str, seat: int, seats: int) -> int:
    """How much nearer a move brings its marble to the far tip."""
    if move == "pass":
        return 0
    tip = star.TIPS[star.goal_of(star.CORNERS_IN_PLAY[seats][seat])]
    origin, target = (star.PLACES[star.NAMES.index(hole)] for hole in move.split("-"))
    return origin.steps_to(tip) - target.steps_to(tip)


class Greedy(plyhall.Bot):
    def move(self, turn: plyhall.Turn) -> str:
        seats = len(turn.rules.facts.seats)
        return max(
            turn.legal_moves,
            key=lambda move: (steps_gained(move, turn.seat, seats), random.random()),
        )
