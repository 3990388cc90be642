"""A tournament's state. It changes only by `apply`, so replaying its log rebuilds it exactly."""

import copy
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import Final, Literal, NamedTuple, Self

from msgspec import Struct
from msgspec.structs import replace

from plyhall_protocol.text import name_key
from plyhall_server.common.ids import derive_id, tournament_id
from plyhall_server.tournaments.core import events
from plyhall_server.tournaments.core.arena_sheet import Sheet
from plyhall_server.tournaments.core.events import EntryStatus, Event, Pairing, Result, Settings

_REMEMBERED_REQUESTS: Final = 2_000
_MAX_DEEDS: Final = 5_000
_MAX_ANNOUNCEMENTS: Final = 20


class Entry(Struct, frozen=True, gc=False):
    """A player in a tournament."""

    name: str
    rating: int
    level: int | None = None
    """Set for the built-in AI."""
    display_name: str | None = None
    elo: int | None = None
    status: EntryStatus = "active"
    byes: tuple[int, ...] = ()
    """The rounds that the player has asked to miss."""
    last_game: int | None = None
    idle_since: float = 0
    seat_counts: tuple[int, ...] = ()
    seat_run: int = 0
    """How many games running were in the first seat or, below 0, in another."""
    sheet: Sheet = Sheet()
    carried: Sheet = Sheet()
    """The sheet as it stood at a ladder's last checkpoint."""

    @property
    def is_listed(self) -> bool:
        """Whether it is in the standings. Someone who left without being paired is not."""
        return self.status == "active" or bool(self.last_game or self.sheet.recent)


class Game(Struct, frozen=True, gc=False):
    """A pairing, and what has become of it."""

    round: int
    pairing: Pairing
    paired_at: float
    over_the_board: bool = False
    is_walkover: bool = False
    """Whether it was forfeited as it was paired, and so never had a table."""
    result: Result | None = None
    result_by: str = ""
    """The organiser who set the result, if one did."""
    points: tuple[float, ...] | None = None
    """What it added to each seat's total in an arena."""

    @property
    def number(self) -> int:
        return self.pairing.number

    @property
    def players(self) -> tuple[str, ...]:
        return self.pairing.players

    @property
    def is_online(self) -> bool:
        """Whether it was, or is being, played at a table."""
        return not (self.pairing.bye or self.over_the_board or self.is_walkover)


class Prohibition(NamedTuple):
    """Two players who may not meet, and the rounds in which that holds."""

    players: frozenset[str]
    first_round: int
    last_round: int | None = None


class Deed(NamedTuple):
    """An organiser's event, with the game or the settings as they stood before it."""

    event: Event
    game: Game | None
    settings: Settings


@dataclass
class Tournament:
    """One event with its entries and games. Every value in its containers is immutable."""

    created: events.Created
    settings: Settings
    sequence: int = 1
    status: Literal["open", "playing", "over"] = "open"
    started: float = 0
    ended: float = 0
    round: int = 0
    round_ended: float = 0
    is_round_called: bool = False
    stall: events.Stalled | None = None
    end_reason: str = ""
    entries: dict[str, Entry] = field(default_factory=dict)
    names: dict[str, str] = field(default_factory=dict)
    """Each entrant's name, by its case-insensitive key."""
    games: dict[int, Game] = field(default_factory=dict)
    """By number, in the order of their pairing."""
    game_count: int = 0
    unfinished: dict[int, Game] = field(default_factory=dict)
    prohibitions: tuple[Prohibition, ...] = ()
    deeds: tuple[Deed, ...] = ()
    announcements: tuple[events.Announced, ...] = ()
    requests: dict[str, None] = field(default_factory=dict)

    @classmethod
    def begin(cls, created: events.Created) -> Self:
        return cls(created, created.settings)

    def copy(self) -> Self:
        """A copy to apply events to, while readers go on using this one."""
        twin = copy.copy(self)
        vars(twin).update({k: v.copy() for k, v in vars(self).items() if isinstance(v, dict)})
        return twin

    @property
    def name(self) -> str:
        return self.created.name

    @property
    def id(self) -> str:
        return tournament_id(self.name)

    @property
    def seat_count(self) -> int:
        return len(self.settings.seats)

    @property
    def is_arena(self) -> bool:
        return self.settings.format == "arena"

    @property
    def is_ladder(self) -> bool:
        return self.is_arena and self.settings.minutes is None

    @property
    def ends(self) -> float | None:
        """When a timed arena ends, once it has started."""
        minutes = self.settings.minutes
        return self.started + 60 * minutes if minutes and self.status != "open" else None

    @property
    def forbidden(self) -> set[frozenset[str]]:
        return {each.players for each in self.prohibitions if each.last_round is None}

    def table_id(self, number: int) -> str:
        """The id of a game's table. It is derived, so that no restart can open a game twice."""
        return derive_id("tournament game", self.name.casefold(), number)

    def entry_of(self, name: str) -> Entry | None:
        return self.entries.get(self.names.get(name_key(name), ""))

    def active(self) -> list[Entry]:
        return [entry for entry in self.entries.values() if entry.status == "active"]

    def games_of_round(self, number: int) -> list[Game]:
        return [game for game in self.games.values() if game.round == number]

    def apply(self, event: Event) -> None:
        self.sequence += 1
        if event.request:
            self.requests[event.request] = None
            if len(self.requests) > _REMEMBERED_REQUESTS:
                del self.requests[next(iter(self.requests))]
        if isinstance(event, events.Announced):
            self.announcements = (*self.announcements[1 - _MAX_ANNOUNCEMENTS :], event)
            return
        if event.by:
            game = self.games.get(getattr(event, "number", 0))
            self.deeds = (*self.deeds[1 - _MAX_DEEDS :], Deed(event, game, self.settings))
        self.stall = None
        match event:
            case events.Entered(name=name, rating=rating, level=level):
                self._enter(Entry(name, rating, level, event.display_name, event.elo))
            case events.StatusChanged(name=name, status=status):
                self._change(name, status=status)
            case events.ByeRequested(name=name, round=number, cancelled=cancelled):
                byes = set(self.entries[name].byes)
                self._change(
                    name, byes=tuple(sorted(byes - {number} if cancelled else {*byes, number}))
                )
            case events.PairingForbidden():
                self._forbid(frozenset(event.players), event.cancelled)
            case events.Rescheduled():
                self.settings = event.settings
            case events.Started():
                self.status, self.started, self.is_round_called = "playing", event.at, True
                self.settings = replace(self.settings, rounds=self.settings.rounds or event.rounds)
            case events.RoundCalled():
                self.is_round_called = True
            case events.Paired():
                self.round, self.round_ended, self.is_round_called = event.round, event.at, False
                for pairing in event.pairings:
                    self._add_game(pairing, event.at)
            case events.Stalled():
                self.stall, self.is_round_called = event, False
            case events.ResultRecorded():
                self._record(event)
            case events.MovedOverTheBoard(number=number):
                game = replace(self.games[number], over_the_board=True, result=None, result_by="")
                self.games[number] = self.unfinished[number] = game
            case events.Finished():
                self.status, self.ended, self.end_reason = "over", event.at, event.reason
                for number in self.unfinished:
                    del self.games[number]  # Its table is played out, but does not count.
                self.unfinished = {}
            case events.Checkpoint():
                self._restart_from(event)

    def _enter(self, entry: Entry) -> None:
        self.entries[entry.name] = replace(entry, seat_counts=(0,) * self.seat_count)
        self.names[name_key(entry.name)] = entry.name

    def _change(self, name: str, **changes: object) -> None:
        self.entries[name] = replace(self.entries[name], **changes)

    def _entrants(self, game: Game) -> Iterator[tuple[int, Entry]]:
        for seat, name in enumerate(game.players):
            if name != events.STAND_IN:
                yield seat, self.entries[name]

    def _forbid(self, players: frozenset[str], is_cancelled: bool) -> None:
        if is_cancelled:
            self.prohibitions = tuple(
                each._replace(last_round=self.round)
                if (each.players, each.last_round) == (players, None)
                else each
                for each in self.prohibitions
            )
        else:
            self.prohibitions += (Prohibition(players, self.round + 1),)

    def _add_game(self, pairing: Pairing, at: float) -> None:
        number = pairing.number
        self.game_count = max(self.game_count, number)
        if pairing.bye:
            self.games[number] = Game(
                self.round, pairing, at, result=Result(scores=(pairing.bye_score,))
            )
            self._change(pairing.players[0], last_game=number)
            return
        game = Game(self.round, pairing, at, self.settings.over_the_board)
        self.games[number] = self.unfinished[number] = game
        for seat, entry in self._entrants(game):
            counts = tuple(count + (index == seat) for index, count in enumerate(entry.seat_counts))
            run = max(entry.seat_run, 0) + 1 if seat == 0 else min(entry.seat_run, 0) - 1
            self._change(entry.name, last_game=number, seat_counts=counts, seat_run=run)

    def _record(self, event: events.ResultRecorded) -> None:
        number = event.number
        game = replace(self.games[number], result=event.result, result_by=event.by)
        if event.result.reason == events.WALKOVER:
            game = replace(game, is_walkover=True)
        self.games[number] = game
        if self.unfinished.pop(number, None):
            self.round_ended = event.at
            for seat, entry in self._entrants(game):
                self._change(entry.name, idle_since=event.at)
                if self.is_arena:
                    self._score(number, seat)
        elif self.is_arena:
            for name in game.players:
                self._score_again(name)

    def _score(self, number: int, seat: int) -> None:
        game = self.games[number]
        assert game.result is not None
        others = [entry.rating for index, entry in self._entrants(game) if index != seat]
        name = game.players[seat]
        sheet = self.entries[name].sheet.after(game.result, seat, sum(others) / len(others))
        self._change(name, sheet=sheet)
        points = list(game.points or [0] * len(game.players))
        points[seat] = sheet.recent[-1]
        self.games[number] = replace(game, points=tuple(points))

    def _score_again(self, name: str) -> None:
        """Follows a correction, which may start or end a streak."""
        self._change(name, sheet=self.entries[name].carried)
        for game in [game for game in self.games.values() if name in game.pairing.players]:
            if game.result:
                self._score(game.number, game.players.index(name))

    def _restart_from(self, checkpoint: events.Checkpoint) -> None:
        self.settings, self.status, self.round = checkpoint.settings, "playing", checkpoint.round
        self.started = self.created.at
        self.entries, self.names, self.games, self.unfinished = {}, {}, {}, {}
        self.deeds, self.announcements, self.game_count = (), (), checkpoint.games
        self.prohibitions = tuple(Prohibition(frozenset(two), 1) for two in checkpoint.forbidden)
        for each in checkpoint.entries:
            sheet = Sheet(sum(each.points), each.points)
            self._enter(
                Entry(
                    each.name,
                    each.rating,
                    each.level,
                    each.display_name,
                    each.elo,
                    each.status,
                    sheet=sheet,
                    carried=sheet,
                )
            )
        for pairing in checkpoint.unfinished:
            self._add_game(pairing, checkpoint.at)

    def latest_games(self, count: int) -> list[Game]:
        """Newest first."""
        return list(islice(reversed(self.games.values()), count))
