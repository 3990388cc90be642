"""The fields that Lichess's schema requires, exports, links, and challenges that are kept alive."""

import asyncio
import json

import berserk
import pytest

from plyhall_clients.lichess.sessions import user_session
from plyhall_protocol.client import requests
from tests.support.lichess import ENDED, Stream, play

NDJSON = {"Accept": "application/x-ndjson"}
KEPT_ALIVE = {"clock.limit": 15, "clock.increment": 0, "keepAliveStream": "true"}


async def test_required_fields_and_links(gateway):
    white, black, game = await gateway.game(clock_limit=None, clock_increment=None)
    playing = (await white.http("GET", "/api/account/playing")).json()
    (entry,) = playing["nowPlaying"]
    assert (playing["nbMyTurn"], entry["status"]) == (1, "started")
    assert entry["secondsLeft"] > 14 * 86400
    assert (await black.http("GET", "/api/account/playing")).json()["nbMyTurn"] == 0
    assert "nothing to claim" in (await white.http("POST", f"/api/bot/game/{game}/claim-draw")).text

    made = await white("challenges.create_open", clock_limit=15, clock_increment=0)
    assert (made["speed"], made["perf"]) == ("ultraBullet", {"name": "UltraBullet", "icon": "♘"})
    assert made["urlWhite"] == made["urlBlack"] == made["url"]
    assert made["open"] == {}

    site = made["url"].partition("/#")[0]
    assert (await white("account.get"))["url"] == f"{site}/#/player/Alice"
    assert (await white("users.get_public_data", "bob"))["url"] == f"{site}/#/player/Bob"
    stranger = gateway.holder_of("")
    for path, page in [
        (game, f"table/{game}"),
        (f"{game}/black", f"table/{game}"),
        ("@/Bob", "player/Bob"),
    ]:
        reply = await stranger.http("GET", f"/{path}", allow_redirects=False)
        assert (reply.status_code, reply.headers["Location"]) == (302, f"{site}/#/{page}")


@pytest.mark.parametrize(
    ("answer", "outcome"), [("accept", "accepted"), ("decline", "declined"), ("cancel", "canceled")]
)
async def test_a_challenge_that_is_kept_alive_reports_its_end(
    gateway, monkeypatch, answer, outcome
):
    monkeypatch.setattr(user_session, "CHALLENGE_SECONDS", 0)
    alice, bob = await gateway.bot("alice"), await gateway.bot("bob")
    response = await alice.http("POST", "/api/challenge/bob", data=KEPT_ALIVE, stream=True)
    stream = Stream(berserk.formats.JSON.parse_stream(response))
    made = await stream.next()
    assert (await bob.event("challenge"))["id"] == made["id"]
    await (alice if answer == "cancel" else bob)(f"challenges.{answer}", made["id"])
    assert [await stream.next(), await stream.next()] == [{"done": outcome}, ENDED]


async def test_closing_its_response_cancels_a_challenge(gateway):
    alice, bob = await gateway.bot("alice"), await gateway.bot("bob")
    response = await alice.http("POST", "/api/challenge/bob", data=KEPT_ALIVE, stream=True)
    made = await bob.event("challenge")
    response.close()
    assert (await bob.event("challengeCanceled"))["id"] == made["id"]


async def test_a_users_games_are_exported(gateway, monkeypatch):
    monkeypatch.setattr(requests, "MAX_PAGE_SIZE", 2)
    alice, bob, mate = await gateway.game()
    await play([alice, bob], mate, "f2f3 e7e5 g2g4 d8h4")
    later = []
    for terms in ({"color": "black", "days": 14}, {"color": "white"}):
        later.append((await alice("challenges.create", "bob", False, **terms))["id"])
        await bob("challenges.accept", later[-1])
    resigned, ongoing = later
    await play([bob, alice], resigned, "e2e4 e7e5")
    await alice("bots.resign_game", resigned)
    await alice("challenges.create", "bob", False)

    async def exported(**query):
        reply = await bob.http("GET", "/api/games/user/ALICE", params=query, headers=NDJSON)
        return list(map(json.loads, reply.text.splitlines()))

    second, first = await exported(clocks="true", pgnInJson="true", lastFen="true")
    assert first["clock"] == {"initial": 300, "increment": 2, "totalTime": 380}
    assert (first["moves"], len(first["clocks"])) == ("f3 e5 g4 Qh4#", 4)
    assert all(20_000 < each <= 30_400 for each in first["clocks"])
    assert first["createdAt"] <= first["lastMoveAt"] <= second["createdAt"]
    assert first["lastFen"].startswith("rnb1kbnr/")
    assert second["daysPerTurn"] == 14
    assert '[TimeControl "1/1209600"]' in second["pgn"]
    assert (await bob("games.export", mate))["clocks"] == first["clocks"]
    for query, tables in [
        ({"ongoing": "true"}, [ongoing, resigned, mate]),
        ({"ongoing": "true", "finished": "false"}, [ongoing]),
        ({"max": 1}, [resigned]),
        ({"max": 1, "sort": "dateAsc"}, [mate]),
        ({"since": second["createdAt"]}, [resigned]),
        ({"until": first["createdAt"]}, [mate]),
        ({"color": "white", "vs": "bob"}, [mate]),
        ({"perfType": "blitz,rapid"}, [mate]),
        ({"rated": "true"}, []),
        ({"vs": "carol"}, []),
    ]:
        assert [game["id"] for game in await exported(**query)] == tables, query

    games = bob.client.games.export_by_player("alice", as_pgn=True)
    texts = await asyncio.to_thread(list, games)
    assert [text.splitlines()[-1] for text in texts] == ["1. e4 e5 1-0", "1. f3 e5 2. g4 Qh4# 0-1"]
    assert (await bob.http("GET", "/api/games/user/alice?max=0")).status_code == 400
