"""Requests that cross while the database is between asking and answering."""

import asyncio

import pytest
from msgspec.structs import replace

from plyhall_server.store.queries import tables
from tests.support.servers import ME, OPEN, RANDOM


class Hold:
    """Keeps back the next call of a function, until it is let go."""

    def __init__(self):
        self.reached = asyncio.Event()
        self.let_go = None

    def keep(self, call):
        self.let_go = call
        self.reached.set()


def hold_next_write(server, monkeypatch, *, on_disk):
    """Holds the next write, either before its commit or before the server hears of the commit."""
    hold, writer = Hold(), server.services.store.writer
    submit = writer.submit

    def submit_held(write):
        def settle_later(done):
            hold.keep(lambda: write.on_settled(done))

        monkeypatch.setattr(writer, "submit", submit)
        if on_disk:
            submit(replace(write, on_settled=settle_later))
        else:
            hold.keep(lambda: submit(write))

    monkeypatch.setattr(writer, "submit", submit_held)
    return hold


def delay_looking_for_tables(server, monkeypatch):
    """Delays look-ups of table ids until the returned event is set."""
    read, may_look = server.services.store.read, asyncio.Event()

    async def look_late(query, *arguments, **keywords):
        if query is tables.stored_among:
            await may_look.wait()
        return await read(query, *arguments, **keywords)

    monkeypatch.setattr(server.services.store, "read", look_late)
    return may_look


async def let_reads_pass(client):
    """Returns once the client's earlier requests are answered or are waiting for a write."""
    for _ in range(4):
        await client.do("get_games")


async def cut_off(server, client):
    """Returns when the server has given up the client's requests."""
    left = asyncio.Event()
    server.services.presence.disconnect_listeners.append(lambda _: left.set())
    client.socket.transport.abort()
    await left.wait()


@pytest.mark.parametrize("on_disk", [False, True])
async def test_a_rematch_finds_the_one_that_is_being_stored(server, monkeypatch, on_disk):
    alice, bob, table = await server.pair()
    await alice.do("resign", table=table)
    hold = hold_next_write(server, monkeypatch, on_disk=on_disk)
    await alice.send("rematch", id="hers", table=table)
    await hold.reached.wait()
    await bob.send("rematch", id="his", table=table)
    await let_reads_pass(bob)
    hold.let_go()
    hers, his = await alice.until(id="hers"), await bob.until(id="his")
    assert list(server.services.tables) == [hers["table"]] == [his["table"]]
    assert his["status"] == "playing"


async def test_a_rematch_finds_the_one_that_opened_while_it_looked(server, monkeypatch):
    alice, bob, table = await server.pair()
    await alice.do("resign", table=table)
    hold = hold_next_write(server, monkeypatch, on_disk=False)
    await alice.send("rematch", id="hers", table=table)
    await hold.reached.wait()
    may_look = delay_looking_for_tables(server, monkeypatch)
    await bob.send("rematch", id="his", table=table)
    await let_reads_pass(bob)
    hold.let_go()
    hers = await alice.until(id="hers")
    may_look.set()
    assert (await bob.until(id="his"))["table"] == hers["table"]


@pytest.mark.parametrize("on_disk", [False, True])
@pytest.mark.parametrize(("kind", "terms"), [("create", {"seats": [ME, OPEN]}), ("seek", {})])
async def test_a_resend_finds_the_table_that_is_being_stored(
    server, monkeypatch, kind, terms, on_disk
):
    alice, bob = await server.client("alice"), await server.client("bob")
    hold = hold_next_write(server, monkeypatch, on_disk=on_disk)
    await alice.send(kind, id="once", game="chess", **terms)
    await hold.reached.wait()
    await cut_off(server, alice)
    tempting = await bob.do("create", game="chess", seats=[ME, OPEN])
    alice = await server.client("alice")
    await alice.send(kind, id="once", game="chess", **terms)
    await let_reads_pass(alice)
    hold.let_go()
    answer = await alice.until(id="once")
    assert answer["type"] == "update", answer
    assert list(server.services.tables) == [tempting["table"], answer["table"]]


async def test_a_resent_seek_finds_the_seat_that_was_taken_while_it_looked(server, monkeypatch):
    alice, bob = await server.client("alice"), await server.client("bob")
    table = (await bob.do("seek", game="chess"))["table"]
    hold = hold_next_write(server, monkeypatch, on_disk=True)
    await alice.send("seek", id="once", game="chess")
    await hold.reached.wait()
    await cut_off(server, alice)
    alice = await server.client("alice")
    may_look = delay_looking_for_tables(server, monkeypatch)
    await alice.send("seek", id="once", game="chess")
    await let_reads_pass(alice)
    hold.let_go()
    may_look.set()
    assert (await alice.until(id="once"))["table"] == table


async def test_a_match_is_played_as_it_was_stored(server, monkeypatch):
    entrants = [RANDOM | {"name": name} for name in ("one", "two")]
    settings = {"game": "tictactoe", "entrants": entrants, "games": 2}
    runner = await server.client("alice")
    first = hold_next_write(server, monkeypatch, on_disk=False)
    await runner.send("start_match", id="first", name="cup", settings=settings)
    await first.reached.wait()
    await cut_off(server, runner)
    runner = await server.client("alice")
    second = hold_next_write(server, monkeypatch, on_disk=False)
    await runner.send("start_match", id="second", name="cup", settings=settings | {"games": 4})
    await second.reached.wait()
    first.let_go()
    second.let_go()
    refusal = await runner.until(id="second")
    assert refusal["type"] == "error"
    assert "games" in refusal["message"]
