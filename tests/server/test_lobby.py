import asyncio

import pytest

from plyhall_server.ratings import glicko
from plyhall_server.ratings.glicko import Glicko2Rating
from tests.support.servers import ME, OPEN, RANDOM, ai, play_moves, user

BLITZ = {"base": 300, "increment": 3}


def names(update):
    return [seat.get("name") for seat in update["info"]["seats"]]


async def test_seeks_pair_by_game_and_clock(server):
    alice, bob, cara, dan = [await server.client(name) for name in ("alice", "bob", "cara", "dan")]
    waiting = await alice.do("seek", game="chess", clock=BLITZ)
    assert (await bob.do("seek", game="chess"))["status"] == "waiting"
    assert (await cara.do("seek", game="connect4", clock=BLITZ))["status"] == "waiting"
    paired = await dan.do("seek", id="once", game="Chess", clock=BLITZ)
    assert (paired["table"], sorted(names(paired))) == (waiting["table"], ["alice", "dan"])
    await alice.until("update", status="playing")
    assert (await dan.do("seek", id="once", game="chess", clock=BLITZ))["table"] == paired["table"]


async def test_seeks_at_one_instant_all_find_partners(server):
    clients = [await server.client(f"p{number}") for number in range(10)]
    replies = await asyncio.gather(*(each.do("seek", game="chess") for each in clients))
    assert len({reply["table"] for reply in replies}) == 5


async def test_a_seek_whose_maker_has_gone_is_not_paired(server):
    alice, bob = await server.client("alice"), await server.client("bob")
    stale = await alice.do("seek", game="chess")
    await alice.do("leave", table=stale["table"])
    assert (await bob.do("seek", game="chess"))["table"] != stale["table"]


async def test_a_challenge_waits_for_its_user_and_can_be_declined(server):
    await (await server.client("bob")).socket.close()
    alice, eve = await server.client("alice"), await server.client("eve")
    table = (await alice.do("create", game="chess", seats=[user("BOB"), ME]))["table"]
    assert (await eve.ask("join", table=table))["code"] == "not_allowed"
    bob = await server.client("bob")
    invitation = await bob.until("invitation")
    assert (invitation["info"]["table"], invitation["seat"]) == (table, 0)
    await bob.do("abort", table=table)
    assert await alice.result(table) == {"reason": "declined", "by": [0]}


async def test_the_lobby_lists_people_and_tables_but_not_private_ones(server):
    alice, bob, playing = await server.pair()
    public = (await alice.do("create", game="connect4", seats=[ME, OPEN]))["table"]
    private = (await alice.do("create", game="chess", seats=[ME, OPEN], private=True))["table"]
    guest = await server.client()
    lobby = await guest.do("get_lobby")
    assert lobby["online"] == ["alice", "bob"]
    assert [each["info"]["table"] for each in lobby["tables"]] == [public, playing]
    assert (await bob.do("seek", game="chess"))["table"] != private

    await bob.do("join", table=private)
    await play_moves([alice], private, "e4")
    await bob.do("resign", table=private)
    assert private in repr(await bob.do("get_games"))
    for request in ("get_games", "get_records", "get_lobby", "watch"):
        assert private not in repr(await guest.do(request))


async def test_creating_twice_with_one_id_makes_one_table(server):
    alice, bob = await server.client("alice"), await server.client("bob")
    request = {"id": "same", "game": "chess", "seats": [ME, RANDOM]}
    await alice.send("create", **request)
    first, second, others = (
        await alice.do("create", **request),
        await alice.until(id="same"),
        await bob.do("create", **request),
    )
    assert first["table"] == second["table"] != others["table"]
    assert len(server.services.tables) == 2


@pytest.mark.parametrize(
    ("fields", "code", "cause"),
    [
        ({"game": "/etc/passwd"}, "unknown_game", "no game is named"),
        ({"game": "tests/support/tiny_games.py"}, "unknown_game", "no game is named"),
        ({"seats": [ME, {"kind": "uci", "name": "sh"}]}, "bad_request", "kind"),
        ({"seats": [ME]}, "bad_request", "2 seats, not 1"),
        ({"seats": [ME, ME]}, "bad_request", "two seats"),
        ({"seats": [RANDOM, RANDOM]}, "bad_request", "one seat must be yours"),
        ({"seats": [ME, user("nobody")]}, "not_found", "nobody"),
        ({"seats": [ME, ai(9)]}, "bad_request", "level"),
        ({"seats": [ME, ai(1)]}, "not_allowed", "no AI workers"),
        ({"position": "8/8/8/8/8/8/8/8 w - - 0 1"}, "invalid_position", "one king"),
        ({"position": "7k/8/8/8/8/8/8/K7 w - - 0 1"}, "invalid_position", "over"),
        ({"position": "7k/8/8/8/8/8/8/KQ6 w - - 0 1", "rated": True}, "bad_request", "rated"),
        ({"clock": {"base": float("nan")}}, "bad_request", "base"),
        ({"clock": {"increment": 1}}, "bad_request", "a clock needs"),
        ({"game": "secret-card", "position": "king"}, "invalid_position", "hidden"),
    ],
)
async def test_a_table_that_cannot_be_is_refused(server, fields, code, cause):
    alice = await server.client("alice")
    error = await alice.ask("create", **{"game": "chess", "seats": [ME, RANDOM], **fields})
    assert error["code"] == code
    assert cause in error["message"]
    assert server.services.tables == {}


async def test_a_rematch_leaves_a_handicap_with_the_same_player(server):
    alice, _, table = await server.pair("go:handicap=4,rules=japanese")
    await alice.do("resign", table=table)
    assert names(await alice.do("rematch", table=table)) == ["alice", "bob"]


async def test_a_rematch_swaps_seats_and_both_askers_meet(server):
    alice, bob, table = await server.pair(clock=BLITZ)
    await alice.do("resign", table=table)
    first, second = await asyncio.gather(
        alice.do("rematch", table=table), bob.do("rematch", table=table)
    )
    assert first["table"] == second["table"]
    assert (names(first), first["info"]["clock"]) == (["bob", "alice"], BLITZ)
    await play_moves([bob, alice], first["table"], "e4 e5")


async def test_players_are_heard_by_all_and_spectators_only_by_each_other(server):
    alice, bob, table = await server.pair()
    cara = await server.client("cara")
    await cara.do("watch", table=table)
    await alice.do("say", table=table, text="good luck [b]<i>")
    await cara.do("say", table=table, text="play e4")
    assert (await cara.until("update"))["events"][0]["text"] == "good luck [b]<i>"
    assert (await cara.until("chat"))["text"] == "play e4"
    await alice.do("resign", table=table)
    await alice.do("say", table=table, text="well played")
    assert (await bob.until("chat"))["text"] == "well played"


@pytest.mark.parametrize(
    "text", ["\x1b]0;owned\x07", "two\nlines", "\x9b2J", "a\u202eb", "\0", "x" * 301, " "]
)
async def test_chat_cannot_carry_escapes(server, text):
    alice, _, table = await server.pair()
    assert (await alice.ask("say", table=table, text=text))["type"] == "error"


async def test_a_no_show_aborts_unrated_and_a_deserter_loses(stopped_server):
    server = await stopped_server.start(limits={"first_move_seconds": 0.2, "absence_seconds": 0.2})
    alice, bob, table = await server.pair(clock=BLITZ, rated=True)
    assert await bob.result(table) == {"reason": "no-show", "by": [0]}
    assert (await bob.do("get_ratings"))["ratings"] == []

    alice, bob, table = await server.pair()
    solo = (await bob.do("create", game="chess", seats=[ME, RANDOM]))["table"]
    await play_moves([alice, bob], table, "e4 e5")
    spectator = await server.client()
    await spectator.do("watch", table=table)
    await bob.socket.close()
    await alice.socket.close()
    result = await spectator.result(table)
    assert (result["reason"], result["by"]) == ("abandonment", [1])
    assert list(server.services.tables) == [solo]


def test_glickos_worked_example():
    results = [
        (Glicko2Rating(1400, 30), 1),
        (Glicko2Rating(1550, 100), 0),
        (Glicko2Rating(1700, 300), 0),
    ]
    rating, deviation, volatility = glicko.after_results(Glicko2Rating(1500, 200), results)
    assert (rating, deviation) == pytest.approx((1464.06, 151.52), abs=0.02)
    assert volatility == pytest.approx(0.05999, abs=1e-5)


async def test_ratings_follow_rated_games_for_people_and_ai_levels(stopped_server):
    server = await stopped_server.start(workers=1)
    alice, bob, table = await server.pair(rated=True)
    await alice.do("resign", id="once", table=table)
    await alice.do("resign", id="once", table=table)
    assert (await bob.result(table))["rating_changes"] == [-162.3, 162.3]
    for terms in ({"rated": True}, {}):
        solo = await bob.do("create", game="connect4", seats=[ME, ai(2)], **terms)
        await bob.do("resign", table=solo["table"])
    ratings = (await bob.do("get_ratings"))["ratings"]
    assert [(each["game"], each["rank"], each["name"], each["games"]) for each in ratings] == [
        ("chess", 1, "bob", 1),
        ("chess", 2, "alice", 1),
        ("connect4", 1, "ai:level=2", 1),
        ("connect4", 2, "bob", 1),
    ]


async def test_games_come_in_pages(server):
    alice = await server.client("alice")
    tables = [
        (await alice.do("create", game="chess", seats=[ME, RANDOM]))["table"] for _ in range(5)
    ]
    await alice.do("resign", table=tables[1])
    pages = [await alice.do("get_games", page=page, page_size=2) for page in (1, 2, 3)]
    assert [each["info"]["table"] for page in pages for each in page["games"]] == tables[::-1]
    assert [page["more"] for page in pages] == [True, True, False]
    assert pages[1]["games"][1]["result"]["reason"] == "resignation"
    assert (await alice.do("get_games", player="bob"))["games"] == []


async def test_a_match_is_found_in_any_letter_case_and_is_no_guests_own(server):
    runner, guest = await server.client("None"), await server.client()
    entrants = [{"name": name, "kind": "local"} for name in "ab"]
    settings = {"game": "chess", "entrants": entrants, "games": 1}
    await runner.do("start_match", name="Cup", settings=settings)
    info = (await runner.until("invitation"))["info"]
    assert "can_offer" not in info
    for spelling in ("cup", "NONE/CUP"):
        assert (await guest.do("watch", match=spelling))["table"] == info["table"]
    assert (await guest.ask("get_match", match="cup"))["code"] == "not_found"


async def test_seeks_with_different_overtime_are_not_paired(server):
    async def seek(name, periods):
        clock = {"base": 600, "periods": periods, "period": 30}
        return (await (await server.client(name)).do("seek", game="go", clock=clock))["table"]

    first, other, same = await seek("alice", 5), await seek("bob", 3), await seek("carol", 5)
    assert first == same != other
