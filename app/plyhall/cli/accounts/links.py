"""Makes sign-in and sign-up links, and prints them."""

from __future__ import annotations

import secrets
import sys
from typing import TYPE_CHECKING, Any

from plyhall.cli.common.account_requests import check_fields, page_to_share, with_account
from plyhall.runtime.output import moment_text, print_qr_code
from plyhall_protocol.client.accounts import AddLink, Link, LinkKind

if TYPE_CHECKING:
    from plyhall_clients.net.connection import Connection


def link_request(kind: LinkKind, **fields: Any) -> AddLink:
    request = AddLink(kind=kind, secret=secrets.token_urlsafe(24), **fields)
    check_fields(request)
    return request


def print_link(
    server: str | None, name: str | None, token: str | None, request: AddLink, *, may_visit: bool
) -> None:
    async def add(connection: Connection) -> tuple[str, float]:
        link = await connection.request(request, Link)
        return page_to_share(connection) + link.path, link.expires

    url, expires = with_account(server, name, token, add, may_visit=may_visit)
    if sys.stderr.isatty():
        print_qr_code(url, sys.stderr)
    print(url, flush=True)
    uses = "once" if request.uses == 1 else f"{request.uses} times"
    print(
        f"It works {uses}, until {moment_text(expires)}, in a browser or with plyhall login LINK.",
        file=sys.stderr,
    )
