"""A table's state. It changes only by `apply`, so replaying its log rebuilds it exactly."""

import copy
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, fields
from functools import partial
from itertools import islice, tee
from typing import Final, Literal, Self

from msgspec import Struct
from msgspec.structs import replace

from plyhall_games.core.game import CHANCE, AnyGame, Game, state_after
from plyhall_games.core.view import MoveView
from plyhall_protocol import time_controls
from plyhall_protocol.client.replies import TableEvent
from plyhall_protocol.text import name_key
from plyhall_protocol.types import LegalMove
from plyhall_server.table import events
from plyhall_server.table.events import Event, Forfeit, OfferKind, Seat, TableCreated
from plyhall_server.table.rounds import Round

# Lag is compensated out of a quota, so that a slow link is helped but cannot gain much time.
MAX_LAG_QUOTA: Final = 1.0
LAG_QUOTA_PER_MOVE: Final = 0.15
MAX_UNSLICED: Final = 64
"""Up to this many moves or events are handled at once, and more a few at a time."""
MOVES_PER_STEP: Final = 64


class Entry(Struct, gc=False):
    """One event of the log, with the state just before it."""

    sequence: int
    event: Event
    turn: int
    state: Hashable
    clocks: tuple[float, ...]
    move_view: MoveView | None = None
    """Filled in when first shown, as every later spectator will want it too."""
    observed_moves: dict[int | None, str] | None = None
    """With hidden information, the move as each seat saw it, filled in when first asked for."""


@dataclass(slots=True)
class Table:
    """One game with its seats, clocks, offers and event log."""

    id: str
    setup: TableCreated
    game: AnyGame = field(repr=False, compare=False)
    state: Hashable
    seats: list[Seat]
    clocks: tuple[float, ...]
    """What each seat had when this turn began."""
    lag_quotas: list[float]
    moves_made: list[int]
    log: list[Entry] = field(default_factory=list)
    plies: list[Entry] = field(default_factory=list)
    """The moves that have not been taken back."""
    status: Literal["waiting", "playing", "over"] = "waiting"
    mover: int | None = None
    """In a round, the first of the `movers`."""
    round: Round | None = None
    position: str | None = None
    turn: int = 0
    """Never repeats, so a move meant for an earlier turn is always recognised."""
    turn_began: float = 0
    time: float = 0
    offers: dict[OfferKind, tuple[int, ...]] = field(default_factory=dict)
    proposed_this_turn: set[tuple[int, OfferKind]] = field(default_factory=set)
    requests: set[str] = field(default_factory=set)
    chat_lines: int = 0
    adjourned: bool = False
    """While it is set, `status` is `playing` but nobody is to move."""
    resume_offers: int = 0
    forfeits: list[Forfeit] = field(default_factory=list)
    missing: dict[int, str] = field(default_factory=dict)
    """The seats of a tournament's game whose players never came, each with the reason."""
    berserkers: tuple[int, ...] = ()
    sitting_out: frozenset[int] = frozenset()
    """The seats whose last moves were made for them, as they had timed out."""
    ending: events.Ended | None = None
    unloaded_plies: int | None = None
    """Set while the log and the state are not in memory. See `unload`."""
    choices: list[LegalMove] = field(default_factory=list, compare=False, repr=False)
    """The legal moves as a person is shown them, filled in by `player_view` when first needed."""
    seen_events: dict[Hashable, list[TableEvent | None]] = field(
        default_factory=dict, compare=False, repr=False
    )
    """The start of a long log as each kind of viewer sees it, filled in by `player_view`."""
    _actions: Sequence[Hashable] = field(default=(), compare=False, repr=False)
    _legal: dict[str, Hashable] | None = field(default_factory=dict, compare=False, repr=False)
    _successor: tuple[Hashable, Hashable] | None = field(default=None, compare=False, repr=False)

    @classmethod
    def replay(cls, table_id: str, game: AnyGame, log: Iterable[Event]) -> Self:
        setup, *rest = log
        assert isinstance(setup, TableCreated)
        count = len(setup.seats)
        controls = filter(None, map(setup.clock_of, range(count)))
        table = cls(
            table_id,
            setup,
            game,
            state_after(game, setup.start),
            list(setup.seats),
            clocks=tuple(map(time_controls.starting_time, controls)),
            lag_quotas=[MAX_LAG_QUOTA] * count,
            moves_made=[0] * count,
        )
        table.position = game.position_text(table.state)
        table.round = Round.at(game, table.state)
        for event in (setup, *rest):
            table.apply(event)
        return table

    @property
    def sequence(self) -> int:
        return len(self.log)

    @property
    def is_loaded(self) -> bool:
        return self.unloaded_plies is None

    @property
    def ply_count(self) -> int:
        return self.unloaded_plies or len(self.plies)

    @property
    def movers(self) -> tuple[int, ...]:
        """The seats that owe a move, or `CHANCE` alone."""
        if self.mover is None:
            return ()
        return self._yet_to_choose(self.round) if self.round else (self.mover,)

    def state_for(self, mover: int) -> Hashable:
        """The state in which one of the `movers` chooses."""
        return self.round.states[mover] if self.round else self.state

    def legal_for(self, mover: int) -> dict[str, Hashable]:
        return self.round.legal[mover] if self.round else self.legal

    @property
    def legal(self) -> dict[str, Hashable]:
        """The mover's actions by their text. Each turn needs them several times."""
        if self._legal is None:
            self._legal = dict(self._actions_with_texts())
        return self._legal

    @property
    def listed_moves(self) -> dict[str, Hashable]:
        """`legal` if it has been worked out, and otherwise nothing."""
        return self._legal or {}

    @property
    def has_many_moves(self) -> bool:
        return len(self._actions) > MAX_UNSLICED

    def list_moves(self) -> Iterator[None]:
        """Fills in `legal` step by step: writing out 2,000 backgammon plays takes 50 ms."""
        actions, legal, rest = self._actions, dict[str, Hashable](), self._actions_with_texts()
        while self._legal is None and self._actions is actions:
            if some := list(islice(rest, MOVES_PER_STEP)):
                legal.update(some)
                yield
            else:
                self._legal = legal

    def unload(self) -> None:
        """Frees the log. What remains serves listings, quotas and deadlines, until `reload`."""
        self.unloaded_plies = self.ply_count
        self.log, self.plies, self.seen_events = [], [], {}
        self.state = self._successor = self.round = None
        self._set_actions(())

    def reload(self, replayed: Self) -> None:
        """Takes on the state of a replay, in place, as others hold this object."""
        for each in fields(self):
            setattr(self, each.name, getattr(replayed, each.name))

    @property
    def is_solo(self) -> bool:
        """Whether one user plays alone against the server, and so keeps nobody waiting."""
        owners = {seat.owner for seat in self.seats if seat.kind == "user"}
        return len(owners) == 1 and not self.setup.is_scheduled

    @property
    def allows_absence(self) -> bool:
        """Whether the players may all go away: the game is adjourned, or has a clock of days."""
        return self.adjourned or self.setup.is_correspondence

    @property
    def is_runners_own(self) -> bool:
        """Whether it is a match's game between programs that the match's runner started."""
        return self.setup.match is not None and all(seat.local for seat in self.seats)

    def draft(self) -> Self:
        """A copy on which moves can be tried before they are committed."""
        draft = copy.copy(self)
        for name in ("log", "plies", "lag_quotas", "moves_made", "proposed_this_turn"):
            setattr(draft, name, getattr(self, name).copy())
        return draft

    def seats_of(self, user: str) -> list[int]:
        """The seats taken by or reserved for a user: their own first, then their programs'."""
        owned = [index for index, seat in enumerate(self.seats) if seat.owner == user]
        return sorted(owned, key=lambda index: self.seats[index].local)

    def seats_in_play(self) -> list[int]:
        """The seats that have neither forfeited nor finished before the game's end."""
        seats, gone = range(len(self.seats)), [each.seat for each in self.forfeits]
        if len(seats) <= 2 or not self.is_loaded:
            return list(seats)
        return [s for s in seats if s not in gone and not self.game.has_finished(self.state, s)]

    def missing_in_play(self) -> list[int]:
        return [seat for seat in self.missing if seat in self.seats_in_play()]

    def forfeit_record(self, left: events.Left) -> Forfeit:
        """The record of a forfeit. Call it before `left` is applied."""
        plies = len(self.plies)
        return Forfeit(seat=left.seat, reason=left.reason, ply=plies, detail=left.detail)

    def action(self, move: str) -> Hashable:
        """Parses a move. Raises `InvalidMove`."""
        legal = self._legal or {}
        return legal[move] if move in legal else self.game.parse_move(self.state, move)

    def cached_successor(self, move: str, action: Hashable) -> Hashable:
        """The state after a move, cached because both judging and applying the move need it."""
        key = self.turn, len(self.plies), move
        if self._successor is None or self._successor[0] != key:
            self._successor = key, self.game.successor(self.state, action)
        return self._successor[1]

    def state_after(self, plies: int) -> Hashable:
        return self.plies[plies].state if plies < len(self.plies) else self.state

    def moves(self, *, last: int = 0) -> list[events.Moved]:
        """The moves that stand, or only the `last` few of them."""
        return [
            entry.event for entry in self.plies[-last:] if isinstance(entry.event, events.Moved)
        ]

    def apply(self, event: Event) -> None:
        entry = Entry(len(self.log) + 1, event, self.turn, self.state, self.clocks)
        self.log.append(entry)
        self.time = event.at
        if event.request:
            self.requests.add(event.request)
        if isinstance(event, events.Moved):
            self._move(entry, event)
            return
        match event:
            case events.Submitted(moved=moved):
                self._submit(moved)
            case TableCreated():
                self._start_if_full()
            case events.SeatTaken(seat=index, name=name):
                seat = self.seats[index]
                self.seats[index] = replace(
                    seat,
                    name=name,
                    owner=name_key(name),
                    taken=True,
                    display_name=event.display_name,
                )
                if event.missing:
                    self.missing[index] = event.missing
                self._start_if_full()
            case events.SeatVacated(seat=index):
                self.seats[index] = self.setup.seats[index]
            case events.Left():
                self._leave(event)
            case events.Offered(seat=index, kind=kind):
                self.offers[kind] = (*self.offers.get(kind, ()), index)
                self.proposed_this_turn.add((index, kind))
                self.resume_offers += kind == "resume"
            case events.Declined(kind=kind):
                del self.offers[kind]
            case events.TookBack(plies=count):
                self._take_back(count)
            case events.Adjourned(clocks=clocks):
                self.adjourned, self.clocks, self.offers = True, clocks, {}
                self._begin_turn()
            case events.Resumed():
                self.adjourned, self.offers = False, {}
                self._begin_turn()
            case events.ClockSet(seat=index):
                self._set_clock(index, event.clock)
                if event.berserk:
                    self._go_berserk(index, event.clock)
            case events.ChatPosted():
                self.chat_lines += 1
            case events.Ended():
                self._end(event)

    def _start_if_full(self) -> None:
        if all(seat.taken for seat in self.seats):
            self.status = "playing"
            self._begin_turn()

    def _move(self, entry: Entry, event: events.Moved) -> None:
        self.state = self.cached_successor(event.move, self.action(event.move))
        self.plies.append(entry)
        seat = event.seat
        if seat != CHANCE and not event.book:
            self.moves_made[seat] += 1
            refilled = self.lag_quotas[seat] - event.lag_compensation + LAG_QUOTA_PER_MOVE
            self.lag_quotas[seat] = min(refilled, MAX_LAG_QUOTA)
            if event.clock is not None:
                self._set_clock(seat, event.clock)
            if event.timed_out != (seat in self.sitting_out):
                self.sitting_out ^= {seat}
        if self.offers:
            # An offer outlasts its maker's own move; playing on is how the others decline.
            self.offers = {
                kind: agreed
                for kind, agreed in self.offers.items()
                if seat in agreed and kind != "takeback"
            }
        if self.round and seat != next(reversed(self.round.states)):
            return  # A round's moves are committed together, and share one turn.
        mover, began = None if self.round else self.mover, self.turn_began
        self.round = Round.at(self.game, self.state)
        self._begin_turn()
        if self.forfeits and mover is not None and seat != mover == self.mover:
            self.turn_began = began  # Another's withdrawal gives the mover no time back.

    def _submit(self, moved: events.Moved) -> None:
        if moved.clock is not None:
            self._set_clock(moved.seat, moved.clock)
        if self.round:  # There is none if the rules are unknown.
            self.round.submitted[moved.seat] = moved
            self.mover = self._first_to_choose(self.round)

    def _yet_to_choose(self, round_: Round) -> tuple[int, ...]:
        done = {*round_.submitted, *(each.seat for each in self.forfeits)}
        return tuple(seat for seat in round_.states if seat not in done)

    def _first_to_choose(self, round_: Round) -> int | None:
        return next(iter(self._yet_to_choose(round_)), None)

    def _leave(self, event: events.Left) -> None:
        self.forfeits.append(self.forfeit_record(event))
        self._charge(event.last_turn)
        self.offers = {}
        if self.clocks and event.reason == "time":
            self._set_clock(event.seat, 0)
        if self.round and self.mover is not None:
            self.mover = self._first_to_choose(self.round)

    def _take_back(self, count: int) -> None:
        for _ in range(count):
            entry = self.plies.pop()
            assert isinstance(entry.event, events.Moved)
            self.moves_made[entry.event.seat] -= 1
            self.state, self.clocks = entry.state, entry.clocks
        self.offers = {}
        self._begin_turn()

    def _begin_turn(self) -> None:
        self.turn += 1
        self.turn_began = self.time
        self.proposed_this_turn.clear()
        game, state = self.game, self.state
        playing = self.status == "playing" and not self.adjourned and not game.is_end(state)
        if playing and self.round:
            self.mover = self._first_to_choose(self.round)
        else:
            self.mover = game.player(state) if playing else None
        self._set_actions(game.actions(state) if playing and not self.round else ())
        self.position = game.position_text(state)

    def _set_actions(self, actions: Sequence[Hashable]) -> None:
        self._actions, self.choices = actions, []
        self._legal = None if len(actions) > MAX_UNSLICED else dict(self._actions_with_texts())

    def _actions_with_texts(self) -> Iterator[tuple[str, Hashable]]:
        game = self.game
        actions, again = tee(self._actions)  # A game may make each action only when it is read.
        is_default = type(game).move_text is Game.move_text  # Saves a call for each action.
        texts = map(str if is_default else partial(game.move_text, self.state), actions)
        return zip(texts, again, strict=True)

    def _end(self, event: events.Ended) -> None:
        self._charge(event.last_turn)
        if self.clocks and event.reason == "time":
            for seat in event.by:
                self._set_clock(seat, 0)
        self.status, self.ending, self.mover, self.offers = "over", event, None, {}
        self.adjourned, self.round = False, None
        self.position = event.position or self.position
        self._set_actions(())

    def _go_berserk(self, seat: int, seconds: float) -> None:
        self.berserkers += (seat,)
        control = self.setup.clock_of(seat)
        if control and (control.period or control.delay):
            # Clients would otherwise show the end of its time as overtime.
            own = events.TimeControl(base=min(seconds, control.base), moves=control.moves)
            self.seats[seat] = replace(self.seats[seat], clock=own)

    def _charge(self, turn: events.LastTurn | None) -> None:
        if turn and turn.clock is not None:
            self._set_clock(turn.seat, turn.clock)

    def _set_clock(self, seat: int, seconds: float) -> None:
        clocks = list(self.clocks)
        clocks[seat] = seconds
        self.clocks = tuple(clocks)
