"""Requests for an earlier or a sample board, a hint, or the review of a move."""

from collections.abc import Callable, Hashable, Sequence

from msgspec.structs import replace

from plyhall_games.core.betting import as_betting_game
from plyhall_games.core.compiled_game import CompiledGame
from plyhall_games.core.game import AnyGame, line_labels
from plyhall_protocol.client import replies, requests
from plyhall_protocol.errors import ErrorCode, RequestError
from plyhall_protocol.jobs.job import Job, JobFailed, Priority, SearchResult
from plyhall_protocol.jobs.time_manager import HINT_LIMITS, REVIEW_LIMITS
from plyhall_protocol.text import name_key
from plyhall_server.api.handlers.context import RequestContext
from plyhall_server.isolation.game import IsolatedGame, run_rules
from plyhall_server.live.directory import allows_hints
from plyhall_server.live.loader import replay_unfinished
from plyhall_server.lobby.table_setup import load_requested_game
from plyhall_server.table import hidden_information, player_view
from plyhall_server.table.sample import sample_board
from plyhall_server.table.state import Table


async def get_board(context: RequestContext, request: requests.GetBoard) -> replies.PastBoard:
    """An earlier board. A player who only watches, perhaps on a projector, is shown no cards."""
    table = await context.find_table(request.table)
    live, client = context.services.tables.get(table.id), context.client
    only_watches = (
        live is not None and live.table.id in client.table_ids and not live.seats_held(client)
    )
    seat = None if only_watches else context.own_seat(table, None)
    board = hidden_information.board(table.game, table.state_after(request.plies), seat)
    return replies.PastBoard(id=request.id, board=board)


async def get_sample_board(
    context: RequestContext, request: requests.GetSampleBoard
) -> replies.PastBoard:
    game = await load_requested_game(request.game)
    return replies.PastBoard(id=request.id, board=await run_rules(game, sample_board, game))


async def hint(context: RequestContext, request: requests.Hint) -> replies.Analysis:
    table = await context.find_table(request.table)
    if not allows_hints(table):
        raise RequestError(ErrorCode.NOT_ALLOWED, "hints are for casual games against the AI")
    seat = context.own_seat(table, request.seat)
    if seat is None or seat not in table.movers:
        raise RequestError(ErrorCode.NOT_YOUR_TURN, "it is not your turn")
    job = replace(player_view.job_for_mover(table, seat), limits=HINT_LIMITS)
    return await _analyse(context, request, table, table.state_for(seat), job)


async def review(context: RequestContext, request: requests.Review) -> replies.Analysis:
    table = await finished_table(context, request.table)
    if as_betting_game(table.game):
        raise RequestError(ErrorCode.NOT_ALLOWED, "this game has only a whole review, get_review")
    state = table.state_after(request.plies)
    if table.game.is_end(state):
        raise RequestError(ErrorCode.GAME_OVER, "the game is over there")
    job = player_view.job(table, table.game.player(state))
    job = replace(job, moves=job.moves[: request.plies], limits=REVIEW_LIMITS)
    return await _analyse(context, request, table, state, job)


async def finished_table(context: RequestContext, table_id: str) -> Table:
    table = await context.find_table(table_id)
    if table.status != "over":
        raise RequestError(ErrorCode.NOT_ALLOWED, "a game is reviewed once it is over")
    if hidden_information.has_secrets(table) and not as_betting_game(table.game):
        raise RequestError(ErrorCode.NOT_ALLOWED, "a review would give away this game's secrets")
    return table


async def refuse_live_positions(
    context: RequestContext, source: Table, states: Sequence[Hashable]
) -> None:
    """Keeps a player from using another table to analyse a game that they are playing.

    `states` are the positions asked about.
    """
    if source.game.facts.hidden_information:
        return  # No other table can be given the same cards.
    if (user := context.client.user) is None:
        return
    playing = await context.services.directory.positions_of(user, source.setup.game)
    if not playing:
        return
    states = [*states, *_chosen_states(source)]
    game = source.game
    positions = {_position_key(game, state) for state in states}
    for table_id, position in playing.items():
        if position is None:  # It has no notation or is not loaded, so states are compared.
            is_same = await _live_state(context, table_id) in states
        elif isinstance(game, CompiledGame):
            is_same = _position_key(game, game.parse_position(position)) in positions
        else:
            is_same = position in positions
        if is_same:
            raise RequestError(
                ErrorCode.NOT_ALLOWED, f"you are playing that position at table {table_id}"
            )


def _position_key(game: AnyGame, state: Hashable) -> Hashable:
    """The notation will not do for a board, as it may hold move counters or the order of moves."""
    if isinstance(game, CompiledGame) and isinstance(state, bytes):
        return game.player(state), tuple(cell.piece for cell in game.view(state).cells)
    return game.position_text(state)


def _chosen_states(table: Table) -> list[Hashable]:
    """The positions of a game that one player could have made a copy of another."""
    setup = table.setup
    has_chosen_start = setup.start is not None and not setup.is_start_drawn
    has_given_moves = any(move.book for move in table.moves())
    if not (has_chosen_start or has_given_moves or any(seat.local for seat in table.seats)):
        return []
    first = 0 if has_chosen_start else 1
    return [table.state_after(plies) for plies in range(first, len(table.plies) + 1)]


async def _live_state(context: RequestContext, table_id: str) -> Hashable:
    if live := await context.find_live(table_id):
        return live.table.state
    return (await replay_unfinished(context.services.store, context.share, table_id)).table.state


async def run_analysis(
    context: RequestContext, job: Job, is_legal: Callable[[str], bool] | None = None
) -> SearchResult:
    """Runs a job last in line for the workers, and out of the user's AI time."""
    await load_requested_game(job.game)  # The quota looks it up, and it may have left the cache.
    # A visitor uses the quota of their address.
    user = name_key(context.client.name or f"@{context.client.address}")
    context.services.ai_quota.check(job.game, user)
    # The time is charged in advance, or a burst of requests would all pass the check.
    context.services.ai_quota.spend(user, job.limits.seconds or 0)
    try:
        return await context.services.executor.run(
            job, priority=Priority.ANALYSIS, owner=user, is_legal=is_legal
        )
    except JobFailed as failure:
        raise RequestError(ErrorCode.NOT_ALLOWED, str(failure)) from None


async def _analyse(
    context: RequestContext,
    request: requests.Request,
    table: Table,
    state: Hashable,
    job: Job,
) -> replies.Analysis:
    game = table.game
    await refuse_live_positions(context, table, [state])

    def is_legal(move: str) -> bool:
        if isinstance(table.game, IsolatedGame):  # Its parser cannot be waited for here.
            return move in game.actions(state)
        return bool(line_labels(game, state, [move]))

    result = await run_analysis(context, job, is_legal)
    if result.fallback:
        raise RequestError(ErrorCode.NOT_ALLOWED, "the AI could not search this position in time")
    return replies.Analysis(
        id=request.id,
        seat=game.player(state),
        move=result.move,
        evaluation=result.evaluation,
        line=await run_rules(game, line_labels, game, state, result.pv[:8]),
    )
