"""Sends the requests about accounts and conduct, for the commands that make them."""

from __future__ import annotations

from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, TypeVar

from plyhall_clients.errors import UserError
from plyhall_protocol.client.features import Feature
from plyhall_protocol.client.replies import ServerMessage
from plyhall_protocol.client.requests import Request

if TYPE_CHECKING:
    from plyhall_clients.net.connection import Connection

_Result = TypeVar("_Result")
_Reply = TypeVar("_Reply", bound=ServerMessage)


def with_account(
    server: str | None,
    name: str | None,
    token: str | None,
    work: Callable[[Connection], Awaitable[_Result]],
    *,
    may_visit: bool = False,
) -> _Result:
    """Runs `work` on a connection. With `may_visit`, it claims no name that it does not have."""
    from plyhall.embedded.connecting import ClientOptions
    from plyhall.runtime import event_loop

    async def run() -> _Result:
        options = ClientOptions(server, name, token)
        async with options.connection(may_visit=may_visit) as connection:
            connection.require(Feature.ACCOUNTS, "accounts")
            return await work(connection)

    return event_loop.run(run())


def ask(
    server: str | None,
    name: str | None,
    token: str | None,
    request: Request,
    reply_type: type[_Reply],
    *,
    may_visit: bool = False,
) -> _Reply:
    check_fields(request)
    return with_account(
        server, name, token, lambda link: link.request(request, reply_type), may_visit=may_visit
    )


def page_to_share(connection: Connection) -> str:
    """The page's address. The operator's own is on loopback, which no other machine can use."""
    public = connection.welcome.web_url if connection.endpoint.operator_key else None
    return public or connection.endpoint.web_url


def check_fields(request: Request) -> None:
    """Refuses text that is too long here, as a frame that is too large only ends a connection."""
    import msgspec

    try:
        msgspec.convert(msgspec.to_builtins(request), type(request))
    except msgspec.ValidationError as error:
        cause, _, field = str(error).partition(" - at `$.")
        raise UserError(f"bad {field.strip('`').replace('_', ' ')}: {cause.lower()}") from None
