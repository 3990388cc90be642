"""The `organiser` commands: who the organisers are, and what they do."""

from typing import Annotated, Literal

import typer

from plyhall.cli.accounts.links import link_request, print_link
from plyhall.cli.common.account_requests import ask
from plyhall.cli.common.options import As, Json, Page, PlayerName, Server, Token
from plyhall.runtime.output import fields_of, moment_text, print_json, print_page
from plyhall_clients.display.formatting import person_text
from plyhall_protocol.client import accounts, conduct, replies, requests

Days = Annotated[float | None, typer.Option(metavar="N", help="How long. [default: until lifted]")]
LinkDays = Annotated[float, typer.Option(metavar="N", help="How long it works, up to 365.")]
Reason = Annotated[str, typer.Option(metavar="TEXT", help="Shown to the player.")]

app = typer.Typer(
    name="organiser",
    rich_markup_mode=None,
    help="Sign-in links, reports, silences and bans. An organiser runs these from anywhere, with "
    "--server. Only add, remove and list need the server's machine.\n\n"
    "Example: plyhall organiser add anna",
)


@app.command()
def add(player: PlayerName) -> None:
    """Make a player an organiser. Run this on the server's machine.

    Example: plyhall organiser add anna
    """
    _do(None, None, None, accounts.SetOrganiser(name=player, organiser=True))
    print(f"{player} is an organiser.")


@app.command()
def remove(player: PlayerName) -> None:
    """Take the role back. Run this on the server's machine.

    Example: plyhall organiser remove anna
    """
    _do(None, None, None, accounts.SetOrganiser(name=player, organiser=False))
    print(f"{player} is not an organiser.")


@app.command("list")
def list_organisers() -> None:
    """List the organisers. Run this on the server's machine.

    Example: plyhall organiser list
    """
    found = ask(None, None, None, requests.GetAccounts(), replies.Accounts, may_visit=True)
    names = [person_text(each.name, each.display_name) for each in found.accounts if each.organiser]
    print(*names or ["There are none."], sep="\n")


@app.command()
def sign_in_link(
    player: PlayerName,
    days: LinkDays = 7,
    server: Server = None,
    name: As = None,
    token: Token = None,
) -> None:
    """Print a link that signs a player in once. They can then set a forgotten password.

    Example: plyhall organiser sign-in-link bob
    """
    print_link(server, name, token, link_request("sign-in", name=player, days=days), may_visit=True)


@app.command()
def sign_up_link(
    uses: Annotated[
        int, typer.Option(min=1, max=accounts.MAX_LINK_USES, help="How many may use it.")
    ] = 1,
    days: LinkDays = 7,
    server: Server = None,
    name: As = None,
    token: Token = None,
) -> None:
    """Print a link for taking a name on a closed server.

    Example: plyhall organiser sign-up-link --uses 30 --days 1
    """
    print_link(server, name, token, link_request("sign-up", uses=uses, days=days), may_visit=True)


@app.command()
def revoke_links(server: Server = None, name: As = None, token: Token = None) -> None:
    """End every sign-up link. The names that were taken with them stay.

    Example: plyhall organiser revoke-links
    """
    _do(server, name, token, accounts.RevokeSignUpLinks())
    print("No sign-up link works any longer.")


@app.command()
def reports(
    closed: Annotated[
        bool, typer.Option("--closed", help="Those that were closed.", allow_from_autoenv=False)
    ] = False,
    page: Page = 1,
    as_json: Json = False,
    server: Server = None,
    name: As = None,
    token: Token = None,
) -> None:
    """List players' open reports, the newest first.

    Example: plyhall organiser reports
    """
    request = conduct.GetReports(closed=closed, page=page)
    found = ask(server, name, token, request, conduct.Reports, may_visit=True)
    rows = [["Report", "When", "About", "By", "Table", "Text"]]
    for each in found.reports:
        when = moment_text(each.created)
        rows.append([each.report, when, each.name, each.by, each.table or "", each.text])
        if as_json:
            keys = "report", "created", "name", "by", "table", "text", "closed_by"
            print_json(fields_of(each, *keys))
    print_page(None if as_json else rows, range(6), page, more=found.more)


@app.command()
def close(
    report: Annotated[str, typer.Argument(help="From `organiser reports`.")],
    server: Server = None,
    name: As = None,
    token: Token = None,
) -> None:
    """Mark a report as dealt with.

    Example: plyhall organiser close 7kq2m9xw4ahd
    """
    _do(server, name, token, conduct.CloseReport(report=report.strip().lower()))
    print("The report is closed.")


@app.command()
def silence(
    player: PlayerName,
    days: Days = None,
    reason: Reason = "",
    server: Server = None,
    name: As = None,
    token: Token = None,
) -> None:
    """Keep a player from chatting. They can still play.

    Example: plyhall organiser silence bob --days 7 --reason "Insults"
    """
    request = conduct.AddSanction(name=player, kind="silence", reason=reason, days=days)
    _do(server, name, token, request)
    print(f"{player} is silenced.")


@app.command()
def ban(
    player: PlayerName,
    days: Days = None,
    reason: Reason = "",
    server: Server = None,
    name: As = None,
    token: Token = None,
) -> None:
    """Shut a player out. Their games and pairings end at once.

    Example: plyhall organiser ban bob --reason "Used an engine"
    """
    _do(server, name, token, conduct.AddSanction(name=player, kind="ban", reason=reason, days=days))
    print(f"{player} is banned.")


@app.command()
def lift(
    kind: Annotated[Literal["silence", "ban"], typer.Argument(help="silence or ban.")],
    player: PlayerName,
    server: Server = None,
    name: As = None,
    token: Token = None,
) -> None:
    """End a silence or a ban.

    Example: plyhall organiser lift ban bob
    """
    _do(server, name, token, conduct.LiftSanction(name=player, kind=kind))
    print(f"The {kind} of {player} is lifted.")


@app.command()
def sanctions(
    page: Page = 1,
    as_json: Json = False,
    server: Server = None,
    name: As = None,
    token: Token = None,
) -> None:
    """List the silences and bans in force.

    Example: plyhall organiser sanctions
    """
    request = conduct.GetSanctions(page=page)
    found = ask(server, name, token, request, conduct.Sanctions, may_visit=True)
    rows = [["Player", "Sanction", "Since", "Until", "By", "Reason"]]
    for each in found.sanctions:
        period = moment_text(each.created), moment_text(each.until) if each.until else "lifted"
        rows.append([each.name, each.kind, *period, each.by, each.reason])
        if as_json:
            print_json(fields_of(each, "name", "kind", "created", "until", "by", "reason"))
    print_page(None if as_json else rows, range(6), page, more=found.more)


def _do(server: str | None, name: str | None, token: str | None, request: requests.Request) -> None:
    ask(server, name, token, request, replies.Done, may_visit=True)
