"""Who plays whom, from which seat and opening. It follows from the settings and the results."""

import math
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from plyhall_protocol.client.matches import MatchSettings

Pairing = tuple[int, ...]

_MAX_SWISS_TRIALS = 20_000


class Fixture(NamedTuple):
    number: int
    entrants: tuple[int, ...]
    """By seat."""
    opening: int
    set_number: int
    """The number of the first of the games that share this pairing and opening."""


class Schedule:
    """A round robin or a gauntlet is one round. Swiss rounds are added as earlier ones end."""

    def __init__(self, settings: MatchSettings, seats: int) -> None:
        self.byes: list[int] = []
        self._settings = settings
        self._seats = seats
        self._pairings: list[Pairing] = []
        rounds = settings.rounds if settings.format == "swiss" else 1
        self._round_size = pairings_a_round(settings, seats)
        self.planned = rounds * self._round_size * settings.games

    @property
    def made(self) -> int:
        """How many fixtures are known so far."""
        return len(self._pairings) * self._settings.games

    def add_round(self, points: Sequence[float]) -> Iterator[Fixture]:
        """Its fixtures in playing order: all pairings play an opening before any plays another."""
        everyone, first = range(len(points)), len(self._pairings)
        if self._settings.format == "swiss":
            self._pairings += self._swiss_round(points)
        elif self._settings.format == "gauntlet":
            self._pairings += [(0, *rest) for rest in combinations(everyone[1:], self._seats - 1)]
        else:
            self._pairings += combinations(everyone, self._seats)
        games, last = self._settings.games, len(self._pairings)
        return (
            self.fixture(pairing * games + game)
            for start in range(0, games, self._seats)
            for pairing in range(first, last)
            for game in range(start, min(start + self._seats, games))
        )

    def fixture(self, number: int) -> Fixture:
        games = self._settings.games
        index, game = divmod(number, games)
        opening, rotation = divmod(game, self._seats)
        opening += index // self._round_size * math.ceil(games / self._seats)
        # Where the games do not divide among the seats, pairings take turns at the extra one.
        shift = (rotation + (index if games % self._seats else 0)) % self._seats
        pairing = self._pairings[index]
        if opening % 2:
            # With three seats or more it matters whom one follows, which rotation never changes.
            pairing = (pairing[0], *reversed(pairing[1:]))
        return Fixture(number, pairing[shift:] + pairing[:shift], opening, number - rotation)

    def _swiss_round(self, points: Sequence[float]) -> list[Pairing]:
        """Neighbours in the standings meet, but not twice where that can be avoided."""
        ranking = sorted(range(len(points)), key=lambda entrant: -points[entrant])
        if len(ranking) % 2:
            self.byes.append(min(reversed(ranking), key=self.byes.count))
            ranking.remove(self.byes[-1])
        met = {frozenset(pairing) for pairing in self._pairings}
        trials = iter(range(_MAX_SWISS_TRIALS))

        def pair_off(waiting: list[int]) -> list[Pairing] | None:
            if not waiting:
                return []
            leader, *others = waiting
            for rival in others:
                if frozenset((leader, rival)) in met:
                    continue
                if next(trials, None) is None:
                    return None
                if (rest := pair_off([each for each in others if each != rival])) is not None:
                    return [(leader, rival), *rest]
            return None

        return pair_off(ranking) or list(zip(ranking[::2], ranking[1::2], strict=True))


def pairings_a_round(settings: MatchSettings, seats: int) -> int:
    count = len(settings.entrants)
    if settings.format == "swiss":
        return count // 2
    return (
        math.comb(count - 1, seats - 1)
        if settings.format == "gauntlet"
        else math.comb(count, seats)
    )
