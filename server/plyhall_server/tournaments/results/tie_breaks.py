"""Buchholz, Sonneborn-Berger and direct encounter, by FIDE's regulations C.07 of 1 March 2026.

At a table of three or more, each other player is an opponent, beaten, tied or lost to, and the
round counts as the mean of those encounters.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from statistics import fmean
from typing import NamedTuple, TypeAlias

from plyhall_server.tournaments.core.events import STAND_IN
from plyhall_server.tournaments.core.state import Game

_DRAW = 0.5


class Encounter(NamedTuple):
    opponent: str
    score: float


class RoundResult(NamedTuple):
    """What one player did in one round. The default is a round for which they were not paired."""

    score: float = 0
    encounters: tuple[Encounter, ...] = ()
    is_played: bool = False
    is_voluntary: bool = True
    """Whether it went unplayed by the player's own doing: a requested bye or a forfeit."""


Card: TypeAlias = Sequence[RoundResult]
"""A player's results, one for each round."""


def round_result(game: Game, seat: int) -> RoundResult:
    assert game.result is not None
    scores, absent = game.result.scores, game.result.absent
    if bye := game.pairing.bye:
        return RoundResult(scores[0], is_voluntary=bye == "requested")
    own = scores[seat]
    encounters = tuple(
        Encounter(name, 0 if seat in absent else (own > other) + (own == other) * _DRAW)
        for index, (name, other) in enumerate(zip(game.players, scores, strict=True))
        if index != seat and name != STAND_IN
    )
    is_played = seat not in absent and len(scores) - len(absent) > 1
    return RoundResult(own, encounters, is_played, is_voluntary=seat in absent)


def adjusted_score(card: Card) -> float:
    """A player's score as it counts for opponents (article 16.3).

    Requested byes that only voluntarily unplayed rounds follow count as draws.
    """
    last_present = max((i for i, each in enumerate(card) if not each.is_voluntary), default=-1)
    return sum(
        _DRAW if index > last_present and not each.encounters else each.score
        for index, each in enumerate(card)
    )


def swiss_tie_breaks(card: Card, adjusted: Mapping[str, float]) -> tuple[float, float]:
    """Buchholz and Sonneborn-Berger.

    An unplayed round counts as a game against a dummy with the player's own score, capped at the
    scheduled opponent's or, for a bye, at a draw in every round (article 16.4).
    """
    own = sum(each.score for each in card)
    buchholz = sonneborn_berger = 0.0
    for each in card:
        terms = [
            (adjusted[name] if each.is_played else min(own, adjusted[name]), score)
            for name, score in each.encounters
        ] or [(min(own, _DRAW * len(card)), each.score)]
        buchholz += sum(strength for strength, _ in terms) / len(terms)
        sonneborn_berger += sum(strength * score for strength, score in terms) / len(terms)
    return buchholz, sonneborn_berger


def round_robin_sonneborn_berger(card: Card, scores: Mapping[str, float]) -> float:
    """With pairings fixed beforehand, a forfeit counts as a game (article 15.2)."""
    return sum(
        scores[name] * score / len(each.encounters)
        for each in card
        for name, score in each.encounters
    )


def direct_encounter(
    tied: Sequence[str], cards: Mapping[str, Card], *, counts_forfeits: bool
) -> list[list[str]]:
    """Orders tied players by their games against each other (article 6), in groups still tied."""
    if len(tied) == 1:
        return [list(tied)]
    members = set(tied)
    results = {name: _mean_scores(cards[name], members, counts_forfeits) for name in tied}
    totals = {name: round(sum(results[name]), 6) for name in tied}
    missing = {name: len(tied) - 1 - len(results[name]) for name in tied}
    order = sorted(tied, key=lambda name: -totals[name])
    if any(missing.values()):
        # Only those who would stay ahead whatever the missing games' results are placed.
        placed = 0
        while placed < len(order) - 1 and all(
            totals[order[placed]] > totals[name] + missing[name] for name in order[placed + 1 :]
        ):
            placed += 1
        groups = [*([name] for name in order[:placed]), order[placed:]]
    else:
        groups = [list(group) for _, group in groupby(order, totals.__getitem__)]
    if len(groups) == 1:
        return [list(tied)]
    return [
        still_tied
        for group in groups
        for still_tied in direct_encounter(group, cards, counts_forfeits=counts_forfeits)
    ]


def _mean_scores(card: Card, opponents: set[str], counts_forfeits: bool) -> list[float]:
    """The mean score against each of these opponents whom the player has met."""
    scores: defaultdict[str, list[float]] = defaultdict(list)
    counted: Iterable[RoundResult] = (each for each in card if each.is_played or counts_forfeits)
    for each in counted:
        for name, score in each.encounters:
            if name in opponents:
                scores[name].append(score)
    return [fmean(each) for each in scores.values()]
