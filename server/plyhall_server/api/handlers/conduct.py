"""Requests to mute, block and report players, and the organisers' answers to reports."""

import secrets
import time

from plyhall_protocol.client import conduct as messages
from plyhall_protocol.client.accounts import OwnAccount
from plyhall_protocol.client.replies import Done
from plyhall_protocol.errors import ErrorCode, RequestError
from plyhall_protocol.text import printable
from plyhall_protocol.types import DAY
from plyhall_server.accounts.name_list import find_user
from plyhall_server.api.handlers.account import own_account
from plyhall_server.api.handlers.context import RequestContext
from plyhall_server.common.ids import derive_id
from plyhall_server.store.queries import conduct, tables
from plyhall_server.store.queries.users import User

_PAGE_SIZE = 50


async def set_relation(context: RequestContext, request: messages.SetRelation) -> OwnAccount:
    user, other = context.client.require_device(), await _find_other(context, request.name)
    kind = None if request.relation == "none" else request.relation
    await context.change_accounts([user, other.key], conduct.set_relation, user, other.key, kind)
    if kind == "block":
        await context.services.lobby.cancel_invitations(user, other.key)
    return await own_account(context, request.id, user)


async def add_report(context: RequestContext, request: messages.AddReport) -> Done:
    client, services = context.client, context.services
    by, other = client.require_name(), await _find_other(context, request.name)
    if not (text := _one_line(request.text)):
        raise RequestError(ErrorCode.BAD_REQUEST, "say what happened, for the organisers to judge")
    if request.table and not await services.store.look_up(tables.stored_among, [request.table]):
        raise RequestError(ErrorCode.NOT_FOUND, f"there is no table {request.table!r} here")
    # Guests count by address, as each could otherwise make the next.
    if not services.report_limiter[f"@{client.address}" if client.guest else by].try_spend():
        raise RequestError(ErrorCode.LIMIT, "you have sent many reports; try again later")
    report_id = derive_id("report", context.secret, request.id or secrets.token_hex())
    report = messages.Report(report_id, time.time(), by, other.name, text, request.table or None)
    await services.store.write(conduct.add_report, report)
    return Done(id=request.id)


async def get_reports(context: RequestContext, request: messages.GetReports) -> messages.Reports:
    context.client.require_organiser()
    found = await context.scan(conduct.report_page, request.closed, *_rows_of(request.page))
    shown = tuple(found[:_PAGE_SIZE])
    return messages.Reports(id=request.id, reports=shown, more=len(found) > _PAGE_SIZE)


async def close_report(context: RequestContext, request: messages.CloseReport) -> Done:
    context.client.require_organiser()
    if not await context.services.store.write(conduct.close_report, request.report, _by(context)):
        raise RequestError(ErrorCode.NOT_FOUND, f"there is no report {request.report!r}")
    return Done(id=request.id)


async def add_sanction(context: RequestContext, request: messages.AddSanction) -> Done:
    user, now = await context.find_user_to_moderate(request.name), time.time()
    until = now + request.days * DAY if request.days else None
    await context.services.conduct.impose(
        messages.Sanction(
            user.name, request.kind, now, _by(context), _one_line(request.reason), until
        )
    )
    return Done(id=request.id)


async def lift_sanction(context: RequestContext, request: messages.LiftSanction) -> Done:
    user = await context.find_user_to_moderate(request.name)
    await context.services.conduct.lift(user.name, request.kind)
    return Done(id=request.id)


async def get_sanctions(
    context: RequestContext, request: messages.GetSanctions
) -> messages.Sanctions:
    context.client.require_organiser()
    found = await context.scan(conduct.sanction_page, *_rows_of(request.page))
    shown = tuple(found[:_PAGE_SIZE])
    return messages.Sanctions(id=request.id, sanctions=shown, more=len(found) > _PAGE_SIZE)


async def _find_other(context: RequestContext, name: str) -> User:
    other = await find_user(context.services.store, name)
    if other.key == context.client.user:
        raise RequestError(ErrorCode.BAD_REQUEST, f"{other.name} is you")
    return other


def _rows_of(page: int) -> tuple[int, int]:
    """The offset and count of a page and one row more."""
    return (page - 1) * _PAGE_SIZE, _PAGE_SIZE + 1


def _by(context: RequestContext) -> str:
    return context.client.name or "the operator"


def _one_line(text: str) -> str:
    return printable(" ".join(text.split()))
