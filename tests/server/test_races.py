"""Requests that cross while the database is between asking and answering."""

import asyncio

import pytest
from msgspec.structs import replace

from plyhall_server.store import tables
from tests.servers import ME, OPEN, RANDOM


class Hold:
    """Keeps back the next call of a function, until it is let go."""

    def __init__(self):
        self.reached = asyncio.Event()
        self.let_go = None

    def keep(self, call):
        self.let_go = call
        self.reached.set()


def hold_next_write(club, monkeypatch, *, on_disk):
    """It stops either before the database has it, or before the server hears that it has."""
    hold, writer = Hold(), club.hall.store.writer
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


def delay_looking_for_tables(club, monkeypatch):
    """Until the event that this returns is set."""
    read, may_look = club.hall.store.read, asyncio.Event()

    async def look_late(query, *arguments, **keywords):
        if query is tables.stored_among:
            await may_look.wait()
        return await read(query, *arguments, **keywords)

    monkeypatch.setattr(club.hall.store, "read", look_late)
    return may_look


async def let_reads_pass(client):
    """An earlier request of this client is then answered, or else it waits for a write."""
    for _ in range(4):
        await client.do("get_games")


async def cut_off(club, client):
    """Returns when the server has given up the client's requests."""
    left, tell = asyncio.Event(), club.hall.on_peer_left
    club.hall.on_peer_left = lambda peer: (tell(peer), left.set())
    client.socket.transport.abort()
    await left.wait()


@pytest.mark.parametrize("on_disk", [False, True])
async def test_a_rematch_finds_the_one_that_is_being_stored(club, monkeypatch, on_disk):
    alice, bob, table = await club.pair()
    await alice.do("resign", table=table)
    hold = hold_next_write(club, monkeypatch, on_disk=on_disk)
    await alice.send("rematch", id="hers", table=table)
    await hold.reached.wait()
    await bob.send("rematch", id="his", table=table)
    await let_reads_pass(bob)
    hold.let_go()
    hers, his = await alice.until(id="hers"), await bob.until(id="his")
    assert list(club.hall.hosts) == [hers["table"]] == [his["table"]]
    assert his["status"] == "playing"


async def test_a_rematch_finds_the_one_that_opened_while_it_looked(club, monkeypatch):
    alice, bob, table = await club.pair()
    await alice.do("resign", table=table)
    hold = hold_next_write(club, monkeypatch, on_disk=False)
    await alice.send("rematch", id="hers", table=table)
    await hold.reached.wait()
    may_look = delay_looking_for_tables(club, monkeypatch)
    await bob.send("rematch", id="his", table=table)
    await let_reads_pass(bob)
    hold.let_go()
    hers = await alice.until(id="hers")
    may_look.set()
    assert (await bob.until(id="his"))["table"] == hers["table"]


@pytest.mark.parametrize("on_disk", [False, True])
@pytest.mark.parametrize(("kind", "terms"), [("create", {"seats": [ME, OPEN]}), ("seek", {})])
async def test_a_resend_finds_the_table_that_is_being_stored(
    club, monkeypatch, kind, terms, on_disk
):
    alice, bob = await club.client("alice"), await club.client("bob")
    hold = hold_next_write(club, monkeypatch, on_disk=on_disk)
    await alice.send(kind, id="once", game="chess", **terms)
    await hold.reached.wait()
    await cut_off(club, alice)
    tempting = await bob.do("create", game="chess", seats=[ME, OPEN])
    alice = await club.client("alice")
    await alice.send(kind, id="once", game="chess", **terms)
    await let_reads_pass(alice)
    hold.let_go()
    answer = await alice.until(id="once")
    assert answer["type"] == "update", answer
    assert list(club.hall.hosts) == [tempting["table"], answer["table"]]


async def test_a_resent_seek_finds_the_seat_that_was_taken_while_it_looked(club, monkeypatch):
    alice, bob = await club.client("alice"), await club.client("bob")
    table = (await bob.do("seek", game="chess"))["table"]
    hold = hold_next_write(club, monkeypatch, on_disk=True)
    await alice.send("seek", id="once", game="chess")
    await hold.reached.wait()
    await cut_off(club, alice)
    alice = await club.client("alice")
    may_look = delay_looking_for_tables(club, monkeypatch)
    await alice.send("seek", id="once", game="chess")
    await let_reads_pass(alice)
    hold.let_go()
    may_look.set()
    assert (await alice.until(id="once"))["table"] == table


async def test_a_match_is_played_as_it_was_stored(club, monkeypatch):
    entrants = [RANDOM | {"name": name} for name in ("one", "two")]
    settings = {"game": "tictactoe", "entrants": entrants, "games": 2}
    runner = await club.client("alice")
    first = hold_next_write(club, monkeypatch, on_disk=False)
    await runner.send("start_match", id="first", name="cup", settings=settings)
    await first.reached.wait()
    await cut_off(club, runner)
    runner = await club.client("alice")
    second = hold_next_write(club, monkeypatch, on_disk=False)
    await runner.send("start_match", id="second", name="cup", settings=settings | {"games": 4})
    await second.reached.wait()
    first.let_go()
    second.let_go()
    refusal = await runner.until(id="second")
    assert refusal["type"] == "error"
    assert "games" in refusal["message"]
