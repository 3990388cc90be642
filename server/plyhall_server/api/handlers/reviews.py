"""Requests to review a finished game, to try a move again, and to explore from it."""

from msgspec.structs import replace

from plyhall_protocol.client import replies, requests
from plyhall_protocol.errors import ErrorCode, RequestError
from plyhall_protocol.jobs.job import Job, SearchLimits, SearchResult
from plyhall_protocol.jobs.time_manager import BEST_LINE_LIMITS, GAME_REVIEW_LIMITS
from plyhall_server.api.handlers.analysis import (
    finished_table,
    refuse_live_positions,
    run_analysis,
)
from plyhall_server.api.handlers.context import RequestContext
from plyhall_server.live.archive import UnknownRules
from plyhall_server.review import exploring
from plyhall_server.review.analyst import Analyst
from plyhall_server.review.betting import as_seen_by, judge_for
from plyhall_server.review.positions import FinishedGame
from plyhall_server.table.state import Table


async def get_review(context: RequestContext, request: requests.GetReview) -> replies.ReviewPart:
    table, stored = await finished_table(context, request.table), context.services.reviews
    await refuse_live_positions(context, table, ())
    game, viewer = FinishedGame.of_table(table), context.own_seat(table, None)
    judge = judge_for(game, _analyst(context, table, GAME_REVIEW_LIMITS))
    moves = await stored.next_part(table, request.after, judge, context.share)
    moves = as_seen_by(viewer, game, moves, request.after)
    is_last = request.after + len(moves) == len(table.plies)
    summary = await stored.summary(table, context.share, viewer) if is_last else ()
    return replies.ReviewPart(id=request.id, moves=tuple(moves), summary=summary)


async def try_move(context: RequestContext, request: requests.TryMove) -> replies.TriedMove:
    table = await finished_table(context, request.table)
    game = FinishedGame.of_table(table).known_to(context.own_seat(table, None))
    # The verdict holds the best line from the position after the move too.
    nodes = await exploring.follow(game.node(request.plies), [request.move], context.share)
    await refuse_live_positions(context, table, [node.state for node in nodes])
    played = await context.services.reviews.load(table, request.plies, context.share, count=1)
    judge = judge_for(game, _analyst(context, table, GAME_REVIEW_LIMITS))
    move = await judge.try_move(request.plies, request.move, *played)
    return replies.TriedMove(id=request.id, move=move)


async def explore(context: RequestContext, request: requests.Explore) -> replies.Exploration:
    table = await finished_table(context, request.table)
    own_seat = context.own_seat(table, None)
    start = FinishedGame.of_table(table).known_to(own_seat).node(request.plies)
    nodes = await exploring.follow(start, request.moves, context.share)
    if request.lines:
        await refuse_live_positions(context, table, [node.state for node in nodes])
    analyst = _analyst(context, table, BEST_LINE_LIMITS)
    found = await exploring.explore(nodes[-1], request.lines, analyst, context.share, own_seat)
    return replace(found, id=request.id)


def _analyst(context: RequestContext, table: Table, limits: SearchLimits) -> Analyst:
    async def search(job: Job) -> SearchResult:
        if isinstance(table.game, UnknownRules):
            raise RequestError(ErrorCode.NOT_ALLOWED, "this server's rules cannot replay that game")
        return await run_analysis(context, job)

    return Analyst(search, limits)
