"""Tit for tat: plyhall match prisoners_dilemma.csv:rounds=100 py:tit_for_tat.py ai random"""

from plyhall import Bot, Turn


class TitForTat(Bot):
    def move(self, turn: Turn) -> str:
        last_round = turn.history[-2:]  # A round's moves are in the order of the seats.
        return last_round[1 - turn.seat] if last_round else "cooperate"
