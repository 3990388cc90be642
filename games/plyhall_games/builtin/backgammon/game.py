"""Backgammon's facts, and the rules interface over its compiled plays."""

import dataclasses
import math
from collections.abc import Hashable, Sequence
from fractions import Fraction
from typing import NamedTuple

from plyhall_games.builtin.backgammon import decisions, notation, view
from plyhall_games.builtin.backgammon.movegen import legal_plays, most_to_lose
from plyhall_games.builtin.backgammon.position_id import read_position, write_position
from plyhall_games.builtin.backgammon.rules import MAX_CUBE, MAX_MATCH_LENGTH, Rules
from plyhall_games.builtin.backgammon.state import SEATS, START, State, pips
from plyhall_games.core.concessions import GainedConcessions
from plyhall_games.core.errors import IllegalMove, MalformedMove, quoted
from plyhall_games.core.game import CHANCE, Facts, Game
from plyhall_games.core.registry import register
from plyhall_games.core.spec import HasEquivalentSpecs
from plyhall_games.core.view import MoveView, View

_FACES = range(1, 7)
_ROLLS = tuple(f"{high}{low}" for high in _FACES for low in range(1, high + 1))
_ROLL_PROBABILITIES = tuple(
    Fraction(1 if high == low else 2, 36) for high, low in map(tuple, _ROLLS)
)
# White's die comes first, so this roll also says who begins.
_OPENING_ROLLS = tuple(f"{white}{black}" for white in _FACES for black in _FACES if white != black)
_SWITCH = {"true": True, "false": False}
_PLAYS_PER_POINT = 15
_USUAL_LENGTHS = 1, 3, 5, 7, 9, 11, 13, 15, 17, 21, 25


class _Observation(NamedTuple):
    state: State
    viewer: int


@register
class Backgammon(Game[State, str], GainedConcessions, HasEquivalentSpecs):
    """One game, or a whole match. An action is a roll, a whole play or a decision, as text."""

    facts = Facts(
        name="backgammon",
        title="Backgammon",
        seats=SEATS,
        chance=True,
        max_utility=3,
        score_scale=100,
        options={
            "cube": "auto",
            "match": 0,
            "crawford": "true",
            "jacoby": "false",
            "beavers": "false",
        },
        variants=("cube=true", "match=3", "match=7"),
        settings={
            "Play": {
                "": "One game, no cube",
                "cube=true": "Money game",
                "beavers=true,cube=true,jacoby=true": "Money, Jacoby and beavers",
                **{f"match={length}": f"Match to {length}" for length in _USUAL_LENGTHS},
            }
        },
        concessions=tuple(decisions.CONCESSIONS.values()),
        prominence=5,
        rules="Move your checkers from point 24 towards point 1, one by each die, or four times "
        "on a double. Two opposing checkers block a point; a lone one is hit, and must enter again "
        "from the bar before any other moves. Once all yours are on points 1 to 6, bear them off. "
        "The first to finish wins 1 point: 2 if the loser has borne off none, and 3 if the loser "
        "is also still on the bar or in the winner's home. With the cube, you may double the "
        "stake before you roll: your opponent drops and loses the old stake, or takes and alone "
        "may double next. A match has the cube, and goes on until one side has enough points.",
        move_help="Write a play as 8/5 6/5, 24/13, bar/22, 6/off or 8/5(2).",
    )

    def __init__(
        self,
        cube: str = "auto",
        match: int = 0,
        crawford: str = "true",
        jacoby: str = "false",
        beavers: str = "false",
    ) -> None:
        self.rules = rules = Rules(
            has_cube=match > 0 if cube == "auto" else _is_on("cube", cube),
            match_length=match,
            crawford=_is_on("crawford", crawford),
            jacoby=_is_on("jacoby", jacoby),
            beavers=_is_on("beavers", beavers),
        )
        if not 0 <= match <= MAX_MATCH_LENGTH:
            raise ValueError(f"a match is to between 1 and {MAX_MATCH_LENGTH} points, not {match}")
        if (rules.jacoby or rules.beavers) and (match or not rules.has_cube):
            raise ValueError("jacoby and beavers are for money play: cube=true, without match")
        if not (rules.crawford or match):
            raise ValueError("crawford is a rule of matches; add a length, as in match=7")
        self.predates_concessions = rules.is_plain
        if not rules.is_plain:
            self.facts = dataclasses.replace(
                self.facts,
                max_utility=1 if match else 3 * MAX_CUBE,
                usual_moves=_PLAYS_PER_POINT * match * (1 + rules.has_cube),
            )

    @property
    def spec(self) -> str:
        return self.rules.spec

    def initial_state(self) -> State:
        return START

    def player(self, state: State) -> int:
        return state.decider if state.dice or state.phase or state.is_over else CHANCE

    def actions(self, state: State) -> Sequence[str]:
        if state.is_over:
            return ()
        if state.phase:
            return decisions.choices(self.rules, state)
        if state.dice is None:
            return _OPENING_ROLLS if state.is_opening else _ROLLS
        return notation.PlayTexts(state, legal_plays(state.own, state.other, state.dice)[::-1])

    def probabilities(self, state: State) -> Sequence[Fraction | float]:
        return super().probabilities(state) if state.is_opening else _ROLL_PROBABILITIES

    def successor(self, state: State, action: str) -> State:
        if state.phase or action in decisions.WORDS:
            return decisions.after_word(self.rules, state, self.parse_move(state, action))
        if state.dice is None:
            return state.rolled(*map(int, self.parse_move(state, action)))
        route = notation.read_play(state, action)[0]
        return self.rules.after_play(state, route.own, route.other)

    def is_end(self, state: State) -> bool:
        return state.is_over

    def utility(self, state: State) -> Sequence[float]:
        if not state.is_over:
            raise ValueError("only an end state has a utility")
        winner, points, _ = self.rules.result(state)
        return self._loss(1 - winner, points)

    def forfeit(self, state: State, seat: int, reason: str) -> Sequence[float]:
        """A forfeit costs the most that could still be lost, so that it never escapes a gammon."""
        size = most_to_lose(state.side(seat), state.side(1 - seat))
        return self._loss(seat, self.rules.points(state, size))

    def _loss(self, loser: int, points: int) -> tuple[int, int]:
        """A match is worth 1, whatever its score."""
        stake = 1 if self.rules.match_length else points
        return (stake, -stake) if loser else (-stake, stake)

    def end_reason(self, state: State) -> str:
        reason = self.rules.result(state).reason
        if not self.rules.match_length:
            return reason
        return f"{reason} (match score {max(state.score)}-{min(state.score)})"

    def episode(self, state: State) -> int:
        return state.game_number - 1

    def evaluate(self, state: State) -> float:
        """An estimate from the pip counts alone, for bots. The built-in AI uses a network."""
        white, black = pips(state.side(0)), pips(state.side(1))
        lead = state.cube * math.tanh(8 * (black - white) / (black + white))
        if length := self.rules.match_length:
            return math.tanh(2 * (state.score[0] - state.score[1] + lead) / length)
        return lead

    def parse_move(self, state: State, text: str) -> str:
        if state.is_over:
            raise IllegalMove("the game is over")
        if word := decisions.read_word(self.rules, state, text):
            return word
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
        return write_position(state, self.rules)

    def parse_position(self, text: str) -> State:
        return read_position(text, self.rules)

    def move_view(self, state: State, action: str) -> MoveView:
        if action in decisions.WORDS:
            return MoveView(label=action, steps=(action,))
        if state.dice is None:
            return MoveView(label="-".join(action), steps=(action,))
        return view.play_view(state, action, notation.read_one_of_many(state, action))

    def observation(self, state: State, seat: int | None) -> Hashable:
        """The state and the viewer, since each seat numbers the points from its own home."""
        return _Observation(state, seat or 0)

    def view(self, observation: Hashable) -> View:
        assert isinstance(observation, _Observation)
        return view.board_view(self.rules, *observation)


def _is_on(option: str, text: str) -> bool:
    if text.lower() not in _SWITCH:
        raise ValueError(f"{option} is true or false, not {quoted(text)}")
    return _SWITCH[text.lower()]
