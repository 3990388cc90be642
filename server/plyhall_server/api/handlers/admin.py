"""The operator's requests: managing tokens and organisers, the status, and shutting down."""

import asyncio

from msgspec.structs import replace

from plyhall_protocol.client import replies, requests
from plyhall_protocol.client.accounts import SetOrganiser
from plyhall_protocol.client.status import GetStatus, Status
from plyhall_protocol.errors import ErrorCode, RequestError
from plyhall_protocol.text import name_key
from plyhall_server.accounts.name_list import NameList, find_user
from plyhall_server.api.handlers.context import RequestContext
from plyhall_server.store.queries import users


async def add_token(context: RequestContext, request: requests.AddToken) -> replies.Done:
    _require_operator(context)
    await NameList(context.services.store).add(request.name, request.token)
    return replies.Done(id=request.id)


async def revoke_token(context: RequestContext, request: requests.RevokeToken) -> replies.Done:
    _require_operator(context)
    services = context.services

    async def revoke() -> None:
        await NameList(services.store).revoke(request.name)
        await services.signed_in.refresh(name_key(request.name))

    await services.signed_in.uninterrupted(revoke())
    return replies.Done(id=request.id)


async def set_organiser(context: RequestContext, request: SetOrganiser) -> replies.Done:
    _require_operator(context)
    user = await find_user(context.services.store, request.name)
    if request.organiser and (user.guest or user.is_revoked):
        raise RequestError(ErrorCode.NOT_ALLOWED, f"{user.name} is a guest, or has been revoked")
    await context.change_accounts([user.key], users.set_organiser, user.key, request.organiser)
    return replies.Done(id=request.id)


async def get_accounts(context: RequestContext, request: requests.GetAccounts) -> replies.Accounts:
    _require_operator(context)
    everyone = await NameList(context.services.store).everyone()
    return replies.Accounts(id=request.id, accounts=everyone)


async def get_status(context: RequestContext, request: GetStatus) -> Status:
    context.client.require_organiser()
    return replace(await context.services.status.gather(), id=request.id)


async def shutdown(context: RequestContext, request: requests.Shutdown) -> replies.Done:
    _require_operator(context)
    asyncio.get_running_loop().call_soon(context.services.shut_down)
    return replies.Done(id=request.id)


def _require_operator(context: RequestContext) -> None:
    if not context.client.operator:
        raise RequestError(
            ErrorCode.NOT_ALLOWED, "only the operator may; run this on the server's machine"
        )
