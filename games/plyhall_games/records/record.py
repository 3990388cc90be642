"""One game as a file holds it. This is also the JSON Lines format, so only add to it."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from typing import NamedTuple

from msgspec import Struct, convert

from plyhall_games.core.betting import as_betting_game
from plyhall_games.core.errors import InvalidMove
from plyhall_games.core.game import AnyGame, state_after
from plyhall_games.core.view import MoveView

RECORD_FORMAT = 1
FALLBACK_REMARK = "A random move: the AI could not search."
MARK_SYMBOLS = {"inaccuracy": "?!", "mistake": "?", "blunder": "??"}


class Annotation(Struct, omit_defaults=True):
    """What a review says of a bad move."""

    mark: str
    """`inaccuracy`, `mistake` or `blunder`."""
    comment: str
    best: tuple[str, ...] = ()
    """The line to play instead."""
    reply: tuple[str, ...] = ()
    """The line that punishes the move."""


class Ply(Struct, omit_defaults=True):
    """One move, with its time and the mover's evaluation."""

    move: str
    seconds: float | None = None
    clock: float | None = None
    score: int | None = None
    """The mover's own evaluation, from the mover's side."""
    win_in: int | None = None
    depth: int | None = None
    book: bool = False
    # A PGN may go where our rules would not: past a repetition, or through a null move.
    # Its reader then says what each move is called and where it leads.
    label: str | None = None
    position: str | None = None
    comment: str | None = None
    """What the file that it was read from says about it."""
    annotation: Annotation | None = None

    def remarks(self) -> str:
        """A note if the move was a fallback, the file's own comment, and then the review's."""
        verdict = self.annotation.comment if self.annotation else None
        return " ".join(filter(None, [FALLBACK_REMARK * self.fallback, self.comment, verdict]))

    def variations(self) -> list[tuple[str, ...]]:
        """The annotation's lines, each from the position before this move."""
        if self.annotation is None:
            return []
        best, reply = self.annotation.best, self.annotation.reply
        return [line for line in (best, reply and (self.move, *reply)) if line]

    line: tuple[str, ...] = ()
    """The moves that the mover expected, beginning with this one. They may be illegal."""
    fallback: bool = False
    """Whether it was chosen at random, because the AI could not search."""
    overtime: int | None = None
    """If `clock` is the time in a period: the byo-yomi periods, or the Canadian moves, left."""


class Departure(Struct):
    """A seat that forfeited while others played on. Any later moves were made for it."""

    seat: int
    reason: str
    ply: int
    """How many moves had been made."""


class LastTurn(Struct, omit_defaults=True):
    """The turn during which a game ended without a move, as by a resignation."""

    seat: int
    seconds: float
    clock: float | None = None


class Record(Struct, omit_defaults=True, kw_only=True):
    """One game: its players, moves and result."""

    format: int
    game: str
    players: list[str]
    moves: list[Ply]
    start: str | None = None
    scores: list[float] | None = None
    """From 0 to 1 for each seat; missing if the game has no result."""
    utilities: list[float] | None = None
    reason: str | None = None
    table: str | None = None
    event: str | None = None
    round: str | None = None
    time: str | None = None
    """When it began, in ISO 8601."""
    clock: dict[str, float] | None = None
    departures: tuple[Departure, ...] = ()
    tags: dict[str, str] = {}
    """Those of the file that it was read from. A writer copies the ones that only describe it."""
    accuracy: list[float] | None = None
    """From 0 to 100 for each seat, if the game has been reviewed."""
    clocks: list[dict[str, float]] | None = None
    """Each seat's time control, in place of `clock`, if they differ."""
    last_turn: LastTurn | None = None
    unstated: tuple[str, ...] = ()
    """The options of `game` for which its file gave no value, so that one was assumed."""


class Step(NamedTuple):
    """One replayed ply: who moved, how the move is shown, and the state after it."""

    seat: int
    shown: MoveView
    state: Hashable


def record_from(fields: Mapping[str, object]) -> Record:
    return convert({"format": RECORD_FORMAT, **fields}, Record)


def score_text(scores: Sequence[float] | None) -> str:
    """`1-0`, `1/2-1/2`, or `*` for none; with more seats, a score for each."""
    if scores is None:
        return "*"
    return "-".join("1/2" if score == 0.5 else f"{score:.2g}" for score in scores)


def replay(game: AnyGame, record: Record) -> Iterator[Step]:
    """Replays a record. Raises `GameError` where it cannot be played."""
    state = state_after(game, record.start)
    for number, ply in enumerate(record.moves, start=1):
        seat = game.player(state)
        try:
            action = game.parse_move(state, ply.move)
        except InvalidMove as error:
            # Hold'em can be replayed without the cards that were not seen.
            if game.facts.keeps_secrets and not as_betting_game(game):
                cause = f"{game.facts.title or game.facts.name} keeps its secrets after the end"
                raise InvalidMove(f"move {number} is not in the record: {cause}") from None
            if ply.position is None:
                raise InvalidMove(f"move {number}: {error}") from None
            shown = MoveView(label=ply.label or ply.move, steps=())
            state = game.parse_position(ply.position)
        else:
            leavers = (each.seat for each in record.departures if each.ply == number - 1)
            seat = next((one for one in leavers if game.withdrawal(state, one) == action), seat)
            shown, state = game.move_view(state, action), game.successor(state, action)
        yield Step(seat, shown, state)
