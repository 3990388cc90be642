"""Plays any game, badly.

plyhall match connect4 py:random_bot.py ai:level=1
"""

import random

import plyhall


class RandomBot(plyhall.Bot):
    def move(self, turn: plyhall.Turn) -> str:
        return random.choice(turn.legal_moves)
