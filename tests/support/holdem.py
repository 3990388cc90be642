"""Hands of hold'em with chosen cards."""

import random

from plyhall_games.builtin.holdem import dealer, notation
from plyhall_games.builtin.holdem.cards import parse_cards
from plyhall_games.builtin.holdem.hand import Stakes
from plyhall_games.core.game import CHANCE

# Against the board, each of these beats the next.
HOLES = "AsAh KsKh QsQh JsJh 8s8h 6s6h"
BOARD = "2c 7d 9c Td 3d"


def played(stacks, bets="", holes=HOLES, board=BOARD, ante=0):
    """A hand at 50/100 after some bets, with commas. The last seat has the button."""
    count = len(stacks)
    blinds = (100, 50) if count == 2 else (50, 100, 0, 0, 0, 0)[:count]
    hand = dealer.new_hand(Stakes(count - 1, tuple(stacks), blinds, (ante,) * count, 100))
    held, board = [list(parse_cards(each)) for each in holes.split()], list(parse_cards(board))
    bets = list(filter(None, bets.split(",")))
    while hand.stage != "over" and (bets or hand.stage != "betting"):
        if hand.stage == "betting":
            move = notation.parse_bet(hand, bets.pop(0))
        elif hand.stage == "showdown":
            move = dealer.showdown_move(hand)
        else:
            source = held[hand.waiting[0]] if hand.stage == "holes" else board
            move = dealer.dealing(hand, source.pop(0))
        hand = dealer.after(hand, move)
    assert not bets
    return hand


def random_game(game, seed):
    """Each state of a game with its move. Calls are likely, so that many hands are shown down."""
    rng, state = random.Random(seed), game.initial_state()
    while not game.is_end(state):
        move = rng.choice(game.actions(state))
        if game.player(state) != CHANCE and rng.random() < 0.6:
            move = game.parse_move(state, "call")
        yield state, move
        state = game.successor(state, move)


def last_state(game, steps):
    return game.successor(*steps[-1])
