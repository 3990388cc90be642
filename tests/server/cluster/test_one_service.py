"""Every feature, between people who are on different servers."""

import asyncio
import json

from websockets.asyncio.client import connect

from tests.support.clusters import metric, moves_heard, pair
from tests.support.lichess import CLOCK, Gateway
from tests.support.servers import ME, OPEN, RANDOM, ai, open_client, play_moves, token_of, user
from tests.support.services import eventually

FOOLS_MATE = "f3 e5 g4 Qh4"


async def test_a_rated_game_is_played_watched_listed_and_played_again(cluster):
    a, b, c = await cluster.start(3)
    alice, bob, table = await pair(a, b, rated=True, clock={"base": 60})
    carol = await c.client("carol")
    assert (await carol.do("watch"))["table"] == table
    await play_moves([alice, bob], table, "f3 e5")
    assert (await bob.move(table, 3, "d5"))["code"] == "not_your_turn"
    assert (await carol.move(table, 3, "g4"))["code"] == "not_allowed"
    await bob.do("say", table=table, text="hello")
    await bob.do("offer", table=table, kind="draw")
    await alice.do("answer", table=table, kind="draw", accept=False)

    lobby = await carol.do("get_lobby")
    assert lobby["online"] == ["alice", "bob", "carol"]
    (listed,) = lobby["tables"]
    assert (listed["plies"], listed["spectators"]) == (2, 1)
    assert (await carol.do("get_games"))["games"] == [listed]
    assert (await bob.do("get_my_games"))["games"][0]["summary"] == listed
    assert (await carol.do("get_profile", name="bob"))["online"]
    assert "1... e5" in (await carol.do("get_record_file", table=table))["text"]
    assert "not over" in (await bob.ask("rematch", table=table))["message"]

    await play_moves([alice, bob], table, "g4 Qh4", first_turn=3)
    assert (await carol.result(table))["rating_changes"][1] > 0
    assert moves_heard(carol, table) == ["f2f3", "e7e5", "g2g4", "d8h4"]
    await alice.do("say", table=table, text="well played")
    assert (await bob.until("chat"))["text"] == "well played"
    again = await asyncio.gather(*(each.do("rematch", table=table) for each in (alice, bob)))
    assert again[0]["table"] == again[1]["table"]
    assert {again[0]["seat"], again[1]["seat"]} == {0, 1}
    await eventually(lambda: cluster.rows("SELECT key FROM claims") == [(again[0]["table"],)])

    await bob.socket.close()
    await eventually(lambda: "bob" not in c.services.presence.clients_by_user)


async def test_seeks_made_at_once_find_each_other_and_a_resend_finds_its_table(cluster):
    servers = await cluster.start(3)
    seekers = [await servers[n % 3].client(f"p{n}") for n in range(6)]
    found = await asyncio.gather(*(each.do("seek", id="s", game="go") for each in seekers))
    tables = [each["table"] for each in found]
    assert all(tables.count(table) == 2 for table in tables)
    for number, table in enumerate(tables):
        again = await servers[(number + 1) % 3].client(f"p{number}")
        assert (await again.do("seek", id="s", game="go"))["table"] == table
        assert (await seekers[number].until("error"))["code"] == "displaced"


async def test_one_create_sent_to_two_servers_makes_one_table(cluster):
    a, b = await cluster.start(2)
    copies = [await a.client("alice"), await b.client("alice")]
    create = {"id": "same", "game": "chess", "seats": [ME, OPEN], "shuffle": True}
    first, second = await asyncio.gather(*(each.do("create", **create) for each in copies))
    assert first["info"] == second["info"]
    assert len(a.services.tables) + len(b.services.tables) == 1


async def test_a_move_goes_once_to_a_server_however_many_watch_there(cluster):
    a, b = await cluster.start(2, lease_seconds=60)  # So that heartbeats are rare.
    alice, bob, table = await a.pair()
    spectators = [await b.client() for _ in range(30)]
    for spectator in spectators:
        await spectator.do("watch", table=table, view=True)
    async with connect(b.url, subprotocols=["plyhall.json"], proxy=None) as page:
        for message in {"type": "hello", "protocol": 1}, {"type": "watch", "table": table}:
            await page.send(json.dumps(message))
            await page.recv()
        before = metric(a, "bytes_sent_total")
        await play_moves([alice, bob], table, "e4")
        assert json.loads(await page.recv())["events"][0]["move"] == "e2e4"
    updates = [await spectator.until("update", turn=2) for spectator in spectators]
    assert metric(a, "bytes_sent_total") - before < 2 * len(json.dumps(updates[0]))


async def test_hidden_cards_stay_hidden_and_leaving_stops_the_updates(cluster):
    a, b = await cluster.start(2)
    alice, bob, table = await pair(a, b, "kuhn")
    carol = await b.client("carol")
    await carol.do("watch", table=table)
    turn = (await alice.until("update", lambda update: "legal" in update))["turn"]
    await carol.do("leave", table=table)
    await alice.move(table, turn, "bet")
    await bob.until("update", lambda update: "legal" in update)
    await carol.settle()
    assert "bet" not in moves_heard(carol, table)
    assert moves_heard(alice, table)[:2] != moves_heard(bob, table)[:2]
    assert not any("position" in message for message in bob.heard + carol.heard)


async def test_quotas_count_what_is_used_on_every_server(cluster):
    limits = {"tables_per_user": 2, "chat_lines_per_minute": 2, "watches_per_connection": 1}
    a, b = await cluster.start(2, **limits)
    here, there = await a.client("alice"), await b.client("alice")
    solo = {"game": "chess", "seats": [ME, RANDOM]}
    tables = [(await each.do("create", **solo))["table"] for each in (here, there)]
    assert (await here.ask("create", **solo))["code"] == "limit"
    assert (await there.ask("seek", game="go"))["code"] == "limit"
    for _ in range(2):
        await here.do("say", table=tables[0], text="hello")
    await eventually(lambda: b.services.chat_limiter["alice"].level() < 1)
    assert (await there.ask("say", table=tables[1], text="hello"))["code"] == "limit"
    visitor = await b.client()
    await visitor.do("watch", table=tables[1])
    assert (await visitor.ask("watch", table=tables[0]))["code"] == "limit"


async def test_a_position_in_play_on_one_server_is_not_analysed_on_another(cluster):
    a, b = await cluster.start(2)
    alice, bob, finished = await pair(a, b)
    await play_moves([alice, bob], finished, FOOLS_MATE)
    alice, bob, live = await pair(a, b)
    await play_moves([alice, bob], live, "f3")
    refusal = await bob.ask("explore", table=finished, plies=1, lines=1)
    assert refusal["message"] == f"you are playing that position at table {live}"
    assert "once it is over" in (await bob.ask("get_review", table=live))["message"]
    assert (await bob.do("explore", table=finished, plies=2))["type"] == "exploration"


async def test_mutes_blocks_sign_outs_and_bans_reach_every_server(cluster):
    a, b, c = await cluster.start(3)
    alice, bob, table = await pair(a, b)
    await play_moves([alice, bob], table, "e4 e5")
    await (await c.client("bob")).do("set_relation", name="alice", relation="mute")
    await alice.do("say", table=table, text="unheard")
    await play_moves([alice, bob], table, "d4 d5", first_turn=3)
    assert "unheard" not in str(bob.heard)

    carol, other_device = await c.client("carol"), await b.client("carol")
    challenge = (await alice.do("create", game="go", seats=[ME, user("carol")]))["table"]
    await carol.do("set_relation", name="alice", relation="block")
    assert (await alice.result(challenge))["reason"] == "declined"
    await carol.do("sign_out")
    assert (await other_device.until("error"))["code"] == "bad_token"

    operator = await c.operator()
    await operator.do("add_sanction", name="bob", kind="silence")
    assert (await bob.ask("say", table=table, text="hello"))["code"] == "not_allowed"
    await operator.do("add_sanction", name="bob", kind="ban")
    assert (await bob.until("error"))["code"] == "banned"
    assert (await alice.result(table))["reason"] == "ban"


async def test_a_guest_who_registers_keeps_a_game_on_another_server(cluster):
    a, b = await cluster.start(2)
    alice, guest = await a.client("alice"), await b.client(guest=True, token=token_of("anna"))
    table = (await alice.do("create", game="chess", seats=[ME, OPEN]))["table"]
    await guest.do("join", table=table)
    await guest.do("register", name="anna")
    await alice.until("update", lambda update: "anna" in str(update.get("info")))
    anna = await open_client(b.url, "anna")
    assert (await anna.do("join", table=table))["seat"] == 1
    await play_moves([alice, anna], table, FOOLS_MATE)
    await anna.socket.close()


async def test_a_match_invites_players_on_other_servers_and_is_seen_from_all(cluster):
    a, b, c = await cluster.start(3)
    entrants = [{"name": "bob", "kind": "user"}, {"name": "random", "kind": "random"}]
    settings = {"game": "tictactoe", "entrants": entrants, "games": 2, "book": "one"}
    first, bob = await a.client("runner"), await c.client("bob")
    await first.ask("stop_match", name="none")  # Its user's matches now belong to this server.
    runner = await b.client("runner")
    await runner.do("add_openings", first=0, openings=[{"moves": ["b2"]}])
    await runner.do("start_match", name="cup", settings=settings)
    for _ in range(2):
        table = (await bob.until("invitation"))["info"]["table"]
        assert table in a.services.tables
        assert (await bob.do("get_lobby"))["matches"] == ["runner/cup"]
        await bob.do("join", table=table)
        assert (await runner.do("watch", match="cup"))["table"] == table
        await bob.do("resign", table=table)
    assert (await runner.until("match_report", finished=True))["games"] == 2
    assert (await bob.do("get_match", match="runner/cup"))["games"] == 2
    assert len((await bob.do("get_records", match="runner/cup"))["records"]) == 2
    assert (await bob.ask("get_match", match="nobody\0/cup"))["code"] == "not_found"


async def test_a_tournament_is_entered_and_played_from_anywhere_and_outlives_its_server(cluster):
    a, b, c = await cluster.start(3)
    players = {"ann": await b.client("ann"), "bob": await c.client("bob")}
    ann = players["ann"]
    assert (await ann.ask("get_tournament", tournament="cup"))["code"] == "not_found"
    settings = {"game": "tictactoe", "format": "round-robin", "pause": 0, "clock": {"base": 60}}
    await (await a.operator("olga")).do("create_tournament", name="Cup", settings=settings)
    for player in players.values():
        await player.do("join_tournament", tournament="cup")
    await (await c.operator("olga")).do("start_round", tournament="Cup")
    assert (await ann.do("get_tournaments"))["tournaments"][0]["status"] == "playing"
    (game,) = (await ann.do("get_tournament", tournament="Cup", follow=True))["games"]
    seated, table = [players[name] for name in game["players"]], game["table"]
    for player in seated:
        await player.until("invitation")
        await player.do("join", table=table)
    await play_moves(seated, table, "a1 b1")

    await a.stop()
    await play_moves(seated, table, "a2 b2 a3", first_turn=3)
    await ann.until("tournament_changed")
    assert (await ann.until("tournament_notice"))["kind"] == "over"
    for player in players.values():
        report = await player.do("get_tournament", tournament="Cup")
        assert [row["points"] for row in report["standings"]] == [1, 0]


async def test_the_ai_plays_hints_and_reviews_for_a_client_of_another_server(cluster):
    a, b = await cluster.start(2, workers=1)
    creator, alice = await a.client("alice"), await b.client("alice")
    table = (await creator.do("create", game="tictactoe", seats=[ME, ai(2)]))["table"]
    await alice.do("join", table=table)
    await alice.move(table, 1, (await alice.do("hint", table=table))["move"])
    update = await alice.until("update", turn=3)
    await alice.send("move", table=table, turn=3, move=update["legal"][0])
    await a.stop()
    await alice.until("update", turn=5)
    await alice.do("resign", table=table)
    assert (await alice.do("get_review", table=table))["moves"]


async def test_bots_at_two_gateways_play_each_other(cluster, stack):
    gateways = list(map(Gateway, await cluster.start(2)))
    for gateway in gateways:
        await gateway.start()
        stack.push_async_callback(gateway.close)
    white, black = await gateways[0].bot("Alice"), await gateways[1].bot("Bob")
    game = (await white("challenges.create", "bob", False, color="white", **CLOCK))["id"]
    await black("bots.accept_challenge", (await black.event("challenge"))["id"])
    await white.event("gameStart")
    streams = await white.follow(game), await black.follow(game)
    await white("bots.make_move", game, "e2e4")
    await streams[1].until(moves="e2e4")
    await black("bots.resign_game", game)
    await streams[0].until(status="resign", winner="white")
