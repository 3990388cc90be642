"""Two deals that differ only in a hidden card must look the same to whoever may not see it."""

import asyncio
import json
import logging
import random
import re

import msgspec
import pytest

from plyhall_ai.engine.engine import Engine
from plyhall_server.live import server_players
from plyhall_server.live.feed import Feed
from tests.support.servers import ME, LocalServer, ai, user

# These differ between any two games. The ids are those of requests, and the token is a secret's.
_INCIDENTAL = {"id", "created", "seconds", "token", "address", "next", "thinker"}


class StackedDeck(random.Random):
    """Replaces the server's random source: the cards are chosen, and the AI's seeds repeat."""

    def __init__(self, cards):
        super().__init__(0)
        self.cards = iter(cards.split())

    def choices(self, outcomes, weights):
        card = next(self.cards)
        assert card in outcomes
        return [card]


def essence(heard, table):
    def strip(value):
        if isinstance(value, dict):
            return {key: strip(each) for key, each in value.items() if key not in _INCIDENTAL}
        return list(map(strip, value)) if isinstance(value, list | tuple) else value

    return json.dumps(strip(heard)).replace(table, "TABLE")


async def until_turn(client, table, turn):
    while not any(each.get("turn", 0) >= turn for each in client.heard if each["type"] == "update"):
        await client.until("update", table=table)


async def pry(client, table, plies):
    """Asks for all that can be asked of a live table."""
    await client.do("get_records", table=table)
    await client.do("get_records")
    await client.do("get_games")
    await client.do("get_lobby")
    for ply in range(plies + 1):
        await client.do("get_board", table=table, plies=ply)
    for refused in ({"type": "review", "plies": 2}, {"type": "offer", "kind": "takeback"}):
        assert (await client.ask(table=table, **refused))["type"] == "error"
    await client.move(table, 1, "Ks")  # A guess at a card, sent as a move of the past.
    await client.move(table, 2, "Qh")


@pytest.fixture
async def witness(tmp_path_factory, monkeypatch, caplog):
    """Runs a scene on a fresh server with a stacked deck, and gives what each recipient got."""
    caplog.set_level(logging.DEBUG, "plyhall_server")

    async def run(scene, cards):
        monkeypatch.setattr(server_players, "_SECURE", StackedDeck(cards))
        server, fed, jobs = LocalServer(tmp_path_factory.mktemp("server")), [], []

        def feed(topic, payload):
            fed.append([topic, json.loads(payload)])

        async def think(job, *, on_start=None, **_):
            job = (on_start and on_start()) or job
            jobs.append(msgspec.to_builtins(job))
            return Engine(1).search(msgspec.structs.replace(job, limits=type(job.limits)()))

        await server.start(feed=Feed(feed, feed))
        monkeypatch.setattr(server.pool, "refusal", lambda *_: None)
        monkeypatch.setattr(server.pool, "run", think)
        monkeypatch.setattr(type(server.pool), "slots", 1)
        caplog.clear()
        try:
            table, clients = await scene(server)
            assert server.services.tables[table].table.status == "playing"
            log = [re.sub(r":\d{4,5}\b", "", line) for line in caplog.messages]
        finally:
            await server.close()
        heard = {name: client.heard for name, client in clients.items()}
        heard |= {"feed": fed, "log": log, "jobs": jobs}
        return {name: essence(messages, table) for name, messages in heard.items()}

    return run


async def two_people(server):
    """A hand of Leduc that is folded in its second round, and the first bet of the next."""
    alice, bob, carol = [await server.client(name) for name in ("alice", "bob", "carol")]
    created = await alice.do("create", game="leduc", seats=[ME, user("bob")], view=True)
    table = created["table"]
    await carol.do("watch", table=table, view=True)
    await bob.do("join", table=table, view=True)
    script = [(alice, 3, "bet"), (bob, 4, "call"), (alice, 6, "bet"), (bob, 7, "fold")]
    for player, turn, move in [*script, (bob, 10, "bet")]:
        await until_turn(player, table, turn)
        assert (await player.move(table, turn, move))["type"] == "update"
    latecomer = await server.client()
    await latecomer.do("watch", table=table)
    clients = {"alice": alice, "bob": bob, "spectator": carol, "latecomer": latecomer}
    for client in clients.values():
        await pry(client, table, 10)
    return table, clients


@pytest.mark.parametrize(
    ("other_deal", "holder"),
    [
        ("Jh Qh Js Kh Qs", "alice"),
        ("Ks Kh Js Kh Qs", "bob"),
        ("Ks Qh Js Jh Qs", "bob"),
        ("Ks Qh Js Kh Jh", "alice"),
    ],
)
async def test_only_its_holder_can_tell_that_a_card_is_different(witness, other_deal, holder):
    one = await witness(two_people, "Ks Qh Js Kh Qs")
    other = await witness(two_people, other_deal)
    assert "Js" in one["feed"] and "Js" in one["spectator"]
    assert [name for name in one if one[name] != other[name]] == [holder]


async def against_the_ai(server):
    """Alice takes a hint, checks, and has the AI move with a spectator looking on."""
    alice, carol = await server.client("alice"), await server.client("carol")
    table = (await alice.do("create", game="leduc", seats=[ME, ai(8)], view=True))["table"]
    await until_turn(alice, table, 3)
    await carol.do("watch", table=table, view=True)
    await alice.do("hint", table=table)
    await alice.move(table, 3, "check")
    await until_turn(alice, table, 5)
    await alice.ask("offer", table=table, kind="draw")
    await alice.do("hint", table=table)
    await asyncio.gather(pry(alice, table, 4), pry(carol, table, 4))
    return table, {"alice": alice, "spectator": carol}


async def test_the_ai_and_the_hints_each_know_one_card(witness):
    """After a check, the AI bets a Queen or a King here, though it rates them differently."""
    usual = await witness(against_the_ai, "Js Ks")
    other_ai_card = await witness(against_the_ai, "Js Qs")
    other_own_card = await witness(against_the_ai, "Qh Ks")
    assert [name for name in usual if usual[name] != other_ai_card[name]] == ["jobs"]
    assert [name for name in usual if usual[name] != other_own_card[name]] == ["alice", "jobs"]

    def jobs(heard, seat):
        return [job for job in json.loads(heard["jobs"]) if job["seat"] == seat]

    assert jobs(usual, 0) == jobs(other_ai_card, 0) != []
    assert jobs(usual, 1) == jobs(other_own_card, 1) != []


@pytest.fixture
def seeds(server, monkeypatch):
    """The seed of each job that the AI is given."""
    given = []

    async def think(job, **_):
        given.append(job.seed)
        return Engine(1).search(job)

    monkeypatch.setattr(server.pool, "refusal", lambda *_: None)
    monkeypatch.setattr(server.pool, "run", think)
    return given


async def test_each_of_the_ais_moves_has_a_fresh_seed(server, seeds):
    alice = await server.client("alice")
    for _ in range(3):
        random.seed(0)
        table = (await alice.do("create", game="king-jack", seats=[ai(8), ME]))["table"]
        await alice.until("update", table=table, to_move=1)
    assert len(set(seeds)) == 3


async def test_a_match_tells_neither_the_ais_luck_nor_the_next_games_cards(server, seeds):
    carol = await server.operator("carol")
    entrants = [{"name": kind, "kind": kind} for kind in ("ai", "random")]
    settings = {"game": "king-jack:hands=1", "entrants": entrants, "seed": 1, "games": 2}
    for name in ("one", "two"):
        await carol.do("start_match", name=name, settings=settings)
        await carol.until("match_report", finished=True, match=f"carol/{name}")
    assert len(set(seeds)) == 4
    refusal = await carol.ask("start_match", name="m", settings=settings | {"mirror_dice": True})
    assert "would give away the hidden cards" in refusal["message"]
