"""The commands that a table accepts. The caller checks who may act for the seat."""

from dataclasses import dataclass

from plyhall_server.table.events import OfferKind, StoredEvaluation


@dataclass(slots=True, kw_only=True)
class Command:
    """A request to change a table."""

    request: str = ""
    """The idempotency key, by which a resend is recognised."""


@dataclass(slots=True)
class MakeMove(Command):
    seat: int
    turn: int
    move: str
    lag: float = 0
    """The measured round trip to the mover."""
    thinking_time: float | None = None
    """For the server's own players, and a runner's own, who are not charged for any waiting."""
    evaluation: StoredEvaluation | None = None
    line: tuple[str, ...] = ()
    by_person: bool = False
    """A person may try again after a wrong move, where a program in a match forfeits."""
    following: tuple["MakeMove", ...] = ()
    """A runner's later moves, to commit with this one. Each is for whoever is then to move."""
    fallback: bool = False
    may_face_program: bool = False
    """Set where the game `predates_concessions`, and a bot could be sent this one."""


@dataclass(slots=True)
class TakeSeat(Command):
    name: str
    seat: int | None = None
    display_name: str | None = None


@dataclass(slots=True)
class Resign(Command):
    seat: int
    reason: str = "resignation"
    detail: str = ""
    thinking_time: float | None = None
    """As for a move."""


@dataclass(slots=True)
class Abort(Command):
    seat: int
    reason: str = ""
    """Why an invitation is declined."""


@dataclass(slots=True)
class Offer(Command):
    seat: int
    kind: OfferKind


@dataclass(slots=True)
class Answer(Command):
    seat: int
    kind: OfferKind
    accept: bool


@dataclass(slots=True)
class Say(Command):
    seat: int
    text: str


@dataclass(slots=True)
class Abandon(Command):
    """The seat's player has been away too long, or has been banned."""

    seat: int
    reason: str = "abandonment"


@dataclass(slots=True)
class SitOut(Command):
    """Checks or folds for a poker player who is to move, and has been away too long."""

    seat: int


@dataclass(slots=True)
class Timeout(Command):
    """Ends the game if its deadline has passed."""

    lag: float = 0


@dataclass(slots=True)
class Berserk(Command):
    seat: int


@dataclass(slots=True)
class AddTime(Command):
    seats: tuple[int, ...]
    seconds: float


@dataclass(slots=True)
class Adjudicate(Command):
    """Ends a tournament's game with the result that an organiser gave."""

    scores: tuple[float, ...]


@dataclass(slots=True)
class ServerAbort(Command):
    """The server's own abort, which is never refused."""

    reason: str
