import asyncio
from datetime import timedelta

import pytest

from plyhall_clients.lichess import ndjson_stream
from tests.support.lichess import BROKEN, CLOCK, ENDED, play
from tests.support.servers import ME, user

FOOLS_MATE = "f2f3 e7e5 g2g4 d8h4"


async def test_a_rated_game_has_all_that_lichess_bot_reads(gateway):
    alice, bob = await gateway.bot("Alice"), await gateway.bot("Bob")
    made = await alice("challenges.create", "BOB", True, color="white", **CLOCK)
    challenge = await bob.event("challenge")
    assert challenge | {"direction": "out"} == made
    assert challenge["timeControl"] == {
        "type": "clock",
        "limit": 300,
        "increment": 2,
        "show": "5+2",
    }
    assert [challenge[key] for key in ("rated", "speed", "color")] == [True, "blitz", "white"]
    assert (challenge["variant"]["key"], challenge["perf"]["name"]) == ("standard", "Blitz")
    challenger = challenge["challenger"]
    assert [challenger[key] for key in ("id", "name", "title")] == ["alice", "Alice", "BOT"]

    game = made["id"]
    await bob("bots.accept_challenge", game)
    await bob("bots.accept_challenge", game)
    start = await bob.event("gameStart")
    assert (start["id"], start["gameId"], start["color"]) == (game, game, "black")
    assert (start["opponent"]["username"], start["isMyTurn"]) == ("Alice", False)
    assert await bob("games.get_ongoing") == [start | {"status": "started"}]

    stream = await bob.follow(game)
    full = stream.received[0]
    assert (full["white"]["name"], full["black"]["rating"]) == ("Alice", 1500)
    assert (full["initialFen"], full["clock"]) == (
        "startpos",
        {"initial": 300000, "increment": 2000},
    )
    times = {"wtime": 300000, "btime": 300000, "winc": 2000, "binc": 2000}
    assert full["state"] == {"type": "gameState", "moves": "", "status": "started", **times}

    await play([alice, bob], game, FOOLS_MATE)
    states = [await stream.next() for _ in range(4)]
    assert [len(state["moves"].split()) for state in states] == [1, 2, 3, 4]
    assert (states[-1]["status"], states[-1]["winner"]) == ("mate", "black")
    assert await stream.next() == ENDED
    assert (await bob.event("gameFinish"))["ratingDiff"] > 0
    assert (await bob("account.get"))["perfs"]["blitz"]["rating"] > 1500
    assert await bob("games.get_ongoing") == []

    await bob("bots.post_message", game, "Good game")
    assert "2. g4" in await bob("games.export", game, as_pgn=True)
    assert (await bob("games.export", game))["moves"] == "f3 e5 g4 Qh4#"
    late = await alice.follow(game)
    assert (late.received[0]["state"]["status"], await late.next()) == ("mate", ENDED)


async def test_repeated_and_wrong_moves_change_nothing(gateway):
    white, black, game = await gateway.game()
    stream = await black.follow(game)
    path = f"/api/bot/game/{game}/move/e2e4"
    twins = await asyncio.gather(white.http("POST", path), white.http("POST", path))
    assert 200 in {reply.status_code for reply in twins} <= {200, 400}
    assert await white.refused("bots.make_move", game, "e2e4") == (400, "it is not your turn")
    await black("bots.make_move", game, "e7e5")
    for move in ("e2e4", "None", "e1h1", "é" * 500):
        assert (await white.refused("bots.make_move", game, move))[0] == 400
    await play([white, black], game, "g1f3 g8f6 f1c4 f8c5 e1h1")
    await stream.until(moves="e2e4 e7e5 g1f3 g8f6 f1c4 f8c5 e1g1")
    assert len(stream.received) == 8


async def test_a_draw_and_a_takeback_through_the_board_api(gateway):
    white, black, game = await gateway.game()
    stream = await black.follow(game, "board")
    await play([white, black], game, "e2e4 e7e5 d1h5", "board")
    await white("board.offer_takeback", game)
    await stream.until(wtakeback=True)
    await black("board.accept_takeback", game)
    assert (await stream.next())["moves"] == "e2e4 e7e5"
    await white("board.offer_draw", game)
    await stream.until(wdraw=True)
    await black("board.decline_draw", game)
    await black("board.decline_draw", game)
    assert "wdraw" not in await stream.next()
    assert (await black.refused("board.claim_victory", game))[0] == 400
    await black("board.offer_draw", game)
    await white("board.accept_draw", game)
    assert "winner" not in await stream.until(status="draw")


async def test_a_draw_is_offered_and_accepted_with_a_move(gateway):
    white, black, game = await gateway.game()
    stream = await black.follow(game)
    for player, move in ((white, "e2e4"), (black, "e7e5")):
        reply = await player.http("POST", f"/api/bot/game/{game}/move/{move}?offeringDraw=true")
        assert reply.json() == {"ok": True}
    assert (await stream.until(moves="e2e4"))["wdraw"]
    await stream.until(status="draw")


async def test_a_resignation_and_an_abort(gateway):
    white, black, game = await gateway.game()
    stream = await white.follow(game)
    await play([white, black], game, "e2e4 e7e5")
    assert (await black.refused("bots.abort_game", game))[0] == 400
    await black("bots.resign_game", game)
    assert (await stream.until(status="resign"))["winner"] == "white"
    assert await white.refused("bots.make_move", game, "d2d4") == (400, "the game is over")

    game = (await white("challenges.create", "bob", False))["id"]
    await black("challenges.accept", game)
    stream = await white.follow(game)
    assert stream.received[0]["speed"] == "correspondence"
    await black("bots.abort_game", game)
    await stream.until(status="aborted")


async def test_a_flag_falls(gateway):
    white, black, game = await gateway.game(clock_limit=0.2, clock_increment=0)
    stream = await black.follow(game)
    await play([white, black], game, "e2e4 e7e5")
    end = await stream.until(status="outoftime")
    assert (end["winner"], end["wtime"]) == ("black", timedelta(0))


async def test_chat_reaches_the_opponent_and_never_costs_a_move(gateway):
    white, black, game = await gateway.game()
    stream = await black.follow(game)
    await white.http("POST", f"/api/bot/game/{game}/chat", data={"room": "player", "text": "a\nb"})
    line = {"type": "chatLine", "room": "player", "username": "Alice", "text": "a b"}
    assert await stream.next() == line
    assert await black("board.get_game_chat", game) == [{"user": "Alice", "text": "a b"}]
    for _ in range(35):
        await white("bots.post_message", game, "Past the server's limit", spectator=True)
    assert (await white.refused("bots.post_message", game, "x" * 301))[0] == 400


async def test_a_dropped_stream_is_taken_up_again(gateway, monkeypatch):
    monkeypatch.setattr(ndjson_stream, "KEEP_ALIVE_SECONDS", 0.02)
    white, black, game = await gateway.game()
    response = await black.http("GET", f"/api/bot/game/stream/{game}", stream=True)
    lines = response.iter_lines()
    assert b"gameFull" in await asyncio.to_thread(next, lines)
    assert await asyncio.to_thread(next, lines) == b""
    response.close()
    await white("bots.make_move", game, "f2f3")

    old_events = black.events
    await black.listen()
    await old_events.until(type="gameStart")
    assert await old_events.next() == ENDED
    assert (await black.event("gameStart"))["isMyTurn"]
    streams = [await black.follow(game), await black.follow(game)]
    await play([black, white], game, "e7e5 g2g4 d8h4")
    for stream in streams:
        assert stream.received[0]["state"]["moves"] == "f2f3"
        await stream.until(status="mate")


async def test_streams_and_a_move_outlast_a_restart_of_the_server(gateway):
    white, black, game = await gateway.game()
    stream = await black.follow(game)
    await play([white, black], game, "f2f3 e7e5")
    await gateway.server.stop()
    move = asyncio.create_task(white("bots.make_move", game, "g2g4"))
    await gateway.server.start()
    await move
    await stream.until(moves="f2f3 e7e5 g2g4")
    await black("bots.make_move", game, "d8h4")
    await stream.until(status="mate")
    assert len(stream.received) == 5


async def test_a_bot_that_left_its_game_in_an_outage_is_called_back(gateway):
    white, _, game = await gateway.game()
    await gateway.server.start()
    assert (await white.event("gameStart"))["id"] == game


async def test_a_game_outlasts_a_restart_of_the_gateway(gateway):
    white, black, game = await gateway.game()
    stream = await black.follow(game)
    await gateway.start()
    assert await stream.next() == BROKEN
    assert (await (await black.listen()).event("gameStart"))["id"] == game
    await play([white, black], game, FOOLS_MATE)
    assert (await black.event("gameFinish"))["winner"] == "black"


async def test_a_game_from_a_position_against_a_native_client_with_a_spectator(gateway):
    bot, carol = await gateway.bot("bot"), await gateway.server.client("carol")
    fen = "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1"
    made = await carol.do("create", game="chess", seats=[user("bot"), ME], position=fen)
    challenge = await bot.event("challenge")
    assert (challenge["variant"]["key"], challenge["initialFen"]) == ("fromPosition", fen)
    assert (challenge["challenger"]["title"], challenge["color"]) == (None, "black")
    await bot("bots.accept_challenge", made["table"])
    spectator = bot.stream("games.stream_game_moves", made["table"])
    assert (await spectator.next())["players"]["black"]["user"]["name"] == "carol"
    assert await spectator.next() == {"fen": fen, "wc": 2147483, "bc": 2147483}
    await bot("bots.make_move", made["table"], "a1a8")
    assert (await carol.result(made["table"]))["reason"] == "checkmate"
    await spectator.until(lm="a1a8")
    assert (await spectator.next())["status"]["name"] == "mate"
    assert await spectator.next() == ENDED


async def test_an_offer_to_adjourn_is_declined(gateway):
    _, _, game = await gateway.game()
    native = await gateway.server.client("alice")
    await native.do("watch", table=game)
    await native.do("offer", table=game, kind="adjourn")
    await native.until("update", where=lambda m: "declined" in str(m.get("events")))


@pytest.mark.parametrize(
    ("clock", "speed", "limit", "increment"),
    [
        ({"base": 60, "periods": 3, "period": 30}, "rapid", 150, 0),
        ({"base": 0.001, "period_moves": 20, "period": 100}, "blitz", 100, 0),
        ({"base": 60, "delay": 2}, "bullet", 62, 2),
    ],
)
async def test_overtime_is_shown_as_time_on_the_clock(
    gateway, server, clock, speed, limit, increment
):
    bob, alice = await gateway.bot("Bob"), await server.client("alice")
    await alice.do("create", game="chess", seats=[ME, user("Bob")], clock=clock)
    challenge = await bob.event("challenge")
    control = challenge["timeControl"]
    assert (challenge["speed"], control["limit"], control["increment"]) == (speed, limit, increment)
    await bob("bots.accept_challenge", challenge["id"])
    await bob.event("gameStart")
    state = (await bob.follow(challenge["id"])).received[0]["state"]
    assert (round(state["btime"] / 1000), state["binc"]) == (limit, 1000 * increment)
