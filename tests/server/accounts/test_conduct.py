from tests.support.servers import ME, OPEN, RANDOM, moves_in, play_moves, user


async def organiser(server):
    olga = await server.client("olga")
    await (await server.operator()).do("set_organiser", name="olga", organiser=True)
    return olga


async def chat_heard_by(client):
    await client.settle()
    events = [event for message in client.heard for event in message.get("events", [message])]
    return [event["text"] for event in events if event["type"] in ("said", "chat")]


async def test_a_muted_players_chat_is_never_sent(server):
    alice, bob, table = await server.pair()
    carol, dave = await server.client("carol"), await server.client("dave")
    for spectator in (carol, dave):
        await spectator.do("watch", table=table)
    await bob.do("say", table=table, text="before")
    for client, name in ((alice, "bob"), (carol, "bob"), (carol, "dave")):
        await client.do("set_relation", name=name, relation="mute")
    await bob.do("say", table=table, text="during")
    await dave.do("say", table=table, text="aside")
    await alice.do("say", table=table, text="reply")
    await bob.do("resign", table=table)
    await bob.do("say", table=table, text="after")
    assert await chat_heard_by(alice) == await chat_heard_by(carol) == ["before", "reply"]
    assert await chat_heard_by(dave) == ["before", "during", "aside", "reply"]
    again = await server.client("alice")
    await again.do("join", table=table)
    assert await chat_heard_by(again) == ["reply"]
    assert "muted" not in await alice.do("set_relation", name="bob", relation="none")
    await bob.do("say", table=table, text="forgiven")
    assert (await chat_heard_by(alice))[-1] == "forgiven"


async def test_a_block_works_both_ways_and_survives_a_restart(server_on_each_database):
    server = await server_on_each_database.start()
    alice, bob, played = await server.pair()
    await bob.do("resign", table=played)
    pending = (await bob.do("create", game="go", seats=[ME, user("alice")]))["table"]
    assert (await alice.do("set_relation", name="BOB", relation="block"))["blocked"] == ["bob"]
    assert (await bob.result(pending))["reason"] == "declined"
    await alice.do("say", table=played, text="unheard")
    assert await chat_heard_by(bob) == []
    await server.start()
    alice, bob = await server.client("alice"), await server.client("bob")
    for one, other in ((alice, bob), (bob, alice)):
        sought = (await one.do("seek", game="chess"))["table"]
        name = one.welcome["name"]
        entrants = [{"name": name, "kind": "user"}, {"name": "random", "kind": "random"}]
        match = {"game": "chess", "entrants": entrants, "games": 2}
        refusals = [
            await other.ask("join", table=sought),
            await other.ask("create", game="chess", seats=[ME, user(name)]),
            await other.ask("rematch", table=played),
            await other.ask("start_match", name="m", settings=match),
        ]
        assert {each["message"] for each in refusals} == {f"you cannot play with {name}"}
    assert len(server.services.tables) == 2
    assert (await (await server.client("carol")).do("seek", game="chess"))["status"] == "playing"


async def test_reports_are_rationed_and_read_only_by_organisers(server_on_each_database):
    server = await server_on_each_database.start(limits={"reports_per_hour": 2})
    alice, _, table = await server.pair()
    olga = await organiser(server)
    for fields, code in [
        ({"name": "alice"}, "bad_request"),
        ({"text": " "}, "bad_request"),
        ({"name": "nobody"}, "not_found"),
        ({"table": "none"}, "not_found"),
    ]:
        assert (await alice.ask("add_report", **{"name": "bob", "text": "x"} | fields))[
            "code"
        ] == code
    for _ in range(2):
        await alice.do("add_report", id="same", name="BOB", text="so\nrude\x00", table=table)
    assert (await alice.ask("add_report", name="bob", text="more"))["code"] == "limit"
    (report,) = (await olga.do("get_reports"))["reports"]
    assert (report["by"], report["name"], report["text"]) == ("alice", "bob", "so rude?")
    fields = {"report": report["report"], "name": "bob", "kind": "ban", "organiser": True}
    for request in (
        "get_reports",
        "close_report",
        "add_sanction",
        "lift_sanction",
        "get_sanctions",
    ):
        assert (await alice.ask(request, **fields))["code"] == "not_allowed"
    assert (await olga.ask("set_organiser", **fields))["code"] == "not_allowed"
    await olga.do("close_report", report=report["report"])
    assert (await olga.do("get_reports"))["reports"] == []
    assert (await olga.do("get_reports", closed=True))["reports"][0]["closed_by"] == "olga"
    await (await server.operator()).do("set_organiser", name="olga", organiser=False)
    assert (await olga.ask("get_reports"))["code"] == "not_allowed"


async def test_a_silenced_player_plays_on_without_chat(server):
    alice, bob, table = await server.pair()
    olga = await organiser(server)
    await olga.do("add_sanction", name="bob", kind="silence", reason="insults")
    assert (await bob.ask("say", table=table, text="hi"))["message"] == "you may not chat: insults"
    assert (await bob.ask("set_display_name", display_name="Insult"))["code"] == "not_allowed"
    await play_moves([alice, bob], table, "e4 e5")
    other = (await bob.do("create", game="chess", seats=[ME, RANDOM]))["table"]
    await bob.do("resign", table=other, detail="an insult")
    assert "detail" not in (await bob.until("update", status="over"))["result"]
    await olga.do("lift_sanction", name="bob", kind="silence")
    await bob.do("say", table=table, text="sorry")
    await olga.do("add_sanction", name="bob", kind="silence", days=1e-9)
    await bob.do("say", table=table, text="it has lapsed")
    assert (await olga.ask("lift_sanction", name="bob", kind="silence"))["code"] == "not_found"


async def test_a_guest_cannot_shed_a_silence_by_registering(server):
    guest, olga = await server.client(guest=True), await organiser(server)
    await olga.do("add_sanction", name=guest.welcome["name"], kind="silence")
    assert (await guest.do("register", name="fresh"))["silenced"]


async def test_a_ban_ends_every_game_at_once_and_lasts_until_lifted(server_on_each_database):
    server = await server_on_each_database.start()
    alice, bob, playing = await server.pair(rated=True)
    await play_moves([alice, bob], playing, "e4 e5")
    await bob.do("create", game="chess", seats=[ME, RANDOM])
    await bob.do("create", game="go", seats=[ME, OPEN])
    await server.start()  # Its tables are now out of memory.
    alice, bob = await server.client("alice"), await server.client("bob")
    olga, told = await organiser(server), []
    server.services.conduct.ban_listeners.append(told.append)
    own = [live.table.id for live in server.services.tables.of_user("bob")]
    assert (await olga.ask("add_sanction", name="olga", kind="ban"))["code"] == "not_allowed"
    await olga.do("add_sanction", name="BOB", kind="ban", reason="cheating")
    assert (await bob.until("error"))["code"] == "banned"
    await bob.socket.wait_closed()
    for table in own:
        if (await alice.do("watch", table=table))["status"] != "over":
            await alice.result(table)
    result = (await alice.do("watch", table=playing))["result"]
    assert (result["reason"], result["scores"], told, len(own)) == ("ban", [1, 0], ["bob"], 3)

    await server.start()
    assert (await server.client("bob")).welcome["message"].endswith("server: cheating")
    await (await server.client("olga")).do("lift_sanction", name="bob", kind="ban")
    assert (await server.client("bob")).welcome["name"] == "bob"


async def test_a_block_loses_none_of_the_moves_held_back_from_a_bot(server):
    bot, bob, table = await server.pair()
    await bot.do("join", table=table, turns_only=True)
    await bot.send("move", table=table, turn=1, move="e4")
    await bob.until("update", turn=2)
    await (await server.client("carol")).do("set_relation", name="alice", relation="block")
    await bob.move(table, 2, "e5")
    assert moves_in(await bot.until("update", turn=3)) == ["e2e4", "e7e5"]
