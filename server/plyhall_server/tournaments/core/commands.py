"""The commands that a tournament accepts. The caller checks who may give them."""

from dataclasses import dataclass

from plyhall_server.tournaments.core.events import Result


@dataclass(slots=True, kw_only=True)
class Command:
    """A request to change a tournament."""

    by: str = ""
    """The organiser who gives it. It is empty for a player's own request, and for the server's."""
    request: str = ""
    """The idempotency key, by which a resend is recognised."""


@dataclass(slots=True)
class Enter(Command):
    """A new entry, or the return of a player who withdrew or missed a game."""

    name: str
    rating: int
    level: int | None = None
    display_name: str | None = None
    elo: int | None = None


@dataclass(slots=True)
class Withdraw(Command):
    name: str


@dataclass(slots=True)
class Remove(Command):
    name: str


@dataclass(slots=True)
class RequestBye(Command):
    name: str
    round: int | None = None
    cancel: bool = False


@dataclass(slots=True)
class Forbid(Command):
    players: tuple[str, str]
    cancel: bool = False


@dataclass(slots=True)
class Reschedule(Command):
    """Changes the settings that are not `None`. A `starts` of 0 clears the start time."""

    starts: float | None = None
    rounds: int | None = None
    pause: float | None = None
    manual: bool | None = None


@dataclass(slots=True)
class Start(Command):
    """Starts the tournament, or calls its next round."""


@dataclass(slots=True)
class Finish(Command):
    pass


@dataclass(slots=True)
class ReportEnding(Command):
    """A table's own result. It never replaces one that an organiser gave."""

    number: int
    result: Result


@dataclass(slots=True)
class SetResult(Command):
    number: int
    scores: tuple[float, ...]
    absent: tuple[int, ...] = ()


@dataclass(slots=True)
class PlayOverTheBoard(Command):
    number: int


@dataclass(slots=True)
class NoteExtraTime(Command):
    """Logs time that a table has added to its clocks."""

    number: int
    players: tuple[str, ...]
    seconds: float


@dataclass(slots=True)
class ExtendArena(Command):
    seconds: float


@dataclass(slots=True)
class Announce(Command):
    text: str
