"""The `login`, `logout` and `web` commands."""

from __future__ import annotations

import getpass
import re
import sys
from typing import TYPE_CHECKING, Annotated

import typer

from plyhall.cli.accounts.links import link_request
from plyhall.cli.common.account_requests import with_account
from plyhall.cli.common.options import As, Server, Token
from plyhall_clients.display.formatting import person_text
from plyhall_clients.errors import UserError
from plyhall_protocol.client import accounts, replies, requests
from plyhall_protocol.client.features import Feature

if TYPE_CHECKING:
    from plyhall_clients.net.connection import Connection
    from plyhall_clients.net.endpoints import Endpoint

_LINK = re.compile(r"(https?://[^#\s]{1,300})#/(sign-in|sign-up)/([\w-]{32,64})", re.ASCII)
_MAX_PASSWORD = 256


def login(
    link: Annotated[
        str | None, typer.Argument(help="A sign-in or sign-up link, in place of a password.")
    ] = None,
    server: Server = None,
    name: As = None,
) -> None:
    """Sign this machine in to a server, by password or link.

    Later commands for that server then use this name. A password can also be piped in.

    Example: plyhall login --server wss://games.example.org --as anna
    """
    from plyhall.embedded.connecting import ClientOptions
    from plyhall.runtime import event_loop
    from plyhall.runtime.data_dir import Home
    from plyhall_clients.net.connection import Connection
    from plyhall_clients.net.credentials import Credentials
    from plyhall_protocol.tokens import new_token

    page, kind, secret = parse_link(link) if link else (None, None, None)
    locate, folder = ClientOptions(page or server).locator(), Home.find().tokens

    async def find_server() -> Endpoint:
        return await locate()

    endpoint = event_loop.run(find_server())
    usual_name = Credentials(folder, name).usual_name(endpoint.token_scopes)
    credentials = Credentials(link=secret)
    if kind == "sign-up":
        credentials = Credentials(name=usual_name, token=new_token(), link=secret)
    elif kind is None:
        require_privacy(endpoint)
        credentials.login = requests.Login(usual_name, read_password(f"Password of {usual_name}"))

    async def sign_in() -> replies.Welcome:
        async with Connection(locate, credentials) as connection:
            connection.require(Feature.ACCOUNTS, "passwords or links")
            welcome = connection.welcome
            kept = Credentials(folder, token=welcome.token or credentials.token)
            kept.on_accepted(endpoint.token_scopes, welcome)
            return welcome

    welcome = event_loop.run(sign_in())
    print(f"Signed in as {person_text(welcome.name or '', welcome.display_name)}.")
    if page:
        print(f"To play: plyhall --server {endpoint.url}", file=sys.stderr)


def logout(
    force: Annotated[
        bool, typer.Option("--force", help="Even if there is no other way back into the account.")
    ] = False,
    server: Server = None,
    name: As = None,
) -> None:
    """Sign this machine out, so that its token stops working.

    Example: plyhall logout --server wss://games.example.org
    """
    from plyhall.runtime.data_dir import Home
    from plyhall_clients.net.credentials import Credentials

    async def sign_out(connection: Connection) -> str:
        if (me := connection.welcome.name) is None:
            raise UserError("this machine is not signed in there")
        if not force:
            account = await connection.request(accounts.GetAccount(), accounts.OwnAccount)
            if not account.has_password and sum(not each.api for each in account.tokens) == 1:
                raise UserError(
                    f"{me} has no password and no other device, so you would lose the name; "
                    "set one with `plyhall account password`, or add --force"
                )
        await connection.request(accounts.SignOut(), replies.Done)
        Credentials(Home.find().tokens).forget(connection.endpoint.token_scopes, me)
        return me

    print(f"Signed out {with_account(server, name, None, sign_out, may_visit=True)}.")


def web(server: Server = None, name: As = None, token: Token = None) -> None:
    """Open the page in your browser, signed in as you.

    Without --server it starts this machine's own server, which runs while the page is open.

    Example: plyhall web
    """
    import asyncio
    import webbrowser

    async def open_page(connection: Connection) -> None:
        link = await connection.request(link_request("sign-in"), accounts.Link)
        url = connection.endpoint.web_url + link.path
        if await asyncio.to_thread(webbrowser.open, url):
            print(f"Opened {connection.endpoint.web_url} as {connection.welcome.name}.")
        else:
            print(url)
            print("No browser was found. Open that link within a minute.", file=sys.stderr)

    with_account(server, name, token, open_page)


def parse_link(link: str) -> tuple[str, str, str]:
    """A link's page, kind and secret."""
    if not (parts := _LINK.fullmatch(link.strip())):
        raise UserError(
            "that is not a whole sign-in or sign-up link; for a password, give the name with --as"
        )
    return parts[1], parts[2], parts[3]


def require_privacy(endpoint: Endpoint) -> None:
    if not endpoint.is_private:
        raise UserError(
            f"{endpoint.exposed_urls[0]} has no TLS, so others could read a password; "
            "use its wss:// address, or ask an organiser for a sign-in link"
        )


def read_password(prompt: str) -> str:
    """Asks without echo in a terminal, and otherwise reads one line."""
    try:
        line = getpass.getpass(f"{prompt}: ") if sys.stdin.isatty() else sys.stdin.readline(1024)
    except (EOFError, UnicodeDecodeError):
        line = ""
    password = line.removeprefix("\ufeff").rstrip("\r\n")
    if not 0 < len(password) <= _MAX_PASSWORD:
        raise UserError(f"type a password of up to {_MAX_PASSWORD} characters, or pipe it in")
    return password
