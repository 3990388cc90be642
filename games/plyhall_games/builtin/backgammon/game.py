"""Backgammon's facts, and the rules interface over its compiled plays."""

import math
from collections.abc import Hashable, Sequence
from fractions import Fraction
from typing import NamedTuple

from plyhall_games.builtin.backgammon import notation, view
from plyhall_games.builtin.backgammon.movegen import legal_plays, most_to_lose
from plyhall_games.builtin.backgammon.position_id import read_position, write_position
from plyhall_games.builtin.backgammon.state import SEATS, START, State, pips
from plyhall_games.core.errors import IllegalMove, MalformedMove, quoted
from plyhall_games.core.game import CHANCE, Facts, Game
from plyhall_games.core.registry import register
from plyhall_games.core.view import MoveView, View

_FACES = range(1, 7)
_ROLLS = tuple(f"{high}{low}" for high in _FACES for low in range(1, high + 1))
_ROLL_PROBABILITIES = tuple(
    Fraction(1 if high == low else 2, 36) for high, low in map(tuple, _ROLLS)
)
# White's die comes first, so this roll also says who begins.
_OPENING_ROLLS = tuple(f"{white}{black}" for white in _FACES for black in _FACES if white != black)
_ENDINGS = {1: "bearing off", 2: "gammon", 3: "backgammon"}


class _Observation(NamedTuple):
    state: State
    viewer: int


@register
class Backgammon(Game[State, str]):
    """Cubeless backgammon. An action is a roll or a whole play, as text."""

    facts = Facts(
        name="backgammon",
        title="Backgammon",
        seats=SEATS,
        chance=True,
        max_utility=3,
        score_scale=100,
        prominence=5,
        rules="Move your checkers from point 24 towards point 1, one by each die, or four times "
        "on a double. Two opposing checkers block a point; a lone one is hit, and must enter again "
        "from the bar before any other moves. Once all yours are on points 1 to 6, bear them off. "
        "The first to finish wins 1 point: 2 if the loser has borne off none, and 3 if the loser "
        "is also still on the bar or in the winner's home. There is no doubling cube.",
        move_help="Write a play as 8/5 6/5, 24/13, bar/22, 6/off or 8/5(2).",
    )

    def initial_state(self) -> State:
        return START

    def player(self, state: State) -> int:
        return state.seat if state.dice or state.is_over else CHANCE

    def actions(self, state: State) -> Sequence[str]:
        if state.is_over:
            return ()
        if state.dice is None:
            return _OPENING_ROLLS if state.is_opening else _ROLLS
        return notation.PlayTexts(state, legal_plays(state.own, state.other, state.dice)[::-1])

    def probabilities(self, state: State) -> Sequence[Fraction | float]:
        return super().probabilities(state) if state.is_opening else _ROLL_PROBABILITIES

    def successor(self, state: State, action: str) -> State:
        if state.dice is None:
            return state.rolled(*map(int, self.parse_move(state, action)))
        route = notation.read_play(state, action)[0]
        return State(route.other, route.own, 1 - state.seat)

    def is_end(self, state: State) -> bool:
        return state.is_over

    def utility(self, state: State) -> Sequence[float]:
        if not state.is_over:
            raise ValueError("only an end state has a utility")
        return self.forfeit(state, state.seat, "the rules")

    def forfeit(self, state: State, seat: int, reason: str) -> Sequence[float]:
        """A forfeit costs the most that could still be lost, so that it never escapes a gammon."""
        points = most_to_lose(state.side(seat), state.side(1 - seat))
        return (points, -points) if seat else (-points, points)

    def end_reason(self, state: State) -> str:
        return _ENDINGS[most_to_lose(state.own, state.other)]

    def evaluate(self, state: State) -> float:
        """An estimate from the pip counts alone, for bots. The built-in AI uses a network."""
        white, black = pips(state.side(0)), pips(state.side(1))
        return math.tanh(8 * (black - white) / (black + white))

    def parse_move(self, state: State, text: str) -> str:
        if state.is_over:
            raise IllegalMove("the game is over")
        if state.dice:
            return notation.play_text(state, notation.read_play(state, text)[0])
        roll = notation.read_roll(text)
        if roll is None:
            raise MalformedMove(f"{quoted(text)} is not a roll; the dice come next, as in 31")
        if state.is_opening and roll[0] == roll[1]:
            raise IllegalMove("the opening roll is never a double")
        return "{}{}".format(*(roll if state.is_opening else sorted(roll, reverse=True)))

    def split_moves(self, text: str) -> list[str]:
        return notation.split_moves(text)

    def position_text(self, state: State) -> str:
        return write_position(state)

    def parse_position(self, text: str) -> State:
        return read_position(text)

    def move_view(self, state: State, action: str) -> MoveView:
        if state.dice is None:
            return MoveView(label="-".join(action), steps=(action,))
        return view.play_view(state, action, notation.read_one_of_many(state, action))

    def observation(self, state: State, seat: int | None) -> Hashable:
        """The state and the viewer, since each seat numbers the points from its own home."""
        return _Observation(state, seat or 0)

    def view(self, observation: Hashable) -> View:
        assert isinstance(observation, _Observation)
        return view.board_view(*observation)
