"""`--server A,B`. Two relays to one server stand for two servers of a cluster."""

import asyncio
import contextlib
import random

import pytest

from plyhall.embedded.connecting import ClientOptions
from plyhall.runtime.data_dir import Home
from plyhall_clients.errors import CannotConnect, UserError
from plyhall_clients.net import handshake
from plyhall_clients.net.credentials import Credentials
from plyhall_clients.net.endpoints import server_urls
from plyhall_clients.net.remote_table import RemoteTable
from plyhall_protocol.client import requests
from plyhall_protocol.types import PlayerRequest
from tests.support.servers import FaultyRelay
from tests.support.services import free_port


@pytest.fixture
async def relays(server):
    async with contextlib.AsyncExitStack() as cleanup:
        yield [await cleanup.enter_async_context(FaultyRelay(server.url)) for _ in range(3)]


@pytest.fixture
def options(tmp_path):
    def through(*urls, name="ann", token=None):
        return ClientOptions(",".join(urls), name, token, Home(tmp_path))

    return through


@pytest.mark.parametrize(
    ("text", "urls"),
    [
        ("a,b:1", ["ws://a:8765", "ws://b:1"]),
        (" A , a:8765,, wss://b/ ,[::1],", ["ws://a:8765", "wss://b:443", "ws://[::1]:8765"]),
        ("wss://a/x,wss://b/x", ["wss://a:443/x", "wss://b:443/x"]),
        ("wss://a/x,y", ["wss://a:443/x,y"]),
        ("wss://a,b", ["wss://a:443", "ws://b:8765"]),
    ],
)
def test_lists_as_people_type_them(text, urls):
    assert server_urls(text) == urls


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (",", "'' is not"),
        ("a,ftp://b", "'ftp://b' is not"),
        ("a," * 33, "up to 32"),
        ("a/b" + "," * 9000, "up to 8192"),
    ],
)
def test_bad_lists(text, cause):
    with pytest.raises(UserError, match=cause):
        server_urls(text)


async def test_clients_spread_over_the_servers_that_answer(relays, options, monkeypatch):
    monkeypatch.setattr(handshake, "_SECONDS_BEFORE_NEXT_ADDRESS", 0.2)
    monkeypatch.setattr(handshake, "random", random.Random(1))
    one, two, frozen = relays
    frozen.swallow_up = True
    reached = set()
    async with asyncio.timeout(60):
        while len(reached) < 2 or not frozen.swallowed.is_set():
            listed = options(f"127.0.0.1:{free_port()}", frozen.url, one.url, two.url)
            with contextlib.suppress(CannotConnect):
                async with listed.connection() as connection:
                    reached.add(connection.endpoint.url)
    assert reached == {one.url, two.url}


async def test_a_game_goes_on_through_another_address(relays, options):
    async with options(relays[0].url, relays[1].url).connection() as connection:
        seats = PlayerRequest("me"), PlayerRequest("random")
        table = await RemoteTable.open(connection, requests.Create(game="connect4", seats=seats))
        used, spare = sorted(relays[:2], key=lambda relay: relay.url != connection.endpoint.url)
        assert table.join_command().endswith(f"--server {used.url},{spare.url}")
        used.cut()
        used.swallow_up = True
        table.move("4")
        while table.state.turn < 3:
            await anext(table)
        assert (connection.endpoint.url, table.state.position[0]) == (spare.url, "4")


async def test_a_name_is_kept_as_servers_come_and_go(relays, options, tmp_path):
    a, b, c = (relay.url for relay in relays)
    for urls in ([a], [b, a], [b], [c, b], [c]):
        async with options(*urls).connection() as connection:
            assert connection.welcome.name == "ann"
    Credentials(Home(tmp_path).tokens).forget([a, b, c], "ann")
    assert not list(tmp_path.rglob("*.token"))


async def test_a_given_token_names_its_owner_at_every_address(server, relays, options):
    a, b, c = (relay.url for relay in relays)
    await (await server.operator()).do("add_token", name="bob", token="b" * 40)
    for urls, token in (([a, b], "b" * 40), ([b, c], None), ([c], None)):
        async with options(*urls, name=None, token=token).connection() as connection:
            assert connection.welcome.name == "bob"


async def test_no_server_at_all_and_no_password_if_any_address_is_exposed(options):
    first, second = (f"ws://127.0.0.1:{free_port()}" for _ in "12")
    with pytest.raises(CannotConnect, match=f"reach {first}: nothing is listening.*any other"):
        await options(first, second).connection().__aenter__()
    assert not (await options("wss://a.invalid", "b.invalid").locator()()).is_private
