"""The JSON subprotocol, and the page's files."""

import asyncio
import gzip
import json
from http.client import HTTPConnection

import pytest
from websockets.asyncio.client import connect

from plyhall_clients.web import STATIC_FOLDER
from tests.support.servers import play_moves


@pytest.fixture
async def ask(server):
    """Sends a text frame on a guest's JSON connection, and returns the next message."""
    async with connect(server.url, proxy=None, subprotocols=["other", "plyhall.json"]) as socket:

        async def ask(frame=None):
            if frame:
                await socket.send(frame if isinstance(frame, str) else json.dumps(frame))
            answer = await socket.recv()
            assert isinstance(answer, str)
            return json.loads(answer)

        assert socket.subprotocol == "plyhall.json"
        assert (await ask({"type": "hello", "protocol": 1}))["type"] == "welcome"
        yield ask


async def test_spectators_in_both_formats_get_the_same_messages(server, ask):
    alice, bob, table = await server.pair()
    carol = await server.client()
    watch = {"type": "watch", "id": "w", "table": table, "view": True}
    assert await ask(watch) == await carol.ask(**watch)
    await play_moves([alice, bob], table, "e4")
    assert await ask() == await carol.until("update")


@pytest.mark.parametrize(
    ("frame", "cause"),
    [
        ("{", "not valid JSON"),
        ('{"type": "say", "text": "\\ud800"}', "not valid JSON"),
        ("[]", "must hold one map"),
        ("[" * 30_000, "nests too deeply"),
        ('{"a":' * 9 + "1" + "}" * 9, "deeper than 8 levels"),
        ({"type": "get_lobby", "extra": [0] * 1025}, "over 1024 items"),
        ({"type": "get_games", "page": 10**400}, "bad get_games"),
        ({"type": "watch", "table": "a b"}, "Expected ASCII text without spaces - at `$.table`"),
        ({"type": "get_ratings", "players": ["\0"]}, "A character is not allowed"),
    ],
    ids=range(9),
)
async def test_a_bad_frame_gets_an_error_that_names_the_cause(ask, frame, cause):
    assert cause in (await ask(frame))["message"]
    assert (await ask({"type": "get_lobby"}))["type"] == "lobby"


async def test_files_are_compressed_and_not_sent_twice(server):
    def get(path, **headers):
        connection = HTTPConnection(server.url.removeprefix("ws://"))
        connection.request("GET", path, headers=headers)
        with connection.getresponse() as response:
            return response.status, response.headers, response.read()

    source = (STATIC_FOLDER / "main.js").read_bytes()
    _, headers, body = await asyncio.to_thread(get, "/page/main.js", **{"Accept-Encoding": "gzip"})
    assert gzip.decompress(body) == source
    assert (await asyncio.to_thread(get, "/page/main.js"))[2] == source
    again = await asyncio.to_thread(get, "/page/main.js", **{"If-None-Match": headers["ETag"]})
    assert (again[0], again[2]) == (304, b"")
    assert (await asyncio.to_thread(get, "/page/../__init__.py"))[0] == 404
