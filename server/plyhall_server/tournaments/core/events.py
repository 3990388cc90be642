"""The events of a tournament's log, as stored. They outlive any version of the wire protocol.

Whatever is once stored must stay readable: add kinds, and fields with defaults, but change no tag,
key or default. Pairings are stored, so a change in the pairing rules never rewrites a past round.
"""

from typing import Final, Literal, TypeAlias

import msgspec

from plyhall_server.table.events import Stored, TimeControl

EVENT_FORMAT: Final = 1
STAND_IN: Final = "ai:stand-in"
"""In a pairing, a seat that the AI fills. It is not an entrant."""
WALKOVER: Final = "walkover"
"""The reason for the forfeit of someone who is paired although they are known to be away."""

EntryStatus: TypeAlias = Literal["active", "withdrawn", "absent", "removed"]
ByeKind: TypeAlias = Literal["allocated", "requested"]


class Settings(Stored, frozen=True, kw_only=True):
    """See `TournamentSettings`, which is their form on the wire."""

    game: str
    title: str
    seats: tuple[str, ...]
    format: Literal["swiss", "arena", "round-robin", "knockout"]
    pause: float
    rounds: int | None = None
    minutes: float | None = None
    clock: TimeControl | None = None
    manual: bool = False
    starts: float | None = None
    rated: bool = False
    bye_level: int | None = None
    half_point_byes: int = 1
    over_the_board: bool = False


class Pairing(Stored, frozen=True, kw_only=True):
    """The players of one game in seat order, or one player with a bye."""

    number: int
    players: tuple[str, ...]
    bye: ByeKind | None = None
    bye_score: float = 0
    tie: int | None = None
    """In a knockout, the place in the round's bracket. A tie may take several games."""
    leg: int = 0
    """How many games of the same tie came before."""


class Result(Stored, frozen=True, kw_only=True):
    scores: tuple[float, ...]
    reason: str = ""
    absent: tuple[int, ...] = ()
    """The seats that lost by forfeit, without playing."""
    moves: int | None = None
    """The fewest that any seat made, if the game had a table."""
    berserk: tuple[int, ...] = ()


class Event(Stored, frozen=True, kw_only=True):
    """Something that happened in a tournament."""

    at: float = 0
    by: str = ""
    """The organiser who caused it, if one did."""
    request: str = ""
    """The idempotency key of the request behind it, by which a resend is recognised."""


class Created(Event, frozen=True, kw_only=True, tag="created"):
    """The first event of every log."""

    name: str
    settings: Settings


class Entered(Event, frozen=True, kw_only=True, tag="entered"):
    name: str
    rating: int
    level: int | None = None
    """Set for the built-in AI."""
    display_name: str | None = None
    elo: int | None = None
    """If set, the AI plays at this rating and not at its level."""


class StatusChanged(Event, frozen=True, kw_only=True, tag="status_changed"):
    name: str
    status: EntryStatus


class ByeRequested(Event, frozen=True, kw_only=True, tag="bye_requested"):
    name: str
    round: int
    cancelled: bool = False


class PairingForbidden(Event, frozen=True, kw_only=True, tag="pairing_forbidden"):
    players: tuple[str, str]
    cancelled: bool = False


class Rescheduled(Event, frozen=True, kw_only=True, tag="rescheduled"):
    settings: Settings


class Started(Event, frozen=True, kw_only=True, tag="started"):
    rounds: int | None = None
    """For a Swiss whose organiser gave no number."""


class RoundCalled(Event, frozen=True, kw_only=True, tag="round_called"):
    """An organiser has asked for the next round without delay."""


class Paired(Event, frozen=True, kw_only=True, tag="paired"):
    """A whole round, an arena's wave of games, or more games of a knockout's round."""

    round: int
    pairings: tuple[Pairing, ...]


class Stalled(Event, frozen=True, kw_only=True, tag="stalled"):
    """No round can be paired, until the players or the settings change."""

    reason: str
    is_fault: bool = False
    """The pairing engine failed. The tournament then waits for an organiser, and does not end."""


class ResultRecorded(Event, frozen=True, kw_only=True, tag="result_recorded"):
    """A game's result. A later one for the same game is a correction."""

    number: int
    result: Result


class MovedOverTheBoard(Event, frozen=True, kw_only=True, tag="moved_over_the_board"):
    number: int


class ClockExtended(Event, frozen=True, kw_only=True, tag="clock_extended"):
    """For the log of who changed what. The time itself is an event of the table."""

    number: int
    players: tuple[str, ...]
    seconds: float


class Announced(Event, frozen=True, kw_only=True, tag="announced"):
    text: str


class Finished(Event, frozen=True, kw_only=True, tag="finished"):
    reason: str = ""
    """Why it ended early."""


class CarriedEntry(Stored, frozen=True, kw_only=True):
    name: str
    rating: int
    level: int | None
    display_name: str | None
    status: EntryStatus
    elo: int | None = None
    points: tuple[float, ...]
    """From each of the latest games."""


class Checkpoint(Event, frozen=True, kw_only=True, tag="checkpoint"):
    """All that a ladder keeps of its past, so that neither memory nor a restart grows for ever."""

    settings: Settings
    round: int
    games: int
    entries: tuple[CarriedEntry, ...]
    unfinished: tuple[Pairing, ...]
    forbidden: tuple[tuple[str, str], ...]


_decoder = msgspec.json.Decoder(
    Created
    | Entered
    | StatusChanged
    | ByeRequested
    | PairingForbidden
    | Rescheduled
    | Started
    | RoundCalled
    | Paired
    | Stalled
    | ResultRecorded
    | MovedOverTheBoard
    | ClockExtended
    | Announced
    | Finished
    | Checkpoint
)


def encode_event(event: Event) -> str:
    return msgspec.json.encode(event).decode()


def decode_event(text: str) -> Event:
    event: Event = _decoder.decode(text)
    return event
