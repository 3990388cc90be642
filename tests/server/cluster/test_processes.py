"""Real `plyhall serve` processes, which are killed, frozen, and left without their database."""

import asyncio
import contextlib
import signal
import ssl
from http.client import HTTPSConnection

import psutil
import trustme

from tests.support.clusters import moves_heard
from tests.support.paths import CHECKOUT
from tests.support.processes import wait_for_exit
from tests.support.servers import ME, OPEN, http_get, open_client, play_moves
from tests.support.services import PostgreSQL, eventually


def flags(cluster):
    return "--db", cluster.database, "--broker", cluster.broker.url("server")


async def seated(stack, url, other_url, game="chess", **terms):
    alice, bob = await open_client(url, "alice"), await open_client(other_url, "bob")
    for client in (alice, bob):
        stack.callback(client.socket.transport.abort)
    table = (await alice.do("create", game=game, seats=[ME, OPEN], **terms))["table"]
    await bob.do("join", table=table)
    return alice, bob, table


async def test_a_frozen_server_loses_its_table_acknowledges_nothing_and_joins_again(
    cluster, shell, stack
):
    (survivor,) = await cluster.start(1, lease_seconds=3)
    process, url = await asyncio.to_thread(
        shell.serve, "--cluster", *flags(cluster), "--limit=lease_seconds=3"
    )
    alice, bob, table = await seated(stack, url, survivor.url, clock={"base": 60})
    before = (await play_moves([alice, bob], table, "e4 e5"))["clocks"]
    process.send_signal(signal.SIGSTOP)
    await alice.send("move", table=table, turn=3, move="a3")
    again = await survivor.client("alice")
    assert (await again.do("join", table=table))["clocks"][0] > before[0] - 1
    await again.move(table, 3, "h3")

    process.send_signal(signal.SIGCONT)
    assert (await alice.until("notice", kind="restarting"))["message"]
    assert moves_heard(alice, table) == ["e2e4", "e7e5"]
    await bob.move(table, 4, "h6")
    assert moves_heard(bob, table) == ["e2e4", "e7e5", "h2h3", "h7h6"]
    await eventually(lambda: len(cluster.rows("SELECT id FROM nodes")) == 2)


async def test_processes_share_a_port_and_a_users_game_and_one_that_is_killed_is_replaced(
    cluster, shell, stack
):
    def owner():
        query = "SELECT name FROM nodes JOIN claims ON node = id WHERE key = %s"
        return psutil.Process(int(cluster.rows(query, table)[0][0].rpartition(":")[2]))

    options = (
        "--processes=2",
        "--limit=lease_seconds=3",
        "--game",
        CHECKOUT / "games/examples/nim.py",
    )
    parent, url = shell.serve(*flags(cluster), *options)
    alice, bob, table = await seated(stack, url, url, "nim")
    await alice.move(table, 1, (await alice.until("update", turn=1))["legal"][0])
    _, metrics = http_get(url, "/metrics")
    counts = [line for line in metrics.splitlines() if line.startswith("plyhall_tables{")]
    assert sorted(counts) in (
        [f'plyhall_tables{{process="0"}} {n}.0', f'plyhall_tables{{process="1"}} {1 - n}.0']
        for n in (0, 1)
    )

    killed = owner()
    killed.kill()
    wait_for_exit(killed.pid)
    bob = await open_client(url, "bob")
    stack.callback(bob.socket.transport.abort)
    update = await bob.do("join", table=table)
    assert (await bob.move(table, 2, update["legal"][0]))["turn"] == 3
    assert owner().pid != killed.pid
    await eventually(lambda: len(cluster.rows("SELECT id FROM nodes")) == 2)
    children = psutil.Process(parent.pid).children()
    shell.run("stop")
    assert parent.wait(30) == 0 and not any(child.is_running() for child in children)
    assert cluster.rows("SELECT id FROM nodes") == []


async def test_processes_serve_tls_and_gather_their_metrics(cluster, shell):
    authority = trustme.CA()
    authority.cert_pem.write_to_path(shell.folder / "ca.pem")
    certificate = authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem
    certificate.write_to_path(shell.folder / "cert.pem")
    _, url = shell.serve(*flags(cluster), "--processes=2", "--cert=cert.pem")
    away = {"home": "laptop", "env": {"SSL_CERT_FILE": "ca.pem"}}
    play = "play", "tictactoe", "--vs=random", "--as=alice", "--server", url
    assert "alice (X)" in shell.run(*play, **away).stdout
    trusting = ssl.create_default_context(cafile=shell.folder / "ca.pem")
    with contextlib.closing(HTTPSConnection(url.partition("//")[2], context=trusting)) as page:
        page.request("GET", "/metrics")
        metrics = page.getresponse().read().decode()
    assert all(f'plyhall_tables{{process="{number}"}}' in metrics for number in (0, 1))


async def test_play_goes_on_once_a_synchronous_standby_is_promoted(cluster, stack):
    primary = stack.enter_context(PostgreSQL())
    url = primary.new_database("club")
    standby = stack.enter_context(primary.standby())
    stack.push_async_callback(cluster.close)
    cluster.database = url.replace("/club", f",127.0.0.1:{standby.port}/club")
    a, b = await cluster.start(2, lease_seconds=2)
    alice, bob, table = await seated(stack, a.url, b.url, clock={"base": 60})
    await play_moves([alice, bob], table, "e4 e5 d4")
    primary.crash()
    await bob.send("move", table=table, turn=4, move="d5")
    for client in (alice, bob):
        await client.until("notice", kind="paused")
    await asyncio.sleep(2.5)  # Every lease has now ended.
    await asyncio.to_thread(standby.promote)
    assert (await bob.until("update", turn=5))["clocks"][1] > 58
    assert table in a.services.tables and not b.running.lease_lost.is_set()
    assert len(cluster.rows("SELECT body FROM events WHERE body LIKE '%%moved%%'")) == 4


def test_a_cluster_that_cannot_work_says_why(shell, shared_broker, command):
    for flag in ("--cluster", "--processes=2"):
        assert "needs a database and a broker" in command.complaint("serve", flag, "--db=club.db")
    assert "from 1 to 3600" in command.complaint("serve", "--limit=lease_seconds=0.1")
    serve = "serve", "--workers=0", "--port=0", "--log-level=error", "--processes=2"
    broker = "--broker", shared_broker.url("server")
    assert "needs PostgreSQL" in shell.complaint(*serve, "--db=club.db", *broker)
