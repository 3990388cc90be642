"""Goofspiel, in which both seats bid at once. Play it with: plyhall play goofspiel.py"""

from typing import NamedTuple

from plyhall import CHANCE, Facts, SimultaneousGame, View


class State(NamedTuple):
    hands: tuple[tuple[int, ...], ...]
    deck: tuple[int, ...]
    prize: int | None = None
    points: tuple[int, int] = (0, 0)


def without(cards, card):
    return tuple(each for each in cards if each != card)


def listed(cards):
    return " ".join(map(str, cards)) or "none"


class Goofspiel(SimultaneousGame):
    facts = Facts(
        name="goofspiel",
        title="Goofspiel",
        chance=True,
        options={"cards": 7},
        rules="A prize is turned up, and both players bid a card for it at once. The higher bid "
        "scores the prize, and equal bids discard it. The player with more points wins.",
        move_help="A move is the card that you bid.",
    )

    def __init__(self, cards):
        if not 2 <= cards <= 13:
            raise ValueError("cards must be from 2 to 13")
        self.suit = tuple(range(1, cards + 1))

    def initial_state(self):
        return State(hands=(self.suit, self.suit), deck=self.suit)

    def movers(self, state):
        return (CHANCE,) if state.prize is None else (0, 1)

    def actions_of(self, state, seat):
        return state.deck if seat == CHANCE else state.hands[seat]

    def joint_successor(self, state, actions):
        hands, deck, prize, points = state
        if prize is None:
            return State(hands, without(deck, actions[0]), actions[0], points)
        first, second = actions
        hands = without(hands[0], first), without(hands[1], second)
        points = points[0] + prize * (first > second), points[1] + prize * (second > first)
        return State(hands, deck, None, points)

    def is_end(self, state):
        return not state.hands[0]

    def utility(self, state):
        first, second = state.points
        return (0, 0) if first == second else (1, -1) if first > second else (-1, 1)

    def end_reason(self, state):
        return f"points ({state.points[0]} to {state.points[1]})"

    def view(self, state):
        seats = zip(self.facts.seats, state.points, state.hands, strict=True)
        lines = [
            f"{seat} has {points} points, and holds {listed(hand)}" for seat, points, hand in seats
        ]
        return View(
            notes=(f"Prize: {state.prize or '-'}", f"To come: {listed(state.deck)}", *lines)
        )
