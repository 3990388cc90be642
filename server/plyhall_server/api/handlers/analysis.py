"""Looking back at a game, and asking the AI about one."""

from msgspec.structs import replace

from plyhall_games.core.game import line_labels
from plyhall_protocol.client import replies, requests
from plyhall_protocol.errors import ErrorCode, RequestError
from plyhall_protocol.jobs.job import SearchLimits
from plyhall_protocol.jobs.time_manager import FOR_A_HINT, FOR_A_REVIEW
from plyhall_protocol.text import name_key
from plyhall_server.api.handlers.context import Caller, handles
from plyhall_server.api.handlers.join import own_seat
from plyhall_server.live.archive import find_table
from plyhall_server.table import player_view
from plyhall_server.table.state import Table


@handles(requests.GetBoard)
async def get_board(caller: Caller, request: requests.GetBoard) -> replies.PastBoard:
    """A player who only watches on this connection, perhaps on a projector, sees no own cards."""
    table = await find_table(caller.hall, request.table)
    host, peer = caller.hall.hosts.get(table.id), caller.peer
    only_watches = host is not None and host in peer.hosts and not host.audience.seats_held(peer)
    seat = None if only_watches else own_seat(caller, table, None)
    board = player_view.board(table.game, table.state_after(request.plies), seat)
    return replies.PastBoard(id=request.id, board=board)


@handles(requests.Hint)
async def hint(caller: Caller, request: requests.Hint) -> replies.Analysis:
    table = await find_table(caller.hall, request.table)
    if table.setup.rated or not table.is_solo:
        raise RequestError(ErrorCode.NOT_ALLOWED, "hints are for casual games against the AI")
    if table.mover is None or own_seat(caller, table, request.seat) != table.mover:
        raise RequestError(ErrorCode.NOT_YOUR_TURN, "it is not your turn")
    return await _analyse(caller, request, table, len(table.plies), FOR_A_HINT)


@handles(requests.Review)
async def review(caller: Caller, request: requests.Review) -> replies.Analysis:
    table = await find_table(caller.hall, request.table)
    if table.status != "over":
        raise RequestError(ErrorCode.NOT_ALLOWED, "a game is reviewed once it is over")
    return await _analyse(caller, request, table, request.plies, FOR_A_REVIEW)


async def _analyse(
    caller: Caller, request: requests.Request, table: Table, plies: int, limits: SearchLimits
) -> replies.Analysis:
    game, state = table.game, table.state_after(plies)
    if game.is_end(state):
        raise RequestError(ErrorCode.GAME_OVER, "the game is over there")
    seat = game.player(state)
    job = player_view.job(table, seat)
    job = replace(job, moves=job.moves[:plies], limits=limits)
    # A guest's share is their address's.
    payer = name_key(caller.peer.name or f"@{caller.peer.address}")
    thought = await caller.hall.house.analyse(
        job, payer, is_legal=lambda move: bool(line_labels(game, state, [move]))
    )
    return replies.Analysis(
        id=request.id,
        seat=seat,
        move=thought.move,
        evaluation=thought.evaluation,
        line=line_labels(game, state, thought.pv[:8]),
    )
