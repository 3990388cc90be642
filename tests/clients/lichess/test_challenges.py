import asyncio

from plyhall_clients.lichess.routes import request_context
from plyhall_clients.lichess.sessions import user_session
from tests.support.lichess import CLOCK, ENDED, play
from tests.support.servers import ME, user


async def test_a_challenge_is_declined_cancelled_or_expires(gateway, monkeypatch):
    alice, bob = await gateway.bot("alice"), await gateway.bot("bob")
    made = await alice("challenges.create", "bob", False, **CLOCK)
    await bob.event("challenge")
    assert [each["id"] for each in (await bob("challenges.get_mine"))["in"]] == [made["id"]]
    assert (await alice("challenges.get_mine"))["out"] == [made]
    assert (await alice.refused("challenges.accept", made["id"]))[0] == 400
    await bob("challenges.decline", made["id"], "tooFast")
    assert (await alice.event("challengeDeclined"))["declineReasonKey"] == "toofast"
    assert (await bob.refused("challenges.accept", made["id"]))[0] == 404

    made = await alice("challenges.create", "bob", False, **CLOCK)
    await bob.event("challenge")
    await alice("challenges.cancel", made["id"])
    assert (await bob.event("challengeCanceled"))["id"] == made["id"]

    monkeypatch.setattr(user_session, "CHALLENGE_SECONDS", 0.01)
    made = await alice("challenges.create", "bob", False, **CLOCK)
    while (await alice.event("challengeCanceled"))["id"] != made["id"]:
        pass
    assert not gateway.server.services.tables


async def test_a_waiting_challenge_is_told_on_connecting_and_other_games_are_declined(gateway):
    bot, carol = await gateway.account("bot"), await gateway.server.client("carol")
    other = await carol.do("create", game="connect4", seats=[ME, user("bot")])
    chess = await carol.do("create", game="chess", seats=[ME, user("bot")], clock={"per_move": 5})
    challenge = await (await bot.listen()).event("challenge")
    assert (challenge["id"], challenge["timeControl"]["limit"]) == (chess["table"], 5)
    assert (await carol.result(other["table"]))["reason"] == "declined"
    assert (await bot.refused("bots.make_move", chess["table"], "e2e4"))[0] == 404


async def test_a_challenge_may_be_a_form_or_json(gateway):
    alice, _ = await gateway.bot("alice"), await gateway.account("bob")
    fields = {"rated": "true", "clock.limit": "60", "clock.increment": "1", "color": "black"}
    for body in ({"data": fields}, {"json": fields}):
        made = (await alice.http("POST", "/api/challenge/bob", **body)).json()
        assert (made["rated"], made["speed"], made["finalColor"]) == (True, "bullet", "black")
    made = await alice("challenges.create", "bob", False, days=3)
    assert made["timeControl"] == {"type": "correspondence", "daysPerTurn": 3}


async def test_a_game_against_the_ai(gateway):
    await gateway.server.start(workers=1)
    bot = await gateway.bot("bot")
    game = (await bot("challenges.create_ai", level=1, color="black", **CLOCK))["id"]
    assert (await bot.event("gameStart"))["opponent"]["ai"] == 1
    stream = await bot.follow(game)
    assert stream.received[0]["white"]["aiLevel"] == 1
    assert stream.received[0]["state"]["moves"] or (await stream.next())["moves"]


async def test_seeks_pair_and_anyone_takes_an_open_challenge(gateway):
    alice, bob = await gateway.bot("alice"), await gateway.bot("bob")
    await asyncio.gather(alice("board.seek", 10, 5), bob("board.seek", 10, 5))
    ours, theirs = await alice.event("gameStart"), await bob.event("gameStart")
    assert (ours["id"], ours["speed"]) == (theirs["id"], "rapid")

    made = await alice("challenges.create_open", **CLOCK)
    await bob("challenges.accept", made["id"])
    assert (await alice.event("gameStart"))["id"] == made["id"]


async def test_a_seek_ends_with_its_request(gateway):
    alice, watcher = await gateway.bot("alice"), await gateway.server.client()
    held = await alice.http("POST", "/api/board/seek", data={"time": 3}, stream=True)
    (table,) = gateway.server.services.tables
    await watcher.do("watch", table=table)
    held.close()
    assert (await watcher.result(table))["reason"] == "aborted"


async def test_a_seek_whose_request_ends_before_it_opens_is_withdrawn(gateway, monkeypatch):
    alice, watcher = await gateway.bot("alice"), await gateway.server.client()
    opened, may_answer = asyncio.Event(), asyncio.Event()
    take_seat = user_session.UserSession._take_seat

    async def take_seat_slowly(*arguments, **options):
        game = await take_seat(*arguments, **options)
        opened.set()
        await may_answer.wait()
        return game

    monkeypatch.setattr(user_session.UserSession, "_take_seat", take_seat_slowly)
    monkeypatch.setattr(request_context, "REQUEST_TIMEOUT_SECONDS", 1)
    assert (await alice.http("POST", "/api/board/seek", data={"time": 3})).status_code == 503
    await opened.wait()
    (table,) = gateway.server.services.tables
    await watcher.do("watch", table=table)
    may_answer.set()
    assert (await watcher.result(table))["reason"] == "aborted"


async def test_a_new_event_stream_finds_a_game_that_the_first_did_not(gateway):
    alice = await gateway.bot("alice")
    _, _, table = await gateway.server.pair("chess")
    await alice.listen()
    assert (await alice.event("gameStart"))["id"] == table


async def test_bots_play_a_match_in_which_a_wrong_move_is_no_forfeit(gateway):
    bots = [await gateway.bot("alice"), await gateway.bot("bob")]
    runner = await gateway.server.client("runner")
    entrants = [{"name": name, "kind": "user"} for name in ("alice", "bob")]
    settings = {"game": "chess", "entrants": entrants, "games": 2, "clock": {"base": 60}}
    await runner.do("start_match", name="cup", settings=settings)
    for _ in range(2):
        for bot in bots:
            await bot("bots.accept_challenge", (await bot.event("challenge"))["id"])
        starts = [await bot.event("gameStart") for bot in bots]
        white, black = bots if starts[0]["color"] == "white" else bots[::-1]
        assert (await white.refused("bots.make_move", starts[0]["id"], "e2e5"))[0] == 400
        await play([white, black], starts[0]["id"], "f2f3 e7e5 g2g4 d8h4")
    report = await runner.until("match_report", finished=True)
    assert (report["endings"], report["forfeit_count"]) == ({"checkmate": 2}, 0)


async def test_an_accepted_match_game_that_never_begins_is_told_as_aborted(gateway):
    alice, bob = await gateway.bot("alice"), await gateway.bot("bob")
    runner = await gateway.server.client("runner")
    entrants = [{"name": name, "kind": "user"} for name in ("ALICE", "bob")]
    settings = {"game": "chess", "entrants": entrants, "games": 2, "clock": {"base": 60}}
    await runner.do("start_match", name="cup", settings=settings)
    game = (await alice.event("challenge"))["id"]
    assert (await bob.event("challenge"))["challenger"]["title"] == "BOT"
    await alice("bots.accept_challenge", game)
    await bob("bots.decline_challenge", game)
    assert [(await alice.events.next())["type"] for _ in range(2)] == ["gameStart", "gameFinish"]
    stream = await alice.follow(game)
    assert (stream.received[0]["state"]["status"], await stream.next()) == ("aborted", ENDED)


async def test_a_challenge_still_expires_after_a_restart_of_the_gateway(gateway, monkeypatch):
    alice, _ = await gateway.bot("alice"), await gateway.account("bob")
    made = await alice("challenges.create", "bob", False, **CLOCK)
    watcher = await gateway.server.client()
    await watcher.do("watch", table=made["id"])
    await gateway.start()
    monkeypatch.setattr(user_session, "CHALLENGE_SECONDS", 0.01)
    await alice.listen()
    assert (await watcher.result(made["id"]))["reason"] == "aborted"
