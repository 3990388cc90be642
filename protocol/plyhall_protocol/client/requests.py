"""The messages that a client sends. docs/reference/protocol.md describes each."""

from typing import Annotated, Final, Literal

from msgspec import Meta, Struct

from plyhall_protocol.client.matches import MatchSettings, Opening
from plyhall_protocol.client.reviews import MAX_VARIATION_PLIES, LineCount
from plyhall_protocol.types import (
    Clock,
    Count,
    Evaluation,
    Identifier,
    Line,
    OfferKind,
    PlayerRequest,
    Positive,
    Seconds,
    Text,
    WireStruct,
)

PROTOCOL_VERSION: Final = 1
MAX_MOVE_LENGTH: Final = 200
MAX_TIMED_MOVES: Final = 16
MAX_SEATS: Final = 16
MAX_PAGE_SIZE: Final = 200

_MoveText = Annotated[str, Meta(max_length=MAX_MOVE_LENGTH)]
RatedName = Annotated[str, Meta(max_length=200, pattern=r"^[^\x00]*$")]
Label = Annotated[str, Meta(max_length=64)]
LinkSecret = Annotated[str, Meta(pattern=r"^[A-Za-z0-9_-]{32,64}\Z")]


class Login(WireStruct, frozen=True):
    """A name and its password. An older server would take a `name` in the hello for a claim."""

    name: Text
    password: Text


class ClientMessage(Struct, frozen=True, kw_only=True, omit_defaults=True, gc=False):
    """The base of every message from a client."""


class Hello(ClientMessage, frozen=True, kw_only=True, tag="hello"):
    protocol: int
    name: Text | None = None
    token: Text | None = None
    operator_key: Text | None = None
    capacity: Positive = 1
    """How many match games this connection will play at once."""
    guest: bool = False
    """Asks for a guest's account, unless `token` already has an account."""
    login: Login | None = None
    link: Text | None = None
    """The secret of a sign-in link, or with `name` that of a sign-up link."""
    device: Label = ""
    """What to call a new token in the account's list."""


class TimedMove(WireStruct, frozen=True):
    """One of the moves that follow a runner's `move`."""

    move: Annotated[str, Meta(max_length=MAX_MOVE_LENGTH)]
    seconds: Seconds
    evaluation: Evaluation | None = None
    line: Line = ()


class Move(ClientMessage, frozen=True, kw_only=True, tag="move"):
    table: Identifier
    turn: Count
    move: _MoveText
    evaluation: Evaluation | None = None
    line: Line = ()
    seconds: Seconds | None = None
    """The time taken, as measured by a match's runner whose own programs have both seats."""
    following: Annotated[tuple[TimedMove, ...], Meta(max_length=MAX_TIMED_MOVES - 1)] = ()
    """The moves that those programs have made since."""
    seat: Count | None = None
    """Needed only if the connection holds several seats that choose at once."""
    fallback: bool = False
    """The player could not choose, so the move is a random one."""


class Request(ClientMessage, frozen=True, kw_only=True):
    """A message that gets one reply with the same `id`. Sending it twice has no more effect."""

    id: Identifier = ""


class Create(Request, frozen=True, kw_only=True, tag="create"):
    game: Text
    seats: Annotated[tuple[PlayerRequest, ...], Meta(min_length=1, max_length=MAX_SEATS)]
    fill: PlayerRequest | None = None
    """For each of the game's seats beyond those listed."""
    shuffle: bool = False
    clock: Clock | None = None
    position: Text | None = None
    rated: bool = False
    private: bool = False
    view: bool = False
    moves: tuple[_MoveText, ...] = ()
    """Played from `position` before the game begins, to play on from a point of another game."""


class Seek(Request, frozen=True, kw_only=True, tag="seek"):
    game: Text
    clock: Clock | None = None
    rated: bool = False
    view: bool = False


class TableRequest(Request, frozen=True, kw_only=True):
    table: Identifier
    seat: Count | None = None
    """Needed only by a user with several seats at the table."""


class Join(TableRequest, frozen=True, kw_only=True, tag="join"):
    after: Count = 0
    view: bool = False
    observation: bool = False
    """In a game with hidden information, adds the seat's observation to the update for its turn."""
    turns_only: bool = False
    """Holds moves back until it is the seat's turn, or something other than a move happens."""
    marks: bool = False
    """Says that this program knows the marks of a count, such as Go's `dead D4`."""


class Watch(Request, frozen=True, kw_only=True, tag="watch"):
    table: Identifier | None = None
    match: Text | None = None
    """Without a table: choose among this match's."""
    after: Count = 0
    view: bool = False


class Leave(TableRequest, frozen=True, kw_only=True, tag="leave"):
    pass


class Resign(TableRequest, frozen=True, kw_only=True, tag="resign"):
    reason: Literal["resignation", "crash", "illegal move", "no answer"] = "resignation"
    detail: Text = ""


class Abort(TableRequest, frozen=True, kw_only=True, tag="abort"):
    reason: Text = ""
    """Why an invitation is declined."""


class Offer(TableRequest, frozen=True, kw_only=True, tag="offer"):
    kind: OfferKind


class Answer(TableRequest, frozen=True, kw_only=True, tag="answer"):
    kind: OfferKind
    accept: bool


class Say(TableRequest, frozen=True, kw_only=True, tag="say"):
    text: str


class Rematch(TableRequest, frozen=True, kw_only=True, tag="rematch"):
    view: bool = False


class Hint(TableRequest, frozen=True, kw_only=True, tag="hint"):
    pass


class Review(Request, frozen=True, kw_only=True, tag="review"):
    """Asks for the AI's evaluation of a finished game after `plies` of its moves."""

    table: Identifier
    plies: Count


class GetReview(Request, frozen=True, kw_only=True, tag="get_review"):
    """Asks for the next part of a finished game's review, which is computed only once."""

    table: Identifier
    after: Count = 0
    """How many reviewed moves the client has already."""


class TryMove(Request, frozen=True, kw_only=True, tag="try_move"):
    """Asks how good a move would have been after `plies` of a finished game's moves."""

    table: Identifier
    plies: Count
    move: _MoveText


class Explore(Request, frozen=True, kw_only=True, tag="explore"):
    """Asks for the position that `moves` lead to, after `plies` of a finished game's moves."""

    table: Identifier
    plies: Count
    moves: Annotated[tuple[_MoveText, ...], Meta(max_length=MAX_VARIATION_PLIES)] = ()
    lines: LineCount = 0
    """How many of the best lines to search for."""


class GetBoard(Request, frozen=True, kw_only=True, tag="get_board"):
    """Asks for the board as it stood after `plies` of a table's moves."""

    table: Identifier
    plies: Count


class GetSampleBoard(Request, frozen=True, kw_only=True, tag="get_sample_board"):
    """Asks for a board from the middle of a game, as a picture of that game."""

    game: Text


class GetLobby(Request, frozen=True, kw_only=True, tag="get_lobby"):
    pass


class PagedRequest(Request, frozen=True, kw_only=True):
    game: Text | None = None
    page: Positive = 1
    page_size: Annotated[int, Meta(ge=1, le=MAX_PAGE_SIZE)] = 20


class GetGames(PagedRequest, frozen=True, kw_only=True, tag="get_games"):
    player: Identifier | None = None
    finished: bool = False
    """Lists only games with a result."""


class GetRatings(PagedRequest, frozen=True, kw_only=True, tag="get_ratings"):
    players: Annotated[tuple[RatedName, ...], Meta(max_length=MAX_PAGE_SIZE)] = ()
    """Asks for these players at exactly `game`, instead of a page. Their `rank` is 0."""


class GetRecords(Request, frozen=True, kw_only=True, tag="get_records"):
    """Asks for the records of a table, match, tournament or player, or of every public game."""

    table: Identifier | None = None
    match: Text | None = None
    player: Identifier | None = None
    entrant: Text | None = None
    """With `match`: only the games of its entrant of this name."""
    game: Text | None = None
    after: tuple[float, Identifier] | None = None
    """The `next` of the previous reply."""
    tournament: Text | None = None


class GetRecordFile(Request, frozen=True, kw_only=True, tag="get_record_file"):
    """Asks for one table's record as the text of a file."""

    table: Identifier
    format: Text | None = None
    """A file's suffix, such as `pgn`. The default is the game's usual one."""
    annotated: bool = False
    """Whether to write the table's finished review into it."""


class AddOpenings(Request, frozen=True, kw_only=True, tag="add_openings"):
    """One part of the book for the `start_match` that follows on this connection."""

    first: Count
    openings: tuple[Opening, ...]


class StartMatch(Request, frozen=True, kw_only=True, tag="start_match"):
    """Begins a match, or resumes the sender's match of that name."""

    name: Identifier
    settings: MatchSettings
    concurrency: Annotated[int, Meta(ge=1, le=10_000)] = 1
    wait: Seconds = 60
    resize: bool = False
    """Lets `games`, or a Swiss's `rounds`, differ from what the match had."""


class StopMatch(Request, frozen=True, kw_only=True, tag="stop_match"):
    """Begins no more games of the sender's match. Those in progress are played out."""

    name: Identifier
    end: bool = False
    """Ends the match, which otherwise can be resumed."""


class GetMatch(Request, frozen=True, kw_only=True, tag="get_match"):
    match: Text


class AddToken(Request, frozen=True, kw_only=True, tag="add_token"):
    name: Text
    token: Text
    """Chosen by the operator's client, so that a lost answer loses no token."""


class RevokeToken(Request, frozen=True, kw_only=True, tag="revoke_token"):
    name: Text


class GetAccounts(Request, frozen=True, kw_only=True, tag="get_accounts"):
    pass


class Shutdown(Request, frozen=True, kw_only=True, tag="shutdown"):
    pass
