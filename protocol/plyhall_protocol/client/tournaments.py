"""The messages about tournaments, and the types that they share.

docs/reference/protocol.md describes each. Times of day are Unix times.
"""

from typing import Annotated, Final, Literal, TypeAlias

from msgspec import Meta

from plyhall_protocol.client.replies import ServerMessage
from plyhall_protocol.client.requests import MAX_SEATS, PagedRequest, Request, TableRequest
from plyhall_protocol.types import (
    Clock,
    Count,
    Identifier,
    Level,
    Positive,
    Seconds,
    Text,
    WireStruct,
)

MAX_ROUNDS: Final = 99
MAX_MINUTES: Final = 30 * 24 * 60
MAX_GAMES_PER_REPLY: Final = 1_000

Format: TypeAlias = Literal["swiss", "arena", "round-robin", "knockout"]
DocumentFormat: TypeAlias = Literal["trf", "csv", "html"]
_Round: TypeAlias = Annotated[int, Meta(ge=1, le=MAX_ROUNDS)]
_Time: TypeAlias = Annotated[float, Meta(ge=0, le=2**32)]
_Score: TypeAlias = Annotated[float, Meta(ge=-1e9, le=1e9)]


class TournamentSettings(WireStruct, frozen=True):
    game: Text
    format: Format = "swiss"
    rounds: _Round | None = None
    """By default, as many as suit the players who are there at the start."""
    minutes: Annotated[float, Meta(gt=0, le=MAX_MINUTES)] | None = None
    """How long an arena lasts. Without it, the arena is a ladder."""
    clock: Clock | None = None
    pause: Seconds | None = None
    """The time between rounds, or between a player's games in an arena."""
    manual: bool = False
    """Each round waits for an organiser."""
    starts: _Time | None = None
    rated: bool = False
    bye_level: Level | None = None
    """The level at which the AI plays whoever has a bye, or fills the seats of a short table."""
    half_point_byes: Annotated[int, Meta(ge=0, le=MAX_ROUNDS)] = 1
    over_the_board: bool = False
    """The games are played on real boards, and an organiser enters their results."""


class TournamentInfo(WireStruct, frozen=True):
    name: str
    settings: TournamentSettings
    title: str
    """The game's."""
    seats: tuple[str, ...]
    organiser: str
    status: str
    """`open`, `playing` or `over`."""
    players: int
    round: int = 0
    games_playing: int = 0
    seconds_left: float | None = None
    """Until the start, the next round or an arena's end."""
    note: str = ""
    """Why no round can be paired, or why the tournament ended early."""
    rules: str = ""
    """How it is paired, and how ties are broken."""
    tie_breaks: tuple[str, ...] = ()


class TournamentStanding(WireStruct, frozen=True):
    rank: int
    name: str
    points: float
    rating: int
    status: str
    """`active`, `withdrawn`, `absent` or `removed`."""
    display_name: str | None = None
    tie_breaks: tuple[float, ...] = ()
    results: tuple[str, ...] = ()
    """The player's row of the cross table: a cell for each round, or an arena's latest points."""
    streak: bool = False
    """In an arena, the next game counts double."""
    byes: tuple[int, ...] = ()
    """The coming rounds that the player has asked to miss."""


class TournamentGame(WireStruct, frozen=True):
    """A pairing and its result. A bye has one player."""

    number: int
    round: int
    players: tuple[str, ...]
    scores: tuple[float, ...] | None = None
    result: str = ""
    """The scores as players write them, such as `1-0` or `+/-`."""
    table: str | None = None
    note: str = ""
    points: tuple[float, ...] | None = None
    """What the game added to each player's total in an arena."""


class LogLine(WireStruct, frozen=True):
    """Something that an organiser did or announced."""

    at: float
    by: str
    text: str


class CreateTournament(Request, frozen=True, kw_only=True, tag="create_tournament"):
    name: Text
    settings: TournamentSettings


class GetTournaments(PagedRequest, frozen=True, kw_only=True, tag="get_tournaments"):
    pass


class TournamentRequest(Request, frozen=True, kw_only=True):
    tournament: Text


class GetTournament(TournamentRequest, frozen=True, kw_only=True, tag="get_tournament"):
    top: Count | None = None
    """How many standings to send. By default, all."""
    round: Positive | None = None
    """Whose games to send. By default the latest round's, or an arena's latest games."""
    after: Count | None = None
    """Asks instead for the games of any round whose numbers follow this one."""
    log: bool = False
    """Asks for the log of who changed what."""
    follow: bool = False
    """Asks for one `tournament_changed`, when this reply is out of date."""


class ExportTournament(TournamentRequest, frozen=True, kw_only=True, tag="export_tournament"):
    format: DocumentFormat | Literal["games"]
    """`games` gives their records, in the game's usual format."""
    offset: Count = 0
    """The `next` of the previous reply on this connection."""


class EntryRequest(TournamentRequest, frozen=True, kw_only=True):
    player: Identifier | None = None
    """Only an organiser may act for someone else."""


class JoinTournament(EntryRequest, frozen=True, kw_only=True, tag="join_tournament"):
    """Enters a tournament, or comes back to it. An organiser may enter `ai:level=N`."""


class Withdraw(EntryRequest, frozen=True, kw_only=True, tag="withdraw"):
    pass


class RequestBye(EntryRequest, frozen=True, kw_only=True, tag="request_bye"):
    round: _Round | None = None
    """By default, the next."""
    cancel: bool = False


class Berserk(TableRequest, frozen=True, kw_only=True, tag="berserk"):
    """Gives up half the clock and the increment, for an extra arena point on winning."""


class StartRound(TournamentRequest, frozen=True, kw_only=True, tag="start_round"):
    """Starts the tournament, or its next round."""


class Reschedule(TournamentRequest, frozen=True, kw_only=True, tag="reschedule"):
    """Changes the settings that it names."""

    starts: _Time | None = None
    """0 means that an organiser starts it."""
    rounds: _Round | None = None
    pause: Seconds | None = None
    manual: bool | None = None


class FinishTournament(TournamentRequest, frozen=True, kw_only=True, tag="finish_tournament"):
    pass


class SetResult(TournamentRequest, frozen=True, kw_only=True, tag="set_result"):
    """Ends a game, corrects its result, or enters the result from a real board."""

    number: Positive
    scores: Annotated[tuple[_Score, ...], Meta(max_length=MAX_SEATS)]
    """One for each seat. Only their order matters."""
    absent: Annotated[tuple[Count, ...], Meta(max_length=MAX_SEATS)] = ()
    """The seats that lose by forfeit."""


class PlayOverTheBoard(TournamentRequest, frozen=True, kw_only=True, tag="play_over_the_board"):
    """Closes a game's table. The game then waits for `set_result`."""

    number: Positive


class AddTime(TournamentRequest, frozen=True, kw_only=True, tag="add_time"):
    """Adds to a game's clocks or, without a number, to an arena's length."""

    seconds: Annotated[float, Meta(gt=0, le=86_400)]
    number: Positive | None = None
    player: Identifier | None = None


class ForbidPairing(TournamentRequest, frozen=True, kw_only=True, tag="forbid_pairing"):
    players: tuple[Identifier, Identifier]
    cancel: bool = False


class RemovePlayer(TournamentRequest, frozen=True, kw_only=True, tag="remove_player"):
    player: Identifier


class Announce(TournamentRequest, frozen=True, kw_only=True, tag="announce"):
    text: Text


class Tournaments(ServerMessage, frozen=True, kw_only=True, tag="tournaments"):
    tournaments: tuple[TournamentInfo, ...]
    more: bool


class TournamentReport(ServerMessage, frozen=True, kw_only=True, tag="tournament"):
    info: TournamentInfo
    standings: tuple[TournamentStanding, ...]
    games: tuple[TournamentGame, ...]
    more_games: bool = False
    next_games: tuple[TournamentGame, ...] = ()
    """Between rounds, the next round's pairings. They may change until it starts."""
    own: TournamentStanding | None = None
    """The recipient's standing."""
    own_game: TournamentGame | None = None
    """The recipient's game in progress, or bye in this round."""
    announcements: tuple[LogLine, ...] = ()
    log: tuple[LogLine, ...] = ()
    forbidden: tuple[tuple[str, str], ...] = ()
    """Sent to organisers only."""


class TournamentChanged(ServerMessage, frozen=True, kw_only=True, tag="tournament_changed"):
    tournament: str


class TournamentNotice(ServerMessage, frozen=True, kw_only=True, tag="tournament_notice"):
    """News for one of a tournament's players. A game at a table comes as an `invitation`."""

    tournament: str
    kind: str
    """`announcement`, `paired`, `bye`, `absent`, `removed` or `over`."""
    message: str


class Document(ServerMessage, frozen=True, kw_only=True, tag="document"):
    """A part of an exported file."""

    text: str
    suffix: str
    next: int | None = None
