"""Beginning a match, and asking how one stands."""

from msgspec.structs import replace

from plyhall_protocol.client import replies, requests
from plyhall_protocol.client.matches import MAX_OPENINGS
from plyhall_protocol.errors import ErrorCode, RequestError
from plyhall_server.api.handlers.context import Caller, handles

_MAX_BOOK_CHARACTERS = 4_000_000
_CHARACTERS_A_MOVE = 8  # What holding one costs, beside its text.


@handles(requests.AddOpenings)
async def add_openings(caller: Caller, request: requests.AddOpenings) -> replies.Done:
    caller.peer.require_name()
    if request.first > len(caller.staged_openings):
        raise RequestError(
            ErrorCode.BOOK_NEEDED, "the book's earlier openings are missing; begin again"
        )
    if request.first == 0:
        caller.staged_openings, caller.staged_size = [], 0
    book = [*caller.staged_openings[: request.first], *request.openings]
    size = caller.staged_size + sum(
        len(opening.position or "") + sum(len(move) + _CHARACTERS_A_MOVE for move in opening.moves)
        for opening in request.openings
    )
    if len(book) > MAX_OPENINGS or size > _MAX_BOOK_CHARACTERS:
        raise RequestError(
            ErrorCode.LIMIT, f"a book holds {MAX_OPENINGS} openings and 4 MB at most"
        )
    caller.staged_openings, caller.staged_size = book, size
    return replies.Done(id=request.id)


@handles(requests.StartMatch)
async def start_match(caller: Caller, request: requests.StartMatch) -> replies.MatchReport:
    book, caller.staged_openings = caller.staged_openings, []
    return replace(await caller.services.matches.start(caller.peer, request, book), id=request.id)


@handles(requests.GetMatch)
async def get_match(caller: Caller, request: requests.GetMatch) -> replies.MatchReport:
    matches = caller.services.matches
    report = await matches.report(await matches.find(caller.peer, request.match))
    return replace(report, id=request.id)
