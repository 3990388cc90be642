"""Requests about the sender's own account: its name, password, devices and links."""

import asyncio
import time

import sqlalchemy as sa

from plyhall_protocol.client import accounts
from plyhall_protocol.client.accounts import OwnAccount, TokenInfo
from plyhall_protocol.client.replies import Done
from plyhall_protocol.errors import ErrorCode, RequestError
from plyhall_protocol.text import name_key, printable
from plyhall_protocol.types import DAY
from plyhall_server.accounts.name_list import find_user
from plyhall_server.accounts.names import check_name, checked_display_name
from plyhall_server.accounts.tokens import checked_hash, hashed
from plyhall_server.api.handlers.context import RequestContext
from plyhall_server.common.ids import derive_id
from plyhall_server.store.queries import conduct, guests, links, tokens, users
from plyhall_server.table.renaming import Renaming

_DEFAULT_LINK_DAYS = 7
_OWN_LINK_SECONDS = 600


async def get_account(context: RequestContext, request: accounts.GetAccount) -> OwnAccount:
    return await own_account(context, request.id, context.client.require_device())


async def register(context: RequestContext, request: accounts.Register) -> OwnAccount:
    client, services = context.client, context.services
    guest = client.require_device()
    if not client.guest:
        if name_key(request.name) != guest:
            raise RequestError(ErrorCode.NOT_ALLOWED, "only a guest registers; you have a name")
        return await own_account(context, request.id, guest)  # It is a resend.
    check_name(request.name)
    if display := checked_display_name(request.display_name):
        client.require_voice()
    if await services.store.look_up(users.by_name, request.name):
        raise RequestError(
            ErrorCode.NAME_TAKEN, f"the name {request.name} is taken; choose another"
        )
    password = request.password
    password_hash = None if password is None else await services.passwords.hash(client, password)
    services.sign_in.ration_new_name(client)
    user, renaming = (
        name_key(request.name),
        Renaming(guest, request.name, display.text if display else None),
    )

    def write(connection: sa.Connection, live_ids: list[str]) -> tuple[str, ...]:
        users.check_display_name(connection, user, display)
        guests.register(connection, renaming, client.token_hash, live_ids)
        users.update(connection, user, password_hash=password_hash)
        users.set_display_name(connection, user, display)
        return conduct.related_to(connection, user)

    async def change() -> None:
        live_ids = await services.directory.table_ids_of(guest)
        related = await services.store.write(write, live_ids)
        await services.tables.rename(renaming)
        await services.archive.forget(guest)
        await services.signed_in.refresh(guest, *related, keep=client)

    await services.signed_in.uninterrupted(change())
    reply = await own_account(context, request.id, user)
    _close_after_reply(context)
    return reply


async def set_password(context: RequestContext, request: accounts.SetPassword) -> OwnAccount:
    client, services = context.client, context.services
    client.require_member("set a password")
    user = await find_user(services.store, client.require_device())
    if user.password_hash and not (await own_account(context, "", user.key)).may_reset_password:
        old = request.old_password or ""
        try:
            await services.passwords.check(client, user.name, user.password_hash, old)
        except RequestError as refusal:
            if refusal.code != ErrorCode.BAD_PASSWORD:
                raise
            # If the new password is in place already, this is a resend.
            await services.passwords.check(client, user.name, user.password_hash, request.password)
            return await own_account(context, request.id, user.key)
    password_hash = await services.passwords.hash(client, request.password)
    await context.change_accounts(
        [user.key], tokens.set_password, user, password_hash, client.token_hash
    )
    return await own_account(context, request.id, user.key)


async def set_display_name(context: RequestContext, request: accounts.SetDisplayName) -> OwnAccount:
    client = context.client
    client.require_member("have a display name")
    user = client.require_device()
    if display := checked_display_name(request.display_name):
        client.require_voice()
    await context.change_accounts([user], users.set_display_name, user, display)
    return await own_account(context, request.id, user)


async def add_api_token(context: RequestContext, request: accounts.AddApiToken) -> OwnAccount:
    context.client.require_member("have API tokens")
    user, token_hash = context.client.require_device(), checked_hash(request.token)
    label = printable(request.label)
    await context.services.store.write(tokens.add, user, token_hash, label, api=True)
    return await own_account(context, request.id, user)


async def sign_out(context: RequestContext, request: accounts.SignOut) -> Done:
    client = context.client
    user, doomed = name_key(client.require_name()), [client.token_hash]
    if request.token_id is not None:
        own = await context.services.store.look_up(tokens.of_user, client.require_device())
        doomed = [row.hash for row in own if _token_id(row.hash) == request.token_id]
    for token_hash in doomed:
        await context.change_accounts([user], tokens.remove, token_hash)
    if client.token_hash in doomed:
        _close_after_reply(context)
    return Done(id=request.id)


async def add_link(context: RequestContext, request: accounts.AddLink) -> accounts.Link:
    client, store, link = context.client, context.services.store, hashed(request.secret)
    expires = time.time() + (request.days or _DEFAULT_LINK_DAYS) * DAY
    if request.kind == "sign-up":
        client.require_organiser()
        await store.write(links.add, link, expires, uses=request.uses)
    elif request.uses != 1:
        raise RequestError(ErrorCode.BAD_REQUEST, "a sign-in link works only once")
    elif request.name is None:
        expires = min(expires, time.time() + _OWN_LINK_SECONDS)
        await store.write(links.add, link, expires, owner=client.require_device())
    else:
        user = await context.find_user_to_moderate(request.name)
        if user.is_revoked:
            raise RequestError(ErrorCode.NOT_ALLOWED, f"the operator has revoked {user.name}")
        await store.write(links.add, link, expires, owner=user.key, resets_password=True)
    return accounts.Link(id=request.id, path=f"#/{request.kind}/{request.secret}", expires=expires)


async def revoke_sign_up_links(
    context: RequestContext, request: accounts.RevokeSignUpLinks
) -> Done:
    context.client.require_organiser()
    await context.services.store.write(links.revoke_sign_up)
    return Done(id=request.id)


async def own_account(context: RequestContext, request_id: str, user: str) -> OwnAccount:
    current = context.client.token_hash

    def read(connection: sa.Connection) -> OwnAccount:
        account, held = users.by_name(connection, user), tokens.of_user(connection, user)
        assert account is not None
        return OwnAccount(
            id=request_id,
            name=account.name,
            display_name=account.display_name,
            guest=account.guest,
            organiser=account.organiser,
            has_password=account.password_hash is not None,
            may_reset_password=any(row.resets_password for row in held if row.hash == current),
            silenced="silence" in conduct.sanctions_of(connection, user),
            tokens=tuple(
                TokenInfo(_token_id(row.hash), row.created, row.label, row.api, row.hash == current)
                for row in held
            ),
            muted=conduct.related_names(connection, user, "mute"),
            blocked=conduct.related_names(connection, user, "block"),
        )

    return await context.scan(read)


def _token_id(token_hash: str) -> str:
    return derive_id("token", token_hash)


def _close_after_reply(context: RequestContext) -> None:
    asyncio.get_running_loop().call_soon(context.services.signed_in.close, context.client)
