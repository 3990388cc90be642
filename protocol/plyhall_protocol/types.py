"""The types that several messages share. All times are in seconds."""

from typing import Annotated, Final, Literal, TypeAlias

from msgspec import Meta, Struct

from plyhall_protocol.poker import PokerTable

FULL_STRENGTH: Final = 8
DAY: Final = 86_400
"""A clock with this much for each move, or more, is a correspondence clock."""
MIN_PERIOD: Final = 0.01

Identifier: TypeAlias = Annotated[str, Meta(max_length=64, pattern=r"^[!-~]*\Z")]
"""An id, a name or a code: printable ASCII, so it is safe to store and to log."""
Text: TypeAlias = Annotated[str, Meta(max_length=1024)]
Seconds: TypeAlias = Annotated[float, Meta(ge=0, le=30 * 86_400)]
Count: TypeAlias = Annotated[int, Meta(ge=0, lt=2**31)]
Positive: TypeAlias = Annotated[int, Meta(ge=1, lt=2**31)]
Level: TypeAlias = Annotated[int, Meta(ge=1, le=FULL_STRENGTH)]
MIN_ELO: Final = 400
MAX_ELO: Final = 4000
Elo: TypeAlias = Annotated[int, Meta(ge=MIN_ELO, le=MAX_ELO)]
"""A rating for the AI to play at. Above the top of a game's scale, it plays at full strength."""
MAX_THREADS: Final = 64
Threads: TypeAlias = Annotated[int, Meta(ge=1, le=MAX_THREADS)]
Style: TypeAlias = Literal["exploit", "maxn", "paranoid"]
"""An alternative to the AI's default way of playing."""
MAX_LINE_PLIES: Final = 12
MAX_LINE_MOVE_LENGTH: Final = 60
Line: TypeAlias = Annotated[
    tuple[Annotated[str, Meta(max_length=MAX_LINE_MOVE_LENGTH)], ...],
    Meta(max_length=MAX_LINE_PLIES),
]
"""The moves that a player expects, beginning with its own. Nobody checks that they are legal."""
OfferKind: TypeAlias = Literal["draw", "takeback", "adjourn", "resume"]
Status: TypeAlias = Literal["waiting", "playing", "over"]


class WireStruct(Struct, frozen=True, omit_defaults=True, gc=False):
    """The base of these types. Defaults are omitted on the wire; none is ever in a cycle."""


class Clock(WireStruct, frozen=True):
    """A time control: `base` with an `increment`, overtime or a `delay`, or else `per_move`."""

    base: Seconds = 0
    increment: Seconds = 0
    per_move: Seconds = 0
    moves: Annotated[int, Meta(ge=0, le=1000)] = 0
    """If above 0, `base` is added again whenever the seat has made this many more moves."""
    periods: Annotated[int, Meta(ge=0, le=100)] = 0
    """Byo-yomi: a move made within a `period` restores it, and each overrun uses one up."""
    period: Seconds = 0
    """The length of a period of overtime, which begins when `base` has run out."""
    period_moves: Annotated[int, Meta(ge=0, le=100)] = 0
    """Canadian overtime: the moves to make in each `period`."""
    delay: Seconds = 0
    """The time at the start of each move for which nothing is charged."""

    def __post_init__(self) -> None:
        if bool(self.base) == bool(self.per_move) or (self.per_move and self.increment):
            raise ValueError("a clock needs either base (and perhaps increment) or per_move")
        if self.per_move and self.moves:
            raise ValueError("a clock with moves needs a base")
        if bool(self.periods) + bool(self.period_moves) != bool(self.period):
            raise ValueError("overtime needs a period, and either periods or period_moves")
        if 0 < self.period < MIN_PERIOD:
            raise ValueError(f"a period lasts at least {MIN_PERIOD} s")
        if sum(map(bool, (self.increment, self.per_move, self.period, self.delay))) > 1:
            raise ValueError("a clock has only one of increment, per_move, overtime and delay")
        if self.period and self.moves:
            raise ValueError("a clock with moves cannot have overtime")


class PlayerRequest(WireStruct, frozen=True):
    """The player requested for a seat."""

    kind: Literal["me", "open", "user", "local", "ai", "random"]
    name: Identifier | None = None
    level: Level = FULL_STRENGTH
    style: Style | None = None
    threads: Threads = 1
    elo: Elo | None = None
    """It takes the place of `level`."""
    even: bool = False
    """The server chooses `elo`, from the sender's results against the AI."""


class Evaluation(WireStruct, frozen=True):
    """A player's evaluation of its own move."""

    score: Annotated[int, Meta(ge=-(10**6), le=10**6)]
    depth: Count = 0
    win_in: Annotated[int, Meta(ge=-(10**4), le=10**4)] | None = None


Decision: TypeAlias = Literal["play", "cube"]


class Equity(WireStruct, frozen=True):
    """The exact value of a move, in a game that is played for a stake."""

    value: float
    """1 is as good as winning the present stake, and -1 as bad as losing it."""
    match_chance: float | None = None
    """The chance of winning the match, if there is one."""
    decision: Decision | None = None
    """The error rate in which the move counts, if any."""


class Piece(WireStruct, frozen=True):
    seat: int
    letter: str
    symbol: str


class Cell(WireStruct, frozen=True):
    name: str
    column: int
    row: int
    step: str
    piece: Piece | None = None
    dark: bool = False
    alert: bool = False
    label: str = ""


class Board(WireStruct, frozen=True):
    """A position as cells and notes, which a client can draw without knowing the game."""

    columns: tuple[str, ...] = ()
    rows: tuple[str, ...] = ()
    cells: tuple[Cell, ...] = ()
    notes: tuple[str, ...] = ()
    flips: bool = False
    surface: str = "squares"
    poker: PokerTable | None = None


class LegalMove(WireStruct, frozen=True):
    """A legal move, as a person reads and enters it."""

    move: str
    label: str
    steps: tuple[str, ...]
    other_steps: tuple[tuple[str, ...], ...] = ()


class SeatInfo(WireStruct, frozen=True):
    role: str
    """The game's name for the seat: `White`."""
    kind: str
    name: str | None = None
    """Missing while the seat is open to anyone."""
    taken: bool = True
    owner: str | None = None
    """The user who chose `name`, if it is neither an account's nor a standard player's."""
    clock: Clock | None = None
    """The seat's own time control, if it is not the table's."""
    display_name: str | None = None
    """Shown beside `name`, and never without it."""

    @property
    def full_name(self) -> str | None:
        """The name to show. Nobody can borrow it, as an account's name has no slash."""
        return f"{self.owner}/{self.name}" if self.owner else self.name


class TableInfo(WireStruct, frozen=True):
    """A table's game, seats and settings."""

    table: str
    game: str
    title: str
    seats: tuple[SeatInfo, ...]
    created: float
    """Unix time."""
    start: str | None = None
    """The position that play began from, if not the usual one."""
    clock: Clock | None = None
    rated: bool = False
    private: bool = False
    match: str | None = None
    move_help: str = ""
    score_scale: int = 400
    """The AI's score at which the odds of winning this game are ten to one."""
    can_offer: tuple[str, ...] = ()
    """The kinds of offer that this table's game and settings allow."""
    tournament: str | None = None
    can_berserk: bool = False
    concessions: tuple[str, ...] = ()
    """Moves that give up one game. The mover may send one, though it is not listed as legal."""

    def clock_of(self, seat: int) -> Clock | None:
        return self.seats[seat].clock or self.clock


class Departure(WireStruct, frozen=True):
    """A seat that forfeited while others played on."""

    seat: int
    reason: str
    ply: int
    """How many moves had been made."""
    detail: str = ""


class LastTurn(WireStruct, frozen=True):
    """The turn during which a game ended without a move, as by a resignation."""

    seat: int
    seconds: float
    clock: float | None = None


class Result(WireStruct, frozen=True):
    """How a game ended."""

    reason: str
    utilities: tuple[float, ...] | None = None
    """Missing if the game was aborted."""
    scores: tuple[float, ...] | None = None
    """For each seat, the share of the others that it beat, with a tie counting half."""
    by: tuple[int, ...] = ()
    """The seats that resigned, ran out of time or otherwise caused the end."""
    detail: str = ""
    rating_changes: tuple[float, ...] | None = None
    departures: tuple[Departure, ...] = ()
    last_turn: LastTurn | None = None
    fallbacks: tuple[int, ...] = ()
    """If the AI had to make any moves at random: how many, for each seat."""


class TableSummary(WireStruct, frozen=True):
    info: TableInfo
    status: Status
    plies: int = 0
    spectators: int = 0
    result: Result | None = None
    adjourned: bool = False


class RecordedMove(WireStruct, frozen=True):
    seat: int
    move: str
    seconds: float = 0
    clock: float | None = None
    evaluation: Evaluation | None = None
    book: bool = False
    line: tuple[str, ...] = ()
    fallback: bool = False
    period_moves: int = 0


class GameRecord(WireStruct, frozen=True):
    """A whole game, for export and replay."""

    info: TableInfo
    moves: tuple[RecordedMove, ...]
    position: str | None = None
    result: Result | None = None
    round: int | None = None
    """Its number in its match, or its round in its tournament."""


class GameSetting(WireStruct, frozen=True):
    """A row of the form for a new game. The chosen options of all rows are joined by commas."""

    label: str
    choices: tuple[tuple[str, str], ...]
    """Each is some options, such as `size=19`, and their label."""
    usual: str
    """The options that are chosen at first."""


class GameInfo(WireStruct, frozen=True):
    """A game that a server offers."""

    name: str
    title: str
    seats: tuple[str, ...]
    has_ai: bool
    rules: str = ""
    variants: tuple[str, ...] = ()
    hidden_information: bool = False
    level_ratings: tuple[int, ...] = ()
    """The estimated rating of each level of the AI. Without them, it takes no `elo`."""
    settings: tuple[GameSetting, ...] = ()
    """If there are any, a lobby offers them in place of `variants`."""


class WorkerStatus(WireStruct, frozen=True):
    """A remote worker, or all the AI processes of one server."""

    name: str
    state: str
    slots: int
    busy: int


class Rating(WireStruct, frozen=True):
    rank: int
    game: str
    name: str
    rating: float
    deviation: float
    games: int
    display_name: str | None = None


class Account(WireStruct, frozen=True):
    name: str
    created: float
    revoked: bool = False
    display_name: str | None = None
    organiser: bool = False
