"""The messages that a server sends. docs/reference/protocol.md describes each."""

from typing import TypeAlias

from msgspec import Struct

from plyhall_protocol.client.matches import Forfeit, SprtState, Standing
from plyhall_protocol.client.reviews import BestLine, ReviewedMove, SeatSummary
from plyhall_protocol.types import (
    Account,
    Board,
    Evaluation,
    GameInfo,
    GameRecord,
    LegalMove,
    OfferKind,
    Rating,
    Result,
    Status,
    TableInfo,
    TableSummary,
    WireStruct,
)


class Moved(WireStruct, frozen=True, tag="moved"):
    sequence: int
    turn: int
    seat: int
    """-1 for chance."""
    move: str
    label: str | None = None
    cells: tuple[str, ...] = ()
    evaluation: Evaluation | None = None
    line: tuple[str, ...] = ()
    clock: float | None = None
    """The mover's time after the move. It is sent only with `view`."""
    fallback: bool = False
    """Whether it was chosen at random, because the AI could not search."""
    timed_out: bool = False
    """Whether it is the check or fold that was made for a player who was too slow."""
    period_moves: int = 0
    """In Canadian overtime, the moves that the mover has yet to make in the period."""


class TookBack(WireStruct, frozen=True, tag="took_back"):
    sequence: int
    plies: int


class Offered(WireStruct, frozen=True, tag="offered"):
    sequence: int
    seat: int
    kind: OfferKind


class Left(WireStruct, frozen=True, tag="left"):
    """A seat has forfeited, and the others play on."""

    sequence: int
    seat: int
    reason: str


class Declined(WireStruct, frozen=True, tag="declined"):
    sequence: int
    seat: int
    kind: OfferKind


class Said(WireStruct, frozen=True, tag="said"):
    sequence: int
    seat: int
    text: str


TableEvent: TypeAlias = Moved | TookBack | Offered | Declined | Left | Said


class OpenOffer(WireStruct, frozen=True):
    kind: OfferKind
    seats: tuple[int, ...]
    """Those who have agreed so far, the proposer first."""


class ServerMessage(Struct, frozen=True, kw_only=True, omit_defaults=True, gc=False):
    """The base of every message from a server."""

    id: str = ""
    """The request that this answers, if any."""


class Welcome(ServerMessage, frozen=True, kw_only=True, tag="welcome"):
    """The reply to `hello`."""

    protocol: int
    version: str
    games: tuple[GameInfo, ...]
    name: str | None = None
    token: str | None = None
    """Sent once, when a name is claimed without one."""
    operator: bool = False
    ai_workers: int = 0
    address: str | None = None
    """Where other machines can reach the server, if they can."""
    features: tuple[str, ...] = ()
    """See `Feature`."""
    display_name: str | None = None
    guest: bool = False
    organiser: bool = False
    closed: bool = False
    """Whether a new name needs a token or a sign-up link."""
    passwords: bool = False
    """Whether this connection is private enough to carry a password."""
    web_url: str | None = None
    """The page's address for other machines, if they can reach it."""
    api_token: bool = False
    """Whether the hello's token is an API token, which can only play."""


class Update(ServerMessage, frozen=True, kw_only=True, tag="update"):
    """A table's new events and current state, limited to what one recipient may know."""

    table: str
    sequence: int
    status: Status
    turn: int
    events: tuple[TableEvent, ...] = ()
    seat: int | None = None
    """The recipient's, or missing for a spectator."""
    to_move: int | None = None
    legal: tuple[str, ...] = ()
    position: str | None = None
    clocks: tuple[float, ...] | None = None
    ticking: bool = False
    offers: tuple[OpenOffer, ...] = ()
    result: Result | None = None
    info: TableInfo | None = None
    board: Board | None = None
    choices: tuple[LegalMove, ...] = ()
    moves_to_go: int | None = None
    """For the seat to move: its moves, this one included, until its clock gains `base` again."""
    observation: str | None = None
    """For the seat to move, if it asked: what it knows, as JSON."""
    adjourned: bool = False
    waiting_for: tuple[int, ...] = ()
    """If several seats choose at once: those that have yet to. `to_move` is one of them."""
    submitted: str | None = None
    """The move that the recipient has chosen, while others have yet to choose."""
    raise_range: tuple[int, int] | None = None
    """For the seat to move: `raise N` is legal for every N within these, and not only `legal`."""
    sitting_out: tuple[int, ...] = ()
    """The seats that timed out, and have not moved since."""
    elapsed: tuple[float, ...] = ()
    """With a delay and `view`: how long each seat's clock has run in this turn."""

    @property
    def movers(self) -> tuple[int, ...]:
        """The seats that owe a move."""
        return self.waiting_for or (() if self.to_move is None else (self.to_move,))


class SearchInfo(ServerMessage, frozen=True, kw_only=True, tag="thinking"):
    """The progress of the AI's search at a table."""

    table: str
    turn: int
    seat: int
    evaluation: Evaluation
    nodes: int
    line: tuple[str, ...]


class Analysis(ServerMessage, frozen=True, kw_only=True, tag="analysis"):
    """The reply to `hint` or `review`."""

    seat: int
    """The mover, whose point of view the evaluation takes."""
    move: str
    evaluation: Evaluation
    line: tuple[str, ...]


class ReviewPart(ServerMessage, frozen=True, kw_only=True, tag="review_part"):
    """The reply to `get_review`: the moves that follow its `after`."""

    moves: tuple[ReviewedMove, ...]
    summary: tuple[SeatSummary, ...] = ()
    """One for each seat, in the last part only."""


class TriedMove(ServerMessage, frozen=True, kw_only=True, tag="tried_move"):
    """The reply to `try_move`."""

    move: ReviewedMove


class Exploration(ServerMessage, frozen=True, kw_only=True, tag="exploration"):
    """The reply to `explore`."""

    board: Board
    moves: tuple[Moved, ...] = ()
    """The request's moves, in the game's own spelling."""
    to_move: int | None = None
    """-1 for chance, and missing at the end."""
    choices: tuple[LegalMove, ...] = ()
    lines: tuple[BestLine, ...] = ()
    ending: str | None = None
    """Why the game would be over here."""


class PastBoard(ServerMessage, frozen=True, kw_only=True, tag="board"):
    board: Board


class Chat(ServerMessage, frozen=True, kw_only=True, tag="chat"):
    """Chat that is not stored with the game: among spectators, or after the end."""

    table: str
    name: str
    text: str
    display_name: str | None = None


class Invitation(ServerMessage, frozen=True, kw_only=True, tag="invitation"):
    """A seat is reserved for the recipient: `join` takes it, and `abort` declines."""

    info: TableInfo
    seat: int
    rematch_of: str | None = None
    local: bool = False
    """The seat belongs to a program that the recipient runs for its own match."""


class Notice(ServerMessage, frozen=True, kw_only=True, tag="notice"):
    kind: str
    """`paused`, `resumed`, `restarting`, `stopped` or `resume offered`."""
    message: str


class Done(ServerMessage, frozen=True, kw_only=True, tag="done"):
    pass


class Error(ServerMessage, frozen=True, kw_only=True, tag="error"):
    code: str
    message: str
    table: str | None = None
    seat: int | None = None
    turn: int | None = None
    """The turn of the refused move."""
    state: Update | None = None


class Lobby(ServerMessage, frozen=True, kw_only=True, tag="lobby"):
    online: tuple[str, ...]
    online_count: int
    tables: tuple[TableSummary, ...]
    table_count: int
    matches: tuple[str, ...] = ()
    display_names: dict[str, str] | None = None
    """Of those in `online` who have one."""


class Games(ServerMessage, frozen=True, kw_only=True, tag="games"):
    games: tuple[TableSummary, ...]
    more: bool


class Ratings(ServerMessage, frozen=True, kw_only=True, tag="ratings"):
    ratings: tuple[Rating, ...]
    more: bool


class Records(ServerMessage, frozen=True, kw_only=True, tag="records"):
    records: tuple[GameRecord, ...]
    next: tuple[float, str] | None = None


class RecordFile(ServerMessage, frozen=True, kw_only=True, tag="record_file"):
    """The reply to `get_record_file`."""

    name: str
    text: str


class MatchReport(ServerMessage, frozen=True, kw_only=True, tag="match_report"):
    match: str
    game: str
    games: int
    planned: int
    finished: bool
    players: tuple[Standing, ...]
    """In the order in which they were entered."""
    endings: dict[str, int]
    forfeit_count: int
    forfeits: tuple[Forfeit, ...] = ()
    """Only the first few."""
    absent: tuple[str, ...] = ()
    sprt: SprtState | None = None
    stopped: bool = False
    """It is unfinished, and no game is being played or will begin until it is resumed."""


class Accounts(ServerMessage, frozen=True, kw_only=True, tag="accounts"):
    accounts: tuple[Account, ...]
