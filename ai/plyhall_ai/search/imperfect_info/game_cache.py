"""All that a worker has worked out about one game, which it keeps from job to job."""

from collections import Counter, OrderedDict
from collections.abc import Sequence
from typing import NamedTuple

from plyhall_ai.search.imperfect_info.background_solver import Draft, Solution
from plyhall_ai.search.imperfect_info.consistent_histories import Decision, Knowledge
from plyhall_ai.search.imperfect_info.opponent_model import OpponentModel
from plyhall_ai.solving.equilibrium.zero_sum import Policy
from plyhall_games.core.game import AnyGame
from plyhall_games.core.repeated_game import RepeatedGame, role_of
from plyhall_protocol.jobs.job import JobFailed

_GAMES_KEPT = 4
_RESPONSES_KEPT = 16
# An opponent may change, and fitting takes longer with each hand.
_HANDS_REMEMBERED = 300
# Leaving the equilibrium is a risk, so it must promise this share of the greatest stake.
_LEAST_GAIN = 0.01

_Hands = tuple[tuple[int, Knowledge], ...]


class Situation(NamedTuple):
    role: int
    """The seat's place in the hand."""
    knowledge: Knowledge
    finished: _Hands
    """The seat's role in each earlier hand, and what it knew at the end."""


class Student:
    def __init__(self, single: AnyGame) -> None:
        self.single = single
        self.solution = Solution(single)
        self._starts = [Knowledge.at_the_start(single, role) for role in (0, 1)]
        self._responses: OrderedDict[tuple[int, _Hands], Policy] = OrderedDict()
        self._draft_responded_to: Draft | None = None

    def situation(self, seat: int, seen: Sequence[str], hands: int) -> Situation:
        """Raises `JobFailed`, which quotes no move: a log must not show a seat's cards."""
        role, finished = seat, list[tuple[int, Knowledge]]()
        knowledge = self._starts[role]
        for number, move in enumerate(seen, start=1):
            if move not in knowledge.sequels:
                raise JobFailed(f"move {number} is nothing that this seat could have seen")
            knowledge = knowledge.sequels[move]
            if knowledge.is_over and len(finished) + 1 < hands:
                finished.append((role, knowledge))
                role = role_of(seat, len(finished))
                knowledge = self._starts[role]
        if knowledge.turn is None:
            raise JobFailed(
                "the game is over" if knowledge.is_over else "it is not this seat's turn"
            )
        return Situation(role, knowledge, tuple(finished))

    def response(self, draft: Draft, situation: Situation) -> Policy:
        """The best against the opponent as it has played so far, or else the equilibrium."""
        role, hands = situation.role, situation.finished[-_HANDS_REMEMBERED:]
        if draft is not self._draft_responded_to:
            self._draft_responded_to = draft
            self._responses.clear()
        key = role, hands
        if key not in self._responses:
            self._responses[key] = _respond(draft, role, hands) if hands else draft.policy
            if len(self._responses) > _RESPONSES_KEPT:
                self._responses.popitem(last=False)
        return self._responses[key]


def _respond(draft: Draft, role: int, hands: _Hands) -> Policy:
    tallies = {1 - own: Counter(end for each, end in hands if each == own) for own in (0, 1)}
    model, tree, other = OpponentModel(draft.policy, tallies), draft.duel.tree, 1 - role
    expected = {
        (other, where.observation): {
            move: model.chance_of(other, Decision(where.observation, where.moves, move))
            for move in where.moves
        }
        for where in tree.sets
        if where.seat == other
    }
    response = draft.duel.best_response(role, expected)
    is_worth_it = response.value - draft.values[role] > _LEAST_GAIN * tree.greatest_stake
    return response.policy if is_worth_it else draft.policy


_students: OrderedDict[object, Student] = OrderedDict()


def student_of(game: AnyGame) -> Student:
    """Kept apart from a worker's `Memory`, or each chess move would make it solve poker afresh."""
    single = game.single if isinstance(game, RepeatedGame) else game
    key = type(single) if isinstance(game, RepeatedGame) else game
    if key not in _students:
        _students[key] = Student(single)
        if len(_students) > _GAMES_KEPT:
            _students.popitem(last=False)[1].solution.abandon()
    _students.move_to_end(key)
    return _students[key]
