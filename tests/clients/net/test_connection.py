import asyncio
import stat
import sys

import pytest
from websockets.asyncio.server import serve

from plyhall_clients.errors import UserError
from plyhall_clients.net.connection import Connection, ConnectionState
from plyhall_clients.net.credentials import Credentials
from plyhall_clients.net.endpoints import Endpoint, fixed_locator, server_url
from plyhall_clients.net.remote_table import RemoteTable
from plyhall_protocol.client import replies, requests
from plyhall_protocol.client.codec import encode
from plyhall_protocol.errors import RequestError
from plyhall_protocol.types import PlayerRequest
from tests.support.servers import FaultyRelay, library_connection


async def sit_against_bob(server, connection):
    bob = await server.client("bob")
    create = requests.Create(
        game="connect4", seats=(PlayerRequest("me"), PlayerRequest("user", "bob"))
    )
    table = await RemoteTable.open(connection, create)
    await bob.do("join", table=table.id)
    await events_until(table, lambda: table.is_my_turn)
    return table, bob


async def events_until(table, condition):
    seen = []
    while not condition() or table.has_unread_events:
        seen.append(await asyncio.wait_for(anext(table), 30))
    return seen


@pytest.mark.parametrize("lost", ["swallow_up", "swallow_down"])
async def test_a_move_or_its_answer_lost_in_a_reconnect_is_made_once(server, lost):
    async with FaultyRelay(server.url) as link, library_connection(link.url, "alice") as connection:
        table, bob = await sit_against_bob(server, connection)
        setattr(link, lost, True)
        table.move("4")
        saying = asyncio.create_task(table.act(requests.Say, text="hello"))
        await link.swallowed.wait()
        link.cut()
        await bob.until("update", turn=2)
        await bob.move(table.id, 2, "4")
        await saying
        seen = await events_until(table, lambda: table.state.turn == 3)
    assert [event for event in seen if isinstance(event, ConnectionState)] == [
        ConnectionState(False),
        ConnectionState(True),
    ]
    events = [
        event for event in seen if isinstance(event, replies.Update) for event in event.events
    ]
    assert sorted(type(event).__name__ for event in events) == ["Moved", "Moved", "Said"]
    assert table.state.position == "44"


async def test_a_silent_server_is_noticed_by_the_heartbeat(server):
    async with (
        FaultyRelay(server.url) as link,
        library_connection(link.url, "alice", heartbeat=0.3) as connection,
    ):
        table, bob = await sit_against_bob(server, connection)
        link.swallow_up = link.swallow_down = True
        table.move("1")
        assert await anext(table) == ConnectionState(up=False)
        link.cut()
        assert (await bob.until("update", turn=2))["position"] == "1"


async def test_messages_keep_their_order_when_some_come_in_fragments():
    async def serve_one(socket):
        await socket.recv()
        await socket.send(encode(replies.Welcome(protocol=1, version="1", games=())))
        await socket.recv()
        for number in range(6):
            frame = encode(replies.Notice(kind="paused", message=str(number)))
            await socket.send([frame[:5], frame[5:]] if number % 3 == 1 else frame)
        await socket.recv()
        await socket.send(encode(replies.Notice(kind="stopped", message="")))
        await socket.wait_closed()

    async with serve(serve_one, "127.0.0.1", 0) as server:
        url, event = f"ws://127.0.0.1:{server.sockets[0].getsockname()[1]}", asyncio.Queue()
        async with Connection(fixed_locator(Endpoint(url, url)), Credentials()) as connection:
            connection.listen(event.put_nowait)
            connection.send(requests.GetLobby())
            assert [(await event.get()).message for _ in range(6)] == list("012345")
            with pytest.raises(UserError, match="was stopped"):
                await connection.request(requests.GetLobby(), replies.Lobby)


async def test_a_displaced_seat_stops_rather_than_fight_back(server):
    async with library_connection(server.url, "alice") as connection:
        table, _ = await sit_against_bob(server, connection)
        await (await server.client("alice")).do("join", table=table.id)
        with pytest.raises(RequestError, match="another connection"):
            await anext(table)


async def test_tokens_are_private_and_kept_for_one_server_alone(server, tmp_path):
    folder = tmp_path / "tokens"

    async def enter(scope, **identity):
        async with Connection(
            fixed_locator(Endpoint(server.url, scope)), Credentials(folder, **identity)
        ) as connection:
            return connection.welcome.name

    assert (
        await asyncio.gather(enter("here", name="Alice"), enter("here", name="Alice"))
        == ["Alice"] * 2
    )
    with pytest.raises(RequestError, match="taken"):
        await enter("elsewhere", name="alice")
    (kept,) = folder.rglob("*.token")
    assert sys.platform == "win32" or stat.S_IMODE(kept.stat().st_mode) == 0o600
    assert await enter("elsewhere", may_visit=True) is None
    assert await enter("elsewhere", token=kept.read_text().strip()) == "Alice"
    assert await enter("elsewhere") == "Alice"


@pytest.mark.parametrize(
    ("address", "url"),
    [
        ("Club.example", "ws://club.example:8765"),
        ("club.example:9000", "ws://club.example:9000"),
        ("[::1]:9000", "ws://[::1]:9000"),
        ("wss://club.example/play/", "wss://club.example:443/play"),
    ],
)
def test_addresses(address, url):
    assert server_url(address) == url


@pytest.mark.parametrize("address", [":80", "host:port", "ftp://host", "a b", "host:99999", "a..b"])
def test_bad_addresses(address):
    with pytest.raises(UserError, match="not a server's address"):
        server_url(address)
