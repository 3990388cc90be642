"""Looks ahead with the game's rules: it plays each move out at random, and picks the best total.

plyhall match connect4 py:playout_bot.py random --movetime 0.2
"""

import itertools
import random
import time
from collections.abc import Hashable

import plyhall


class PlayoutBot(plyhall.Bot):
    def move(self, turn: plyhall.Turn) -> str:
        rules, state = turn.rules, turn.state
        seconds = 1.0 if turn.time_left is None else turn.time_left / (2 if turn.per_move else 30)
        deadline = time.monotonic() + min(seconds, 1.0)
        totals = dict.fromkeys(rules.actions(state), 0.0)
        for action in itertools.cycle(totals):
            totals[action] += self.play_out(turn, rules.successor(state, action))
            if time.monotonic() > deadline:
                break
        return rules.move_text(state, max(totals, key=totals.__getitem__))

    def play_out(self, turn: plyhall.Turn, state: Hashable) -> float:
        rules = turn.rules
        while not rules.is_end(state):
            state = rules.successor(state, random.choice(rules.actions(state)))
        return rules.utility(state)[turn.seat]
