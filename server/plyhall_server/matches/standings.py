"""A match's schedule and standings, kept in step with its results. It does no I/O."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from itertools import permutations

from msgspec.structs import replace

from plyhall_protocol.client.matches import Forfeit, ForfeitCause, MatchSettings, Standing
from plyhall_protocol.client.replies import MatchReport
from plyhall_server.common.cpu_quota import CpuShare, Steps
from plyhall_server.matches import tie_breaks
from plyhall_server.matches.pairing import Schedule, ScheduledGame
from plyhall_server.matches.statistics import RunningMean, SequentialTest, estimate
from plyhall_server.matches.win_rates import WinRates
from plyhall_server.table.events import Ended
from plyhall_server.table.seat_owners import entrant_owner

_MAX_FORFEITS_LISTED = 50


class Standings:
    """Counts each result, adds rounds when they are due, and builds the match report."""

    def __init__(
        self,
        settings: MatchSettings,
        seats: int,
        earlier: Mapping[int, tuple[str, Ended]],
        first_games: int = 0,
        win_rates: WinRates | None = None,
    ) -> None:
        """`earlier` holds the results of a match that is being resumed."""
        self.pairing: Steps = iter(())
        """What is left of pairing the next round. Run it in slices, or it is done when needed."""
        self._settings = settings
        self._seats = seats
        self._schedule = Schedule(settings, seats, first_games)
        self._played_beyond = 0
        """The games that had been played past the length to which the match was cut."""
        self._played: set[int] = set()
        self._unplayed: Iterator[ScheduledGame] = iter(())
        entrants = range(len(settings.entrants))
        self._tallies: list[Counter[str]] = [Counter() for _ in entrants]
        self._points = [0.0 for _ in entrants]
        self._against: defaultdict[tuple[int, int], float] = defaultdict(float)
        self._open_sets: defaultdict[tuple[int, int], list[float]] = defaultdict(list)
        self._complete_sets: list[Counter[float]] = [Counter() for _ in entrants]
        self._utilities = [0.0 for _ in entrants]
        self._open_utilities: defaultdict[tuple[int, int], float] = defaultdict(float)
        self._mean_utilities = [RunningMean() for _ in entrants]
        self._win_rates = win_rates
        self._endings: Counter[str] = Counter()
        self._forfeits: list[Forfeit] = []
        self._forfeit_count = 0
        self._fallbacks: Counter[int] = Counter()
        self._forfeit_causes: list[dict[str, ForfeitCause]] = [{} for _ in entrants]
        self._broken = {each for each in entrants if settings.entrants[each].fault}
        self._sprt = SequentialTest(settings.sprt) if settings.sprt else None
        self._untested: dict[int, float] = {}
        self._next_to_test = 0
        self._add_round_if_due()
        for number in sorted(earlier):
            self.record(number, *earlier[number])
        self._finish_pairing()

    @property
    def games_played(self) -> int:
        return len(self._played)

    @property
    def is_settled(self) -> bool:
        """Whether no more games need begin."""
        decided = self._sprt is not None and self._sprt.verdict is not None
        return decided or len(self._played) == self._planned

    @property
    def _planned(self) -> int:
        return self._schedule.planned + self._played_beyond

    def resize(self, settings: MatchSettings) -> None:
        """Takes another length. `next_unplayed` then begins again from the first game."""
        self._finish_pairing()
        self._settings = settings
        self._schedule.resize(settings)
        self._played_beyond = len(self._played) - sum(map(self._schedule.includes, self._played))
        self._unplayed = self._schedule.games()
        self._add_round_if_due()

    def game(self, number: int) -> ScheduledGame:
        if number >= self._schedule.made:
            self._finish_pairing()
        return self._schedule.game(number)

    def next_unplayed(self) -> ScheduledGame | None:
        """Returns each game once. There may be more when the round in progress ends."""
        self._finish_pairing()
        return next((each for each in self._unplayed if each.number not in self._played), None)

    def is_due(self, number: int) -> bool:
        """Whether a game has yet to be played."""
        return number not in self._played and self._schedule.includes(number)

    def record(self, number: int, table_id: str, ending: Ended) -> None:
        """Counts a result, once however often it is reported."""
        if number in self._played:
            return
        assert ending.scores is not None and ending.utilities is not None
        self._played.add(number)
        self._played_beyond += not self._schedule.includes(number)
        scheduled = self.game(number)
        scores = dict(zip(scheduled.entrants, ending.scores, strict=True))
        for entrant, utility in zip(scheduled.entrants, ending.utilities, strict=True):
            score = scores[entrant]
            self._utilities[entrant] += utility
            self._points[entrant] += score
            self._tallies[entrant][_outcome(score, ending.scores)] += 1
            self._add_to_set(scheduled.set_number, entrant, score, utility)
        if self._win_rates:
            self._win_rates.record(scheduled, ending)
        self._fallbacks.update(dict(zip(scheduled.entrants, ending.fallbacks, strict=False)))
        for one, other in permutations(scores, 2):
            tie = scores[one] == scores[other] and any(ending.scores)
            self._against[one, other] += 0.5 if tie else scores[one] > scores[other]
        self._endings[ending.reason.partition(" (")[0]] += 1  # Without one game's details.
        for left in ending.forfeits:
            self._note_forfeit(table_id, scheduled, (left.seat,), left.reason, left.detail)
        self._note_forfeit(table_id, scheduled, ending.by, ending.reason, ending.detail)
        self._add_round_if_due()

    def progress(self, match: str, *, finished: bool, absent: tuple[str, ...] = ()) -> MatchReport:
        """A report without Elo, ranks, crosstable or forfeited games. `match` is `owner/name`."""
        runner = match.partition("/")[0]
        return MatchReport(
            match=match,
            game=self._settings.game,
            games=len(self._played),
            planned=self._planned,
            finished=finished,
            players=tuple(self._standing(each, runner) for each in range(len(self._points))),
            endings=dict(self._endings.most_common()),
            forfeit_count=self._forfeit_count,
            absent=absent,
            sprt=self._sprt.state() if self._sprt else None,
        )

    async def full_report(self, progress: MatchReport, share: CpuShare) -> MatchReport:
        """Completes a fresh `progress`, in slices: each player's Elo takes a millisecond.

        It works on copies, as more games may end meanwhile.
        """
        observed, against, forfeits = self._observed(), self._against.copy(), tuple(self._forfeits)
        everyone, players = range(len(observed)), list[Standing]()

        def steps() -> Steps:
            for entrant, standing in enumerate(progress.players):
                row = tuple(against.get((entrant, other)) for other in everyone)
                players.append(_with_elo(replace(standing, against=row), observed[entrant]))
                yield
            yield from tie_breaks.rank(players, self._broken)

        await share.run(steps())
        return replace(progress, players=tuple(players), forfeits=forfeits)

    def _add_round_if_due(self) -> None:
        if len(self._played) == self._schedule.made < self._schedule.planned:
            self.pairing = self._add_round()

    def _add_round(self) -> Steps:
        points = list(map(self._points_with_byes, range(len(self._points))))
        self._unplayed = yield from self._schedule.add_round(points)

    def _finish_pairing(self) -> None:
        for _ in self.pairing:
            pass

    def _points_with_byes(self, entrant: int) -> float:
        # Rounded, so that the order of the additions cannot change a Swiss pairing on resuming.
        byes = 0 if entrant in self._broken else self._schedule.byes.count(entrant)
        return round(self._points[entrant] + byes * self._settings.games, 6)

    def _add_to_set(self, set_number: int, entrant: int, score: float, utility: float) -> None:
        scores = self._open_sets[set_number, entrant]
        scores.append(score)
        self._open_utilities[set_number, entrant] += utility
        if len(scores) < self._seats:
            return
        mean = round(sum(self._open_sets.pop((set_number, entrant))) / self._seats, 6)
        self._complete_sets[entrant][mean] += 1
        self._mean_utilities[entrant].add(
            self._open_utilities.pop((set_number, entrant)) / self._seats
        )
        if self._sprt and entrant == 0:
            # In the order of the schedule: quick games are more often wins, and would bias it.
            self._untested[set_number] = mean
            while self._next_to_test in self._untested:
                self._sprt.add(self._untested.pop(self._next_to_test))
                self._next_to_test += self._seats

    def _note_forfeit(
        self,
        table_id: str,
        scheduled: ScheduledGame,
        seats: tuple[int, ...],
        reason: str,
        detail: str,
    ) -> None:
        if not seats or reason == "resignation":
            return
        self._forfeit_count += 1
        for entrant in (scheduled.entrants[seat] for seat in seats):
            fault, causes = self._settings.entrants[entrant].fault, self._forfeit_causes[entrant]
            own = ForfeitCause("broken", 0, fault) if fault else ForfeitCause(reason, 0, detail)
            cause = causes.get(own.reason, own)
            causes[own.reason] = replace(cause, games=cause.games + 1)
        if len(self._forfeits) < _MAX_FORFEITS_LISTED and reason != "broken":
            names = (self._settings.entrants[scheduled.entrants[seat]].name for seat in seats)
            self._forfeits.append(Forfeit(table_id, " and ".join(names), reason, detail))

    def _observed(self) -> list[defaultdict[float, float]]:
        """For each entrant, how many sets had each mean score. An incomplete one counts in part."""
        observed = [defaultdict[float, float](float, each) for each in self._complete_sets]
        for (_, entrant), scores in self._open_sets.items():
            observed[entrant][sum(scores) / len(scores)] += len(scores) / self._seats
        return observed

    def _standing(self, entrant: int, runner: str) -> Standing:
        tally, rates = self._tallies[entrant], self._win_rates
        return Standing(
            name=self._settings.entrants[entrant].name,
            wins=tally["win"],
            draws=tally["draw"],
            losses=tally["loss"],
            points=self._points_with_byes(entrant),
            score=self._points[entrant] / tally.total() if tally else None,
            elo=None,
            elo_error=None,
            elo_low=None,
            elo_high=None,
            los=None,
            utility=_rounded(self._utilities[entrant] / tally.total(), 4) if tally else None,
            utility_error=_rounded(self._mean_utilities[entrant].error, 4),
            owner=entrant_owner(self._settings.entrants[entrant], runner),
            forfeits=tuple(self._forfeit_causes[entrant].values()),
            fallbacks=self._fallbacks[entrant],
            bb_per_100=_rounded(rates.rate(entrant), 2) if rates else None,
            bb_per_100_error=_rounded(rates.error(entrant), 2) if rates else None,
        )


def _with_elo(standing: Standing, observed: Mapping[float, float]) -> Standing:
    if not observed:
        return standing
    elo, low, high, los = estimate(observed)
    return replace(
        standing,
        elo=_rounded(elo),
        elo_error=None if low is None or high is None else _rounded((high - low) / 2),
        elo_low=_rounded(low),
        elo_high=_rounded(high),
        los=round(los, 4),
    )


def _outcome(score: float, scores: tuple[float, ...]) -> str:
    """First place alone is a win, and a share of it a draw. Nobody draws a double forfeit."""
    if score < max(scores) or not score:
        return "loss"
    return "win" if scores.count(score) == 1 and score > 0.5 else "draw"


def _rounded(figure: float | None, places: int = 1) -> float | None:
    return None if figure is None else round(figure, places) + 0.0  # That turns -0.0 into 0.0.
