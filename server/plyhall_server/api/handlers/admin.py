"""What only the operator may ask."""

import asyncio

from plyhall_protocol.client import replies, requests
from plyhall_protocol.errors import ErrorCode, RequestError
from plyhall_protocol.text import name_key
from plyhall_server.api.handlers.context import Caller, handles


@handles(requests.AddToken)
async def add_token(caller: Caller, request: requests.AddToken) -> replies.Done:
    _require_operator(caller)
    await caller.services.accounts.add(request.name, request.token)
    return replies.Done(id=request.id)


@handles(requests.RevokeToken)
async def revoke_token(caller: Caller, request: requests.RevokeToken) -> replies.Done:
    _require_operator(caller)
    await caller.services.accounts.revoke(request.name)
    for peer in list(caller.hall.peers_by_user.get(name_key(request.name), ())):
        peer.send(replies.Error(code=ErrorCode.BAD_TOKEN, message="your token has been revoked"))
        caller.hall.leave(peer)
        peer.close()
    return replies.Done(id=request.id)


@handles(requests.GetAccounts)
async def get_accounts(caller: Caller, request: requests.GetAccounts) -> replies.Accounts:
    _require_operator(caller)
    return replies.Accounts(id=request.id, accounts=await caller.services.accounts.everyone())


@handles(requests.Shutdown)
async def shutdown(caller: Caller, request: requests.Shutdown) -> replies.Done:
    _require_operator(caller)
    asyncio.get_running_loop().call_soon(caller.services.shut_down)
    return replies.Done(id=request.id)


def _require_operator(caller: Caller) -> None:
    if not caller.peer.operator:
        raise RequestError(
            ErrorCode.NOT_ALLOWED, "only the operator may; run this on the server's machine"
        )
