"""Plays a blueprint at a real table, by translating between real bets and the blueprint's."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from plyhall_ai.games.holdem.advice import Advice, Followed, without_rare_moves
from plyhall_ai.games.holdem.betting import CALL, FOLD, Betting
from plyhall_ai.games.holdem.blueprint import Blueprint, StoredStrategy
from plyhall_ai.games.holdem.card_abstraction import hand_classes
from plyhall_ai.games.holdem.hands import Floats
from plyhall_games.builtin.holdem.hand import BOARD_SIZES

_WIDEST_GAP = 4
"""Two sizes that differ by a greater factor say little about a bet between them."""
_NEAR_SIZE = 1.75
_NEAR_ALL_IN = 1.3
_NEAR_DEPTH = 1.6
_RARE = 0.02


class Reading(NamedTuple):
    """One way to read the hand so far as a hand of the blueprint."""

    weight: float
    strategy: StoredStrategy
    betting: Betting


@dataclass(frozen=True)
class BlueprintPlan:
    """It keeps every reading of an odd bet, with its weight, where others would draw one by lot."""

    blueprint: Blueprint
    readings: tuple[Reading, ...]

    @classmethod
    def at_start(cls, blueprint: Blueprint, seats: int) -> "BlueprintPlan":
        strategy, betting = blueprint.strategy, blueprint.root
        for _ in range(blueprint.seats - seats):
            strategy, betting = strategy.children[FOLD], betting.after(FOLD)
        return cls(blueprint, (Reading(1, strategy, betting),))

    def advise(self, betting: Betting, board: tuple[int, ...]) -> Advice | None:
        if not (readings := self._fitting(betting)):
            return None
        shares: dict[int, Floats] = {}
        values: dict[int, Floats] = {}
        for reading in readings:  # The heaviest comes first, so its values are the ones kept.
            buckets = self._buckets(board)
            rows = self._probabilities(reading, board), reading.strategy.values[:, buckets]
            for abstract, share, value in zip(reading.strategy.moves, *rows, strict=True):
                move = _real_move(abstract, reading.betting, betting)
                shares[move] = shares.get(move, 0) + reading.weight * share
                values.setdefault(move, value)
        moves = tuple(sorted(shares))
        probabilities = np.array([shares[move] for move in moves])
        probabilities /= probabilities.sum(axis=0)
        return Advice(moves, probabilities, np.array([values[move] for move in moves]))

    def follow(self, betting: Betting, board: tuple[int, ...], move: int) -> Followed | None:
        meanings, following, real = [], [], betting.after(move)
        for reading in self._fitting(betting):
            strategy, probabilities = reading.strategy, self._probabilities(reading, board)
            for abstract, share in translate(
                move, betting, strategy.moves, reading.betting
            ).items():
                weight, then = reading.weight * share, reading.betting.after(abstract)
                meanings.append((weight, probabilities[strategy.moves.index(abstract)]))
                is_alike = then.street == betting.street or _are_as_deep(then, real)
                if abstract in strategy.children and is_alike:
                    following.append(Reading(weight, strategy.children[abstract], then))
        following.sort(key=lambda reading: -reading.weight)
        return Followed(meanings, replace(self, readings=tuple(following))) if meanings else None

    def _fitting(self, betting: Betting) -> list[Reading]:
        """The readings in which the same seat is to move, against the same others."""
        missing = self.blueprint.seats - len(betting.stacks)
        place = {seat: seat + missing * (seat > 1) for seat in betting.live}
        return [
            reading
            for reading in self.readings
            if betting.mover is not None
            and (reading.betting.mover, reading.betting.street)
            == (place[betting.mover], betting.street)
            and reading.betting.live == list(place.values())
        ]

    def _buckets(self, board: tuple[int, ...]) -> np.ndarray:
        street = BOARD_SIZES.index(len(board))
        return np.asarray(self.blueprint.buckets[street, hand_classes(board)])

    def _probabilities(self, reading: Reading, board: tuple[int, ...]) -> Floats:
        return without_rare_moves(reading.strategy.probabilities, _RARE)[:, self._buckets(board)]


def translate(
    move: int, real: Betting, moves: tuple[int, ...], abstract: Betting
) -> dict[int, float]:
    """The blueprint's moves for a real one, with their weights. It is empty if none is near."""
    if move <= CALL:
        return {move: 1} if move in moves else {}
    size, sizes = (
        real.share_of(move),
        {each: abstract.share_of(each) for each in moves if each > CALL},
    )
    if move == real.all_in:
        is_near = abstract.all_in in sizes and _ratio(size, sizes[abstract.all_in]) <= _NEAR_ALL_IN
        return {abstract.all_in: 1} if is_near else {}
    if exact := [each for each in sizes if _real_move(each, abstract, real) == move]:
        return {exact[0]: 1}
    lower = max((each for each in sizes if sizes[each] <= size), default=None)
    upper = min((each for each in sizes if sizes[each] > size), default=None)
    if lower and upper and sizes[upper] <= _WIDEST_GAP * sizes[lower]:
        share = pseudo_harmonic(size, sizes[lower], sizes[upper])
        return {lower: share, upper: 1 - share}
    near = [each for each in (lower, upper) if each and _ratio(size, sizes[each]) <= _NEAR_SIZE]
    return {near[0]: 1} if near else {}


def pseudo_harmonic(size: float, lower: float, upper: float) -> float:
    """How far a bet counts as the lower of two sizes, in pots (Ganzfried and Sandholm)."""
    return (upper - size) * (1 + lower) / ((upper - lower) * (1 + size))


def _real_move(move: int, abstract: Betting, real: Betting) -> int:
    if move <= CALL or not real.can_raise:
        return min(move, CALL) if real.to_call else CALL
    share = abstract.share_of(move)
    scaled = real.raise_by(share)
    is_all_in = move == abstract.all_in and real.share_of(real.all_in) <= _NEAR_DEPTH * share
    return real.all_in if is_all_in or _NEAR_DEPTH * scaled > real.all_in else scaled


def _are_as_deep(first: Betting, second: Betting) -> bool:
    """Whether the stacks stand in about the same ratio to the pot."""
    depths = first.all_in / first.pot, second.all_in / second.pot
    return min(depths) > 0 and _ratio(*depths) <= _NEAR_DEPTH


def _ratio(first: float, second: float) -> float:
    return max(first, second) / min(first, second)
