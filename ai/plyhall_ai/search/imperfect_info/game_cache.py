"""What a worker has computed about each game, which it keeps from job to job."""

from collections import Counter, OrderedDict
from collections.abc import Sequence
from typing import NamedTuple

from plyhall_ai.search.imperfect_info.background_solver import BackgroundSolver, PolicySnapshot
from plyhall_ai.search.imperfect_info.consistent_histories import (
    ConsistentHistories,
    History,
    OpponentDecision,
)
from plyhall_ai.search.imperfect_info.opponent_model import OpponentModel
from plyhall_ai.solving.equilibrium.zero_sum import Policy
from plyhall_games.core.game import AnyGame
from plyhall_games.core.repeated_game import RepeatedGame, seat_in_hand
from plyhall_protocol.jobs.job import JobFailed

_MAX_GAMES = 4
_MAX_RESPONSES = 16
# An opponent may change, and fitting takes longer with each hand.
_MAX_HANDS = 300
# Leaving the equilibrium is a risk, so it must promise this fraction of the greatest stake.
_MIN_GAIN = 0.01

_Hands = tuple[tuple[int, ConsistentHistories], ...]


class CurrentHand(NamedTuple):
    """What a seat knows when it is to move in a series of hands."""

    role: int
    """The seat's place in the hand."""
    consistent: ConsistentHistories
    finished: _Hands
    """The seat's role in each earlier hand, and what it knew at the end."""
    seen: tuple[str, ...]
    """This hand's moves."""


class GameCache:
    """One game's solver, consistent histories and recent best responses."""

    def __init__(self, single: AnyGame) -> None:
        self.single = single
        self.solver = BackgroundSolver(single)
        start = [History(single.initial_state())]
        self._starts = [
            ConsistentHistories(single, role, start) for role in range(len(single.facts.seats))
        ]
        self._responses: OrderedDict[tuple[int, _Hands], Policy] = OrderedDict()
        self._responses_snapshot: PolicySnapshot | None = None

    def current_hand(self, seat: int, seen: Sequence[str], hands: int) -> CurrentHand:
        """Replays the moves as the seat saw them. Errors quote none: a log must not show cards."""
        role, finished = seat, list[tuple[int, ConsistentHistories]]()
        consistent, first = self._starts[role], 0
        for number, move in enumerate(seen, start=1):
            if move not in consistent.successors:
                raise JobFailed(f"move {number} is nothing that this seat could have seen")
            consistent = consistent.successors[move]
            if consistent.is_over and len(finished) + 1 < hands:
                finished.append((role, consistent))
                role = seat_in_hand(seat, len(finished))
                consistent, first = self._starts[role], number
        if not consistent.turns:
            raise JobFailed(
                "the game is over" if consistent.is_over else "it is not this seat's turn"
            )
        return CurrentHand(role, consistent, tuple(finished), tuple(seen[first:]))

    def response(self, snapshot: PolicySnapshot, current_hand: CurrentHand) -> Policy:
        """The best response to the opponent so far, or the equilibrium if that gains little."""
        role, hands = current_hand.role, current_hand.finished[-_MAX_HANDS:]
        if snapshot is not self._responses_snapshot:
            self._responses_snapshot = snapshot
            self._responses.clear()
        key = role, hands
        if key not in self._responses:
            self._responses[key] = (
                _exploiting_policy(snapshot, role, hands) if hands else snapshot.policy
            )
            if len(self._responses) > _MAX_RESPONSES:
                self._responses.popitem(last=False)
        return self._responses[key]


def _exploiting_policy(snapshot: PolicySnapshot, role: int, hands: _Hands) -> Policy:
    counts = {1 - own: Counter(end for each, end in hands if each == own) for own in (0, 1)}
    model, tree, other = OpponentModel(snapshot.policy, counts), snapshot.tree, 1 - role
    expected = {
        (other, infoset.observation): {
            move: model.probability_of(
                other, OpponentDecision(infoset.observation, infoset.moves, move)
            )
            for move in infoset.moves
        }
        for infoset in tree.sets
        if infoset.seat == other
    }
    assert snapshot.zero_sum, "only games of two seats and a zero sum are played in hands"
    response = snapshot.zero_sum.best_response(role, expected)
    gains_enough = response.value - snapshot.values[role] > _MIN_GAIN * tree.max_abs_utility
    return response.policy if gains_enough else snapshot.policy


_caches: OrderedDict[object, GameCache] = OrderedDict()


def cache_for(game: AnyGame) -> GameCache:
    """The game's cache. It is outside `WorkerCache`, where any chess job would evict it."""
    single = game.single if isinstance(game, RepeatedGame) else game
    key = type(single) if isinstance(game, RepeatedGame) else game
    if key not in _caches:
        _caches[key] = GameCache(single)
        if len(_caches) > _MAX_GAMES:
            _caches.popitem(last=False)[1].solver.close()
    _caches.move_to_end(key)
    return _caches[key]
