"""The operator's requests: managing tokens, and shutting down."""

import asyncio

from plyhall_protocol.client import replies, requests
from plyhall_protocol.errors import ErrorCode, RequestError
from plyhall_protocol.text import name_key
from plyhall_server.api.handlers.context import RequestContext


async def add_token(context: RequestContext, request: requests.AddToken) -> replies.Done:
    _require_operator(context)
    await context.services.accounts.add(request.name, request.token)
    return replies.Done(id=request.id)


async def revoke_token(context: RequestContext, request: requests.RevokeToken) -> replies.Done:
    _require_operator(context)
    await context.services.accounts.revoke(request.name)
    for client in list(context.services.presence.clients_by_user.get(name_key(request.name), ())):
        client.send(replies.Error(code=ErrorCode.BAD_TOKEN, message="your token has been revoked"))
        context.services.presence.disconnect(client)
        client.close()
    return replies.Done(id=request.id)


async def get_accounts(context: RequestContext, request: requests.GetAccounts) -> replies.Accounts:
    _require_operator(context)
    return replies.Accounts(id=request.id, accounts=await context.services.accounts.everyone())


async def shutdown(context: RequestContext, request: requests.Shutdown) -> replies.Done:
    _require_operator(context)
    asyncio.get_running_loop().call_soon(context.services.shut_down)
    return replies.Done(id=request.id)


def _require_operator(context: RequestContext) -> None:
    if not context.client.operator:
        raise RequestError(
            ErrorCode.NOT_ALLOWED, "only the operator may; run this on the server's machine"
        )
