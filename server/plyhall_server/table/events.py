"""The events of a table's log, as stored. These types outlive any version of the wire protocol.

Whatever is once stored must stay readable: add kinds, and fields with defaults, but change no tag,
key or default. Raise `EVENT_FORMAT` only if a field comes to mean something else.
"""

from typing import Final, Literal, TypeAlias

import msgspec
from msgspec import Struct, field

from plyhall_protocol.types import DAY

EVENT_FORMAT: Final = 1
OfferKind: TypeAlias = Literal["draw", "takeback", "adjourn", "resume"]


class Stored(
    Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True, gc=False
):
    """The base of stored types. An unknown field is refused, since it may change the game."""


class TimeControl(Stored, frozen=True, kw_only=True):
    """A clock's settings, in seconds."""

    base: float = 0
    increment: float = 0
    per_move: float = 0
    moves: int = 0
    """If above 0, `base` is added again whenever the seat has made this many more moves."""
    periods: int = 0
    period: float = 0
    period_moves: int = 0
    delay: float = 0


class Seat(Stored, frozen=True, kw_only=True):
    """A place at a table, and who plays it."""

    role: str
    kind: Literal["user", "ai", "random"]
    name: str | None = None
    owner: str | None = None
    """The name key of the user who may play this seat; missing while it is open to anyone."""
    taken: bool = True
    level: int | None = None
    style: Literal["exploit", "maxn", "paranoid"] | None = None
    depth: int | None = None
    nodes: int | None = None
    threads: int = 1
    elo: int | None = None
    even: bool = False
    """Whether the server chose `elo` to match the creator."""
    local: bool = False
    """Played by a program that its owner started, over the owner's connection."""
    clock: TimeControl | None = None
    """Its own time control, in place of the table's. Only a table with a clock has such seats."""
    display_name: str | None = None


class Adjudication(Stored, frozen=True, kw_only=True):
    """When a match game is ended early. A score must hold for a run of both players' plies."""

    win_score: int | None = None
    win_plies: int = 0
    draw_score: int | None = None
    draw_plies: int = 0
    draw_after: int = 0
    max_plies: int | None = None


class MatchContext(Stored, frozen=True, kw_only=True):
    """The match that a table belongs to, and the match's rules for it."""

    match: str
    name: str
    game_number: int = field(name="fixture")
    seed: int
    margin: float
    """How far a clock may be overrun."""
    move_timeout: float = field(name="patience")
    """How long a move may take without a clock."""
    adjudication: Adjudication = Adjudication()
    dice_key: str | None = None
    """The secret that this table's rolls follow from, if another table is to have the same."""


class TournamentContext(Stored, frozen=True, kw_only=True):
    """The tournament that a table belongs to, and its place there."""

    name: str
    game_number: int
    round: int
    allows_berserk: bool = False


class StoredEvaluation(Stored, frozen=True, kw_only=True):
    """A player's evaluation of its own move."""

    score: int
    depth: int = 0
    win_in: int | None = None


class Forfeit(Stored, frozen=True, kw_only=True):
    """The record of a seat that dropped out while the others played on."""

    seat: int
    reason: str
    ply: int
    detail: str = ""


class LastTurn(Stored, frozen=True, kw_only=True):
    """The time spent on a turn that ended without a move, as by a resignation."""

    seat: int
    charged: float
    clock: float | None = None


class Event(Stored, frozen=True, kw_only=True):
    """Something that happened at a table."""

    at: float = 0
    request: str = ""
    """The idempotency key of the request behind it, by which a resend is recognised."""


class TableCreated(Event, frozen=True, kw_only=True, tag="opened"):
    """The first event of every log. It holds the table's setup."""

    game: str
    seats: tuple[Seat, ...]
    creator: str
    created: float
    start: str | None = None
    is_start_drawn: bool = False
    """Whether the lobby drew `start` by lot. Otherwise, if there is one, somebody chose it."""
    clock: TimeControl | None = None
    rated: bool = False
    private: bool = False
    rematch_of: str | None = None
    match: MatchContext | None = None
    tournament: TournamentContext | None = None
    keeps_secrets: bool = False
    """The game's fact, which must be honoured even by a server that lacks the rules."""

    @property
    def is_scheduled(self) -> bool:
        """Whether a match or a tournament made the pairing, rather than the players."""
        return bool(self.match or self.tournament)

    @property
    def is_correspondence(self) -> bool:
        """Whether each move may take days, so that nobody is expected to stay at the table."""
        return self.clock is not None and self.clock.per_move >= DAY and not self.match

    def clock_of(self, seat: int) -> TimeControl | None:
        return self.seats[seat].clock or self.clock


class SeatTaken(Event, frozen=True, kw_only=True, tag="sat"):
    seat: int
    name: str
    display_name: str | None = None
    missing: str = ""
    """Why a tournament's game begins without this player, who then forfeits."""


class SeatVacated(Event, frozen=True, kw_only=True, tag="stood"):
    seat: int


class Moved(Event, frozen=True, kw_only=True, tag="moved"):
    seat: int
    move: str
    charged: float = 0
    lag_compensation: float = field(default=0, name="forgiven")
    """The part of the time taken that was not charged."""
    clock: float | None = None
    """The mover's remaining time after the move, with any overtime or delay."""
    evaluation: StoredEvaluation | None = field(default=None, name="judgement")
    book: bool = False
    line: tuple[str, ...] = ()
    fallback: bool = False
    """Whether it was chosen at random, because the AI could not search."""
    timed_out: bool = False
    """Whether it is the check or fold that was made for a player who was too slow."""
    period_moves: int = 0
    """In Canadian overtime, the moves that the mover has yet to make in the period."""


class Submitted(Event, frozen=True, kw_only=True, tag="submitted"):
    """A simultaneous move, which is kept secret. It is made when the last seat has chosen."""

    moved: Moved


class Left(Event, frozen=True, kw_only=True, tag="left"):
    """A forfeit after which the others play on."""

    seat: int
    reason: str
    detail: str = ""
    last_turn: LastTurn | None = None


class Offered(Event, frozen=True, kw_only=True, tag="offered"):
    """A proposal, or one more seat's consent to it."""

    seat: int
    kind: OfferKind


class Declined(Event, frozen=True, kw_only=True, tag="declined"):
    seat: int
    kind: OfferKind


class TookBack(Event, frozen=True, kw_only=True, tag="took_back"):
    plies: int


class Adjourned(Event, frozen=True, kw_only=True, tag="adjourned"):
    clocks: tuple[float, ...] = ()
    """The readings at which the clocks stopped."""


class Resumed(Event, frozen=True, kw_only=True, tag="resumed"):
    pass


class ClockSet(Event, frozen=True, kw_only=True, tag="clock_set"):
    """An organiser has added time, or a player has gone berserk and so has only `clock`."""

    seat: int
    clock: float
    berserk: bool = False


class ChatPosted(Event, frozen=True, kw_only=True, tag="said"):
    seat: int
    text: str


class Ended(Event, frozen=True, kw_only=True, tag="ended"):
    reason: str
    utilities: tuple[float, ...] | None = None
    """Missing if the game was aborted."""
    scores: tuple[float, ...] | None = None
    by: tuple[int, ...] = ()
    detail: str = ""
    position: str | None = None
    forfeits: tuple[Forfeit, ...] = field(default=(), name="departures")
    """The seats that dropped out before the end, in order."""
    last_turn: LastTurn | None = None
    fallbacks: tuple[int, ...] = ()
    """If any move was a fallback: how many were, for each seat."""
    batches: tuple[tuple[float, ...], ...] = ()
    """In a poker match: each seat's chips from each batch of the hands, for the interval."""


_decoder = msgspec.json.Decoder(
    TableCreated
    | SeatTaken
    | SeatVacated
    | Moved
    | Submitted
    | Left
    | Offered
    | Declined
    | TookBack
    | Adjourned
    | Resumed
    | ClockSet
    | ChatPosted
    | Ended
)


def encode_event(event: Event) -> str:
    return msgspec.json.encode(event).decode()


def decode_event(text: str) -> Event:
    event: Event = _decoder.decode(text)
    return event
