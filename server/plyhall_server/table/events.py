"""A table's log, as it is stored. These types outlive any version of the wire protocol.

Whatever is once stored must stay readable: add kinds, and fields with defaults, but rename nothing
and change no default. Raise `EVENT_FORMAT` only if a field comes to mean something else.
"""

from typing import Final, Literal, TypeAlias

import msgspec
from msgspec import Struct

EVENT_FORMAT: Final = 1
OfferKind: TypeAlias = Literal["draw", "takeback"]


class Stored(
    Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True, gc=False
):
    """A field that a later version added may change how a game goes, so it is not ignored."""


class Seat(Stored, frozen=True, kw_only=True):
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
    local: bool = False
    """Played by a program that its owner started, over the owner's connection."""


class TimeControl(Stored, frozen=True, kw_only=True):
    base: float = 0
    increment: float = 0
    per_move: float = 0


class Adjudication(Stored, frozen=True, kw_only=True):
    """When a match game may be cut short. Runs count plies, so both players must agree."""

    win_score: int | None = None
    win_plies: int = 0
    draw_score: int | None = None
    draw_plies: int = 0
    draw_after: int = 0
    max_plies: int | None = None


class MatchTerms(Stored, frozen=True, kw_only=True):
    match: str
    name: str
    fixture: int
    seed: int
    margin: float
    """How far a clock may be overrun."""
    patience: float
    """How long a move may take without a clock."""
    adjudication: Adjudication = Adjudication()
    dice_key: str | None = None
    """The secret that this table's rolls follow from, if another table is to have the same."""


class Judgement(Stored, frozen=True, kw_only=True):
    score: int
    depth: int = 0
    win_in: int | None = None


class Departure(Stored, frozen=True, kw_only=True):
    seat: int
    reason: str
    ply: int
    detail: str = ""


class Event(Stored, frozen=True, kw_only=True):
    at: float = 0
    request: str = ""
    """The user and the id of the request behind it, by which a resend is recognised."""


class Opened(Event, frozen=True, kw_only=True, tag="opened"):
    game: str
    seats: tuple[Seat, ...]
    creator: str
    created: float
    start: str | None = None
    clock: TimeControl | None = None
    rated: bool = False
    private: bool = False
    rematch_of: str | None = None
    match: MatchTerms | None = None


class Sat(Event, frozen=True, kw_only=True, tag="sat"):
    seat: int
    name: str


class Stood(Event, frozen=True, kw_only=True, tag="stood"):
    seat: int


class Moved(Event, frozen=True, kw_only=True, tag="moved"):
    seat: int
    move: str
    charged: float = 0
    forgiven: float = 0
    """The part of the time taken that was put down to lag."""
    clock: float | None = None
    """The mover's, afterwards."""
    judgement: Judgement | None = None
    book: bool = False


class Left(Event, frozen=True, kw_only=True, tag="left"):
    """A forfeit after which the others play on."""

    seat: int
    reason: str
    detail: str = ""


class Offered(Event, frozen=True, kw_only=True, tag="offered"):
    """A proposal, or one more seat's consent to it."""

    seat: int
    kind: OfferKind


class Declined(Event, frozen=True, kw_only=True, tag="declined"):
    seat: int
    kind: OfferKind


class TookBack(Event, frozen=True, kw_only=True, tag="took_back"):
    plies: int


class Said(Event, frozen=True, kw_only=True, tag="said"):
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
    departures: tuple[Departure, ...] = ()
    """Who left earlier, in that order."""


_decoder = msgspec.json.Decoder(
    Opened | Sat | Stood | Moved | Left | Offered | Declined | TookBack | Said | Ended
)


def encode_event(event: Event) -> str:
    return msgspec.json.encode(event).decode()


def decode_event(text: str) -> Event:
    event: Event = _decoder.decode(text)
    return event
