import asyncio
import ipaddress
import random
import socket
import ssl
import time

import msgpack
import pytest
import trustme
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed, InvalidStatus

from plyhall_protocol.client.codec import CLIENT_MESSAGES
from plyhall_server.common.limits import ServerLimits
from tests.support.servers import ME, RANDOM, ai, http_get, play_moves

MOVE = {"type": "move", "table": "t", "turn": 1, "move": "e4"}


@pytest.mark.parametrize(
    ("frame", "cause"),
    [
        ('{"type": "get_lobby"}', "binary"),
        (b"", "not valid msgpack"),
        (b"\xc1", "not valid msgpack"),
        (b"\x81\xa4type\xa9get_lobby\x00", "not valid msgpack"),
        (b"\xdd\xff\xff\xff\xff", "not valid msgpack"),
        (b"\xd4\x01\x00", "not valid msgpack"),
        (b"\x91" * 5000 + b"\x00", "not valid msgpack"),
        (b"\x81\xa1x" + b"\x91" * 500 + b"\x00", "nests deeper than 8"),
        (msgpack.packb([1, 2]), "one map"),
        (msgpack.packb({"type": ["move"]}), "no type"),
        (msgpack.packb({"type": "\x1b[2J"}), "no request has the type"),
        (msgpack.packb({"type": "move", "table": "t", "turn": "1", "move": "e4"}), "$.turn"),
        (msgpack.packb(MOVE | {"x": [[[[[[[[1]]]]]]]]}), "nests deeper than 8"),
        (msgpack.packb(MOVE | {"table": "a b"}), "$.table"),
        (msgpack.packb(MOVE) + b"\x00", "not valid msgpack"),
        (msgpack.packb({"type": "watch", "table": "a\0b"}), "$.table"),
        (msgpack.packb({"type": "hello", "protocol": 1}), "only once"),
    ],
    ids=lambda value: str(value)[:20],
)
async def test_a_malformed_frame_gets_a_clear_error_and_harms_nothing(server, frame, cause):
    alice, bob, table = await server.pair()
    await alice.socket.send(frame)
    message = (await alice.until("error"))["message"]
    assert cause in message
    assert message.isprintable()
    await play_moves([alice, bob], table, "e4 e5")


async def test_frames_of_every_length_arrive_whole_and_in_order(server):
    guest = await server.client()
    (connection,) = server.services.presence.clients
    frames = [random.Random(size).randbytes(size) for size in (0, 125, 126, 65_535, 65_536)]
    for frame in frames:
        connection.send_frame(frame)
    assert [await guest.socket.recv() for _ in frames] == frames


async def test_random_frames_never_make_the_server_fail(stopped_server, caplog):
    server = await stopped_server.start(limits={"messages_per_second": 10**6}, workers=1)
    alice, bob, table = await server.pair()
    fuzzer, chooser = await server.client("eve"), random.Random(4)
    own = (await fuzzer.do("create", game="chess", seats=[ME, RANDOM]))["table"]
    scraps = [
        None,
        True,
        -1,
        0,
        1,
        2,
        2**31,
        2**63,
        1e308,
        float("nan"),
        "",
        "\0",
        "é" * 70,
        b"x",
        [],
        {},
    ]
    sensible = {
        "table": [table, own, "nowhere"],
        "game": ["chess", "connect4", "secret-card", "sticks:count=-1", "dice-race"],
        "seats": [[ME, RANDOM], [ME], [ME, {"kind": "user"}], [{"kind": "local"}, ME]],
        "clock": [{"base": 1e-9}, {"per_move": 5}],
        "kind": ["draw", "takeback", "adjourn", "resume", "sign-in", "ban"],
        "relation": ["mute", "block", "none"],
        "secret": ["s" * 32],
        "display_name": ["Eve", "a\0"],
        "move": ["e4", "e2e4", "4"],
        "text": ["hello"],
        "name": ["m", "../x", "bob"],
        "match": ["m", "eve/m", "/"],
        "after": [0, 10**6, [0.0, "a"]],
        "openings": [[{"moves": ["e4"]}], [{"position": "x"}]],
        "settings": [
            {
                "game": game,
                "games": 1,
                "entrants": [{"name": name, "kind": "random"} for name in "abc"],
            }
            for game in ("tictactoe", "dice-race", "secret-card")
        ],
    }
    kinds = sorted(each for each in CLIENT_MESSAGES.items() if each[0] != "sign_out")
    for _ in range(3000):
        tag, kind = chooser.choice(kinds)
        fields = {
            name: chooser.choice(sensible.get(name, [0, 1]) if chooser.random() < 0.9 else scraps)
            for name in kind.__struct_fields__
            if name != "id" and chooser.random() < (0.95 if name in sensible else 0.5)
        }
        frame = bytearray(msgpack.packb({"type": tag, **fields}))
        if chooser.random() < 0.2:
            frame[chooser.randrange(len(frame))] = chooser.randrange(256)
        await fuzzer.socket.send(frame)
    await fuzzer.settle()
    assert {message["type"] for message in fuzzer.heard} >= {"error", "update", "done", "lobby"}
    assert [each for each in fuzzer.heard if each.get("code") == "internal"] == []
    assert [record for record in caplog.records if record.levelname == "ERROR"] == []
    await play_moves([alice, bob], table, "e4 e5")


async def test_an_oversized_frame_closes_that_connection_alone(server):
    alice, bob, table = await server.pair()
    with pytest.raises(ConnectionClosed, match="1009"):
        await bob.ask("say", table=table, text="x" * 70_000)
    await play_moves([alice], table, "e4")


async def test_a_flood_is_slowed_but_not_lost_and_real_moves_are_free(stopped_server):
    server = await stopped_server.start(limits={"messages_per_second": 20})
    flooder, started = await server.client("eve"), time.monotonic()
    for number in range(51):
        await flooder.send("get_lobby", id=str(number))
    await flooder.until(id="50")
    assert time.monotonic() - started >= 0.45
    assert len(flooder.heard) == 52

    await server.start(limits={"messages_per_second": 1})
    alice, bob, table = await server.pair("sticks:count=200")
    assert "result" in await asyncio.wait_for(play_moves([alice, bob], table, "1 " * 200), 60)


async def test_the_defaults_admit_a_classroom_from_one_address(server):
    clients = await asyncio.gather(
        *(server.client(f"pupil{number % 100}") for number in range(300))
    )
    assert {client.welcome["type"] for client in clients} == {"welcome"}


async def test_connections_and_new_names_are_limited_by_address(stopped_server):
    proxy = [ipaddress.ip_network("127.0.0.1")]
    limits = {"connections_per_address": 3, "new_names_per_hour": 2}

    async def welcome(name, forwarded_for):
        headers = {"additional_headers": {"X-Forwarded-For": forwarded_for}}
        client = await server.client(options={**headers}, **({"name": name} if name else {}))
        return client.welcome.get("code", "welcome")

    server = await stopped_server.start(limits=limits)
    assert [await welcome(f"a{n}", f"192.0.2.{n}") for n in range(3)] == [
        "welcome",
        "welcome",
        "limit",
    ]

    await server.start(limits=limits, trusted_proxies=proxy)
    assert {await welcome(f"b{n}", f"192.0.2.{n}") for n in range(5)} == {"welcome"}
    spoofed = [await welcome(None, f"192.0.2.{n}, 198.51.100.7") for n in range(4)]
    assert spoofed == ["welcome"] * 3 + ["unavailable"]


async def test_tables_and_ai_time_are_rationed_except_for_the_operator(stopped_server):
    limits = {"tables_per_user": 2, "ai_seconds_per_hour": 0.5}
    server = await stopped_server.start(limits=limits, workers=1)
    terms = {"game": "connect4", "seats": [ME, ai(1)], "position": "112233"}
    for client, expected in ((await server.client("alice"), 2), (await server.operator("root"), 4)):
        for number in range(4):
            await client.send("create", id=str(number), **terms)
        replies = [await client.until(id=str(number)) for number in range(4)]
        made = [reply["table"] for reply in replies if reply["type"] == "update"]
        assert len(made) == expected
        await client.do("hint", table=made[0])
        second = await client.ask("hint", table=made[0])
        assert second.get("code") == ("limit" if expected == 2 else None)
        await client.move(made[0], 1, "7")
        await client.until("update", turn=3)


async def test_a_spectator_who_stops_reading_is_dropped_and_slows_nobody(stopped_server):
    server = await stopped_server.start(
        limits={
            "backlog_bytes": 10_000,
            "chat_lines_per_minute": 10**6,
            "messages_per_second": 10**6,
        }
    )
    alice, bob, table = await server.pair()
    narrow = socket.create_connection(("127.0.0.1", int(server.url.rpartition(":")[2])))
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
    sleeper = await server.client(options={"sock": narrow})
    await sleeper.do("watch", table=table, view=True)
    sleeper.socket.transport.pause_reading()
    for each in server.running.endpoint.sockets:
        each.transport.get_extra_info("socket").setsockopt(
            socket.SOL_SOCKET, socket.SO_SNDBUF, 4096
        )
    for _ in range(300):
        await alice.do("say", table=table, text="hello")
        await bob.until("update")
    assert "plyhall_slow_connections_dropped_total 1.0" in server.services.metrics.render()
    assert server.services.tables[table].spectator_count == 0


async def test_a_connection_that_never_says_hello_is_closed(stopped_server):
    server = await stopped_server.start(limits={"hello_seconds": 0.2})
    async with connect(server.url, proxy=None) as silent:
        assert [msgpack.unpackb(frame)["message"] async for frame in silent] == ["no hello came"]


async def test_browsers_are_let_in_by_origin(stopped_server):
    server = await stopped_server.start(origins=["https://club.example/"])
    for origin in ("https://club.example", server.url.replace("ws", "http")):
        assert (await server.client(options={"origin": origin})).welcome["type"] == "welcome"
    for origin in ("https://evil.example", "null", "http://127.0.0.1:1", "http://["):
        with pytest.raises(InvalidStatus, match="403"):
            await server.client(options={"origin": origin})
    rebound = socket.create_connection(("127.0.0.1", int(server.url.rpartition(":")[2])))
    with pytest.raises(InvalidStatus, match="403"):
        await server.client(
            url="ws://evil.example", options={"origin": "http://evil.example", "sock": rebound}
        )


async def test_tls(stopped_server):
    authority, serving, trusting = (
        trustme.CA(),
        ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER),
        ssl.create_default_context(),
    )
    authority.issue_cert("127.0.0.1").configure_cert(serving)
    authority.configure_trust(trusting)
    server = await stopped_server.start(tls=serving)
    assert server.running.url.startswith("wss://")
    client = await server.client("alice", url=server.running.url, options={"ssl": trusting})
    assert client.welcome["name"] == "alice"


async def test_health_and_metrics(server):
    alice, bob, table = await server.pair()
    await play_moves([alice, bob], table, "e4 e5")
    assert await asyncio.to_thread(http_get, server.url, "/healthz") == (200, "ok\n")
    assert (await asyncio.to_thread(http_get, server.url, "/../club.db"))[0] == 404
    _, metrics = await asyncio.to_thread(http_get, server.url, "/metrics")
    for line in ("tables 1.0", "connections 2.0", "move_seconds_count 2.0", "ai_queue 0.0"):
        assert f"plyhall_{line}\n" in metrics
    assert "plyhall_commit_seconds_bucket" in metrics


@pytest.mark.parametrize(
    "setting", ["nonsense=1", "connections=0", "connections=x", "idle_seconds=nan"]
)
def test_a_bad_limit_is_refused(setting):
    with pytest.raises(ValueError, match=setting.partition("=")[0]):
        ServerLimits().changed([setting])
