import sqlite3

import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.servers import ME, RANDOM, play_moves, token_of


async def test_the_first_connection_claims_a_name_and_only_a_hash_is_stored(server):
    token = (await server.client("Alice", token=None)).welcome["token"]
    assert (await server.client(token=token)).welcome["name"] == "Alice"
    assert (await server.client("ALICE", token=token)).welcome["name"] == "Alice"
    dump = "\n".join(sqlite3.connect(server.database).iterdump())
    assert "Alice" in dump
    assert token not in dump


@pytest.mark.parametrize(
    ("hello", "code"),
    [
        ({"name": "alice", "token": None}, "name_taken"),
        ({"name": "ALICE", "token": "x" * 40}, "name_taken"),
        ({"name": "\u0430lice"}, "bad_request"),
        ({"name": "al\x1b[31mice"}, "bad_request"),
        ({"name": "[bold]x"}, "bad_request"),
        ({"name": "alice\n"}, "bad_request"),
        ({"name": "a" * 33}, "bad_request"),
        ({"name": "AI"}, "name_taken"),
        ({"name": "bob", "token": token_of("alice")}, "bad_token"),
        ({"name": "bob", "token": "short"}, "bad_token"),
        ({"token": "x" * 40}, "bad_token"),
        ({"protocol": 2}, "version"),
    ],
)
async def test_a_bad_hello_is_told_why_and_closed(server, hello, code):
    await server.client("alice")
    intruder = await server.client(**hello)
    assert intruder.welcome["code"] == code
    assert intruder.welcome["message"].isprintable()
    with pytest.raises(ConnectionClosed):
        await intruder.until()


async def test_nobody_else_can_use_a_seat(server):
    _, _, table = await server.pair()
    for other in (await server.client("eve"), await server.client()):
        await other.do("watch", table=table)
        assert (await other.move(table, 1, "e4"))["code"] == "not_allowed"
        for request in ("join", "resign", "abort"):
            assert (await other.ask(request, table=table, seat=0))["code"] == "not_allowed"


async def test_a_new_socket_takes_the_seat_but_a_wrong_token_or_a_watch_does_not(server):
    old, bob, table = await server.pair()
    await server.client("alice", token="y" * 40)
    await (await server.client("alice")).do("watch", table=table)
    await play_moves([old, bob], table, "e4 e5")

    new = await server.client("alice")
    assert len((await new.do("join", table=table))["legal"]) == 29
    assert (await old.until("error"))["code"] == "displaced"
    await old.socket.close()
    await play_moves([new, bob], table, "Nf3 Nc6", first_turn=3)


async def test_a_closed_server_admits_only_the_invited(stopped_server):
    server = await stopped_server.start(closed=True)
    for name in ("alice", None):
        assert "by invitation" in (await server.client(name)).welcome["message"]
    operator = await server.operator()
    await operator.do("add_token", name="alice", token=token_of("alice"))
    alice = await server.client("alice")
    table = (await alice.do("create", game="chess", seats=[ME, RANDOM]))["table"]
    assert (await operator.ask("add_token", name="Alice", token="z" * 40))["code"] == "name_taken"

    await operator.do("revoke_token", name="alice")
    assert (await alice.until("error"))["code"] == "bad_token"
    await alice.socket.wait_closed()
    assert (await server.client("alice")).welcome["type"] == "error"
    await operator.do("add_token", name="alice", token="z" * 40)
    assert (await (await server.client(token="z" * 40)).do("join", table=table))["seat"] == 0


async def test_a_revoked_name_cannot_be_claimed(server):
    await server.client("alice")
    await (await server.operator()).do("revoke_token", name="alice")
    assert (await server.client("alice", token=None)).welcome["code"] == "name_taken"


@pytest.mark.parametrize("key", [None, "", "guess"])
async def test_only_the_operator_operates(server, key):
    eve = await server.client("eve", operator_key=key)
    for request in ("add_token", "revoke_token", "get_accounts", "shutdown"):
        assert (await eve.ask(request, name="eve", token="t" * 40))["code"] == "not_allowed"
