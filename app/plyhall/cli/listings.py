"""The `games` and `ratings` commands."""

from typing import Annotated, Any, TypeVar

import msgspec
import typer

from plyhall.cli.common.account_requests import ask
from plyhall.cli.common.options import As, GameFilter, Json, Page, PlayerFilter, Server, Token
from plyhall.runtime.output import fields_of, moment_text, print_json, print_page
from plyhall_clients.display import formatting
from plyhall_clients.errors import UserError
from plyhall_games.records.record import score_text
from plyhall_protocol.client import accounts, replies, requests
from plyhall_protocol.types import TableSummary

_Reply = TypeVar("_Reply", bound=replies.ServerMessage)

PageSize = Annotated[int, typer.Option(min=1, max=requests.MAX_PAGE_SIZE, help="Rows on a page.")]


def games(
    game: GameFilter = None,
    player: PlayerFilter = None,
    mine: Annotated[
        bool, typer.Option("--mine", help="Your unfinished games, and which wait for you.")
    ] = False,
    page: Page = 1,
    page_size: PageSize = 20,
    as_json: Json = False,
    server: Server = None,
    name: As = None,
    token: Token = None,
) -> None:
    """List games, live and finished, the newest first.

    Example: plyhall games --game chess --page 2
    """
    if mine:
        if game or player or page > 1:
            raise UserError("--mine cannot go with --game, --player or --page")
        _print_my_games(server, name, token, as_json)
        return
    query = requests.GetGames(game=game, player=player, page=page, page_size=page_size)
    found = _fetch(server, name, token, query, replies.Games)
    rows = [["Table", "Began", "Game", "Clock", "Players", "Plies", "Result"]]
    for summary in found.games:
        info, result = summary.info, summary.result
        outcome = f"{score_text(result.scores)} {result.reason}" if result else summary.status
        outcome = "adjourned" if summary.adjourned else outcome
        began = moment_text(info.created)
        details = [info.game, formatting.clock_text(info.clock), formatting.players_text(info)]
        rows.append([info.table, began, *details, str(summary.plies), outcome])
        if as_json:
            print_json(_game_json(summary))
    print_page(None if as_json else rows, {0, 1, 2, 3, 4, 6}, page, more=found.more)


def ratings(
    game: GameFilter = None,
    page: Page = 1,
    page_size: PageSize = 20,
    as_json: Json = False,
    server: Server = None,
    name: As = None,
    token: Token = None,
) -> None:
    """List Glicko-2 ratings, the best first.

    Example: plyhall ratings --game chess
    """
    query = requests.GetRatings(game=game, page=page, page_size=page_size)
    found = _fetch(server, name, token, query, replies.Ratings)
    rows = [["Game", "#", "Player", "Rating", "Deviation", "Games"]]
    for each in found.ratings:
        figures = [f"{each.rating:.0f}", f"{each.deviation:.0f}", str(each.games)]
        rows.append(
            [
                each.game,
                str(each.rank),
                formatting.person_text(each.name, each.display_name),
                *figures,
            ]
        )
        if as_json:
            print_json(fields_of(each, "rank", "game", "name", "rating", "deviation", "games"))
    print_page(None if as_json else rows, {0, 2}, page, more=found.more)


def _print_my_games(server: str | None, name: str | None, token: str | None, as_json: bool) -> None:
    found = ask(server, name, token, accounts.GetMyGames(), accounts.MyGames)
    rows = [["Table", "Game", "Clock", "Players", "Plies", "Time left", ""]]
    for each in found.games:
        summary, info = each.summary, each.summary.info
        state, awaited = "", "your move"
        if summary.status == "waiting":
            state, awaited = "not begun", "you are invited"
        elif summary.adjourned:
            state, awaited = "adjourned", "you are asked to resume"
        left = "" if each.seconds_left is None else formatting.time_text(each.seconds_left)
        details = [info.game, formatting.clock_text(info.clock), formatting.players_text(info)]
        rows.append(
            [info.table, *details, str(summary.plies), left, awaited if each.my_turn else state]
        )
        if as_json:
            mine = fields_of(each, "seat", "my_turn", "seconds_left")
            print_json(_game_json(summary) | mine | {"adjourned": summary.adjourned})
    print_page(None if as_json else rows, {0, 1, 2, 3, 6}, 1, more=False)


def _fetch(
    server: str | None,
    name: str | None,
    token: str | None,
    query: requests.GetGames | requests.GetRatings,
    reply_type: type[_Reply],
) -> _Reply:
    from plyhall.embedded import private_servers
    from plyhall.embedded.connecting import ClientOptions
    from plyhall.runtime import event_loop

    game, options = private_servers.for_filter(query.game, ClientOptions(server, name, token))

    async def fetch() -> _Reply:
        async with options.connection(may_visit=True) as connection:
            return await connection.request(msgspec.structs.replace(query, game=game), reply_type)

    return event_loop.run(fetch())


def _game_json(summary: TableSummary) -> dict[str, Any]:
    info, result = summary.info, summary.result
    return {
        "table": info.table,
        "game": info.game,
        "players": [seat.full_name for seat in info.seats],
        "created": info.created,
        "rated": info.rated,
        "status": summary.status,
        "plies": summary.plies,
        "result": score_text(result.scores if result else None),
        "reason": result.reason if result else None,
    }
