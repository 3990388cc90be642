"""Sends Lichess's links to games and users on to the server's page. Bots log such links."""

from aiohttp import web

from plyhall_clients.lichess.routes.request_context import SESSIONS
from plyhall_clients.lichess.translation import serializers


async def game(request: web.Request) -> web.Response:
    url = serializers.table_url(await request.app[SESSIONS].site(), request.match_info["table"])
    return web.Response(status=302, headers={"Location": url})


async def user(request: web.Request) -> web.Response:
    url = serializers.user_url(await request.app[SESSIONS].site(), request.match_info["name"])
    return web.Response(status=302, headers={"Location": url})


ROUTES = [
    web.get("/{table:[a-z0-9]{12}}", game),
    web.get("/{table:[a-z0-9]{12}}/{colour:white|black}", game),
    web.get("/@/{name}", user),
]
