"""The handler for each kind of request. Moves have a faster path: see `play.move`."""

from collections.abc import Awaitable, Callable
from typing import Any

from plyhall_protocol.client import accounts, requests
from plyhall_protocol.client import conduct as conduct_messages
from plyhall_protocol.client import tournaments as tournament_messages
from plyhall_protocol.client.replies import ServerMessage
from plyhall_protocol.client.status import GetStatus
from plyhall_server.api.handlers import (
    account,
    admin,
    analysis,
    conduct,
    join,
    listings,
    matches,
    organising,
    play,
    players,
    record_files,
    reviews,
    tournament_exports,
    tournaments,
)
from plyhall_server.api.handlers.context import RequestContext
from plyhall_server.isolation.user_games import default_rules
from plyhall_server.lobby.table_setup import load_requested_game

HANDLERS: dict[
    type[requests.Request], Callable[[RequestContext, Any], Awaitable[ServerMessage]]
] = {
    accounts.Register: account.register,
    accounts.GetAccount: account.get_account,
    accounts.SetPassword: account.set_password,
    accounts.SetDisplayName: account.set_display_name,
    accounts.AddApiToken: account.add_api_token,
    accounts.SignOut: account.sign_out,
    accounts.AddLink: account.add_link,
    accounts.RevokeSignUpLinks: account.revoke_sign_up_links,
    accounts.GetProfile: players.get_profile,
    accounts.GetMyGames: players.get_my_games,
    accounts.GetQrCode: players.get_qr_code,
    accounts.SetOrganiser: admin.set_organiser,
    conduct_messages.SetRelation: conduct.set_relation,
    conduct_messages.AddReport: conduct.add_report,
    conduct_messages.GetReports: conduct.get_reports,
    conduct_messages.CloseReport: conduct.close_report,
    conduct_messages.AddSanction: conduct.add_sanction,
    conduct_messages.LiftSanction: conduct.lift_sanction,
    conduct_messages.GetSanctions: conduct.get_sanctions,
    requests.AddToken: admin.add_token,
    requests.RevokeToken: admin.revoke_token,
    requests.GetAccounts: admin.get_accounts,
    GetStatus: admin.get_status,
    requests.Shutdown: admin.shutdown,
    requests.GetBoard: analysis.get_board,
    requests.GetSampleBoard: analysis.get_sample_board,
    requests.Hint: analysis.hint,
    requests.Review: analysis.review,
    requests.GetReview: reviews.get_review,
    requests.TryMove: reviews.try_move,
    requests.Explore: reviews.explore,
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
    requests.GetRecordFile: record_files.get_record_file,
    requests.AddOpenings: matches.add_openings,
    requests.StartMatch: matches.start_match,
    requests.StopMatch: matches.stop_match,
    requests.GetMatch: matches.get_match,
    tournament_messages.GetTournaments: tournaments.get_tournaments,
    tournament_messages.GetTournament: tournaments.get_tournament,
    tournament_messages.ExportTournament: tournament_exports.export,
    tournament_messages.JoinTournament: tournaments.join,
    tournament_messages.Withdraw: tournaments.withdraw,
    tournament_messages.RequestBye: tournaments.request_bye,
    tournament_messages.CreateTournament: organising.create,
    tournament_messages.StartRound: organising.start_round,
    tournament_messages.Reschedule: organising.reschedule,
    tournament_messages.FinishTournament: organising.finish,
    tournament_messages.SetResult: organising.set_result,
    tournament_messages.PlayOverTheBoard: organising.play_over_the_board,
    tournament_messages.AddTime: organising.add_time,
    tournament_messages.ForbidPairing: organising.forbid_pairing,
    tournament_messages.RemovePlayer: organising.remove_player,
    tournament_messages.Announce: organising.announce,
    tournament_messages.Berserk: play.berserk,
    requests.Resign: play.resign,
    requests.Abort: play.abort,
    requests.Offer: play.offer,
    requests.Answer: play.answer,
    requests.Say: play.say,
}


async def handle(context: RequestContext, request: requests.Request) -> ServerMessage:
    """Runs a request's handler, once any user's game that it names is ready."""
    if isinstance(request, requests.StartMatch):
        await context.services.tables.finish_restoring()
    named = request.settings if isinstance(request, requests.StartMatch) else request
    if (spec := getattr(named, "game", None)) and default_rules(spec):
        await load_requested_game(spec)
    return await HANDLERS[type(request)](context, request)
