"""The handler for each kind of request. Moves have a faster path: see `play.move`."""

from collections.abc import Awaitable, Callable
from typing import Any

from plyhall_protocol.client import requests
from plyhall_protocol.client.replies import ServerMessage
from plyhall_server.api.handlers import admin, analysis, join, listings, matches, play
from plyhall_server.api.handlers.context import RequestContext

HANDLERS: dict[
    type[requests.Request], Callable[[RequestContext, Any], Awaitable[ServerMessage]]
] = {
    requests.AddToken: admin.add_token,
    requests.RevokeToken: admin.revoke_token,
    requests.GetAccounts: admin.get_accounts,
    requests.Shutdown: admin.shutdown,
    requests.GetBoard: analysis.get_board,
    requests.Hint: analysis.hint,
    requests.Review: analysis.review,
    requests.Create: join.create,
    requests.Seek: join.seek,
    requests.Rematch: join.rematch,
    requests.Join: join.join,
    requests.Watch: join.watch,
    requests.Leave: join.leave,
    requests.GetLobby: listings.get_lobby,
    requests.GetGames: listings.get_games,
    requests.GetRatings: listings.get_ratings,
    requests.GetRecords: listings.get_records,
    requests.AddOpenings: matches.add_openings,
    requests.StartMatch: matches.start_match,
    requests.GetMatch: matches.get_match,
    requests.Resign: play.resign,
    requests.Abort: play.abort,
    requests.Offer: play.offer,
    requests.Answer: play.answer,
    requests.Say: play.say,
}
