"""A database that is slow, blocked or full, and the ways of reaching one."""

import asyncio
import contextlib
import resource
import signal
import socket
import threading
from urllib.parse import quote

import psutil
import pytest

from plyhall_server.store import store
from plyhall_server.store.engine.database import digest, open_database
from plyhall_server.store.queries import tables
from tests.support.databases import complaint, connect, only_postgresql
from tests.support.servers import ME, http_get, moves_in, open_client, play_moves, user


@pytest.fixture
def stopped_server(server_on_each_database):
    return server_on_each_database


async def health(url):
    return (await asyncio.to_thread(http_get, url, "/healthz"))[0]


async def test_slow_listings_and_logs_hold_up_no_login_and_no_new_table(server, monkeypatch):
    release = threading.Event()
    monkeypatch.setattr(tables, "page", lambda *_, **__: release.wait() and [])
    guest = await server.client()
    logs = asyncio.gather(*(server.services.store.read(lambda _: release.wait()) for _ in range(9)))
    try:
        for number in range(12):
            await guest.send("get_games", id=f"list{number}")
        await guest.settle()
        await server.pair()
    finally:
        release.set()
    await logs
    await guest.until("games", id="list11")


@only_postgresql
async def test_a_blocked_commit_is_an_outage(server):
    alice, bob, table = await server.pair(clock={"base": 60})
    await play_moves([alice, bob], table, "e4 e5")
    with contextlib.closing(connect(server.database)) as blocker:
        blocker.execute("BEGIN; LOCK TABLE events")
        moving = asyncio.create_task(alice.move(table, 3, "Nf3"))
        await bob.until("notice", kind="paused")
        assert await health(server.url) == 503
    assert moves_in(await moving) == ["g1f3"]
    await bob.until("notice", kind="resumed")
    assert await health(server.url) == 200


@only_postgresql
async def test_sigterm_ends_a_server_whose_reads_and_commits_hang(shell, database):
    process, url = shell.serve("--db", database)
    alice = await open_client(url, "alice")
    await alice.do("create", game="chess", seats=[ME, {"kind": "open"}])
    await alice.do("get_games")
    with contextlib.closing(connect(database)) as connection:
        sessions = "SELECT pid FROM pg_stat_activity WHERE application_name = 'plyhall'"
        backends = [psutil.Process(pid) for (pid,) in connection.execute(sessions)]
    try:
        for backend in backends:
            backend.send_signal(signal.SIGSTOP)
        await alice.send("get_games", id="stuck")
        await alice.until("notice", kind="paused")
        process.terminate()
        assert await asyncio.to_thread(process.wait, 60) == 0
    finally:
        alice.socket.transport.abort()
        for backend in backends:
            backend.send_signal(signal.SIGCONT)


@pytest.mark.parametrize("database", ["sqlite"], indirect=True)
async def test_on_a_full_disk_a_new_name_is_refused_and_stays_free(server, monkeypatch):
    await server.client("bob")
    monkeypatch.setattr(store, "TIMEOUT_SECONDS", 1)
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (1, limits[1]))
    try:
        refusal = (await server.client("alice")).welcome
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert (refusal["code"], "cannot write" in refusal["message"]) == ("unavailable", True)
    monkeypatch.undo()
    alice = await server.client("alice", token="another token".ljust(40, "#"))
    await alice.do("create", game="chess", seats=[ME, user("bob")])


@only_postgresql
@pytest.mark.parametrize(
    "mode", ["transaction", "statement", "transaction\nserver_round_robin = 1\nmin_pool_size = 4"]
)
def test_a_pooler_that_shares_sessions_is_refused(database, postgresql, mode):
    with postgresql.pgbouncer("club", f"pool_mode = {mode}") as url:
        for _ in range(3):
            assert f"in {mode.split()[0]} " in complaint(url)
        with open_database(database):  # The refused server has left no lock behind.
            pass


@only_postgresql
async def test_a_pooler_in_session_mode_serves_one_server(stopped_server, postgresql):
    with postgresql.pgbouncer("club", "pool_mode = session") as stopped_server.database:
        server = await stopped_server.start()
        alice, bob, table = await server.pair()
        await play_moves([alice, bob], table, "e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Nf6 O-O Be7")
        assert "another server" in await asyncio.to_thread(complaint, server.database)
        await server.stop()


@only_postgresql
@pytest.mark.parametrize(
    "place",
    [
        "127.0.0.1:{closed},127.0.0.1:{port}/club",
        "[127.0.0.1]:{closed},127.0.0.1:{port}/club?connect_timeout=9",
        "{folder}:{port}/club",
        "/club?host={folder}&port={port}",
        "/club?host=127.0.0.1,127.0.0.1&port={closed},{port}",
    ],
)
def test_a_url_may_have_several_hosts_or_a_socket_folder(database, postgresql, place):
    folder = quote(str(postgresql.folder), safe="")
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))  # Ours, and refusing every connection.
        place = place.format(closed=unused.getsockname()[1], port=postgresql.port, folder=folder)
        url = f"{database.rpartition('@')[0]}@{place}"
        with open_database(url):
            assert "another server" in complaint(database)
    assert digest(url) != digest(url.replace(str(postgresql.port), "1"))
