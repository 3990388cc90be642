"""Each entrant's big blinds per 100 hands, in a poker match, and the 95% interval.

The unit of evidence is one batch of deals, as the entrant played it from every seat.
"""

from collections import Counter, defaultdict

from plyhall_games.core.betting import AnyBettingGame
from plyhall_server.matches.pairing import ScheduledGame
from plyhall_server.matches.statistics import RunningMean
from plyhall_server.matches.table_setup import DEFAULT_REASONS
from plyhall_server.table.equity_scoring import batch_count
from plyhall_server.table.events import Ended


class WinRates:
    """Counts the results of a match with a fixed number of hands in each game."""

    def __init__(self, poker: AnyBettingGame) -> None:
        self._per_chip = 100 / (poker.big_blind * poker.hands)
        self._batch_count = batch_count(poker)
        self._games: Counter[int] = Counter()
        self._chips: defaultdict[int, float] = defaultdict(float)
        self._means: defaultdict[int, RunningMean] = defaultdict(RunningMean)
        self._open_sets: defaultdict[tuple[int, int], list[list[float]]] = defaultdict(list)

    def record(self, scheduled: ScheduledGame, ending: Ended) -> None:
        assert ending.utilities is not None
        if ending.reason in DEFAULT_REASONS:
            return  # No hand was dealt, and its nominal stake would swamp those that were.
        for seat, entrant in enumerate(scheduled.entrants):
            self._games[entrant] += 1
            self._chips[entrant] += ending.utilities[seat]
            chips = [batch[seat] for batch in ending.batches if batch]
            chips += [0.0] * (self._batch_count - len(chips))
            chips[0] += ending.utilities[seat] - sum(chips)  # What a forfeit cost or gave.
            games = self._open_sets[scheduled.set_number, entrant]
            games.append(chips)
            if len(games) == len(scheduled.entrants):
                del self._open_sets[scheduled.set_number, entrant]
                for by_game in zip(*games, strict=True):
                    self._means[entrant].add(sum(by_game) / len(games) * self._batch_count)

    def rate(self, entrant: int) -> float | None:
        """From whole sets, like its interval. Only until one is whole does a lone game count."""
        if (mean := self._means[entrant].mean) is not None:
            return mean * self._per_chip
        games = self._games[entrant]
        return self._chips[entrant] / games * self._per_chip if games else None

    def error(self, entrant: int) -> float | None:
        error = self._means[entrant].error
        return None if error is None else error * self._per_chip
