"""The `account` commands, for one's own account."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING, Annotated

import typer

from plyhall.cli.accounts.links import link_request, print_link
from plyhall.cli.accounts.sign_in import read_password, require_privacy
from plyhall.cli.common.account_requests import ask, check_fields, with_account
from plyhall.cli.common.options import As, Server, Token
from plyhall.runtime.output import moment_text
from plyhall_clients.display.columns import aligned
from plyhall_clients.display.formatting import person_text
from plyhall_clients.errors import UserError
from plyhall_protocol.client import accounts, replies
from plyhall_protocol.client.accounts import GetAccount, OwnAccount
from plyhall_protocol.text import printable
from plyhall_protocol.tokens import new_token

if TYPE_CHECKING:
    from plyhall_clients.net.connection import Connection

app = typer.Typer(
    name="account",
    rich_markup_mode=None,
    help="Your password, display name, devices and API tokens.\n\nExample: plyhall account show",
)


@app.command()
def show(server: Server = None, name: As = None, token: Token = None) -> None:
    """Show your devices, API tokens, mutes and blocks.

    Example: plyhall account show
    """
    account = ask(server, name, token, GetAccount(), OwnAccount)
    facts = {
        "an organiser": account.organiser,
        "silenced": account.silenced,
        "with a password": account.has_password,
        "without a password": not account.has_password,
    }
    who = person_text(account.name, account.display_name)
    print(", ".join([who, *(fact for fact, holds in facts.items() if holds)]))
    rows = [["Id", "Since", "Kind", "Label"]]
    for each in account.tokens:
        kind = "API token" if each.api else "this device" if each.current else "device"
        rows.append([each.token_id, moment_text(each.created), kind, printable(each.label)])
    print(*aligned(rows, left=range(4)), sep="\n")
    for heading, names in (("Muted", account.muted), ("Blocked", account.blocked)):
        if names:
            print(printable(f"{heading}: {', '.join(names)}"))


@app.command()
def password(server: Server = None, name: As = None, token: Token = None) -> None:
    """Set or change your password. A change signs your other devices out.

    From a pipe it reads the old password, if one is needed, and then the new one, a line each.

    Example: plyhall account password --server wss://games.example.org
    """

    async def look(connection: Connection) -> OwnAccount:
        require_privacy(connection.endpoint)
        return await connection.request(GetAccount(), OwnAccount)

    account = with_account(server, name, token, look)
    needs_old = account.has_password and not account.may_reset_password
    old = read_password("Old password") if needs_old else None
    new = read_password(f"New password of {account.name}")
    if sys.stdin.isatty() and read_password("The same again") != new:
        raise UserError("the two differ, so nothing was changed")
    ask(server, name, token, accounts.SetPassword(password=new, old_password=old), OwnAccount)
    print(f"The password of {account.name} is set.")


@app.command()
def display_name(
    text: Annotated[str, typer.Argument(help='Up to 40 characters; "" removes it.')],
    server: Server = None,
    name: As = None,
    token: Token = None,
) -> None:
    """Set the name that is shown beside your own.

    Example: plyhall account display-name "Anna Müller"
    """
    account = ask(server, name, token, accounts.SetDisplayName(display_name=text), OwnAccount)
    print(f"You are shown as {person_text(account.name, account.display_name)}.")


@app.command()
def link(server: Server = None, name: As = None, token: Token = None) -> None:
    """Sign in another device by a link or its QR code.

    Example: plyhall account link
    """
    print_link(server, name, token, link_request("sign-in"), may_visit=False)


@app.command()
def add_token(
    label: Annotated[str, typer.Argument(help="What it is for.")],
    server: Server = None,
    name: As = None,
    token: Token = None,
) -> None:
    """Print a new API token. With it a bot plays as you, but cannot change your account.

    Example: plyhall account add-token my-bot
    """
    request = accounts.AddApiToken(token=new_token(), label=label)
    ask(server, name, token, request, OwnAccount)
    print(request.token)


@app.command()
def revoke(
    token_id: Annotated[str, typer.Argument(metavar="ID", help="From `account show`.")],
    server: Server = None,
    name: As = None,
    token: Token = None,
) -> None:
    """Sign another device out, or end an API token.

    Example: plyhall account revoke 7kq2m9xw4ahd
    """
    request = accounts.SignOut(token_id=token_id.strip().lower())
    check_fields(request)

    async def sign_out(connection: Connection) -> None:
        held = (await connection.request(GetAccount(), OwnAccount)).tokens
        if not any(each.token_id == request.token_id and not each.current for each in held):
            raise UserError("no other device or token has that id; see `plyhall account show`")
        await connection.request(request, replies.Done)

    with_account(server, name, token, sign_out)
    print(f"Revoked {request.token_id}.")
