"""A bot that uses all that the first release offered one. Never edit it."""

import random

import plyhall


class FirstReleaseBot(plyhall.Bot):
    def __init__(self):
        self.luck = random.Random(1)

    async def move(self, turn):
        rules = plyhall.load_game(turn.game)
        assert turn.time_left == turn.clocks[turn.seat] <= turn.per_move + turn.increment
        if not rules.facts.hidden_information:
            state = rules.parse_position(turn.start) if turn.start else rules.initial_state()
            for move in turn.history:
                state = rules.successor(state, rules.parse_move(state, move))
            assert state == turn.state and rules.player(state) == turn.seat
            assert turn.position == turn.rules.position_text(state)
            assert set(turn.legal_moves) == {
                rules.move_text(state, a) for a in rules.actions(state)
            }
        is_long = len(turn.history) > 8
        endings = [move for move in ("pass", "accept") if is_long and move in turn.legal_moves]
        return self.luck.choice(endings or turn.legal_moves)
