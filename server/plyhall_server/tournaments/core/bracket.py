"""Reads a knockout's ties from its games: who has gone through, and which game is needed next."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import Final, NamedTuple

from plyhall_server.tournaments.core.state import Game

DECIDER: Final = 3
"""The leg after the main game and two tie-break games. A draw in it sends the second seat on."""


class Verdict(NamedTuple):
    """How a tie stands."""

    is_settled: bool
    winner: str | None = None
    """Missing from a settled tie if both players forfeited."""


def ties(games: Iterable[Game]) -> dict[int, list[Game]]:
    """One round's games, by their place in the bracket."""
    grouped = defaultdict(list)
    for game in games:
        grouped[game.pairing.tie or 0].append(game)
    return grouped


def verdict(legs: Sequence[Game]) -> Verdict:
    """Judges a tie of two players. A forfeit in any leg loses it."""
    totals: Counter[str] = Counter()
    for game in legs:
        if (result := game.result) is None:
            break
        if game.pairing.bye or result.absent:
            present = [name for seat, name in enumerate(game.players) if seat not in result.absent]
            return Verdict(True, next(iter(present), None))
        totals.update(game.players[seat] for seat in (0, 1) if result.scores[seat] == 1)
        first, second = game.players
        if game.pairing.leg != 1 and totals[first] != totals[second]:
            return Verdict(True, max(game.players, key=totals.__getitem__))
        if game.pairing.leg == DECIDER:
            return Verdict(True, second)
    return Verdict(False)
