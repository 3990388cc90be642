"""Small games in plain Python, each with one of the features that chess lacks."""

from fractions import Fraction

from plyhall_games.core.game import CHANCE, Facts, Game
from plyhall_games.core.registry import register
from plyhall_games.core.view import View


@register
class Sticks(Game):
    """Take one to three sticks; the last one wins. A multiple of four is lost."""

    facts = Facts(name="sticks", options={"count": 10})

    def __init__(self, count=10):
        if count < 1:
            raise ValueError("count must be at least 1")
        self.count = count

    def initial_state(self):
        return self.count, 0

    def player(self, state):
        return state[1]

    def actions(self, state):
        return range(1, min(3, state[0]) + 1)

    def successor(self, state, action):
        return state[0] - action, 1 - state[1]

    def is_end(self, state):
        return state[0] == 0

    def utility(self, state):
        return (1, -1) if state[1] == 1 else (-1, 1)


@register
class Picks(Game):
    """Take a number from either end; an even one earns another turn. The margin is the utility."""

    facts = Facts(name="picks", max_utility=40)

    def initial_state(self):
        return (3, 8, 1, 4, 7, 2, 5, 6), 0, 0

    def player(self, state):
        return state[1]

    def actions(self, state):
        return ["left", "right"]

    def successor(self, state, action):
        row, seat, margin = state
        taken, rest = (row[0], row[1:]) if action == "left" else (row[-1], row[:-1])
        return rest, seat ^ taken % 2, margin + (-taken if seat else taken)

    def is_end(self, state):
        return not state[0]

    def utility(self, state):
        return state[2], -state[2]

    def evaluate(self, state):
        return state[2]


@register
class DiceRace(Game):
    """Three seats. Step one square, or gamble on none or three; the first to four wins."""

    facts = Facts(name="dice-race", seats=("Red", "Green", "Blue"), chance=True, max_utility=2)

    def initial_state(self):
        return (0, 0, 0), 0, False

    def player(self, state):
        return CHANCE if state[2] else state[1]

    def actions(self, state):
        return [0, 3] if state[2] else ["step", "gamble"]

    def probabilities(self, state):
        return [Fraction(2, 3), Fraction(1, 3)]

    def successor(self, state, action):
        squares, seat, _ = state
        if action == "gamble":
            return squares, seat, True
        gain = 1 if action == "step" else action
        moved = tuple(square + gain * (each == seat) for each, square in enumerate(squares))
        return moved, (seat + 1) % 3, False

    def is_end(self, state):
        return max(state[0]) >= 4

    def utility(self, state):
        return [2 if square >= 4 else -1 for square in state[0]]


@register
class SecretCard(Game):
    """The holder is dealt a card and makes a claim; the guesser names the card."""

    facts = Facts(
        name="secret-card", seats=("Holder", "Guesser"), chance=True, hidden_information=True
    )

    def initial_state(self):
        return ()

    def player(self, state):
        return (CHANCE, 0, 1)[len(state)]

    def actions(self, state):
        return (["king", "jack"], ["boast", "shrug"], ["high", "low"])[len(state)]

    def successor(self, state, action):
        return (*state, action)

    def is_end(self, state):
        return len(state) == 3

    def utility(self, state):
        return (-1, 1) if (state[0] == "king") == (state[2] == "high") else (1, -1)

    def observation(self, state, seat):
        return tuple(self.describe(state[:ply], action, seat) for ply, action in enumerate(state))

    def describe(self, state, action, seat):
        return "a card" if not state and seat != 0 else action

    def view(self, observation):
        return View(notes=observation)

    def position_text(self, state):
        return " ".join(state)

    def parse_position(self, text):
        return tuple(text.split())
