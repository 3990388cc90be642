"""The types in the messages about matches: their settings and their standings."""

from typing import Annotated, Final, Literal

from msgspec import Meta, field

from plyhall_protocol.types import (
    FULL_STRENGTH,
    Clock,
    Count,
    Elo,
    Level,
    Positive,
    Seconds,
    Style,
    Text,
    Threads,
    WireStruct,
)

MAX_ENTRANTS: Final = 256
MAX_OPENINGS: Final = 20_000
MAX_OPENING_PLIES: Final = 200
MAX_GAMES: Final = 1_000_000

_Elo = Annotated[float, Meta(ge=-1000, le=1000)]
_ErrorRate = Annotated[float, Meta(gt=0, lt=0.5)]
_PliesInARow = Annotated[int, Meta(ge=2, le=1000)]


class Entrant(WireStruct, frozen=True):
    """A player in a match."""

    name: Annotated[str, Meta(min_length=1, max_length=64)]
    kind: Literal["ai", "random", "local", "user"]
    level: Level = FULL_STRENGTH
    depth: Positive | None = None
    nodes: Annotated[int, Meta(ge=1, lt=2**53)] | None = None
    fingerprint: Annotated[str, Meta(max_length=64)] = ""
    """Of a local player's program and options. A match resumes only with the same."""
    style: Style | None = None
    threads: Threads = 1
    clock: Clock | None = None
    """Its own time control, in place of the match's."""
    fault: Text = ""
    """Why a local player cannot be run. It then forfeits every game, and gets no points."""
    elo: Elo | None = None


class Opening(WireStruct, frozen=True):
    """A position and moves from which a match's game starts."""

    position: Text | None = None
    moves: Annotated[
        tuple[Annotated[str, Meta(max_length=200)], ...], Meta(max_length=MAX_OPENING_PLIES)
    ] = ()


class Adjudication(WireStruct, frozen=True):
    """The scores and lengths at which a game is ended early."""

    win_score: Positive | None = None
    win_plies: _PliesInARow = 6
    draw_score: Count | None = None
    draw_plies: _PliesInARow = 16
    draw_after: Count = 80
    max_plies: Positive | None = None


class Sprt(WireStruct, frozen=True):
    """The hypotheses and error rates of a sequential probability ratio test."""

    elo0: _Elo
    elo1: _Elo
    alpha: _ErrorRate = 0.05
    beta: _ErrorRate = 0.05


class MatchSettings(WireStruct, frozen=True):
    """Every setting that affects a match's results."""

    game: Text
    entrants: Annotated[tuple[Entrant, ...], Meta(min_length=1, max_length=MAX_ENTRANTS)]
    games: Positive
    """For each pairing."""
    format: Literal["round-robin", "gauntlet", "swiss"] = "round-robin"
    rounds: Annotated[int, Meta(ge=1, le=100)] = 1
    clock: Clock | None = None
    margin: Seconds = 0
    move_timeout: Annotated[float, Meta(gt=0, le=86_400)] = field(default=60, name="patience")
    """The timeout for each move where there is no clock."""
    seed: Annotated[int, Meta(ge=0, lt=2**53)] = 0
    book: Annotated[str, Meta(max_length=64)] = ""
    """Any digest of the openings; empty if every game begins at the start."""
    adjudication: Adjudication = Adjudication()
    sprt: Sprt | None = None
    rated: bool = False
    mirror_dice: bool = False
    """The games that share an opening, one from each seat, share their rolls too."""


class ForfeitCause(WireStruct, frozen=True):
    """How many games an entrant forfeited for one reason, and the details of the first."""

    reason: str
    games: int
    detail: str = ""


class Standing(WireStruct, frozen=True):
    """One entrant's row in the standings."""

    name: str
    wins: int
    draws: int
    losses: int
    points: float
    """A Swiss bye counts here, and nowhere else."""
    score: float | None
    elo: float | None
    """Missing in a report of progress. After a clean sweep, as if one more game were drawn."""
    elo_error: float | None
    elo_low: float | None
    elo_high: float | None
    los: float | None
    against: tuple[float | None, ...] = ()
    """Points against each entrant. Left out of a report of progress."""
    utility: float | None = None
    """The mean over its games: points in backgammon, chips in poker."""
    utility_error: float | None = None
    """Half the 95% interval of that mean."""
    owner: str | None = None
    """The user who chose `name`, if it is neither an account's nor a standard player's."""
    rank: int = 0
    """From 1, after tie-breaks; players who are still level share it. 0 in a report of progress."""
    head_to_head: float | None = None
    """Points against the others on the same points, if there are any and all of them have met."""
    sonneborn_berger: float | None = None
    """The sum of its points against each opponent, times that opponent's points."""
    forfeits: tuple[ForfeitCause, ...] = ()
    declines: str | None = None
    """While the match waits because this user declined a game: the reason given, if any."""
    fallbacks: int = 0
    """How many of its moves were random ones, because the AI could not search."""
    bb_per_100: float | None = None
    """In poker for chips: the big blinds that it won in 100 hands, on average."""
    bb_per_100_error: float | None = None
    """Half the 95% interval of that mean."""

    @property
    def full_name(self) -> str:
        """The name to show to anyone but the match's owner, as for a seat."""
        return f"{self.owner}/{self.name}" if self.owner else self.name


class Forfeit(WireStruct, frozen=True):
    """A game that a player lost by a fault, such as a crash or an illegal move."""

    table: str
    player: str
    reason: str
    detail: str = ""


class SprtState(WireStruct, frozen=True):
    """A running SPRT's log-likelihood ratio and its bounds."""

    llr: float
    lower: float
    upper: float
    verdict: Literal["H0", "H1"] | None
