"""Sees its own move and the reply, counts the pieces, and otherwise plays at random."""

import random
from collections.abc import Hashable

import plyhall

CHESS_WORTH = {"P": 1, "N": 3, "B": 3, "R": 5, "Q": 9}
WON = 1000


def first_seats_lead(game: str, position: str) -> float:
    if game == "chess":
        board = position.split()[0]
        return sum(
            worth * (board.count(letter) - board.count(letter.lower()))
            for letter, worth in CHESS_WORTH.items()
        )
    if game == "checkers":
        sides = {side[0]: side[1:] for side in position.split(":")[1:]}
        black, white = (
            bool(pieces) + pieces.count(",") + pieces.count("K") / 2
            for pieces in (sides["B"], sides["W"])
        )
        return black - white
    return 0


class CarefulBeginner(plyhall.Bot):
    def move(self, turn: plyhall.Turn) -> str:
        rules = turn.rules

        def worth(state: Hashable, replies: bool) -> float:
            if rules.is_end(state):
                return WON * rules.utility(state)[turn.seat]
            if replies:
                return min(worth(rules.successor(state, a), False) for a in rules.actions(state))
            return first_seats_lead(turn.game, rules.position_text(state)) * (1 - 2 * turn.seat)

        actions = list(rules.actions(turn.state))
        random.Random(" ".join(turn.history)).shuffle(actions)
        best = max(actions, key=lambda action: worth(rules.successor(turn.state, action), True))
        return rules.move_text(turn.state, best)
