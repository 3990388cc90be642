"""A race with a die. Play it with: plyhall play dice_race.py"""

from typing import NamedTuple

from plyhall import CHANCE, Facts, Game, grid_view

GOAL = 12


class State(NamedTuple):
    squares: tuple[int, int] = (0, 0)
    mover: int = 0
    is_rolling: bool = False


class DiceRace(Game):
    facts = Facts(
        name="race",
        title="Dice race",
        seats=("X", "O"),
        chance=True,
        rules="Walk three squares, or roll a die: a 5 or a 6 takes you that far, and anything "
        "else one square. The first to reach the last square wins.",
        move_help="Moves are walk and roll.",
    )

    def initial_state(self):
        return State()

    def player(self, state):
        return CHANCE if state.is_rolling else state.mover

    def actions(self, state):
        return [1, 2, 3, 4, 5, 6] if state.is_rolling else ["walk", "roll"]

    def successor(self, state, action):
        if action == "roll":
            return state._replace(is_rolling=True)
        squares = list(state.squares)
        gain = {"walk": 3, 5: 5, 6: 6}.get(action, 1)
        squares[state.mover] = min(squares[state.mover] + gain, GOAL)
        return State(tuple(squares), 1 - state.mover)

    def is_end(self, state):
        return GOAL in state.squares

    def utility(self, state):
        return (1, -1) if state.squares[0] == GOAL else (-1, 1)

    def evaluate(self, state):
        return (state.squares[0] - state.squares[1]) / GOAL

    def view(self, state):
        lanes = zip("XO", state.squares, strict=True)
        return grid_view(["." * square + mark + "." * (GOAL - square) for mark, square in lanes])
