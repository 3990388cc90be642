"""Requests to upload an opening book, start or stop a match, or get its report."""

from msgspec.structs import replace

from plyhall_protocol.client import replies, requests
from plyhall_protocol.client.matches import MAX_OPENINGS
from plyhall_protocol.errors import ErrorCode, RequestError
from plyhall_protocol.text import name_key
from plyhall_server.api.handlers.context import RequestContext

_MAX_BOOK_CHARACTERS = 4_000_000
_OVERHEAD_PER_MOVE = 8  # The memory that a move takes beside its text, in characters.


async def add_openings(context: RequestContext, request: requests.AddOpenings) -> replies.Done:
    context.client.require_name()
    if request.first > len(context.staged_openings):
        raise RequestError(
            ErrorCode.BOOK_NEEDED, "the book's earlier openings are missing; begin again"
        )
    if request.first == 0:
        context.staged_openings, context.staged_size = [], 0
    book = [*context.staged_openings[: request.first], *request.openings]
    size = context.staged_size + sum(
        len(opening.position or "") + sum(len(move) + _OVERHEAD_PER_MOVE for move in opening.moves)
        for opening in request.openings
    )
    if len(book) > MAX_OPENINGS or size > _MAX_BOOK_CHARACTERS:
        raise RequestError(
            ErrorCode.LIMIT, f"a book holds {MAX_OPENINGS} openings and 4 MB at most"
        )
    context.staged_openings, context.staged_size = book, size
    return replies.Done(id=request.id)


async def start_match(context: RequestContext, request: requests.StartMatch) -> replies.MatchReport:
    context.client.require_member("run matches")
    entrants = request.settings.entrants
    context.client.require_unblocked(name_key(e.name) for e in entrants if e.kind == "user")
    book, context.staged_openings = context.staged_openings, []
    report = await context.services.matches.start(context.client, request, book, context.share)
    return replace(report, id=request.id)


async def stop_match(context: RequestContext, request: requests.StopMatch) -> replies.Done:
    await context.services.matches.stop_match(context.client, request)
    return replies.Done(id=request.id)


async def get_match(context: RequestContext, request: requests.GetMatch) -> replies.MatchReport:
    matches = context.services.matches
    report = await matches.report(await matches.find(context.client, request.match), context.share)
    return replace(report, id=request.id)
