import pytest

from tests.support.databases import change
from tests.support.servers import ME, OPEN, RANDOM, play_moves, token_of, user


async def new_guest(server, token=None):
    return await server.client(guest=True, token=token)


def names_in(info):
    return [(seat["name"], seat.get("display_name")) for seat in info["seats"]]


async def test_a_guest_plays_at_once_but_only_unrated(server):
    guest, alice = await new_guest(server, token_of("g")), await server.client("alice")
    name = guest.welcome["name"]
    assert name.startswith("Guest-")
    assert (await new_guest(server, token_of("g"))).welcome["name"] == name
    await guest.do("create", game="chess", seats=[ME, RANDOM])
    rated = (await alice.do("seek", game="chess", rated=True))["table"]
    refusals = [
        await guest.ask("create", game="chess", seats=[ME, RANDOM], rated=True),
        await guest.ask("seek", game="chess", rated=True),
        await guest.ask("join", table=rated),
        await guest.ask("set_password", password="a long password"),
        await guest.ask("add_api_token", token="t" * 40),
        await alice.ask("create", game="chess", seats=[ME, user(name)], rated=True),
    ]
    assert {refusal["code"] for refusal in refusals} == {"not_allowed"}
    accounts = (await (await server.operator()).do("get_accounts"))["accounts"]
    assert [account["name"] for account in accounts] == ["alice"]


async def test_registering_keeps_every_game_even_one_in_play(server_on_each_database):
    server = await server_on_each_database.start()
    guest, bob = await new_guest(server), await server.client("bob")
    finished = (await bob.do("create", game="chess", seats=[ME, OPEN]))["table"]
    await guest.do("join", table=finished)
    await play_moves([bob, guest], finished, "f3 e5 g4 Qh4")
    await bob.do("get_records", table=finished)  # It is now among the tables kept in memory.
    live = (await guest.do("create", game="chess", seats=[ME, OPEN], private=True))["table"]
    await bob.do("join", table=live)
    await play_moves([guest, bob], live, "e4 e5")
    invited = (await bob.do("create", game="go", seats=[ME, user(guest.welcome["name"])]))["table"]

    await guest.do("register", name="Anna", display_name="Anna Müller")
    await guest.socket.wait_closed()
    renamed, anna_seat = [("Anna", "Anna Müller"), ("bob", None)], ("Anna", "Anna Müller")
    await bob.until("update", where=lambda m: "info" in m and names_in(m["info"]) == renamed)
    for turn, moves in ((3, "Nf3 Nc6"), (5, "Bb5 a6")):
        anna, bob = await server.client(token=guest.welcome["token"]), await server.client("bob")
        assert (await anna.until("invitation"))["info"]["table"] == invited
        listed = (await anna.do("get_games", player="anna"))["games"]
        assert [game["info"]["table"] for game in listed] == [live, finished]
        assert names_in(listed[1]["info"])[1] == anna_seat
        (record,) = (await bob.do("get_records", table=finished))["records"]
        assert names_in(record["info"])[1] == anna_seat
        for player in (anna, bob):
            await player.do("join", table=live)
        await play_moves([anna, bob], live, moves, first_turn=turn)
        await server.start()


@pytest.mark.parametrize(
    ("fields", "code"),
    [
        ({"name": "ALICE"}, "name_taken"),
        ({"name": "two words"}, "bad_request"),
        ({"name": "anna", "password": "short"}, "bad_request"),
        ({"name": "anna", "display_name": "Alice"}, "name_taken"),
    ],
)
async def test_a_refused_registration_changes_nothing(server, fields, code):
    await server.client("alice")
    guest = await new_guest(server)
    assert (await guest.ask("register", **fields))["code"] == code
    assert (await server.client(token=guest.welcome["token"])).welcome["guest"]
    assert (await guest.do("register", name="anna"))["name"] == "anna"


async def test_old_guests_without_a_game_are_deleted(server_on_each_database):
    server = await server_on_each_database.start()
    idle, aborts, plays, resigns = [await new_guest(server) for _ in range(4)]
    await server.client("member")
    for guest, ending in ((aborts, "abort"), (plays, None), (resigns, "resign")):
        table = (await guest.do("create", game="chess", seats=[ME, RANDOM]))["table"]
        if ending:
            await guest.do(ending, table=table)
    change(server.database, "UPDATE users SET created = 0")
    await server.start()
    young = await new_guest(server)
    names = [each.welcome["name"] for each in (idle, aborts, plays, resigns, young)]
    answers = [await young.ask("get_profile", name=name) for name in [*names, "member"]]
    assert [answer["type"] for answer in answers] == ["error"] * 2 + ["profile"] * 4
