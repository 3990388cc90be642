"""A match's schedule: who plays whom, from which seat and opening.

It is not stored, but follows from the settings and the results.
"""

import math
from collections.abc import Generator, Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from plyhall_protocol.client.matches import MatchSettings
from plyhall_server.matches import swiss_pairing

Pairing = tuple[int, ...]


class ScheduledGame(NamedTuple):
    """One game of the schedule."""

    number: int
    entrants: tuple[int, ...]
    """By seat."""
    opening: int
    set_number: int
    """The number of the first of the games that share this pairing and opening."""


class Schedule:
    """The games in numbered order. A Swiss grows by rounds; other formats are a single round."""

    def __init__(self, settings: MatchSettings, seats: int, first_games: int = 0) -> None:
        """`first_games` is what `settings.games` was at the start, if it has been changed."""
        self.byes: list[int] = []
        self._settings = settings
        self._seats = seats
        self._pairings: list[Pairing] = []
        self._first_games = first_games or settings.games
        self._round_size = _pairings_per_round(settings, seats)

    @property
    def planned(self) -> int:
        rounds = self._settings.rounds if self._settings.format == "swiss" else 1
        return rounds * self._round_size * self._settings.games

    def resize(self, settings: MatchSettings) -> None:
        """Takes another number of games, or of a Swiss's rounds. Every game keeps its number."""
        self._settings = settings

    def includes(self, number: int) -> bool:
        """Whether a game is within the match's length, which may have been cut."""
        return self._place(number)[1] < self._settings.games

    @property
    def made(self) -> int:
        """How many games are known so far."""
        return len(self._pairings) * self._settings.games

    def add_round(self, points: Sequence[float]) -> Generator[None, None, Iterator[ScheduledGame]]:
        """Steps that pair a round, and return its games in playing order, opening by opening."""
        everyone, first = range(len(points)), len(self._pairings)
        if self._settings.format == "swiss":
            pairings, bye = yield from swiss_pairing.pair_round(points, self._pairings, self.byes)
            self._pairings += pairings
            if bye is not None:
                self.byes.append(bye)
        elif self._settings.format == "gauntlet":
            self._pairings += [(0, *rest) for rest in combinations(everyone[1:], self._seats - 1)]
        else:
            self._pairings += combinations(everyone, self._seats)
        return self.games(first)

    def games(self, first_pairing: int = 0) -> Iterator[ScheduledGame]:
        """The games that are known so far, in playing order."""
        games, last = self._settings.games, len(self._pairings)
        return (
            self.game(self._number(pairing, game))
            for start in range(0, games, self._seats)
            for pairing in range(first_pairing, last)
            for game in range(start, min(start + self._seats, games))
        )

    def game(self, number: int) -> ScheduledGame:
        games = self._first_games
        index, game = self._place(number)
        opening, rotation = divmod(game, self._seats)
        opening += index // self._round_size * math.ceil(games / self._seats)
        # Where the games do not divide among the seats, pairings take turns at the extra one.
        shift = (rotation + (index if games % self._seats else 0)) % self._seats
        pairing = self._pairings[index]
        if opening % 2:
            # With three seats or more it matters whom one follows, which rotation never changes.
            pairing = (pairing[0], *reversed(pairing[1:]))
        set_number = self._number(index, game - rotation)
        return ScheduledGame(number, pairing[shift:] + pairing[:shift], opening, set_number)

    def _number(self, pairing: int, game: int) -> int:
        """A pairing's first games have a run of numbers. Those added later follow them all."""
        if game < self._first_games:
            return pairing * self._first_games + game
        return game * self._round_size + pairing

    def _place(self, number: int) -> tuple[int, int]:
        """The inverse of `_number`."""
        if self._settings.format == "swiss" or number < self._round_size * self._first_games:
            return divmod(number, self._first_games)
        game, pairing = divmod(number, self._round_size)
        return pairing, game


def _pairings_per_round(settings: MatchSettings, seats: int) -> int:
    count = len(settings.entrants)
    if settings.format == "swiss":
        return count // 2
    return (
        math.comb(count - 1, seats - 1)
        if settings.format == "gauntlet"
        else math.comb(count, seats)
    )
