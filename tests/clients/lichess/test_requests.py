import asyncio
import contextlib
import signal
import socket

import pytest

from plyhall_clients.errors import CannotConnect
from plyhall_clients.lichess import application, ndjson_stream
from plyhall_clients.lichess.routes import request_context
from plyhall_clients.lichess.sessions import session_pool
from plyhall_server.store.queries import ratings
from tests.support.lichess import BROKEN, CLOCK, Account
from tests.support.servers import http_get, token_of


async def test_tokens(gateway):
    bot, stranger = await gateway.account("Bot"), gateway.holder_of("w" * 40)
    tested = await stranger("oauth.test_tokens", token_of("bot"), "wrong", "x" * 2000)
    assert tested.pop(token_of("bot"))["scopes"].startswith("bot:play,board:play")
    assert list(tested.values()) == [None, None]
    assert await stranger.refused("account.get") == (401, "No such token")
    assert (await asyncio.to_thread(http_get, gateway.url, "/api/stream/event"))[0] == 401
    account = await bot("account.get")
    assert (account["id"], account["username"], account["title"]) == ("bot", "Bot", "BOT")
    await bot("account.upgrade_to_bot")
    assert not gateway.server.services.presence.operators

    await bot.listen()
    await (await gateway.server.operator()).do("revoke_token", name="bot")
    assert await bot.events.next() == BROKEN
    assert (await bot.refused("account.get"))[0] == 401


async def test_who_is_online(gateway):
    bot, _ = await gateway.bot("Bot"), await gateway.server.client("carol")
    statuses = await bot("users.get_realtime_statuses", "bot", "CAROL", "nobody")
    assert [each["online"] for each in statuses] == [True, True, False]
    (listed,) = await asyncio.to_thread(list, bot.client.bots.get_online_bots())
    assert (listed["username"], listed["perfs"]["bullet"]["games"]) == ("Bot", 1)
    assert (await asyncio.to_thread(http_get, gateway.url, "/api/user/carol"))[0] == 200
    assert (await bot.refused("users.get_public_data", "nobody"))[0] == 404


async def test_sockets_past_the_cap_are_closed_and_so_are_silent_ones(gateway, monkeypatch):
    async def dial():
        return await asyncio.open_connection("127.0.0.1", int(gateway.url.rpartition(":")[2]))

    monkeypatch.setattr(application, "MAX_SOCKETS", 1)
    answers, first = await dial()
    first.write(b"GET /healthz HTTP/1.1\r\nHost: here\r\n\r\n")
    assert b"200" in await answers.readline()
    silence, second = await dial()
    assert await asyncio.wait_for(silence.read(), 30) == b""

    monkeypatch.setattr(application, "IDLE_SOCKET_SECONDS", 0.05)
    await gateway.start()
    silence, third = await dial()
    assert await asyncio.wait_for(silence.read(), 30) == b""
    for writer in (first, second, third):
        writer.close()


async def test_bad_requests_get_json_that_names_the_cause(gateway):
    white, _, game = await gateway.game()
    outsider = await gateway.account("carol")
    as_json = {"headers": {"Content-Type": "application/json"}}
    for account, path, options, status, cause in [
        (white, "/api/tournament", {}, 404, "Not found"),
        (white, "/api/account", {}, 404, "Not found"),
        (white, "/api/challenge/nobody", {}, 404, "nobody"),
        (white, "/api/challenge/alice", {}, 400, "yourself"),
        (white, "/api/challenge/bob", {"json": {"variant": "atomic"}}, 400, "atomic"),
        (white, "/api/challenge/bob", {"json": {"fen": "8/8"}}, 400, "FEN"),
        (white, "/api/challenge/bob", {"data": {"clock.limit": "nan"}}, 400, "clock.limit"),
        (white, "/api/challenge/bob", {"data": {"clock.limit": 0}}, 400, "above 0"),
        (white, "/api/challenge/ai", {"json": {"level": 9}}, 400, "level"),
        (white, "/api/challenge/bob", {"data": "{", **as_json}, 400, "truncated"),
        (white, "/api/challenge/bob", {"data": '{"a":' + "[" * 9000, **as_json}, 400, ""),
        (white, "/api/challenge/bob", {"data": "x" * 20_000}, 413, "16384"),
        (white, "/api/token/test", {"data": "a," * 101}, 400, "100"),
        (white, f"/api/bot/game/{game}/draw/maybe", {}, 400, "yes or no"),
        (white, f"/api/bot/game/{game}/chat", {"data": b"\xff"}, 400, "text"),
        (white, "/api/bot/game/nothing/resign", {}, 404, "nothing"),
        (outsider, f"/api/bot/game/{game}/resign", {}, 404, "not playing"),
        (outsider, f"/api/challenge/{game}/accept", {}, 404, "no such"),
        (outsider, f"/api/challenge/{game}/cancel", {}, 404, "no such"),
    ]:
        reply = await account.http("POST", path, **options)
        assert (reply.status_code, cause in reply.json()["error"]) == (status, True), reply.text
    assert list(gateway.server.services.tables) == [game]


async def test_streams_are_limited_in_number_and_in_backlog(gateway, monkeypatch):
    monkeypatch.setattr(request_context, "MAX_STREAMS", 2)
    white, _, game = await gateway.game()
    stream = await white.follow(game)
    assert (await white.http("GET", f"/api/bot/game/stream/{game}")).status_code == 429
    monkeypatch.setattr(ndjson_stream, "MAX_BACKLOG_BYTES", -1)
    await white("bots.make_move", game, "e2e4")
    assert await stream.next() == BROKEN


async def test_spectators_leave_connections_for_the_bots(gateway, monkeypatch):
    monkeypatch.setattr(session_pool, "MAX_EXTRA_CONNECTIONS", 1)
    await gateway.start()
    white, black, game = await gateway.game()
    held = await white.http("GET", f"/api/stream/game/{game}", stream=True)
    assert held.status_code == 200
    for path in (f"/api/stream/game/{game}", "/api/games/user/alice"):
        assert (await black.http("GET", path)).status_code == 429
    assert (await (await gateway.account("carol"))("account.get"))["id"] == "carol"
    held.close()


async def test_an_idle_token_goes_offline(gateway, monkeypatch):
    monkeypatch.setattr(session_pool, "LINGER_SECONDS", 0.01)
    bot, left = await gateway.account("bot"), asyncio.Event()
    listeners = gateway.server.services.presence.disconnect_listeners
    listeners.append(lambda connection: connection.user == "bot" and left.set())
    await bot("account.get")
    await left.wait()
    assert (await bot("account.get"))["id"] == "bot"


async def test_a_server_that_is_down_is_a_503(gateway, monkeypatch):
    connected, newcomer = await gateway.bot("alice"), await gateway.account("bob")
    await gateway.server.stop()
    assert (await newcomer.refused("account.get"))[0] == 503
    monkeypatch.setattr(request_context, "REQUEST_TIMEOUT_SECONDS", 0.05)
    assert (await connected.refused("account.get"))[0] == 503


async def test_challenges_that_an_outage_refused_are_not_made_after_it(gateway, monkeypatch):
    alice, _ = await gateway.bot("alice"), await gateway.account("bob")
    await gateway.server.stop()
    with monkeypatch.context() as patch:
        patch.setattr(request_context, "REQUEST_TIMEOUT_SECONDS", 0.05)
        await alice.refused("account.get")
        for _ in range(3):
            assert (await alice.refused("challenges.create", "bob", False, **CLOCK))[0] == 503
    await gateway.server.start()
    made = await alice("challenges.create", "bob", False, **CLOCK)
    assert list(gateway.server.services.tables) == [made["id"]]


async def test_spectators_past_the_limit_open_no_connection(gateway, monkeypatch):
    white, _, game = await gateway.game()
    monkeypatch.setattr(request_context, "MAX_STREAMS", 1)
    monkeypatch.delattr(session_pool.SessionPool, "extra_connection")
    assert (await white.http("GET", f"/api/stream/game/{game}")).status_code == 429


async def test_tokens_whose_callers_gave_up_are_not_tried():
    dialled, answers = [], asyncio.Event()

    async def locate():
        dialled.append(True)
        await answers.wait()
        raise CannotConnect("no server")

    async def call(token):
        async with pool.acquire(token):
            pass

    pool = session_pool.SessionPool(locate, capacity=1)
    callers = asyncio.gather(*(call(f"token{number}") for number in range(100)))
    with pytest.raises(TimeoutError):
        await asyncio.wait_for(callers, 0.05)
    answers.set()
    with pytest.raises(CannotConnect):
        await call("last")
    assert len(dialled) <= 17


async def test_a_token_in_a_broken_header_stays_out_of_the_log(gateway, caplog):
    reader, writer = await asyncio.open_connection(*gateway.url.removeprefix("http://").split(":"))
    with contextlib.closing(writer):
        # As curl sends a token from a file with Windows line endings.
        writer.write(b"GET /api/account HTTP/1.1\r\nAuthorization: Bearer ply_secret\r\r\n\r\n")
        assert b" 400 " in await reader.readline()
    assert "ply_secret" not in caplog.text


def test_the_command(shell):
    _, server = shell.serve("--closed")
    token = shell.run("token", "add", "bot").stdout.strip()
    gateway = shell.start("gateway", "--server", server, "--port", 0)
    url = gateway.stdout.readline().split()[-1]
    client = Account(url, token).client
    assert client.account.get()["username"] == "bot"
    assert http_get(url, "/healthz")[0] == 200
    assert http_get(url, "/api/user/bot")[0] == 401
    port = url.rpartition(":")[2]
    assert "cannot listen" in shell.complaint("gateway", "--server", server, "--port", port)
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        nowhere = f"127.0.0.1:{unused.getsockname()[1]}"
        assert "nothing is listening" in shell.complaint("gateway", "--server", nowhere)
    gateway.send_signal(signal.SIGTERM)
    assert gateway.communicate(timeout=30) == ("", "")
    assert gateway.returncode == 0


async def test_one_address_has_only_so_many_sockets(gateway, monkeypatch):
    async def probe():
        answers, socket = await asyncio.open_connection("127.0.0.1", port)
        sockets.callback(socket.close)
        socket.write(b"GET /healthz HTTP/1.1\r\nHost: here\r\n\r\n")
        with contextlib.suppress(ConnectionError):
            return b"200" in await answers.readline()
        return False

    port = int(gateway.url.rpartition(":")[2])
    monkeypatch.setattr(application, "MAX_SOCKETS_PER_ADDRESS", 2)
    with contextlib.ExitStack() as sockets:
        assert [await probe() for _ in range(3)] == [True, True, False]
        sockets.close()
        async with asyncio.timeout(30):
            while not await probe():
                pass


async def test_an_account_is_read_without_the_ladder(gateway, monkeypatch):
    await gateway.server.services.store.write(ratings.rate_game, "chess", ["Ann", "Bob"], [1, 0])
    monkeypatch.delattr(ratings, "page")
    profile = await (await gateway.account("Ann"))("account.get")
    assert profile["perfs"]["blitz"]["rating"] == 1662


async def test_a_challenger_cannot_borrow_a_name(gateway):
    bot, mallory = await gateway.bot("Bob"), await gateway.server.client("mallory")
    entrants = [{"name": "alice", "kind": "local"}, {"name": "bob", "kind": "user"}]
    settings = {"game": "chess", "entrants": entrants, "games": 2}
    await mallory.do("start_match", name="cup", settings=settings)
    assert (await bot.event("challenge"))["challenger"]["name"] == "mallory/alice"
