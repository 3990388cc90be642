"""`plyhall tournament`, and its commands for players and onlookers."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, get_args

import typer

from plyhall.cli.common.account_requests import with_account
from plyhall.cli.common.options import (
    As,
    Ascii,
    GameFilter,
    Json,
    Page,
    Plain,
    Server,
    Token,
    is_interactive,
)
from plyhall.cli.tournament import organising
from plyhall.cli.tournament.common import Cancel, Event, OtherPlayer, act, with_tournament
from plyhall_clients.errors import UserError
from plyhall_protocol.client import tournaments as messages
from plyhall_protocol.client.features import Feature
from plyhall_protocol.client.requests import GetRecords

if TYPE_CHECKING:
    from plyhall_clients.net.connection import Connection
    from plyhall_clients.net.remote_tournament import RemoteTournament

app = typer.Typer(
    name="tournament",
    help="""Play in a tournament, or run one.

    It can be a Swiss, an arena, a round robin or a knockout. The commands from `create` on are for
    organisers.

    Example: plyhall tournament create chess --name friday --rounds 5 --clock 5+3
    """,
    rich_markup_mode=None,
)


@app.command("list")
def list_tournaments(
    game: GameFilter = None,
    page: Page = 1,
    as_json: Json = False,
    server: Server = None,
    name: As = None,
    token: Token = None,
) -> None:
    """List the tournaments, with the unfinished ones first.

    Example: plyhall tournament list
    """
    from plyhall.runtime.output import print_json, print_page
    from plyhall_clients.display.tournament_report import info_json, terms_text

    async def fetch(connection: Connection) -> messages.Tournaments:
        connection.require(Feature.TOURNAMENTS, "tournaments")
        request = messages.GetTournaments(game=game, page=page)
        return await connection.request(request, messages.Tournaments)

    found = with_account(server, name, token, fetch, may_visit=True)
    rows = [["Name", "Status", "Players", ""]]
    for info in found.tournaments:
        rows.append([info.name, info.status, str(info.players), terms_text(info)])
        if as_json:
            print_json(info_json(info))
    print_page(None if as_json else rows, {0, 1, 3}, page, more=found.more)


@app.command()
def show(
    event: Event,
    round_number: Annotated[
        int | None,
        typer.Option(
            "--round",
            min=1,
            max=2**31 - 1,
            help="Whose games to list. [default: the latest; with --json, all]",
            allow_from_autoenv=False,
        ),
    ] = None,
    log: Annotated[
        bool, typer.Option("--log", help="List who changed what instead.", allow_from_autoenv=False)
    ] = False,
    as_json: Json = False,
    server: Server = None,
    name: As = None,
    token: Token = None,
) -> None:
    """Show the standings, the cross table and the games.

    Example: plyhall tournament show friday
    """
    from plyhall.runtime.output import print_json
    from plyhall_clients.display import tournament_report
    from plyhall_clients.text_ui.printing import print_lines

    async def fetch(tournament: RemoteTournament) -> messages.TournamentReport:
        if as_json and not round_number:
            return await tournament.whole_report()
        return await tournament.report(round=round_number, log=log or as_json)

    report = with_tournament(event, (server, name, token), fetch, may_visit=True)
    if as_json:
        print_json(tournament_report.report_json(report))
    elif log:
        print_lines(*map(tournament_report.log_text, report.log) if report.log else ["No changes."])
    else:
        print_lines(*tournament_report.report_lines(report))


@app.command()
def join(
    event: Event,
    plain: Plain = False,
    ascii_only: Ascii = False,
    server: Server = None,
    name: As = None,
    token: Token = None,
) -> None:
    """Enter a tournament, or come back to it.

    You are taken to each of your games, and stay entered when you leave.

    Example: plyhall tournament join friday --as anna --server club.example
    """
    from plyhall.cli.common.run_tui import show as show_screen
    from plyhall_clients.text_ui.keyboard import Keyboard
    from plyhall_clients.text_ui.tournament import TextTournament

    async def take_part(tournament: RemoteTournament) -> None:
        await tournament.act(messages.JoinTournament)
        if plain or not is_interactive():
            await TextTournament(tournament, Keyboard()).take_part()
            return
        from functools import partial

        from plyhall.embedded.connecting import ClientOptions
        from plyhall_clients.tui.screens.tournament import TournamentScreen

        screen = partial(TournamentScreen, name=event, resumes=True)
        options = ClientOptions(server, name, token)
        await show_screen(screen, ascii_only, options, tournament.connection)

    with_tournament(event, (server, name, token), take_part)


@app.command()
def withdraw(
    event: Event,
    player: OtherPlayer = None,
    server: Server = None,
    name: As = None,
    token: Token = None,
) -> None:
    """Stop being paired, until you join again.

    Example: plyhall tournament withdraw friday
    """
    done = f"{player} has withdrawn." if player else "You have withdrawn. To come back, join again."
    act(event, (server, name, token), messages.Withdraw, done, player=player)


@app.command()
def bye(
    event: Event,
    player: OtherPlayer = None,
    round_number: Annotated[
        int | None,
        typer.Option(
            "--round",
            min=1,
            max=messages.MAX_ROUNDS,
            help="[default: the next]",
            allow_from_autoenv=False,
        ),
    ] = None,
    cancel: Cancel = False,
    server: Server = None,
    name: As = None,
    token: Token = None,
) -> None:
    """Ask to miss one round of a Swiss.

    Example: plyhall tournament bye friday --round 3
    """
    which = f"round {round_number}" if round_number else "the next round"
    done = f"{player or 'You'} will {'play in' if cancel else 'miss'} {which}."
    fields = {"player": player, "round": round_number, "cancel": cancel}
    act(event, (server, name, token), messages.RequestBye, done, **fields)


@app.command()
def export(
    event: Event,
    out: Annotated[
        Path,
        typer.Option(
            metavar="FILE", help="A .trf, .csv or .html file, or one for the games, such as .pgn."
        ),
    ],
    server: Server = None,
    name: As = None,
    token: Token = None,
) -> None:
    """Save the results or the games. The file's suffix chooses the format.

    Example: plyhall tournament export friday --out friday.trf
    """
    from plyhall.cli.common.export_file import format_for, open_output, write_records
    from plyhall.runtime.output import check_output
    from plyhall_clients.net.records import fetch_records
    from plyhall_games.record_formats import FORMATS, format_named

    documents, suffix = get_args(messages.DocumentFormat), out.suffix.lower().lstrip(".")
    if suffix not in documents and not format_named(suffix):
        known = ", ".join(f".{each}" for each in (*documents, *(each.name for each in FORMATS)))
        raise UserError(f"the name of --out must end in one of {known}")
    check_output("--out", out)

    async def save(tournament: RemoteTournament) -> str:
        if kind := next((each for each in documents if each == suffix), None):
            text = await tournament.document(kind)
            with open_output(out) as file:
                file.write(text.encode())
            return "the results"
        chosen = format_for(out, None, (await tournament.report(top=0)).info.settings.game)
        records = fetch_records(tournament.connection, GetRecords(tournament=event))
        count = await write_records(records, out, chosen)
        return f"{count} game{'s' * (count != 1)}"

    saved = with_tournament(event, (server, name, token), save, may_visit=True)
    print(f"Exported {saved}.", file=sys.stderr)


for command in organising.COMMANDS:
    app.command()(command)
