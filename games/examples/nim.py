"""Nim. Play it with: plyhall play nim.py"""

from typing import NamedTuple

from plyhall import Facts, Game, View


class State(NamedTuple):
    heaps: tuple[int, ...]
    mover: int


class Nim(Game):
    facts = Facts(
        name="nim",
        title="Nim",
        options={"heaps": 3},
        rules="Take any number of sticks from one heap. Whoever takes the last stick wins.",
        move_help="Name a heap and how many to take, such as b2.",
    )

    def __init__(self, heaps=3):
        if not 1 <= heaps <= 8:
            raise ValueError("heaps must be from 1 to 8")
        self.names = "abcdefgh"[:heaps]

    def initial_state(self):
        return State(heaps=tuple(range(3, 3 + len(self.names))), mover=0)

    def player(self, state):
        return state.mover

    def actions(self, state):
        heaps = enumerate(state.heaps)
        return [(heap, taken) for heap, size in heaps for taken in range(1, size + 1)]

    def successor(self, state, action):
        heap, taken = action
        heaps = list(state.heaps)
        heaps[heap] -= taken
        return State(tuple(heaps), 1 - state.mover)

    def is_end(self, state):
        return not any(state.heaps)

    def utility(self, state):
        return (-1, 1) if state.mover == 0 else (1, -1)  # The mover has nothing left to take.

    def move_text(self, state, action):
        heap, taken = action
        return f"{self.names[heap]}{taken}"

    def end_reason(self, state):
        return "the last stick"

    def view(self, state):
        heaps = zip(self.names, state.heaps, strict=True)
        return View(notes=tuple(f"{name}  {'| ' * size}" for name, size in heaps))
