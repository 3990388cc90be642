"""Looks one ply ahead at Chinese checkers: the move that gains most steps, with ties by chance."""

import random

import plyhall
from benchmarks.checkers_oracles import steps_gained


class Greedy(plyhall.Bot):
    def move(self, turn: plyhall.Turn) -> str:
        seats = len(turn.rules.facts.seats)
        return max(
            turn.legal_moves,
            key=lambda move: (steps_gained(move, turn.seat, seats), random.random()),
        )
