"""What can be asked of a table. Whoever builds one has checked who may speak for the seat."""

from dataclasses import dataclass

from plyhall_server.table.events import Judgement, OfferKind


@dataclass(slots=True, kw_only=True)
class Command:
    request: str = ""


@dataclass(slots=True)
class Play(Command):
    seat: int
    turn: int
    move: str
    lag: float = 0
    """The measured round trip to the mover."""
    thinking_time: float | None = None
    """For the server's own players, who are charged this and not their wait in a queue."""
    judgement: Judgement | None = None


@dataclass(slots=True)
class Sit(Command):
    name: str
    seat: int | None = None


@dataclass(slots=True)
class Resign(Command):
    seat: int
    reason: str = "resignation"
    detail: str = ""


@dataclass(slots=True)
class Abort(Command):
    seat: int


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
class Desert(Command):
    """The seat's player has been away too long."""

    seat: int


@dataclass(slots=True)
class Expire(Command):
    """Ends the game if its deadline has passed."""

    lag: float = 0


@dataclass(slots=True)
class Cancel(Command):
    """The server's own abort, which is never refused."""

    reason: str
