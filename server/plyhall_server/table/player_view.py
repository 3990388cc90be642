"""Builds everything that leaves the server about a table: updates, records and AI jobs.

Each is built for one recipient, from what `hidden_information` lets that recipient see.
"""

from collections.abc import Hashable, Iterator, Sequence
from itertools import islice, starmap

from msgspec.structs import replace

from plyhall_games.core.betting import as_betting_game
from plyhall_games.core.game import CHANCE, AnyGame
from plyhall_protocol import types
from plyhall_protocol.client import replies
from plyhall_protocol.jobs.job import Job, SearchResult
from plyhall_server.common.ids import derive_id
from plyhall_server.table import events, offers
from plyhall_server.table.clocks import clock_runs, clocks_at, elapsed_for_delays, moves_to_go
from plyhall_server.table.hidden_information import (
    Viewer,
    board,
    has_secrets,
    may_see_search_info,
    move_as_seen,
    observation,
    position,
)
from plyhall_server.table.seat_owners import seat_info
from plyhall_server.table.setup import wire_clock
from plyhall_server.table.state import MAX_UNSLICED, MOVES_PER_STEP, Entry, Table


def update(
    table: Table,
    viewer: Viewer,
    *,
    after: int,
    now: float,
    paused: bool = False,
    with_info: bool = False,
    rating_changes: tuple[float, ...] | None = None,
    request_id: str = "",
) -> replies.Update:
    """The table's current state, with the events whose sequence is above `after`."""
    game, state, seat = table.game, table.state, viewer.seat
    movers = table.movers
    mover = seat if seat in movers else None
    seen: list[replies.TableEvent] = []
    shown_board = None
    try:
        if table.seen_events:
            known = table.seen_events.get(_kind_of_viewer(table, viewer), [])
            seen, after = list(filter(None, known[after:])), max(after, len(known))
        for entry in table.log[after:]:
            if event := _event(table, entry, viewer):
                seen.append(event)
        if viewer.ignored:
            seen = [event for event in seen if not _is_ignored(table, event, viewer)]
        shown_board = board(game, state, seat) if viewer.view else None
    except Exception:
        # A game that raises ends its table, and the ending must be sent without calling it.
        if table.status != "over":
            raise
    # Two steps, as CPython passes more than 15 keywords in a dict, at three times the cost.
    usual = replies.Update(
        id=request_id,
        table=table.id,
        sequence=len(table.log),
        status=table.status,
        turn=table.turn,
        events=tuple(seen),
        seat=seat,
        to_move=mover if mover is not None or table.mover == CHANCE else table.mover,
        legal=() if mover is None else tuple(table.legal_for(mover)),
        position=position(table),
        clocks=clocks_at(table, now) if table.clocks else None,
        ticking=not paused and clock_runs(table),
        moves_to_go=None if mover is None else moves_to_go(table, mover),
        board=shown_board,
        choices=_choices(table, mover) if viewer.view and mover is not None else (),
    )
    observed = observation(table, mover) if mover is not None and viewer.wants_observation else None
    poker = as_betting_game(game)
    elapsed = elapsed_for_delays(table, now) if viewer.view and table.clocks else ()
    is_unusual = table.offers or table.ending or table.round or table.adjourned
    if not (with_info or observed or poker or elapsed or is_unusual):
        return usual
    submitted = table.round.submitted.get(seat) if table.round and seat is not None else None
    return replace(
        usual,
        offers=tuple(starmap(replies.OpenOffer, table.offers.items())),
        result=result(table.ending, rating_changes) if table.ending else None,
        info=info(table.id, table.setup, table.seats, game) if with_info else None,
        waiting_for=movers if table.round else (),
        submitted=submitted.move if submitted else None,
        adjourned=table.adjourned,
        observation=observed,
        raise_range=poker.raise_range(state) if poker and mover is not None else None,
        sitting_out=tuple(sorted(table.sitting_out)),
        elapsed=elapsed,
    )


def prepare(table: Table, viewer: Viewer, after: int) -> Iterator[None]:
    """Does the slow parts of `update` step by step, and leaves them cached in the table."""
    if table.sequence - after > MAX_UNSLICED:
        log, kind = table.log, _kind_of_viewer(table, viewer)
        known = table.seen_events.setdefault(kind, [])
        while len(known) < len(log) and kind == _kind_of_viewer(table, viewer):
            known.append(_event(table, log[len(known)], viewer))
            yield
    if viewer.seat is not None and viewer.seat == table.mover:
        yield from table.list_moves()
        if viewer.view:
            yield from _list_choices(table)


def info(
    table_id: str, setup: events.TableCreated, seats: Sequence[events.Seat], game: AnyGame
) -> types.TableInfo:
    return types.TableInfo(
        table=table_id,
        game=setup.game,
        title=game.facts.title or game.facts.name,
        seats=tuple(seat_info(setup, seat) for seat in seats),
        created=setup.created,
        start=setup.start,
        clock=wire_clock(setup.clock),
        rated=setup.rated,
        private=setup.private,
        match=setup.match.name if setup.match else None,
        move_help=game.facts.move_help,
        score_scale=game.facts.score_scale,
        tournament=setup.tournament.name if setup.tournament else None,
        can_berserk=bool(setup.tournament and setup.tournament.allows_berserk),
        can_offer=offers.kinds_allowed(setup, game),
        concessions=game.facts.concessions,
    )


def summary(table: Table, spectators: int) -> types.TableSummary:
    described = info(table.id, table.setup, table.seats, table.game)
    return types.TableSummary(
        described, table.status, table.ply_count, spectators, adjourned=table.adjourned
    )


def result(ending: events.Ended, rating_changes: tuple[float, ...] | None) -> types.Result:
    forfeits = tuple(
        types.Departure(each.seat, each.reason, each.ply, each.detail) for each in ending.forfeits
    )
    turn = ending.last_turn
    return types.Result(
        ending.reason,
        ending.utilities,
        ending.scores,
        ending.by,
        ending.detail,
        rating_changes,
        forfeits,
        types.LastTurn(turn.seat, turn.charged, turn.clock) if turn else None,
        ending.fallbacks,
    )


def record(table: Table, viewer: Viewer) -> types.GameRecord:
    """The game's record. It shows every move, unless the table still has secrets."""
    return replace(record_header(table), moves=tuple(recorded_moves(table, viewer)))


def record_header(table: Table) -> types.GameRecord:
    return types.GameRecord(
        info(table.id, table.setup, table.seats, table.game),
        (),
        position(table),
        result(table.ending, None) if table.ending else None,
        _round(table.setup),
    )


def recorded_moves(table: Table, viewer: Viewer) -> Iterator[types.RecordedMove]:
    """The moves that stand now, even if the game goes on while they are read."""
    shows_scores, is_secret = may_see_search_info(table, viewer), has_secrets(table)
    return (
        types.RecordedMove(
            move.seat,
            move_as_seen(table, entry, viewer.seat) if is_secret else move.move,
            move.charged,
            move.clock,
            _evaluation(move) if shows_scores else None,
            move.book,
            move.line if shows_scores else (),
            move.fallback,
            move.period_moves,
        )
        for entry in list(table.plies)
        if isinstance(move := entry.event, events.Moved)
    )


def job(table: Table, seat: int) -> Job:
    """An AI job that holds only what the seat has seen. The caller sets its limits."""
    moves = tuple(move_as_seen(table, entry, seat) for entry in table.plies)
    key = derive_id("thinker", table.id, seat)  # The id itself would open a private table.
    return Job(table.setup.game, table.setup.start, moves, affinity_key=key, seat=seat)


def job_for_mover(table: Table, seat: int) -> Job:
    """The job for a seat that is to move, with what hidden information keeps it from deducing."""
    if not has_secrets(table):
        return job(table, seat)
    return replace(
        job(table, seat),
        observation=observation(table, seat),
        candidates=tuple(table.legal_for(seat)),
        movers=tuple(move.seat for move in table.moves()),
    )


def thinking(
    table: Table, seat: int, result: SearchResult, line: tuple[str, ...]
) -> replies.SearchInfo:
    """A search's progress. Send it only to viewers who `may_see_search_info`."""
    return replies.SearchInfo(
        table=table.id,
        turn=table.turn,
        seat=seat,
        evaluation=result.evaluation,
        nodes=result.nodes,
        line=line,
    )


def _round(setup: events.TableCreated) -> int | None:
    if setup.tournament:
        return setup.tournament.round
    return setup.match.game_number + 1 if setup.match else None


def _kind_of_viewer(table: Table, viewer: Viewer) -> Hashable:
    """Equal for viewers who are sent the same events."""
    seat = viewer.seat if table.game.facts.hidden_information else None
    return seat, viewer.view, may_see_search_info(table, viewer)


def _is_ignored(table: Table, event: replies.TableEvent, viewer: Viewer) -> bool:
    return isinstance(event, replies.Said) and table.seats[event.seat].owner in viewer.ignored


def _choices(table: Table, mover: int) -> tuple[types.LegalMove, ...]:
    if table.round:
        state, actions = table.state_for(mover), table.legal_for(mover).values()
        return tuple(legal_move(table.game, state, action) for action in actions)
    _add_choices(table, None)
    return tuple(table.choices)


def _list_choices(table: Table) -> Iterator[None]:
    choices, count = table.choices, len(table.legal)
    while table.choices is choices and len(choices) < count:
        _add_choices(table, len(choices) + MOVES_PER_STEP)
        yield


def _add_choices(table: Table, until: int | None) -> None:
    move_view, state = table.game.move_view, table.state
    unlisted = islice(table.legal.items(), len(table.choices), until)
    choice = types.LegalMove
    table.choices += [
        choice(text, (shown := move_view(state, action)).label, shown.steps, shown.other_steps)
        for text, action in unlisted
    ]


def legal_move(game: AnyGame, state: Hashable, action: Hashable) -> types.LegalMove:
    text, shown = game.move_text(state, action), game.move_view(state, action)
    return types.LegalMove(text, shown.label, shown.steps, shown.other_steps)


def _event(table: Table, entry: Entry, viewer: Viewer) -> replies.TableEvent | None:
    if isinstance(entry.event, events.Moved):  # A class pattern is several times slower.
        return _moved(table, entry, entry.event, viewer)
    match entry.event:
        case events.TookBack(plies=plies):
            return replies.TookBack(entry.sequence, plies)
        case events.Offered(seat=seat, kind=kind):
            return replies.Offered(entry.sequence, seat, kind)
        case events.Declined(seat=seat, kind=kind):
            return replies.Declined(entry.sequence, seat, kind)
        case events.Left(seat=seat, reason=reason):
            return replies.Left(entry.sequence, seat, reason)
        case events.ChatPosted(seat=seat, text=text):
            return replies.Said(entry.sequence, seat, text)
    return None


def _moved(table: Table, entry: Entry, moved: events.Moved, viewer: Viewer) -> replies.Moved:
    game, move = table.game, move_as_seen(table, entry, viewer.seat)
    shows_scores = (moved.evaluation or moved.line) and may_see_search_info(table, viewer)
    evaluation, line = (_evaluation(moved), moved.line) if shows_scores else (None, ())
    clock = moved.clock if viewer.view else None
    label = None
    cells: tuple[str, ...] = ()
    if viewer.view and not game.facts.hidden_information:
        if entry.move_view is None:
            entry.move_view = game.move_view(entry.state, game.parse_move(entry.state, move))
        label, cells = entry.move_view.label, entry.move_view.cells
    sequence, turn, seat = entry.sequence, entry.turn, moved.seat
    seen = replies.Moved(
        sequence, turn, seat, move, label, cells, evaluation, line, clock, moved.fallback
    )
    if moved.timed_out or moved.period_moves:
        return replace(seen, timed_out=moved.timed_out, period_moves=moved.period_moves)
    return seen


def _evaluation(moved: events.Moved) -> types.Evaluation | None:
    stored = moved.evaluation
    return types.Evaluation(stored.score, stored.depth, stored.win_in) if stored else None
