import asyncio
import ipaddress
import sqlite3
import ssl
import time

import pytest
import trustme

from tests.support.servers import ME, RANDOM, token_of

PASSWORD, SECRET = "caf\N{LATIN SMALL LETTER E WITH ACUTE} au lait", "s" * 32
LOOPBACK = [ipaddress.ip_network("127.0.0.1")]


async def log_in(server, password=PASSWORD, name="alice", **hello):
    return await server.client(login={"name": name, "password": password}, **hello)


async def with_password(server):
    alice = await server.client("alice")
    await alice.do("set_password", password=PASSWORD)
    return alice


async def test_devices_sign_in_and_out_one_by_one(server_on_each_database):
    server = await server_on_each_database.start()
    alice = await with_password(server)
    phone = await log_in(server, "cafe\N{COMBINING ACUTE ACCENT} au lait", "ALICE", device="phone")
    first, second = (await alice.do("get_account"))["tokens"]
    assert (first["current"], second["label"]) == (True, "phone")

    await alice.do("sign_out", token_id=second["token_id"])
    assert (await phone.until("error"))["code"] == "bad_token"
    assert (await server.client(token=phone.welcome["token"])).welcome["code"] == "bad_token"
    await alice.do("sign_out")
    await alice.socket.wait_closed()
    assert (await server.client("alice")).welcome["code"] == "name_taken"
    assert (await log_in(server)).welcome["name"] == "alice"


async def test_only_hashes_are_stored(server):
    alice = await with_password(server)
    await alice.do("add_link", kind="sign-in", secret=SECRET)
    dump = "\n".join(sqlite3.connect(server.database).iterdump())
    assert "$argon2id$" in dump
    assert not any(secret in dump for secret in (PASSWORD, SECRET, token_of("alice")))


async def test_a_changed_password_signs_out_other_devices_but_not_bots(server):
    alice = await with_password(server)
    phone = await log_in(server)
    await alice.do("add_api_token", token=token_of("bot"))
    for old in (None, "a wrong guess"):
        refusal = await alice.ask("set_password", password="another one", old_password=old)
        assert refusal["code"] == "bad_password"
    for _ in range(2):
        await alice.do("set_password", id="same", password="another one", old_password=PASSWORD)
    assert (await phone.until("error"))["code"] == "bad_token"
    assert (await log_in(server)).welcome["code"] == "bad_password"
    assert (await server.client(token=token_of("bot"))).welcome["name"] == "alice"


async def test_an_api_token_plays_and_does_nothing_else(server):
    alice = await server.client("alice")
    await (await server.operator()).do("set_organiser", name="alice", organiser=True)
    await alice.do("add_api_token", token=token_of("bot"))
    bot = await server.client(token=token_of("bot"))
    await bot.do("create", game="chess", seats=[ME, RANDOM], rated=True)
    fields = {"password": PASSWORD, "token": "t" * 40, "kind": "sign-in", "secret": SECRET}
    for request in ("set_password", "add_api_token", "add_link", "get_account", "get_reports"):
        assert (await bot.ask(request, **fields))["code"] == "not_allowed"
    assert (await bot.ask("sign_out", token_id="x"))["code"] == "not_allowed"


async def test_guesses_are_rationed_even_when_they_come_at_once(stopped_server):
    limits = {"password_attempts_per_hour": 2}
    server = await stopped_server.start(limits=limits, trusted_proxies=LOOPBACK)
    await with_password(server)
    for _ in range(3):
        assert (await log_in(server)).welcome["name"] == "alice"
    guesses = await asyncio.gather(*(log_in(server, "a guess") for _ in range(4)))
    assert sorted(each.welcome["code"] for each in guesses) == 2 * ["bad_password"] + 2 * ["limit"]
    assert (await log_in(server)).welcome["code"] == "limit"
    elsewhere = {"X-Forwarded-For": "192.0.2.7", "X-Forwarded-Proto": "https"}
    assert "name" in (await log_in(server, options={"additional_headers": elsewhere})).welcome


@pytest.mark.parametrize(
    ("proxies", "headers", "is_taken"),
    [
        (LOOPBACK, {}, True),
        (LOOPBACK, {"X-Forwarded-For": "192.0.2.7", "X-Forwarded-Proto": "https"}, True),
        (LOOPBACK, {"X-Forwarded-For": "192.0.2.7", "X-Forwarded-Proto": "https, http"}, False),
        (LOOPBACK, {"X-Forwarded-For": "192.0.2.7"}, False),
        ([], {"X-Forwarded-For": "192.0.2.7", "X-Forwarded-Proto": "https"}, False),
        ([], {"Origin": "http://club.example"}, False),
    ],
)
async def test_a_password_needs_tls_or_loopback(stopped_server, proxies, headers, is_taken):
    server = await stopped_server.start(trusted_proxies=proxies, origins=["http://club.example"])
    options = {"additional_headers": headers}
    alice = await server.client("alice", options=options)
    assert alice.welcome.get("passwords", False) == is_taken
    answers = [await alice.ask("set_password", password=PASSWORD)]
    answers.append((await log_in(server, options=options)).welcome)
    assert [each.get("code") for each in answers] == 2 * [None if is_taken else "not_allowed"]
    await alice.do("add_link", kind="sign-in", secret=SECRET)
    assert (await server.client(link=SECRET, options=options)).welcome["name"] == "alice"


async def test_tls_carries_a_password_from_anywhere(stopped_server):
    authority, trusting = trustme.CA(), ssl.create_default_context()
    serving = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(serving)
    authority.configure_trust(trusting)
    server = await stopped_server.start(tls=serving, origins=["https://club.example"])
    options = {"ssl": trusting, "origin": "https://club.example"}
    assert (await server.client(url=server.running.url, options=options)).welcome["passwords"]


async def test_an_organisers_link_mends_a_forgotten_password_once(server_on_each_database):
    server = await server_on_each_database.start()
    alice, olga = await with_password(server), await server.client("olga")
    link = {"kind": "sign-in", "secret": SECRET, "name": "alice"}
    assert (await olga.ask("add_link", **link))["code"] == "not_allowed"
    operator = await server.operator()
    await operator.do("set_organiser", name="olga", organiser=True)
    await olga.do("add_link", **link)
    for _ in range(2):  # The first welcome may have been lost.
        phone = await server.client(link=SECRET, token=token_of("phone"))
    assert (await server.client(link=SECRET)).welcome["code"] == "bad_link"
    assert "may_reset_password" not in await phone.do("set_password", password="another one")
    assert (await alice.until("error"))["code"] == "bad_token"

    await olga.do("add_link", **link | {"secret": "t" * 32})
    await operator.do("set_organiser", name="alice", organiser=True)
    assert (await server.client(link="t" * 32)).welcome["code"] == "bad_link"
    assert (await olga.ask("add_link", **link))["code"] == "not_allowed"


async def test_a_link_of_ones_own_is_brief_and_resets_no_password(server):
    alice = await with_password(server)
    link = await alice.do("add_link", kind="sign-in", secret=SECRET, days=30)
    assert link["expires"] <= time.time() + 600
    phone = await server.client(link=SECRET)
    assert (await phone.ask("set_password", password="another one"))["code"] == "bad_password"
    await alice.do("add_link", kind="sign-in", secret="t" * 32, days=1e-9)
    assert (await server.client(link="t" * 32)).welcome["code"] == "bad_link"


async def test_a_closed_server_lets_anyone_watch_and_link_holders_join(server_on_each_database):
    server = await server_on_each_database.start(closed=True, allow_watching=True)
    for hello in ({"name": "alice"}, {"guest": True}):
        assert (await server.client(**hello)).welcome["code"] == "not_allowed"
    operator = await server.operator()
    await operator.do("add_link", kind="sign-up", secret=SECRET, uses=2)
    assert (await server.client(link=SECRET)).welcome["code"] == "bad_link"
    alice = await server.client("alice", link=SECRET)
    assert (await server.client("alice", link=SECRET, token=None)).welcome["code"] == "name_taken"
    assert (await server.client("bob", link=SECRET)).welcome["name"] == "bob"
    assert (await server.client("carol", link=SECRET)).welcome["code"] == "bad_link"
    await operator.do("add_link", kind="sign-up", secret="t" * 32)
    await operator.do("revoke_sign_up_links")
    assert (await server.client("carol", link="t" * 32)).welcome["code"] == "bad_link"

    table = (await alice.do("create", game="chess", seats=[ME, RANDOM]))["table"]
    visitor = await server.client()
    assert visitor.welcome["closed"]
    await visitor.do("watch", table=table)
    assert (await visitor.ask("seek", game="chess"))["code"] == "not_allowed"


async def test_revoking_a_name_ends_every_way_in(server):
    alice, operator = await with_password(server), await server.operator()
    await alice.do("add_api_token", token=token_of("bot"))
    await alice.do("add_link", kind="sign-in", secret=SECRET)
    await operator.do("set_organiser", name="alice", organiser=True)
    await operator.do("revoke_token", name="alice")
    await operator.do("add_token", name="alice", token=token_of("next"))
    assert (await log_in(server)).welcome["code"] == "bad_password"
    for hello in ({"token": token_of("bot")}, {"link": SECRET}):
        assert (await server.client(**hello)).welcome["type"] == "error"
    assert "organiser" not in (await server.client(token=token_of("next"))).welcome
