"""Servers that leave, lose the broker or lose their lease, in this process."""

import asyncio
import contextlib

import psycopg
import pytest

from plyhall_server.store.engine.database import open_database
from plyhall_server.store.errors import DatabaseUnusable
from tests.support.clusters import metric, moves_heard, pair
from tests.support.databases import change, complaint
from tests.support.example_games import EXAMPLES, offered
from tests.support.servers import ME, OPEN, RANDOM, http_get, play_moves, user
from tests.support.services import eventually

SHORT_LEASE = {"lease_seconds": 2}


def cut_off(server):
    server.relay.swallow_up = server.relay.swallow_down = True


async def seated_elsewhere(owner, first, second, **settings):
    """Alice and Bob, on other servers than the one that has their table."""
    creator, bob, table = await pair(owner, second, **settings)
    alice = await first.client("alice")
    await alice.do("join", table=table)
    await creator.socket.close()
    return alice, bob, table


async def test_a_handover_keeps_other_servers_clients_connected_and_repeats_no_event(cluster):
    a, b, c = await cluster.start(3)
    alice, bob, table = await seated_elsewhere(a, b, c, clock={"base": 60})
    carol, dave = await c.client("carol"), await b.client("dave")
    await carol.do("watch", table=table)
    left = (
        await (await a.client("eve")).do(
            "create",
            game="go",
            seats=[
                ME,
                OPEN,
            ],
        )
    )["table"]
    await play_moves([alice, bob], table, "e4 e5")

    stopping = asyncio.create_task(a.stop())
    await play_moves([alice, bob], table, "Nf3 Nc6", first_turn=3)
    await stopping
    assert (await dave.do("join", table=left))["status"] == "playing"
    owner, other = (b, c) if table in b.services.tables else (c, b)
    assert table not in other.services.tables

    (d,) = await cluster.start(1)
    await bob.do("resign", table=table)
    await carol.result(table)
    await alice.result(table)
    for client in (alice, bob, carol):
        assert moves_heard(client, table) == ["e2e4", "e7e5", "g1f3", "b8c6"]
    assert metric(owner, "tables_adopted_total") >= 1
    assert metric(d, "servers") == 3


async def test_a_simultaneous_choice_stays_secret_through_a_handover(cluster, monkeypatch):
    with offered(monkeypatch, goofspiel=EXAMPLES / "goofspiel.py"):
        a, b, c = await cluster.start(3)
        alice, bob, table = await seated_elsewhere(a, b, c, game="goofspiel:cards=2")
        turn = (await bob.until("update", lambda update: "legal" in update))["turn"]
        await bob.send("move", table=table, turn=turn, move="2")
        await bob.until("update", submitted="2")

        await a.stop()
        seen = await alice.do("join", table=table, view=True)
        assert (seen["turn"], seen["waiting_for"], "submitted" in seen) == (turn, [0], False)
        await alice.move(table, turn, "1")
        await bob.until("update", lambda update: update["turn"] > turn)
        assert moves_heard(bob, table)[1:3] == ["1", "2"]
        await cluster.close()


async def test_a_gap_is_repaired_from_the_log_and_a_lost_move_is_sent_again(cluster):
    a, b = await cluster.start(2)
    alice, bob, table = await pair(a, b)
    b.relay.swallow_up = b.relay.swallow_down = True
    await alice.move(table, 1, "e4")
    await alice.do("say", table=table, text="still there?")
    moving = asyncio.create_task(bob.move(table, 2, "e5"))
    await eventually(lambda: metric(b, "requests_forwarded_total") == 2)
    b.relay.cut()
    assert (await moving)["turn"] == 3
    assert moves_heard(bob, table) == ["e2e4", "e7e5"]
    assert str(bob.heard).count("still there?") == 1
    assert table in a.services.tables


async def test_losing_the_broker_pauses_every_clock_and_moves_no_table(cluster):
    a, b = await cluster.start(2, **SHORT_LEASE, restart_grace_seconds=1)
    alice, bob, table = await pair(a, b, clock={"base": 2})
    await play_moves([alice, bob], table, "e4 e5 d4")
    cut_off(a), cut_off(b)
    for client in (alice, bob):
        assert (await client.until("notice"))["kind"] == "paused"
    health = await asyncio.to_thread(http_get, a.url, "/healthz")
    assert health == (503, "the broker cannot be reached\n")
    await asyncio.sleep(2.5)  # Longer than the lease, the grace period and Bob's clock.
    a.relay.cut(), b.relay.cut()
    assert (await bob.until("notice"))["kind"] == "resumed"
    assert (await bob.move(table, 4, "d5"))["clocks"][1] > 1
    assert table in a.services.tables
    assert not a.running.lease_lost.is_set() and not b.running.lease_lost.is_set()


async def test_a_server_that_alone_has_no_broker_gives_up_its_tables(cluster):
    a, b = await cluster.start(2, **SHORT_LEASE)
    alice, bob, table = await seated_elsewhere(a, b, b, clock={"base": 2})
    await play_moves([alice, bob], table, "e4 e5")
    cut_off(a)
    assert (await alice.move(table, 3, "d4"))["clocks"][0] > 1
    assert table in b.services.tables
    await asyncio.wait_for(a.running.lease_lost.wait(), 30)


async def test_a_revoked_server_that_runs_on_stores_and_acknowledges_nothing(cluster):
    a, b = await cluster.start(2, lease_seconds=600)  # It does not look at its lease meanwhile.
    alice, bob, table = await a.pair()
    await play_moves([alice, bob], table, "e4 e5")
    cut_off(a)
    change(cluster.database, f"DELETE FROM nodes WHERE id = '{a.services.store.node}'")
    await alice.send("move", table=table, turn=3, move="a3")
    assert (await alice.until("notice"))["kind"] == "paused"

    alice_again = await b.client("alice")
    await alice_again.do("join", table=table)
    await alice_again.move(table, 3, "h3")
    await alice.do("get_account")
    assert moves_heard(alice, table) == ["e2e4", "e7e5"]
    stored = cluster.rows("SELECT body FROM events WHERE table_id = %s ORDER BY sequence", table)
    assert "h2h3" in stored[-1][0] and "a2a3" not in str(stored)
    a.running.lease_lost.set()  # Or it would wait for its write before it stops.


async def test_a_server_that_has_just_joined_lets_the_others_renew(cluster):
    await cluster.start(1, lease_seconds=600)
    change(cluster.database, "UPDATE nodes SET lease_ends = 0")  # As after the database's outage.
    await cluster.start(1, lease_seconds=600)
    assert len(cluster.rows("SELECT FROM nodes")) == 2


async def test_a_client_that_connects_while_a_server_stops_is_not_left_waiting(server):
    server.services.tables.stop()
    assert (await server.client()).welcome["code"] == "unavailable"


async def test_a_session_that_hangs_in_a_write_does_not_hold_up_a_takeover(cluster):
    (server,) = await cluster.start(1, **SHORT_LEASE)
    change(cluster.database, "INSERT INTO nodes VALUES ('hung', '', '', '', 0, 1e18, true)")
    await eventually(lambda: metric(server, "servers") == 2)
    with contextlib.closing(
        psycopg.connect(cluster.database, application_name="plyhall hung")
    ) as hung:
        hung.execute("SELECT FROM nodes WHERE id = 'hung' FOR KEY SHARE")
        change(cluster.database, "UPDATE nodes SET lease_ends = 0 WHERE id = 'hung'")
        await eventually(lambda: metric(server, "servers") == 1)
        with pytest.raises(psycopg.OperationalError):
            hung.commit()


async def test_games_that_end_at_once_on_several_servers_are_each_rated_once(cluster):
    servers, games = await cluster.start(3), []
    bobs = [await server.client("bob") for server in servers]
    for server, bob in zip(servers, bobs, strict=True):
        alice = await server.client("alice")
        for _ in range(4):
            seats = [ME, user("bob")]
            table = (await alice.do("create", game="chess", seats=seats, rated=True))["table"]
            await bob.do("join", table=table)
            await play_moves([alice, bob], table, "e4 e5")
            games.append((bob, table))
    for bob, table in games:
        await bob.send("resign", table=table)
    gains = [(await bob.result(table))["rating_changes"][0] for bob, table in games]
    ((rating, count),) = cluster.rows("SELECT rating, games FROM ratings WHERE player = 'alice'")
    assert count == len(games)
    assert rating == pytest.approx(1500 + sum(gains), abs=0.05 * count)


async def test_a_runner_is_told_to_reconnect_when_its_match_moves(cluster):
    a, b = await cluster.start(2)
    await (await a.client("runner")).ask("stop_match", name="none")
    entrants = [{"name": "mine", "kind": "local"}, {"name": "random", "kind": "random"}]
    settings = {"game": "tictactoe", "entrants": entrants, "games": 2}
    runner = await b.client("runner")
    await runner.do("start_match", name="cup", settings=settings)
    table = (await runner.until("invitation"))["info"]["table"]
    await a.stop()
    await runner.socket.wait_closed()
    runner = await b.client("runner")
    await runner.do("start_match", name="cup", settings=settings)
    assert (await runner.until("invitation"))["info"]["table"] == table


async def test_a_cluster_and_a_single_server_refuse_each_other_and_pass_games_on(
    cluster, stopped_server, tmp_path
):
    single, stopped_server.database = stopped_server, cluster.database
    alice = await (await single.start()).client("alice")
    table = (await alice.do("create", game="chess", seats=[ME, RANDOM]))["table"]
    with pytest.raises(DatabaseUnusable, match="another server is using"):
        await cluster.start(1)
    await single.stop()
    (member,) = await cluster.start(1)
    assert (await (await member.client("alice")).do("join", table=table))["status"] == "playing"
    assert "another server is using" in await asyncio.to_thread(complaint, cluster.database)
    await member.stop()
    assert table in (await single.start()).services.tables
    with pytest.raises(DatabaseUnusable, match="needs PostgreSQL"):
        open_database(str(tmp_path / "club.db"), cluster=True)


async def test_a_new_owner_goes_on_with_a_canadian_period(cluster):
    a, b = await cluster.start(2)
    clock = {"base": 0.001, "period_moves": 5, "period": 600}
    alice, bob, table = await seated_elsewhere(a, b, b, clock=clock)
    await play_moves([alice, bob], table, "e4 e5 Nf3 Nc6")
    await a.stop()
    assert (await alice.move(table, 5, "Bb5"))["events"][-1]["period_moves"] == 3
    assert table in b.services.tables
