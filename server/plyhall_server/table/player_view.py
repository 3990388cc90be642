"""The one filter. Whatever leaves the server about a table is built here, from what the game
lets its recipient observe.
"""

from collections.abc import Hashable, Sequence
from itertools import starmap
from typing import NamedTuple

import msgspec

from plyhall_games.core.game import CHANCE, AnyGame, line_labels
from plyhall_protocol import types
from plyhall_protocol.client import replies
from plyhall_protocol.jobs.job import Job, SearchResult
from plyhall_server.common.ids import derive_id
from plyhall_server.table import events, offers
from plyhall_server.table.clocks import clock_runs, clocks_at
from plyhall_server.table.state import Entry, Table

_PLIES_OF_THOUGHT_SHOWN = 10


class Viewpoint(NamedTuple):
    seat: int | None
    """`None` for a spectator."""
    view: bool
    """Whether a person will look at it, who needs the board and labels."""
    is_player: bool
    """True also of a player who watches from a second connection."""


def update(
    table: Table,
    viewpoint: Viewpoint,
    *,
    after: int,
    now: float,
    paused: bool = False,
    with_info: bool = False,
    rating_changes: tuple[float, ...] | None = None,
    request_id: str = "",
) -> replies.Update:
    """The events whose sequence is above `after`, and how the table stands."""
    game, state, seat = table.game, table.state, viewpoint.seat
    legal = table.legal if seat is not None and seat == table.mover else {}
    seen: list[replies.TableEvent] = []
    picture = None
    try:
        for entry in table.log[after:]:
            if event := _event(table, entry, viewpoint):
                seen.append(event)
        picture = board(game, state, seat) if viewpoint.view else None
    except Exception:
        # A game that raises ends its table, and that much must be told without its help.
        if table.status != "over":
            raise
    return replies.Update(
        id=request_id,
        table=table.id,
        sequence=table.sequence,
        status=table.status,
        turn=table.turn,
        events=tuple(seen),
        seat=seat,
        to_move=None if table.mover == CHANCE else table.mover,
        legal=tuple(legal),
        position=position(table),
        clocks=clocks_at(table, now) if table.clocks else None,
        ticking=not paused and clock_runs(table),
        offers=tuple(starmap(replies.OpenOffer, table.offers.items())) if table.offers else (),
        result=result(table.ending, rating_changes) if table.ending else None,
        info=info(table.id, table.setup, table.seats, game) if with_info else None,
        board=picture,
        choices=tuple(_choice(game, state, each) for each in legal.values())
        if viewpoint.view
        else (),
    )


def position(table: Table) -> str | None:
    return None if _has_secrets(table) else table.position


def board(game: AnyGame, state: Hashable, seat: int | None) -> types.Board:
    view = game.view(game.observation(state, seat))
    return msgspec.convert(view, types.Board, from_attributes=True)


def info(
    table_id: str, setup: events.Opened, seats: Sequence[events.Seat], game: AnyGame
) -> types.TableInfo:
    clock = setup.clock
    return types.TableInfo(
        table=table_id,
        game=setup.game,
        title=game.facts.title or game.facts.name,
        seats=tuple(
            types.SeatInfo(seat.role, "local" if seat.local else seat.kind, seat.name, seat.taken)
            for seat in seats
        ),
        created=setup.created,
        start=setup.start,
        clock=types.Clock(clock.base, clock.increment, clock.per_move) if clock else None,
        rated=setup.rated,
        private=setup.private,
        match=setup.match.name if setup.match else None,
        move_help=game.facts.move_help,
        score_scale=game.facts.score_scale,
        can_offer=offers.kinds_allowed(setup, game.facts),
    )


def summary(table: Table, spectators: int) -> types.TableSummary:
    described = info(table.id, table.setup, table.seats, table.game)
    return types.TableSummary(described, table.status, len(table.plies), spectators)


def result(ending: events.Ended, rating_changes: tuple[float, ...] | None) -> types.Result:
    departures = tuple(
        types.Departure(each.seat, each.reason, each.ply, each.detail) for each in ending.departures
    )
    return types.Result(
        ending.reason,
        ending.utilities,
        ending.scores,
        ending.by,
        ending.detail,
        rating_changes,
        departures,
    )


def record(table: Table, viewpoint: Viewpoint) -> types.GameRecord:
    """A finished game's record holds every move whole; a live one's, what a spectator sees."""
    thoughts_shown = may_see_thoughts(table, viewpoint)
    moves = tuple(
        types.RecordedMove(
            move.seat,
            _move_as_seen(table, entry, None) if _has_secrets(table) else move.move,
            move.charged,
            move.clock,
            _evaluation(move) if thoughts_shown else None,
            move.book,
        )
        for entry, move in zip(table.plies, table.moves(), strict=True)
    )
    return types.GameRecord(
        info(table.id, table.setup, table.seats, table.game),
        moves,
        position(table),
        result(table.ending, None) if table.ending else None,
        table.setup.match.fixture + 1 if table.setup.match else None,
    )


def job(table: Table, seat: int) -> Job:
    """What the AI in a seat may know. Its limits are still to be set."""
    moves = tuple(_move_as_seen(table, entry, seat) for entry in table.plies)
    thinker = derive_id("thinker", table.id, seat)  # The id itself admits to a private table.
    return Job(table.setup.game, table.setup.start, moves, thinker=thinker, seat=seat)


def may_see_thoughts(table: Table, viewpoint: Viewpoint) -> bool:
    return table.status == "over" or not (viewpoint.is_player or _has_secrets(table))


def thinking(table: Table, seat: int, thought: SearchResult) -> replies.Thinking:
    """Only for those who `may_see_thoughts`."""
    return replies.Thinking(
        table=table.id,
        turn=table.turn,
        seat=seat,
        evaluation=thought.evaluation,
        nodes=thought.nodes,
        line=line_labels(table.game, table.state, thought.pv[:_PLIES_OF_THOUGHT_SHOWN]),
    )


def _has_secrets(table: Table) -> bool:
    return table.game.facts.hidden_information and table.status != "over"


def _choice(game: AnyGame, state: Hashable, action: Hashable) -> types.LegalMove:
    shown = game.move_view(state, action)
    return types.LegalMove(
        game.move_text(state, action), shown.label, shown.steps, shown.other_steps
    )


def _event(table: Table, entry: Entry, viewpoint: Viewpoint) -> replies.TableEvent | None:
    match entry.event:
        case events.Moved() as moved:
            return _moved(table, entry, moved, viewpoint)
        case events.TookBack(plies=plies):
            return replies.TookBack(entry.sequence, plies)
        case events.Offered(seat=seat, kind=kind):
            return replies.Offered(entry.sequence, seat, kind)
        case events.Declined(seat=seat, kind=kind):
            return replies.Declined(entry.sequence, seat, kind)
        case events.Left(seat=seat, reason=reason):
            return replies.Left(entry.sequence, seat, reason)
        case events.Said(seat=seat, text=text):
            return replies.Said(entry.sequence, seat, text)
    return None


def _moved(table: Table, entry: Entry, moved: events.Moved, viewpoint: Viewpoint) -> replies.Moved:
    game, move = table.game, _move_as_seen(table, entry, viewpoint.seat)
    evaluation = _evaluation(moved) if may_see_thoughts(table, viewpoint) else None
    if not viewpoint.view or game.facts.hidden_information:
        return replies.Moved(entry.sequence, entry.turn, moved.seat, move, evaluation=evaluation)
    if entry.move_view is None:
        entry.move_view = game.move_view(entry.state, game.parse_move(entry.state, move))
    label, cells = entry.move_view.label, entry.move_view.cells
    return replies.Moved(entry.sequence, entry.turn, moved.seat, move, label, cells, evaluation)


def _evaluation(moved: events.Moved) -> types.Evaluation | None:
    judged = moved.judgement
    return types.Evaluation(judged.score, judged.depth, judged.win_in) if judged else None


def _move_as_seen(table: Table, entry: Entry, seat: int | None) -> str:
    assert isinstance(entry.event, events.Moved)
    game, move = table.game, entry.event.move
    if not game.facts.hidden_information:
        return move
    if entry.sights is None:
        entry.sights = {}
    if seat not in entry.sights:
        entry.sights[seat] = game.describe(entry.state, game.parse_move(entry.state, move), seat)
    return entry.sights[seat]
